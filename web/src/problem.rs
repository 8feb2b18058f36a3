//! The messages whose kinds the library does not give as values.

use std::fmt::Display;

use serde::Serialize;
use serde_json::{Value, json};
use stackloop::{Notice, VerifyError, internal};

/// A kind of message. `page/korean-messages.js` has the Korean for each.
#[derive(Serialize)]
pub enum Problem {
    /// The game with this index is the first whose pieces start on one cell.
    Stacked {
        index: u64,
    },
    /// The library has a warning or a refusal that this file does not know.
    Other {
        english: String,
    },
    DamagedFile,
    NotCertificate,
    /// The claim with this key is false.
    FalseClaim {
        claim: &'static str,
    },
    LongProof {
        proved_at: String,
        max_turns: u64,
    },
}

impl Problem {
    /// A message of this kind, with the library's words as its English.
    pub fn message(self, english: &impl Display) -> Value {
        json!({ "english": english.to_string(), "type": "Problem", "value": self })
    }

    pub fn other(error: &impl Display) -> Value {
        Self::Other { english: error.to_string() }.message(error)
    }
}

pub fn notice_message(notice: &Notice) -> Value {
    match notice {
        &Notice::Stacked { index, .. } => Problem::Stacked { index }.message(notice),
        Notice::Undecoded(error) | Notice::AnswerFile(error) => internal::read_error_message(error),
        // The others are about folders, or come from deciding games.
        _ => Problem::other(notice),
    }
}

pub fn refusal_message(error: &VerifyError) -> Value {
    match *error {
        VerifyError::False { claim, .. } => Problem::FalseClaim { claim }.message(error),
        VerifyError::TooLong { proved_at, max_turns } => {
            Problem::LongProof { proved_at: proved_at.to_string(), max_turns }.message(error)
        }
        _ => Problem::other(error),
    }
}
