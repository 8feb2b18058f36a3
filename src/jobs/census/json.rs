//! A census as JSON. Users store it, so version 1 only gains keys.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::summary::{Census, CensusKind};
use crate::engine::game::{JUDGE_TURN_LIMIT, MAX_PIECES, MAX_SIZE};

/// Each kind has only the keys that it fills.
impl Serialize for Census {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        macro_rules! keys {
            ($is_written:expr => $($field:ident),+) => {
                if $is_written {
                    $(map.serialize_entry(stringify!($field), &self.$field)?;)+
                }
            };
        }
        let (table, all) = (self.kind == CensusKind::Table, self.kind == CensusKind::AllBoards);
        keys!(true => version);
        keys!(!table => kind);
        keys!(true => complete, rules, n, k);
        keys!(!all => board);
        keys!(all => boards);
        keys!(true => starts, ends, ends_late, loops);
        keys!(table => cycles);
        keys!(true => longest_game);
        keys!(table => longest_tail, longest_period, witnesses, basins);
        if !table {
            map.serialize_entry("witnesses", &BTreeMap::from([("longest_game", &self.witness)]))?;
        }
        keys!(!all => starts_per_cell, ends_by_cell);
        keys!(all => by_colours);
        keys!(true => end_turns);
        keys!(table => tails, periods);
        keys!(!self.layouts.is_empty() => layouts);
        if self.kind == CensusKind::EndingsOnly {
            map.serialize_entry("parts_done", &self.units_done)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Census {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // This is the derived function, which `remote = "Self"` keeps apart from the trait.
        let mut census = Self::deserialize(from)?;
        if census.version != Self::VERSION {
            let (version, known) = (census.version, Self::VERSION);
            let cause = format!("it has version {version}, and this stackloop reads {known}");
            return Err(D::Error::custom(cause));
        }
        census
            .check()
            .map_err(|key| D::Error::custom(format!("`{key}` does not fit the other keys")))?;
        census.witness.clone_from(&census.witnesses.longest_game);
        for counts in census.layouts.iter_mut().filter(|it| it.longest_game <= JUDGE_TURN_LIMIT) {
            counts.ends_late = Some(0);
        }
        Ok(census)
    }
}

impl Census {
    /// Names the first key that cannot be true together with those before it.
    fn check(&self) -> Result<(), &'static str> {
        let require = |key, holds: bool| if holds { Ok(()) } else { Err(key) };
        require("n", (1..=MAX_SIZE).contains(&self.n))?;
        let cells = self.n.pow(2);
        require("k", (1..=MAX_PIECES.min(cells)).contains(&self.k))?;
        let (decided, all) = self.decided_starts();
        require("starts", decided == self.starts.into())?;
        require("complete", self.complete == (Some(decided) == all))?;
        require("loops", self.starts.checked_sub(self.ends) == Some(self.loops))?;
        require(
            "end_turns",
            self.end_turns.total() == self.ends && self.end_turns.after(0) == self.ends,
        )?;
        require("ends_late", self.end_turns.after(JUDGE_TURN_LIMIT.into()) == self.ends_late)?;
        require("longest_game", self.end_turns.max().unwrap_or(0) == self.longest_game.into())?;
        let known_loops = if self.kind == CensusKind::Table { self.loops } else { 0 };
        require("tails", self.tails.total() == known_loops)?;
        require("periods", [self.periods.total(), self.periods.after(0)] == [known_loops; 2])?;
        if self.kind == CensusKind::AllBoards {
            let ends: u128 = self.by_colours.iter().map(|counts| u128::from(counts.ends)).sum();
            let fit = self.by_colours.iter().all(|it| it.red.saturating_add(it.blue) <= cells);
            return require("by_colours", fit && ends == self.ends.into());
        }
        require("board", is_grid(&self.board, self.n, 2))?;
        require("ends_by_cell", is_grid(&self.ends_by_cell, self.n, self.starts_per_cell))
    }
}

fn is_grid<T: Ord>(rows: &[Vec<T>], size: usize, greatest: T) -> bool {
    let is_square = rows.len() == size && rows.iter().all(|row| row.len() == size);
    is_square && rows.iter().flatten().all(|value| *value <= greatest)
}
