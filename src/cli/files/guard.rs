//! The one check before any file is written, so that a slip on the command line loses nothing.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::error::RunError;
use super::output::{Output, is_stream};
use super::part;
use crate::jobs::{FILES_PER_UNIT, map_in_order};

/// What a command writes, and so may replace.
#[derive(Clone, Copy)]
pub(crate) struct FileKind {
    /// Completes "the file is not …".
    pub(crate) name: &'static str,
    /// Whether such a file opens with this text, which is at most [`Self::OPENING_BYTES`] long.
    pub(crate) opens: fn(&str) -> bool,
}

impl FileKind {
    pub(crate) const OPENING_BYTES: usize = 1 << 16;
}

/// Opens the outputs of one command.
#[derive(Clone)]
pub(crate) struct Guard {
    /// Whether the user has allowed any file to be replaced, but for the inputs.
    pub(crate) overwrite: bool,
    /// They matter only to an output that exists.
    pub(crate) inputs: Vec<PathBuf>,
    /// How many threads compare the inputs with an output.
    pub(crate) threads: usize,
}

impl Guard {
    /// Opens a file, or standard output for `None` and `-`. The file must be new, empty or of this
    /// kind, and have no unfinished run.
    pub(crate) fn file(&self, path: Option<&Path>, kind: FileKind) -> Result<Output, RunError> {
        let mut output = self.resumable_file(path, kind, false)?;
        output.restart()?;
        Ok(output)
    }

    /// As [`file`](Self::file), but leaves what an unfinished run wrote, which may be resumed.
    pub(crate) fn resumable_file(
        &self,
        path: Option<&Path>,
        kind: FileKind,
        resume: bool,
    ) -> Result<Output, RunError> {
        let Some(path) = path.filter(|&path| path != "-") else { return Output::open(None) };
        self.refuse_input(path)?;
        let opening = if self.overwrite { None } else { opening_of(path)? };
        if opening.as_deref().is_some_and(|text| !is_of_kind(text, kind)) {
            return Err(RunError::OtherKind { path: path.into(), kind: kind.name });
        }
        let mut output = Output::open(Some(path))?;
        if let Some(staged) = output.staged().filter(|_| !resume && !self.overwrite)
            && staged.checkpoint().map_err(RunError::writing(path))?.is_some()
        {
            return Err(RunError::Unfinished(path.into()));
        }
        output.replaces_result = opening.is_some();
        Ok(output)
    }

    /// Fails if `output` is one of the inputs, or standard input, under any name.
    pub(super) fn refuse_input(&self, output: &Path) -> Result<(), RunError> {
        let Some(own) = handle_of(output) else { return Ok(()) };
        let is_own = |input: &PathBuf| handle_of(input).is_some_and(|input| input == own);
        if map_in_order(&self.inputs, FILES_PER_UNIT, self.threads, is_own).contains(&true)
            || Handle::stdin().is_ok_and(|input| input == own)
        {
            return Err(RunError::OverwritesInput(output.into()));
        }
        Ok(())
    }
}

/// Tells an ordinary file from all others, under any name.
pub(crate) fn handle_of(path: &Path) -> Option<Handle> {
    // Opening a named pipe would wait for its writer.
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The text that a file opens with; `None` if replacing it would lose nothing.
fn opening_of(path: &Path) -> Result<Option<String>, RunError> {
    let mut bytes = Vec::new();
    if path.is_file() && !is_stream(path) {
        File::open(path)
            .and_then(|file| file.take(FileKind::OPENING_BYTES as u64).read_to_end(&mut bytes))
            .map_err(RunError::reading(path))?;
    }
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into()))
}

/// A shard's part is of the same kind as the whole result.
fn is_of_kind(opening: &str, kind: FileKind) -> bool {
    part::body_of(opening.trim_start_matches('\u{feff}')).is_none_or(kind.opens)
}
