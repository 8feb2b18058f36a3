//! Output that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::error::RunError;
use super::staged::{Staged, is_stream, refuse_overwrite, resolved};

/// A run this long is worth the wait for the disk, in case the power fails just after it.
const WORTH_SYNCING: Duration = Duration::from_secs(5);

/// An open output: a file that takes its name when it is finished, or a stream.
pub(crate) struct Output {
    name: String,
    sink: Sink,
    opened: Instant,
    /// Whether an error may say that the run can go on from a checkpoint.
    is_resumable: bool,
}

enum Sink {
    /// Standard output, a pipe or a device.
    Stream(Box<dyn Write + Send>),
    Staged(Staged),
}

impl Output {
    /// Opens a file, or standard output for `None` and `-`, unless it is one of the inputs.
    pub(crate) fn create(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self, RunError> {
        refuse_overwrite(path, inputs.iter().map(PathBuf::as_path))?;
        let mut output = Self { is_resumable: false, ..Self::reopen(path)? };
        output.restart()?;
        Ok(output)
    }

    /// Opens an output, and keeps what an unfinished run wrote to it.
    pub(super) fn reopen(path: Option<&Path>) -> Result<Self, RunError> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let sink = match path {
            None => Ok(Sink::Stream(Box::new(io::stdout()))),
            Some(path) if is_stream(path) => {
                File::options().append(true).open(path).map(|device| Sink::Stream(Box::new(device)))
            }
            Some(path) => Staged::open(resolved(path)).map(Sink::Staged),
        };
        let is_resumable = matches!(sink, Ok(Sink::Staged(_)));
        match sink {
            Ok(sink) => Ok(Self { name, sink, opened: Instant::now(), is_resumable }),
            Err(source) => Err(RunError::Write { name, source, resumable: false }),
        }
    }

    /// The hidden file that is being written, unless this is a stream.
    pub(super) fn staged(&self) -> Option<&Staged> {
        if let Sink::Staged(staged) = &self.sink { Some(staged) } else { None }
    }

    /// Drops what an unfinished run left.
    pub(super) fn restart(&mut self) -> Result<(), RunError> {
        let Sink::Staged(staged) = &mut self.sink else { return Ok(()) };
        staged.forget_checkpoint();
        let emptied = staged.file.set_len(0).and_then(|()| staged.file.rewind());
        emptied.map_err(|error| self.failed(error))
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes),
            Sink::Staged(staged) => staged.file.write_all(bytes),
        }
        .map_err(|error| self.failed(error))
    }

    /// Puts the result in place.
    pub(crate) fn finish(mut self) -> Result<(), RunError> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.flush(),
            Sink::Staged(staged) => staged.publish(self.opened.elapsed() > WORTH_SYNCING),
        }
        .map_err(|error| self.failed(error))
    }

    pub(super) fn failed(&self, source: io::Error) -> RunError {
        RunError::Write { name: self.name.clone(), source, resumable: self.is_resumable }
    }
}

/// Files in one folder, opened before the work that fills them.
pub(crate) struct OutputFolder(Vec<Output>);

impl OutputFolder {
    /// Makes the folder if need be.
    pub(crate) fn create(
        folder: &Path,
        names: &[&str],
        inputs: &[PathBuf],
    ) -> Result<Self, RunError> {
        fs::create_dir_all(folder).map_err(|source| RunError::Write {
            name: folder.display().to_string(),
            source,
            resumable: false,
        })?;
        let open = |name| Output::create(Some(&folder.join(name)), inputs);
        Ok(Self(names.iter().map(open).collect::<Result<_, _>>()?))
    }

    /// Takes the contents in the order of the names. No file appears until all are whole.
    pub(crate) fn write(
        mut self,
        contents: impl IntoIterator<Item = String>,
    ) -> Result<(), RunError> {
        for (output, content) in self.0.iter_mut().zip(contents) {
            output.write(content.as_bytes())?;
        }
        self.0.into_iter().try_for_each(Output::finish)
    }
}
