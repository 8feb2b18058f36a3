//! Adds the games of batches up into the rows of the table.

use std::collections::BTreeMap;

use ahash::AHashMap;

use super::played::{GameKey, Played};
use crate::engine::game::Rules;
use crate::formats::tally::Tally;
use crate::report::counts::Measure;
use crate::report::sets::By;
use crate::report::setting::{Parameter, Setting};
use crate::report::subset::MIN_GAMES;
use crate::report::table::{Lengths, MinorBoard, Origin, Supply, Table, TableRow};

/// So many tallies are added to at once. More are packed first, and new ones opened if need be.
const MAX_OPEN_TALLIES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct RowKey {
    set: usize,
    rules: Rules,
    board: Option<usize>,
    setting: Setting,
    supply: Supply,
    is_copy: bool,
}

/// Adds up the games of batches. Games that were read from files must be added in an order that
/// keeps each board's games together.
pub(super) struct Counter {
    /// The counted colours that a tally may mix: those that do not decide the sets.
    mixed_colours: Vec<Parameter>,
    /// The index in the table, the tally so far, and the origins of its longest games.
    tallies: AHashMap<RowKey, (usize, Tally, [Origin; 3])>,
    rows: AHashMap<RowKey, TableRow>,
    /// A game on the current board, and the rows of that board's games from files.
    board: Option<(GameKey, BTreeMap<RowKey, TableRow>)>,
    boards_seen: usize,
}

impl Counter {
    pub(super) fn new(by: Option<By>) -> Self {
        let mixed = Parameter::COLOURS.into_iter().filter(|&of| by != Some(By::Parameter(of)));
        let (tallies, rows) = Default::default();
        Self { mixed_colours: mixed.collect(), tallies, rows, board: None, boards_seen: 0 }
    }

    /// Counts one game of one set. `results` has it under one rule set or both, and says of each
    /// whether it is a copy.
    pub(super) fn add(&mut self, table: &mut Table, set: usize, results: &[(&Played, bool)]) {
        let game = &results[0].0.game;
        if self.board.as_ref().is_none_or(|(last, _)| !last.has_board_of(game)) {
            self.close_board(table);
            if self.tallies.len() > MAX_OPEN_TALLIES {
                self.close(table);
            }
        }
        let setting = game.setting();
        for (place, &(played, is_copy)) in results.iter().enumerate() {
            let Played { origin, rules, supply, .. } = *played;
            let code = (supply == Supply::RandomStarts).then(|| game.board_code()).flatten();
            let board = code.map(|code| table.boards.number(code));
            let key = RowKey { set, rules, board, setting, supply, is_copy };
            let tally_key = RowKey { setting: setting.without(&self.mixed_colours), ..key };
            let (lengths, tally, origins) = self.tallies.entry(tally_key).or_insert_with(|| {
                table.lengths.push(Lengths::default());
                (table.lengths.len() - 1, Tally::default(), [origin; 3])
            });
            played.add_to(tally, origins);
            let empty = || {
                let row = TableRow::new(supply, setting, rules, origin);
                TableRow { set, board, is_copy, lengths: *lengths, ..row }
            };
            let row = if supply == Supply::Files {
                let (_, rows) = self.board.get_or_insert_with(|| (game.clone(), BTreeMap::new()));
                rows.entry(key).or_insert_with(empty)
            } else {
                self.rows.entry(key).or_insert_with(empty)
            };
            row.counts += played.counts(results.get(1 - place).map(|&(other, _)| other));
            row.origin = row.origin.min(origin);
        }
    }

    /// In each set, a board with enough games keeps rows of its own, and any other joins the rest.
    fn close_board(&mut self, table: &mut Table) {
        let Some((game, rows)) = self.board.take() else { return };
        self.boards_seen += 1;
        let mut games = AHashMap::new();
        for (key, row) in &rows {
            *games.entry((key.set, key.rules)).or_insert(0) += row.counts.games;
        }
        for (key, mut row) in rows {
            let (games, ends) = (games[&(key.set, key.rules)], row.counts.fraction(Measure::Ends));
            if games >= MIN_GAMES {
                row.board = game.board_code().map(|code| table.boards.number(code));
                table.rows.push(row);
                continue;
            }
            let counts = std::mem::take(&mut row.counts);
            let (origin, sum) = (row.origin, self.rows.entry(key).or_insert(row));
            sum.counts += counts;
            sum.origin = sum.origin.min(origin);
            if games > 1 {
                let counts = [ends.count, ends.total, ends.undecided].map(|count| count as u8);
                sum.minor_boards.push(MinorBoard { number: self.boards_seen, counts });
            }
        }
    }

    /// Moves all that has been counted into the table.
    pub(super) fn close(&mut self, table: &mut Table) {
        self.close_board(table);
        table.rows.extend(self.rows.drain().map(|(_, row)| row));
        for (_, (index, tally, origins)) in self.tallies.drain() {
            table.lengths[index] = Lengths::new(&tally, origins);
        }
    }
}
