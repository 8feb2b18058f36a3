//! Output that appears whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::error::RunError;
use super::staged::Staged;
use super::target::Target;

/// An open output: a file that takes its name when it is finished, or a stream. An
/// [`OutputGuard`](super::OutputGuard) opens it.
pub(crate) struct Output {
    name: String,
    sink: Sink,
    /// Whether finishing would replace an earlier result that the user has not given up.
    pub(super) replaces_result: bool,
}

enum Sink {
    /// Standard output, a pipe or a device.
    Stream(Box<dyn Write + Send>),
    Staged(Staged),
}

impl Output {
    /// Opens a file, or standard output for `None`, and leaves what an unfinished run wrote.
    pub(super) fn open(path: Option<&Path>) -> Result<Self, RunError> {
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let open = |path| match Target::of(path)? {
            Target::File(file) => Staged::open(file).map(Sink::Staged),
            // Opening a descriptor again would give it a second position in a redirect's file.
            Target::StandardOutput => Ok(Sink::Stream(Box::new(io::stdout()))),
            Target::StandardError => Ok(Sink::Stream(Box::new(io::stderr()))),
            Target::Stream => Ok(Sink::Stream(Box::new(File::options().append(true).open(path)?))),
        };
        let sink = path.map_or_else(|| Ok(Sink::Stream(Box::new(io::stdout()))), open);
        let sink = sink.map_err(RunError::writing(name.as_ref()))?;
        Ok(Self { name, sink, replaces_result: false })
    }

    /// The hidden file that is being written, unless this is a stream.
    pub(super) fn staged(&self) -> Option<&Staged> {
        if let Sink::Staged(staged) = &self.sink { Some(staged) } else { None }
    }

    /// Goes on after so many of the bytes that an unfinished run wrote.
    pub(super) fn keep(&mut self, bytes: u64) -> Result<(), RunError> {
        let Sink::Staged(staged) = &mut self.sink else { return Ok(()) };
        staged.keep(bytes).map_err(|error| self.failed(error))
    }

    /// Drops what an unfinished run left.
    pub(super) fn restart(&mut self) -> Result<(), RunError> {
        self.staged().inspect(|staged| staged.forget_checkpoint());
        self.keep(0)
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes),
            Sink::Staged(staged) => staged.write(bytes),
        }
        .map_err(|error| self.failed(error))
    }

    /// Puts the result in place.
    pub(crate) fn finish(mut self) -> Result<(), RunError> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.flush(),
            Sink::Staged(staged) => staged.publish(),
        }
        .map_err(|error| self.failed(error))
    }

    /// Finishes, unless the run found nothing and an earlier result is there: then that stays, and
    /// this gives its name.
    pub(crate) fn finish_or_leave(self, has_result: bool) -> Result<Option<String>, RunError> {
        if has_result || !self.replaces_result {
            return self.finish().map(|()| None);
        }
        self.staged().inspect(|staged| staged.forget_checkpoint());
        Ok(Some(self.name))
    }

    pub(super) fn failed(&self, source: io::Error) -> RunError {
        let resumable = self.staged().is_some_and(|it| it.path("checkpoint").exists());
        RunError::Write { name: self.name.clone(), source, resumable }
    }
}
