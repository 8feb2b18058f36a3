//! Reads games as people save them. `docs/input.md` says what is accepted.
//!
//! `lines` cuts the text, `line` splits each line into its parts, and `role` says what it is for.
//! `entries` acts on that: under a header, `body` feeds the rows and pieces to a `draft`, and notes
//! go to `expected`, which knows answers by the patterns in `answer`. A game as a program prints it
//! skips all that, and takes the path in `fast`.

mod answer;
mod answer_file;
pub(super) mod boards;
mod body;
mod draft;
pub(super) mod entries;
mod expected;
mod fast;
mod line;
mod lines;
mod results;
mod role;
#[cfg(test)]
mod tests;
mod token;

use std::io::{Cursor, Read};
use std::str::FromStr;

use super::{Encoding, ReadError, Source};
use crate::game::Game;
use answer_file::AnswerFile;
use entries::Entries;

/// One game of a source, or what is wrong with it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Counts from 1 within the source, broken games included.
    pub(crate) index: u64,
    pub(crate) game: Result<Game, ReadError>,
    /// The judge's answer that the source gives for this game.
    pub(crate) expected: Option<i64>,
}

/// The games of one source, in order and in bounded memory. There is always at least one entry.
pub(crate) struct Reader {
    name: String,
    entries: Entries,
    answers: Option<AnswerFile>,
    answer_fault: Option<ReadError>,
}

impl Reader {
    pub(crate) fn open(source: &Source, encoding: Encoding) -> Result<Self, ReadError> {
        Self::new(source, source.open()?, encoding)
    }

    /// Reads a source from bytes that the caller has opened.
    pub(crate) fn new(
        source: &Source,
        bytes: impl Read + Send + 'static,
        encoding: Encoding,
    ) -> Result<Self, ReadError> {
        let name = source.name();
        let entries = Entries::new(bytes, encoding).map_err(|error| error.in_source(&name))?;
        let (answers, answer_fault) = match AnswerFile::beside(source, encoding) {
            Ok(answers) => (answers, None),
            Err(fault) => (None, Some(fault)),
        };
        Ok(Self { name, entries, answers, answer_fault })
    }

    /// Whether the games so far came from the `game` column of a batch's results.
    pub(crate) fn holds_results(&self) -> bool {
        self.entries.results.is_some()
    }

    /// What has gone wrong with the answer file, which is then read no further. It spoils no game.
    pub(crate) fn take_answer_fault(&mut self) -> Option<ReadError> {
        self.answer_fault.take()
    }
}

impl Iterator for Reader {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let mut next = self.entries.next();
        let entry = next.as_mut()?;
        if let Err(error) = &mut entry.game {
            *error = error.clone().in_source(&self.name);
        }
        if let Some(answers) = &mut self.answers {
            match answers.next(entry.expected, self.entries.is_spent()) {
                Ok(answer) => entry.expected = Some(answer),
                Err(fault) => {
                    self.answer_fault = Some(fault.in_source(&answers.name));
                    self.answers = None;
                }
            }
        }
        next
    }
}

/// The only one of some games or boards.
fn only<T>(
    mut all: impl Iterator<Item = Result<T, ReadError>>,
    noun: &str,
) -> Result<T, ReadError> {
    match (all.next().transpose()?, all.next().transpose()?) {
        (Some(first), None) => Ok(first),
        (None, _) => Err(ReadError::new(format!("holds no {noun}"))),
        _ => Err(ReadError::new(format!("holds more than one {noun}"))),
    }
}

/// Reads exactly one game, in any form that the command accepts.
impl FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        only(Entries::new(Cursor::new(text.to_owned()), None)?.map(|entry| entry.game), "game")
    }
}
