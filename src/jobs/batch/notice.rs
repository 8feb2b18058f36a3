//! The warnings and errors that a user should be shown about a game.

use std::fmt;
use std::sync::Arc;

use crate::engine::check::VerifyError;
use crate::engine::game::Rules;
use crate::formats::ReadError;
use crate::formats::text::printable;

/// Something that is wrong or doubtful about one game. It prints as one line.
///
/// ```
/// use stackloop::GameReader;
///
/// let entry = GameReader::new("tests", "n2k1-3i-11d -> 7".as_bytes()).next().unwrap();
/// let notice = entry.place.check_answer(-1).next().unwrap();
/// assert_eq!(notice.to_string(), "tests: game 1 expects 7, but the answer is -1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are those of a place and of a row")]
pub enum Notice {
    /// The game cannot be read.
    Broken(ReadError),
    /// Something in a folder was passed over.
    Skipped(ReadError),
    /// This is the first game of its source with pieces that start on one cell.
    #[non_exhaustive]
    Stacked { source: Arc<str>, index: u64 },
    /// The answer file beside the source gives no answers from this game on.
    AnswerFile(ReadError),
    /// This is the first note of its source that may give an answer in bytes that do not decode.
    Undecoded(ReadError),
    /// The source expects another answer than the true one.
    #[non_exhaustive]
    WrongAnswer { source: Arc<str>, index: u64, expected: i64, answer: i64 },
    /// The checker refused a verdict, which is a bug in this crate.
    #[non_exhaustive]
    Refuted { source: Arc<str>, index: u64, rules: Rules, error: VerifyError },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken(error)
            | Self::Skipped(error)
            | Self::AnswerFile(error)
            | Self::Undecoded(error) => error.fmt(f),
            Self::Stacked { source, index } => write!(
                f,
                "{}: game {index} starts with pieces on one cell, which the judge never does; \
                 they stack in number order, the lowest at the bottom",
                printable(source)
            ),
            Self::WrongAnswer { source, index, expected, answer } => write!(
                f,
                "{}: game {index} expects {expected}, but the answer is {answer}",
                printable(source)
            ),
            Self::Refuted { source, index, rules, error } => {
                write!(f, "{}: game {index} under {rules}: {error}", printable(source))
            }
        }
    }
}
