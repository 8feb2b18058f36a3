//! What the jobs over many games share: threads, progress, stopping, and sets of boards.

pub(crate) mod batch;
mod board_set;
pub(crate) mod census;
mod control;
pub(crate) mod hunt;
mod pipeline;

pub use board_set::{BoardEntry, BoardSet, BoardSetError};
pub use control::{Control, JobError};
#[cfg(feature = "cli")]
pub(crate) use pipeline::map_in_order;
pub(crate) use pipeline::{SendBlock, blocks_in_order, in_order};
