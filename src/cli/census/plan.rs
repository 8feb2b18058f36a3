//! Planning the census of one board, and what to advise when it is refused.

use std::time::Duration;

use super::Args;
use crate::census::{CensusError, EndingsCensus, TableCensus};
use crate::cli::Failure;
use crate::game::Board;

/// One shard is refused if one core is expected to need longer for it than this.
const LONGEST_SHARD: Duration = Duration::from_hours(30 * 24);

impl Args {
    pub(super) fn plan_table(&self, board: &Board) -> Result<TableCensus, Failure> {
        let job = TableCensus::new(board, self.pieces, self.rules.0[0], self.memory);
        Ok(job.map_err(|error| self.refusal(error))?.instructions(self.long.instructions()?))
    }

    /// Also gives the time that one core needs for this shard.
    pub(super) fn plan_endings(&self, board: &Board) -> Result<(EndingsCensus, Duration), Failure> {
        let job = EndingsCensus::new(board, self.pieces, self.rules.0[0])
            .map_err(|error| self.refusal(error))?;
        let share = self.long.shard().share_of(job.parts()) as f64 / job.parts() as f64;
        match job.estimate().mul_f64(share) {
            estimate if estimate <= LONGEST_SHARD => Ok((job, estimate)),
            estimate => Err(Failure::with_hint(
                CensusError::TooLong { estimate, limit: LONGEST_SHARD },
                format_args!("split it into more runs with --shard, {}", self.smaller_jobs()),
            )),
        }
    }

    /// Says what to do instead of a census that does not fit.
    pub(super) fn refusal(&self, error: CensusError) -> Failure {
        let (endings, smaller) =
            ("find the starts that end with --endings-only", self.smaller_jobs());
        let hint = match error {
            CensusError::Memory { needed, .. } => {
                format!("allow --memory {}M, {endings}, {smaller}", needed.div_ceil(1 << 20))
            }
            CensusError::TooLarge { .. } => format!("{endings}, {smaller}"),
            CensusError::TooLong { .. } | CensusError::TooManyStarts { .. } => smaller,
            CensusError::TooManyBoards { size } => {
                format!(
                    "count some of them: stackloop census --endings-only --random --size {size} --count 100 --rules both"
                )
            }
            _ => return error.into(),
        };
        Failure::with_hint(error, hint)
    }

    fn smaller_jobs(&self) -> String {
        format!(
            "use fewer --pieces, or sample the starts on this board: \
             stackloop sweep --board FILE --pieces {} --count 1e6 -o tally.csv",
            self.pieces
        )
    }
}
