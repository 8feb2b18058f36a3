//! What became of some games under one rule set.

use super::estimate::Estimate;
use crate::game::Share;
use crate::tally::Tally;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Counts {
    pub(super) games: u64,
    pub(super) ends: u64,
    /// The games that end after turn 1000, which `ends` includes.
    pub(super) ends_late: u64,
    pub(super) loops: u64,
    /// Whether the games are those of a census.
    pub(super) is_exact: bool,
    /// The red and the blue share of each game's board, in millionths, summed.
    pub(super) colour_sums: [u128; 2],
}

impl Counts {
    pub(super) fn of(tally: &Tally) -> Self {
        let [games, ends, ends_late, loops, _] = tally.totals().map(|(_, total)| total);
        Self { games, ends, ends_late, loops, ..Self::default() }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        self.colour_sums = [0, 1].map(|index| self.colour_sums[index] + other.colour_sums[index]);
    }

    pub(super) fn undecided(&self) -> u64 {
        self.games - self.ends - self.loops
    }

    /// The share of the games that have an outcome, as far as they are decided.
    pub(super) fn share(&self, count: u64) -> Estimate {
        Estimate { count, total: self.games, undecided: self.undecided(), is_exact: self.is_exact }
    }

    pub(super) fn ending(&self) -> Estimate {
        self.share(self.ends)
    }

    /// Of the games that the judge answers with −1, those that end. It is unknown while a game is
    /// undecided, since a budget cuts off the late endings first.
    pub(super) fn hidden_endings(&self) -> Option<Estimate> {
        let total = self.ends_late + self.loops;
        let share = Estimate { total, ..self.share(self.ends_late) };
        (total > 0 && share.undecided == 0).then_some(share)
    }

    /// The mean share of red cells and of blue ones.
    pub(super) fn colours(&self) -> [f64; 2] {
        self.colour_sums.map(|sum| (sum / u128::from(self.games)) as f64 / f64::from(Share::WHOLE))
    }
}

#[derive(Default)]
pub(super) struct Results {
    pub(super) counts: Counts,
    /// The lengths of the games. Some kinds of census do not record them all.
    pub(super) tally: Tally,
    /// The games that could not be read, which nothing else counts.
    pub(super) errors: u64,
}

impl Results {
    pub(super) fn merge(&mut self, other: &Self) {
        self.counts.merge(&other.counts);
        self.tally.merge(&other.tally);
        self.errors += other.errors;
    }
}
