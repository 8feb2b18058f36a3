//! The result of a census, as its JSON stores it. Users store these, so version 1 only gains keys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Game, Rules};

/// Exact counts over every start of `k` pieces on distinct cells of one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Census {
    pub(crate) version: u32,
    /// False for a shard, whose counts cover only some of the starts.
    pub(crate) complete: bool,
    pub(crate) rules: Rules,
    pub(crate) n: usize,
    pub(crate) k: usize,
    /// The judge's colour numbers, row by row.
    pub(crate) board: Vec<Vec<u8>>,
    pub(crate) starts: u64,
    pub(crate) ends: u64,
    /// The starts that end after turn 1000, which `ends` includes.
    pub(crate) ends_late: u64,
    pub(crate) loops: u64,
    /// The distinct cycles that the starts reach.
    pub(crate) cycles: u64,
    /// This and the next two are 0 if no start has one.
    pub(crate) longest_game: u64,
    pub(crate) longest_tail: u64,
    pub(crate) longest_period: u64,
    pub(crate) witnesses: Witnesses,
    /// The cycles that the most starts reach, largest first.
    pub(crate) basins: Vec<Basin>,
    /// How many starts have a piece on any one cell.
    pub(crate) starts_per_cell: u64,
    /// How many of those end, row by row.
    pub(crate) ends_by_cell: Vec<Vec<u64>>,
    /// Starts by end turn.
    pub(crate) end_turns: BTreeMap<u64, u64>,
    /// Looping starts by tail.
    pub(crate) tails: BTreeMap<u64, u64>,
    /// Looping starts by period.
    pub(crate) periods: BTreeMap<u64, u64>,
}

/// A start that reaches each extreme.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Witnesses {
    pub(crate) longest_game: Option<Game>,
    pub(crate) longest_tail: Option<Game>,
    pub(crate) longest_period: Option<Game>,
}

/// One cycle and the starts that reach it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Basin {
    pub(crate) starts: u64,
    pub(crate) period: u64,
    /// One of those starts.
    pub(crate) game: Game,
}

impl Census {
    pub(crate) const VERSION: u32 = 1;
}
