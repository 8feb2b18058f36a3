//! The entries of one text, by the fast path where it can and the general one where it must.

use std::io::{Cursor, Read};
use std::str::FromStr;

use super::fast::{self, Extent};
use super::found::{Entry, Form};
use super::lines::Lines;
use super::parser::Parser;
use crate::format::{Encoding, ReadError, decoded};
use crate::game::Game;

/// This limit ends an endless input of broken games.
pub(super) const MOST_ERRORS_IN_A_ROW: usize = 1000;

pub(in crate::format) struct Entries {
    lines: Lines,
    parser: Parser,
    errors_in_a_row: usize,
    has_ended: bool,
    /// Tests turn it off, to compare the two paths.
    pub(in crate::format) uses_fast_path: bool,
}

impl Entries {
    pub(in crate::format) fn new(
        bytes: impl Read + Send + 'static,
        encoding: Encoding,
    ) -> Result<Self, ReadError> {
        let lines = Lines::new(decoded(bytes, encoding).map_err(ReadError::new)?);
        let parser = Parser::default();
        Ok(Self { lines, parser, errors_in_a_row: 0, has_ended: false, uses_fast_path: true })
    }

    /// Whether the entry that was just taken is the last.
    pub(super) fn is_spent(&self) -> bool {
        self.has_ended && self.parser.found.is_empty()
    }

    pub(super) fn holds_results(&self) -> bool {
        self.parser.results.is_some()
    }

    fn read_line(&mut self) {
        match self.lines.next() {
            Ok(Some(line)) if self.errors_in_a_row < MOST_ERRORS_IN_A_ROW => {
                return self.parser.feed(line);
            }
            Ok(Some(line)) => self.parser.abandon(too_many_errors().on_line(line.number)),
            Ok(None) => self.parser.finish(),
            Err(error) => self.parser.abandon(error),
        }
        self.has_ended = true;
    }
}

pub(super) fn too_many_errors() -> ReadError {
    ReadError::new("gave up after 1,000 broken games in a row")
}

impl Iterator for Entries {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.parser.found.ready.pop_front() {
                match entry.game {
                    Ok(_) => (self.lines.gap, self.errors_in_a_row) = (0, 0),
                    Err(_) => self.errors_in_a_row += 1,
                }
                return Some(entry);
            } else if self.has_ended {
                return None;
            }
            let (text, mut extent) = (self.lines.ahead(), Extent::default());
            if self.uses_fast_path
                && self.parser.is_between_games()
                && let Some(game) = fast::game(text, &mut extent)
            {
                let is_closed = fast::starts_game(&text[extent.bytes..]);
                self.lines.skip(extent.bytes, extent.lines);
                self.errors_in_a_row = 0;
                self.parser.before_game();
                let found = &mut self.parser.found;
                if is_closed && found.is_empty() {
                    found.count += 1;
                    return Some(Entry { index: found.count, game: Ok(game), expected: None });
                }
                found.game(game, if extent.lines == 1 { Form::OneLine } else { Form::PRINTED });
                if is_closed {
                    found.release();
                }
            } else {
                self.read_line();
            }
        }
    }
}

/// The only one of some games or boards.
pub(super) fn only<T>(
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
