//! The files under a folder.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use super::cause::Cause;
use super::error::ReadError;
use super::file_name;

/// Lists the files under folders. It follows links, and enters no folder twice.
#[derive(Default)]
pub(crate) struct FolderWalk {
    entered: HashSet<PathBuf>,
    /// Whether to list hidden files too. Hidden folders are never entered.
    lists_hidden: bool,
    /// The links that lead nowhere, which were passed over.
    pub(crate) warnings: Vec<ReadError>,
}

impl FolderWalk {
    pub(super) fn with_hidden_files() -> Self {
        Self { lists_hidden: true, ..Self::default() }
    }

    /// Whether the walk has been in this folder, or in one under it.
    pub(super) fn has_entered_any_of(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|real| self.entered.iter().any(|it| it.starts_with(&real)))
    }

    /// Keeps the walk out of this folder.
    #[cfg(feature = "cli")]
    pub(crate) fn avoid(&mut self, folder: &Path) {
        self.entered.extend(folder.canonicalize());
    }

    /// The ordinary files under a folder, sorted by name, unless they have been listed before.
    pub(crate) fn files_under(&mut self, folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
        let mut files = Vec::new();
        if self.is_new(folder) {
            self.enter(folder, &mut files)?;
        }
        Ok(files)
    }

    fn enter(&mut self, folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), ReadError> {
        let entries = sorted_entries(folder)
            .map_err(|error| ReadError::new(error).in_source(folder.display()))?;
        for (name, kind) in entries {
            // With its whole capacity from the start, a path is allocated only once.
            let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
            path.extend([folder.as_os_str(), &name]);
            let kind =
                if kind.is_symlink() { path.metadata().map(|to| to.file_type()) } else { Ok(kind) };
            let is_hidden = file_name::is_hidden(&name);
            match kind {
                Ok(kind) if kind.is_file() && (self.lists_hidden || !is_hidden) => {
                    files.push(path);
                }
                _ if is_hidden => {}
                Ok(kind) if kind.is_dir() && self.is_new(&path) => self.enter(&path, files)?,
                Ok(_) => {}
                Err(_) => {
                    let warning = ReadError::new(Cause::DanglingLink);
                    self.warnings.push(warning.in_source(path.display()));
                }
            }
        }
        Ok(())
    }

    fn is_new(&mut self, folder: &Path) -> bool {
        self.entered.insert(folder.canonicalize().unwrap_or_else(|_| folder.into()))
    }
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
    let named = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?));
    let mut entries: Vec<_> =
        fs::read_dir(folder)?.map(|entry| named(entry?)).collect::<io::Result<_>>()?;
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(entries)
}
