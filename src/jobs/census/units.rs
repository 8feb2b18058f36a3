//! The units of work that a census falls into.

use std::sync::Mutex;

use rayon::prelude::*;

use super::summary::Census;
use crate::jobs::{Control, JobError};

/// A census as numbered units, whose counts add up to the whole. Checkpoints and shards store the
/// numbers, so the starts of each unit must not change.
///
/// This is private to the crate, because a sum is true only if it has each unit once.
pub(crate) trait Units: Sync {
    fn units(&self) -> u64;

    /// The sum of no units.
    fn empty(&self) -> Census;

    /// Gives `each` the number and the counts of each of these units, in no fixed order.
    fn count_each<E: From<JobError> + Send>(
        &self,
        units: impl Iterator<Item = u64> + Send,
        control: &Control<'_>,
        each: impl FnMut(u64, Census) -> Result<(), E> + Send,
    ) -> Result<(), E>;

    fn count_all(&self, control: &Control<'_>) -> Result<Census, JobError> {
        let mut sum = self.empty();
        self.count_each(0..self.units(), control, |_, unit| {
            sum.add(unit);
            Ok::<(), JobError>(())
        })?;
        Ok(sum)
    }
}

/// Works on units on all threads, and gives each result to `each` as soon as it is there. Units
/// differ a thousandfold in length, so threads that kept to their order would mostly wait.
pub(super) fn in_any_order<T, E: From<JobError> + Send>(
    units: impl Iterator<Item = u64> + Send,
    control: &Control<'_>,
    work: impl Fn(u64, &dyn Fn() -> bool) -> Option<T> + Sync,
    each: impl FnMut(u64, T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let sink = Mutex::new((0, each));
    let stop = || control.is_stopped();
    control.pool()?.install(|| {
        units.par_bridge().try_for_each(|unit| {
            let result = if stop() { None } else { work(unit, &stop) }.ok_or(JobError::Stopped)?;
            let (done, each) = &mut *sink.lock().map_err(|_| JobError::Stopped)?;
            *done += 1;
            control.report(*done);
            each(unit, result)
        })
    })
}
