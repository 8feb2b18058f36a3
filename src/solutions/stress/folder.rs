//! Writes tests to a folder without losing anything that was there.

use std::path::{Path, PathBuf};

use super::manifest::{Layout, Manifest};
use super::sample::Sample;
use super::suite::Suite;
use crate::cli::files::{FileKind, Guard, OutputFolder, RunError};

const MANIFEST: FileKind = FileKind {
    name: "the manifest of a suite",
    opens: |text| text.starts_with("name,rules,n,k,judge_answer,"),
};

/// A folder for failing games.
pub(crate) struct Folder(OutputFolder);

impl Folder {
    /// The name of a manifest that lies among its tests.
    pub(crate) const MANIFEST: &str = "manifest.csv";

    /// Creates the folder if need be, and makes sure that it takes files.
    pub(crate) fn open(path: &Path) -> Result<Self, RunError> {
        OutputFolder::open(
            path,
            "stress",
            &Guard { overwrite: false, inputs: Vec::new(), threads: 1 },
        )
        .map(Self)
    }

    /// Writes one game and its answer under a name that is free, and gives the input's path.
    pub(crate) fn write_failure(&self, sample: &Sample) -> Result<PathBuf, RunError> {
        let taken = self.0.names()?;
        let [input, answer, _] = (1..=u64::MAX)
            .map(|number| ["in", "out", "ans"].map(|ending| format!("failure-{number}.{ending}")))
            .find(|names| !names.iter().any(|name| taken.contains(name)))
            .expect("a folder cannot hold every name");
        self.0.add(&answer, format!("{}\n", sample.answer()).as_bytes())?;
        self.0.add(&input, sample.game.to_string().as_bytes())
    }

    /// Writes a suite and its manifest, and says whether they took the place of earlier files.
    pub(crate) fn write_suite(
        path: &Path,
        suite: &Suite,
        layout: Layout,
        manifest_path: &Path,
        guard: &Guard,
    ) -> Result<bool, RunError> {
        let (folder, manifest) = (OutputFolder::open(path, "suite", guard)?, Manifest::new(suite));
        // Any other file would be taken for a test of the suite.
        let earlier = folder.names()?;
        folder.reserve(earlier.iter().cloned())?;

        let csv = manifest.to_csv().map_err(RunError::writing(manifest_path))?;
        let mut files =
            Vec::from_iter(manifest.files(layout).map(|(name, text)| (name, text.into())));
        let is_inside = std::path::absolute(manifest_path).is_ok_and(|file| {
            file.parent()
                .is_some_and(|parent| same_file::is_same_file(parent, path).unwrap_or(false))
        });
        if let Some(name) = manifest_path.file_name().filter(|_| is_inside && manifest_path != "-")
        {
            files.push((name.to_string_lossy().into(), csv));
            folder.write(&files)?;
        } else {
            let mut output = guard.file(Some(manifest_path), MANIFEST)?;
            output.write(&csv)?;
            folder.write(&files)?;
            output.finish()?;
        }
        Ok(!earlier.is_empty())
    }
}
