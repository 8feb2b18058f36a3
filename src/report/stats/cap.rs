//! The cap on turns that catches nearly all endings, with a bound that assumes no distribution.

use crate::formats::tally::Distribution;

/// A cap may miss one ending in so many, so that it catches 99%, 99.9% or 99.99%.
const ONE_IN: [u64; 3] = [100, 1000, 10_000];
/// The chance that a bound is too low.
const RISK: f64 = 0.05;
/// Past this many expected misses, a plain bound on their number is within 1% of the exact one.
const MAX_SUMMED: f64 = 1e4;

pub struct Cap {
    /// The share of endings to catch.
    pub share: f64,
    /// The least cap that catches enough of these endings.
    pub observed: u128,
    /// A cap that catches enough of all endings, with 95% confidence; or else how many games
    /// would give one, at the rate at which these end.
    pub bound: Result<u128, u128>,
}

impl Cap {
    pub fn all(ends: &Distribution, games: u64, is_exact: bool) -> Vec<Self> {
        let leaving = |later: u64| ends.at_rank(ends.total - later);
        let cap = |one_in: u64| {
            let (observed, miss) = (leaving(ends.total / one_in), 1.0 / one_in as f64);
            let endings_needed = (RISK.ln() / (-miss).ln_1p()).ceil() as u128;
            let needed = (endings_needed * u128::from(games)).div_ceil(ends.total.into());
            // The rate is an estimate, so this is rounded up to two digits.
            let needed = needed.next_multiple_of(10_u128.pow(needed.ilog10() - 1));
            let bound = most_later(ends.total as f64, miss).map(leaving).ok_or(needed);
            let share = (one_in - 1) as f64 / one_in as f64;
            Self { share, observed, bound: if is_exact { Ok(observed) } else { bound } }
        };
        ONE_IN.map(cap).into()
    }
}

/// The greatest m with P(Binomial(endings, miss) ≤ m) ≤ 5%. A cap that leaves m of the sample's
/// endings later than it is then below the true quantile at most 5% of the time.
fn most_later(endings: f64, miss: f64) -> Option<u64> {
    let expected = endings * miss;
    if expected > MAX_SUMMED {
        // Chernoff's bound on the lower tail.
        return Some((expected - (-2.0 * expected * RISK.ln()).sqrt()) as u64);
    }
    let (mut log_term, mut at_most) = (endings * (-miss).ln_1p(), 0.0);
    let is_safe = |&later: &u64| {
        at_most += log_term.exp();
        log_term += ((endings - later as f64) / (later + 1) as f64 * miss / (1.0 - miss)).ln();
        at_most <= RISK
    };
    (0..).take_while(is_safe).last()
}
