//! Which lines are the headers of games.

use super::draft::games_on_line;
use super::line::{Line, Margin};
use super::token::{Kind, Token};
use crate::game::MAX_SIZE;

/// Whether a line between games is a header, whatever comes next.
pub(super) fn is_plain_header(line: &Line) -> bool {
    line.numbers().len() == 2
        && line.margin == Margin::None
        && line.label().is_empty()
        && line.note().first().is_none_or(|next| next.is_one_of("#/"))
}

/// Whether two numbers in a note, a comment or a broken game are a header, given the next line.
pub(super) fn is_header_over(line: &Line, next: &Line, is_broken: bool) -> bool {
    let [Token { kind: Kind::Number(size @ 1..), .. }, _] = *line.numbers() else { return false };
    let cells = next.cells(size as usize);
    let is_alike = line.margin == next.margin && line.label().is_empty() == next.label().is_empty();
    if next.is_program_text() || !next.label().is_empty() && !next.has_item_label() {
        false
    } else if cells.len() == size as usize && cells.iter().all(Token::is_colour) {
        // A heading like `Test 2, 2` can stand over the header `2 2`.
        size != 2 || is_alike
    } else {
        // A broken first row shows a game too, unless both lines may be pieces of a broken game.
        let is_small = |cell: &Token| cell.number() <= Some(MAX_SIZE as i64);
        let lengths = 3 + usize::from(is_broken)..=MAX_SIZE + 2;
        let is_close = lengths.contains(&cells.len()) && cells.iter().all(is_small);
        size > 2 && is_close && is_alike && line.is_data() && next.is_data()
    }
}

/// Whether a line of numbers stands right over a row, as a damaged header or another row does.
pub(super) fn stands_over_row(line: &Line, next: &Line) -> bool {
    let count = next.numbers().len();
    // One `0 1 2` in a note may be a legend, and two pairs may be directions.
    let is_sure = next.is_bare() || count >= 4 || count == 3 && line.is_row();
    let is_row = next.is_row() && is_sure && games_on_line(next).is_err();
    is_row && line.is_data() && next.is_data() && line.margin == next.margin
}
