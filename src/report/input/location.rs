//! Which files the arguments name.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ahash::AHashSet;
use same_file::is_same_file;

use super::InputError;
use crate::format::text::printable;

const EXTENSIONS: [&str; 5] = [".csv", ".tsv", ".json", ".jsonl", ".part"];

/// Where results are read from.
pub(crate) enum Location {
    StandardInput,
    Named(PathBuf),
    /// A file in a folder that was named.
    Found(PathBuf),
}

impl Location {
    /// The files in order, each once. No argument at all means standard input.
    pub(super) fn expand(
        arguments: &[PathBuf],
        output: &Path,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Self>, InputError> {
        let mut all = Vec::new();
        for path in arguments {
            if path.as_os_str() == "-" {
                all.push(Self::StandardInput);
            } else if path.is_dir() {
                search(path, output, &mut all)?;
            } else {
                all.push(Self::Named(path.clone()));
            }
        }
        if arguments.is_empty() {
            all.push(Self::StandardInput);
        }
        let mut seen = AHashSet::new();
        all.retain(|location| {
            let real = location.path().map(|path| path.canonicalize().unwrap_or(path.into()));
            let is_new = seen.insert(real);
            if !is_new {
                notes.push(format!("Read {} once, though it was given again.", location.name()));
            }
            is_new
        });
        Ok(all)
    }

    fn path(&self) -> Option<&Path> {
        match self {
            Self::StandardInput => None,
            Self::Named(path) | Self::Found(path) => Some(path),
        }
    }

    pub(super) fn name(&self) -> String {
        self.path().map_or("standard input".into(), name_of)
    }

    pub(super) fn is_in_folder(&self) -> bool {
        matches!(self, Self::Found(_))
    }

    pub(super) fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self.path() {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        })
    }

    /// Whether writing to `target` would change this input.
    pub(in crate::report) fn is_at(&self, target: &Path) -> bool {
        crate::run::overwrites(target, self.path())
    }
}

fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).into()
}

/// Adds the files below a folder, by name. It follows no link to a folder, so it cannot circle.
fn search(folder: &Path, output: &Path, found: &mut Vec<Location>) -> Result<(), InputError> {
    let mut entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<io::Result<Vec<_>>>)
        .map_err(|error| InputError::File { name: name_of(folder), problem: error.into() })?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        let unzipped = name.trim_end_matches(".gz");
        if name.starts_with('.') {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            if !is_same_file(&path, output).unwrap_or(false) {
                search(&path, output, found)?;
            }
        } else if path.is_file() && EXTENSIONS.iter().any(|ending| unzipped.ends_with(ending)) {
            found.push(Location::Found(path));
        }
    }
    Ok(())
}
