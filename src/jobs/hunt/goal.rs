//! What a hunt is after.

use std::fmt;
use std::str::FromStr;

use crate::engine::decide::Outcome;
use crate::engine::endings::Extension;
use crate::engine::game::JUDGE_TURN_LIMIT;
use crate::formats::text::parse_count;

/// What a [`Hunt`](super::Hunt) is after. It prints as, and parses from, a name like `longest-game`.
///
/// ```
/// assert_eq!("end-turn=1e3".parse(), Ok(stackloop::Goal::EndTurn(1000)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The latest ending.
    LongestGame,
    /// The loop with the longest tail.
    LongestTail,
    /// The loop with the longest period.
    LongestPeriod,
    /// An ending on exactly this turn.
    EndTurn(u64),
    /// The judge's answers under the two rule sets are as far apart as can be, with -1 as 1001.
    RulesDiffer,
}

/// Some text that names no goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the goals are longest-game, longest-tail, longest-period, rules-differ, and end-turn=T with a turn from 1"
)]
#[non_exhaustive]
pub struct ParseGoalError;

/// The score of a game that ends on the very turn that is wanted.
const EXACT: u128 = 1 << 64;

impl Goal {
    /// Scores a game by its outcome under each rule set that was played. Twice the score is about
    /// twice as good, and 0 is of no use.
    pub(super) fn score(self, [outcome, other]: [Outcome; 2]) -> u128 {
        match (self, outcome) {
            (Self::LongestGame, Outcome::Ends { turn }) => turn.into(),
            (Self::LongestTail, Outcome::Loops { tail, .. }) => u128::from(tail) + 1,
            (Self::LongestPeriod, Outcome::Loops { period, .. }) => period,
            (Self::EndTurn(wanted), Outcome::Ends { turn }) => {
                EXACT * u128::from(turn.min(wanted)) / u128::from(turn.max(wanted))
            }
            (Self::RulesDiffer, _) => {
                let rank = |outcome: Outcome| {
                    outcome
                        .judge_answer()
                        .map(|answer| u64::try_from(answer).unwrap_or(JUDGE_TURN_LIMIT + 1))
                };
                rank(outcome).zip(rank(other)).map_or(0, |(a, b)| a.abs_diff(b).into())
            }
            _ => 0,
        }
    }

    /// How a game with this outcome would come nearer the goal by starting earlier, if it would.
    pub(super) fn extension(self, outcome: Outcome) -> Option<Extension> {
        let (length, most_turns) = match (self, outcome) {
            (Self::LongestGame, Outcome::Ends { turn }) => (turn, u64::MAX),
            (Self::LongestTail, Outcome::Loops { tail: tail @ 1.., .. }) => (tail, u64::MAX),
            (Self::EndTurn(wanted), Outcome::Ends { turn }) if turn < wanted => {
                (turn, wanted - turn)
            }
            _ => return None,
        };
        Some(Extension { joins_within: length - 1, most_turns })
    }

    /// The score that cannot be bettered, if there is one.
    pub(super) fn perfect_score(self) -> Option<u128> {
        match self {
            Self::EndTurn(_) => Some(EXACT),
            Self::RulesDiffer => Some(JUDGE_TURN_LIMIT.into()),
            _ => None,
        }
    }

    /// Whether a game with this score, above 0, is what was asked for and not only near it.
    pub(super) fn accepts(self, score: u128) -> bool {
        !matches!(self, Self::EndTurn(_)) || score == EXACT
    }
}

const NAMES: [(Goal, &str); 4] = [
    (Goal::LongestGame, "longest-game"),
    (Goal::LongestTail, "longest-tail"),
    (Goal::LongestPeriod, "longest-period"),
    (Goal::RulesDiffer, "rules-differ"),
];

impl FromStr for Goal {
    type Err = ParseGoalError;

    fn from_str(text: &str) -> Result<Self, ParseGoalError> {
        let goal = match text.strip_prefix("end-turn=") {
            Some(turn) => parse_count(turn).filter(|&turn| turn > 0).map(Self::EndTurn),
            None => NAMES.into_iter().find(|&(_, name)| name == text).map(|(goal, _)| goal),
        };
        goal.ok_or(ParseGoalError)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EndTurn(turn) => write!(f, "end-turn={turn}"),
            _ => NAMES
                .iter()
                .filter(|(goal, _)| goal == self)
                .try_for_each(|(_, name)| f.write_str(name)),
        }
    }
}
