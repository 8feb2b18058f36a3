//! The entries of one text, by the fast path where it can and a line at a time where it must.

use std::collections::VecDeque;

use super::body::read_body;
use super::draft::HEADER_HINT;
use super::expected::Expected;
use super::line::Line;
use super::lines::Lines;
use super::results::Results;
use super::role::{After, Role, role};
use super::runs::{Run, Runs};
use super::{Entry, boards, fast, json};
use crate::engine::game::Game;
use crate::formats::errands::Errands;
use crate::formats::{Bytes, Encoding, ReadError};

/// This ends an endless input that holds nothing of use.
const MOST_ERRORS_IN_A_ROW: usize = 1000;

#[derive(Default)]
pub(in crate::formats) struct Entries {
    pub(in crate::formats) lines: Lines,
    runs: Runs,
    results: Option<Results>,
    pub(super) refuses_results: bool,
    /// The last entry stays until another starts, since the lines after a game may give its
    /// answer or show that it has a piece too many.
    found: VecDeque<Entry>,
    after: After,
    pub(super) expected: Expected,
    errors_in_a_row: usize,
    has_ended: bool,
}

impl Entries {
    pub(in crate::formats) fn new(bytes: Bytes, encoding: Encoding) -> Result<Self, ReadError> {
        Ok(Self { lines: Lines::new(bytes, encoding)?, ..Self::default() })
    }

    /// Whether the entry that was just taken is the last.
    pub(super) fn is_spent(&self) -> bool {
        self.has_ended && self.found.is_empty()
    }

    /// The next games and the index of the first, if they are a run that no note bears on.
    pub(in crate::formats) fn next_run(&mut self, errands: &Errands) -> Option<(u64, Run)> {
        let has_notes = !self.lines.skipped.is_empty() || self.expected.has_answer_for_next();
        if has_notes || !self.found.is_empty() || self.has_ended {
            return None;
        }
        let run = self.runs.next(&mut self.lines, errands)?;
        (self.after, self.errors_in_a_row) = (printed_form(run.ends_in_code), 0);
        Some((self.expected.start_games(run.games.len() as u64, true), run))
    }

    /// Ends the notes after the latest entry: gives it its answers, and the guard their text.
    fn close_notes(&mut self) {
        let errors = self.lines.skipped.take_errors();
        // An answer below a board that was not read is that board's.
        let end = errors.first().and_then(ReadError::line).unwrap_or(u64::MAX);
        if let Some(latest) = self.found.back_mut() {
            latest.expected = self.expected.answer(end).filter(|_| latest.game.is_ok());
        }
        // The line that ends the notes may have been taken, and its bytes are not their fault.
        let last_line = self.lines.skipped.last_line;
        errors.into_iter().for_each(|error| self.start_entry(Err(error), last_line));
    }

    /// An error names the encoding if a line up to `last_line` did not decode.
    fn start_entry(&mut self, game: Result<Game, ReadError>, last_line: u64) {
        let index = self.expected.start_games(1, game.is_ok());
        let is_undecoded = self.lines.first_undecoded.is_some_and(|first| first <= last_line);
        let game = game.map_err(|error| if is_undecoded { error.undecoded() } else { error });
        self.found.push_back(Entry { index, game, expected: None });
    }

    fn push(&mut self, game: Result<Game, ReadError>, form: After) {
        self.close_notes();
        let is_latest = || self.found.back().is_some_and(|latest| latest.game == game);
        match (std::mem::replace(&mut self.after, form), form) {
            // A code in a note may only name the game beside it.
            (before @ After::Pieces { .. }, After::Mention(_)) if game.is_ok() && is_latest() => {
                self.after = before;
            }
            (After::Mention(_), After::Pieces { .. }) if is_latest() => self.expected.pass_game(),
            // Proofs and certificates have a line for each rule set.
            (After::Mention(Some(one)), After::Mention(Some(other)))
                if one != other && is_latest() =>
            {
                self.after = After::OneLine;
            }
            _ => self.start_entry(game, u64::MAX),
        }
    }

    fn end(&mut self, failure: Option<ReadError>) {
        self.close_notes();
        if let Some(fault) = failure.or_else(|| self.expected.fault()) {
            self.start_entry(Err(fault), u64::MAX);
        }
        self.has_ended = true;
    }

    fn read_line(&mut self) {
        if self.errors_in_a_row >= MOST_ERRORS_IN_A_ROW {
            return self.end(Some(ReadError::new("gave up after 1,000 broken games in a row")));
        } else if let Some(results) = &mut self.results {
            return match results.next() {
                Ok(Some(game)) => self.push(game, After::OneLine),
                ending => self.end(ending.err().or(self.lines.buffer.failure.clone())),
            };
        }
        let Some(line) = self.lines.next() else {
            let failure = self.lines.buffer.failure.take();
            return self.end(failure);
        };
        if let Err(error) = self.take(line) {
            self.push(Err(error), After::BrokenRows { has_margin: false });
        }
    }

