//! The general path: lines in, games and errors out.
//!
//! Between games, a line of numbers waits for the line after it, which shows whether it is a
//! header, sound or damaged. No line of bare numbers and no row of colours is ever passed over.

use super::answer::Trust;
use super::draft::{HEADER_HINT, games_on_line};
use super::found::{Form, Found};
use super::header::{is_header_over, is_plain_header, stands_over_row};
use super::line::Line;
use super::open_game::OpenGame;
use super::results::Results;
use super::token::{Kind, Token};
use crate::format::ReadError;
use crate::format::code::CodeError;
use crate::format::decode::is_garbled;
use crate::format::text::counted;
use crate::game::{Game, MAX_SIZE};

/// The numbers of the smallest game: a header, one cell and one piece.
const FEWEST_NUMBERS: usize = 6;

#[derive(Default)]
pub(super) struct Parser {
    pub(super) found: Found,
    pub(super) results: Option<Box<Results>>,
    place: Place,
    waiting: Option<Line>,
}

#[derive(Default)]
enum Place {
    #[default]
    BetweenGames,
    InGame(Box<OpenGame>),
    /// In the rows of a game whose error has been given.
    InBrokenRows,
    /// Past the rows of such a game, so that another row starts another broken game.
    InBrokenPieces,
}

impl Parser {
    /// Whether a game that starts on the next line would be read with no regard to earlier lines.
    #[inline]
    pub(super) fn is_between_games(&self) -> bool {
        matches!(self.place, Place::BetweenGames)
            && self.results.is_none()
            && self.waiting.as_ref().is_none_or(|line| line.numbers().len() == 1)
    }

    pub(super) fn feed(&mut self, line: Line) {
        if let Some(parts) = line.quoted_lines().filter(|_| self.is_in_parts(&line)) {
            return parts.for_each(|part| self.take(part));
        }
        self.take(line);
    }

    /// Whether the quoted parts of a line are lines of a game, and not prose or a whole game.
    fn is_in_parts(&self, line: &Line) -> bool {
        let has_row = line.numbers().get(2..5).is_some_and(|row| row.iter().all(Token::is_colour));
        match self.place {
            _ if self.results.is_some() => false,
            Place::InGame(_) => true,
            Place::BetweenGames if !line.is_bare() && !has_row => false,
            _ => games_on_line(line).is_err(),
        }
    }

    /// Makes way for a game that the fast path has read.
    #[inline]
    pub(super) fn before_game(&mut self) {
        if self.waiting.is_some() {
            self.settle(None);
            self.place = Place::BetweenGames;
        }
    }

    /// Ends with an error past which nothing can be read.
    pub(super) fn abandon(&mut self, error: ReadError) {
        self.settle(None);
        self.found.error(error);
    }

    pub(super) fn finish(&mut self) {
        self.settle(None);
        if let Place::InGame(game) = std::mem::take(&mut self.place) {
            self.found.error(game.cut_short());
        }
        self.found.finish();
    }

    fn take(&mut self, line: Line) {
        if line.tokens.is_empty() {
            return;
        }
        // Notes may stand between a header and its first row.
        let is_note = line.numbers().is_empty()
            && line.codes().next().is_none()
            && !line.starts_with_code_head();
        if !is_note || self.waiting.as_ref().is_some_and(|line| line.numbers().len() != 2) {
            self.settle(Some(&line));
        }
        if !line.is_bare() && !matches!(self.place, Place::InBrokenRows) && is_garbled(&line.text) {
            let error = line.error(&[], "the text is garbled from here on");
            return self
                .fail(error.hinting("does the file mix encodings? Save all of it as UTF-8"));
        }
        if let Place::InGame(open) = &mut self.place {
            match open.take(&line) {
                Ok(None) => return,
                Ok(Some(game)) => {
                    self.found.game(game, Form::ending_with(&line));
                    return self.after_game(&line, line.note());
                }
                // The line that broke this game may well start the next.
                Err(error) => self.fail(error),
            }
        }
        if let Some(results) = Results::headed_by(&line) {
            self.results = Some(Box::new(results));
        } else if let Some(results) = &mut self.results
            && let Some(row) = results.cells(&line)
        {
            self.place = Place::BetweenGames;
            match results.game(&line, row) {
                Some(Ok(game)) => self.found.game(game, Form::OneLine),
                Some(Err(error)) => self.found.error(error),
                None => {}
            }
        } else if !self.take_codes(&line) && !self.take_whole_games(&line) {
            self.take_other(line);
        }
    }

    fn fail(&mut self, error: ReadError) {
        self.found.error(error);
        self.place = Place::InBrokenRows;
    }

    fn start(&mut self, header: &Line) {
        self.found.release();
        match OpenGame::new(header) {
            Ok(game) => self.place = Place::InGame(Box::new(game)),
            Err(error) => self.fail(error),
        }
    }

