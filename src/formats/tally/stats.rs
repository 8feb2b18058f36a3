//! Shares with their intervals, and the quantiles of a histogram.

use crate::engine::histogram::Histogram;

/// The 97.5th percentile of the standard normal distribution.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// A count out of a total, such as the games that end out of all games.
///
/// ```
/// let share = stackloop::Proportion::new(81, 263).unwrap();
/// assert_eq!(share.interval().map(|bound| (100.0 * bound).round()), [26.0, 37.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proportion {
    pub(crate) count: u64,
    pub(crate) total: u64,
}

impl Proportion {
    /// `None` if the total is 0, or less than the count.
    pub fn new(count: u64, total: u64) -> Option<Self> {
        (total >= count.max(1)).then_some(Self { count, total })
    }

    /// The share, from 0 to 1.
    pub fn value(self) -> f64 {
        self.count as f64 / self.total as f64
    }

    /// The 95% Wilson score interval, which takes the games to be drawn at random.
    pub fn interval(self) -> [f64; 2] {
        let (p, pull) = (self.value(), Z_95 * Z_95 / self.total as f64);
        let centre = (p + pull / 2.0) / (1.0 + pull);
        let reach = (pull * (p * (1.0 - p) + pull / 4.0)).sqrt() / (1.0 + pull);
        [if p == 0.0 { 0.0 } else { centre - reach }, if p == 1.0 { 1.0 } else { centre + reach }]
    }
}

/// How some games' end turns, tails or periods are spread. A [`Tally`](super::Tally) gives them,
/// and has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// The cumulative count at each value.
    running: Vec<(u128, u64)>,
    /// How many games there are, at least 1.
    pub total: u64,
    /// The mean value.
    pub mean: f64,
    /// The greatest value.
    pub max: u128,
}

impl Distribution {
    pub(crate) fn of(histogram: &Histogram) -> Option<Self> {
        let mut running = histogram.bins();
        let (mut total, mut sum) = (0, 0.0);
        for (value, count) in &mut running {
            sum += *value as f64 * *count as f64;
            total += *count;
            *count = total;
        }
        Some(Self { max: running.last()?.0, mean: sum / total as f64, running, total })
    }

    /// Each value that occurs, least first, with how many games have it.
    pub fn bins(&self) -> impl Iterator<Item = (u128, u64)> {
        let below = std::iter::once(0).chain(self.running.iter().map(|&(_, count)| count));
        self.running.iter().zip(below).map(|(&(value, count), below)| (value, count - below))
    }

    /// How many games have this value or less.
    pub fn at_most(&self, limit: u128) -> u64 {
        let within = self.running.partition_point(|&(value, _)| value <= limit);
        self.running[..within].last().map_or(0, |&(_, count)| count)
    }

    /// How many games have less than this value.
    #[cfg(feature = "cli")]
    pub(crate) fn below(&self, limit: u128) -> u64 {
        limit.checked_sub(1).map_or(0, |limit| self.at_most(limit))
    }

    /// How many games have a value from `first` to `last`, both included.
    #[cfg(feature = "cli")]
    pub(crate) fn between(&self, first: u128, last: u128) -> u64 {
        self.at_most(last) - self.below(first)
    }

    /// The least value that at least `percent`% of the games do not exceed (the nearest rank).
    pub fn percentile(&self, percent: u8) -> u128 {
        let rank = (u128::from(self.total) * u128::from(percent.min(100))).div_ceil(100);
        self.at_rank(rank as u64)
    }

    /// The value of the game that has this rank, where rank 1 has the least value.
    pub(crate) fn at_rank(&self, rank: u64) -> u128 {
        self.running[self.running.partition_point(|&(_, count)| count < rank)].0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_statsmodels() {
        // statsmodels.stats.proportion.proportion_confint(count, total, method="wilson")
        for (count, total, expected) in [
            (0, 10, [0.0, 2.775327998629e-01]),
            (1, 1, [2.065493143772e-01, 1.0]),
            (1, 2, [9.453120573423e-02, 9.054687942658e-01]),
            (81, 263, [2.552885198783e-01, 3.662095769828e-01]),
            (3, 50_000_000, [2.040541477233e-08, 1.764237465193e-07]),
            (10_000_000, 50_000_000, [1.998891507447e-01, 2.001108953528e-01]),
            (999, 1_000, [9.943574414020e-01, 9.998234536294e-01]),
        ] {
            let found = Proportion { count, total }.interval();
            for (found, expected) in found.into_iter().zip(expected) {
                assert!((found - expected).abs() <= 1e-11 * expected, "{count}/{total}: {found}");
            }
        }
    }

    #[test]
    fn ranks_and_means_match_numpy() {
        // numpy.percentile(numpy.repeat(values, counts), [50, 90, 99], method="inverted_cdf")
        for (bins, mean, ranks) in [
            (vec![(7, 1)], 7.0, [7, 7, 7]),
            (vec![(1, 1), (2, 1), (3, 1), (10, 1)], 4.0, [2, 10, 10]),
            (vec![(1, 50), (2, 40), (1000, 9), (5000, 1)], 141.3, [1, 2, 1000]),
            (vec![(0, 49), (3, 40), (1001, 9), (39020520, 2)], 780501.69, [3, 1001, 39020520]),
        ] {
            let found = Distribution::of(&bins.into()).unwrap();
            assert!((found.mean / mean - 1.0).abs() < 1e-12);
            assert_eq!([50, 90, 99].map(|percent| found.percentile(percent)), ranks);
        }
    }
}
