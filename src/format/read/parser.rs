//! The general path: lines in, games and errors out.
//!
//! Two rules keep leniency from becoming a misread. Inside a game every row and piece is a line
//! of exactly the right length, so a line wrongly taken for a note leaves the game short, which
//! is an error. Between games no line of bare numbers is ever passed over.

use std::slice::from_ref;

use super::draft::{Draft, HEADER_HINT, games_on_line, not_a_number};
use super::found::{Ending, Found};
use super::line::{Line, Style, could_hide_game};
use super::piece::{Habit, is_piece_under};
use super::remark::{Remark, remark};
use super::table::Table;
use super::token::{Kind, Token};
use crate::format::ReadError;
use crate::game::{Game, MAX_SIZE};

/// The numbers of the smallest game: a header, one cell and one piece.
const FEWEST_NUMBERS: usize = 6;

#[derive(Default)]
pub(super) struct Parser {
    pub(super) found: Found,
    state: State,
    /// The number and text of a line that is a header if a row comes next, and else a note.
    candidate: Option<(u64, String)>,
    pub(super) table: Option<Table>,
    /// The last note that could be a row of three.
    short_row_line: Option<u64>,
}

#[derive(Default)]
enum State {
    #[default]
    Between,
    Inside(Box<Open>),
    /// In the remains of a game whose error has been given.
    Wreck {
        past_rows: bool,
    },
}

/// A game whose lines are still coming.
struct Open {
    draft: Draft,
    /// The header was in a comment, so the rest may be too.
    commented: bool,
    last_style: Style,
    habit: Habit,
    last_line: (u64, String),
}

impl Parser {
    /// Whether a game that starts on the next line would be read with no regard to earlier lines.
    #[inline]
    pub(super) fn is_between_games(&self) -> bool {
        matches!(self.state, State::Between) && self.candidate.is_none() && self.table.is_none()
    }

    pub(super) fn feed(&mut self, line: &Line<'_>) {
        if line.tokens.is_empty() {
            return;
        }
        self.settle_candidate(line);
        if let State::Inside(open) = &mut self.state {
            let error = match open.take(line) {
                Ok(None) => return,
                Ok(Some(game)) => {
                    let ending = Ending::Lines(line.style, open.habit);
                    return self.complete(line, game, ending);
                }
                Err(error) => error,
            };
            // The line that broke this game may well start the next.
            self.fail(error);
        }
        self.outside(line);
    }

    pub(super) fn finish(&mut self) {
        if let State::Inside(open) = std::mem::take(&mut self.state) {
            let last = Line::new(open.last_line.0, &open.last_line.1);
            self.found.error(last.error(&[], open.draft.shortfall()));
        }
        self.found.finish();
    }

    fn fail(&mut self, error: ReadError) {
        self.found.error(error);
        self.state = State::Wreck { past_rows: false };
    }

    fn start(&mut self, header: &Line<'_>) {
        self.found.release();
        match Draft::new(header, &header.numbers()[0], &header.numbers()[1]) {
            Ok(draft) => {
                self.state = State::Inside(Box::new(Open {
                    draft,
                    commented: header.style.commented,
                    last_style: header.style,
                    habit: Habit::PLAIN.after(header, false),
                    last_line: (header.number, header.text.into()),
                }));
            }
            Err(error) => self.fail(error),
        }
    }

    fn settle_candidate(&mut self, line: &Line<'_>) {
        let Some((number, text)) = self.candidate.take_if(|_| !line.numbers().is_empty()) else {
            return;
        };
        let header = Line::new(number, &text);
        let size = header.numbers()[0].number().and_then(|size| size.try_into().ok()).unwrap_or(0);
        let cells = line.cells(size);
        let fits = cells.len() == size && cells.iter().all(Token::is_colour);
        // A broken first row still shows that a game starts. No short row starts with 3 or more.
        let is_close = size > 2
            && (4..=MAX_SIZE + 2).contains(&cells.len())
            && (header.is_bare() || line.is_like_row() && cells.len().abs_diff(size) == 1);
        // A heading like `Test 2, 2` can stand over the header `2 2`.
        let is_header_itself = size == 2 && !header.is_bare() && header.style != line.style;
        // In a broken game, a short piece may stand over a sound one.
        let has_lost_board = matches!(self.state, State::Between) && is_piece_under(&header, line);
        if fits && !is_header_itself || is_close || has_lost_board {
            self.start(&header);
        }
    }

