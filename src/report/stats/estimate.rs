//! A share with its 95% interval. Every share in a sentence, a table or a plot is worded here.

use std::fmt::{self, Display, Formatter};

use super::units::{Fraction, Mean, Unit};
use crate::formats::tally::Proportion;
use crate::formats::text::counted;
use crate::report::words::{first_decimal, fixed};

/// What an interval takes to be drawn at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// Nothing: every game was counted.
    Exact,
    Games,
    Boards,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub fraction: Fraction,
    pub basis: Basis,
    /// If no undecided game belongs in it, and if all do.
    pub(super) extremes: [Settled; 2],
}

/// A share of games that are all decided.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settled {
    pub(super) mean: Mean,
    /// The interval if the games were independent, which is Wilson's.
    pub(super) over_games: [f64; 2],
    interval: [f64; 2],
}

impl Basis {
    /// What more of would narrow the interval.
    pub fn noun(self) -> &'static str {
        if self == Self::Boards { "boards" } else { "games" }
    }
}

impl Settled {
    fn of_games(value: f64, total: u64, is_exact: bool) -> Self {
        let freedom = total as f64;
        let interval = if is_exact { [value; 2] } else { Proportion::wilson(value, freedom) };
        let variance = if is_exact { 0.0 } else { value * (1.0 - value) / freedom };
        Self { mean: Mean { value, variance, freedom }, over_games: interval, interval }
    }
}

impl Estimate {
    /// Of independent games, of which there is at least one.
    pub fn of_games(fraction: Fraction, is_exact: bool) -> Self {
        let extremes =
            fraction.extremes().map(|value| Settled::of_games(value, fraction.total, is_exact));
        Self { fraction, basis: if is_exact { Basis::Exact } else { Basis::Games }, extremes }
    }

    /// A few boards may agree by luck, so the interval is never narrower than that over games.
    pub fn of_boards(fraction: Fraction, units: &[Unit]) -> Self {
        let total = fraction.total as f64;
        let extremes = [0, 1].map(|extreme| {
            let mean = Mean::of(units, extreme);
            let (over_games, [low, high]) =
                (Proportion::wilson(mean.value, total), mean.interval());
            let interval = [low.min(over_games[0]).max(0.0), high.max(over_games[1]).min(1.0)];
            Settled { mean, over_games, interval }
        });
        Self { fraction, basis: Basis::Boards, extremes }
    }

    /// The same share as a statement about its own boards alone.
    pub fn over_games(self, is_exact: bool) -> Self {
        let settled = |it: Settled| Settled::of_games(it.mean.value, self.fraction.total, is_exact);
        Self { extremes: self.extremes.map(settled), ..Self::of_games(self.fraction, is_exact) }
    }

    pub fn with_bounds(self) -> [f64; 3] {
        [self.value(), self.interval()[0], self.interval()[1]]
    }

    /// As far as the games are decided.
    pub fn value(self) -> f64 {
        self.extremes[0].mean.value
    }

    /// It holds whatever the undecided games do.
    pub fn interval(self) -> [f64; 2] {
        [self.extremes[0].interval[0], self.extremes[1].interval[1]]
    }

    /// `12.31%` and `12.37%`, or `None` if it is exact.
    pub fn bounds(self) -> Option<[String; 2]> {
        (self.basis != Basis::Exact).then(|| self.interval().map(|bound| self.digits(bound) + "%"))
    }

    /// `12.31–12.37%`, or `exact`.
    pub fn span(self) -> String {
        let [low, high] = self.interval().map(|bound| self.digits(bound));
        if self.basis == Basis::Exact { "exact".into() } else { format!("{low}–{high}%") }
    }

    /// `12.34% (12.31–12.37%) of 5,000,000 games`.
    pub fn in_full(self) -> String {
        format!("{self} ({}) of {}", self.span(), counted(self.fraction.total, "game"))
    }

    /// Has enough decimals to tell the bounds apart, and not to read as none or all.
    fn digits(self, share: f64) -> String {
        let [low, high] = self.interval();
        let rarer = self.value().min(1.0 - self.value());
        let usual = if rarer == 0.0 { 1 } else { first_decimal(rarer) + 1 };
        let decimals = match share {
            0.0 | 1.0 => 0,
            _ if self.basis == Basis::Exact => usual + 1,
            _ => usual.max(first_decimal(high - low)),
        };
        fixed(100.0 * share, decimals)
    }
}

/// `12.34%`, or `≥12.34%` if undecided games may add to it.
impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sign = if self.fraction.undecided > 0 { "≥" } else { "" };
        f.pad(&format!("{sign}{}%", self.digits(self.value())))
    }
}
