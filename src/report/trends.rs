//! Outcomes by setting, and the slices of them that compare like with like.
//!
//! Every parameter changes the outcome, so a curve or a map over some holds the others still.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::results::Counts;
use super::setting::{Boards, Parameter, Setting};
use crate::game::Rules;

/// A plot can tell this many sets apart, so one file is split unasked into no more.
pub(super) const MAX_DRAWN_SETS: usize = 12;
/// A point with fewer games says too little to be drawn or quoted.
pub(super) const MIN_GAMES: u64 = 30;

#[derive(Default)]
pub(super) struct Grid(pub(super) BTreeMap<(Setting, Rules), Counts>);

/// Games that differ in `N` parameters alone.
pub(super) struct Slice<const N: usize> {
    pub(super) held: Setting,
    pub(super) points: BTreeMap<(Rules, [u32; N]), Counts>,
    /// Whether some points were left out for having too few games.
    pub(super) has_rare_points: bool,
}

/// How the outcome changes with one parameter.
pub(super) struct Trend {
    pub(super) parameter: Parameter,
    pub(super) curves: Vec<Slice<1>>,
    /// How many more curves there are, which are shorter or find no room.
    pub(super) undrawn: usize,
}

/// How the outcome changes with two parameters.
pub(super) struct Map {
    pub(super) parameters: [Parameter; 2],
    pub(super) slice: Slice<2>,
    /// How many more maps there are of these two, at other values of the rest.
    pub(super) undrawn: usize,
}

impl Grid {
    pub(super) fn add(&mut self, setting: Setting, rules: Rules, counts: &Counts) {
        if counts.games > 0 && setting != Setting::unknown(setting.boards) {
            self.0.entry((setting, rules)).or_default().merge(counts);
        }
    }

    /// The slices in which each of the parameters takes two values or more.
    pub(super) fn slices<const N: usize>(&self, varied: [Parameter; N]) -> Vec<Slice<N>> {
        let mut slices: BTreeMap<Setting, BTreeMap<_, Counts>> = BTreeMap::new();
        for (&(setting, rules), counts) in &self.0 {
            let values = varied.map(|parameter| setting.get(parameter).unwrap_or_default());
            let slice = slices.entry(setting.chosen().without(&varied)).or_default();
            slice.entry((rules, values)).or_default().merge(counts);
        }
        let slices = slices.into_iter().map(|(held, mut points)| {
            let all = points.len();
            points.retain(|_, counts| counts.games >= MIN_GAMES);
            Slice { held, has_rare_points: points.len() < all, points }
        });
        slices.filter(|slice| (0..N).all(|axis| slice.values(axis).len() > 1)).collect()
    }

    /// A trend for each parameter that varies. Batches have their own, as their colours are
    /// counted and not chosen.
    pub(super) fn trends(&self) -> Vec<Trend> {
        let of = |parameter| {
            let slices = self.slices([parameter]).into_iter();
            let (batches, sweeps) = slices.partition(|slice| slice.held.boards == Boards::Counted);
            [sweeps, batches].into_iter().filter_map(move |curves| Trend::new(parameter, curves))
        };
        Parameter::ALL.into_iter().flat_map(of).collect()
    }

    /// The fullest map of each two parameters that vary together.
    pub(super) fn maps(&self) -> Vec<Map> {
        let of = |parameters: [Parameter; 2]| {
            let mut slices = self.slices(parameters);
            slices.retain(|slice| {
                // Two sweeps that merely cross make no map.
                let is_filled = 2 * slice.places() > slice.values(0).len() * slice.values(1).len();
                // A batch's colours may vary by chance, and a few such bands make no map.
                let is_axis =
                    |axis: usize| !parameters[axis].is_colour() || slice.values(axis).len() > 2;
                let are_alike = parameters[0].is_colour() == parameters[1].is_colour();
                is_filled
                    && (slice.held.boards != Boards::Counted
                        || are_alike && is_axis(0) && is_axis(1))
            });
            let best = typical(&slices)?;
            Some(Map { parameters, undrawn: slices.len() - 1, slice: slices.swap_remove(best) })
        };
        let all = Parameter::ALL;
        let pairs = all.into_iter().flat_map(|first| all.map(|second| [first, second]));
        pairs.filter(|[first, second]| first < second).filter_map(of).collect()
    }

    /// The parameters that someone varied, but that have no trend.
    pub(super) fn without_trend(&self, trends: &[Trend]) -> Vec<Parameter> {
        let settings = self.0.keys().map(|(setting, _)| setting.chosen());
        let mut varying = Setting::varying(settings.filter(|setting| setting.board().is_none()));
        varying.retain(|&parameter| trends.iter().all(|trend| trend.parameter != parameter));
        varying
    }
}

/// The place of the slice with the most points. Of equals, it is the one nearest to the setting
/// that `sweep` plays by default.
fn typical<const N: usize>(slices: &[Slice<N>]) -> Option<usize> {
    (0..slices.len()).max_by_key(|&place| {
        let held = Parameter::ALL.map(|parameter| slices[place].held.get(parameter));
        let [size, pieces, red, blue] = held.map(Option::unwrap_or_default);
        let distances = (red.abs_diff(200_000) + blue.abs_diff(100_000), size.abs_diff(12));
        (slices[place].places(), Reverse(distances), pieces)
    })
}

