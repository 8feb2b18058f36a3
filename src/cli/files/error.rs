//! Why a run stopped short.

use std::io;
use std::path::{Path, PathBuf};

use crate::jobs::JobError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error(transparent)]
    Job(#[from] JobError),
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {name}: {source}")]
    Write { name: String, source: io::Error, resumable: bool },
    #[error("{} is an input, so it cannot also be the output", .0.display())]
    OverwritesInput(PathBuf),
    #[error("{} is not {kind}, or has been edited, so it is left as it is", path.display())]
    OtherKind { path: PathBuf, kind: String },
    #[error("{} is not from an earlier {command}, or has been changed since", path.display())]
    NotOurs { path: PathBuf, command: &'static str },
    #[error("{} has an unfinished run, which this one would discard", .0.display())]
    Unfinished(PathBuf),
    #[error("cannot resume: {0}")]
    CannotResume(String),
    #[error("cannot merge: {} is unfinished", .0.display())]
    UnfinishedPart(PathBuf),
    #[error("cannot merge: {0}")]
    CannotMerge(String),
}

impl RunError {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Read { path: path.into(), source }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write { name: path.display().to_string(), source, resumable: false }
    }
}
