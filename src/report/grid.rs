//! Outcomes by size, pieces and colours, and the slices of them that compare like with like.
//!
//! All four change the outcome, so a curve or a map over some must hold the others still.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Rules, Share};
use crate::tally::Proportion;

/// A batch's boards are grouped by their share of blue cells, to the nearest 1 in this many.
const BLUE_BANDS: usize = 20;
const MAX_CURVES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Setting {
    pub(super) size: usize,
    pub(super) pieces: usize,
    pub(super) colours: Colours,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Colours {
    /// A sweep drew each cell with these chances.
    Drawn { red: Share, blue: Share },
    /// A batch counted the cells of each board.
    Counted { blue_band: usize },
}

impl Colours {
    pub(super) fn counted(blue: usize, cells: usize) -> Self {
        Self::Counted { blue_band: (blue * BLUE_BANDS + cells / 2) / cells }
    }

    /// A sweep's chances of red and of blue.
    pub(super) fn chances(self) -> Option<(Share, Share)> {
        match self {
            Self::Drawn { red, blue } => Some((red, blue)),
            Self::Counted { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub(super) games: u64,
    pub(super) ends: u64,
    pub(super) ends_late: u64,
    pub(super) loops: u64,
    /// The red and the blue share of each game's board, in millionths, summed.
    pub(super) colour_sums: [u128; 2],
}

impl Counts {
    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        self.colour_sums = [0, 1].map(|index| self.colour_sums[index] + other.colour_sums[index]);
    }

    pub(super) fn undecided(&self) -> u64 {
        self.games - self.ends - self.loops
    }

    pub(super) fn share(&self, count: u64) -> Proportion {
        Proportion { count, total: self.games }
    }

    /// The mean share of red cells and of blue ones.
    pub(super) fn colours(&self) -> [f64; 2] {
        self.colour_sums.map(|sum| (sum / u128::from(self.games)) as f64 / f64::from(Share::WHOLE))
    }
}

/// Every entry has games.
#[derive(Default)]
pub(super) struct Grid(pub(super) BTreeMap<(Setting, Rules), Counts>);

/// Games that differ in their share of blue cells alone.
pub(super) struct BlueCurve {
    pub(super) size: usize,
    pub(super) pieces: usize,
    /// A sweep's chance of red; `None` for a batch.
    pub(super) red: Option<Share>,
    /// Two or more for each rule set, by rising share of blue.
    pub(super) points: BTreeMap<Rules, Vec<Counts>>,
}

/// Games that differ in size and pieces alone.
pub(super) struct ShapeMap {
    /// A sweep's chances of red and blue; `None` for a batch.
    pub(super) chances: Option<(Share, Share)>,
    /// By rules, size and pieces.
    pub(super) cells: BTreeMap<(Rules, usize, usize), Counts>,
    /// Whether some cells were dropped because their boards are coloured unlike the rest.
    pub(super) dropped_unlike: bool,
}

impl Grid {
    pub(super) fn add(&mut self, setting: Setting, rules: Rules, counts: &Counts) {
        if counts.games > 0 {
            self.0.entry((setting, rules)).or_default().merge(counts);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&(setting, rules), counts)| self.add(setting, rules, counts));
    }

    /// The best few curves. Sweeps come before batches, whose red cells vary too.
    pub(super) fn blue_curves(&self) -> Vec<BlueCurve> {
        let mut slices: BTreeMap<_, BTreeMap<Rules, Vec<Counts>>> = BTreeMap::new();
        for (&(Setting { size, pieces, colours }, rules), &counts) in &self.0 {
            let slice = slices.entry((size, pieces, colours.chances().map(|(red, _)| red)));
            slice.or_default().entry(rules).or_default().push(counts);
        }
        let mut curves = Vec::new();
        for ((size, pieces, red), mut points) in slices {
            points.retain(|_, points| points.len() > 1);
            if !points.is_empty() {
                curves.push(BlueCurve { size, pieces, red, points });
            }
        }
        let merit = |curve: &BlueCurve| {
            let points = curve.points.values().flatten();
            match curve.red {
                Some(_) => (true, points.count() as u64),
                None => (false, points.map(|counts| counts.games).sum()),
            }
        };
        curves.sort_by_key(|curve| Reverse((merit(curve), curve.pieces, curve.size)));
        // A whole grid has many equal curves: take the most pieces, and spread over the sizes.
        let like_first = |curve: &&BlueCurve| {
            (merit(curve), curve.pieces) == (merit(&curves[0]), curves[0].pieces)
        };
        let last = curves.iter().take_while(like_first).count().max(MAX_CURVES) - 1;
        let is_picked = |index| (0..MAX_CURVES).any(|pick| index == pick * last / (MAX_CURVES - 1));
        let picked = curves.into_iter().enumerate().filter(|&(index, _)| is_picked(index));
        picked.map(|(_, curve)| curve).collect()
    }

    /// The map with the most cells. Of equals, a sweep's before a batch's, and the middle one.
    pub(super) fn shape_map(&self) -> Option<ShapeMap> {
        let mut slices: BTreeMap<_, BTreeMap<_, Counts>> = BTreeMap::new();
        for (&(Setting { size, pieces, colours }, rules), counts) in &self.0 {
            let slice = slices.entry(colours.chances()).or_default();
            slice.entry((rules, size, pieces)).or_default().merge(counts);
        }
        let mut maps: Vec<_> =
            slices.into_iter().map(|(chances, cells)| ShapeMap::new(chances, cells)).collect();
        let merit = |map: &ShapeMap| (map.shapes().len(), map.chances.is_some());
        let best = maps.iter().map(merit).max().filter(|&(shapes, _)| shapes > 1)?;
        maps.retain(|map| merit(map) == best);
        Some(maps.swap_remove((maps.len() - 1) / 2))
    }
}

impl ShapeMap {
    /// Keeps the cells whose mean colours are within chance of the median cell's.
    fn new(
        chances: Option<(Share, Share)>,
        mut cells: BTreeMap<(Rules, usize, usize), Counts>,
    ) -> Self {
        let before = cells.len();
        let medians = [0, 1].map(|colour| {
            let mut means: Vec<f64> = cells.values().map(|cell| cell.colours()[colour]).collect();
            means.sort_by(f64::total_cmp);
            means[means.len() / 2]
        });
        cells.retain(|&(_, size, _), counts| {
            // Four standard errors of a fair coin over all the cells, plus a difference too
            // small to matter.
            let allowed = 2.0 / (size as f64 * (counts.games as f64).sqrt()) + 0.02;
            counts.colours().iter().zip(medians).all(|(mean, usual)| (mean - usual).abs() < allowed)
        });
        Self { chances, dropped_unlike: cells.len() < before, cells }
    }

    /// Each size and piece count that has games.
    pub(super) fn shapes(&self) -> BTreeSet<(usize, usize)> {
        self.cells.keys().map(|&(_, size, pieces)| (size, pieces)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(grid: &mut Grid, size: usize, pieces: usize, blue: u32, sweep: bool) {
        let share = |percent: u32| Share::from_f64(f64::from(percent) / 100.0).unwrap();
        let colours = match sweep {
            true => Colours::Drawn { red: share(20), blue: share(blue) },
            false => Colours::counted(blue as usize, 100),
        };
        let colour_sums = [20, blue].map(|percent| u128::from(percent) * 10_000 * 1000);
        let counts = Counts { games: 1000, ends: blue.into(), colour_sums, ..Counts::default() };
        grid.add(Setting { size, pieces, colours }, Rules::P17837, &counts);
    }

    /// A grid at 10% blue, and a run over blue at one of its corners.
    fn cross(sweep: bool) -> Grid {
        let mut grid = Grid::default();
        for (size, pieces) in [(4, 4), (4, 10), (8, 4), (12, 4), (12, 10)] {
            add(&mut grid, size, pieces, 10, sweep);
        }
        [0, 30, 60].into_iter().for_each(|blue| add(&mut grid, 12, 10, blue, sweep));
        grid
    }

    #[test]
    fn a_curve_holds_size_and_pieces_still() {
        for sweep in [true, false] {
            let [curve] = &cross(sweep).blue_curves()[..] else { panic!("one curve") };
            let points = curve.points[&Rules::P17837].iter();
            let found: Vec<_> = points.map(|point| (point.colours()[1], point.games)).collect();
            assert_eq!(found, [(0.0, 1000), (0.1, 1000), (0.3, 1000), (0.6, 1000)]);
        }
    }

    #[test]
    fn a_map_holds_the_colours_still() {
        for (sweep, cells) in [(true, 5), (false, 4)] {
            let map = cross(sweep).shape_map().unwrap();
            assert_eq!((map.cells.len(), map.dropped_unlike), (cells, !sweep));
            assert!(map.cells.values().all(|cell| (cell.games, cell.ends) == (1000, 10)));
        }
    }

    #[test]
    fn the_curves_of_a_whole_grid_span_its_sizes() {
        let mut grid = Grid::default();
        for size in 4..=12 {
            for (pieces, blue) in [(4, 0), (4, 10), (10, 0), (10, 10)] {
                add(&mut grid, size, pieces, blue, true);
            }
        }
        let shapes: Vec<_> = grid.blue_curves().iter().map(|c| (c.size, c.pieces)).collect();
        assert_eq!(shapes, [(12, 10), (10, 10), (7, 10), (4, 10)]);
    }
}
