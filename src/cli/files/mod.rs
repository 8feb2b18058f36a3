//! The files that a command reads and writes.
//!
//! An [`OutputGuard`] refuses an output that would destroy a user's work, and opens any other as an
//! [`Output`], which appears whole or not at all. A long job writes through a [`JobOutput`], which
//! saves checkpoints. A [`Shard`] of a job writes a [`Part`]. Checkpoints and parts store the job's
//! [`Identity`], so that the files of different runs are never mixed.

mod checkpoint;
mod checksum;
mod counts;
mod error;
mod file_set;
mod identity;
mod inputs;
mod kind;
mod output;
mod output_folder;
mod overwrite;
mod part;
mod shard;
mod staged;
mod summary;
mod target;

pub(crate) use checkpoint::{JobOutput, unfinished_run};
pub(crate) use checksum::Checksum;
pub(crate) use counts::GameCounts;
pub(crate) use error::RunError;
pub(crate) use file_set::{FileSet, handle_of};
pub(crate) use identity::Identity;
pub(crate) use inputs::{Bookmark, Inputs};
pub(crate) use kind::FileKind;
pub(crate) use output::Output;
pub(crate) use output_folder::OutputFolder;
pub(crate) use overwrite::OutputGuard;
pub(crate) use part::{Part, PartLabel, Parts};
pub(crate) use shard::Shard;
pub(crate) use summary::Summary;
