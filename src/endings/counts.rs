//! What a search back from the endings finds.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::Game;

/// A stored end turn past this is refused, since every turn up to it would take memory.
const LATEST_STORED_TURN: usize = 1 << 28;

/// How many starts end on each turn. It is stored as a map from turn to count.
///
/// On an open 12×12 board, starts end on each of two million turns, so this is one plain array.
///
/// ```
/// let turns: stackloop::EndTurns = serde_json::from_str(r#"{"2": 30, "1001": 4}"#)?;
/// assert_eq!(turns.iter().next(), Some((2, 30)));
/// assert_eq!(turns.after(1000), 4);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EndTurns(Vec<u64>);

impl EndTurns {
    /// Takes the counts for turn 0, turn 1, and so on.
    pub(super) fn new(mut counts: Vec<u64>) -> Self {
        counts.truncate(counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
        Self(counts)
    }

    /// Each turn on which some start ends, earliest first, with the number of those starts.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> + Clone + '_ {
        (0..).zip(self.0.iter().copied()).filter(|&(_, count)| count > 0)
    }

    /// How many starts end after this turn.
    pub fn after(&self, turn: u64) -> u64 {
        self.iter().filter(|&(end_turn, _)| end_turn > turn).map(|(_, count)| count).sum()
    }

    /// The last turn on which a start ends, or 0.
    pub(crate) fn last(&self) -> u64 {
        self.0.len().saturating_sub(1) as u64
    }

    pub(crate) fn merge(&mut self, mut other: Self) {
        if other.0.len() > self.0.len() {
            std::mem::swap(self, &mut other);
        }
        for (sum, count) in self.0.iter_mut().zip(other.0) {
            *sum = sum.strict_add(count);
        }
    }
}

impl Serialize for EndTurns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for EndTurns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TurnMap)
    }
}

struct TurnMap;

impl<'de> Visitor<'de> for TurnMap {
    type Value = EndTurns;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from end turn to count")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<EndTurns, A::Error> {
        let mut counts = Vec::new();
        while let Some((turn, count)) = map.next_entry::<usize, u64>()? {
            if turn > LATEST_STORED_TURN {
                return Err(A::Error::custom(format_args!("end turn {turn} is past the limit")));
            }
            counts.resize(counts.len().max(turn + 1), 0);
            counts[turn] = count;
        }
        Ok(EndTurns::new(counts))
    }
}

/// Some starts that end.
pub(crate) struct Ends {
    pub(crate) end_turns: EndTurns,
    /// A start that ends on the last of those turns.
    pub(crate) longest: Option<Game>,
}
