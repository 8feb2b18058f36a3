//! How many games have each value.

use std::fmt;

use ahash::AHashMap;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Values below this, which are nearly all in a sample of games, are always counted in the array.
const ALWAYS_DENSE: u128 = 4096;
/// Stored values extend the array while they lie this close together, which bounds its memory.
const WIDEST_GAP: u128 = 64;

/// An exact count of each value. It is stored as a map from value to count.
///
/// ```
/// let turns: stackloop::Histogram = serde_json::from_str(r#"{"2": 30, "1001": 4}"#)?;
/// assert_eq!(turns.iter().next(), Some((2, 30)));
/// assert_eq!(turns.after(1000), 4);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Histogram {
    /// The counts of the least values. In a census these can be millions, with hardly a gap.
    dense: Vec<u64>,
    /// The counts of the values past the array.
    sparse: AHashMap<u128, u64>,
}

impl Histogram {
    /// Takes the counts of 0, 1, and so on.
    pub(crate) fn new(mut counts: Vec<u64>) -> Self {
        counts.truncate(counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
        Self { dense: counts, sparse: AHashMap::new() }
    }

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
        if value < ALWAYS_DENSE {
            self.add_densely(value as u32, count);
        } else {
            *self.sparse.entry(value).or_default() += count;
        }
    }

    /// Counts a value in the array, and tells whether it is greater than all that were there.
    #[inline(always)]
    pub(crate) fn add_densely(&mut self, value: u32, count: u64) -> bool {
        let is_greatest = value as usize >= self.dense.len();
        if is_greatest {
            self.lengthen(value as usize + 1);
        }
        self.dense[value as usize] += count;
        is_greatest
    }

    fn lengthen(&mut self, length: usize) {
        self.dense.resize(length, 0);
        for (value, count) in self.sparse.extract_if(|&value, _| value < length as u128) {
            self.dense[value as usize] = count;
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        if other.dense.len() > self.dense.len() {
            self.lengthen(other.dense.len());
        }
        for (sum, &count) in self.dense.iter_mut().zip(&other.dense) {
            *sum = sum.strict_add(count);
        }
        other.sparse.iter().for_each(|(&value, &count)| self.add(value, count));
    }

    /// Each value that occurs, least first, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (u128, u64)> + Clone + '_ {
        let mut sparse = Vec::from_iter(self.sparse.iter().map(|(&value, &count)| (value, count)));
        sparse.sort_unstable();
        (0..).zip(self.dense.iter().copied()).filter(|&(_, count)| count > 0).chain(sparse)
    }

    pub(crate) fn bins(&self) -> Vec<(u128, u64)> {
        self.iter().collect()
    }

    /// The sum of all counts.
    pub fn total(&self) -> u64 {
        self.dense.iter().chain(self.sparse.values()).sum()
    }

    /// The sum of the counts of the values greater than `limit`.
    pub fn after(&self, limit: u128) -> u64 {
        let dense =
            self.dense.iter().skip(limit.saturating_add(1).try_into().unwrap_or(usize::MAX));
        let sparse = self.sparse.iter().filter(|&(&value, _)| value > limit);
        dense.chain(sparse.map(|(_, count)| count)).sum()
    }

    /// The greatest value that occurs.
    pub fn max(&self) -> Option<u128> {
        let in_array = || self.dense.iter().rposition(|&count| count > 0).map(|last| last as u128);
        self.sparse.keys().max().copied().or_else(in_array)
    }
}

/// Equal counts make equal histograms, however they are held.
impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Histogram {}

impl From<Vec<(u128, u64)>> for Histogram {
    fn from(bins: Vec<(u128, u64)>) -> Self {
        let mut histogram = Self::default();
        bins.into_iter().for_each(|(value, count)| histogram.add(value, count));
        histogram
    }
}

impl Serialize for Histogram {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Histogram {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(CountsByValue)
    }
}

struct CountsByValue;

impl<'de> Visitor<'de> for CountsByValue {
    type Value = Histogram;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from value to count")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Histogram, A::Error> {
        let (mut histogram, mut total) = (Histogram::default(), 0_u64);
        while let Some((value, count)) = map.next_entry::<u64, u64>()? {
            total =
                total.checked_add(count).ok_or_else(|| A::Error::custom("the counts pass 2^64"))?;
            let is_near = u128::from(value) < histogram.dense.len() as u128 + WIDEST_GAP;
            if is_near && histogram.sparse.is_empty() {
                histogram.add_densely(value as u32, count);
            } else {
                histogram.add(value.into(), count);
            }
        }
        Ok(histogram)
    }
}

/// A tally stores each histogram as a list of pairs, since a period can pass 2^64.
pub(crate) mod as_pairs {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(of: &Histogram, to: S) -> Result<S::Ok, S::Error> {
        of.bins().serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Histogram, D::Error> {
        Vec::deserialize(from).map(Histogram::from)
    }
}

#[test]
fn values_move_into_the_array_when_a_longer_one_is_merged() {
    let mut sum = Histogram::from(vec![(3, 1), (5000, 2), (9000, 4)]);
    sum.merge(&Histogram::new(vec![1; 6000]));
    assert_eq!((sum.total(), sum.after(4999), sum.max()), (6007, 1006, Some(9000)));
    assert_eq!(sum.iter().nth(5000), Some((5000, 3)));
    assert_eq!(
        serde_json::from_str::<Histogram>(&serde_json::to_string(&sum).unwrap()).unwrap(),
        sum
    );
}
