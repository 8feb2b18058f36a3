//! What every long job shares: threads, ordered output, checkpoints and shards.

mod identity;
mod output;
mod part;
mod pipeline;
mod shard;
mod staged;

use std::collections::TryReserveError;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use identity::Identity;
pub(crate) use output::{Destination, Output};
pub(crate) use part::{Checksum, JobKind, Parts};
pub(crate) use pipeline::{in_order, unit_size};
pub(crate) use shard::Shard;
pub(crate) use staged::{overwrites, refuse_overwrite};

/// How a job runs. Nothing here changes a byte of its result.
#[derive(Clone, Copy)]
pub(crate) struct Control<'a> {
    pub(crate) pool: &'a rayon::ThreadPool,
    /// Raised to make the job stop where it can be resumed.
    pub(crate) interrupt: &'a AtomicBool,
    /// Told how much of the job is done, in the job's own unit.
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

impl Control<'_> {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }
}

/// Why a job stopped short.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("interrupted")]
    Interrupted,
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {name}: {source}{}", if *resumable { "; once that is mended, --resume goes on" } else { "" })]
    Write { name: String, source: io::Error, resumable: bool },
    #[error("{} is an input, so it cannot also be the output", .0.display())]
    OverwritesInput(PathBuf),
    #[error("cannot resume: {0}; leave out --resume to start again")]
    CannotResume(String),
    #[error("cannot merge: {0}")]
    CannotMerge(String),
    #[error("cannot get the memory: {0}")]
    NoMemory(TryReserveError),
}

impl RunError {
    pub(crate) fn reading(path: &std::path::Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Read { path: path.into(), source }
    }
}
