//! The shape of a long job. One that has it gets threads, progress, Ctrl-C, `--resume`, `--shard`,
//! `merge` and Dask from [`LongRun`](super::long_run::LongRun).

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Failure, Status, input, terminal};
use crate::cli::files::{
    FileKind, Identity, JobOutput, Output, OutputFolder, Parts, RunError, Shard, Summary,
};
use crate::formats::text::counted;
use crate::jobs::Control;

/// A command whose work can be stopped, resumed and split into shards.
pub(super) trait Job: Sync {
    /// How far the job is. Checkpoints store it, so it may only gain keys.
    type State: Serialize + DeserializeOwned + Send;

    /// Parts and checkpoints store this name.
    const COMMAND: &str;
    /// What progress counts, in the plural.
    const UNITS: &str;
    /// The form of its result, by which an earlier one is recognised and may be replaced.
    const WRITES: FileKind;
    /// Whether the job writes one sum at its end, and nothing on the way. A shard with no `-o`
    /// then prints its own sum and no part.
    const WRITES_SUM: bool = false;

    /// All that decides the result. A part has it as it is after the run.
    fn identity(&self) -> Identity;

    /// The header of the output, and the state before any work.
    fn start(&self) -> (Vec<u8>, Self::State);

    /// How many units this shard has in all, if that can be told once so many are done.
    fn size(&self, shard: Shard, done: u64) -> Option<u64>;

    /// Does the rest of a shard, from the output's state on. Whenever that state goes with the
    /// bytes written, it calls [`JobOutput::checkpoint`]; they must also agree if it is stopped.
    fn run(
        &self,
        shard: Shard,
        output: &mut JobOutput<'_, Self::State>,
        control: &Control<'_>,
    ) -> Result<Summary, RunError>;

    /// Writes the bytes of the unsharded run.
    fn merge(parts: &Parts, merging: &Merging, output: &mut Output) -> Result<(), Failure>;

    /// Whether a part of the same identity, with this summary, leaves nothing to do.
    fn is_done_by(&self, _summary: &Summary) -> bool {
        true
    }
}

/// What `merge` was asked for besides the result.
pub(super) struct Merging {
    pub(super) json: bool,
    pub(super) tables: Option<OutputFolder>,
}

/// Says what is wrong with a result, and gives the exit status for that.
pub(super) fn conclude(summary: &Summary, is_shard: bool) -> Status {
    let Summary { error_rows, undecided, checks_answers, counts, .. } = *summary;
    let mut status = Status::Done;
    if undecided > 0 {
        let outcomes = counted(undecided, "undecided outcome");
        terminal::warning(format!("the result has {outcomes}; a larger --max-turns looks further"));
        status = Status::Incomplete;
    }
    // Another shard may have all the games with answers.
    let needs_answer = checks_answers && !is_shard;
    status = status.max(input::count_answers(counts.games, counts.answers, needs_answer));
    if checks_answers && counts.wrong_answers > 0 {
        terminal::error(format!(
            "the check found {}",
            counted(counts.wrong_answers, "wrong answer")
        ));
        status = Status::CheckFailed;
    }
    if counts.refuted > 0 {
        terminal::error(format!("the checker refused {}", counted(counts.refuted, "verdict")));
        status = Status::CheckFailed;
    }
    if checks_answers && counts.undecoded > 0 {
        terminal::error("the check cannot read answers in bytes that do not decode");
        terminal::hint(terminal::ENCODING_HINT);
        status = Status::Trouble;
    }
    if error_rows > counts.refuted {
        let rows = counted(error_rows, "error row");
        terminal::error(format!("the result has {rows}; see the error column"));
        status = Status::Trouble;
    }
    status
}

/// Puts an output in place, unless it has no result and would replace one.
pub(super) fn finish(output: Output, has_result: bool) -> Result<Status, Failure> {
    let Some(name) = output.finish_or_leave(has_result)? else { return Ok(Status::Done) };
    terminal::warning(format_args!(
        "there is no result, so {name} is left as it was; --overwrite replaces it all the same"
    ));
    Ok(Status::Incomplete)
}
