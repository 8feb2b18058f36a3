//! Runs a program on many games at once, with results that do not depend on the thread count.
//!
//! Copies of a right program can fail when they run side by side: they may share a file, or be too
//! slow on a shared processor. So a failure counts only once it is seen with nothing beside it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::program::{Program, ProgramError, Reply, Run};
use super::sample::Sample;
use crate::jobs::map_in_order;

/// A program, and how many copies of it may run at once.
pub(crate) struct Runner<'a> {
    pub(super) program: &'a Program,
    interrupted: &'a AtomicBool,
    threads: usize,
    /// Whether a run that failed beside others went differently alone. From then on, one copy runs.
    pub(crate) has_seen_interference: bool,
}

/// When to give up. `None` is never.
#[derive(Clone, Copy, Default)]
pub(super) struct Deadline {
    /// No run starts after this, but those under way go on, as one may be hanging.
    pub(super) to_start: Option<Instant>,
    /// Every run is abandoned at this time.
    pub(super) to_finish: Option<Instant>,
}

/// Whether a run is the last that is wanted.
pub(super) type IsLast<'a> = &'a (dyn Fn(&Run) -> bool + Sync);

impl<'a> Runner<'a> {
    pub(crate) fn new(program: &'a Program, threads: usize, interrupted: &'a AtomicBool) -> Self {
        Self { program, interrupted, threads, has_seen_interference: false }
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// The runs on the first games, in order, up to and including the first that `is_last`.
    /// There are fewer if the deadline or an interrupt comes first.
    pub(super) fn run_until(
        &mut self,
        samples: &[Sample],
        deadline: Deadline,
        is_last: IsLast<'_>,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Vec<Run>, ProgramError> {
        let mut runs = self.run_together(samples, deadline, is_last, tick)?;
        if self.threads.min(samples.len()) == 1 {
            return Ok(runs);
        }
        for index in 0..runs.len() {
            if !runs[index].is_wrong() {
                continue;
            }
            let deadline_to_confirm = Deadline { to_start: None, ..deadline };
            let alone =
                self.run_together(&samples[index..=index], deadline_to_confirm, is_last, tick)?;
            match alone.first().map(|run| run.reply) {
                None => return Ok(runs.drain(..index).collect()),
                // To confirm every time-out would double the wait, so later runs are alone at once.
                Some(Reply::TimeOut) if runs[index].reply == Reply::TimeOut => self.threads = 1,
                Some(reply) if reply == runs[index].reply => {}
                Some(_) => {
                    (self.threads, self.has_seen_interference) = (1, true);
                    return self.run_together(samples, deadline, is_last, tick);
                }
            }
        }
        Ok(runs)
    }

    /// As [`run_until`](Self::run_until), but confirms nothing.
    fn run_together(
        &self,
        samples: &[Sample],
        deadline: Deadline,
        is_last: IsLast<'_>,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Vec<Run>, ProgramError> {
        let wanted = AtomicUsize::new(samples.len());
        let run = |&(index, sample): &(usize, &Sample)| {
            let is_unwanted = || {
                index >= wanted.load(Relaxed)
                    || self.is_interrupted()
                    || has_passed(deadline.to_finish)
            };
            if is_unwanted() || has_passed(deadline.to_start) {
                return None;
            }
            let mut run = self.program.run("", sample, is_unwanted).transpose()?;
            if run.as_ref().map_or(true, is_last) {
                wanted.fetch_min(index + 1, Relaxed);
            }
            // Standard error can be long, and nobody reads that of a run that went well.
            if let Some(run) = run.as_mut().ok().filter(|run| !run.is_wrong()) {
                run.stderr = String::new();
            }
            tick();
            Some(run)
        };
        let runs = map_in_order(&Vec::from_iter(samples.iter().enumerate()), 1, self.threads, run);
        runs.into_iter().take(wanted.into_inner()).map_while(|run| run).collect()
    }
}

pub(super) fn has_passed(time: Option<Instant>) -> bool {
    time.is_some_and(|time| Instant::now() >= time)
}
