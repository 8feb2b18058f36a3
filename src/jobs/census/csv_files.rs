//! Censuses as CSV tables, which hold only numbers and codes and so need no quoting.

use super::summary::{CellCounts, Census, CensusKind, ColourCounts, LayoutCounts};
use crate::engine::game::Board;
use crate::engine::histogram::Histogram;

/// The name and the content of each table, from one census for each rule set. Only those of all
/// boards have a column for the rule set; the others are of the first census.
pub(crate) fn tables(censuses: &[Census]) -> Vec<(String, String)> {
    let census = &censuses[0];
    let Some(counts) = census.kind.cells() else { return of_all_boards(censuses) };
    let mut tables = vec![histogram("end_turn", &census.end_turns)];
    if let Some(loops) = census.kind.loops() {
        let basins = loops.basins.iter();
        let basins = basins.map(|it| format!("{},{},{}", it.starts, it.period, it.game.code()));
        tables.extend([histogram("tail", &loops.tails), histogram("period", &loops.periods)]);
        tables.push(table("basins", "starts,period,game", basins));
    }
    tables.push(cells(counts));
    tables
}

fn table(name: &str, header: &str, rows: impl IntoIterator<Item = String>) -> (String, String) {
    let lines = std::iter::once(header.into()).chain(rows).map(|row| row + "\n");
    (format!("{name}.csv"), lines.collect())
}

fn histogram(column: &str, counts: &Histogram) -> (String, String) {
    let rows = counts.iter().map(|(value, starts)| format!("{value},{starts}"));
    table(&format!("{column}s"), &format!("{column},starts"), rows)
}

fn cells(
    CellCounts { board, starts_per_cell: starts, ends_by_cell }: &CellCounts,
) -> (String, String) {
    let rows = board.cells().map(Board::coordinates).map(|(row, column)| {
        let (colour, ends) = (board.row(row)[column - 1], ends_by_cell[row - 1][column - 1]);
        let share = ends as f64 / *starts.max(&1) as f64;
        format!("{row},{column},{colour},{starts},{ends},{share:.6}")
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
        let CensusKind::AllBoards { by_colours } = &all.kind else { continue };
        for ColourCounts { red, blue, boards, starts, ends } in by_colours {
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
