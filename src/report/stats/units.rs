//! The mean of independent units, which are boards wherever games share them.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// Past this, Student's distribution is the normal one to three digits.
const MAX_FREEDOM: f64 = 1000.0;

/// Some games out of others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction {
    pub count: u64,
    pub total: u64,
    /// The undecided games, any of which may belong in `count`.
    pub undecided: u64,
}

/// A board, or some lone games that all fared alike.
pub struct Unit {
    /// If no undecided game belongs in it, and if all do.
    shares: [f64; 2],
    weight: f64,
    copies: u64,
}

/// A mean, and how far it may be from the truth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mean {
    pub value: f64,
    pub variance: f64,
    /// The degrees of freedom of the variance.
    pub freedom: f64,
}

impl Fraction {
    pub fn new(count: u64, total: u64) -> Self {
        Self { count, total, undecided: 0 }
    }

    /// Its value if no undecided game belongs in it, and if all do.
    pub fn extremes(self) -> [f64; 2] {
        [0, self.undecided].map(|more| (self.count + more) as f64 / self.total as f64)
    }
}

impl Unit {
    pub fn board(fraction: Fraction, weight: f64) -> Self {
        Self { shares: fraction.extremes(), weight, copies: 1 }
    }

    pub fn lone_games(Fraction { count, total, undecided }: Fraction) -> [Self; 3] {
        [([1.0; 2], count), ([0.0, 1.0], undecided), ([0.0; 2], total - count - undecided)]
            .map(|(shares, copies)| Self { shares, weight: 1.0, copies })
    }
}

impl Mean {
    /// The weighted mean of the units' shares, with the undecided games out (0) or in (1).
    ///
    /// The variance is the bias-reduced cluster one (CR2), and the freedom is Kish's effective
    /// number of units less 1. With m equal weights, those are s²/m and m − 1.
    pub fn of(units: &[Unit], extreme: usize) -> Self {
        let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
            let units = units.iter().filter(|unit| unit.weight > 0.0 && unit.copies > 0);
            units.map(|unit| unit.copies as f64 * term(unit.weight, unit.shares[extreme])).sum()
        };
        let whole = sum(&|weight, _| weight);
        let value = sum(&|weight, share| weight * share) / whole;
        let variance = sum(&|weight, share| match 1.0 - weight / whole {
            // One unit shows nothing of how units differ.
            ..1e-12 => 1.0,
            rest => (weight / whole * (share - value)).powi(2) / rest,
        });
        Self { value, variance, freedom: whole.powi(2) / sum(&|weight, _| weight.powi(2)) - 1.0 }
    }

    /// This less an independent mean, with Welch's degrees of freedom.
    pub fn minus(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        let doubt = |mean: Self| mean.variance.powi(2) / mean.freedom.max(1.0);
        let freedom = variance.powi(2) / (doubt(self) + doubt(other)).max(f64::MIN_POSITIVE);
        Self { value: self.value - other.value, variance, freedom }
    }

    /// Student's 95% interval.
    pub fn interval(self) -> [f64; 2] {
        let reach = self.distribution().inverse_cdf(0.975) * self.variance.sqrt();
        [self.value - reach, self.value + reach]
    }

    /// The chance of a mean this far from 0, if the true one is 0.
    pub fn p_value(self) -> f64 {
        let error = self.variance.sqrt().max(1e-100);
        2.0 * self.distribution().sf(self.value.abs() / error)
    }

    fn distribution(self) -> StudentsT {
        StudentsT::new(0.0, 1.0, self.freedom.clamp(1.0, MAX_FREEDOM)).expect("it is positive")
    }
}
