//! Why there is no report.

use std::io;

use crate::formats::sheet::SheetError;
use crate::formats::tally::TallyError;
use crate::jobs::JobError;
use crate::report::sets::NamingError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("{name}: {problem}")]
    File { name: String, problem: Problem },
    #[error(transparent)]
    Folder(#[from] crate::formats::ReadError),
    #[error("there is nothing to report: {0}")]
    NoGames(String),
    #[error("{} and {} give one game different outcomes, so one of them is altered", .0[0], .0[1])]
    Disagreement([String; 2]),
    #[error(
        "{0} has no column `game`, so copies of its games cannot be found among {1}; report it alone"
    )]
    WithoutCodes(String, String),
    #[error(transparent)]
    Naming(#[from] NamingError),
    #[error("cannot sort the games in a temporary file: {0}")]
    Spool(#[from] io::Error),
}

/// What is wrong with one file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Tally(#[from] TallyError),
    #[error("it is one shard of a run")]
    Shard,
    #[error("it covers only some of the starts")]
    Unfinished,
    #[error("it is a workbook or a zip archive; save or unpack it as CSV")]
    Workbook,
    #[error("it is not a result of a batch, a sweep or a census: {0}")]
    NoResults(String),
    #[error("{0}")]
    Census(String),
    #[error("the results hold over 10^18 games")]
    TooManyGames,
    #[error("cannot sort its games in a temporary file: {0}")]
    Spool(io::Error),
    #[error(transparent)]
    Threads(#[from] JobError),
    /// The reader starts again, so no user sees this.
    #[error("its rows must be sorted")]
    NeedsSorting,
}

impl Problem {
    /// For a CSV whose header shows that it is something else.
    pub(super) fn other_csv(error: SheetError) -> Self {
        match error {
            SheetError::Io(error) => Self::Io(error),
            _ => Self::NoResults(error.to_string()),
        }
    }
}
