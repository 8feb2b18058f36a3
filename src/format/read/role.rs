//! What a line is for, where it stands outside the rows and pieces of a sound game.
//!
//! A line of bare numbers or a row of colours is never a note. If it fits nothing, it is an error.

use super::draft::{HEADER_HINT, games_on_line};
use super::line::{Line, Margin};
use super::lines::Lines;
use super::token::Token;
use crate::format::ReadError;
use crate::format::code::{CodeError, is_code_head};
use crate::format::text::counted;
use crate::game::{Game, MAX_SIZE};

/// The numbers of the smallest game: a header, one cell and one piece.
const FEWEST_NUMBERS: usize = 6;
/// How many notes may stand between a header that is not plain and its first row.
const MOST_NOTES: usize = 100;

pub(super) enum Role<'a> {
    /// It holds codes, and these tokens after them.
    Codes(&'a [Token]),
    Header,
    /// It holds whole games, and these tokens after them.
    Games(Vec<Game>, &'a [Token]),
    /// It starts a game that cannot be read, and ends as this says.
    Broken(ReadError, After),
    ExtraPiece,
    /// It shows that the rows of a broken game are over.
    PieceOfBroken,
    Note,
}

/// What the lines so far end with.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum After {
    /// A game on one line, or nothing at all.
    #[default]
    OneLine,
    /// A code inside a note, which may only name the game below it.
    Mention,
    /// A game on many lines, of which these describe the last.
    Pieces { number: u64, margin: Margin, has_commas: bool },
    /// The rows of a game whose error has been given.
    BrokenRows,
    /// The pieces of such a game, so that another row starts another broken game.
    BrokenPieces,
}

impl After {
    /// Whether a line is written as one more line of the game before it would be.
    pub(super) fn is_continued_by(self, line: &Line) -> bool {
        let Self::Pieces { number, margin, has_commas } = self else { return false };
        (line.margin == Margin::None || line.margin == margin && line.number <= number + 2)
            && (line.words_after() == 0 || line.has_commas() == has_commas)
    }

    pub(super) fn is_broken(self) -> bool {
        matches!(self, Self::BrokenRows | Self::BrokenPieces)
    }
}

pub(super) fn role<'a>(line: &'a Line, after: After, below: &mut Lines) -> Role<'a> {
    let (numbers, count) = (line.numbers(), line.numbers().len());
    let broken = |error| Role::Broken(error, After::BrokenRows);
    if let Some(error) = line.garbled().filter(|_| after != After::BrokenRows) {
        return broken(error);
    } else if let Some(last) = line.codes.last() {
        return Role::Codes(&line.tokens[last.end..]);
    } else if is_cut_code(line, below) {
        return Role::Broken(line.error(&[], CodeError::Shape), After::OneLine);
    } else if count == 2 && !hides_game(line) && is_header(line, after, below) {
        return Role::Header;
    }
    // In a broken game, the row `1 1 0 1 1 2` and two joined pieces are no games of their own.
    let others = numbers.iter().filter(|number| !number.is_colour()).count();
    let is_like_row = count <= MAX_SIZE + 2 && others <= 1;
    if count >= FEWEST_NUMBERS && !(after.is_broken() && (is_like_row || count == FEWEST_NUMBERS)) {
        match games_on_line(line) {
            Ok((games, rest)) => return Role::Games(games, rest),
            Err(error) if !is_like_row && (line.is_bare() || hides_game(line)) => {
                return Role::Broken(error, After::BrokenPieces);
            }
            Err(_) => {}
        }
    }
    let is_piece = count == 3 && others > 0 && !line.has_zero();
    match after {
        // So long a line is no row of a broken game.
        _ if line.tokens.len() > 2 * MAX_SIZE && hides_game(line) => broken(stray(line, &[])),
        After::BrokenRows if is_piece && is_like_piece(line) => Role::PieceOfBroken,
        After::BrokenRows => Role::Note,
        // Four colours with no zero may be a piece with a number too many.
        After::BrokenPieces if count <= 4 && !line.has_zero() => Role::Note,
        _ if hides_game(line) => broken(stray(line, &[])),
        After::BrokenPieces => Role::Note,
        _ if stands_over_row(line, below) => {
            let cause = format!("the header has {}, not 2", counted(count, "number"));
            let damaged = line.error(numbers, cause).hinting(HEADER_HINT);
            broken(if line.is_row() { stray(line, numbers) } else { damaged })
        }
        _ if after.is_continued_by(line) && is_like_piece(line) => Role::ExtraPiece,
        _ if count > 2 && line.is_bare() => broken(stray(line, numbers)),
        _ => Role::Note,
    }
}

