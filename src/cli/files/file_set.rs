//! Finds a file among many others, whatever names they go by.

use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Ordinary files, by their serial numbers. Only a file with the right number has to be opened to
/// see whether it is the one sought, which matters in a folder of many thousands.
#[derive(Clone)]
pub(crate) struct FileSet(HashMap<u64, Vec<PathBuf>>);

impl FileSet {
    pub(crate) fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut files: HashMap<u64, Vec<PathBuf>> = HashMap::new();
        for path in paths {
            if let Some(file) = path.metadata().ok().filter(Metadata::is_file) {
                files.entry(serial_number(&file)).or_default().push(path.into());
            }
        }
        Self(files)
    }

    /// The paths in the set that lead to this open file.
    pub(crate) fn names_of(&self, file: &Handle) -> impl Iterator<Item = &Path> {
        let number = file.as_file().metadata().ok().map(|file| serial_number(&file));
        let candidates = number.and_then(|number| self.0.get(&number)).into_iter().flatten();
        candidates.map(PathBuf::as_path).filter(move |path| handle_of(path).as_ref() == Some(file))
    }
}

/// The identity of an ordinary file, which is the same under all its names.
pub(crate) fn handle_of(path: &Path) -> Option<Handle> {
    // Opening a named pipe would wait for its writer.
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// A number that a file keeps under all its names, and that few other files share.
fn serial_number(file: &Metadata) -> u64 {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::ino(file);
    #[cfg(windows)]
    return std::os::windows::fs::MetadataExt::creation_time(file);
}
