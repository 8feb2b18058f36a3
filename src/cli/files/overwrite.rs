//! Decides whether an output may replace what is there, so that a slip on the command line loses
//! nothing.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::error::RunError;
use super::kind::{FileKind, FileLines};
use super::output::Output;
use super::part::PartLabel;
use super::target::Target;

/// Opens the outputs of one command, and refuses any that would destroy a user's work.
#[derive(Clone, Default)]
pub(crate) struct OutputGuard {
    /// Whether the user has allowed any file but an input to be replaced.
    pub(crate) overwrite: bool,
    /// The files that the command reads.
    pub(crate) inputs: Vec<PathBuf>,
}

impl OutputGuard {
    /// Opens a file, or standard output for `None` and `-`. The file must be new, empty or of this
    /// kind, and have no unfinished run.
    pub(crate) fn file(&self, path: Option<&Path>, kind: FileKind) -> Result<Output, RunError> {
        let mut output = self.resumable_file(path, kind, None, false)?;
        output.restart()?;
        Ok(output)
    }

    /// As [`file`](Self::file), but leaves what an unfinished run wrote, in case it is to `resume`.
    /// A shard, which writes a `part`, replaces only an earlier part with its own number.
    pub(crate) fn resumable_file(
        &self,
        path: Option<&Path>,
        kind: FileKind,
        part: Option<PartLabel<'_>>,
        resume: bool,
    ) -> Result<Output, RunError> {
        let Some(path) = path.filter(|&path| path != "-") else { return Output::open(None) };
        self.refuse_input(path)?;
        let replaces_result = !self.overwrite
            && matches!(Target::of(path), Ok(Target::File(_)))
            && path.metadata().is_ok_and(|file| file.len() > 0);
        if replaces_result {
            let lines = FileLines::open(path).map_err(RunError::reading(path))?;
            let (matches, kind) = match part {
                Some(label) => (label.may_replace(path, lines), label.kind()),
                None => ((kind.matches)(lines), kind.name.into()),
            };
            if !matches {
                return Err(RunError::OtherKind { path: path.into(), kind });
            }
        }
        let mut output = Output::open(Some(path))?;
        if let Some(staged) = output.staged().filter(|_| !resume && !self.overwrite)
            && staged.checkpoint().map_err(RunError::writing(path))?.is_some()
        {
            return Err(RunError::Unfinished(path.into()));
        }
        output.replaces_result = replaces_result;
        Ok(output)
    }

    /// Fails if `output` is one of the inputs, or standard input, under any name.
    pub(super) fn refuse_input(&self, output: &Path) -> Result<(), RunError> {
        let Some(own) = handle_of(output) else { return Ok(()) };
        let mut inputs = self.inputs.iter().filter_map(|it| handle_of(it)).chain(Handle::stdin());
        if inputs.any(|input| input == own) {
            return Err(RunError::OverwritesInput(output.into()));
        }
        Ok(())
    }
}

/// The identity of an ordinary file, which is the same under all its names.
pub(crate) fn handle_of(path: &Path) -> Option<Handle> {
    // Opening a named pipe would wait for its writer.
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
