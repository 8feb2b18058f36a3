//! Shares with what is known about them, and the differences between them.
//!
//! Every share in a sentence, a table or a plot is worded here, so all are rounded alike.

use std::fmt::{self, Display, Formatter};

use crate::format::text::counted;
use crate::tally::Proportion;

/// The 97.5th percentile of the standard normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;

/// A share of some games, of which there is at least one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) count: u64,
    pub(super) total: u64,
    /// The undecided games, any of which may belong in `count`.
    pub(super) undecided: u64,
    /// Whether the games are all that there are, and no sample.
    pub(super) is_exact: bool,
}

impl Estimate {
    pub(super) fn sampled(count: u64, total: u64) -> Self {
        Self { count, total, undecided: 0, is_exact: false }
    }

    pub(super) fn exact(count: u64, total: u64) -> Self {
        Self { count, total, undecided: 0, is_exact: true }
    }

    pub(super) fn value(self) -> f64 {
        self.count as f64 / self.total as f64
    }

    /// The share if no undecided game belongs in it, and if all do.
    pub(super) fn extremes(self) -> [Self; 2] {
        [0, self.undecided].map(|more| Self { count: self.count + more, undecided: 0, ..self })
    }

    /// The 95% Wilson interval, widened to hold whatever the undecided games do.
    pub(super) fn interval(self) -> [f64; 2] {
        let [least, most] = self.extremes().map(|share| match self.is_exact {
            true => [share.value(); 2],
            false => Proportion::new(share.count, share.total).map_or([0.0, 1.0], |p| p.interval()),
        });
        [least[0], most[1]]
    }

    pub(super) fn is_clearly_below(self, other: Self) -> bool {
        self.interval()[1] < other.interval()[0]
    }

    /// `12.31–12.37%`, or `exact`.
    pub(super) fn bounds(self) -> String {
        let [low, high] = self.interval().map(|bound| self.digits(bound));
        if self.is_exact { "exact".into() } else { format!("{low}–{high}%") }
    }

    /// `12.34% (12.31–12.37%) of 5,000,000 games`.
    pub(super) fn in_full(self) -> String {
        format!("{self} ({}) of {}", self.bounds(), counted(self.total, "game"))
    }

    /// This share less one of other games, with Newcombe's hybrid score interval.
    pub(super) fn minus(self, other: Self) -> Difference {
        let lowest = |a: Self, b: Self| {
            let reach = f64::hypot(a.value() - a.interval()[0], b.interval()[1] - b.value());
            a.value() - b.value() - reach
        };
        let ([our_least, our_most], [their_least, their_most]) =
            (self.extremes(), other.extremes());
        let interval = [lowest(our_least, their_most), -lowest(their_least, our_most)];
        Difference { value: self.value() - other.value(), interval }
    }

    /// Has enough decimals to tell the bounds apart, and not to read as none or all.
    fn digits(self, share: f64) -> String {
        let [low, high] = self.interval();
        let rarer = self.count.min(self.total - self.count) as f64 / self.total as f64;
        let usual = if rarer == 0.0 { 1 } else { first_decimal(rarer) + 1 };
        let decimals = match share {
            0.0 | 1.0 => 0,
            _ if self.is_exact => usual + 1,
            _ => usual.max(first_decimal(high - low)),
        };
        format!("{:.decimals$}", 100.0 * share)
    }
}

/// `12.34%`, or `≥12.34%` if undecided games may add to it.
impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sign = if self.undecided > 0 { "≥" } else { "" };
        f.pad(&format!("{sign}{}%", self.digits(self.value())))
    }
}

/// One share less another, with its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Difference {
    pub(super) value: f64,
    pub(super) interval: [f64; 2],
}

impl Difference {
    /// Between two shares of the same games, given how many count in only the one or the other.
    ///
    /// The interval is Agresti and Min's, which adds half a game to each of the four cases.
    pub(super) fn paired(only_first: u64, only_second: u64, total: u64) -> Self {
        let (b, c, n) = (only_first as f64 + 0.5, only_second as f64 + 0.5, total as f64 + 2.0);
        let reach = Z_95 * (b + c - (b - c).powi(2) / n).sqrt() / n;
        let interval = [-reach, reach].map(|reach| ((b - c) / n + reach).clamp(-1.0, 1.0));
        Self { value: (b - c) / total as f64, interval }
    }

    /// `+3.1` and `−0.4 to +6.6`, in percentage points.
    pub(super) fn in_points(self) -> [String; 2] {
        let [low, high] = self.interval;
        let decimals = first_decimal(high - low).max(1);
        let [value, low, high] = [self.value, low, high].map(|share| match share {
            0.0 => "0".into(),
            _ => format!("{:+.decimals$}", 100.0 * share).replace('-', "−"),
        });
        [value, format!("{low} to {high}")]
    }
}

/// The decimal place of the first digit of a share written in percent.
fn first_decimal(share: f64) -> usize {
    (-(100.0 * share).log10()).ceil().clamp(0.0, 16.0) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_share_never_reads_as_none_or_all() {
        let text = |share: Estimate| format!("{share} {}", share.bounds());
        assert_eq!(text(Estimate::sampled(81, 263)), "30.8% 25.5–36.6%");
        assert_eq!(text(Estimate::sampled(0, 10)), "0% 0–27.8%");
        assert_eq!(text(Estimate::sampled(3, 50_000_000)), "0.0000060% 0.0000020–0.0000176%");
        assert_eq!(text(Estimate::sampled(10_000_000, 50_000_000)), "20.00% 19.99–20.01%");
        assert_eq!(text(Estimate::exact(999_998, 1_000_000)), "99.999800% exact");
        assert_eq!(text(Estimate { undecided: 10, ..Estimate::sampled(0, 10) }), "≥0% 0–100%");
    }

    #[test]
    fn a_difference_matches_statsmodels() {
        // confint_proportions_2indep(56, 70, 48, 80, method="newcomb")
        let (a, b) = (Estimate::sampled(56, 70), Estimate::sampled(48, 80));
        let [low, high] = a.minus(b).interval;
        assert!((low - 0.0524315).abs() < 1e-6 && (high - 0.3338727).abs() < 1e-6);
        assert_eq!(b.minus(a).in_points(), ["−20.0", "−33.4 to −5.2"]);
    }

    #[test]
    fn a_difference_allows_for_whatever_the_undecided_games_do() {
        let a = Estimate { undecided: 20, ..Estimate::sampled(30, 100) };
        let b = Estimate { undecided: 10, ..Estimate::sampled(40, 100) };
        let [low, high] = a.minus(b).interval;
        for (ours, theirs) in [(30, 50), (50, 40), (41, 44)] {
            let settled = Estimate::sampled(ours, 100).minus(Estimate::sampled(theirs, 100));
            assert!(low <= settled.interval[0] && settled.interval[1] <= high);
        }
    }

    #[test]
    fn a_paired_interval_holds_the_truth_95_times_in_100() {
        let mut rng = crate::game::Rng::new(&[1]);
        let holds = |_: &u32| {
            let cases: Vec<usize> = (0..200).map(|_| rng.below(10)).collect();
            let count = |of: &[usize]| cases.iter().filter(|case| of.contains(case)).count() as u64;
            let [low, high] = Difference::paired(count(&[0, 1, 2]), count(&[3]), 200).interval;
            (low..high).contains(&0.2)
        };
        let held = (0..4000).filter(holds).count();
        assert!((3750..3850).contains(&held), "{held}");
    }
}
