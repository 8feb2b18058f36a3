//! The output of a long job, which can be resumed and can be one shard's part.
//!
//! Bytes go to `.NAME.partial`, which is renamed when the job is done. Meanwhile `.NAME.checkpoint`
//! is replaced now and then with the job's progress and a checksum of the bytes that go with it.

use std::cell::OnceCell;
use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::error::RunError;
use super::identity::Identity;
use super::output::Output;
use super::part::{self, JobKind, Part};
use super::shard::Shard;
use super::staged::{beside, resolved};
use crate::job::JobError;

const VERSION: u32 = 1;
const INTERVAL: Duration = Duration::from_millis(300);

/// Where a job's result goes, and which share of the job it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Destination {
    /// `None` for standard output.
    pub(crate) path: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    pub(crate) resume: bool,
    /// What the output starts with, such as a byte order mark.
    pub(crate) opening: &'static str,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint<Progress> {
    version: u32,
    identity: Identity,
    written: Checksum,
    #[serde(rename = "state")]
    progress: Progress,
}

/// Finding a job's identity can mean reading all its input, so it waits until it is needed.
pub(crate) type Identify<'a> = &'a (dyn Fn() -> Identity + Sync);

/// The open output of a job, with the progress that goes with its bytes.
pub(crate) struct JobOutput<'a, Progress> {
    pub(crate) progress: Progress,
    output: Output,
    kind: JobKind,
    shard: Option<Shard>,
    identify: Identify<'a>,
    run_identity: OnceCell<Identity>,
    written: Checksum,
    next_save: Instant,
}

impl Destination {
    /// The shard to do, which is the whole job if none was asked for.
    pub(crate) fn share(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// The identity of an unfinished run that could be resumed here.
    pub(crate) fn unfinished(&self) -> Option<Identity> {
        let json = fs::read(beside(&resolved(self.path.as_ref()?), "checkpoint")).ok()?;
        let checkpoint: Checkpoint<IgnoredAny> = serde_json::from_slice(&json).ok()?;
        Some(checkpoint.identity)
    }

    /// The part that this very shard has already written, if it is being resumed.
    pub(crate) fn finished_part(&self, kind: JobKind, identify: Identify<'_>) -> Option<Part> {
        let (path, shard) = (self.path.as_ref().filter(|_| self.resume)?, self.shard?);
        Part::open(path).ok().filter(|part| part.is_from(kind, shard, &identify()))
    }

    /// Opens the output at its checkpoint, or else afresh with this header and this progress.
    pub(crate) fn open<'a, Progress: Serialize + DeserializeOwned>(
        &self,
        kind: JobKind,
        identify: Identify<'a>,
        header: &[u8],
        progress: Progress,
    ) -> Result<JobOutput<'a, Progress>, RunError> {
        let mut job = JobOutput {
            progress,
            output: Output::reopen(self.path.as_deref())?,
            kind,
            shard: self.shard,
            identify,
            run_identity: OnceCell::new(),
            written: Checksum::default(),
            next_save: Instant::now() + INTERVAL,
        };
        if !(self.resume && job.resume()?) {
            job.output.restart()?;
            let opening = self.shard.map_or(self.opening.into(), |shard| part::header(kind, shard));
            job.write(&[opening.as_bytes(), header].concat())?;
        }
        Ok(job)
    }
}

impl<Progress: Serialize + DeserializeOwned> JobOutput<'_, Progress> {
    /// Goes back to the checkpoint, and tells whether there is one.
    fn resume(&mut self) -> Result<bool, RunError> {
        let Some(staged) = self.output.staged() else { return Ok(false) };
        let path = beside(&staged.target, "checkpoint");
        let text = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            read => read.map_err(RunError::reading(&path))?,
        };
        let refuse = |cause: &str| RunError::CannotResume(format!("{} {cause}", path.display()));
        let outline: Checkpoint<IgnoredAny> =
            serde_json::from_slice(&text).map_err(|_| refuse("is damaged"))?;
        if outline.version != VERSION {
            return Err(refuse("is from a later release"));
        }
        if let Some(differences) = outline.identity.differences(self.run_identity()) {
            return Err(RunError::CannotResume(format!(
                "this run differs from the unfinished one: {differences}"
            )));
        }
        let Checkpoint { written, progress, .. } =
            serde_json::from_slice(&text).map_err(|_| refuse("is damaged"))?;

        let kept = Checksum::of((&staged.file).take(written.bytes));
        // The bytes are gone if the power failed, or if the run was killed just as it finished.
        if kept.map_err(RunError::reading(&beside(&staged.target, "partial")))? != written {
            return Ok(false);
        }
        staged.file.set_len(written.bytes).map_err(|error| self.output.failed(error))?;
        (self.written, self.progress) = (written, progress);
        Ok(true)
    }

    fn run_identity(&self) -> &Identity {
        self.run_identity.get_or_init(|| (self.identify)().of_run(self.kind, self.shard))
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        self.written.add(bytes);
        self.output.write(bytes)
    }

    /// Says that the progress now goes with the bytes so far. Now and then that is saved.
    pub(crate) fn checkpoint(&mut self) -> Result<(), RunError> {
        if Instant::now() < self.next_save { Ok(()) } else { self.save() }
    }

    /// Passes on how the work ended, and saves the progress first if it was stopped.
    pub(crate) fn save_if_stopped(&mut self, work: Result<(), RunError>) -> Result<(), RunError> {
        if let Err(RunError::Job(JobError::Stopped)) = work {
            self.save()?;
        }
        work
    }

    fn save(&mut self) -> Result<(), RunError> {
        let Some(staged) = self.output.staged() else { return Ok(()) };
        let (identity, written) = (self.run_identity().clone(), self.written);
        let checkpoint =
            Checkpoint { version: VERSION, identity, written, progress: &self.progress };
        let (started, draft) = (Instant::now(), beside(&staged.target, "draft"));
        let saved = fs::File::create(&draft)
            .map(BufWriter::new)
            .and_then(|mut file| {
                serde_json::to_writer(&mut file, &checkpoint)?;
                file.flush()
            })
            .and_then(|()| fs::rename(&draft, beside(&staged.target, "checkpoint")));
        // A large checkpoint is saved less often, so that saving stays a small share of the work.
        self.next_save = Instant::now() + INTERVAL.max(10 * started.elapsed());
        saved.map_err(|error| self.output.failed(error))
    }

    /// Puts the result in place, and gives the last progress. A part's identity is worked out
    /// again, since only now is it known what the inputs held.
    pub(crate) fn finish(mut self) -> Result<Progress, RunError> {
        if let Some(shard) = self.shard {
            let trailer = part::trailer(self.kind, shard, (self.identify)(), self.written);
            self.write(trailer.as_bytes())?;
        }
        self.output.finish()?;
        Ok(self.progress)
    }
}
