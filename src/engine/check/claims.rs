//! The keys of a certificate. Users store certificates, so version 1 is frozen.

use serde::{Deserialize, Serialize};

use crate::engine::game::{Game, Rules};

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
