//! Which files the arguments name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ahash::AHashSet;

use super::error::InputError;
use crate::formats::FolderWalk;
use crate::formats::text::printable;
use crate::report::sets::STANDARD_INPUT;

const EXTENSIONS: [&str; 5] = [".csv", ".tsv", ".json", ".jsonl", ".part"];

/// Where results are read from.
pub(super) enum Location {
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
        let (mut all, mut walk) = (Vec::new(), FolderWalk::default());
        walk.avoid(output);
        for path in arguments {
            if path.as_os_str() == "-" {
                all.push(Self::StandardInput);
            } else if path.is_dir() {
                let files = walk.files_under(path)?.into_iter();
                all.extend(files.filter(|path| may_hold_results(path)).map(Self::Found));
            } else {
                all.push(Self::Named(path.clone()));
            }
        }
        notes.extend(walk.warnings.iter().map(ToString::to_string));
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

    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Self::StandardInput => None,
            Self::Named(path) | Self::Found(path) => Some(path),
        }
    }

    pub(super) fn name(&self) -> String {
        self.path().map_or(STANDARD_INPUT.into(), name_of)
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
}

fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).into()
}

fn may_hold_results(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    EXTENSIONS.iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending))
}
