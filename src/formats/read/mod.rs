//! Reads games as people save them. `docs/input.md` says what is accepted.
//!
//! `lines` cuts the text in `buffer`, `line` splits each line into tokens, and `role` says what it
//! is for. `entries` acts on that: under a header, `body` feeds the rows and pieces to a `draft`,
//! and notes go to `expected`, which knows answers by the patterns in `answer`. All text that is
//! not read goes to `skipped`, and from there to the guard. A game as a program prints it takes the
//! path in `fast` instead, and `runs` shares long runs of those among threads.

mod answer;
mod answer_file;
mod boards;
mod body;
mod buffer;
mod draft;
pub(super) mod entries;
mod expected;
mod fast;
mod json;
mod line;
mod lines;
mod results;
mod role;
mod runs;
mod skipped;
#[cfg(test)]
mod tests;
mod token;

use std::io::Cursor;
use std::str::FromStr;

use super::{Bytes, Encoding, ReadError, Source};
use crate::engine::game::{Board, Game, Rules};
use crate::formats::errands::Errands;
use answer_file::AnswerFile;
use entries::Entries;
use runs::Run;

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
    has_told_of_undecoded: bool,
}

impl Reader {
    /// Reads a source from bytes that the caller has opened, with the answers for a rule set.
    pub(crate) fn new(
        source: &Source,
        bytes: Bytes,
        encoding: Encoding,
        rules: Option<Rules>,
    ) -> Result<Self, ReadError> {
        let name = source.name();
        let mut entries = Entries::new(bytes, encoding).map_err(|error| error.in_source(&name))?;
        entries.expected.rules = rules;
        let (answers, answer_fault) = match AnswerFile::beside(source, encoding) {
            Ok(answers) => (answers, None),
            Err(fault) => (None, Some(fault)),
        };
        Ok(Self { name, entries, answers, answer_fault, has_told_of_undecoded: false })
    }

    /// Among other sources, a batch's results are refused, since their games could come twice.
    pub(crate) fn among_others(mut self, has_others: bool) -> Self {
        self.entries.refuses_results = has_others;
        self
    }

    /// The next games and the index of the first, if they are a run of which there is no more to
    /// say. Call it until it gives `None` before asking for another entry.
    pub(crate) fn next_run(&mut self, errands: &Errands) -> Option<(u64, Run)> {
        let has_doubt = self.entries.expected.undecoded.is_some() && !self.has_told_of_undecoded;
        let is_plain = self.answers.is_none() && self.answer_fault.is_none() && !has_doubt;
        is_plain.then(|| self.entries.next_run(errands))?
    }

    /// Why answers are not compared: a fault of the answer file, which is then read no further, or
    /// the first note that does not decode. It spoils no game.
    #[inline]
    pub(crate) fn take_answer_fault(&mut self) -> Option<ReadError> {
        self.answer_fault.take().or_else(|| {
            let note =
                self.entries.expected.undecoded.as_ref().filter(|_| !self.has_told_of_undecoded)?;
            self.has_told_of_undecoded = true;
            Some(note.clone().in_source(&self.name))
        })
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
                Ok(answer) => entry.expected = entry.game.is_ok().then_some(answer),
                Err(fault) => {
                    self.answer_fault = Some(fault.in_source(&answers.name));
                    self.answers = None;
                }
            }
        }
        next
    }
}

/// The boards of a source, in bounded memory: those of its games, and those with no pieces.
/// A broken board is one error, and reading goes on. There is always at least one item.
pub(crate) fn read_boards(
    source: &Source,
    encoding: Encoding,
    has_others: bool,
) -> Result<impl Iterator<Item = Result<Board, ReadError>> + Send + use<>, ReadError> {
    let name = source.name();
    let boards =
        boards_in(source.open()?, encoding, has_others).map_err(|error| error.in_source(&name))?;
    Ok(boards.map(move |board| board.map_err(|error| error.in_source(&name))))
}

/// The board of a source that holds exactly one.
pub(crate) fn read_board(source: &Source, encoding: Encoding) -> Result<Board, ReadError> {
    only(read_boards(source, encoding, false)?, "board")
        .map_err(|error| error.in_source(source.name()))
}

pub(super) fn boards_in(
    bytes: Bytes,
    encoding: Encoding,
    has_others: bool,
) -> Result<impl Iterator<Item = Result<Board, ReadError>> + Send + use<>, ReadError> {
    let mut entries = Entries::new(bytes, encoding)?;
    (entries.lines.takes_boards, entries.refuses_results) = (true, has_others);
    Ok(entries.map(|entry| Ok(entry.game?.board().clone())))
}

/// The only one of some games or boards, of which there is at least one.
pub(super) fn only<T>(
    mut all: impl Iterator<Item = Result<T, ReadError>>,
    noun: &str,
) -> Result<T, ReadError> {
    match (all.next().transpose()?, all.next().transpose()?) {
        (Some(first), None) => Ok(first),
        _ => Err(ReadError::new(format!("holds more than one {noun}"))),
    }
}

/// Reads exactly one game, in any form that the command accepts.
impl FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let entries = Entries::new(Bytes::stream(Cursor::new(text.to_owned())), None)?;
        only(entries.map(|entry| entry.game), "game")
    }
}
