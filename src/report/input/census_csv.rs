//! The CSV of a census of many boards, and the `layouts.csv` of a census of every board.

use std::io::Read;

use serde::Deserialize;

use super::census::{Censuses, Claim, note_errors};
use super::error::Problem;
use super::source::{self, Contents};
use crate::engine::game::{Game, Rules};
use crate::formats::sheet::Sheet;
use crate::formats::tally::Tally;
use crate::formats::text::counted;
use crate::report::table::{Origin, Table};

#[derive(Deserialize)]
struct Opening<'a> {
    source: Option<&'a str>,
    index: Option<u64>,
    error: Option<&'a str>,
}

#[derive(Deserialize)]
struct BoardRow {
    rules: Rules,
    starts: u64,
    ends: u64,
    ends_late: u64,
    loops: u64,
    longest_game: Option<u64>,
    witness: Option<Game>,
    k: usize,
    /// A game on the board, with one piece.
    board: Game,
}

#[derive(Deserialize)]
struct LayoutRow<'a> {
    layout: &'a str,
    rules: Rules,
    copies: u16,
    ends: u64,
}

pub(super) fn read_boards(
    name: &str,
    mut sheet: Sheet<impl Read>,
    table: &mut Table,
    all: &mut Censuses,
) -> Result<Contents, Problem> {
    sheet.require(&["rules", "starts", "ends"]).map_err(Problem::other_csv)?;
    let (mut results, mut rows, mut errors) = (0_u64, 0, 0);
    while sheet.advance()? {
        let Opening { source, index, error } = sheet.read()?;
        if error.is_some() {
            errors += 1;
            continue;
        }
        let row: BoardRow = sheet.read()?;
        let (board, mut tally) = (row.board.board(), Tally::default());
        if let Some((turns, game)) = row.longest_game.zip(row.witness) {
            tally.longest_game.offer(turns.into(), &game);
        }
        let claim = Claim {
            origin: Origin { source: source::number(table, name, source), index },
            rules: row.rules,
            size: board.size(),
            pieces: row.k,
            board: Some(board.clone()),
            totals: [row.starts, row.ends, row.ends_late, row.loops],
            tally,
            detail: None,
        };
        all.add(claim, table).map_err(|why| sheet.error(format_args!("the census {why}")))?;
        (results, rows) = (results.saturating_add(row.starts), rows + 1);
    }
    note_errors(table, name, errors);
    Ok((results, format!("{}, one for each board and rule set", counted(rows, "row"))))
}

/// The rows are only added up, to be held to the census's JSON.
pub(super) fn read_layouts(
    name: &str,
    mut sheet: Sheet<impl Read>,
    all: &mut Censuses,
) -> Result<Contents, Problem> {
    sheet.require(&["rules", "copies", "ends"]).map_err(Problem::other_csv)?;
    let mut rows = 0;
    while sheet.advance()? {
        let LayoutRow { layout, rules, copies, ends } = sheet.read()?;
        *all.layouts.entry((name.into(), layout.len().isqrt(), rules)).or_default() +=
            u128::from(copies) * u128::from(ends);
        rows += 1;
    }
    Ok((0, format!("{}, one for each layout of blue cells and rule set", counted(rows, "row"))))
}
