//! What the lists of starts, of cycles and of boards have in common.

use std::ops::Range;

use crate::jobs::{Control, JobError};

/// A list that falls into numbered units, each with its rows in a fixed order. Checkpoints and
/// shards store the numbers, so the rows of each unit and their order must not change.
pub(crate) trait List: Sync {
    type Item: Send;

    fn units(&self) -> u64;

    /// Roughly how long a unit takes, relative to the others. Shards get equal sums of this.
    #[cfg(feature = "cli")]
    fn cost(&self, _unit: u64) -> u64 {
        1
    }

    /// Has `convert` turn some rows at a time into a value, on any thread, and gives `each` those
    /// values in order, with `None` after the last of each unit.
    fn stream<T: Send, E: From<JobError> + Send>(
        &self,
        units: Range<u64>,
        control: &Control<'_>,
        convert: impl Fn(Vec<Self::Item>) -> T + Sync,
        each: impl FnMut(Option<T>) -> Result<(), E> + Send,
    ) -> Result<(), E>;

    /// Gives `each` the rows in order, up to a limit.
    fn list(
        &self,
        mut limit: u64,
        control: &Control<'_>,
        mut each: impl FnMut(Self::Item) + Send,
    ) -> Result<(), JobError> {
        let take = |rows: Option<Vec<Self::Item>>| {
            for row in rows.into_iter().flatten().take(limit.try_into().unwrap_or(usize::MAX)) {
                each(row);
                limit -= 1;
            }
            if limit == 0 { Err(JobError::Stopped) } else { Ok(()) }
        };
        let result = self.stream(0..self.units(), control, |rows| rows, take);
        if limit == 0 { Ok(()) } else { result }
    }
}
