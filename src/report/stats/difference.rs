//! The difference between two shares, and whether it is more than chance.

use statrs::function::erf::erfc;

use super::estimate::{Basis, Estimate};
use super::fraction::Fraction;
use crate::formats::tally::Z_95;
use crate::report::words::{first_decimal, fixed};

/// How often a report may call any sets different that are alike.
pub const FALSE_ALARMS: f64 = 0.05;

/// One share less another, with its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub value: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    /// This share less one of other games. The interval is Newcombe's, which is made from the two
    /// shares' own, and it holds whatever the undecided games do.
    pub fn minus(self, other: Self) -> Difference {
        let lowest = |ours: Self, theirs: Self| {
            let (least, most) = (ours.value(), theirs.fraction.at_most().value());
            least - most - f64::hypot(least - ours.interval[0], theirs.interval[1] - most)
        };
        let interval = [lowest(self, other), -lowest(other, self)];
        Difference { value: self.value() - other.value(), interval }
    }

    /// The test on the counts: the chance of so large a difference, if the shares on these very
    /// boards are equal. It is 1 unless this share is the higher, and its difference has an
    /// interval above 0.
    pub fn p_value_above(self, lower: Self) -> f64 {
        let sides = [self.fraction, lower.fraction.at_most()];
        match self.basis {
            Basis::Games if self.minus(lower).interval[0] > 0.0 => {
                likelihood_ratio_test(sides.map(Fraction::value), sides.map(|it| it.total as f64))
            }
            Basis::Exact | Basis::Boards if sides[0].compare(sides[1]).is_gt() => 0.0,
            _ => 1.0,
        }
    }
}

/// The G-test with Yates's correction. Unlike a z-test, it holds in the far tails for few games.
fn likelihood_ratio_test(shares: [f64; 2], totals: [f64; 2]) -> f64 {
    let pooled = (shares[0] * totals[0] + shares[1] * totals[1]) / (totals[0] + totals[1]);
    let excess = (shares[0] - pooled) * totals[0] - 0.5;
    if excess <= 0.0 {
        return 1.0;
    }
    let term = |expected: f64, excess: f64| (expected + excess) * (excess / expected).ln_1p();
    let of = |total: f64, excess: f64| {
        term(total * pooled, excess) + term(total * (1.0 - pooled), -excess)
    };
    let half_g = of(totals[0], excess) + of(totals[1], -excess);
    erfc(half_g.max(0.0).sqrt())
}

/// The p-value below which a test stands by Holm's method, so that the chance of any false one
/// is `level`. The p-values may be those of only some of the `tests`, picked for being small.
pub fn holm(mut p_values: Vec<f64>, tests: usize, level: f64) -> f64 {
    p_values.sort_by(f64::total_cmp);
    let fails = |&(rank, p): &(usize, f64)| p * (tests - rank) as f64 > level;
    p_values.into_iter().enumerate().find(fails).map_or(1.0, |(_, p)| p)
}

impl Difference {
    /// Between two shares of the same games: those in both, in the first only, in the second only
    /// and in neither. It is the second less the first.
    ///
    /// The interval is Agresti and Min's, which adds half a game to each case.
    pub fn paired(cases: [u64; 4]) -> Self {
        let total = cases.iter().sum::<u64>() as f64;
        let (b, c, n) = (cases[2] as f64 + 0.5, cases[1] as f64 + 0.5, total + 2.0);
        let reach = Z_95 * (b + c - (b - c).powi(2) / n).sqrt() / n;
        let interval = [-reach, reach].map(|reach| ((b - c) / n + reach).clamp(-1.0, 1.0));
        Self { value: (b - c) / total, interval }
    }

    /// `+3.1`, `−0.4` and `+6.6`: the value and its bounds, in percentage points.
    pub fn in_points(self) -> Vec<String> {
        let [low, high] = self.interval;
        let decimals = if high > low { first_decimal(high - low).max(1) } else { 2 };
        Vec::from([self.value, low, high].map(|share| match share {
            0.0 => "0".into(),
            ..0.0 => format!("−{}", fixed(-100.0 * share, decimals)),
            _ => format!("+{}", fixed(100.0 * share, decimals)),
        }))
    }
}
