//! Turns one text into entries, each of which is a game or an error. It takes the fast path where
//! it can, and otherwise reads a line at a time.

use std::collections::VecDeque;

use super::blocks::{Blocks, ParsedBlock};
use super::body::read_body;
use super::expected::Expected;
use super::fast::Extent;
use super::line::Line;
use super::lines::Lines;
use super::results::Results;
use super::role::{After, Role, role};
use super::token::Token;
use super::{boards, fast, json};
use crate::engine::game::{Game, MAX_SIZE};
use crate::formats::cause::{Cause, Hint};
use crate::formats::{Bytes, Encoding, ReadError};

/// This ends an endless input that holds nothing of use.
const MOST_ERRORS_IN_A_ROW: usize = 1000;

/// One game of a source, or what is wrong with it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Counts from 1 within the source, broken games included.
    pub(crate) index: u64,
    pub(crate) game: Result<Game, ReadError>,
    /// The judge's answer that the source gives for this game.
    pub(crate) expected: Option<i64>,
}

#[derive(Default)]
pub(in crate::formats) struct Entries {
    pub(in crate::formats) lines: Lines,
    results: Option<Results>,
    pub(super) refuses_results: bool,
    /// The last entry stays until another starts, since the lines after a game may give its
    /// answer or show that it has a piece too many.
    found: VecDeque<Entry>,
    after: After,
    pub(super) expected: Expected,
    errors_in_a_row: usize,
    has_ended: bool,
    /// The text of accepted blocks, from the first game that was not plain.
    unparsed: Vec<u8>,
    /// Whether a block had such a game. A text with one note usually has more, and cutting it again
    /// after each note would take longer than parsing it on one thread.
    has_failed_block: bool,
}

impl Entries {
    pub(in crate::formats) fn new(bytes: Bytes, encoding: Encoding) -> Result<Self, ReadError> {
        Ok(Self { lines: Lines::new(bytes, encoding)?, ..Self::default() })
    }

    /// Whether the entry that was just taken is the last.
    pub(super) fn is_spent(&self) -> bool {
        self.has_ended && self.found.is_empty()
    }

    /// Adds up to `most` games that no note bears on to a list, and gives the index of the first.
    pub(in crate::formats) fn read_plain_games(
        &mut self,
        games: &mut Vec<Game>,
        most: usize,
    ) -> Option<u64> {
        if !self.is_between_games() {
            return None;
        }
        let before = games.len();
        let extent = fast::push_games(self.lines.ahead(), games, most);
        self.lines.buffer.take(extent.bytes);
        self.pass_plain_games(games.len() - before, &extent)
    }

    /// Whether all that has been read is settled, so that none of it bears on the next game.
    fn is_between_games(&self) -> bool {
        let has_notes = !self.lines.skipped.is_empty() || self.expected.has_answer_for_next();
        !has_notes && self.found.is_empty() && !self.has_ended
    }

    /// Counts games that the fast path has read, and gives the index of the first, if there is one.
    fn pass_plain_games(&mut self, count: usize, extent: &Extent) -> Option<u64> {
        (count > 0).then(|| {
            self.lines.count_game_lines(extent.lines);
            (self.after, self.errors_in_a_row) = (printed_form(extent.ends_in_code), 0);
            self.expected.start_games(count as u64, true)
        })
    }

    /// Lends out the rest of the text, if a plain game comes next. Until [`Self::take_back`], this
    /// reader may only accept the blocks that are cut from it.
    pub(in crate::formats) fn lend_blocks(&mut self) -> Option<Blocks> {
        (!self.has_failed_block && self.is_between_games() && fast::starts_game(self.lines.ahead()))
            .then(|| Blocks::new(std::mem::take(&mut self.lines.buffer), self.expected.games))
    }

    /// Accepts the next block with the games that were parsed from it, and gives the index of the
    /// first. Gives `None` if none of the games count.
    pub(in crate::formats) fn accept(&mut self, block: &ParsedBlock, count: usize) -> Option<u64> {
        let ParsedBlock { text, extent } = block;
        if !self.unparsed.is_empty() {
            self.unparsed.extend_from_slice(text);
            return None;
        }
        self.unparsed.extend_from_slice(&text[extent.bytes..]);
        self.pass_plain_games(count, extent)
    }

    /// Takes back the rest of the text, once every block has been accepted.
    pub(in crate::formats) fn take_back(&mut self, blocks: Blocks) {
        self.has_failed_block = !self.unparsed.is_empty();
        self.lines.buffer = blocks.buffer;
        self.lines.buffer.put_back(&std::mem::take(&mut self.unparsed));
    }

