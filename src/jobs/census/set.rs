//! The census of each board of a set.

use super::endings::EndingsCensus;
use super::error::CensusError;
use super::summary::Census;
use super::table::TableCensus;
use crate::engine::decide::InstructionSet;
use crate::engine::game::{Board, Rules};
use crate::formats::ReadError;
use crate::jobs::{BoardEntry, Control, JobError};

/// Takes the same census of many boards, one at a time and each on all threads.
///
/// ```
/// use stackloop::{BoardSet, Control, JobError, Rules, SetCensus};
///
/// let boards = BoardSet::open(["examples/late-end.txt", "n1k1-0-11r"])?;
/// let mut late = Vec::new();
/// SetCensus::endings_only(&[Rules::P17837], 4).run(boards.iter(), &Control::new(), |_, found| {
///     late.extend(found.into_iter().map(|(_, census)| census.ok().map(|it| it.ends_late)));
///     Ok::<(), JobError>(())
/// })?;
/// assert_eq!(late, [Some(76_262), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct SetCensus {
    rules: Vec<Rules>,
    pieces: usize,
    /// The most bytes for a table, or `None` to search from the endings.
    memory: Option<u64>,
    instructions: InstructionSet,
}

/// Why one board of a set has no census.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board cannot be read.
    #[error(transparent)]
    Broken(ReadError),
    /// Its census is past a limit.
    #[error(transparent)]
    Refused(CensusError),
}

impl SetCensus {
    /// A [`TableCensus`] of each board under each of these rule sets, in at most so many bytes.
    pub fn tables(rules: &[Rules], pieces: usize, memory: u64) -> Self {
        Self { memory: Some(memory), ..Self::endings_only(rules, pieces) }
    }

    /// An [`EndingsCensus`] of each board under each of these rule sets.
    pub fn endings_only(rules: &[Rules], pieces: usize) -> Self {
        Self { rules: rules.into(), pieces, memory: None, instructions: InstructionSet::best() }
    }

    /// Picks the vector instructions. A set that this machine lacks counts as off.
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// Gives `each` every board in order, with its census under each rule set. A board that has
    /// none does not stop the others. Progress is reported in boards.
    ///
    /// # Errors
    /// The first error of `each`; or if it was stopped, or the system refuses memory or threads.
    pub fn run<E: From<JobError>>(
        &self,
        boards: impl IntoIterator<Item = BoardEntry>,
        control: &Control<'_>,
        mut each: impl FnMut(BoardEntry, Vec<(Rules, Result<Census, BoardError>)>) -> Result<(), E>,
    ) -> Result<(), E> {
        for (done, entry) in (1..).zip(boards) {
            let mut found = Vec::new();
            for &rules in &self.rules {
                found.push(match &entry.board {
                    Ok(board) => (rules, self.count(board, rules, &control.on_progress(&|_| {}))?),
                    Err(error) => (rules, Err(BoardError::Broken(error.clone()))),
                });
            }
            each(entry, found)?;
            control.report(done);
        }
        Ok(())
    }

    fn count(
        &self,
        board: &Board,
        rules: Rules,
        control: &Control<'_>,
    ) -> Result<Result<Census, BoardError>, JobError> {
        let counted = match self.memory {
            None => EndingsCensus::new(board, self.pieces, rules).map(|job| job.run(control)),
            Some(memory) => TableCensus::new(board, self.pieces, rules, memory)
                .map(|job| job.instructions(self.instructions).run(control)),
        };
        counted.map_or_else(|refusal| Ok(Err(BoardError::Refused(refusal))), |run| run.map(Ok))
    }
}
