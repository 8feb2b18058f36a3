//! The files under a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::ReadError;

/// Lists the files under folders. It follows links, and enters no folder twice.
#[derive(Default)]
pub(crate) struct FolderWalk {
    entered: HashSet<PathBuf>,
    /// Whether to list hidden files too. Hidden folders are never entered.
    pub(super) lists_hidden: bool,
    /// The links that lead nowhere, which were passed over.
    pub(crate) warnings: Vec<ReadError>,
}

impl FolderWalk {
    /// Keeps the walk out of this folder.
    #[cfg(feature = "cli")]
    pub(crate) fn avoid(&mut self, folder: &Path) {
        self.entered.extend(folder.canonicalize());
    }

    /// The ordinary files under a folder, sorted by name.
    pub(crate) fn files_under(&mut self, folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
        let is_wanted = |entry: &DirEntry| {
            if entry.depth() > 0 && is_hidden(entry.path()) {
                return self.lists_hidden && entry.file_type().is_file();
            }
            let is_new = !entry.file_type().is_dir()
                || entry.path().canonicalize().is_ok_and(|real| self.entered.insert(real));
            is_new || entry.depth() == 0
        };
        // Within a folder this is the order of the names, and it saves finding them in the paths.
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let walk = WalkDir::new(folder).follow_links(true).sort_by(by_name);
        let mut files = Vec::new();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    // A link back to a folder above has no I/O error, and nothing new behind it.
                    let Some(cause) = error.io_error().filter(|_| !is_hidden(path)) else {
                        continue;
                    };
                    if !path.is_symlink() || path.exists() {
                        return Err(ReadError::new(cause).in_source(path.display()));
                    }
                    let warning = ReadError::new("skipped a link that leads nowhere");
                    self.warnings.push(warning.in_source(path.display()));
                }
            }
        }
        Ok(files)
    }
}

pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
