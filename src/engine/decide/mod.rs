//! The deciders and the vector kernel. `docs/proofs.md` argues why each is sound.

pub(crate) mod benchmarks;
mod boards;
mod checkpoints;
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
