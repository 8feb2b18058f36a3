//! The threads, and the jobs that run on them: batches, sweeps, censuses, lists and hunts.
//!
//! A job takes values and gives values. It gets its threads and its callbacks for progress and
//! stopping from a [`Control`], and it knows nothing of flags, output files or checkpoints. Work
//! whose results must come in order runs in `pipeline`.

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
