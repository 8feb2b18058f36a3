//! What became of some games under one rule set, and the shares that are taken of that.

use std::ops::AddAssign;

use super::stats::Fraction;
use crate::engine::game::Share;
use crate::formats::tally::{Distribution, Tally};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Counts {
    pub(super) games: u64,
    pub(super) ends: u64,
    /// The games that end after turn 1000, which `ends` includes.
    pub(super) ends_late: u64,
    pub(super) loops: u64,
    /// The games that could not be read, which `games` leaves out.
    pub(super) errors: u64,
    /// The games that were also played under the other rule set.
    pub(super) paired: u64,
    pub(super) ends_under_both: u64,
    /// The red and the blue share of each game's board, in millionths, summed.
    pub(super) colour_sums: [u128; 2],
}

/// A share that a report gives. Unless it says otherwise, it is a share of all games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Ends,
    EndsInTime,
    EndsLate,
    Loops,
    Undecided,
    /// Of the games that end, those that end after turn 1000.
    MissedByCap,
    /// Of the games that the judge answers with −1, those that end.
    MinusOneEnds,
}

/// One of the lengths that games have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    EndTurn,
    Tail,
    Period,
}

impl Counts {
    pub(super) fn of(tally: &Tally) -> Self {
        let [games, ends, ends_late, loops, _] = tally.totals().map(|(_, total)| total);
        let (paired, ends_under_both) = tally.ends_under_both.map_or((0, 0), |both| (games, both));
        Self { games, ends, ends_late, loops, paired, ends_under_both, ..Self::default() }
    }

    /// The same counts, for games whose boards have these shares of red and blue in millionths.
    pub(super) fn coloured(self, shares: [u32; 2]) -> Self {
        Self { colour_sums: shares.map(|share| u128::from(share) * u128::from(self.games)), ..self }
    }

    pub(super) fn undecided(&self) -> u64 {
        self.games - self.ends - self.loops
    }

    pub(super) fn fraction(&self, measure: Measure) -> Fraction {
        let of_games = |count| Fraction { count, total: self.games, undecided: self.undecided() };
        match measure {
            Measure::Ends => of_games(self.ends),
            Measure::EndsInTime => of_games(self.ends - self.ends_late),
            Measure::EndsLate => of_games(self.ends_late),
            Measure::Loops => of_games(self.loops),
            Measure::Undecided => Fraction::new(self.undecided(), self.games),
            Measure::MissedByCap => Fraction::new(self.ends_late, self.ends),
            Measure::MinusOneEnds => Fraction::new(self.ends_late, self.ends_late + self.loops),
        }
    }

    /// The games that end under both rule sets, the first only, the second only, and neither.
    /// `None` unless each game is known to be decided under both.
    pub(super) fn paired_cases([first, second]: [Self; 2]) -> Option<[u64; 4]> {
        let (games, both) = (first.games, first.ends_under_both);
        let is_whole = |it: Self| [it.games, it.paired, it.ends + it.loops] == [games; 3];
        let neither = (games + both).checked_sub(first.ends + second.ends)?;
        (games > 0 && is_whole(first) && is_whole(second) && second.ends_under_both == both)
            .then(|| [both, first.ends - both, second.ends - both, neither])
    }

    /// The mean share of red cells and of blue ones.
    pub(super) fn colours(&self) -> [f64; 2] {
        self.colour_sums.map(|sum| (sum / u128::from(self.games)) as f64 / f64::from(Share::WHOLE))
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        self.errors += other.errors;
        self.paired += other.paired;
        self.ends_under_both += other.ends_under_both;
        self.colour_sums = [0, 1].map(|index| self.colour_sums[index] + other.colour_sums[index]);
    }
}

impl Measure {
    const NAMES: [(Self, &str); 7] = [
        (Self::Ends, "ends"),
        (Self::EndsInTime, "ends_in_time"),
        (Self::EndsLate, "ends_late"),
        (Self::Loops, "loops"),
        (Self::Undecided, "undecided"),
        (Self::MissedByCap, "missed_by_cap"),
        (Self::MinusOneEnds, "minus_one_ends"),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find_map(|(measure, own)| (own == name).then_some(measure))
    }

    /// Whether an undecided game leaves it unknown: a budget cuts off the late endings first.
    pub(super) fn needs_every_outcome(self) -> bool {
        matches!(self, Self::MissedByCap | Self::MinusOneEnds)
    }
}

impl Quantity {
    pub(super) const ALL: [Self; 3] = [Self::EndTurn, Self::Tail, Self::Period];

    pub(super) fn name(self) -> &'static str {
        ["end_turn", "tail", "period"][self as usize]
    }

    /// How many of the counted games have this length: those that end, or those that loop.
    pub(super) fn games(self, counts: Counts) -> u64 {
        if self == Self::EndTurn { counts.ends } else { counts.loops }
    }

    /// Its distribution. `None` if no game has it, or if some are from a kind of census that does not record it.
    pub(super) fn of(self, tally: &Tally, counts: Counts) -> Option<Distribution> {
        let (_, histogram) = tally.histograms()[self as usize];
        Distribution::of(histogram).filter(|lengths| lengths.total == self.games(counts))
    }
}
