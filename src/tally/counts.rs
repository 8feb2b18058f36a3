//! The tally itself.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Histogram;
use crate::decide::{Method, Outcome, Verdict};
use crate::game::{Game, JUDGE_TURN_LIMIT, Piece};

/// What became of many games. The order of adding and merging never shows in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) end_turns: Histogram,
    pub(crate) tails: Histogram,
    pub(crate) periods: Histogram,
    /// The loops that a repeat of the whole state proved, by `proved_at`.
    pub(crate) proved_by_hash: Histogram,
    /// The loops that groups proved, by `proved_at`.
    pub(crate) proved_by_groups: Histogram,
    pub(crate) undecided: u64,
    /// How many of the games end under both rule sets, if all were played under both.
    #[serde(default)]
    pub(crate) ends_under_both: Option<u64>,
    pub(crate) longest_game: Extreme,
    pub(crate) longest_tail: Extreme,
    pub(crate) longest_period: Extreme,
}

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, game: &Game, verdict: &Verdict) {
        match verdict.outcome() {
            Outcome::Ends { turn } => {
                self.end_turns.add(turn.into(), 1);
                self.longest_game.offer(turn.into(), game);
            }
            Outcome::Loops { tail, period } => {
                self.tails.add(tail.into(), 1);
                self.periods.add(period, 1);
                let proofs = match verdict.method() {
                    Some(Method::Groups) => &mut self.proved_by_groups,
                    _ => &mut self.proved_by_hash,
                };
                proofs.add(verdict.proved_at().expect("a loop has a proof").into(), 1);
                self.longest_tail.offer(tail.into(), game);
                self.longest_period.offer(period, game);
            }
            Outcome::Undecided => self.undecided += 1,
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.ends_under_both = match (self.ends_under_both, other.ends_under_both) {
            (Some(ours), Some(theirs)) => Some(ours + theirs),
            (Some(ours), None) if other.games() == 0 => Some(ours),
            (None, theirs) if self.games() == 0 => theirs,
            _ => None,
        };
        self.end_turns.merge(&other.end_turns);
        self.tails.merge(&other.tails);
        self.periods.merge(&other.periods);
        self.proved_by_hash.merge(&other.proved_by_hash);
        self.proved_by_groups.merge(&other.proved_by_groups);
        self.undecided += other.undecided;
        self.longest_game.merge(&other.longest_game);
        self.longest_tail.merge(&other.longest_tail);
        self.longest_period.merge(&other.longest_period);
    }

    pub(crate) fn games(&self) -> u64 {
        self.ends() + self.loops() + self.undecided
    }

    /// The games that end, however late.
    pub(crate) fn ends(&self) -> u64 {
        self.end_turns.total()
    }

    /// The games that end after the judge's last turn.
    pub(crate) fn ends_late(&self) -> u64 {
        self.end_turns.count_above(JUDGE_TURN_LIMIT.into())
    }

    pub(crate) fn loops(&self) -> u64 {
        self.periods.total()
    }

    pub(crate) fn undecided(&self) -> u64 {
        self.undecided
    }
}

/// The greatest value so far, with a game that has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Extreme {
    value: u128,
    game: Option<Box<Game>>,
}

impl Extreme {
    pub(crate) fn get(&self) -> Option<(u128, &Game)> {
        self.game.as_deref().map(|game| (self.value, game))
    }

    /// Whether a game with this value could take the record.
    #[inline]
    pub(crate) fn is_within_reach(&self, value: u128) -> bool {
        value >= self.value
    }

    #[inline]
    pub(crate) fn offer(&mut self, value: u128, game: &Game) {
        if self.is_within_reach(value) {
            self.contest(value, game);
        }
    }

    #[cold]
    fn contest(&mut self, value: u128, game: &Game) {
        if self.get().is_none_or(|(best, holder)| value > best || order(game, holder).is_lt()) {
            *self = Self { value, game: Some(Box::new(game.clone())) };
        }
    }

    fn merge(&mut self, other: &Self) {
        if let Some((value, game)) = other.get() {
            self.offer(value, game);
        }
    }
}

/// The order that settles ties: by the numbers of the judge's format, first to last.
fn order(a: &Game, b: &Game) -> Ordering {
    let shape = |game: &Game| (game.board().size(), game.piece_count());
    let numbers = |piece: Piece| (piece.row, piece.column, piece.direction as u8);
    (shape(a), a.board().numbers())
        .cmp(&(shape(b), b.board().numbers()))
        .then_with(|| a.pieces().map(numbers).cmp(b.pieces().map(numbers)))
}
