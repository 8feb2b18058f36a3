//! The settings for deciding games.

use serde::{Deserialize, Serialize};

use super::simd::InstructionSet;

/// Which deciders look for a loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Both, whichever proves it first.
    #[default]
    Auto,
    /// Only a repeat of the whole state.
    Hash,
    /// Only the proof by groups.
    Groups,
}

#[cfg(feature = "cli")]
impl Strategy {
    pub(crate) const ALL: [Self; 3] = [Self::Auto, Self::Hash, Self::Groups];

    /// Its name on the command line and in checkpoints.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Hash => "hash",
            Self::Groups => "groups",
        }
    }
}

/// Decides games exactly, within a budget of turns.
///
/// ```
/// use stackloop::{Decider, Outcome, RandomGames, Rules};
///
/// let supply = RandomGames::new(12..=12, 10..=10, 0.2, 0.1, 1)?;
/// let games: Vec<_> = (1..=200).map(|index| supply.game(index)).collect();
/// let verdicts = Decider::new().decide_all(&games, Rules::P17837);
/// assert!(verdicts.iter().all(|verdict| verdict.outcome() != Outcome::Undecided));
///
/// let hasty = Decider::new().max_turns(1).decide(&games[0], Rules::P17837);
/// assert_eq!(hasty.outcome(), Outcome::Undecided);
/// # Ok::<(), stackloop::RandomGamesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Decider {
    pub(crate) strategy: Strategy,
    pub(crate) max_turns: u64,
    pub(crate) instructions: InstructionSet,
    /// The plain rules keep the frames and states of at least this many turns. It is a power of two.
    pub(super) memory_turns: u64,
}

impl Default for Decider {
    fn default() -> Self {
        Self::new()
    }
}

impl Decider {
    /// The default budget, which no known game reaches.
    pub const DEFAULT_MAX_TURNS: u64 = 1_000_000_000;

    /// Both deciders, the default budget, and the best instructions that this machine has.
    pub fn new() -> Self {
        Self {
            strategy: Strategy::Auto,
            max_turns: Self::DEFAULT_MAX_TURNS,
            instructions: InstructionSet::best(),
            memory_turns: 1 << 19,
        }
    }

    /// Picks the deciders.
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Leaves undecided any game whose proof needs a later turn than this.
    pub fn max_turns(self, max_turns: u64) -> Self {
        Self { max_turns, ..self }
    }

    /// Picks the instructions for [`decide_all`](Self::decide_all). A set that this machine lacks
    /// counts as off.
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// The vector instructions to use, if any. [`Strategy::Hash`] always plays one game at a time.
    pub(super) fn lanes(&self) -> Option<fearless_simd::Level> {
        self.instructions.level().filter(|_| self.strategy != Strategy::Hash)
    }

    /// How many games to give a worker at a time: enough to keep the lanes full, and few enough
    /// that progress and stopping are prompt.
    pub(crate) fn games_per_unit(&self) -> u64 {
        if self.lanes().is_some() { 8192 } else { 512 }
    }
}
