//! Games that differ in one or two parameters alone.
//!
//! Every parameter changes the outcome, so a curve or a map over some holds the others still.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ahash::AHashSet;

use super::setting::{Parameter, Setting};
use super::subset::{MIN_GAMES, Subset};
use super::table::{Supply, TableRow};
use super::words::sentences;
use crate::engine::game::Rules;

/// The points of a curve (`N` is 1) or of a map (`N` is 2).
pub(super) struct Slice<'a, const N: usize> {
    pub(super) varied: [Parameter; N],
    /// The label of its set, or nothing if it runs across sets.
    pub(super) label: &'a str,
    /// The values of the other parameters.
    pub(super) held: Setting,
    pub(super) points: BTreeMap<(Rules, [u32; N]), Subset<'a>>,
}

impl<'a, const N: usize> Slice<'a, N> {
    /// The slices in which each of the parameters takes two values or more, set by set.
    ///
    /// If no set has one, they run across sets, over the games whose parameters say all about how
    /// they were drawn. Two folders may differ in any other way too.
    pub(super) fn all(all: &Subset<'a>, varied: [Parameter; N]) -> Vec<Self> {
        let known =
            all.played().filter(|row| varied.iter().all(|&of| row.setting.get(of).is_some()));
        let slices = |groups: Vec<Subset<'a>>| {
            Vec::from_iter(groups.iter().flat_map(|it| Self::within(it, varied)))
        };
        if all.table.is_split_by_parameter {
            return slices(known.split(|row| row.supply.is_census()));
        }
        let own = slices(known.leading_sets());
        let drawn = || known.without_copies().filter(|row| row.supply != Supply::Files);
        if own.is_empty() { slices(drawn().split(|row| (row.supply, row.board))) } else { own }
    }

    fn within(games: &Subset<'a>, varied: [Parameter; N]) -> Vec<Self> {
        let label = games.common(|row| row.set).map_or("", |_| &games.set().label);
        let is_over_colour = varied[N - 1].is_colour();
        let held = |row: &TableRow| if is_over_colour { row.setting } else { row.setting.chosen() };
        let values = |row: &TableRow| varied.map(|of| row.setting.get(of).unwrap_or_default());
        let slices = games.by(|row| held(row).without(&varied)).into_iter().map(|(held, games)| {
            let mut points = games.by(|row| (row.rules, values(row)));
            // A few boards differ in much besides their share of a colour.
            let size = |point: &Subset<'_>| {
                if is_over_colour { point.board_total() } else { point.counts().games }
            };
            points.retain(|_, point| size(point) >= MIN_GAMES);
            Self { varied, label, held, points }
        });
        slices.filter(|slice| (0..N).all(|axis| slice.values(axis).len() > 1)).collect()
    }

    pub(super) fn values(&self, axis: usize) -> BTreeSet<u32> {
        self.points.keys().map(|(_, values)| values[axis]).collect()
    }

    pub(super) fn rule_sets(&self) -> Vec<Rules> {
        Rules::BOTH.into_iter().filter(|&rules| self.under(rules).next().is_some()).collect()
    }

    pub(super) fn under(&self, rules: Rules) -> impl Iterator<Item = ([u32; N], &Subset<'a>)> {
        let points = self.points.range((rules, [0; N])..=(rules, [u32::MAX; N]));
        points.map(|(&(_, values), group)| (values, group))
    }

    /// How many points it has under either rule set.
    pub(super) fn places(&self) -> usize {
        self.points.keys().map(|(_, values)| values).collect::<AHashSet<_>>().len()
    }

    pub(super) fn is_over_counted_colour(&self) -> bool {
        self.held.has_counted_colours && self.varied[N - 1].is_colour()
    }

    /// Highest for the slice to show: the one with the most points, then the most games, then the
    /// setting nearest to the one that `sweep` plays by default.
    pub(super) fn merit(&self) -> impl Ord + use<N> {
        let [size, pieces, red, blue] = Parameter::ALL.map(|of| self.held.get(of).unwrap_or(0));
        let distances = (red.abs_diff(200_000) + blue.abs_diff(100_000), size.abs_diff(12));
        let games: u64 = self.points.values().map(|point| point.counts().games).sum();
        (self.places(), games, Reverse(distances), pieces)
    }

    /// The warnings for the caption of some slices. `undrawn` is how many more did not fit.
    pub(super) fn caveats(slices: &[&Self], undrawn: usize) -> String {
        let is_counted = slices.iter().any(|slice| slice.is_over_counted_colour());
        let is_from_boards = slices
            .iter()
            .any(|slice| slice.held.has_counted_colours && slice.varied[0] != Parameter::Pieces);
        let mut points = slices.iter().flat_map(|slice| slice.points.values());
        let has_undecided = points.any(|point| point.counts().undecided() > 0);
        sentences([
            (is_counted, "Boards are grouped by their share of each colour, to the nearest 5%."),
            (
                is_from_boards,
                "The points may be on different boards, which differ in other ways too.",
            ),
            (has_undecided, "With undecided games, a share is a lower bound."),
            (undrawn > 0, "settings.csv has the points at other settings too."),
        ])
    }
}

/// At most `limit` of the items, evenly spread from the first to the last.
pub(super) fn spread_evenly<T>(items: Vec<T>, limit: usize) -> Vec<T> {
    let last = items.len().max(limit) - 1;
    let places: AHashSet<_> = (0..limit).map(|pick| pick * last / (limit - 1)).collect();
    let picked = items.into_iter().enumerate().filter(|(place, _)| places.contains(place));
    picked.map(|(_, item)| item).collect()
}