    fn take(&mut self, line: Line) -> Result<(), ReadError> {
        match role(&line, self.after, &mut self.lines) {
            Role::Json => {
                let game = json::read(&line, self.lines.takes_boards, &mut self.lines.skipped);
                self.push(game.map_err(|error| error.on_line(line.number)), After::OneLine);
            }
            Role::Header => self.take_body(line),
            Role::FirstRow => match boards::read_block(line, &mut self.lines) {
                Ok(all) => all.into_iter().for_each(|board| self.push(Ok(board), After::Board)),
                Err(error) => self.push(Err(error), After::Board),
            },
            Role::Games(games, rest) => {
                games.into_iter().for_each(|game| self.push(Ok(game), After::OneLine));
                self.lines.skipped.add_notes(&line);
                self.expected.read_note(&line, rest);
            }
            Role::Codes => {
                for code in &line.codes {
                    let game = Game::from_code(line.text_of(&line.tokens[code.start]));
                    let game = game.map_err(|error| line.error(&line.tokens[code.clone()], error));
                    let form = if code.start == 0 {
                        After::OneLine
                    } else {
                        After::Mention(line.rules_named())
                    };
                    self.push(game, form);
                }
                self.lines.skipped.add_rest(&line, &line.codes);
                self.expected
                    .read_note(&line, &line.tokens[line.codes[line.codes.len() - 1].end..]);
            }
            Role::Broken(error, form) => self.push(Err(error), form),
            Role::ExtraPiece => {
                let cause = "the game has more pieces than its header says";
                // If the guard finds a board above this line, the piece is that board's.
                self.close_notes();
                if let Some(latest) = self.found.back_mut().filter(|latest| latest.game.is_ok()) {
                    latest.game = Err(line.error(line.content(), cause).hinting(HEADER_HINT));
                }
                self.after = After::BrokenPieces;
            }
            Role::InBroken(after) => self.after = after,
            Role::Note if Results::is_header(&line) => {
                if self.refuses_results && line.text.to_ascii_lowercase().contains("rules") {
                    let cause =
                        "these are the results of a batch, whose games could be counted twice";
                    self.end(Some(
                        line.error(&[], cause).hinting("read this file alone, or move it away"),
                    ));
                } else {
                    self.results = Some(Results::under(line, &mut self.lines)?);
                }
            }
            Role::Note => {
                self.lines.skipped.add_rest(&line, &[]);
                if !self.after.is_broken() {
                    return self.expected.read_line(self.after.is_continued_by(&line), line);
                }
                self.expected.read_note(&line, &line.tokens);
            }
        }
        Ok(())
    }

    fn take_body(&mut self, header: Line) {
        self.close_notes();
        let has_margin = header.has_margin();
        match read_body(header, &mut self.lines) {
            Ok((game, last, has_pieces)) => {
                let (number, has_commas) = (last.number, last.has_commas());
                let form = After::Pieces { number, has_margin, has_commas };
                self.push(Ok(game), if has_pieces { form } else { After::Board });
                self.expected.read_note(&last, last.note());
            }
            Err(error) => {
                // The first board that was skipped under a header is the broken game's own.
                let others = self.lines.skipped.take_errors().into_iter().skip(1);
                for error in [error].into_iter().chain(others) {
                    self.push(Err(error), After::BrokenRows { has_margin });
                }
            }
        }
    }
}

fn printed_form(is_code: bool) -> After {
    let pieces = After::Pieces { number: 0, has_margin: false, has_commas: false };
    if is_code { After::OneLine } else { pieces }
}

impl Iterator for Entries {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        while self.found.len() < 2 && !self.has_ended {
            if !self.found.is_empty()
                && !matches!(self.after, After::Mention(_))
                && !self.after.is_broken()
                && self.lines.is_at_printed_game()
            {
                self.close_notes();
                break;
            }
            let Some((game, extent)) = fast::game(self.lines.ahead()) else {
                self.read_line();
                continue;
            };
            self.lines.skip(extent.bytes, extent.lines);
            self.push(Ok(game), printed_form(extent.lines == 1));
        }
        let entry = self.found.pop_front()?;
        match entry.game {
            Ok(_) => (self.lines.gap, self.errors_in_a_row) = (0, 0),
            Err(_) => self.errors_in_a_row += 1,
        }
        Some(entry)
    }
}
