//! The deciders and the vector kernel. `docs/proofs.md` argues why each is sound.

mod decider;
mod frame;
mod groups;
mod meeting;
mod repeat;
mod search;
mod simd;
mod verdict;

pub use decider::{Decider, Strategy, decide};
pub use simd::InstructionSet;
pub use verdict::{Group, Method, Outcome, Verdict};
