//! All that decides a job's result, by name, so that two runs can be told apart in words.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::decide::Decider;
use crate::game::Rules;

/// Checkpoints and parts store these names and values, so a release may not respell them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity(BTreeMap<String, String>);

impl Identity {
    pub(crate) fn with(mut self, name: impl Display, value: impl Display) -> Self {
        self.0.insert(name.to_string(), value.to_string());
        self
    }

    pub(crate) fn with_list<T: Display>(self, name: &str, values: &[T]) -> Self {
        self.with(name, values.iter().map(T::to_string).collect::<Vec<_>>().join(","))
    }

    pub(crate) fn with_deciding(self, rules: &[Rules], decider: &Decider) -> Self {
        self.with_list("--rules", rules)
            .with("--method", decider.strategy.name())
            .with("--max-turns", decider.max_turns)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// How `other` differs from this, such as `--seed is 2, not 1`; `None` if it does not.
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
