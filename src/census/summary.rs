//! The result of a census, as its JSON stores it. Users store these, so version 1 only gains keys.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Board, Game, Rules};

/// How many of the largest basins a census lists.
pub(super) const LISTED_BASINS: usize = 10;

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

    /// The census of no starts.
    pub(super) fn empty(board: &Board, pieces: usize, rules: Rules) -> Self {
        let size = board.size();
        Self {
            version: Self::VERSION,
            complete: false,
            rules,
            n: size,
            k: pieces,
            board: (1..=size).map(|row| board.row(row).into()).collect(),
            starts: 0,
            ends: 0,
            ends_late: 0,
            loops: 0,
            cycles: 0,
            longest_game: 0,
            longest_tail: 0,
            longest_period: 0,
            witnesses: Witnesses::default(),
            basins: Vec::new(),
            starts_per_cell: 0,
            ends_by_cell: vec![vec![0; size]; size],
            end_turns: BTreeMap::new(),
            tails: BTreeMap::new(),
            periods: BTreeMap::new(),
        }
    }

    /// Adds the census of other parts. Ties go to the least code, so the order makes no difference.
    pub(super) fn merge(&mut self, other: Self) {
        self.starts += other.starts;
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        self.cycles += other.cycles;
        self.starts_per_cell += other.starts_per_cell;

        let (ours, theirs) = (&mut self.witnesses, other.witnesses);
        let rank = |value: u64, game: &Option<Game>| {
            game.as_ref().map(|game| (value, Reverse(game.code())))
        };
        for (value, witness, other_value, other_witness) in [
            (
                &mut self.longest_game,
                &mut ours.longest_game,
                other.longest_game,
                theirs.longest_game,
            ),
            (
                &mut self.longest_tail,
                &mut ours.longest_tail,
                other.longest_tail,
                theirs.longest_tail,
            ),
            (
                &mut self.longest_period,
                &mut ours.longest_period,
                other.longest_period,
                theirs.longest_period,
            ),
        ] {
            if rank(other_value, &other_witness) > rank(*value, witness) {
                (*value, *witness) = (other_value, other_witness);
            }
        }

        self.basins.extend(other.basins);
        self.basins
            .sort_by_cached_key(|basin| (Reverse((basin.starts, basin.period)), basin.game.code()));
        self.basins.truncate(LISTED_BASINS);

        let cells = self.ends_by_cell.iter_mut().flatten();
        for (ours, theirs) in cells.zip(other.ends_by_cell.into_iter().flatten()) {
            *ours += theirs;
        }
        for (ours, theirs) in [
            (&mut self.end_turns, other.end_turns),
            (&mut self.tails, other.tails),
            (&mut self.periods, other.periods),
        ] {
            for (value, count) in theirs {
                *ours.entry(value).or_default() += count;
            }
        }
    }
}
