//! The certificate format. Users store certificates, so version 1 is frozen.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::checker::{VerifyError, check};
use crate::game::{Game, Rules};

/// Claims about one game that can be checked without trusting whoever made them.
/// It prints as, and parses from, one line of JSON.
///
/// ```
/// use stackloop::{Certificate, Game, Rules};
///
/// let game: Game = "n2k1-3i-11r".parse()?;
/// let line = stackloop::decide(&game, Rules::P17780)
///     .certificate(&game, Rules::P17780)
///     .expect("the game is decided")
///     .to_string();
/// line.parse::<Certificate>()?.verify()?;
///
/// let forged = line.replace(r#""tail":1"#, r#""tail":0"#);
/// assert!(forged.parse::<Certificate>()?.verify().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate(pub(crate) Claims);

/// An unknown key is refused, since it could state something that nobody checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claims {
    pub(crate) version: u64,
    pub(crate) rules: Rules,
    pub(crate) game: Game,
    pub(crate) outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) end_turn: Option<u64>,
    pub(crate) judge_answer: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tail: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) period: Option<u128>,
    pub(crate) method: String,
    pub(crate) proved_at: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) groups: Vec<GroupClaim>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroupClaim {
    pub(crate) pieces: Vec<usize>,
    pub(crate) period: u64,
}

/// Why some text is not a certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseCertificateError(String);

impl Certificate {
    pub(crate) const VERSION: u64 = 1;

    /// The most turns that [`verify`](Self::verify) replays, so that no claim can hang it.
    pub const DEFAULT_MAX_TURNS: u64 = 50_000_000;

    /// The game that the claims are about.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// The rule set that the claims are about.
    pub fn rules(&self) -> Rules {
        self.0.rules
    }

    /// Confirms every claim.
    ///
    /// # Errors
    /// Names the first claim that is false, or says that the proof is too long to replay.
    pub fn verify(&self) -> Result<(), VerifyError> {
        self.verify_within(Self::DEFAULT_MAX_TURNS)
    }

    /// Confirms every claim, if that takes no turn after `max_turns`.
    ///
    /// # Errors
    /// As for [`verify`](Self::verify).
    pub fn verify_within(&self, max_turns: u64) -> Result<(), VerifyError> {
        check(&self.0, max_turns)
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.0).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Certificate {
    type Err = ParseCertificateError;

    fn from_str(text: &str) -> Result<Self, ParseCertificateError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a JSON object")]
        struct Versioned {
            version: u64,
        }

        let malformed = |error: serde_json::Error| {
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            ParseCertificateError(format!("not a certificate: {cause}"))
        };
        match serde_json::from_str(text).map_err(malformed)? {
            Versioned { version: Self::VERSION } => {
                serde_json::from_str(text).map(Self).map_err(malformed)
            }
            Versioned { version } => Err(ParseCertificateError(format!(
                "certificate version {version} is unknown; this release reads version {}",
                Self::VERSION
            ))),
        }
    }
}
