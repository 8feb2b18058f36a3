//! A file that is written under a hidden name and takes its own only when whole.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::error::RunError;

/// The locked `.NAME.partial` of a target.
pub(super) struct Staged {
    pub(super) file: File,
    pub(super) target: PathBuf,
}

impl Staged {
    pub(super) fn open(target: PathBuf) -> io::Result<Self> {
        if target.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(beside(&target, "partial"))?;
        // A file system with no locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another run is writing it, or two flags name it"));
        }
        if let Ok(earlier) = fs::metadata(&target) {
            let _ = file.set_permissions(earlier.permissions());
        }
        Ok(Self { file, target })
    }

    pub(super) fn publish(&self, sync: bool) -> io::Result<()> {
        if sync {
            self.file.sync_data()?;
        }
        fs::rename(beside(&self.target, "partial"), &self.target)?;
        self.forget_checkpoint();
        Ok(())
    }

    pub(super) fn forget_checkpoint(&self) {
        let _ = fs::remove_file(beside(&self.target, "checkpoint"));
    }
}

/// Leaves nothing behind that cannot be resumed.
impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_file(beside(&self.target, "draft"));
        if !beside(&self.target, "checkpoint").exists() {
            let _ = fs::remove_file(beside(&self.target, "partial"));
        }
    }
}

/// The hidden file beside `target` that serves this purpose.
pub(super) fn beside(target: &Path, purpose: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([target.file_name().unwrap_or_default(), ".".as_ref(), purpose.as_ref()]);
    target.with_file_name(name)
}

/// Whether a path is to be written as it is. A descriptor's name may lead to an ordinary file,
/// which its owner has open and must not lose.
pub(super) fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    path.exists() && (!path.is_file() || descriptors.iter().any(|name| path.starts_with(name)))
}

/// Follows a link, so that its file is replaced and not the link itself.
pub(super) fn resolved(path: &Path) -> PathBuf {
    // A link to a file that does not exist yet has no canonical name.
    fs::canonicalize(path)
        .or_else(|_| fs::read_link(path).map(|target| path.with_file_name(target)))
        .unwrap_or_else(|_| path.into())
}

/// Fails if `output` is one of the `inputs`, or standard input, under any name.
pub(crate) fn refuse_overwrite<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), RunError> {
    let mut inputs = inputs.into_iter().map(Some).chain([None]);
    match output.filter(|&output| inputs.any(|input| overwrites(output, input))) {
        Some(output) => Err(RunError::OverwritesInput(output.into())),
        None => Ok(()),
    }
}

/// Whether writing to `output` would change this file, or for `None`, standard input.
pub(crate) fn overwrites(output: &Path, input: Option<&Path>) -> bool {
    // Opening a named pipe to compare it would wait for its writer.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    open(output)
        .is_some_and(|output| input.map_or_else(|| Handle::stdin().ok(), open) == Some(output))
}
