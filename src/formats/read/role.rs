//! Decides what a line between games is for: a header, a code, a note, or a part of a broken game.
//!
//! A line of bare numbers is never a note. If it fits nothing, it is an error.

use super::draft::games_on_line;
use super::line::{Line, starts_like_head};
use super::lines::Lines;
use super::token::Token;
use crate::engine::game::code::{CodeError, ends_like_code, is_code_head};
use crate::engine::game::{Game, MAX_SIZE, Rules};
use crate::formats::ReadError;
use crate::formats::cause::{Cause, Hint};

/// The numbers of the smallest game: a header, one cell and one piece.
const FEWEST_NUMBERS: usize = 6;

pub(super) enum Role<'a> {
    Json,
    Codes,
    Header,
    /// It holds whole games, and these tokens after them.
    Games(Vec<Game>, &'a [Token]),
    /// It is the first row of a board with no header.
    FirstRow,
    /// It starts a game that cannot be read, and ends as this says.
    Broken(ReadError, After),
    ExtraPiece,
    /// It is a row or piece of a game whose error has been given.
    InBroken(After),
    Note,
}

/// What came just before the current line, which bears on that line's role.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum After {
    #[default]
    Nothing,
    /// A game on one line.
    OneLine,
    /// A code inside a note, which may only name the game below it, and the note's rule set.
    Mention(Option<Rules>),
    /// A game on many lines, of which these describe the last.
    Pieces { number: u64, has_margin: bool, has_commas: bool },
    /// A board with no pieces.
    Board,
    /// The rows of a game whose error has been given.
    BrokenRows { has_margin: bool },
    /// The pieces of such a game, so that another row starts another board.
    BrokenPieces,
}

impl After {
    pub(super) fn is_broken(self) -> bool {
        matches!(self, Self::BrokenRows { .. } | Self::BrokenPieces)
    }

    /// Whether a line is written as one more line of the game before it would be.
    pub(super) fn is_continued_by(self, line: &Line) -> bool {
        let Self::Pieces { number, has_margin, has_commas } = self else { return false };
        (!line.has_margin() || has_margin && line.number <= number + 2)
            && (!line.has_prose() || line.has_commas() == has_commas)
    }
}

pub(super) fn role<'a>(line: &'a Line, after: After, below: &mut Lines) -> Role<'a> {
    if line.is_json {
        Role::Json
    } else if !line.codes.is_empty() {
        Role::Codes
    } else if is_cut_code(line, below) {
        Role::Broken(line.error(&[], CodeError::Shape), After::OneLine)
    } else if below.takes_boards() && is_first_row(line, after, below) {
        Role::FirstRow
    } else if is_header(line, after, below) {
        Role::Header
    } else if let Some(role) = whole_games(line, after, below) {
        role
    } else if after.is_broken() {
        role_after_broken(line, after)
    } else {
        role_between_games(line, after, below)
    }
}

/// The role of a line that holds whole games, or is meant to.
fn whole_games<'a>(line: &'a Line, after: After, below: &mut Lines) -> Option<Role<'a>> {
    let count = line.numbers().len();
    let others = line.numbers().iter().filter(|number| !number.is_colour()).count();
    // In a broken game, a row and two joined pieces are no games of their own.
    let is_like_row = count <= MAX_SIZE + 2 && others <= 1;
    let is_in_broken = after.is_broken() && (is_like_row || count == FEWEST_NUMBERS);
    if count < FEWEST_NUMBERS || is_in_broken || could_be_row(line, after, below) {
        return None;
    }
    let is_meant = !is_like_row && (line.is_bare() || count >= MAX_SIZE && 2 * others < count);
    match games_on_line(line) {
        Ok((games, rest)) => Some(Role::Games(games, rest)),
        Err(error) => is_meant.then_some(Role::Broken(error, After::BrokenPieces)),
    }
}

fn role_after_broken(line: &Line, after: After) -> Role<'static> {
    let is_piece = is_like_piece(line) && !line.has_zero();
    let rows = After::BrokenRows { has_margin: line.has_margin() };
    if is_piece && line.numbers().len() == 3 && !line.numbers().iter().all(Token::is_colour) {
        Role::InBroken(After::BrokenPieces)
    } else if is_piece || after == rows && line.is_mostly_numbers() {
        Role::InBroken(after)
    } else {
        Role::Note
    }
}

fn role_between_games(line: &Line, after: After, below: &mut Lines) -> Role<'static> {
    let (count, continues_game) = (line.numbers().len(), after.is_continued_by(line));
    let is_over_row = (line.is_bare() || continues_game) && stands_over_row(line, below);
    let is_long = count >= FEWEST_NUMBERS && line.is_row() && !line.has_margin();
    let cause = if is_over_row && !line.is_row() {
        Cause::HeaderLength { found: count }
    } else if continues_game && is_like_piece(line) && !is_over_row {
        return Role::ExtraPiece;
    } else if count > 2 && line.is_bare() || is_long && line.is_data() {
        Cause::StrayNumbers
    } else {
        return Role::Note;
    };
    let error = line.error(line.numbers(), cause).hinting(Hint::Header);
    Role::Broken(error, After::BrokenRows { has_margin: line.has_margin() })
}

