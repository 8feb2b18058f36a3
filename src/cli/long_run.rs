//! What `batch`, `sweep` and `census` share: their flags, progress and endings.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use indicatif::{ProgressBar, ProgressDrawTarget};

use super::flags::{self, ByteOrderMark, Simd, Threads};
use super::{Failure, Status, signals, terminal};
use crate::batch::Batch;
use crate::decide::InstructionSet;
use crate::format::text::{counted, grouped};
use crate::game::Rules;
use crate::job::{Control, JobError};
use crate::run::{
    self, Counts, Destination, Gaps, Identify, Identity, JobKind, Part, RunError, Shard,
};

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
    #[arg(long, value_name = "I/N", conflicts_with = "bom")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub(super) mark: ByteOrderMark,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    simd: Simd,
}

impl LongRun {
    pub(super) fn shard(&self) -> Shard {
        self.destination().share()
    }

    pub(super) fn instructions(&self) -> Result<InstructionSet, Failure> {
        self.simd.instructions()
    }

    fn destination(&self) -> Destination {
        let Self { shard, resume, .. } = *self;
        Destination { path: self.output.clone(), shard, resume, opening: self.mark.opening() }
    }

    pub(super) fn refuse_overwrite(&self, inputs: &[PathBuf]) -> Result<(), RunError> {
        run::refuse_overwrite(self.output.as_deref(), inputs.iter().map(PathBuf::as_path))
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

    /// The flags that decide a batch's results. Checkpoints and parts store these names.
    pub(super) fn identity_of(&self, batch: &Batch) -> Identity {
        self.mark
            .identify(Identity::default())
            .with_list("--rules", &batch.rules)
            .with("--method", batch.decider.strategy.name())
            .with("--max-turns", batch.decider.max_turns)
    }

    /// The part that this shard has already written, if `--resume` was given.
    pub(super) fn finished_part(&self, kind: JobKind, identify: Identify<'_>) -> Option<Part> {
        self.destination().finished_part(kind, identify)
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
        let interrupted = signals::catch_interrupts_briefly();
        let stop = || interrupted.load(Ordering::Relaxed);
        let result =
            job(&destination, &self.threads.control().stop_when(&stop).on_progress(&progress));
        bar.finish_and_clear();
        match result {
            Err(RunError::Job(JobError::Stopped)) => {
                Status::interrupted(match destination.unfinished() {
                    Some(_) => "the same command with --resume goes on from here",
                    None => "the output is incomplete; a run with -o FILE can be resumed",
                });
                Ok(None)
            }
            result => Ok(Some(result?)),
        }
    }
}

/// Says that a shard has nothing left to do, and gives the status that its part stands for.
pub(super) fn already_done(gaps: Gaps) -> Status {
    terminal::note("this shard is already done");
    warn_of(gaps);
    match gaps {
        Gaps { errors: 1.., .. } => Status::Trouble,
        Gaps { undecided: 1.., .. } => Status::Incomplete,
        _ => Status::Done,
    }
}

pub(super) fn warn_of(gaps: Gaps) {
    for (count, noun) in [(gaps.errors, "error row"), (gaps.undecided, "undecided outcome")] {
        if count > 0 {
            terminal::warning(format_args!("the result has {}", counted(count, noun)));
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
