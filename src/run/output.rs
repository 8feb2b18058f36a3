//! A job's output, which appears whole or not at all and can be resumed.
//!
//! Bytes go to `.NAME.partial`, which is renamed when the job is done. Meanwhile `.NAME.checkpoint`
//! is replaced now and then with the job's state and a checksum of the bytes that go with it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::part::{Checksum, JobKind, Trailer, header};
use super::staged::{Staged, beside, is_stream, refuse_overwrite, resolved};
use super::{Identity, RunError, Shard};

const CHECKPOINT_VERSION: u32 = 1;
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(300);
/// A run this long is worth the wait for the disk, in case the power fails just after it.
const WORTH_SYNCING: Duration = Duration::from_secs(5);

/// Where a job's result goes, and which share of the job it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Destination {
    /// `None` for standard output.
    pub(crate) path: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    pub(crate) resume: bool,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint<State> {
    version: u32,
    identity: Identity,
    written: Checksum,
    state: State,
}

/// Finding a job's identity can mean reading all its input, so it waits until it is needed.
type Identify<'a> = &'a (dyn Fn() -> Result<Identity, RunError> + Sync);

/// An open output.
pub(crate) struct Output<'a> {
    name: String,
    sink: Sink,
    written: Checksum,
    job: Option<Job<'a>>,
    opened: Instant,
    last_checkpoint: Instant,
}

struct Job<'a> {
    kind: JobKind,
    shard: Option<Shard>,
    identify: Identify<'a>,
    identity: OnceLock<Identity>,
}

enum Sink {
    /// Standard output, a pipe or a device.
    Stream(Box<dyn Write + Send>),
    Staged(Staged),
}

impl Destination {
    /// The identity of an unfinished run that could be resumed here.
    pub(crate) fn unfinished(&self) -> Option<Identity> {
        let json = fs::read(beside(&resolved(self.path.as_ref()?), "checkpoint")).ok()?;
        let checkpoint: Checkpoint<IgnoredAny> = serde_json::from_slice(&json).ok()?;
        Some(checkpoint.identity)
    }
}

impl<'a> Output<'a> {
    /// Opens the output of a command that has nothing to resume, unless it is one of the inputs.
    pub(crate) fn create(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self, RunError> {
        refuse_overwrite(path, inputs.iter().map(PathBuf::as_path))?;
        let mut output = Self::open(path)?;
        output.restart().map_err(|error| output.failed(error))?;
        Ok(output)
    }

    /// Opens the output of a job, and gives the state to go on from if it resumes.
    pub(crate) fn for_job<State: DeserializeOwned>(
        destination: &Destination,
        kind: JobKind,
        identify: Identify<'a>,
    ) -> Result<(Self, Option<State>), RunError> {
        let mut output = Self::open(destination.path.as_deref())?;
        output.job =
            Some(Job { kind, shard: destination.shard, identify, identity: OnceLock::new() });
        let state = if destination.resume { output.resume()? } else { None };
        if state.is_none() {
            output.restart().map_err(|error| output.failed(error))?;
            if let Some(shard) = destination.shard {
                output.write(header(kind, shard).as_bytes())?;
            }
        }
        Ok((output, state))
    }

    fn open(path: Option<&Path>) -> Result<Self, RunError> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let sink = match path {
            None => Ok(Sink::Stream(Box::new(io::stdout()))),
            Some(path) if is_stream(path) => {
                File::options().append(true).open(path).map(|device| Sink::Stream(Box::new(device)))
            }
            Some(path) => Staged::open(resolved(path)).map(Sink::Staged),
        };
        let now = Instant::now();
        match sink {
            Ok(sink) => Ok(Self {
                name,
                sink,
                written: Checksum::default(),
                job: None,
                opened: now,
                last_checkpoint: now,
            }),
            Err(source) => Err(RunError::Write { name, source, resumable: false }),
        }
    }

    fn restart(&mut self) -> io::Result<()> {
        self.written = Checksum::default();
        let Sink::Staged(staged) = &mut self.sink else { return Ok(()) };
        staged.forget_checkpoint();
        staged.file.set_len(0)?;
        staged.file.rewind()
    }

