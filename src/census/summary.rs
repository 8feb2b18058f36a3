//! The result of a census, as its JSON stores it. Users store these, so version 1 only gains keys.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::parts::keep_longer;
use crate::game::{Board, Game, Rules};

/// How many of the largest basins a census lists.
pub(super) const LISTED_BASINS: usize = 10;

/// How many starts so many pieces have on a board of this size.
pub(crate) fn count_starts(size: usize, pieces: usize) -> u128 {
    (0..pieces).map(|piece| 4 * size.pow(2).saturating_sub(piece) as u128).product()
}

/// Exact counts over every start of `k` pieces on one board, from a
/// [`TableCensus`](super::TableCensus). It prints as a summary in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Census {
    pub(crate) version: u32,
    /// False if the counts cover only some parts of the census.
    pub complete: bool,
    /// The rule set.
    pub rules: Rules,
    /// The size of the board.
    pub n: usize,
    /// The number of pieces.
    pub k: usize,
    /// The judge's colour numbers, row by row.
    pub board: Vec<Vec<u8>>,
    /// How many starts were decided.
    pub starts: u64,
    /// The starts that end, however late.
    pub ends: u64,
    /// The starts that end after turn 1000, which `ends` includes.
    pub ends_late: u64,
    /// The starts that loop.
    pub loops: u64,
    /// The distinct cycles that the starts reach.
    pub cycles: u64,
    /// The latest end turn, or 0 if no start ends.
    pub longest_game: u64,
    /// The longest tail, or 0 if no start loops.
    pub longest_tail: u64,
    /// The longest period, or 0 if no start loops.
    pub longest_period: u64,
    /// A start for each of those three.
    pub witnesses: Witnesses,
    /// The cycles that the most starts reach, largest first.
    pub basins: Vec<Basin>,
    /// How many starts have a piece on any one cell.
    pub starts_per_cell: u64,
    /// How many of those end, row by row.
    pub ends_by_cell: Vec<Vec<u64>>,
    /// Starts by end turn.
    pub end_turns: BTreeMap<u64, u64>,
    /// Looping starts by tail.
    pub tails: BTreeMap<u64, u64>,
    /// Looping starts by period.
    pub periods: BTreeMap<u64, u64>,
}

/// A start that reaches each extreme of a [`Census`], if any does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Witnesses {
    /// A start with the latest end turn.
    pub longest_game: Option<Game>,
    /// A start with the longest tail.
    pub longest_tail: Option<Game>,
    /// A start with the longest period.
    pub longest_period: Option<Game>,
}

/// One cycle of a [`Census`], and the starts that reach it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Basin {
    /// How many starts reach it.
    pub starts: u64,
    /// Its length in turns.
    pub period: u64,
    /// One of those starts.
    pub game: Game,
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

    /// Adds the census of other parts of the same job. Ties go to the least code, so the order
    /// makes no difference.
    pub fn merge(&mut self, other: Self) {
        self.starts += other.starts;
        self.complete = count_starts(self.n, self.k) == self.starts.into();
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        self.cycles += other.cycles;
        self.starts_per_cell += other.starts_per_cell;

        let (ours, theirs) = (&mut self.witnesses, other.witnesses);
        keep_longer(
            (&mut self.longest_game, &mut ours.longest_game),
            (other.longest_game, theirs.longest_game),
        );
        keep_longer(
            (&mut self.longest_tail, &mut ours.longest_tail),
            (other.longest_tail, theirs.longest_tail),
        );
        keep_longer(
            (&mut self.longest_period, &mut ours.longest_period),
            (other.longest_period, theirs.longest_period),
        );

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
