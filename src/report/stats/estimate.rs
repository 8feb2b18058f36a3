//! A share with its 95% interval. Every share in a sentence, a table or a plot is worded here.

use std::fmt::{self, Display, Formatter};

use super::boards::interval_of_mean;
use super::fraction::Fraction;
use crate::formats::tally::Proportion;
use crate::formats::text::counted;
use crate::report::words::{first_decimal, fixed};

/// What an interval takes to be drawn at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Nothing: every game was counted.
    Exact,
    Games,
    /// The boards, on each of which every game was counted.
    Boards,
}

/// The share is always the count over the games, whatever the interval rests on.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub fraction: Fraction,
    pub basis: Basis,
    /// It holds whatever the undecided games do.
    pub interval: [f64; 2],
}

impl Estimate {
    pub fn exact(fraction: Fraction) -> Self {
        Self { fraction, basis: Basis::Exact, interval: [fraction.value(); 2] }
    }

    /// With Wilson's interval. There must be at least one game.
    pub fn over_games(fraction: Fraction) -> Self {
        let wilson = |Fraction { count, total, .. }| Proportion { count, total }.interval();
        let interval = [wilson(fraction)[0], wilson(fraction.at_most())[1]];
        Self { fraction, basis: Basis::Games, interval }
    }

    /// From the censuses of random boards, none of which has more than `most_starts` starts.
    pub fn over_boards(boards: &[Fraction], most_starts: u64) -> Self {
        let mut fraction = Fraction::default();
        boards.iter().for_each(|&board| fraction += board);
        // The totals may differ from board to board, so the games that are in the share and those
        // that are not get an interval each. With equal totals, this gives the first of them.
        let of = |part: fn(&Fraction) -> u64| {
            interval_of_mean(boards.iter().map(|board| part(board) as f64 / most_starts as f64))
        };
        let (inside, outside) = (of(|it| it.count), of(|it| it.total - it.count));
        let interval = [0, 1].map(|end| inside[end] / (inside[end] + outside[1 - end]));
        Self { fraction, basis: Basis::Boards, interval }
    }

    /// As far as the games are decided.
    pub fn value(self) -> f64 {
        self.fraction.value()
    }

    pub fn with_bounds(self) -> [f64; 3] {
        [self.value(), self.interval[0], self.interval[1]]
    }

    /// `12.31%` and `12.37%`, or `None` if it is exact.
    pub fn bounds(self) -> Option<[String; 2]> {
        (self.basis != Basis::Exact).then(|| self.interval.map(|bound| self.digits(bound) + "%"))
    }

    /// `12.31–12.37%`, or `exact`.
    pub fn span(self) -> String {
        self.bounds().map_or("exact".into(), |[low, high]| low.replace('%', "–") + &high)
    }

    /// `12.34% (12.31–12.37%) of 5,000,000 games`.
    pub fn in_full(self) -> String {
        format!("{self} ({}) of {}", self.span(), counted(self.fraction.total, "game"))
    }

    /// Has enough decimals to tell the bounds apart, and not to read as none or all.
    fn digits(self, share: f64) -> String {
        let [low, high] = self.interval;
        // An interval over boards can span many powers of ten, so each bound has its own decimals.
        let scale = if self.basis == Basis::Boards { share } else { self.value() };
        let rarer = scale.min(1.0 - scale);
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
