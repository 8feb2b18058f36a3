//! The files of a run: guarded outputs, watched inputs, checkpoints, shards and their parts.

mod checkpoint;
mod checksum;
mod counts;
mod error;
mod folder;
mod identity;
mod inputs;
mod kind;
mod output;
mod overwrite;
mod part;
mod shard;
mod staged;
mod summary;
mod target;

pub(crate) use checkpoint::{JobOutput, unfinished_run};
pub(crate) use checksum::Checksum;
pub(crate) use counts::Counts;
pub(crate) use error::RunError;
pub(crate) use folder::OutputFolder;
pub(crate) use identity::Identity;
pub(crate) use inputs::{Bookmark, Inputs};
pub(crate) use kind::FileKind;
pub(crate) use output::Output;
pub(crate) use overwrite::{OutputGuard, handle_of};
pub(crate) use part::{Part, PartLabel, Parts};
pub(crate) use shard::Shard;
pub(crate) use summary::Summary;
