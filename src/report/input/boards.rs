//! The CSV of `list boards`, whole or filtered.

use std::collections::BTreeMap;
use std::io::Read;

use ahash::AHashSet;

use super::error::Problem;
use super::source::Contents;
use crate::engine::endings::{LAYOUT_PIECES, ListedBoard, MAX_LAYOUT_SIZE, Symmetry, count_starts};
use crate::engine::game::{Board, JUDGE_TURN_LIMIT};
use crate::formats::sheet::Sheet;
use crate::formats::text::counted;
use crate::report::board_list::BoardsSummary;
use crate::report::table::Table;

pub(super) fn read(
    name: &str,
    mut sheet: Sheet<impl Read>,
    table: &mut Table,
) -> Result<Contents, Problem> {
    sheet.require(&["board", "rules", "starts", "ends"]).map_err(Problem::other_csv)?;
    let (mut lists, mut rows) = (BTreeMap::new(), 0_u64);
    while sheet.advance()? {
        let row: ListedBoard = sheet.read()?;
        let least_image = checked_image(&row).map_err(|column| {
            sheet.error(format!("`{column}` does not fit the rest of the row"))
        })?;
        let (summary, listed) = lists
            .entry((row.board.size(), row.k, row.rules))
            .or_insert_with(|| (BoardsSummary::new(name, &row), AHashSet::new()));
        if !listed.insert(least_image) {
            Err(sheet.error("this board is listed twice, perhaps turned or flipped"))?;
        }
        summary.add(&row);
        rows += 1;
    }
    let starts = lists.values().map(|(summary, _)| summary.starts).sum();
    table.board_lists.extend(lists.into_values().map(|(summary, _)| summary));
    Ok((starts, format!("{} of boards, up to turning and flipping", counted(rows, "row"))))
}

/// A number that is the same for all turns and flips of the row's board, or else the name of the
/// first column that cannot be true.
fn checked_image(row: &ListedBoard) -> Result<u32, &'static str> {
    let require = |column, holds: bool| if holds { Ok(()) } else { Err(column) };
    let (board, size) = (&row.board, row.board.size());
    require("board", size <= MAX_LAYOUT_SIZE)?;
    require("k", LAYOUT_PIECES.contains(&row.k))?;
    require("starts", row.starts > 0 && count_starts(size, row.k) == row.starts.into())?;
    require("ends", row.ends <= row.starts && (row.ends > 0) == (row.longest_game > 0))?;
    let is_late = row.longest_game > JUDGE_TURN_LIMIT;
    require("ends_late", row.ends_late <= row.ends && (row.ends_late > 0) == is_late)?;

    let images = Symmetry::ALL.map(|way| number_of_image(board, way));
    let unchanged = images.iter().filter(|&&image| image == images[0]).count();
    require("copies", row.copies == (images.len() / unchanged) as u64)?;
    Ok(images.into_iter().fold(u32::MAX, u32::min))
}

/// The colours of a turned or flipped board, as the digits of a number in base 3.
fn number_of_image(board: &Board, way: Symmetry) -> u32 {
    let colours = board.cells().map(|cell| board.at(way.apply(board.size(), cell)));
    colours.fold(0, |number, colour| 3 * number + colour as u32)
}
