//! The histograms of some games' outcomes, and their longest games.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::stats::Distribution;
use crate::engine::decide::{Method, Outcome, Verdict};
use crate::engine::game::{Game, JUDGE_TURN_LIMIT, Piece};
use crate::engine::histogram::{Histogram, as_pairs};

/// What became of many games under one rule set, as exact histograms. The order of adding and
/// merging never shows in it.
///
/// ```
/// use stackloop::{Batch, Control, Games, Proportion, RandomGames, Rules};
///
/// let games = Games::random(RandomGames::new(12..=12, 10..=10, 0.2, 0.1, 1)?, 1..=1000);
/// let tally = &Batch::new(&[Rules::P17837]).tally(games, &Control::new())?[0];
/// let [low, high] = Proportion::new(tally.ends(), tally.games()).unwrap().interval();
/// assert!(0.8 < low && high < 0.9);
/// let turns = tally.end_turns().unwrap();
/// assert_eq!(Some(turns.max), tally.longest_game().map(|(turn, _)| turn));
/// assert!(turns.percentile(50) < 1000 && turns.max > 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    #[serde(with = "as_pairs")]
    pub(crate) end_turns: Histogram,
    #[serde(with = "as_pairs")]
    pub(crate) tails: Histogram,
    #[serde(with = "as_pairs")]
    pub(crate) periods: Histogram,
    /// The loops that a repeat of the whole state proved, by `proved_at`.
    #[serde(with = "as_pairs")]
    pub(crate) proved_by_hash: Histogram,
    /// The loops that groups proved, by `proved_at`.
    #[serde(with = "as_pairs")]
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
    /// Counts one more game.
    pub fn add(&mut self, game: &Game, verdict: &Verdict) {
        self.ends_under_both = None;
        self.count(game, verdict.outcome(), verdict.method().zip(verdict.proved_at()));
    }

    /// `proof` is the verdict's method and `proved_at`.
    #[inline]
    pub(crate) fn count(&mut self, game: &Game, outcome: Outcome, proof: Option<(Method, u64)>) {
        self.count_lengths(outcome, proof, |_, extreme, length| _ = extreme.offer(length, game));
    }

    /// Counts a game that may not be at hand. `offer` gets each extreme that the game competes
    /// for, with its place (0 for the end turn, 1 for the tail, 2 for the period) and the length.
    #[inline]
    pub(crate) fn count_lengths(
        &mut self,
        outcome: Outcome,
        proof: Option<(Method, u64)>,
        mut offer: impl FnMut(usize, &mut Extreme, u128),
    ) {
        match outcome {
            Outcome::Ends { turn } => {
                self.end_turns.add(turn.into(), 1);
                offer(0, &mut self.longest_game, turn.into());
            }
            Outcome::Loops { tail, period } => {
                self.tails.add(tail.into(), 1);
                self.periods.add(period, 1);
                match proof {
                    Some((Method::Groups, turn)) => self.proved_by_groups.add(turn.into(), 1),
                    Some((_, turn)) => self.proved_by_hash.add(turn.into(), 1),
                    None => {}
                }
                offer(1, &mut self.longest_tail, tail.into());
                offer(2, &mut self.longest_period, period);
            }
            Outcome::Undecided => self.undecided += 1,
        }
    }

    /// Adds the games of another tally.
    pub fn merge(&mut self, other: &Self) {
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

    /// All the games.
    pub fn games(&self) -> u64 {
        self.ends() + self.loops() + self.undecided
    }

    /// The games that end, however late.
    pub fn ends(&self) -> u64 {
        self.end_turns.total()
    }

    /// The games that end after the judge's last turn.
    pub fn ends_late(&self) -> u64 {
        self.end_turns.after(JUDGE_TURN_LIMIT.into())
    }

    /// The games that loop.
    pub fn loops(&self) -> u64 {
        self.periods.total()
    }

    /// The games that outlasted the budget of turns.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// The end turns of the games that end; `None` if none does.
    pub fn end_turns(&self) -> Option<Distribution> {
        Distribution::of(&self.end_turns)
    }

    /// The tails of the games that loop; `None` if none does.
    pub fn tails(&self) -> Option<Distribution> {
        Distribution::of(&self.tails)
    }

    /// The periods of the games that loop; `None` if none does.
    pub fn periods(&self) -> Option<Distribution> {
        Distribution::of(&self.periods)
    }

    /// The latest end turn, and a game that has it.
    pub fn longest_game(&self) -> Option<(u128, &Game)> {
        self.longest_game.get()
    }

    /// The longest tail, and a game that has it.
    pub fn longest_tail(&self) -> Option<(u128, &Game)> {
        self.longest_tail.get()
    }

    /// The longest period, and a game that has it.
    pub fn longest_period(&self) -> Option<(u128, &Game)> {
        self.longest_period.get()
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

    /// Keeps the game if it beats the record, and says whether it did.
    #[inline]
    pub(crate) fn offer(&mut self, value: u128, game: &Game) -> bool {
        self.is_within_reach(value) && self.contest(value, game)
    }

    #[cold]
    fn contest(&mut self, value: u128, game: &Game) -> bool {
        let beats = |(best, holder)| value > best || order(game, holder).is_lt();
        let wins = self.get().is_none_or(beats);
        if wins {
            *self = Self { value, game: Some(Box::new(game.clone())) };
        }
        wins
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
        .then_with(|| a.heights().cmp(b.heights()))
}
