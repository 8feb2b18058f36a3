//! What the command wraps round a job: output files, checkpoints, shards and their parts.

pub(crate) mod batch;
mod board_set;
pub(crate) mod boards;
pub(crate) mod census;
mod census_job;
mod checkpoint;
mod checksum;
mod counts;
mod error;
mod identity;
mod inputs;
mod output;
mod part;
mod shard;
mod staged;
pub(crate) mod sweep;

pub(crate) use board_set::{BoardEntry, BoardSet};
pub(crate) use checkpoint::{Destination, Identify};
pub(crate) use counts::{Counts, Gaps};
pub(crate) use error::RunError;
pub(crate) use identity::Identity;
pub(crate) use inputs::Inputs;
pub(crate) use output::{Output, OutputFolder};
pub(crate) use part::{JobKind, Part, Parts};
pub(crate) use shard::Shard;
pub(crate) use staged::{overwrites, refuse_overwrite};
