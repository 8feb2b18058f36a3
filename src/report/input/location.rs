//! Which files the arguments name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ahash::AHashSet;

use super::error::InputError;
use crate::formats::text::printable;
use crate::formats::{FolderWalk, path_as_text};
use crate::report::sets::STANDARD_INPUT;

const EXTENSIONS: [&str; 5] = [".csv", ".tsv", ".json", ".jsonl", ".part"];

/// Where results are read from.
pub(super) struct Location {
    /// `None` for standard input.
    pub(super) path: Option<PathBuf>,
    /// Whether it was found in a folder, and so may be skipped if it holds no results.
    pub(super) is_in_folder: bool,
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
            if path.is_dir() {
                let files = walk.files_under(path)?.into_iter().filter(|it| may_hold_results(it));
                all.extend(files.map(|path| Self { path: Some(path), is_in_folder: true }));
            } else {
                let path = Some(path.clone()).filter(|path| path.as_os_str() != "-");
                all.push(Self { path, is_in_folder: false });
            }
        }
        all.extend(arguments.is_empty().then_some(Self { path: None, is_in_folder: false }));
        notes.extend(walk.warnings.iter().map(ToString::to_string));
        let mut seen = AHashSet::new();
        all.retain(|location| {
            let is_new =
                seen.insert(location.path.clone().map(|it| it.canonicalize().unwrap_or(it)));
            if !is_new {
                notes.push(format!("Read {} once, though it was given again.", location.name()));
            }
            is_new
        });
        Ok(all)
    }

    pub(super) fn name(&self) -> String {
        let name = self.path.as_deref().map_or(STANDARD_INPUT.into(), path_as_text);
        printable(&name).into()
    }

    pub(super) fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match &self.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        })
    }
}

fn may_hold_results(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    EXTENSIONS.iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending))
}
