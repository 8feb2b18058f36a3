//! The result of any census, and how the counts of its units add up.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::engine::endings::{BoardSearch, Ends, count_starts};
use crate::engine::game::{Board, Game, JUDGE_TURN_LIMIT, Rules};
use crate::engine::histogram::Histogram;

/// How many of the largest basins a census lists.
pub(super) const LISTED_BASINS: usize = 10;

/// Exact counts over every start of `k` pieces, on one board or on all boards of a size.
///
/// It prints as a summary in words. With serde it is the JSON of `docs/census.md`, which is refused
/// if its counts do not add up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Whether every start is counted. Only one shard of the command counts fewer.
    pub complete: bool,
    /// The rule set.
    pub rules: Rules,
    /// The size of the board.
    pub n: usize,
    /// The number of pieces.
    pub k: usize,
    /// How many boards the starts are on.
    pub boards: u64,
    /// How many starts were decided.
    pub starts: u64,
    /// The starts that end, however late.
    pub ends: u64,
    /// The starts that end after turn 1000, which `ends` includes.
    pub ends_late: u64,
    /// The starts that are known to loop.
    pub loops: u64,
    /// The latest end turn, or 0 if no start ends.
    pub longest_game: u64,
    /// How many starts end on each turn.
    pub end_turns: Histogram,
    /// A start for each extreme that the census found.
    pub witnesses: Witnesses,
    /// The counts of each layout of blue cells whose boards were all counted, in alphabetical
    /// order. The command's JSON leaves these to its `layouts.csv`.
    pub layouts: Vec<LayoutCounts>,
    /// The job that made the census, with the counts that only that job gives.
    pub kind: CensusKind,
}

/// The job that made a [`Census`], with the counts that only that job gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum CensusKind {
    /// A [`TableCensus`](crate::TableCensus), which alone learns what the looping starts do.
    #[non_exhaustive]
    Table { cells: CellCounts, loops: LoopCounts },
    /// An [`EndingsCensus`](crate::EndingsCensus), with how many of its units of work are done.
    #[non_exhaustive]
    EndingsOnly { cells: CellCounts, units_done: u64 },
    /// An [`AllBoardsCensus`](crate::AllBoardsCensus), with the counts for each number of blue
    /// cells, and within that for each number of red ones.
    #[non_exhaustive]
    AllBoards { by_colours: Vec<ColourCounts> },
}

/// The board of a [`Census`], and its starts by the cells that their pieces are on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellCounts {
    /// The board.
    pub board: Board,
    /// How many starts have a piece on any one cell.
    pub starts_per_cell: u64,
    /// How many of those end, for each cell, row by row.
    pub ends_by_cell: Vec<Vec<u64>>,
}

