//! Censuses as CSV tables, which hold only numbers and codes and so need no quoting.

use super::all_boards::{AllBoards, ColourCounts, LayoutCounts};
use super::endings::Endings;
use super::summary::Census;

/// A result that can be written as a folder of tables.
pub(crate) trait Tables: Sized {
    const TABLE_NAMES: &[&str];

    /// The tables in the order of their names, from one result for each rule set. Only those of
    /// all boards have a column for the rule set; the others are of the first result.
    fn tables(results: &[Self]) -> Vec<String>;
}

fn table(header: &str, rows: impl Iterator<Item = String>) -> String {
    std::iter::once(header.into()).chain(rows).map(|row| row + "\n").collect()
}

fn histogram(name: &str, counts: impl Iterator<Item = (u64, u64)>) -> String {
    table(&format!("{name},starts"), counts.map(|(value, starts)| format!("{value},{starts}")))
}

fn cells(board: &[Vec<u8>], starts: u64, ends_by_cell: &[Vec<u64>]) -> String {
    let size = board.len();
    let rows = (0..size * size).map(|cell| {
        let (row, column) = (cell / size, cell % size);
        let (colour, ends) = (board[row][column], ends_by_cell[row][column]);
        let share = ends as f64 / starts.max(1) as f64;
        format!("{},{},{colour},{starts},{ends},{share:.6}", row + 1, column + 1)
    });
    table("row,column,colour,starts,ends,share", rows)
}

impl Tables for Census {
    const TABLE_NAMES: &[&str] =
        &["end_turns.csv", "tails.csv", "periods.csv", "basins.csv", "cells.csv"];

    fn tables(results: &[Self]) -> Vec<String> {
        let census = &results[0];
        let basins = census.basins.iter();
        let basins =
            basins.map(|basin| format!("{},{},{}", basin.starts, basin.period, basin.game.code()));
        vec![
            histogram("end_turn", census.end_turns.clone().into_iter()),
            histogram("tail", census.tails.clone().into_iter()),
            histogram("period", census.periods.clone().into_iter()),
            table("starts,period,game", basins),
            cells(&census.board, census.starts_per_cell, &census.ends_by_cell),
        ]
    }
}

impl Tables for Endings {
    const TABLE_NAMES: &[&str] = &["end_turns.csv", "cells.csv"];

    fn tables(results: &[Self]) -> Vec<String> {
        let Self { board, starts_per_cell, ends_by_cell, end_turns, .. } = &results[0];
        vec![histogram("end_turn", end_turns.iter()), cells(board, *starts_per_cell, ends_by_cell)]
    }
}

impl Tables for AllBoards {
    const TABLE_NAMES: &[&str] = &["layouts.csv", "end_turns.csv", "colours.csv"];

    fn tables(results: &[Self]) -> Vec<String> {
        let mut layouts = Vec::new();
        let (mut end_turns, mut colours) = (Vec::new(), Vec::new());
        for all @ Self { rules, .. } in results {
            for LayoutCounts { layout, copies, ends, longest_game } in &all.layouts {
                layouts.push(format!("{layout},{rules},{copies},{ends},{longest_game}"));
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
            table("layout,rules,copies,ends,longest_game", layouts.into_iter()),
            table("rules,end_turn,starts", end_turns.into_iter()),
            table("rules,red,blue,boards,starts,ends", colours.into_iter()),
        ]
    }
}
