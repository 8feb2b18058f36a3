//! A certificate, and its line of JSON.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::checker::{VerifyError, check};
use super::claims::Claims;
use crate::engine::game::{Game, Rules};

/// Claims about one game that can be checked without trusting whoever made them.
/// It prints as, and parses from, one line of JSON, which is also its form in serde.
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
/// let certificate: Certificate = serde_json::from_str(&line)?;
/// assert_eq!(serde_json::to_string(&certificate)?, line);
///
/// let forged = line.replace(r#""tail":1"#, r#""tail":0"#);
/// assert!(forged.parse::<Certificate>()?.verify().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Certificate(pub(crate) Claims);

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
        check(&self.0, max_turns, &|| false)
    }

    /// As [`verify_within`](Self::verify_within), but gives `None` soon after `stop` turns true.
    pub fn verify_until(
        &self,
        max_turns: u64,
        stop: &dyn Fn() -> bool,
    ) -> Option<Result<(), VerifyError>> {
        let was_stopped = Cell::new(false);
        let result = check(&self.0, max_turns, &|| {
            was_stopped.set(was_stopped.get() || stop());
            was_stopped.get()
        });
        (!was_stopped.get()).then_some(result)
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
        // The version is read first, because a later version may have keys that this one refuses.
        let Versioned { version } = serde_json::from_str(text).map_err(malformed)?;
        check_version(version)?;
        serde_json::from_str(text).map_err(malformed)
    }
}

impl<'de> Deserialize<'de> for Certificate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let claims = Claims::deserialize(deserializer)?;
        check_version(claims.version).map_err(de::Error::custom)?;
        Ok(Self(claims))
    }
}

fn check_version(version: u64) -> Result<(), ParseCertificateError> {
    match version {
        Certificate::VERSION => Ok(()),
        _ => Err(ParseCertificateError(format!(
            "certificate version {version} is unknown; this release reads version {}",
            Certificate::VERSION
        ))),
    }
}
