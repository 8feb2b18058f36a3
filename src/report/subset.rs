//! Some rows of the table, and what they add up to. Every share of a report is worked out here.

use std::collections::BTreeMap;

use ahash::AHashSet;

use super::counts::{Counts, Measure};
use super::setting::{Parameter, Setting, shape};
use super::stats::{BoardShares, Estimate, Fraction};
use super::table::{MinorBoard, Name, Supply, Table, TableRow};
use crate::engine::game::Rules;
use crate::formats::tally::Tally;
use crate::formats::text::counted;

/// Fewer games than this say too little to be a point of a curve, or to be ranked.
pub(super) const MIN_GAMES: u64 = 30;
/// A plot can tell this many sets apart.
pub(super) const MAX_DRAWN_SETS: usize = 12;

#[derive(Clone)]
pub(super) struct Subset<'a> {
    pub(super) table: &'a Table,
    pub(super) rows: Vec<&'a TableRow>,
}

impl<'a> Subset<'a> {
    pub(super) fn all(table: &'a Table) -> Self {
        Self { table, rows: table.rows.iter().collect() }
    }

    pub(super) fn filter(&self, is_kept: impl Fn(&TableRow) -> bool) -> Self {
        Self { rows: self.rows.iter().copied().filter(|row| is_kept(row)).collect(), ..*self }
    }

    /// Leaves out the rows that only count errors.
    pub(super) fn played(&self) -> Self {
        self.filter(|row| row.counts.games > 0)
    }

    /// Has each game once, even if several sets have it.
    pub(super) fn without_copies(&self) -> Self {
        self.filter(|row| !row.is_copy)
    }

    pub(super) fn by<K: Ord>(&self, key: impl Fn(&TableRow) -> K) -> BTreeMap<K, Self> {
        let mut parts = BTreeMap::new();
        for &row in &self.rows {
            let empty = || Self { table: self.table, rows: Vec::new() };
            parts.entry(key(row)).or_insert_with(empty).rows.push(row);
        }
        parts
    }

    pub(super) fn split<K: Ord>(&self, key: impl Fn(&TableRow) -> K) -> Vec<Self> {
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

    /// The games that may be in one plot or comparison: all samples, all censuses of single
    /// boards, and each census of every board.
    pub(super) fn by_kind(&self) -> Vec<Self> {
        let whole = |row: &TableRow| (row.supply == Supply::EveryBoard).then_some(row.pool);
        self.played().split(|row| (row.supply.is_census(), whole(row)))
    }

    /// The sets to draw, in their usual order: all, or those in which most games end.
    pub(super) fn leading_sets(&self) -> Vec<Self> {
        let mut sets = Vec::from_iter(self.by_set().into_iter().map(|set| (set.ends(), set)));
        sets.sort_by(|a, b| b.0.compare(a.0));
        sets.truncate(MAX_DRAWN_SETS);
        sets.sort_by_key(|(_, set)| set.rows[0].set);
        sets.into_iter().map(|(_, set)| set).collect()
    }

    /// The value that all the rows have, if they have the same.
    pub(super) fn common<T: PartialEq>(&self, of: impl Fn(&TableRow) -> T) -> Option<T> {
        let first = of(self.rows.first()?);
        self.rows.iter().all(|row| of(row) == first).then_some(first)
    }

    /// The set of the first row.
    pub(super) fn set(&self) -> &'a Name {
        &self.table.sets[self.rows[0].set]
    }

