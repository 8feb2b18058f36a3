//! How many games have each value.

use ahash::AHashMap;
use serde::{Deserialize, Serialize};

/// Values below this, which are nearly all, are counted without hashing.
const DENSE_LIMIT: u128 = 4096;

/// An exact histogram. Equal counts make equal histograms, in whatever order they came.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(u128, u64)>", into = "Vec<(u128, u64)>")]
pub(crate) struct Histogram {
    /// Counts by value. The last is never 0.
    dense: Vec<u64>,
    sparse: AHashMap<u128, u64>,
}

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, value: u128, count: u64) {
        if value < self.dense.len() as u128 {
            self.dense[value as usize] += count;
        } else if count > 0 {
            self.add_rare(value, count);
        }
    }

    #[inline(never)]
    fn add_rare(&mut self, value: u128, count: u64) {
        if value < DENSE_LIMIT {
            self.dense.resize(value as usize, 0);
            self.dense.push(count);
        } else {
            *self.sparse.entry(value).or_default() += count;
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.unsorted().for_each(|(value, count)| self.add(value, count));
    }

    /// Each value that occurs, least first, with its count.
    pub(crate) fn bins(&self) -> Vec<(u128, u64)> {
        let mut bins: Vec<_> = self.unsorted().collect();
        bins.sort_unstable();
        bins
    }

    pub(crate) fn total(&self) -> u64 {
        self.dense.iter().chain(self.sparse.values()).sum()
    }

    /// How many have a value greater than `limit`.
    pub(crate) fn count_above(&self, limit: u128) -> u64 {
        self.unsorted().filter(|&(value, _)| value > limit).map(|(_, count)| count).sum()
    }

    pub(crate) fn max(&self) -> Option<u128> {
        self.unsorted().map(|(value, _)| value).max()
    }

    fn unsorted(&self) -> impl Iterator<Item = (u128, u64)> + '_ {
        let dense = (0..).zip(self.dense.iter().copied()).filter(|&(_, count)| count > 0);
        dense.chain(self.sparse.iter().map(|(&value, &count)| (value, count)))
    }
}

impl From<Vec<(u128, u64)>> for Histogram {
    fn from(bins: Vec<(u128, u64)>) -> Self {
        let mut histogram = Self::default();
        bins.into_iter().for_each(|(value, count)| histogram.add(value, count));
        histogram
    }
}

impl From<Histogram> for Vec<(u128, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.bins()
    }
}
