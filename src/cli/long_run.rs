//! The one driver of every long job, and its flags.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use indicatif::{ProgressBar, ProgressDrawTarget};

use super::flags::{self, ByteOrderMark, Overwrite, Simd, Threads};
use super::long_job::{self, Job};
use super::{Failure, Status, signals, terminal};
use crate::cli::files::{
    self, Identity, JobOutput, OutputGuard, Part, PartLabel, RunError, Shard, Summary,
};
use crate::formats::text::grouped;
use crate::jobs::JobError;
use crate::jobs::batch::Batch;

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub(super) struct LongRun {
    /// Write here, whole or not at all [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    pub(super) output: Option<PathBuf>,
    /// Go on where an interrupted run of the same command stopped, if there was one
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    pub(super) overwrite: Overwrite,
    /// Do only shard I of N, and write a part for `merge`
    #[arg(long, value_name = "I/N", conflicts_with = "bom")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub(super) mark: ByteOrderMark,
    #[command(flatten)]
    pub(super) threads: Threads,
    #[command(flatten)]
    pub(super) simd: Simd,
}

impl LongRun {
    /// Runs a job, or this shard of it, to its end or until it is interrupted.
    pub(super) fn drive<J: Job>(&self, job: &J, guard: &OutputGuard) -> Result<Status, Failure> {
        let label = self.shard.filter(|_| self.writes_part::<J>());
        let label = label.map(|shard| PartLabel { command: J::COMMAND, shard });
        if let Some(summary) = label.and_then(|label| self.finished_part(job, label)) {
            terminal::note("this shard is already done");
            summary.faults.iter().for_each(terminal::warning);
            return Ok(long_job::conclude(&summary, self.shard.is_some()));
        }

        let identify = || job.identity().of_run(J::COMMAND, self.shard);
        let file = guard.resumable_file(self.output.as_deref(), J::WRITES, label, self.resume)?;
        let (header, state) = job.start();
        let mut output = JobOutput::new(file, &identify, state);
        if self.resume && output.resume()? {
            terminal::note("resuming an unfinished run");
        } else {
            let opening = label.map_or(self.mark.opening().into(), PartLabel::header);
            output.restart(&[opening.as_bytes(), &header].concat())?;
        }

        let summary = match self.run_with_progress(job, &mut output) {
            Err(RunError::Job(JobError::Stopped)) => {
                output.save()?;
                return Ok(Status::interrupted(match self.unfinished() {
                    Some(_) => "the same command with --resume goes on from here",
                    None => "the output is incomplete; a run with -o FILE can be resumed",
                }));
            }
            summary => summary?,
        };
        let (mut file, written) = output.into_output();
        if let Some(label) = label {
            file.write(label.trailer(job.identity(), written, &summary).as_bytes())?;
        }
        // A merge needs every part, even one that holds nothing.
        let status = long_job::finish(file, label.is_some() || !summary.has_no_result)?;
        Ok(status.max(long_job::conclude(&summary, self.shard.is_some())))
    }

    /// Runs a job under a progress bar, and stops it on a signal.
    fn run_with_progress<J: Job>(
        &self,
        job: &J,
        output: &mut JobOutput<'_, J::State>,
    ) -> Result<Summary, RunError> {
        let bar = terminal::progress_bar(job.size(self.shard(), 0), J::UNITS);
        // The bar would be left among results that are printed on the way.
        if !J::WRITES_SUM && self.output.is_none() && std::io::stdout().is_terminal() {
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        let progress = |done| self.show_progress(job, &bar, done);
        let interrupted = signals::catch_interrupts_briefly();
        let stop = || interrupted.load(Ordering::Relaxed);
        let control = self.threads.control().stop_when(&stop).on_progress(&progress);
        let summary = job.run(self.shard(), output, &control)?;

        if terminal::is_interactive() && !summary.remarks.is_empty() {
            let (done, seconds) = (grouped(bar.position()), bar.elapsed().as_secs_f64());
            terminal::note(format_args!("{done} {} in {seconds:.2} s", J::UNITS));
            summary.remarks.iter().for_each(|remark| terminal::note(format_args!("  {remark}")));
        }
        Ok(summary)
    }

    fn show_progress<J: Job>(&self, job: &J, bar: &ProgressBar, done: u64) {
        let (is_first, size) = (bar.position() == 0, job.size(self.shard(), done));
        size.inspect(|&size| terminal::set_total(bar, size));
        bar.set_position(done);
        // What an earlier run did must not count towards the rate.
        if is_first && self.resume {
            bar.reset_eta();
        }
        if J::WRITES_SUM && size == Some(done) {
            bar.finish_and_clear();
        }
    }

    /// The summary of the part that this very shard has already written, if it is being resumed.
    fn finished_part(&self, job: &impl Job, label: PartLabel<'_>) -> Option<Summary> {
        let part = Part::open(self.output.as_ref().filter(|_| self.resume)?).ok()?;
        let summary = part.is_from(label, &job.identity()).then(|| part.summary())?;
        summary.ok().filter(|summary| job.is_done_by(summary))
    }

    fn unfinished(&self) -> Option<Identity> {
        files::unfinished_run(self.output.as_ref()?)
    }

    pub(super) fn writes_part<J: Job>(&self) -> bool {
        self.shard.is_some() && (self.output.is_some() || !J::WRITES_SUM)
    }

    /// The shard to do, which is the whole job if none was asked for.
    pub(super) fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// The seed that was given, or that the run to resume had, or else a new one.
    pub(super) fn seed(&self, given: Option<u64>) -> Result<u64, Failure> {
        if given.is_none() && self.shard.is_some() {
            return Err(Failure::new(
                "--shard needs --seed, so that all shards draw the same games",
            ));
        }
        let earlier = || self.unfinished()?.get("--seed")?.parse().ok();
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
}
