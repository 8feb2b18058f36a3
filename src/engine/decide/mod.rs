//! The deciders, which find a game's verdict. `docs/proofs.md` argues why each is sound.
//!
//! 1. `decider` has the settings, `verdict` the results, and `workspace` the calls between them.
//! 2. `search` decides one game on the plain rules. It looks for a `repeat` of the whole state, and
//!    records each turn as a `frame`, in which `groups` looks for a proof by groups.
//! 3. `lanes` decides many games at once, one in each `lane` of the vector `kernel`. It writes the
//!    same frames, and hands them to the same proof.

pub(crate) mod benchmarks;
mod boards;
mod decider;
mod frame;
mod groups;
mod kernel;
mod lane;
mod lanes;
mod meeting;
mod partition;
mod past;
mod recorder;
mod repeat;
mod schedule;
mod search;
mod simd;
mod snapshots;
mod stacks;
#[cfg(test)]
mod tests;
mod verdict;
mod workspace;

pub use decider::{Decider, Strategy};
pub(crate) use kernel::{Kernel, MAX_LANES};
pub use partition::Group;
pub use simd::InstructionSet;
pub(crate) use simd::prefetch;
pub use verdict::{Method, Outcome, Verdict};
pub(crate) use workspace::Workspace;
pub use workspace::decide;
