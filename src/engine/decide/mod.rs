//! The deciders and the vector kernel. `docs/proofs.md` argues why each is sound.

pub(crate) mod benchmarks;
mod boards;
mod decider;
mod engine;
mod frame;
mod groups;
mod kernel;
mod lanes;
mod meeting;
mod partition;
mod past;
mod recorder;
mod repeat;
mod rooms;
mod schedule;
mod search;
mod simd;
mod stacks;
#[cfg(test)]
mod tests;
mod verdict;

pub use decider::{Decider, Strategy};
pub(crate) use engine::Engine;
pub use engine::decide;
pub(crate) use kernel::{Kernel, MAX_LANES};
pub use partition::Group;
pub use simd::InstructionSet;
pub(crate) use simd::prefetch;
pub use verdict::{Method, Outcome, Verdict};
