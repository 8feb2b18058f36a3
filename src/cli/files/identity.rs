//! The identity of a job: the name and value of each flag and input that decides its result. Two runs
//! may share a checkpoint or be merged only if theirs are equal, and a refusal names the differences.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::shard::Shard;
use crate::engine::game::Board;

/// These names are stored, as all others are, so they cannot change.
const BOARD_KEY: &str = "the board";
const SHARD_KEY: &str = "--shard";

/// Checkpoints and parts store these names and values, so a release may not respell them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity(BTreeMap<String, String>);

impl Identity {
    pub(crate) fn with(mut self, name: impl Display, value: impl Display) -> Self {
        self.0.insert(name.to_string(), value.to_string());
        self
    }

    /// Adds a value only if there is one, so that runs from before it existed still match.
    pub(crate) fn with_optional(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |identity, value| identity.with(name, value))
    }

    /// Adds the one board that a job keeps to, if it has one.
    pub(crate) fn with_board(self, board: Option<&Board>) -> Self {
        let Some(board) = board else { return self };
        let row = |row| board.row(row).iter().map(u8::to_string).collect::<String>();
        self.with_list(BOARD_KEY, &Vec::from_iter((1..=board.size()).map(row)))
    }

    pub(crate) fn has_board(&self) -> bool {
        self.0.contains_key(BOARD_KEY)
    }

    pub(crate) fn with_list<T: Display>(self, name: &str, values: &[T]) -> Self {
        self.with(name, values.iter().map(T::to_string).collect::<Vec<_>>().join(","))
    }

    /// Adds the command and the shard, which must also be those of a run that is resumed.
    pub(crate) fn of_run(self, command: &str, shard: Option<Shard>) -> Self {
        let identity = self.with("the command", command);
        shard.into_iter().fold(identity, |identity, shard| identity.with(SHARD_KEY, shard))
    }

    /// How many values the list of this name has.
    pub(crate) fn count(&self, name: &str) -> usize {
        self.get(name).map_or(0, |list| list.split(',').count())
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// How `other` differs from this, such as `the command is sweep, not batch`; `None` if it does not.
    pub(crate) fn differences(&self, other: &Self) -> Option<String> {
        const MOST_SHOWN: usize = 4;
        let only_theirs = other.0.keys().filter(|&name| !self.0.contains_key(name));
        let differences: Vec<String> = (self.0.keys().chain(only_theirs))
            .filter_map(|name| match (self.get(name), other.get(name)) {
                (Some(ours), Some(theirs)) => {
                    (ours != theirs).then(|| format!("{name} is {theirs}, not {ours}"))
                }
                (Some(_), None) => Some(format!("{name} is missing")),
                (None, _) => Some(format!("{name} is new")),
            })
            .take(MOST_SHOWN)
            .collect();
        (!differences.is_empty()).then(|| differences.join("; "))
    }
}
