//! Exit statuses, and the errors that stop a command.

use std::error::Error;
use std::fmt::Display;
use std::io;

use super::terminal;
use crate::cli::files::RunError;
use crate::formats::ReadError;

/// The exit status. Of two, the greater is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done,
    /// A game is undecided, or less was found than was asked for.
    Incomplete,
    CheckFailed,
    /// Bad input, usage or I/O.
    Trouble,
    Interrupted,
}

impl Status {
    /// Says that a run was interrupted, and gives the status for it.
    pub(super) fn interrupted(advice: impl Display) -> Self {
        terminal::note(format_args!("interrupted: {advice}"));
        Self::Interrupted
    }

    /// This status, unless printing failed. A closed pipe must not turn a failed check into a pass.
    pub(super) fn after(self, printing: io::Result<()>) -> Result<Self, Failure> {
        match printing.map_err(Failure::from) {
            Ok(()) | Err(Failure::ClosedPipe) => Ok(self),
            Err(failure) => Err(failure),
        }
    }

    pub(super) fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::CheckFailed => 1,
            Self::Trouble => 2,
            Self::Incomplete => 3,
            Self::Interrupted => 130,
        }
    }
}

/// Passes on any error from printing. A closed pipe is ignored if the command must still finish, as
/// a check must.
pub(super) fn check_printing(printing: io::Result<()>, must_finish: bool) -> Result<(), Failure> {
    if must_finish { Status::Done.after(printing).map(drop) } else { Ok(printing?) }
}

/// What stops a command short. Any error converts to one.
#[derive(Debug)]
pub(super) enum Failure {
    Message {
        cause: String,
        hint: Option<String>,
    },
    Unreadable(ReadError),
    /// The reader of the output, such as `head`, has closed it, which is no error.
    ClosedPipe,
}

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        Self::Message { cause: message.to_string(), hint: None }
    }

    /// A failure with advice on a line of its own.
    pub(super) fn with_hint(message: impl Display, hint: impl Display) -> Self {
        Self::Message { cause: message.to_string(), hint: Some(hint.to_string()) }
    }

    pub(super) fn report(self) -> Status {
        match self {
            Self::Message { cause, hint } => {
                terminal::error(cause);
                hint.into_iter().for_each(terminal::hint);
                Status::Trouble
            }
            Self::Unreadable(error) => {
                terminal::read_error(&error);
                Status::Trouble
            }
            Self::ClosedPipe => Status::Done,
        }
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let first: &(dyn Error + 'static) = &error;
        if let Some(error) = first.downcast_ref::<ReadError>() {
            return Self::Unreadable(error.clone());
        }
        let closed = std::iter::successors(Some(first), |&error| error.source())
            .filter_map(|error| error.downcast_ref::<io::Error>())
            .any(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if closed {
            return Self::ClosedPipe;
        }
        let hint = first.downcast_ref().and_then(advice).map(String::from);
        Self::Message { cause: error.to_string(), hint }
    }
}

fn advice(error: &RunError) -> Option<&'static str> {
    match error {
        RunError::Write { resumable: true, .. } => Some("once that is mended, --resume goes on"),
        RunError::OtherKind { .. } | RunError::NotOurs { .. } => {
            Some("nothing was written; name another output, or replace this with --overwrite")
        }
        RunError::Unfinished(_) => {
            Some("its own command with --resume goes on, and --overwrite starts again")
        }
        RunError::CannotResume(_) => Some("--overwrite in place of --resume starts again"),
        RunError::UnfinishedPart(_) => Some("run its shard again with --resume"),
        _ => None,
    }
}