    fn outside(&mut self, line: &Line<'_>) {
        if let Some(table) = Table::headed_by(line) {
            self.table = Some(table);
        } else if let Some(table) = self.table.as_mut().filter(|table| table.has_row(line)) {
            self.state = State::Between;
            match table.game(line) {
                Some(Ok(game)) => self.found.game(game, Ending::OneLine),
                Some(Err(error)) => self.found.error(error),
                None => {}
            }
        } else if line.codes().next().is_some() {
            self.codes(line);
        } else if !self.one_line(line) {
            match self.state {
                State::Wreck { past_rows } => self.in_wreck(line, past_rows),
                _ => self.between(line),
            }
        }
    }

    fn codes(&mut self, line: &Line<'_>) {
        self.state = State::Between;
        let mut rest = &line.tokens[..];
        for index in line.codes() {
            let word = &line.tokens[index];
            let ending = if index == 0 { Ending::OneLine } else { Ending::Mention };
            match Game::from_code(word.text) {
                Ok(game) => self.found.game(game, ending),
                Err(error) => self.found.error(line.error(from_ref(word), error)),
            }
            rest = &line.tokens[index + 1..];
        }
        match rest {
            [Token { kind: Kind::Number(answer), .. }] => self.found.bare_answer(*answer),
            _ => self.note_after_game(line, rest),
        }
    }

    /// Reads a line that holds whole games, and says whether it is one, sound or not.
    fn one_line(&mut self, line: &Line<'_>) -> bool {
        let numbers = line.numbers();
        let is_like_row = numbers.len() <= MAX_SIZE + 2
            && numbers.iter().filter(|number| !number.is_colour()).count() <= 1;
        // The row `1 1 0 1 1 2` of a broken game is no game of its own.
        let is_among_rows = matches!(self.state, State::Wreck { past_rows: false });
        if numbers.len() < FEWEST_NUMBERS || is_like_row && is_among_rows {
            return false;
        }
        match games_on_line(line) {
            Ok((games, answer)) => {
                self.state = State::Between;
                games.into_iter().for_each(|game| self.found.game(game, Ending::OneLine));
                answer.into_iter().for_each(|answer| self.found.bare_answer(answer));
                self.note_after_game(line, line.note());
            }
            Err(error) if !is_like_row && (line.is_bare() || could_hide_game(line.body())) => {
                self.found.error(error);
                self.state = State::Wreck { past_rows: true };
            }
            Err(_) => return false,
        }
        true
    }

    fn complete(&mut self, line: &Line<'_>, game: Game, ending: Ending) {
        self.state = State::Between;
        self.found.game(game, ending);
        self.note_after_game(line, line.note());
    }

    fn note_after_game(&mut self, line: &Line<'_>, note: &[Token<'_>]) {
        if could_hide_game(note) {
            self.found.error(stray(line, note));
        } else if let Some(Remark::Answer(answer, trust)) = remark(note) {
            self.found.answer_beside(answer, trust);
        }
    }

    fn in_wreck(&mut self, line: &Line<'_>, past_rows: bool) {
        let is_whole_game = line.body().len() > 2 * MAX_SIZE && could_hide_game(line.body());
        let is_long_piece = line.numbers().len() == 4
            && line.numbers().iter().all(|token| token.number() > Some(0));
        if line.numbers().len() == 2 && !is_whole_game {
            self.candidate = Some((line.number, line.text.into()));
        } else if is_whole_game || past_rows && line.is_like_row() && !is_long_piece {
            self.fail(stray(line, line.body()));
        } else if line.is_like_piece() && !line.numbers().iter().all(Token::is_colour) {
            self.state = State::Wreck { past_rows: true };
        } else if let Some(Remark::Answer(..)) =
            remark(line.body()).filter(|_| line.numbers().is_empty())
        {
            // It may stand above the next game.
            self.found.note(line);
        }
    }

    fn between(&mut self, line: &Line<'_>) {
        let numbers = line.numbers();
        // One `0 1 2` may be a legend. Two are rows of a 3×3 board, since no piece has a 0.
        let is_short_row = numbers.len() == 3
            && numbers.iter().all(Token::is_colour)
            && numbers.iter().any(|token| token.number() == Some(0));
        let repeats_short_row =
            is_short_row && self.short_row_line.replace(line.number) == Some(line.number - 1);
        let is_header = numbers.len() == 2
            && !line.style.labelled
            && line.tokens[0].is_number()
            && line.note().first().is_none_or(|next| next.is_one_of("#/"));
        if could_hide_game(line.body()) || line.is_like_row() || repeats_short_row {
            self.fail(stray(line, line.body()));
        } else if is_header {
            self.start(line);
        } else if self.found.would_take_piece(line) {
            self.found.retract();
            let error = line.error(numbers, "the game has more pieces than its header says");
            self.fail(error.hinting(HEADER_HINT));
        } else if numbers.len() > 2 && line.is_bare() {
            self.fail(stray(line, numbers));
        } else {
            match self.found.lone_number(line) {
                Ok(true) => {}
                Ok(false) => {
                    if numbers.len() == 2 {
                        self.candidate = Some((line.number, line.text.into()));
                    }
                    self.found.note(line);
                }
                Err(error) => self.fail(error),
            }
        }
    }
}