    /// Takes in the rest of the line on which a game ends.
    fn after_game(&mut self, line: &Line, rest: &[Token]) {
        self.place = Place::BetweenGames;
        match rest {
            [] => {}
            [Token { kind: Kind::Number(answer), .. }] => self.found.answer(*answer, Trust::Output),
            _ if line.has_many_colours(rest) => self.found.error(stray(line, rest)),
            _ => self.found.note(line, rest),
        }
    }

    /// Reads the codes on a line, and says whether there are any.
    fn take_codes(&mut self, line: &Line) -> bool {
        let mut end = 0;
        for code in line.codes() {
            // The last part of a parted code may look like a damaged code by itself.
            if code.start < std::mem::replace(&mut end, code.end) {
                continue;
            }
            let form = if code.start == 0 { Form::OneLine } else { Form::Mention };
            match Game::from_code(line.text_of(&line.tokens[code.start])) {
                Ok(game) => self.found.game(game, form),
                Err(error) => self.found.error(line.error(&line.tokens[code], error)),
            }
        }
        if end > 0 {
            self.after_game(line, &line.tokens[end..]);
        }
        end > 0
    }

    /// Reads a line that holds whole games, and says whether it is one, sound or not.
    fn take_whole_games(&mut self, line: &Line) -> bool {
        let (count, is_broken) = (line.numbers().len(), matches!(self.place, Place::InBrokenRows));
        let others = line.numbers().iter().filter(|number| !number.is_colour()).count();
        let is_like_row = count <= MAX_SIZE + 2 && others <= 1;
        // In a broken game, the row `1 1 0 1 1 2` and two joined pieces are no games of their own.
        if count < FEWEST_NUMBERS || is_broken && (is_like_row || count == FEWEST_NUMBERS) {
            return false;
        }
        match games_on_line(line) {
            Ok((games, answer)) => {
                games.into_iter().for_each(|game| self.found.game(game, Form::OneLine));
                answer.into_iter().for_each(|answer| self.found.answer(answer, Trust::Output));
                self.after_game(line, line.note());
            }
            Err(error) if !is_like_row && (line.is_bare() || line.hides_game()) => {
                self.found.error(error);
                self.place = Place::InBrokenPieces;
            }
            Err(_) => return false,
        }
        true
    }

    /// Takes a line outside any game that is neither a code nor a whole game.
    fn take_other(&mut self, line: Line) {
        let count = line.numbers().len();
        let starts_broken_game = match self.place {
            Place::BetweenGames => true,
            // Four colours with no zero may be a piece with a number too many.
            Place::InBrokenPieces if line.is_row() && (count > 4 || line.has_zero()) => true,
            _ => line.tokens.len() > 2 * MAX_SIZE,
        };
        let is_piece = || count == 3 && line.is_like_piece() && !line.has_zero();
        match self.place {
            _ if starts_broken_game && line.hides_game() => self.fail(stray(&line, &[])),
            Place::BetweenGames if is_plain_header(&line) => self.start(&line),
            Place::InBrokenRows if is_piece() && !line.numbers().iter().all(Token::is_colour) => {
                self.place = Place::InBrokenPieces;
            }
            _ if count > 0 || line.starts_with_code_head() => self.waiting = Some(line),
            _ => self.found.note(&line, &line.tokens),
        }
    }

    /// Decides what the waiting line is, now that the next one is known.
    fn settle(&mut self, next: Option<&Line>) {
        if let Some(line) = self.waiting.take()
            && let Err(error) = self.take_waiting(line, next)
        {
            self.fail(error);
        }
    }

    fn take_waiting(&mut self, line: Line, next: Option<&Line>) -> Result<(), ReadError> {
        let (numbers, is_broken) = (line.numbers(), !matches!(self.place, Place::BetweenGames));
        if next.is_some_and(|next| is_header_over(&line, next, is_broken)) {
            self.start(&line);
        } else if line.starts_with_code_head() {
            // Over a game, `n4k4` is a heading. Among codes, it is one that was cut.
            if next.is_none_or(|next| next.codes().next().is_some())
                || line.text.trim_end().ends_with('-')
            {
                self.found.error(line.error(&[], CodeError::Shape));
            }
        } else if is_broken {
            // The line belongs to the game whose error has been given.
        } else if next.is_some_and(|next| stands_over_row(&line, next)) {
            let cause = format!("the header has {}, not 2", counted(numbers.len(), "number"));
            let damaged = line.error(numbers, cause).hinting(HEADER_HINT);
            return Err(if line.is_row() { stray(&line, numbers) } else { damaged });
        } else if line.is_like_piece() && self.found.is_continued_by(&line) {
            self.found.held = None;
            let error = line.error(line.content(), "the game has more pieces than its header says");
            return Err(error.hinting(HEADER_HINT));
        } else if numbers.len() > 2 && line.is_bare() {
            return Err(stray(&line, numbers));
        } else {
            return self.found.line(line);
        }
        Ok(())
    }
}

fn stray(line: &Line, tokens: &[Token]) -> ReadError {
    line.error(tokens, "these numbers belong to no game").hinting(HEADER_HINT)
}
