//! The entries of one text, by the fast path where it can and a line at a time where it must.

use std::collections::VecDeque;
use std::io::Read;

use super::Entry;
use super::body::read_body;
use super::draft::HEADER_HINT;
use super::expected::Expected;
use super::fast::{self, Extent};
use super::line::{Line, Margin};
use super::lines::{Lines, MOST_ERRORS_IN_A_ROW};
use super::results::Results;
use super::role::{After, Role, role, stray};
use super::token::Token;
use crate::format::{Encoding, ReadError};
use crate::game::Game;

#[derive(Default)]
pub(in crate::format) struct Entries {
    pub(in crate::format) lines: Lines,
    pub(super) results: Option<Results>,
    /// The last entry stays until another starts, since the lines after a game may give its
    /// answer or show that it has a piece too many.
    found: VecDeque<Entry>,
    after: After,
    expected: Expected,
    errors_in_a_row: usize,
    has_ended: bool,
}

impl Entries {
    pub(in crate::format) fn new(
        bytes: impl Read + Send + 'static,
        encoding: Encoding,
    ) -> Result<Self, ReadError> {
        Ok(Self { lines: Lines::new(bytes, encoding)?, ..Self::default() })
    }

    /// Whether the entry that was just taken is the last.
    pub(super) fn is_spent(&self) -> bool {
        self.has_ended && self.found.is_empty()
    }

    fn push(&mut self, game: Result<Game, ReadError>, form: After) {
        let is_latest = || self.found.back().is_some_and(|latest| latest.game == game);
        match (std::mem::replace(&mut self.after, form), form) {
            // A code in a note may only name the game beside it.
            (before @ After::Pieces { .. }, After::Mention) if game.is_ok() && is_latest() => {
                self.after = before;
            }
            (After::Mention, After::Pieces { .. }) if is_latest() => self.expected.pass_game(),
            _ => {
                let (index, expected) = self.expected.start_game(game.is_ok());
                self.found.push_back(Entry { index, game, expected });
            }
        }
    }

    fn read_line(&mut self) {
        let Some(line) = self.lines.next() else {
            if let Some(fault) = self.lines.failure.take().or_else(|| self.expected.fault()) {
                self.push(Err(fault), After::OneLine);
            }
            self.has_ended = true;
            return;
        };
        if self.errors_in_a_row >= MOST_ERRORS_IN_A_ROW {
            self.lines.give_up(&line);
        } else if let Some(results) = Results::headed_by(&line) {
            self.results = Some(results);
        } else if let Some(results) = self.results.as_ref().filter(|csv| csv.has_row(&line)) {
            let game = results.game(&line, &mut self.lines);
            self.push(game, After::OneLine);
        } else if let Err(error) = self.take(line) {
            self.push(Err(error), After::BrokenRows);
        }
    }

    fn take(&mut self, line: Line) -> Result<(), ReadError> {
        match role(&line, self.after, &mut self.lines) {
            Role::Header => {
                let Some((game, last)) = read_body(line, &mut self.lines)? else { return Ok(()) };
                let (number, margin, has_commas) = (last.number, last.margin, last.has_commas());
                self.push(Ok(game), After::Pieces { number, margin, has_commas });
                return self.take_ending(&last, last.note());
            }
            Role::Games(games, rest) => {
                games.into_iter().for_each(|game| self.push(Ok(game), After::OneLine));
                return self.take_ending(&line, rest);
            }
            Role::Codes(rest) => {
                for code in &line.codes {
                    let game = Game::from_code(line.text_of(&line.tokens[code.start]));
                    let game = game.map_err(|error| line.error(&line.tokens[code.clone()], error));
                    self.push(game, if code.start == 0 { After::OneLine } else { After::Mention });
                }
                return self.take_ending(&line, rest);
            }
            Role::Broken(error, form) => self.push(Err(error), form),
            Role::ExtraPiece => {
                let error =
                    line.error(line.content(), "the game has more pieces than its header says");
                if let Some(latest) = self.found.back_mut() {
                    (latest.game, latest.expected) = (Err(error.hinting(HEADER_HINT)), None);
                }
                self.after = After::BrokenPieces;
            }
            Role::PieceOfBroken => self.after = After::BrokenPieces,
            Role::Note if self.after.is_broken() => self.expected.read_note(&line, &line.tokens),
            Role::Note => return self.expected.read_line(self.after.is_continued_by(&line), line),
        }
        Ok(())
    }

    /// Takes the rest of the line on which a game ends.
    fn take_ending(&mut self, line: &Line, rest: &[Token]) -> Result<(), ReadError> {
        if line.has_many_colours(rest) {
            return Err(stray(line, rest));
        }
        self.expected.read_note(line, rest);
        Ok(())
    }
}

impl Iterator for Entries {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        while self.found.len() < 2 && !self.has_ended {
            if !self.found.is_empty()
                && self.after != After::Mention
                && self.lines.is_at_printed_game()
            {
                break;
            }
            let (text, mut extent) = (self.lines.ahead(), Extent::default());
            if self.results.is_none()
                && let Some(game) = fast::game(text, &mut extent)
            {
                let has_no_notes = fast::starts_game(&text[extent.bytes..]);
                self.lines.skip(extent.bytes, extent.lines);
                let printed = After::Pieces { number: 0, margin: Margin::None, has_commas: false };
                let form = if extent.lines == 1 { After::OneLine } else { printed };
                if has_no_notes && self.found.is_empty() {
                    let (index, expected) = self.expected.start_game(true);
                    (self.after, self.errors_in_a_row) = (form, 0);
                    return Some(Entry { index, game: Ok(game), expected });
                }
                self.push(Ok(game), form);
            } else {
                self.read_line();
            }
            if let Some(Entry { game: Ok(_), expected, .. }) = self.found.back_mut() {
                *expected = self.expected.answer();
            }
        }
        let entry = self.found.pop_front()?;
        match entry.game {
            Ok(_) => (self.lines.gap, self.errors_in_a_row) = (0, 0),
            Err(_) => self.errors_in_a_row += 1,
        }
        Some(entry)
    }
}