fn stray(line: &Line<'_>, tokens: &[Token<'_>]) -> ReadError {
    line.error(tokens, "these numbers belong to no game").hinting(HEADER_HINT)
}

impl Open {
    /// Takes the line as the next row or piece, or passes over a note. Gives the finished game.
    fn take(&mut self, line: &Line<'_>) -> Result<Option<Game>, ReadError> {
        if line.style.commented && !self.commented {
            return Ok(None);
        }
        if line.codes().any(|index| index == 0) || line.numbers().len() > 2 * MAX_SIZE {
            return Err(line.error(line.body(), self.draft.shortfall()));
        }
        let (width, is_piece) = (self.draft.width(), !self.draft.wants_row());
        if is_piece && !line.style.labelled && self.habit.rules_out(line) {
            return Ok(None);
        }
        let numbers =
            if self.draft.wants_row() { line.cells(width) } else { line.numbers().to_vec() };
        let is_data = match line.label().last() {
            // One labelled line among plain ones is a note, whatever numbers it has.
            Some(last) if last.is_one_of(":：=.)") => {
                numbers.len() == width && (self.last_style.labelled || self.draft.starts_part())
            }
            _ => {
                if let Some(culprit) = misprint(line, width) {
                    return Err(not_a_number(line, culprit));
                }
                !line.style.labelled && (numbers.len() >= width.min(2) || line.is_bare())
            }
        };
        if !is_data {
            return Ok(None);
        }
        if numbers.len() == width {
            if let Some(culprit) = surplus(line, is_piece) {
                return Err(not_a_number(line, culprit));
            }
            if is_piece
                && !self.draft.starts_part()
                && !line.style.labelled
                && self.habit.doubts(line)
            {
                let cause = format!("{}: this line reads as a sentence", self.draft.shortfall());
                let hint = "put `//` before the words if it is a piece, or before the line if not";
                return Err(line.error(line.body(), cause).hinting(hint));
            }
        }
        self.habit = self.habit.after(line, is_piece);
        self.last_style = line.style;
        self.last_line = (line.number, line.text.into());
        self.draft.push(line, &numbers)
    }
}

/// The first of some mistyped numbers that make a full row or piece too long.
fn surplus<'a>(line: &'a Line<'_>, is_piece: bool) -> Option<&'a Token<'a>> {
    let tail = line.note().split(Token::is_mark).next()?;
    let is_like_number = |token: &Token<'_>| match token.text.len() {
        // After a piece, a letter may be its name, and `l` its direction.
        1 if is_piece && tail.len() == 1 => matches!(token.text, "O" | "o"),
        1 if !is_piece => true,
        _ => token.is_number() || token.is_mistyped_number(),
    };
    tail.first().filter(|_| tail.iter().all(is_like_number))
}

/// The token that spoils what would be a row or piece of `width` numbers.
fn misprint<'a>(line: &'a Line<'_>, width: usize) -> Option<&'a Token<'a>> {
    let content = line.content();
    let numbers = content.iter().filter(|token| token.is_number()).count();
    let culprit = content.iter().take(width).find(|token| !token.is_number());
    culprit.filter(|_| 2 * numbers > content.len())
}
