//! The output of a long job, which can be resumed.
//!
//! Bytes go to `.NAME.partial`, which is renamed when the job is done. Meanwhile `.NAME.checkpoint`
//! is replaced now and then with the job's state and a checksum of the bytes that go with it.

use std::cell::OnceCell;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::error::RunError;
use super::identity::Identity;
use super::output::Output;
use super::target::Target;

const VERSION: u32 = 1;
const INTERVAL: Duration = Duration::from_millis(300);

#[derive(Serialize, Deserialize)]
struct Checkpoint<State> {
    version: u32,
    identity: Identity,
    written: Checksum,
    state: State,
}

/// The identity of an unfinished run that could be resumed at this output.
pub(crate) fn unfinished_run(output: &Path) -> Option<Identity> {
    let json = fs::read(Target::hidden_file(output, "checkpoint")?).ok()?;
    let checkpoint: Checkpoint<IgnoredAny> = serde_json::from_slice(&json).ok()?;
    Some(checkpoint.identity)
}

/// The open output of a job, with the state that goes with its bytes.
pub(crate) struct JobOutput<'a, State> {
    pub(crate) state: State,
    output: Output,
    /// Finding a job's identity can mean reading all its input, so it waits until it is needed.
    identify: &'a (dyn Fn() -> Identity + Sync),
    identity: OnceCell<Identity>,
    written: Checksum,
    next_save: Instant,
}

impl<'a, State: Serialize + DeserializeOwned> JobOutput<'a, State> {
    /// Call [`resume`](Self::resume) or [`restart`](Self::restart) before writing to it.
    pub(crate) fn new(
        output: Output,
        identify: &'a (dyn Fn() -> Identity + Sync),
        state: State,
    ) -> Self {
        let (identity, written) = Default::default();
        Self { state, output, identify, identity, written, next_save: Instant::now() + INTERVAL }
    }

    /// Goes back to the checkpoint, and tells whether there is one.
    pub(crate) fn resume(&mut self) -> Result<bool, RunError> {
        let Some(staged) = self.output.staged() else { return Ok(false) };
        let path = staged.path("checkpoint");
        let Some(text) = staged.checkpoint().map_err(RunError::reading(&path))? else {
            return Ok(false);
        };
        let refuse = |cause: &str| RunError::CannotResume(format!("{} {cause}", path.display()));
        let outline: Checkpoint<IgnoredAny> =
            serde_json::from_slice(&text).map_err(|_| refuse("is damaged"))?;
        if outline.version != VERSION {
            return Err(refuse("is from a later release"));
        }
        if let Some(differences) = outline.identity.differences(self.identity()) {
            return Err(RunError::CannotResume(format!(
                "this run differs from the unfinished one: {differences}"
            )));
        }
        let Checkpoint { written, state, .. } =
            serde_json::from_slice(&text).map_err(|_| refuse("is damaged"))?;

        let partial = staged.path("partial");
        // The bytes are gone if the power failed, or if the run was killed just as it finished.
        let sum = || Checksum::of(fs::File::open(&partial)?.take(written.bytes));
        if !partial.exists() || sum().map_err(RunError::reading(&partial))? != written {
            return Ok(false);
        }
        self.output.keep(written.bytes)?;
        (self.written, self.state) = (written, state);
        Ok(true)
    }

    /// Drops what an unfinished run left, and starts with these bytes.
    pub(crate) fn restart(&mut self, opening: &[u8]) -> Result<(), RunError> {
        self.output.restart()?;
        self.write(opening)
    }

    fn identity(&self) -> &Identity {
        self.identity.get_or_init(self.identify)
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        self.written.add(bytes);
        self.output.write(bytes)
    }

    /// Saves a checkpoint if one is due. Call it only when the state matches the bytes written so far.
    pub(crate) fn checkpoint(&mut self) -> Result<(), RunError> {
        if Instant::now() < self.next_save { Ok(()) } else { self.save() }
    }

    pub(crate) fn save(&mut self) -> Result<(), RunError> {
        let Some(staged) = self.output.staged() else { return Ok(()) };
        let (identity, written) = (self.identity().clone(), self.written);
        let checkpoint = Checkpoint { version: VERSION, identity, written, state: &self.state };
        let started = Instant::now();
        let saved = staged.save_checkpoint(&checkpoint).map_err(|error| self.output.failed(error));
        // A large checkpoint is saved less often, so that saving stays a small part of the work.
        self.next_save = Instant::now() + INTERVAL.max(10 * started.elapsed());
        saved
    }

    /// The output, to be finished, and the checksum of all that it holds.
    pub(crate) fn into_output(self) -> (Output, Checksum) {
        (self.output, self.written)
    }
}
