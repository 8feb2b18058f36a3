//! The general path: lines in, games and errors out.
//!
//! Between games, a line of numbers waits for the line after it, which shows whether it is a
//! header, sound or damaged. No line of bare numbers and no row of colours is ever passed over.

use super::answer::Trust;
use super::draft::{HEADER_HINT, games_on_line};
use super::found::{Form, Found};
use super::line::{Line, Margin};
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
        let is_data = !matches!(self.place, Place::BetweenGames) || line.is_bare();
        if let Some(parts) = line.quoted_lines()
            && (is_data
                || line.numbers()[2..].iter().take(3).filter(|cell| cell.is_colour()).count() == 3)
            && self.results.is_none()
            && (matches!(self.place, Place::InGame(_)) || games_on_line(&line).is_err())
        {
            return parts.for_each(|part| self.take(part));
        }
        self.take(line);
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
        if let Place::InGame(game) = &self.place {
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
            match open.wants(&line).and_then(|wanted| wanted.then(|| open.push(&line)).transpose())
            {
                Ok(None) => return,
                Ok(Some(None)) => return open.remember(line),
                Ok(Some(Some(game))) => {
                    let (number, margin) = (line.number, line.margin);
                    let has_commas = line.has_commas() == Some(true);
                    self.found.game(game, Form::Lines { number, margin, has_commas });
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

    fn start(&mut self, header: Line) {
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
            _ if line.could_hide_game(rest) => self.found.error(stray(line, rest)),
            _ => self.found.note(line, rest),
        }
    }

    /// Reads the codes on a line, and says whether there are any.
    fn take_codes(&mut self, line: &Line) -> bool {
        let mut end = 0;
        for code in line.codes().filter(|_| !line.is_bare()) {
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
        let numbers = line.numbers();
        let is_like_row = numbers.len() <= MAX_SIZE + 2
            && numbers.iter().filter(|number| !number.is_colour()).count() <= 1;
        // The row `1 1 0 1 1 2` of a broken game is no game of its own.
        if numbers.len() < FEWEST_NUMBERS
            || is_like_row && matches!(self.place, Place::InBrokenRows)
        {
            return false;
        }
        match games_on_line(line) {
            Ok((games, answer)) => {
                games.into_iter().for_each(|game| self.found.game(game, Form::OneLine));
                answer.into_iter().for_each(|answer| self.found.answer(answer, Trust::Output));
                self.after_game(line, line.note());
            }
            Err(_) if is_like_row || line.is_program_text() => return false,
            Err(_) if !line.is_bare() && !line.could_hide_game(&line.tokens) => return false,
            // Two pieces that were joined are a part of the game that they have just broken.
            Err(_)
                if numbers.len() == FEWEST_NUMBERS && matches!(self.place, Place::InBrokenRows) => {
            }
            Err(error) => {
                self.found.error(error);
                self.place = Place::InBrokenPieces;
            }
        }
        true
    }

    /// Takes a line outside any game that is neither a code nor a whole game.
    fn take_other(&mut self, line: Line) {
        let count = line.numbers().len();
        let is_long_row = count >= 4 && line.is_row();
        let hides_game =
            !line.is_program_text() && (is_long_row || line.could_hide_game(&line.tokens));
        let is_header = count == 2
            && line.margin == Margin::None
            && line.label().is_empty()
            && line.note().first().is_none_or(|next| next.is_one_of("#/"));
        match self.place {
            Place::BetweenGames if hides_game => self.fail(stray(&line, &[])),
            Place::BetweenGames if is_header => self.start(line),
            _ if hides_game && line.tokens.len() > 2 * MAX_SIZE => self.fail(stray(&line, &[])),
            // Four colours with no zero may be a piece with a number too many.
            Place::InBrokenPieces
                if is_long_row && hides_game && (count > 4 || line.has_zero()) =>
            {
                self.fail(stray(&line, &[]));
            }
            _ if count == 0 && !line.starts_with_code_head() => {
                self.found.note(&line, &line.tokens)
            }
            Place::InBrokenRows if count == 3 && is_sure_piece(&line) => {
                self.place = Place::InBrokenPieces
            }
            _ => self.waiting = Some(line),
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
            self.start(line);
        } else if line.starts_with_code_head() {
            // Over a game, `n4k4` is a heading. Among codes, it is one that was cut.
            if next.is_none_or(|next| next.codes().next().is_some())
                || line.text.trim_end().ends_with('-')
            {
                self.found.error(line.error(&[], CodeError::Shape));
            }
        } else if is_broken {
        } else if next.is_some_and(|next| stands_over_row(&line, next)) {
            let cause = format!("the header has {}, not 2", counted(numbers.len(), "number"));
            let damaged = line.error(numbers, cause).hinting(HEADER_HINT);
            return Err(if line.is_row() { stray(&line, numbers) } else { damaged });
        } else if line.is_like_piece()
            && !line.is_program_text()
            && self.found.is_continued_by(&line)
        {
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

/// Whether two numbers in a note, a comment or a broken game are a header, given the next line.
fn is_header_over(line: &Line, next: &Line, is_broken: bool) -> bool {
    let [Token { kind: Kind::Number(size @ 1..), .. }, _] = *line.numbers() else { return false };
    let cells = next.cells(size as usize);
    let is_alike = line.margin == next.margin && line.label().is_empty() == next.label().is_empty();
    if next.is_program_text() || !next.label().is_empty() && !next.has_item_label() {
        false
    } else if cells.len() == size as usize && cells.iter().all(Token::is_colour) {
        // A heading like `Test 2, 2` can stand over the header `2 2`.
        size != 2 || is_alike
    } else {
        // A broken first row shows a game too. In a broken game, a short piece may stand over a piece.
        let is_small = |cell: &Token| cell.number() <= Some(MAX_SIZE as i64);
        let lengths = 3 + usize::from(is_broken)..=MAX_SIZE + 2;
        let is_close = lengths.contains(&cells.len()) && cells.iter().all(is_small);
        size > 2 && is_close && is_alike && line.is_data() && next.is_data()
    }
}

/// Whether a line of numbers stands right over a row, as a damaged header or another row does.
fn stands_over_row(line: &Line, next: &Line) -> bool {
    let count = next.numbers().len();
    // One `0 1 2` in a note may be a legend, and two pairs may be directions.
    let is_sure = next.is_bare() || count >= 4 || count == 3 && line.is_row();
    let is_row = next.is_row() && is_sure && games_on_line(next).is_err();
    is_row && line.is_data() && next.is_data() && line.margin == next.margin
}

/// Whether three numbers can only be a piece, and no row of a 3×3 board, sound or not.
fn is_sure_piece(line: &Line) -> bool {
    line.is_like_piece() && !line.has_zero() && !line.numbers().iter().all(Token::is_colour)
}

fn stray(line: &Line, tokens: &[Token]) -> ReadError {
    line.error(tokens, "these numbers belong to no game").hinting(HEADER_HINT)
}
