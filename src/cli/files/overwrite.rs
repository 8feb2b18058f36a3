//! Decides whether an output may replace what is there, so that a slip on the command line loses
//! nothing.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use same_file::Handle;

use super::error::RunError;
use super::file_set::{FileSet, handle_of};
use super::kind::{FileKind, FileLines};
use super::output::Output;
use super::part::PartLabel;
use super::target::Target;

/// Opens the outputs of one command, and refuses any that would destroy a user's work.
#[derive(Clone, Default)]
pub(crate) struct OutputGuard {
    /// Whether the user has allowed any file but an input to be replaced.
    pub(super) overwrite: bool,
    /// The files that the command reads. They are looked up only if an output already exists.
    inputs: Vec<PathBuf>,
    input_set: OnceLock<FileSet>,
}

impl OutputGuard {
    pub(crate) fn new(overwrite: bool, inputs: Vec<PathBuf>) -> Self {
        Self { overwrite, inputs, input_set: OnceLock::new() }
    }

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
        let inputs =
            self.input_set.get_or_init(|| FileSet::new(self.inputs.iter().map(PathBuf::as_path)));
        if inputs.names_of(&own).next().is_some() || Handle::stdin().is_ok_and(|it| it == own) {
            return Err(RunError::OverwritesInput(output.into()));
        }
        Ok(())
    }
}
