//! Runs a program on many games at once, with results that do not depend on the thread count.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use rayon::ThreadPool;

use super::program::{Program, ProgramError, Reply, Run};
use super::sample::Sample;

/// A program and the threads that run it.
pub(crate) struct Runner<'a> {
    pub(crate) program: &'a Program,
    pub(crate) pool: &'a ThreadPool,
    pub(crate) interrupted: &'a AtomicBool,
}

/// When to give up.
#[derive(Clone, Copy)]
pub(super) enum Deadline {
    Never,
    /// Start no run after this, but let those under way finish, as one may be hanging.
    Soft(Instant),
    /// End every run at this time.
    Hard(Instant),
}

impl Runner<'_> {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// The runs on the first games, in order, up to and including the first that `is_last`.
    /// There are fewer if the deadline or an interrupt comes first.
    pub(super) fn run_until(
        &self,
        samples: &[Sample],
        deadline: Deadline,
        is_last: impl Fn(&Sample, &Run) -> bool + Sync,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Run>, ProgramError> {
        let (next, wanted) = (AtomicUsize::new(0), AtomicUsize::new(samples.len()));
        let is_unwanted = |index| {
            index >= wanted.load(Relaxed)
                || self.is_interrupted()
                || matches!(deadline, Deadline::Hard(time) if Instant::now() >= time)
        };
        let run_next = || {
            let index = next.fetch_add(1, Relaxed);
            if is_unwanted(index) || deadline.has_passed() {
                return None;
            }
            let sample = &samples[index];
            let input = sample.game.to_string();
            let mut run = self.program.run(&input, || is_unwanted(index)).transpose()?;
            if run.as_ref().map_or(true, |run| is_last(sample, run)) {
                wanted.fetch_min(index + 1, Relaxed);
            }
            // Standard error can be long, and nobody reads that of a run that went well.
            if let Ok(run) = &mut run
                && run.reply == Reply::Answer(sample.answer())
            {
                run.stderr = String::new();
            }
            tick();
            Some((index, run))
        };
        let by_thread = self.pool.broadcast(|_| std::iter::from_fn(run_next).collect::<Vec<_>>());
        let mut runs: Vec<_> = by_thread.into_iter().flatten().collect();
        runs.sort_by_key(|&(index, _)| index);
        (0..wanted.into_inner())
            .zip(runs)
            .map_while(|(place, (index, run))| (place == index).then_some(run))
            .collect()
    }
}

impl Deadline {
    pub(super) fn has_passed(self) -> bool {
        matches!(self, Self::Soft(time) | Self::Hard(time) if Instant::now() >= time)
    }
}