/// What the looping starts of a [`Census`] do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoopCounts {
    /// How many distinct cycles they reach.
    pub cycles: u64,
    /// How many of them have each tail.
    pub tails: Histogram,
    /// How many of them have each period.
    pub periods: Histogram,
    /// The cycles that the most starts reach, largest first.
    pub basins: Vec<Basin>,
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
    /// The census of no starts.
    pub(super) fn empty(size: usize, pieces: usize, rules: Rules, kind: CensusKind) -> Self {
        let mut census = Self {
            complete: false,
            rules,
            n: size,
            k: pieces,
            boards: u64::from(kind.cells().is_some()),
            starts: 0,
            ends: 0,
            ends_late: 0,
            loops: 0,
            longest_game: 0,
            end_turns: Histogram::default(),
            witnesses: Witnesses::default(),
            layouts: Vec::new(),
            kind,
        };
        census.derive_totals();
        census
    }

    /// Completes the counts of one unit with the starts that end.
    pub(super) fn with_ends(mut self, Ends { end_turns, longest }: Ends) -> Self {
        (self.ends, self.ends_late) = (end_turns.total(), end_turns.after(JUDGE_TURN_LIMIT.into()));
        self.longest_game = greatest(&end_turns);
        (self.end_turns, self.witnesses.longest_game) = (end_turns, longest);
        self.derive_totals();
        self
    }

    /// Adds the counts of other units of the same job. The order makes no difference.
    pub(crate) fn add(&mut self, other: Self) {
        use CensusKind::{AllBoards, EndingsOnly, Table};

        let (ours, theirs) = (&mut self.witnesses, other.witnesses);
        let end_turns = (&mut self.end_turns, &other.end_turns);
        merge_with_witness(end_turns, &mut ours.longest_game, theirs.longest_game);
        self.longest_game = self.longest_game.max(other.longest_game);
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        for counts in other.layouts {
            let place = self.layouts.partition_point(|ours| ours.layout < counts.layout);
            self.layouts.insert(place, counts);
        }

        match (&mut self.kind, other.kind) {
            (Table { cells, loops }, Table { cells: more_cells, loops: more }) => {
                cells.add(more_cells);
                loops.cycles += more.cycles;
                let (tails, periods) = (&mut loops.tails, &mut loops.periods);
                merge_with_witness(
                    (tails, &more.tails),
                    &mut ours.longest_tail,
                    theirs.longest_tail,
                );
                let periods = (periods, &more.periods);
                merge_with_witness(periods, &mut ours.longest_period, theirs.longest_period);
                let rank =
                    |basin: &Basin| (Reverse((basin.starts, basin.period)), basin.game.code());
                loops.basins.extend(more.basins);
                loops.basins.sort_by_cached_key(rank);
                loops.basins.truncate(LISTED_BASINS);
            }
            (EndingsOnly { cells, units_done }, EndingsOnly { cells: more, units_done: units }) => {
                cells.add(more);
                *units_done += units;
            }
            (AllBoards { by_colours }, AllBoards { by_colours: more }) => {
                self.boards += other.boards;
                for (ours, theirs) in by_colours.iter_mut().zip(more) {
                    ours.boards += theirs.boards;
                    ours.starts += theirs.starts;
                    ours.ends += theirs.ends;
                }
            }
            _ => unreachable!("the units of one job are of one kind"),
        }
        self.derive_totals();
    }

    /// How many starts have been decided, and whether those are all.
    pub(super) fn decided_starts(&self) -> (u128, bool) {
        let (per_board, ends) = (count_starts(self.n, self.k), u128::from(self.ends));
        match self.kind {
            CensusKind::Table { .. } => {
                let decided = ends + u128::from(self.loops);
                (decided, decided == per_board)
            }
            // Only once every ending has been searched is a start that was not met known to loop.
            CensusKind::EndingsOnly { units_done, .. } => {
                let is_done = units_done == BoardSearch::units(self.n, self.k);
                (if is_done { per_board } else { ends }, is_done)
            }
            CensusKind::AllBoards { .. } => {
                let is_done = 3_u64.checked_pow(self.n.pow(2) as u32) == Some(self.boards);
                (per_board.saturating_mul(self.boards.into()), is_done)
            }
        }
    }

    fn derive_totals(&mut self) {
        let (decided, complete) = self.decided_starts();
        (self.starts, self.complete) = (decided as u64, complete);
        self.loops = self.starts.strict_sub(self.ends);
        let (cells, covered) = match &mut self.kind {
            CensusKind::Table { cells, .. } => (cells, decided),
            CensusKind::EndingsOnly { cells, .. } => (cells, count_starts(self.n, self.k)),
            CensusKind::AllBoards { .. } => return,
        };
        cells.starts_per_cell = (covered * self.k as u128 / self.n.pow(2) as u128) as u64;
    }

    /// The chance that a random game ends, if each cell is red or blue with these chances.
    ///
    /// # Panics
    /// If this is the census of one board.
    pub fn share_that_ends(&self, red: f64, blue: f64) -> f64 {
        let CensusKind::AllBoards { by_colours } = &self.kind else {
            panic!("one board has no chances of colours")
        };
        let white = (1.0 - red - blue).max(0.0);
        let weighted_ends = |counts: &ColourCounts| {
            let whites = self.n.pow(2).saturating_sub(counts.red + counts.blue);
            let chances = [(red, counts.red), (blue, counts.blue), (white, whites)];
            let of_one_board: f64 =
                chances.iter().map(|&(chance, cells)| chance.powi(cells as i32)).product();
            of_one_board * counts.ends as f64
        };
        by_colours.iter().map(weighted_ends).sum::<f64>() / count_starts(self.n, self.k) as f64
    }
}

impl CensusKind {
    /// Its name in JSON and CSV.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Table { .. } => "table",
            Self::EndingsOnly { .. } => "endings-only",
            Self::AllBoards { .. } => "all-boards",
        }
    }

    /// The board and its counts by cell, unless this is a census of all boards.
    pub fn cells(&self) -> Option<&CellCounts> {
        match self {
            Self::Table { cells, .. } | Self::EndingsOnly { cells, .. } => Some(cells),
            Self::AllBoards { .. } => None,
        }
    }

    /// The tails, periods and cycles, if this is a table census.
    pub fn loops(&self) -> Option<&LoopCounts> {
        if let Self::Table { loops, .. } = self { Some(loops) } else { None }
    }
}

impl CellCounts {
    /// Takes the starts that end for each cell in reading order.
    pub(super) fn new(board: &Board, ends: &[u64]) -> Self {
        let ends_by_cell = ends.chunks(board.size()).take(board.size()).map(Vec::from).collect();
        Self { board: board.clone(), starts_per_cell: 0, ends_by_cell }
    }

    fn add(&mut self, other: Self) {
        let ours = self.ends_by_cell.iter_mut().flatten();
        ours.zip(other.ends_by_cell.iter().flatten()).for_each(|(ours, theirs)| *ours += theirs);
    }
}

impl LoopCounts {
    /// The longest tail, or 0 if no start loops.
    pub fn longest_tail(&self) -> u64 {
        greatest(&self.tails)
    }

    /// The longest period, or 0 if no start loops.
    pub fn longest_period(&self) -> u64 {
        greatest(&self.periods)
    }
}

fn greatest(counts: &Histogram) -> u64 {
    counts.max().unwrap_or(0) as u64
}

/// Adds one histogram to another, and keeps the witness of the greatest value. A tie goes to the
/// least code, so that the order of adding makes no difference.
fn merge_with_witness(
    (ours, theirs): (&mut Histogram, &Histogram),
    our_witness: &mut Option<Game>,
    their_witness: Option<Game>,
) {
    let code = |witness: &Option<Game>| witness.as_ref().map(|game| Reverse(game.code()));
    let by_code = || code(&their_witness).cmp(&code(our_witness));
    if theirs.max().cmp(&ours.max()).then_with(by_code).is_gt() {
        *our_witness = their_witness;
    }
    ours.merge(theirs);
}
