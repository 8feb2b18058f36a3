//! Boards that are rows alone, with no header to say how many rows they have.

use super::body::misprint;
use super::draft::Draft;
use super::line::Line;
use super::lines::Lines;
use crate::engine::game::Game;
use crate::formats::ReadError;
use crate::formats::cause::{Cause, Hint};

/// The boards in a block of rows, which a blank line, a note or a header ends. One fault spoils
/// them all, since a board that lacks a row would take one from each board after it.
pub(super) fn read_block(first: Line, lines: &mut Lines) -> Result<Vec<Game>, ReadError> {
    let (mut boards, mut draft, mut fault) = (Vec::new(), None, None);
    // Where a blank line follows every row, it takes more to end the block.
    let step = lines.upcoming(1).first().map_or(1, |next| next.number - first.number);
    let mut row = first;
    loop {
        lines.skipped.add_notes(&row);
        fault = fault.or_else(|| push_row(&row, &mut draft, &mut boards).err());
        let continues = |next: &Line| next.number - row.number <= step && is_row_after(&row, next);
        if !lines.upcoming(1).first().is_some_and(continues) {
            break;
        }
        row = lines.next().expect("a row comes next");
    }
    let short = draft.map(|draft| row.error(&[], Cause::Short(draft.shortfall())));
    let cut = lines.upcoming(1).is_empty().then(|| lines.buffer.failure.take()).flatten();
    match cut.or(fault).or(short) {
        Some(error) if !boards.is_empty() => Err(error.hinting(Hint::BlankLine)),
        Some(error) => Err(error),
        None => Ok(boards),
    }
}

fn push_row(row: &Line, open: &mut Option<Draft>, boards: &mut Vec<Game>) -> Result<(), ReadError> {
    let mut draft = match open.take() {
        Some(draft) => draft,
        None => Draft::new(row.width(), 0).map_err(|error| error.on_line(row.number))?,
    };
    if let Some(word) = misprint(row, &draft) {
        return Err(row.not_a_number(word));
    }
    draft.push(row, &row.cells(draft.width()))?;
    if draft.is_whole() {
        boards.push(draft.finish(row)?)
    } else {
        *open = Some(draft)
    }
    Ok(())
}

/// Whether a line is one more row, even one with a misprint, and no header or note.
fn is_row_after(above: &Line, line: &Line) -> bool {
    let is_wide = line.content().len().max(line.width()) > 2;
    let is_like_row = is_wide || line.is_row() || line.cells(above.width()).len() == above.width();
    !line.has_margin() && line.is_mostly_numbers() && is_like_row
}
