//! The result of any census, and how the counts of its units add up.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::engine::endings::{BoardSearch, Ends};
use crate::engine::game::{Board, Game, JUDGE_TURN_LIMIT, Rules};
use crate::engine::histogram::Histogram;

/// How many of the largest basins a census lists.
pub(super) const LISTED_BASINS: usize = 10;

/// How many starts so many pieces have on a board of this size.
pub(crate) fn count_starts(size: usize, pieces: usize) -> u128 {
    (0..pieces).map(|piece| 4 * size.pow(2).saturating_sub(piece) as u128).product()
}

/// Which job made a [`Census`], and so which of its fields are filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CensusKind {
    /// A [`TableCensus`](crate::TableCensus), which alone knows tails, periods and cycles.
    #[default]
    Table,
    /// An [`EndingsCensus`](crate::EndingsCensus).
    EndingsOnly,
    /// An [`AllBoardsCensus`](crate::AllBoardsCensus).
    AllBoards,
}

/// Exact counts over every start of `k` pieces, on one board or on all of a size. It prints as a
/// summary in words. A field that its kind does not fill is empty.
///
/// With serde it is the JSON of `docs/census.md`, which is refused if its counts do not add up.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Census {
    pub(super) version: u32,
    /// What was counted, and how.
    #[serde(default)]
    pub kind: CensusKind,
    /// False for one shard of the command. If that searched from the endings of one board, only
    /// the starts that it met are counted, and none is known to loop.
    pub complete: bool,
    /// The rule set.
    pub rules: Rules,
    /// The size of the board.
    pub n: usize,
    /// The number of pieces.
    pub k: usize,
    /// Of one board: the judge's colour numbers, row by row.
    #[serde(default)]
    pub board: Vec<Vec<u8>>,
    /// Of all boards: how many were counted.
    #[serde(default)]
    pub boards: u64,
    /// How many starts were decided.
    pub starts: u64,
    /// The starts that end, however late.
    pub ends: u64,
    /// The starts that end after turn 1000, which `ends` includes.
    pub ends_late: u64,
    /// The starts that loop.
    pub loops: u64,
    /// The distinct cycles that the starts reach.
    pub cycles: Option<u64>,
    /// The latest end turn, or 0 if no start ends.
    pub longest_game: u64,
    /// The longest tail, or 0 if no start loops.
    pub longest_tail: Option<u64>,
    /// The longest period, or 0 if no start loops.
    pub longest_period: Option<u64>,
    /// A start for each of those three.
    pub witnesses: Witnesses,
    /// The first of them, which every kind has: a start with the latest end turn.
    #[serde(skip)]
    pub witness: Option<Game>,
    /// The cycles that the most starts reach, largest first.
    #[serde(default)]
    pub basins: Vec<Basin>,
    /// Of one board: how many starts have a piece on any one cell.
    #[serde(default)]
    pub starts_per_cell: u64,
    /// How many of those end, row by row.
    #[serde(default)]
    pub ends_by_cell: Vec<Vec<u64>>,
    /// Of all boards: the counts for each number of blue cells, and within that of red ones.
    #[serde(default)]
    pub by_colours: Vec<ColourCounts>,
    /// Starts by end turn.
    pub end_turns: Histogram,
    /// Looping starts by tail.
    #[serde(default)]
    pub tails: Histogram,
    /// Looping starts by period.
    #[serde(default)]
    pub periods: Histogram,
    /// Of all boards: the counts for each layout, in alphabetical order. The command's JSON leaves
    /// these to its `layouts.csv`.
    #[serde(default)]
    pub layouts: Vec<LayoutCounts>,
    /// Of the endings of one board: how many units were searched.
    #[serde(default, rename = "parts_done")]
    pub(super) units_done: u64,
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

/// The boards of a [`Census`] that have so many red and blue cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColourCounts {
    /// The number of red cells.
    pub red: usize,
    /// The number of blue cells.
    pub blue: usize,
    /// How many such boards there are.
    pub boards: u64,
    /// How many starts they have together.
    pub starts: u64,
    /// How many of those end.
    pub ends: u64,
}

/// The boards of a [`Census`] that have one layout of blue cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayoutCounts {
    /// The cells in reading order: `b` for blue, and `.` for red or white.
    pub layout: String,
    /// How many layouts are turns or flips of this one, itself included. All have the same counts.
    pub copies: u64,
    /// The starts that end, over all the boards of one copy.
    pub ends: u64,
    /// The latest end turn, or 0 if no start ends.
    pub longest_game: u64,
    /// How many of `ends` come after turn 1000. A stored part or checkpoint may not say.
    pub ends_late: Option<u64>,
}

impl Census {
    pub(crate) const VERSION: u32 = 1;

