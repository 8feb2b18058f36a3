//! How a command ends.

use std::error::Error;
use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::{input, terminal};
use crate::format::ReadError;

/// The exit status. Of two, the greater is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done,
    /// A game is undecided, or a result is only a part.
    Incomplete,
    CheckFailed,
    /// Bad input, usage or I/O.
    Trouble,
    Interrupted,
}

impl Status {
    /// This status, unless printing failed. A closed pipe must not turn a failed check into a pass.
    pub(super) fn after(self, printing: io::Result<()>) -> Result<Self, Failure> {
        match printing.map_err(Failure::from) {
            Ok(()) | Err(Failure::ClosedPipe) => Ok(self),
            Err(failure) => Err(failure),
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::CheckFailed => 1,
            Status::Trouble => 2,
            Status::Incomplete => 3,
            Status::Interrupted => 130,
        })
    }
}

/// Passes on a failure to print, but not a closed pipe if the work `matters` without its output.
pub(super) fn printed(printing: io::Result<()>, matters: bool) -> Result<(), Failure> {
    if matters { Status::Done.after(printing).map(drop) } else { Ok(printing?) }
}

/// What stops a command short. Any error converts to one.
#[derive(Debug)]
pub(super) enum Failure {
    Message(String),
    Unreadable(ReadError),
    /// Whoever read the output has had enough, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub(super) fn cannot_write(path: &Path, error: io::Error) -> Self {
        Self::new(format_args!("cannot write {}: {error}", path.display()))
    }

    pub(super) fn report(self) -> Status {
        match self {
            Self::Message(message) => {
                terminal::error(message);
                Status::Trouble
            }
            Self::Unreadable(error) => {
                input::show(&error);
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
        if closed { Self::ClosedPipe } else { Self::new(error) }
    }
}
