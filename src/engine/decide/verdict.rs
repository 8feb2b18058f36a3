//! What the deciders conclude.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::partition::{Group, Partition};
use crate::engine::check::{Certificate, Claims, GroupClaim};
use crate::engine::game::{Game, JUDGE_TURN_LIMIT, Rules};

/// What becomes of a game.
///
/// ```
/// use stackloop::Outcome;
///
/// let json = serde_json::to_string(&[Outcome::Ends { turn: 7 }, Outcome::Undecided])?;
/// assert_eq!(json, r#"[{"ends":{"turn":7}},"undecided"]"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// A stack reaches four pieces.
    Ends {
        /// The turn on which it does, from 1.
        turn: u64,
    },
    /// The game goes on for ever.
    Loops {
        /// The first turn whose state comes again.
        tail: u64,
        /// How many turns later it first does. It cannot overflow, as there are fewer states.
        period: u128,
    },
    /// The budget of turns ran out.
    Undecided,
}

impl Outcome {
    /// What the judge expects: the end turn, or -1 if that is past 1000 or never comes.
    /// `None` if undecided.
    pub fn judge_answer(self) -> Option<i64> {
        match self {
            Self::Ends { turn: turn @ ..=JUDGE_TURN_LIMIT } => Some(turn as i64),
            Self::Ends { .. } | Self::Loops { .. } => Some(-1),
            Self::Undecided => None,
        }
    }

    /// The word in the `outcome` column.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ends { .. } => "ends",
            Self::Loops { .. } => "loops",
            Self::Undecided => "undecided",
        }
    }
}

/// What settled a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// It was played to its end.
    Play,
    /// The whole state repeated, as early as any proof could come.
    Hash,
    /// Its pieces fell into groups that each repeat and never meet.
    Groups,
}

impl Method {
    /// The word in the `method` column.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Hash => "hash",
            Self::Groups => "groups",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A game's outcome and the proof of it.
///
/// ```
/// use stackloop::{Game, Method, Outcome, Rules};
///
/// // Two pieces pace corridors of two and three cells.
/// let game: Game = "3 2  0 0 2  2 2 2  0 0 0  1 1 1  3 2 1".parse()?;
/// let verdict = stackloop::decide(&game, Rules::P17837);
/// assert_eq!(verdict.outcome(), Outcome::Loops { tail: 1, period: 4 });
/// assert_eq!(verdict.method(), Some(Method::Hash));
/// assert_eq!(verdict.groups().map(|group| group.period()).collect::<Vec<_>>(), [2, 4]);
/// # Ok::<(), stackloop::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    outcome: Outcome,
    /// Empty unless the game loops.
    partition: Partition,
}

impl Verdict {
    pub(super) const UNDECIDED: Self =
        Self { outcome: Outcome::Undecided, partition: Partition::EMPTY };

    pub(super) fn ends(turn: u64) -> Self {
        Self { outcome: Outcome::Ends { turn }, ..Self::UNDECIDED }
    }

    #[inline]
    pub(super) fn loops(tail: u64, partition: Partition) -> Self {
        Self { outcome: Outcome::Loops { tail, period: partition.period() }, partition }
    }

    /// This verdict if its proof fits the budget. How far a search happened to play on must
    /// never show in a result.
    pub(super) fn within(self, max_turns: u64) -> Self {
        if self.proved_at() <= Some(max_turns) { self } else { Self::UNDECIDED }
    }

    /// What becomes of the game.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// What settled the game; `None` if nothing did.
    pub fn method(&self) -> Option<Method> {
        match self.outcome {
            Outcome::Ends { .. } => Some(Method::Play),
            Outcome::Loops { period, .. } if period == self.partition.longest().into() => {
                Some(Method::Hash)
            }
            Outcome::Loops { .. } => Some(Method::Groups),
            Outcome::Undecided => None,
        }
    }

    /// The last turn that a checker must replay to accept the proof; `None` if undecided.
    pub fn proved_at(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Ends { turn } => Some(turn),
            Outcome::Loops { tail, .. } => Some(tail + self.partition.longest()),
            Outcome::Undecided => None,
        }
    }

    /// The groups of a looping game, by their lowest piece; none for any other game.
    pub fn groups(&self) -> impl Iterator<Item = Group> + '_ {
        self.partition.groups()
    }

    /// The certificate of this verdict on this game; `None` if undecided.
    pub fn certificate(&self, game: &Game, rules: Rules) -> Option<Certificate> {
        let (end_turn, tail, period) = match self.outcome {
            Outcome::Ends { turn } => (Some(turn), None, None),
            Outcome::Loops { tail, period } => (None, Some(tail), Some(period)),
            Outcome::Undecided => return None,
        };
        Some(Certificate(Claims {
            version: Certificate::VERSION,
            rules,
            game: game.clone(),
            outcome: self.outcome.name().into(),
            end_turn,
            judge_answer: self.outcome.judge_answer()?,
            tail,
            period,
            method: self.method()?.name().into(),
            proved_at: self.proved_at()?,
            groups: self.groups().map(GroupClaim::from).collect(),
        }))
    }
}
