//! The CSV of a census of many boards, and the `layouts.csv` of a census of every board.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;

use super::census::{Censuses, Layouts, board_source, counts, require};
use super::{Contents, Problem};
use crate::format::sheet::Sheet;
use crate::format::text::counted;
use crate::game::{Game, Rules};
use crate::report::results::Results;
use crate::report::study::{BoardCensus, Kind};
use crate::tally::Tally;

#[derive(Deserialize)]
struct Place<'a> {
    source: Option<&'a str>,
    index: Option<&'a str>,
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
    all: &mut Censuses,
) -> Result<Contents, Problem> {
    sheet.require(&["rules", "starts", "ends"]).map_err(Problem::other_csv)?;
    let (mut starts, mut rows, mut errors) = (0_u64, 0, 0);
    while sheet.advance()? {
        let Place { source, index, error } = sheet.read()?;
        if error.is_some() {
            errors += 1;
            continue;
        }
        let row: BoardRow = sheet.read()?;
        let source = source.zip(index).map(|(source, index)| board_source(source, index));
        let refuse = |why| sheet.error(format_args!("the census {why}"));
        let (kind, results) = row.checked(source).map_err(refuse)?;
        all.add(name, kind, row.rules, results).map_err(refuse)?;
        (starts, rows) = (starts.saturating_add(row.starts), rows + 1);
    }
    all.note_errors(name, errors);
    Ok((starts, format!("{}, one for each board and rule set", counted(rows, "row"))))
}

impl BoardRow {
    fn checked(&self, source: Option<String>) -> Result<(Kind, Results), String> {
        let (board, pieces) = (self.board.board().clone(), self.k);
        let totals = [self.starts, self.ends, self.ends_late, self.loops];
        let counts = counts(totals, 1, board.size(), pieces)?;
        let census = BoardCensus { board, pieces, source, ends_by_cell: BTreeMap::new() };
        let (kind, mut tally) = (Kind::Census(Box::new(census)), Tally::default());
        if let Some((turns, game)) = self.longest_game.zip(self.witness.as_ref()) {
            require("witness", kind.covers(game))?;
            tally.longest_game.offer(turns.into(), game);
        }
        Ok((kind, Results { counts, tally, errors: 0 }))
    }
}

/// The rows are only added up, to be held to the census's JSON.
pub(super) fn read_layouts(
    name: &str,
    mut sheet: Sheet<impl Read>,
    all: &mut Censuses,
) -> Result<Contents, Problem> {
    sheet.require(&["rules", "copies", "ends"]).map_err(Problem::other_csv)?;
    let (mut sums, mut rows) = (BTreeMap::<_, u128>::new(), 0);
    while sheet.advance()? {
        let LayoutRow { layout, rules, copies, ends } = sheet.read()?;
        *sums.entry((layout.len().isqrt(), rules)).or_default() +=
            u128::from(copies) * u128::from(ends);
        rows += 1;
    }
    let layouts = |((size, rules), ends)| Layouts { file: name.into(), size, rules, ends };
    all.layouts.extend(sums.into_iter().map(layouts));
    Ok((0, format!("{}, one for each layout of blue cells and rule set", counted(rows, "row"))))
}