    /// The rule set of the first row.
    pub(super) fn rules(&self) -> Rules {
        self.rows[0].rules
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

    /// The sum of the histograms. The rows must not have been split by a batch's counted colours,
    /// or by the boards in its files; see [`TableRow::lengths`].
    pub(super) fn tally(&self) -> Tally {
        let mut sum = Tally::default();
        for lengths in AHashSet::from_iter(self.rows.iter().map(|row| row.lengths)) {
            sum.merge(&self.table.lengths[lengths].tally());
        }
        sum
    }

    /// The settings that someone chose.
    pub(super) fn settings(&self) -> AHashSet<Setting> {
        self.played().rows.iter().map(|row| row.setting.chosen()).collect()
    }

    pub(super) fn varying(&self) -> Vec<Parameter> {
        Setting::varying(self.settings().iter().copied())
    }

    /// The parameters that vary within any one set.
    pub(super) fn varying_within_sets(&self) -> Vec<Parameter> {
        let varying = Vec::from_iter(self.by_set().iter().flat_map(Self::varying));
        Parameter::ALL.into_iter().filter(|parameter| varying.contains(parameter)).collect()
    }

    pub(super) fn only_board(&self) -> Option<usize> {
        self.played().common(|row| row.board).flatten()
    }

    /// Whether all the games are on given boards, so that they are a study of those boards.
    pub(super) fn is_of_given_boards(&self) -> bool {
        self.played().rows.iter().all(|row| row.board.is_some())
    }

    /// The games of one rule set that end, board by board.
    pub(super) fn board_shares(&self) -> BoardShares {
        let mut boards = BTreeMap::<_, Fraction>::new();
        let mut add = |board, ends| *boards.entry(board).or_default() += ends;
        for row in self.played().rows {
            // A seed may draw one board twice, and then it is two members of the sample.
            let draw = row.origin.index.filter(|_| row.supply == Supply::RandomCensus);
            if row.board.is_some() {
                add((row.board, draw), row.counts.fraction(Measure::Ends));
            }
            for &MinorBoard { number, counts } in &row.minor_boards {
                let [count, total, undecided] = counts.map(u64::from);
                add((None, Some(number as u64)), Fraction { count, total, undecided });
            }
        }
        BoardShares::new(boards.into_values().collect(), self.ends())
    }

    /// How many boards the games of one rule set are on.
    pub(super) fn board_total(&self) -> u64 {
        if self.has(Supply::EveryBoard) {
            return 3_u64.pow(self.rows[0].setting.shape()[0].pow(2) as u32);
        }
        self.board_shares().len()
    }

    /// The games that end, out of all.
    pub(super) fn ends(&self) -> Fraction {
        self.counts().fraction(Measure::Ends)
    }

    /// A share of the games of one rule set, or `None` if it is a share of none, or unknown.
    pub(super) fn share(&self, measure: Measure) -> Option<Estimate> {
        let counts = self.counts();
        let fraction = counts.fraction(measure);
        if fraction.total == 0 || measure.needs_every_outcome() && counts.undecided() > 0 {
            return None;
        }
        Some(match self.common(|row| row.supply) {
            Some(Supply::RandomCensus) if self.rows.len() > 1 => {
                let boards = self.rows.iter().map(|row| row.counts.fraction(measure));
                let most_starts = self.rows.iter().map(|row| row.counts.games).max()?;
                Estimate::over_boards(&Vec::from_iter(boards), most_starts)
            }
            _ if self.is_census() => Estimate::exact(fraction),
            _ => Estimate::over_games(fraction),
        })
    }

    /// The share that ends. There must be some games.
    pub(super) fn ending(&self) -> Estimate {
        self.share(Measure::Ends).expect("there are games")
    }

    /// Which games it has: `5 boards, 10×10, 4 pieces`, or `pooled over 63 settings`.
    pub(super) fn describe(&self) -> String {
        let settings = self.settings();
        let Some(first) = settings.iter().next() else { return String::new() };
        let [size, pieces] = first.shape();
        let about = match settings.len() {
            1 if self.has(Supply::EveryBoard) => {
                return format!("{} on every {size}×{size} board", counted(pieces, "piece"));
            }
            1 if self.only_board().is_some() => return shape(size, pieces),
            1 => first.describe(),
            several => format!("pooled over {}", counted(several, "setting")),
        };
        if !self.is_of_given_boards() {
            return about;
        }
        let boards = self.by_rules().values().map(Self::board_total).max().unwrap_or(0);
        let noun = if self.has(Supply::RandomCensus) { "random board" } else { "board" };
        format!("{}, {about}", counted(boards, noun))
    }
}
