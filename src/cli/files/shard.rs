//! A shard is one of several equal pieces of a job, which separate runs can do.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Shard `I/N` takes every Nth item, from the Ith on, so that all shards cost about the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shard {
    pub(super) number: u64,
    pub(super) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };
    const MOST: u64 = 10_000;

    /// Whether the item at this position, from 0, is this shard's.
    pub(crate) fn takes(self, position: u64) -> bool {
        self.count == 1 || position % self.count + 1 == self.number
    }

    /// How many of `total` items are this shard's.
    pub(crate) fn count_among(self, total: u64) -> u64 {
        total.saturating_sub(self.number - 1).div_ceil(self.count)
    }

    /// The positions of this shard's items among `total`, but for the first `done` of them.
    pub(crate) fn positions(self, done: u64, total: u64) -> impl Iterator<Item = u64> + Send {
        (done..self.count_among(total)).map(move |nth| self.position(nth))
    }

    /// This shard's items among `total`, for a job that gives each shard consecutive items.
    pub(crate) fn run_of(self, total: u64) -> Range<u64> {
        total * (self.number - 1) / self.count..total * self.number / self.count
    }

    /// The position among all items of this shard's `nth`. Both count from 0.
    pub(crate) fn position(self, nth: u64) -> u64 {
        nth * self.count + self.number - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        text.split_once('/')
            .and_then(parse)
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= Self::MOST)
            .ok_or_else(|| {
                format!("a shard is I/N, with I from 1 to N and N at most {}", Self::MOST)
            })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
