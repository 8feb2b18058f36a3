//! The two rule sets.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A rule set, named after its Baekjoon problem.
///
/// ```
/// use stackloop::Rules;
///
/// assert_eq!("17837".parse(), Ok(Rules::P17837));
/// assert_eq!(Rules::P17780.to_string(), "17780");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u16", try_from = "u16")]
pub enum Rules {
    /// Problem 17780: a piece moves only if it is at the bottom of its stack.
    P17780,
    /// Problem 17837: every piece moves.
    P17837,
}

/// A number or text that names no rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are 17780 (only bottom pieces move) or 17837 (every piece moves)")]
#[non_exhaustive]
pub struct ParseRulesError;

impl Rules {
    /// Both rule sets, 17780 first.
    pub const BOTH: [Self; 2] = [Self::P17780, Self::P17837];
}

impl From<Rules> for u16 {
    fn from(rules: Rules) -> Self {
        match rules {
            Rules::P17780 => 17780,
            Rules::P17837 => 17837,
        }
    }
}

impl TryFrom<u16> for Rules {
    type Error = ParseRulesError;

    fn try_from(problem: u16) -> Result<Self, ParseRulesError> {
        Self::BOTH.into_iter().find(|&rules| u16::from(rules) == problem).ok_or(ParseRulesError)
    }
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, ParseRulesError> {
        text.parse::<u16>().map_err(|_| ParseRulesError)?.try_into()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u16::from(*self).fmt(f)
    }
}
