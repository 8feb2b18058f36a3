//! The CSV that stores tallies.
//!
//! Users store these files, so version 1 of the format (see `docs/reports.md`) only gains columns
//! and measures.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use read::{TallyError, TallyReader};
pub(crate) use write::{header, rows};

use super::counts::Extreme;
use super::{MAX_GAMES, Tally};
use crate::engine::decide::Strategy;
use crate::engine::game::{Board, Rules, Share};
use crate::engine::histogram::Histogram;

const VERSION: u32 = 1;
/// The column that tells a tally from any other CSV.
pub(crate) const VERSION_COLUMN: &str = "tally_version";

/// One point of a sweep: the seed, the parameters and the deciders. With the number of games, these
/// determine its tally.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub(crate) seed: u64,
    pub(crate) size: usize,
    pub(crate) pieces: usize,
    pub(crate) red: Share,
    pub(crate) blue: Share,
    pub(crate) rules: Rules,
    pub(crate) strategy: Strategy,
    pub(crate) max_turns: u64,
    /// The board of every game, if only the pieces were drawn. `red` and `blue` are then its shares.
    pub(crate) board: Option<Board>,
    /// The source of that board and its place there, from 1. Older tallies do not say.
    pub(crate) origin: Option<(String, u64)>,
}

/// The parts of a tally under the names that the `measure` column gives them.
impl Tally {
    pub(crate) fn totals(&self) -> [(&'static str, u64); 5] {
        [
            ("games", self.games()),
            ("ends", self.ends()),
            ("ends_late", self.ends_late()),
            ("loops", self.loops()),
            ("undecided", self.undecided),
        ]
    }

    pub(crate) fn histograms(&self) -> [(&'static str, &Histogram); 5] {
        [
            ("end_turn", &self.end_turns),
            ("tail", &self.tails),
            ("period", &self.periods),
            ("proved_at_hash", &self.proved_by_hash),
            ("proved_at_groups", &self.proved_by_groups),
        ]
    }

    /// Each longest game, with the histogram whose greatest value it has.
    pub(crate) fn extremes(&self) -> [(&'static str, &Extreme, &Histogram); 3] {
        [
            ("longest_game", &self.longest_game, &self.end_turns),
            ("longest_tail", &self.longest_tail, &self.tails),
            ("longest_period", &self.longest_period, &self.periods),
        ]
    }
}
