//! The census of one board that finds only the starts that end.

use std::time::Duration;

use super::error::{CensusError, check_pieces};
use super::summary::{CellCounts, Census, CensusKind};
use super::units::{Units, in_any_order};
use crate::engine::endings::{BoardSearch, count_starts};
use crate::engine::game::{Board, MAX_SIZE, Rules};
use crate::jobs::{Control, JobError};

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
/// let verdict = stackloop::decide(&endings.witnesses.longest_game.unwrap(), Rules::P17837);
/// assert_eq!(verdict.outcome(), Outcome::Ends { turn: endings.longest_game });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct EndingsCensus {
    search: BoardSearch,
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
        let job = Self { search: BoardSearch::new(board.clone(), pieces, rules) };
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
        self.search.estimate()
    }

    /// How many starts the whole census decides.
    pub fn starts(&self) -> u64 {
        count_starts(self.search.board.size(), self.search.pieces) as u64
    }

    /// Finds every start that ends.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the threads.
    pub fn run(&self, control: &Control<'_>) -> Result<Census, JobError> {
        self.count_all(control)
    }

    fn with_cells(&self, ends_by_cell: &[u64], units_done: u64) -> Census {
        let BoardSearch { board, pieces, rules, .. } = &self.search;
        let cells = CellCounts::new(board, ends_by_cell);
        let kind = CensusKind::EndingsOnly { cells, units_done };
        Census::empty(board.size(), *pieces, *rules, kind)
    }
}

/// A unit is a few of the moves that end a game.
impl Units for EndingsCensus {
    fn units(&self) -> u64 {
        BoardSearch::units(self.search.board.size(), self.search.pieces)
    }

    fn empty(&self) -> Census {
        self.with_cells(&[0; MAX_SIZE * MAX_SIZE], 0)
    }

    fn count_each<E: From<JobError> + Send>(
        &self,
        units: impl Iterator<Item = u64> + Send,
        control: &Control<'_>,
        each: impl FnMut(u64, Census) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let count = |unit, stop: &dyn Fn() -> bool| {
            let found = self.search.count(unit, stop)?;
            Some(self.with_cells(&found.by_cell, 1).with_ends(found.ends))
        };
        in_any_order(units, control, count, each)
    }
}