    fn resume<State: DeserializeOwned>(&mut self) -> Result<Option<State>, RunError> {
        let (Sink::Staged(staged), Some(job)) = (&mut self.sink, &self.job) else {
            return Ok(None);
        };
        let path = beside(&staged.target, "checkpoint");
        let text = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(RunError::reading(&path))?,
        };
        let refuse = |cause: &str| RunError::CannotResume(format!("{} {cause}", path.display()));
        let outline: Checkpoint<IgnoredAny> =
            serde_json::from_slice(&text).map_err(|_| refuse("is damaged"))?;
        if outline.version != CHECKPOINT_VERSION {
            return Err(refuse("is from a later release"));
        }
        if let Some(differences) = outline.identity.differences(&job.run_identity()?) {
            return Err(RunError::CannotResume(format!(
                "this run differs from the unfinished one: {differences}"
            )));
        }
        let checkpoint: Checkpoint<State> =
            serde_json::from_slice(&text).map_err(|_| refuse("is damaged"))?;

        let kept = Checksum::of((&staged.file).take(checkpoint.written.bytes));
        self.written = kept.map_err(RunError::reading(&beside(&staged.target, "partial")))?;
        // The bytes are gone if the power failed, or if the run was killed just as it finished.
        if self.written != checkpoint.written {
            return Ok(None);
        }
        staged.file.set_len(self.written.bytes).map_err(|error| self.failed(error))?;
        Ok(Some(checkpoint.state))
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        self.written.add(bytes);
        match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes),
            Sink::Staged(staged) => staged.file.write_all(bytes),
        }
        .map_err(|error| self.failed(error))
    }

    /// Says that `state` goes with the bytes so far. Now and then that is saved.
    pub(crate) fn reached(&mut self, state: &impl Serialize) -> Result<(), RunError> {
        if self.last_checkpoint.elapsed() < CHECKPOINT_INTERVAL {
            return Ok(());
        }
        self.save(state)
    }

    /// Passes on how the work ended, saving `state` first if it was interrupted.
    pub(crate) fn settle(
        &mut self,
        work: Result<(), RunError>,
        state: &impl Serialize,
    ) -> Result<(), RunError> {
        if let Err(RunError::Interrupted) = work {
            self.save(state)?;
        }
        work
    }

    fn save(&mut self, state: &impl Serialize) -> Result<(), RunError> {
        let (Sink::Staged(staged), Some(job)) = (&self.sink, &self.job) else { return Ok(()) };
        let checkpoint = Checkpoint {
            version: CHECKPOINT_VERSION,
            identity: job.run_identity()?,
            written: self.written,
            state,
        };
        let draft = beside(&staged.target, "draft");
        let saved = serde_json::to_vec(&checkpoint)
            .map_err(io::Error::from)
            .and_then(|json| fs::write(&draft, json))
            .and_then(|()| fs::rename(&draft, beside(&staged.target, "checkpoint")));
        self.last_checkpoint = Instant::now();
        saved.map_err(|error| self.failed(error))
    }

    /// Puts the result in place. `learned` is what the job found out about its input on the way.
    pub(crate) fn finish_with(
        mut self,
        learned: impl FnOnce(Identity) -> Identity,
    ) -> Result<(), RunError> {
        if let Some(job @ Job { shard: Some(shard), .. }) = &self.job {
            let trailer = Trailer::new(job.kind, *shard, learned(job.identity()?), self.written);
            self.write(trailer.line().as_bytes())?;
        }
        match &mut self.sink {
            Sink::Stream(stream) => stream.flush(),
            Sink::Staged(staged) => staged.publish(self.opened.elapsed() > WORTH_SYNCING),
        }
        .map_err(|error| self.failed(error))
    }

    /// Puts the result in place.
    pub(crate) fn finish(self) -> Result<(), RunError> {
        self.finish_with(|identity| identity)
    }

    fn failed(&self, source: io::Error) -> RunError {
        let resumable = self.job.is_some() && matches!(self.sink, Sink::Staged(_));
        RunError::Write { name: self.name.clone(), source, resumable }
    }
}

impl Job<'_> {
    fn identity(&self) -> Result<Identity, RunError> {
        if let Some(identity) = self.identity.get() {
            return Ok(identity.clone());
        }
        let identity = (self.identify)()?;
        Ok(self.identity.get_or_init(|| identity).clone())
    }

    /// What a run must share with the one that it resumes.
    fn run_identity(&self) -> Result<Identity, RunError> {
        let identity = self.identity()?.with("the command", self.kind);
        Ok(self.shard.into_iter().fold(identity, |identity, shard| identity.with("--shard", shard)))
    }
}
