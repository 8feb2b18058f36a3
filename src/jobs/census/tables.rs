//! Censuses as CSV tables, which hold only numbers and codes and so need no quoting.

use super::summary::{Census, CensusKind, ColourCounts, LayoutCounts};
use crate::engine::histogram::Histogram;

/// The name and the content of each table, from one census for each rule set. Only those of all
/// boards have a column for the rule set; the others are of the first census.
pub(crate) fn tables(censuses: &[Census]) -> Vec<(String, String)> {
    let census = &censuses[0];
    let basins = census.basins.iter();
    let basins =
        basins.map(|basin| format!("{},{},{}", basin.starts, basin.period, basin.game.code()));
    match census.kind {
        CensusKind::Table => vec![
            histogram("end_turn", &census.end_turns),
            histogram("tail", &census.tails),
            histogram("period", &census.periods),
            table("basins", "starts,period,game", basins),
            cells(census),
        ],
        CensusKind::EndingsOnly => vec![histogram("end_turn", &census.end_turns), cells(census)],
        CensusKind::AllBoards => of_all_boards(censuses),
    }
}

fn table(name: &str, header: &str, rows: impl IntoIterator<Item = String>) -> (String, String) {
    let lines = std::iter::once(header.into()).chain(rows).map(|row| row + "\n");
    (format!("{name}.csv"), lines.collect())
}

fn histogram(column: &str, counts: &Histogram) -> (String, String) {
    let rows = counts.iter().map(|(value, starts)| format!("{value},{starts}"));
    table(&format!("{column}s"), &format!("{column},starts"), rows)
}

fn cells(census: &Census) -> (String, String) {
    let Census { n: size, board, starts_per_cell: starts, ends_by_cell, .. } = census;
    let rows = (0..size * size).map(|cell| {
        let (row, column) = (cell / size, cell % size);
        let (colour, ends) = (board[row][column], ends_by_cell[row][column]);
        let share = ends as f64 / *starts.max(&1) as f64;
        format!("{},{},{colour},{starts},{ends},{share:.6}", row + 1, column + 1)
    });
    table("cells", "row,column,colour,starts,ends,share", rows)
}

fn of_all_boards(censuses: &[Census]) -> Vec<(String, String)> {
    let (mut layouts, mut end_turns, mut colours) = (Vec::new(), Vec::new(), Vec::new());
    for all @ Census { rules, .. } in censuses {
        for LayoutCounts { layout, copies, ends, longest_game, ends_late } in &all.layouts {
            let late = ends_late.map(|count| count.to_string()).unwrap_or_default();
            layouts.push(format!("{layout},{rules},{copies},{ends},{longest_game},{late}"));
        }
        for (turn, starts) in all.end_turns.iter() {
            end_turns.push(format!("{rules},{turn},{starts}"));
        }
        for ColourCounts { red, blue, boards, starts, ends } in &all.by_colours {
            colours.push(format!("{rules},{red},{blue},{boards},{starts},{ends}"));
        }
    }
    layouts.sort();
    vec![
        table("layouts", "layout,rules,copies,ends,longest_game,ends_late", layouts),
        table("end_turns", "rules,end_turn,starts", end_turns),
        table("colours", "rules,red,blue,boards,starts,ends", colours),
    ]
}
