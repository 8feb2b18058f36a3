//! A count of games out of a total.

use std::cmp::Ordering;
use std::ops::AddAssign;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fraction {
    pub count: u64,
    pub total: u64,
    /// The undecided games, any of which may belong in `count`.
    pub undecided: u64,
}

impl Fraction {
    pub fn new(count: u64, total: u64) -> Self {
        Self { count, total, undecided: 0 }
    }

    /// The share, if no undecided game belongs in it.
    pub fn value(self) -> f64 {
        self.count as f64 / self.total as f64
    }

    /// The same fraction, if every undecided game belongs in it.
    pub fn at_most(self) -> Self {
        Self::new(self.count + self.undecided, self.total)
    }

    /// Orders two shares with no rounding, so that a tie is exact.
    pub fn compare(self, other: Self) -> Ordering {
        let cross = |a: Self, b: Self| u128::from(a.count) * u128::from(b.total);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl AddAssign for Fraction {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.total += other.total;
        self.undecided += other.undecided;
    }
}