/// Whether a line starts a board that has no header.
fn is_first_row(line: &Line, after: After, below: &mut Lines) -> bool {
    if !line.is_data() || line.has_margin() || after.is_broken() {
        return false;
    }
    match (line.width(), below.upcoming(2)) {
        (1, next) => next.is_empty() && after == After::Nothing && line.is_row_of(1),
        // `2 1` is a header if two rows follow it closely.
        (2, [row, rest @ ..]) => {
            let is_close = |last: &Line| last.number - row.number <= row.number - line.number;
            let has_two_rows = rest.iter().any(|last| is_close(last) && last.is_row_of(2));
            let is_header = line.numbers()[0].number() == Some(2) && has_two_rows;
            line.is_row_of(2) && (row.is_row_of(2) || line.has_zero()) && !is_header
        }
        (2, []) => false,
        // A lone word like `1000` may be an answer.
        (width, next) if line.numbers().len() == 1 => {
            line.text.trim().starts_with('0') || next.iter().take(1).any(|row| row.is_row_of(width))
        }
        _ if matches!(after, After::Pieces { .. }) => line.is_row() && line.width() <= MAX_SIZE,
        (width, _) => width <= MAX_SIZE && (line.is_row() || games_on_line(line).is_err()),
    }
}

/// A line like `1 1 0 1 1 2` may be a row, so it is a tiny game only if it is all that there is.
fn could_be_row(line: &Line, after: After, below: &mut Lines) -> bool {
    let is_alone = after == After::Nothing && below.skipped.is_empty() && line.note().is_empty();
    line.numbers().len() <= MAX_SIZE && line.is_row() && !(is_alone && below.upcoming(1).is_empty())
}

/// Over a game, `n4k4` is a heading. Over a code or the rest of one, it is a code that was cut.
fn is_cut_code(line: &Line, below: &mut Lines) -> bool {
    let word = line.text_of(&line.tokens[0]);
    let is_start = line.tokens.len() == 1 && (word == "n" || starts_like_head(word));
    let is_rest = |next: &Line| next.codes.is_empty() && ends_like_code(next.text.trim(), 1);
    if is_start && below.upcoming(1).iter().any(is_rest) {
        true
    } else if is_code_head(word) {
        line.text.trim_end().ends_with('-')
            || below.upcoming(1).iter().all(|next| !next.codes.is_empty())
    } else {
        is_start && below.is_cut_at(line)
    }
}

fn is_header(line: &Line, after: After, below: &mut Lines) -> bool {
    match line.numbers() {
        [_, _] => is_header_pair(line, after.is_broken(), below),
        // After a game, a lone number that no row follows is its answer.
        [size] if below.takes_boards() && line.is_data() && !line.has_margin() => {
            let size = size.number().unwrap_or(0) as usize;
            let is_row = |next: &Line| next.is_row_of(size) || next.is_row() && next.width() > 2;
            after == After::Board || below.upcoming(1).iter().any(is_row)
        }
        _ => false,
    }
}

/// A plain pair between games is a header. Any other pair is one only if a row follows it.
fn is_header_pair(pair: &Line, is_after_broken: bool, below: &mut Lines) -> bool {
    let is_plain = !pair.has_margin()
        && !pair.has_label()
        && pair.note().first().is_none_or(|next| next.is_one_of("#/"));
    if is_plain && !is_after_broken {
        return true;
    }
    let (Some(size @ 1..), Some(next)) = (pair.numbers()[0].number(), below.next_with_numbers())
    else {
        return false;
    };
    let cells = next.cells(size as usize);
    let is_alike = pair.has_margin() == next.has_margin() && !pair.has_label();
    if next.has_label() {
        false
    } else if cells.len() == size as usize && cells.iter().all(Token::is_colour) {
        // A heading like `Test 2, 2` can stand over the header `2 2`.
        size != 2 || is_alike
    } else {
        // A broken first row shows a game too, unless both lines may be pieces of a broken game.
        let lengths = 3 + usize::from(is_after_broken)..=MAX_SIZE + 2;
        let is_small = |cell: &Token| matches!(cell.number(), Some(0..=14));
        let is_like_row = lengths.contains(&cells.len()) && cells.iter().all(is_small);
        size > 2 && is_like_row && is_alike && pair.is_data() && next.is_data()
    }
}

/// Whether a line of numbers stands right over a row, as a damaged header does.
fn stands_over_row(line: &Line, below: &mut Lines) -> bool {
    let is_row = |next: &Line| {
        let is_sure = next.is_bare() || next.numbers().len() >= 4;
        next.is_row() && is_sure && next.is_data() && next.has_margin() == line.has_margin()
    };
    line.is_data()
        && !below.is_at_printed_game()
        && below.upcoming(1).iter().any(|next| is_row(next) && games_on_line(next).is_err())
}

/// Whether a line could be a piece, even a damaged one, and is no sentence, legend or date.
fn is_like_piece(line: &Line) -> bool {
    let is_small = |token: &Token| matches!(token.number(), Some(-1..=99));
    let is_near = |token: &Token| line.is_like_number(token) && token.end - token.start <= 2;
    let is_legend = line.numbers().iter().map(Token::number).eq([0, 1, 2].map(Some));
    match (line.numbers(), line.content()) {
        _ if is_legend && !line.is_bare() || line.has_label() => false,
        (numbers @ ([_, _, direction] | [_, _, direction, _]), _) => {
            numbers.iter().all(is_small) && direction.number() < Some(10) && line.words_after() <= 1
        }
        // One of the three is mistyped, or is a direction's name.
        (_, words @ [_, _, last]) => {
            words.iter().filter(|token| is_small(token)).count() == 2
                && (words.iter().all(is_near) || line.is_direction(last))
        }
        _ => false,
    }
}