    /// The census of no starts.
    pub(super) fn empty(kind: CensusKind, size: usize, pieces: usize, rules: Rules) -> Self {
        let of_loops = (kind == CensusKind::Table).then_some(0);
        Self {
            version: Self::VERSION,
            kind,
            complete: false,
            rules,
            n: size,
            k: pieces,
            board: Vec::new(),
            boards: 0,
            starts: 0,
            ends: 0,
            ends_late: 0,
            loops: 0,
            cycles: of_loops,
            longest_game: 0,
            longest_tail: of_loops,
            longest_period: of_loops,
            witnesses: Witnesses::default(),
            witness: None,
            basins: Vec::new(),
            starts_per_cell: 0,
            ends_by_cell: Vec::new(),
            by_colours: Vec::new(),
            end_turns: Histogram::default(),
            tails: Histogram::default(),
            periods: Histogram::default(),
            layouts: Vec::new(),
            units_done: 0,
        }
    }

    /// The census of no starts on one board.
    pub(super) fn on_board(kind: CensusKind, board: &Board, pieces: usize, rules: Rules) -> Self {
        let size = board.size();
        let mut census = Self::empty(kind, size, pieces, rules);
        census.board = (1..=size).map(|row| board.row(row).into()).collect();
        census.ends_by_cell = vec![vec![0; size]; size];
        census.conclude();
        census
    }

    /// Completes the counts of one unit with the starts that end.
    pub(super) fn with_ends(mut self, Ends { end_turns, longest }: Ends) -> Self {
        (self.ends, self.ends_late) = (end_turns.total(), end_turns.after(JUDGE_TURN_LIMIT.into()));
        self.longest_game = end_turns.max().unwrap_or(0) as u64;
        (self.end_turns, self.witnesses.longest_game) = (end_turns, longest);
        self.conclude();
        self
    }

    /// Adds the counts of other units of the same job. The order makes no difference.
    pub(crate) fn add(&mut self, other: Self) {
        self.units_done += other.units_done;
        self.boards += other.boards;
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        self.cycles = self.cycles.zip(other.cycles).map(|(ours, theirs)| ours + theirs);
        self.end_turns.merge(&other.end_turns);
        self.tails.merge(&other.tails);
        self.periods.merge(&other.periods);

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
        for (ours, theirs) in self.by_colours.iter_mut().zip(other.by_colours) {
            ours.boards += theirs.boards;
            ours.starts += theirs.starts;
            ours.ends += theirs.ends;
        }
        for counts in other.layouts {
            let place = self.layouts.partition_point(|ours| ours.layout < counts.layout);
            self.layouts.insert(place, counts);
        }
        self.conclude();
    }

    /// How many starts have been decided, and how many there are in all.
    pub(super) fn decided_starts(&self) -> (u128, Option<u128>) {
        let (per_board, ends) = (count_starts(self.n, self.k), u128::from(self.ends));
        match self.kind {
            CensusKind::Table => (ends + u128::from(self.loops), Some(per_board)),
            // Only once every ending has been searched is a start that was not met known to loop.
            CensusKind::EndingsOnly if self.units_done == BoardSearch::units(self.n, self.k) => {
                (per_board, Some(per_board))
            }
            CensusKind::EndingsOnly => (ends, None),
            CensusKind::AllBoards => {
                let boards = 3_u128.saturating_pow(self.n.pow(2) as u32);
                (per_board.saturating_mul(self.boards.into()), per_board.checked_mul(boards))
            }
        }
    }

    /// Works out the fields that follow from the others.
    fn conclude(&mut self) {
        let (decided, all) = self.decided_starts();
        (self.starts, self.complete) = (decided as u64, Some(decided) == all);
        self.loops = self.starts.strict_sub(self.ends);
        let covered = match self.kind {
            CensusKind::Table => decided,
            CensusKind::EndingsOnly => count_starts(self.n, self.k),
            CensusKind::AllBoards => 0,
        };
        self.starts_per_cell = (covered * self.k as u128 / self.n.pow(2) as u128) as u64;
        self.witness.clone_from(&self.witnesses.longest_game);
    }

    /// Of all boards: the chance that a random game ends, if each cell is red or blue with these
    /// chances.
    ///
    /// # Panics
    /// If this is the census of one board.
    pub fn share_that_ends(&self, red: f64, blue: f64) -> f64 {
        assert_eq!(self.kind, CensusKind::AllBoards, "one board has no chances of colours");
        let white = (1.0 - red - blue).max(0.0);
        let weighted_ends = |counts: &ColourCounts| {
            let whites = self.n.pow(2).saturating_sub(counts.red + counts.blue);
            let chances = [(red, counts.red), (blue, counts.blue), (white, whites)];
            let of_one_board: f64 =
                chances.iter().map(|&(chance, cells)| chance.powi(cells as i32)).product();
            of_one_board * counts.ends as f64
        };
        self.by_colours.iter().map(weighted_ends).sum::<f64>() / count_starts(self.n, self.k) as f64
    }
}

/// Keeps the longer of two games. A tie goes to the least code, so the order makes no difference.
fn keep_longer<T: Ord + Copy>(ours: (&mut T, &mut Option<Game>), theirs: (T, Option<Game>)) {
    let rank =
        |turns: T, game: &Option<Game>| game.as_ref().map(|game| (turns, Reverse(game.code())));
    if theirs.0 >= *ours.0 && rank(theirs.0, &theirs.1) > rank(*ours.0, ours.1) {
        (*ours.0, *ours.1) = theirs;
    }
}
