//! The census of one board that finds only the starts that end. Users store its JSON, so version 1
//! only gains keys.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::error::{CensusError, check_pieces};
use super::parts::{in_any_order, keep_longer, witnesses};
use super::summary::{Census, count_starts};
use crate::endings::{BoardSearch, EndTurns};
use crate::game::{Board, Game, JUDGE_TURN_LIMIT, Rules};
use crate::job::{Control, JobError};

/// The most time of one core that a census may be expected to take, over all its shards.
const LONGEST_RUN: Duration = Duration::from_hours(10 * 365 * 24);
/// With no more starts than this, even meeting them all is well within that.
const SURELY_FEW_STARTS: u64 = 1 << 40;

/// Finds every start that ends on one board by undoing moves, which proves that the others loop.
///
/// It keeps no table, so it takes a board of any size, and learns nothing of tails and periods.
///
/// ```
/// use stackloop::{Board, Colour, Control, EndingsCensus, Outcome, Rules};
///
/// let board = Board::from_fn(4, |row, _| if row == 2 { Colour::Red } else { Colour::White })?;
/// let endings = EndingsCensus::new(&board, 4, Rules::P17837)?.run(&Control::new())?;
/// assert_eq!(endings.ends + endings.loops, 11_182_080);
/// let verdict = stackloop::decide(&endings.witness.unwrap(), Rules::P17837);
/// assert_eq!(verdict.outcome(), Outcome::Ends { turn: endings.longest_game });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct EndingsCensus {
    search: BoardSearch,
    rules: Rules,
}

/// Exact counts of the starts that end on one board, from an [`EndingsCensus`]. It prints as a
/// summary in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Endings {
    pub(crate) version: u32,
    kind: Kind,
    /// False if only some parts were searched. Then only the starts that were met are counted, and
    /// none is known to loop.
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
    /// The latest end turn, or 0 if no start ends.
    pub longest_game: u64,
    /// A start that ends on that turn.
    #[serde(rename = "witnesses", with = "witnesses")]
    pub witness: Option<Game>,
    /// How many starts have a piece on any one cell.
    pub starts_per_cell: u64,
    /// How many of those end, row by row.
    pub ends_by_cell: Vec<Vec<u64>>,
    /// Starts by end turn.
    pub end_turns: EndTurns,
    parts_done: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    EndingsOnly,
}

impl EndingsCensus {
    /// Plans the census of so many pieces.
    ///
    /// # Errors
    /// If the pieces do not fit the board, the counts do not fit in 64 bits, or the
    /// [estimate](Self::estimate) is past ten years.
    pub fn new(board: &Board, pieces: usize, rules: Rules) -> Result<Self, CensusError> {
        check_pieces(board.size(), pieces)?;
        let starts = count_starts(board.size(), pieces);
        let starts = u64::try_from(starts).map_err(|_| CensusError::TooManyStarts { starts })?;
        let job = Self { search: BoardSearch::new(board.clone(), pieces, rules), rules };
        match (starts > SURELY_FEW_STARTS).then(|| job.estimate()) {
            Some(estimate) if estimate > LONGEST_RUN => {
                Err(CensusError::TooLong { estimate, limit: LONGEST_RUN })
            }
            _ => Ok(job),
        }
    }

    /// Roughly how long one core takes for the whole census. It searches back from a fixed sample
    /// of endings for about a tenth of a second, and gives the same answer on every machine.
    pub fn estimate(&self) -> Duration {
        Duration::try_from_secs_f64(self.search.estimate_seconds()).unwrap_or(Duration::MAX)
    }

    /// How many starts the whole census decides.
    pub fn starts(&self) -> u64 {
        count_starts(self.search.board.size(), self.search.pieces) as u64
    }

    /// How many parts the census has. Progress is reported in parts.
    pub fn parts(&self) -> u64 {
        BoardSearch::parts(self.search.board.size(), self.search.pieces)
    }

    /// The result of no parts, to [`merge`](Endings::merge) parts into.
    pub fn empty(&self) -> Endings {
        let Census { version, n, k, board, ends_by_cell, .. } =
            Census::empty(&self.search.board, self.search.pieces, self.rules);
        Endings {
            version,
            kind: Kind::EndingsOnly,
            complete: false,
            rules: self.rules,
            n,
            k,
            board,
            starts: 0,
            ends: 0,
            ends_late: 0,
            loops: 0,
            longest_game: 0,
            witness: None,
            starts_per_cell: self.starts() / n.pow(2) as u64 * k as u64,
            ends_by_cell,
            end_turns: EndTurns::default(),
            parts_done: 0,
        }
    }

    /// Finds every start that ends.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the threads.
    pub fn run(&self, control: &Control<'_>) -> Result<Endings, JobError> {
        let mut endings = self.empty();
        self.stream(0..self.parts(), control, |_, part| {
            endings.merge(part);
            Ok::<(), JobError>(())
        })?;
        Ok(endings)
    }

    /// Gives `each` the number and the result of each of these parts, in no fixed order.
    ///
    /// # Errors
    /// An error of `each`, or as for [`run`](Self::run).
    ///
    /// # Panics
    /// If there is no such part. They count from 0.
    pub fn stream<E: From<JobError> + Send>(
        &self,
        parts: impl Iterator<Item = u64> + Send,
        control: &Control<'_>,
        each: impl FnMut(u64, Endings) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        in_any_order(parts, control, |part, stop| self.part(part, stop), each)
    }

    fn part(&self, part: u64, stop: &dyn Fn() -> bool) -> Option<Endings> {
        assert!(part < self.parts(), "there is no part {part}");
        let found = self.search.part(part, stop)?;
        let end_turns = found.ends.end_turns;
        let mut endings = Endings {
            ends: end_turns.after(0),
            ends_late: end_turns.after(JUDGE_TURN_LIMIT),
            longest_game: end_turns.last(),
            witness: found.ends.longest,
            ends_by_cell: found.by_cell.chunks(self.search.board.size()).map(Vec::from).collect(),
            end_turns,
            parts_done: 1,
            ..self.empty()
        };
        endings.conclude();
        Some(endings)
    }
}

impl fmt::Debug for EndingsCensus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BoardSearch { board, pieces, .. } = &self.search;
        f.debug_tuple("EndingsCensus").field(board).field(pieces).field(&self.rules).finish()
    }
}

impl Endings {
    /// Adds the result of other parts of the same census. The order makes no difference.
    pub fn merge(&mut self, other: Self) {
        self.parts_done += other.parts_done;
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.end_turns.merge(other.end_turns);
        keep_longer(
            (&mut self.longest_game, &mut self.witness),
            (other.longest_game, other.witness),
        );
        let cells = self.ends_by_cell.iter_mut().flatten();
        for (ours, theirs) in cells.zip(other.ends_by_cell.into_iter().flatten()) {
            *ours += theirs;
        }
        self.conclude();
    }

    /// Once every ending has been searched, each start that was not met loops.
    fn conclude(&mut self) {
        self.complete = self.parts_done == BoardSearch::parts(self.n, self.k);
        self.starts = if self.complete { count_starts(self.n, self.k) as u64 } else { self.ends };
        self.loops = self.starts.strict_sub(self.ends);
    }
}
