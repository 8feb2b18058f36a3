//! The difference between two shares, and whether it is more than chance.

use statrs::function::erf::erfc;

use super::estimate::{Basis, Estimate, Settled};
use crate::report::words::{first_decimal, fixed};

/// How often a report may call any sets different that are alike.
pub const FALSE_ALARMS: f64 = 0.05;
/// The 97.5th percentile of the standard normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;

/// One share less another, with its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub value: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    /// This share less one of other games. The interval is Newcombe's, and over boards it is
    /// widened to Welch's. It holds whatever the undecided games do.
    pub fn minus(self, other: Self) -> Difference {
        let is_over_boards = self.basis.max(other.basis) == Basis::Boards;
        let lowest = |ours: Settled, theirs: Settled| {
            let (a, b) = (ours.mean.value, theirs.mean.value);
            let newcombe = a - b - f64::hypot(a - ours.over_games[0], theirs.over_games[1] - b);
            let welch = is_over_boards.then(|| ours.mean.minus(theirs.mean).interval()[0]);
            welch.map_or(newcombe, |welch| welch.min(newcombe)).max(-1.0)
        };
        let ([our_least, our_most], [their_least, their_most]) = (self.extremes, other.extremes);
        let interval = [lowest(our_least, their_most), -lowest(their_least, our_most)];
        Difference { value: self.value() - other.value(), interval }
    }

    /// The chance of so large a difference between shares that are really equal.
    ///
    /// It must stand over games, and over boards if there are any, and with every undecided game
    /// counted against it. It is 1 if the 95% interval of the difference holds 0.
    pub fn p_value(self, other: Self) -> f64 {
        let (higher, lower) = match self.minus(other).interval {
            [low, _] if low > 0.0 => (self, other),
            [_, high] if high < 0.0 => (other, self),
            _ => return 1.0,
        };
        let means = [higher.extremes[0].mean, lower.extremes[1].mean];
        let totals = [higher, lower].map(|share| share.fraction.total as f64);
        let over_games = likelihood_ratio_test(means.map(|mean| mean.value), totals);
        match self.basis.max(other.basis) {
            Basis::Exact => 0.0,
            Basis::Games => over_games,
            Basis::Boards => over_games.max(means[0].minus(means[1]).p_value()),
        }
    }

    /// Whether two shares differ clearly, though they were picked from among `shares` for
    /// differing, and this is one of so many `findings`. It is Bonferroni's test of all the pairs.
    pub fn differs_among(self, other: Self, shares: usize, findings: usize) -> bool {
        let pairs = (shares * (shares - 1) / 2).max(1) * findings;
        self.p_value(other) * (pairs as f64) < FALSE_ALARMS
    }

    /// What to say of two shares whose difference is not clear.
    pub fn why_not_clear(self, other: Self) -> String {
        let may_be_equal = |a: Self, b: Self| {
            a.fraction.undecided > 0 && (a.value()..=a.extremes[1].mean.value).contains(&b.value())
        };
        match self.basis.max(other.basis) {
            Basis::Exact => "are exactly alike".into(),
            _ if may_be_equal(self, other) || may_be_equal(other, self) => {
                "cannot be told apart with this many games undecided".into()
            }
            basis => format!("cannot be told apart with this many {}", basis.noun()),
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

/// Which of some tests stand by Holm's method, so that the chance of any false one is `level`.
pub fn holm(p_values: &[f64], level: f64) -> Vec<bool> {
    let mut sorted = p_values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let fails = |&(rank, p): &(usize, f64)| p * (p_values.len() - rank) as f64 >= level;
    let first_failure = sorted.into_iter().enumerate().find(fails).map_or(1.0, |(_, p)| p);
    p_values.iter().map(|&p| p < first_failure).collect()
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
