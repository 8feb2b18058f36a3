//! The deciders and the vector kernel. `docs/proofs.md` argues why each is sound.

pub(crate) mod benchmarks;
mod decider;
mod engine;
mod frame;
mod gcd;
mod groups;
mod kernel;
mod meeting;
mod reels;
mod repeat;
mod search;
mod simd;
#[cfg(test)]
mod tests;
mod verdict;

pub use decider::{Decider, Strategy, decide};
pub(crate) use engine::Engine;
pub(crate) use kernel::{Kernel, MAX_LANES};
pub use simd::InstructionSet;
pub use verdict::{Group, Method, Outcome, Verdict};