/// At most `limit` of the items, evenly spread from the first to the last.
pub(super) fn spread_evenly<T>(items: Vec<T>, limit: usize) -> Vec<T> {
    let last = items.len().max(limit) - 1;
    let places: BTreeSet<_> = (0..limit).map(|pick| pick * last / (limit - 1)).collect();
    let picked = items.into_iter().enumerate().filter(|(place, _)| places.contains(place));
    picked.map(|(_, item)| item).collect()
}

impl<const N: usize> Slice<N> {
    pub(super) fn values(&self, axis: usize) -> BTreeSet<u32> {
        self.points.keys().map(|(_, values)| values[axis]).collect()
    }

    pub(super) fn rule_sets(&self) -> BTreeSet<Rules> {
        self.points.keys().map(|&(rules, _)| rules).collect()
    }

    pub(super) fn under(&self, rules: Rules) -> impl Iterator<Item = ([u32; N], &Counts)> + Clone {
        let points = self.points.range((rules, [0; N])..=(rules, [u32::MAX; N]));
        points.map(|(&(_, values), counts)| (values, counts))
    }

    fn places(&self) -> usize {
        self.points.keys().map(|(_, values)| values).collect::<BTreeSet<_>>().len()
    }

    /// Whether a colour that a batch cannot hold still differs by more than chance.
    pub(super) fn is_confounded(&self, varied: &[Parameter]) -> bool {
        let differs = |(colour, parameter): (usize, Parameter)| {
            // Four standard errors of a fair coin over 16 cells a game, plus a difference too
            // small to matter.
            let reach = |counts: &Counts| 0.5 / (counts.games as f64).sqrt() + 0.02;
            let points = self.points.values().map(|at| (at.colours()[colour], reach(at)));
            let highest = points.clone().map(|(mean, reach)| mean - reach).fold(0.0, f64::max);
            !varied.contains(&parameter)
                && points.into_iter().any(|(mean, reach)| mean + reach < highest)
        };
        self.held.boards == Boards::Counted
            && [Parameter::Red, Parameter::Blue].into_iter().enumerate().any(differs)
    }
}

impl Trend {
    fn new(parameter: Parameter, mut curves: Vec<Slice<1>>) -> Option<Self> {
        let (all, longest) = (curves.len(), curves.iter().map(Slice::places).max()?);
        if all > MAX_DRAWN_SETS {
            curves.retain(|curve| 2 * curve.places() > longest);
        }
        let curves = spread_evenly(curves, MAX_DRAWN_SETS);
        Some(Self { parameter, undrawn: all - curves.len(), curves })
    }

    /// The curve that a finding quotes.
    pub(super) fn typical(&self) -> &Slice<1> {
        &self.curves[typical(&self.curves).expect("a trend has a curve")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Share;

    /// A grid of points given as size, pieces, percent of blue, and games.
    fn grid(boards: Boards, points: &[(usize, usize, u32, u64)]) -> Grid {
        let mut grid = Grid::default();
        for &(size, pieces, blue, games) in points {
            let shares = [20, blue].map(|percent| format!("{percent}%").parse::<Share>().unwrap());
            let cells = [20, blue as usize].map(|percent| percent * size * size / 100);
            let setting = match boards {
                Boards::Drawn => Setting::drawn(size, pieces, shares),
                _ => Setting::counted(boards, size, pieces, cells),
            };
            let colour_sums = shares.map(|share| u128::from(share.millionths()) * games as u128);
            grid.add(setting, Rules::P17837, &Counts { games, colour_sums, ..Counts::default() });
        }
        grid
    }

    #[test]
    fn a_curve_holds_the_rest_still_and_leaves_out_rare_points() {
        let points = [(10, 4, 0, 99), (10, 4, 30, 99), (10, 4, 60, 29), (10, 9, 10, 99)];
        for boards in [Boards::Drawn, Boards::Counted] {
            let [curve] = &grid(boards, &points).slices([Parameter::Blue])[..] else { panic!() };
            assert_eq!((curve.values(0), curve.has_rare_points), ([0, 300_000].into(), true));
        }
    }

    #[test]
    fn a_batchs_curve_is_marked_if_its_colours_change_along_it() {
        for (blue, is_confounded) in [(12, false), (40, true)] {
            let trends = grid(Boards::Counted, &[(5, 4, 10, 900), (10, 4, blue, 900)]).trends();
            assert_eq!(trends[0].typical().is_confounded(&[Parameter::Size]), is_confounded);
        }
    }

    #[test]
    fn parameters_that_only_change_together_have_no_trend_and_no_map() {
        let grid = grid(Boards::Drawn, &[(4, 4, 10, 99), (12, 10, 10, 99)]);
        assert!(grid.maps().is_empty());
        assert_eq!(grid.without_trend(&grid.trends()), [Parameter::Size, Parameter::Pieces]);
    }

    #[test]
    fn an_even_spread_keeps_both_ends() {
        assert_eq!(spread_evenly((4..=12).collect(), 4), [4, 6, 9, 12]);
        assert_eq!(spread_evenly(vec![4, 5], 4), [4, 5]);
    }
}
