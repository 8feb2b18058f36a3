//! What `batch`, `sweep` and `census` share: their flags, progress and endings.

use std::io::IsTerminal;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressDrawTarget};

use super::flags::{self, Simd, Threads};
use super::{Failure, Status, terminal};
use crate::batch::Counts;
use crate::decide::InstructionSet;
use crate::format::text::{counted, grouped};
use crate::game::Rules;
use crate::run::{Control, Destination, RunError, Shard};

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub(super) struct LongRun {
    /// Write here, whole or not at all [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    pub(super) output: Option<PathBuf>,
    /// Go on where an interrupted run of the same command stopped, if there was one
    #[arg(long, requires = "output")]
    resume: bool,
    /// Do only share I of N, and write a part for `merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    simd: Simd,
}

impl LongRun {
    pub(super) fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    pub(super) fn instructions(&self) -> Result<InstructionSet, Failure> {
        self.simd.instructions()
    }

    fn destination(&self) -> Destination {
        Destination { path: self.output.clone(), shard: self.shard, resume: self.resume }
    }

    /// The seed that was given, or that the run to resume had, or else a new one.
    pub(super) fn seed(&self, given: Option<u64>) -> Result<u64, Failure> {
        if given.is_none() && self.shard.is_some() {
            return Err(Failure::new(
                "--shard needs --seed, so that all shards draw the same games",
            ));
        }
        let earlier = || self.destination().unfinished()?.get("--seed")?.parse().ok();
        Ok(flags::seed_or_new(given.or_else(|| self.resume.then(earlier).flatten())))
    }

    /// A bar for a job that writes as it goes. It is hidden if it would be left among the results.
    pub(super) fn games_bar(&self, games: Option<u64>) -> ProgressBar {
        let bar = terminal::progress_bar(games, "games");
        if self.output.is_none() && std::io::stdout().is_terminal() {
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        bar
    }

    /// Runs a job under a progress bar, and gives its result unless it was interrupted.
    pub(super) fn run<T>(
        &self,
        bar: &ProgressBar,
        job: impl FnOnce(&Destination, &Control<'_>) -> Result<T, RunError>,
    ) -> Result<Option<T>, Failure> {
        let destination = self.destination();
        match (destination.unfinished(), self.resume) {
            (Some(_), true) => terminal::note("resuming an unfinished run"),
            (Some(_), false) => terminal::warning(
                "replacing an unfinished run to this output, since --resume was not given",
            ),
            (None, _) => {}
        }

        let progress = |done: u64| {
            let is_first = bar.position() == 0;
            bar.set_position(done);
            // What an earlier run did must not count towards the rate.
            if is_first && self.resume {
                bar.reset_eta();
            }
        };
        let interrupt = terminal::catch_interrupts_briefly();
        let result = job(
            &destination,
            &Control { pool: &self.threads.pool()?, interrupt, progress: &progress },
        );
        bar.finish_and_clear();
        match result {
            Err(RunError::Interrupted) => {
                terminal::interrupted(match destination.unfinished() {
                    Some(_) => "the same command with --resume goes on from here",
                    None => "the output is incomplete; a run with -o FILE can be resumed",
                });
                Ok(None)
            }
            result => Ok(Some(result?)),
        }
    }
}

/// Sums up a run, on a terminal, and says if games were left undecided.
pub(super) fn summarise(counts: &Counts, rules: &[Rules], bar: &ProgressBar) -> Status {
    if terminal::is_watched() {
        let seconds = bar.elapsed().as_secs_f64();
        terminal::note(format_args!("{} in {seconds:.2} s", counted(counts.games, "game")));
        for (rules, found) in rules.iter().zip(&counts.outcomes) {
            let [ends, late, loops] = [found.ends, found.ends_late, found.loops].map(grouped);
            terminal::note(format_args!(
                "  {rules}: {ends} end ({late} after turn 1000), {loops} loop"
            ));
        }
    }
    match counts.outcomes.iter().map(|found| found.undecided).sum() {
        0_u64 => Status::Done,
        undecided => {
            terminal::warning(format_args!(
                "{} undecided; a larger --max-turns looks further",
                counted(undecided, "outcome")
            ));
            Status::Incomplete
        }
    }
}