    /// Finishes the notes below the latest entry. That entry gets any answer that they give, and
    /// each possible board that the guard finds in them becomes an error.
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

    /// Adds an entry. If it is an error, and a line up to `last_line` did not decode, the error
    /// suggests another encoding.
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
            return self.end(Some(ReadError::new(Cause::ManyErrors)));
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
        if matches!(self.after, After::OneLine | After::Mention(_)) && !line.is_json {
            self.refuse_parted_heights(&line, &line.tokens);
        }
        match role(&line, self.after, &mut self.lines) {
            Role::Json => {
                let game = json::read(&line, self.lines.takes_boards(), &mut self.lines.skipped);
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
                    self.refuse_parted_heights(&line, &line.tokens[code.end..]);
                }
                self.lines.skipped.add_rest(&line, &line.codes);
                let note = &line.tokens[line.codes[line.codes.len() - 1].end..];
                self.expected.read_note(&line, note);
            }
            Role::Broken(error, form) => self.push(Err(error), form),
            Role::ExtraPiece => {
                // If the guard finds a board above this line, the piece is that board's.
                self.close_notes();
                if let Some(latest) = self.found.back_mut().filter(|latest| latest.game.is_ok()) {
                    latest.game =
                        Err(line.error(line.content(), Cause::ExtraPiece).hinting(Hint::Header));
                }
                self.after = After::BrokenPieces;
            }
            Role::InBroken(after) => self.after = after,
            Role::Note if Results::is_header(&line) => {
                if self.refuses_results && line.text.to_ascii_lowercase().contains("rules") {
                    let error = line.error(&[], Cause::BatchAmongOthers);
                    self.end(Some(error.hinting(Hint::ReadAlone)));
                } else {
                    self.results = Some(Results::under(line, &mut self.lines)?);
                }
            }
            Role::Note if self.may_be_cut_header(&line) => {
                return Err(line.error(&[], Cause::MayBeCut).hinting(Hint::MarkAnswer));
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

    /// Makes an error of the latest game if the text after its code could be that code's heights.
    /// Without them, the code is a sound one of another game.
    fn refuse_parted_heights(&mut self, line: &Line, after_code: &[Token]) {
        if let Some(latest) = self.found.back_mut()
            && latest.game.as_ref().is_ok_and(|game| could_be_heights(line, after_code, game))
        {
            let error = line.error(after_code, Cause::PartedHeights);
            latest.game = Err(error.hinting(Hint::JoinHeights));
        }
    }

    /// A text that is cut after a board's size ends in a lone number, as one with an answer does.
    /// It is no answer if none of the games above has one.
    fn may_be_cut_header(&self, line: &Line) -> bool {
        let is_size = |size: &Token| (1..=MAX_SIZE as i64).contains(&size.number().unwrap_or(0));
        self.lines.is_cut_at(line)
            && matches!(&line.tokens[..], [only] if is_size(only))
            && self.expected.are_games_unanswered()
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

/// Whether these tokens start with heights that would reorder a game's stacks, or are just the dash
/// that comes before heights. After an arrow or a comment's mark, a number is no heights.
fn could_be_heights(line: &Line, tokens: &[Token], game: &Game) -> bool {
    let is_filler = |token: &&Token| token.is_mark() && !token.is_one_of(">→⇒➡=#");
    let reorders_stacks = |word: &str| {
        let digits = word.trim_start_matches(|c: char| !c.is_alphanumeric()).chars();
        let heights: Option<Vec<usize>> = digits.map(|it| Some(it.to_digit(3)? as usize)).collect();
        heights.is_some_and(|it| game.clone().with_heights(&it).is_ok_and(|other| other != *game))
    };
    game.is_stacked_by_number()
        && match tokens.iter().find(|token| !is_filler(token)) {
            Some(word) => reorders_stacks(line.text_of(word)),
            None => matches!(tokens, [dash] if dash.is_dash()),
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
            self.lines.buffer.take(extent.bytes);
            self.lines.count_game_lines(extent.lines);
            self.push(Ok(game), printed_form(extent.ends_in_code));
        }
        let entry = self.found.pop_front()?;
        match entry.game {
            Ok(_) => (self.lines.gap, self.errors_in_a_row) = (0, 0),
            Err(_) => self.errors_in_a_row += 1,
        }
        Some(entry)
    }
}
