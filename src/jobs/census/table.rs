//! The table census: the units of a board, one after another, each on all threads.

use super::count::count_unit;
use super::error::{CensusError, check_pieces};
use super::space::Space;
use super::state_table::{BYTES_PER_STATE, MAX_STATES, StateTable};
use super::summary::{CellCounts, Census, CensusKind, LoopCounts};
use super::units::Units;
use crate::engine::decide::InstructionSet;
use crate::engine::endings::count_starts;
use crate::engine::game::{Board, MAX_SIZE, Rules};
use crate::jobs::{Control, JobError};

/// What a run needs besides its table.
const OTHER_MEMORY: u64 = 16 << 20;

/// Decides every start on one board, with a table of all its states.
///
/// A start is an ordered choice of distinct cells, blue ones too, with any directions.
///
/// ```
/// use stackloop::{Board, Colour, Control, Rules, TableCensus};
///
/// let board = Board::from_fn(2, |_, _| Colour::White)?;
/// let census = TableCensus::new(&board, 4, Rules::P17837, 1 << 30)?.run(&Control::new())?;
/// assert_eq!((census.starts, census.ends + census.loops), (6144, 6144));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct TableCensus {
    board: Board,
    pieces: usize,
    pub(super) rules: Rules,
    pub(super) instructions: InstructionSet,
    states: usize,
}

impl TableCensus {
    /// Plans the census of so many pieces, in at most `allowed` bytes of memory.
    ///
    /// # Errors
    /// If the pieces do not fit the board, or the table does not fit the memory.
    pub fn new(
        board: &Board,
        pieces: usize,
        rules: Rules,
        allowed: u64,
    ) -> Result<Self, CensusError> {
        check_pieces(board.size(), pieces)?;
        let (starts, states) = (count_starts(board.size(), pieces), Space::size_for(board, pieces));
        if states > MAX_STATES.into() {
            return Err(CensusError::TooLarge { starts, states });
        }
        let (board, instructions) = (board.clone(), InstructionSet::best());
        let job = Self { board, pieces, rules, instructions, states: states as usize };
        match job.memory() {
            needed if needed > allowed => Err(CensusError::Memory { starts, needed, allowed }),
            _ => Ok(job),
        }
    }

    /// Picks the vector instructions. A set that this machine lacks counts as off.
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// The bytes that the run needs, however many threads it has.
    pub fn memory(&self) -> u64 {
        self.states as u64 * BYTES_PER_STATE + OTHER_MEMORY
    }

    /// How many starts the whole census decides.
    pub fn starts(&self) -> u64 {
        count_starts(self.board.size(), self.pieces) as u64
    }

    /// Counts every start.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the memory or the threads.
    pub fn run(&self, control: &Control<'_>) -> Result<Census, JobError> {
        self.count_all(control)
    }

    /// Gives `each` the number, the settled table and the counts of each of these units in turn.
    pub(super) fn settle_each<E: From<JobError>>(
        &self,
        units: impl Iterator<Item = u64>,
        control: &Control<'_>,
        mut each: impl FnMut(u64, &Space<'_>, &StateTable, Census) -> Result<(), E>,
    ) -> Result<(), E> {
        let (pool, level) = (control.pool()?, self.instructions.level());
        let mut table = pool.install(|| StateTable::new(self.states)).map_err(JobError::from)?;
        for unit in units {
            let space = Space::new(&self.board, self.pieces, unit);
            let census =
                pool.install(|| count_unit(&space, self.rules, level, &mut table, control));
            each(unit, &space, &table, census.ok_or(JobError::Stopped)?)?;
        }
        Ok(())
    }
}

/// A unit is one choice of each piece's axis. All have equally many starts.
impl Units for TableCensus {
    fn units(&self) -> u64 {
        1 << self.pieces
    }

    fn empty(&self) -> Census {
        let cells = CellCounts::new(&self.board, &[0; MAX_SIZE * MAX_SIZE]);
        let kind = CensusKind::Table { cells, loops: LoopCounts::default() };
        Census::empty(self.board.size(), self.pieces, self.rules, kind)
    }

    fn count_each<E: From<JobError> + Send>(
        &self,
        units: impl Iterator<Item = u64> + Send,
        control: &Control<'_>,
        mut each: impl FnMut(u64, Census) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut starts = 0;
        self.settle_each(units, control, |unit, _, _, census| {
            starts += census.starts;
            control.report(starts);
            each(unit, census)
        })
    }
}
