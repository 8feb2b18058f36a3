//! Some rows of the table, and what they add up to. Every share of a report is worked out here.

use std::collections::{BTreeMap, BTreeSet};

use super::counts::{Counts, Measure};
use super::setting::{Parameter, Setting, shape};
use super::stats::{Estimate, Unit};
use super::table::{Row, Set, Supply, Table};
use crate::engine::game::Rules;
use crate::formats::tally::Tally;
use crate::formats::text::counted;

/// A group with fewer games says too little to be a point of a curve, or to be quoted.
pub(super) const MIN_GAMES: u64 = 30;

#[derive(Clone)]
pub(super) struct Group<'a> {
    pub(super) table: &'a Table,
    pub(super) rows: Vec<&'a Row>,
}

/// The counts on each board; under `None`, those of the games that have a board to themselves.
pub(super) type BoardCounts = BTreeMap<Option<usize>, Counts>;

impl<'a> Group<'a> {
    pub(super) fn all(table: &'a Table) -> Self {
        Self { table, rows: table.rows.iter().collect() }
    }

    pub(super) fn filter(&self, is_kept: impl Fn(&Row) -> bool) -> Self {
        Self { rows: self.rows.iter().copied().filter(|row| is_kept(row)).collect(), ..*self }
    }

    /// Leaves out the rows that only count errors.
    pub(super) fn played(&self) -> Self {
        self.filter(|row| row.counts.games > 0)
    }

    pub(super) fn by<K: Ord>(&self, key: impl Fn(&Row) -> K) -> BTreeMap<K, Self> {
        let mut groups = BTreeMap::new();
        for &row in &self.rows {
            let empty = || Self { table: self.table, rows: Vec::new() };
            groups.entry(key(row)).or_insert_with(empty).rows.push(row);
        }
        groups
    }

    pub(super) fn split<K: Ord>(&self, key: impl Fn(&Row) -> K) -> Vec<Self> {
        self.by(key).into_values().collect()
    }

    pub(super) fn by_set(&self) -> Vec<Self> {
        self.split(|row| row.set)
    }

    pub(super) fn by_rules(&self) -> BTreeMap<Rules, Self> {
        self.by(|row| row.rules)
    }

    pub(super) fn by_set_and_rules(&self) -> Vec<Self> {
        self.split(|row| (row.set, row.rules))
    }

    /// The games that may share a plot or a comparison: all samples, all censuses of single
    /// boards, and each census of every board.
    pub(super) fn by_kind(&self) -> Vec<Self> {
        let whole = |row: &Row| (row.supply == Supply::EveryBoard).then_some(row.pool);
        self.played().split(|row| (row.supply.is_census(), whole(row)))
    }

    /// The value that all the rows have, if they have the same.
    pub(super) fn common<T: PartialEq>(&self, of: impl Fn(&Row) -> T) -> Option<T> {
        let first = of(self.rows.first()?);
        self.rows.iter().all(|row| of(row) == first).then_some(first)
    }

    /// The set of the first row.
    pub(super) fn set(&self) -> &'a Set {
        &self.table.sets[self.rows[0].set]
    }

    pub(super) fn has(&self, supply: Supply) -> bool {
        self.rows.iter().any(|row| row.supply == supply && row.counts.games > 0)
    }

    pub(super) fn is_census(&self) -> bool {
        self.rows.iter().all(|row| row.supply.is_census())
    }

    pub(super) fn counts(&self) -> Counts {
        let mut sum = Counts::default();
        self.rows.iter().for_each(|row| sum += row.counts);
        sum
    }

    pub(super) fn tally(&self) -> Tally {
        let mut sum = Tally::default();
        self.rows.iter().for_each(|row| sum.merge(&row.tally.unpack()));
        sum
    }

    /// The settings that someone chose.
    pub(super) fn settings(&self) -> BTreeSet<Setting> {
        self.played().rows.iter().map(|row| row.setting.chosen()).collect()
    }

    pub(super) fn varying(&self) -> Vec<Parameter> {
        Setting::varying(self.settings().iter().copied())
    }

    pub(super) fn only_board(&self) -> Option<usize> {
        self.played().common(|row| row.board).flatten()
    }

    pub(super) fn board_counts(&self) -> BoardCounts {
        let mut boards = BoardCounts::new();
        for row in self.played().rows {
            *boards.entry(row.board).or_default() += row.counts;
        }
        boards
    }

    /// How many boards the games of one rule set are on.
    pub(super) fn board_total(&self) -> u64 {
        if self.has(Supply::EveryBoard) {
            return 3_u64.pow(self.rows[0].setting.shape()[0].pow(2) as u32);
        }
        self.board_counts().iter().map(|(board, counts)| board.map_or(counts.games, |_| 1)).sum()
    }

    /// Whether every board has several games, so that the games are a study of those boards.
    pub(super) fn is_of_given_boards(&self) -> bool {
        self.by_rules().values().all(|group| group.board_counts().iter().all(has_several_games))
    }

    /// A share of the games of one rule set, or `None` if it is a share of none, or unknown.
    pub(super) fn share(&self, measure: Measure) -> Option<Estimate> {
        let (counts, boards) = (self.counts(), self.board_counts());
        let fraction = counts.fraction(measure);
        if fraction.total == 0 || measure.needs_every_outcome() && counts.undecided() > 0 {
            return None;
        }
        if boards.len() == 1 || !boards.iter().any(has_several_games) {
            return Some(Estimate::of_games(fraction, self.is_census()));
        }
        // Boards that were given count alike. Those that merely came up again count by their games.
        let (mut units, are_given) = (Vec::new(), boards.iter().all(has_several_games));
        for (board, counts) in &boards {
            let own = counts.fraction(measure);
            let weight = own.total as f64 / if are_given { counts.games as f64 } else { 1.0 };
            match board {
                Some(_) => units.push(Unit::board(own, weight)),
                None => units.extend(Unit::lone_games(own)),
            }
        }
        Some(Estimate::of_boards(fraction, &units))
    }

    /// The share that ends, of a group that has games.
    pub(super) fn ending(&self) -> Estimate {
        self.share(Measure::Ends).expect("the group has games")
    }

    /// Which games it has: `5 boards, 10×10, 4 pieces`, or `pooled over 63 settings`.
    pub(super) fn describe(&self) -> String {
        let settings = self.settings();
        let Some(first) = settings.first() else { return String::new() };
        let [size, pieces] = first.shape();
        let about = match settings.len() {
            1 if self.has(Supply::EveryBoard) => {
                return format!("{} on every {size}×{size} board", counted(pieces, "piece"));
            }
            1 if self.only_board().is_some() => return shape(size, pieces),
            1 => first.describe(),
            several => format!("pooled over {}", counted(several, "setting")),
        };
        let boards = counted(self.board_counts().len(), "board");
        if self.is_of_given_boards() { format!("{boards}, {about}") } else { about }
    }
}

fn has_several_games((board, counts): (&Option<usize>, &Counts)) -> bool {
    board.is_some() && counts.games > 1
}