pub(super) fn stray(line: &Line, tokens: &[Token]) -> ReadError {
    line.error(tokens, "these numbers belong to no game").hinting(HEADER_HINT)
}

fn hides_game(line: &Line) -> bool {
    (line.numbers().len() >= 4 && line.is_row() || line.has_many_colours(&line.tokens))
        && !line.is_program_text()
}

/// Over a game, `n4k4` is a heading. Among codes, it is one that was cut.
fn is_cut_code(line: &Line, below: &mut Lines) -> bool {
    is_code_head(line.text_of(&line.tokens[0]))
        && (line.text.trim_end().ends_with('-')
            || below.upcoming(1).iter().all(|next| !next.codes.is_empty()))
}

/// A plain pair between games is a header. Any other pair is one only if a row follows it.
fn is_header(pair: &Line, after: After, below: &mut Lines) -> bool {
    let is_plain = pair.margin == Margin::None
        && !pair.has_label()
        && pair.note().first().is_none_or(|next| next.is_one_of("#/"));
    if is_plain && !after.is_broken() {
        return true;
    }
    let is_note = |next: &Line| next.numbers().is_empty() && next.codes.is_empty();
    let notes = (0..MOST_NOTES)
        .take_while(|&at| below.upcoming(at + 1).get(at).is_some_and(is_note))
        .count();
    let next = below.upcoming(notes + 1).get(notes);
    let (Some(size @ 1..), Some(next)) = (pair.numbers()[0].number(), next) else { return false };
    let cells = next.cells(size as usize);
    let is_alike = pair.margin == next.margin && pair.has_label() == next.has_label();
    if next.is_program_text() || next.has_label() && !next.has_item_label() {
        false
    } else if cells.len() == size as usize && cells.iter().all(Token::is_colour) {
        // A heading like `Test 2, 2` can stand over the header `2 2`.
        size != 2 || is_alike
    } else {
        // A broken first row shows a game too, unless both lines may be pieces of a broken game.
        let lengths = 3 + usize::from(after.is_broken())..=MAX_SIZE + 2;
        let is_small = |cell: &Token| cell.number() <= Some(MAX_SIZE as i64);
        let is_like_row = lengths.contains(&cells.len()) && cells.iter().all(is_small);
        size > 2 && is_like_row && is_alike && pair.is_data() && next.is_data()
    }
}

/// Whether a line of numbers stands right over a row, as a damaged header or another row does.
fn stands_over_row(line: &Line, below: &mut Lines) -> bool {
    let is_row = |next: &Line| {
        // One `0 1 2` in a note may be a legend, and two pairs may be directions.
        let count = next.numbers().len();
        let is_sure = next.is_bare() || count >= 4 || count == 3 && line.is_row();
        next.is_row() && is_sure && next.is_data() && next.margin == line.margin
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
        _ if is_legend && !line.is_bare() || line.has_label() || line.is_program_text() => false,
        (numbers @ ([_, _, direction] | [_, _, direction, _]), _) => {
            numbers.iter().all(is_small) && direction.number() < Some(10) && line.words_after() <= 1
        }
        // One of the three is mistyped, or is a direction's name.
        (_, parts @ [_, _, last]) => {
            parts.iter().filter(|token| is_small(token)).count() == 2
                && (parts.iter().all(is_near) || line.is_direction(last))
        }
        _ => false,
    }
}
