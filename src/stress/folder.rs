//! Writes tests to a folder without losing anything that was there.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use ahash::AHashSet;

use super::manifest::{Layout, Manifest};
use super::sample::Sample;
use super::suite::Suite;
use crate::run::{Output, RunError};

/// No file of a suite is larger, not even the manifest of the largest.
const LARGEST_FILE: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FolderError {
    #[error("cannot write to {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is not from an earlier suite, or has been changed since", .0.display())]
    Occupied(PathBuf),
    #[error(transparent)]
    Manifest(#[from] RunError),
}

fn at(path: &Path) -> impl Fn(io::Error) -> FolderError {
    |cause| FolderError::Io { path: path.into(), cause }
}

/// A folder that tests can be written to.
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// The name of a manifest that lies among its tests.
    pub(crate) const MANIFEST: &str = "manifest.csv";

    /// Creates the folder if need be, and makes sure that it takes files.
    pub(crate) fn open(path: &Path) -> Result<Self, FolderError> {
        if path.exists() && !path.is_dir() {
            return Err(at(path)(ErrorKind::NotADirectory.into()));
        }
        fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).map_err(at(path))?;
        Ok(Self(path.into()))
    }

    /// Writes a suite and its manifest, and says whether they took the place of an earlier suite.
    ///
    /// Nothing is removed until every byte has been written. After that the folder only ever holds
    /// a part of what its manifest lists, so a run that is killed can be repeated.
    pub(crate) fn write_suite(
        &self,
        suite: &Suite,
        layout: Layout,
        manifest_path: &Path,
    ) -> Result<bool, FolderError> {
        let earlier = self.earlier_suite(manifest_path)?;
        let manifest = Manifest::new(suite);
        let staging = tempfile::TempDir::with_prefix_in(".suite", &self.0).map_err(at(&self.0))?;
        for (name, content) in manifest.files(layout) {
            fs::write(staging.path().join(name), content).map_err(at(&self.0))?;
        }
        let mut output = Output::create(Some(manifest_path), &[])?;
        output.write(&manifest.to_csv().map_err(at(manifest_path))?)?;

        for path in &earlier {
            fs::remove_file(path).map_err(at(path))?;
        }
        output.finish()?;
        for (name, _) in manifest.files(layout) {
            fs::rename(staging.path().join(&name), self.0.join(name)).map_err(at(&self.0))?;
        }
        Ok(!earlier.is_empty())
    }

    /// Writes one game and its answer under a name that is free, and gives the input's path.
    pub(crate) fn write_failure(&self, sample: &Sample) -> Result<PathBuf, FolderError> {
        let is_free = |name: &String| self.0.join(name).symlink_metadata().is_err();
        let [input, answer, _] = (1..=u64::MAX)
            .map(|number| ["in", "out", "ans"].map(|ending| format!("failure-{number}.{ending}")))
            .find(|names| names.iter().all(is_free))
            .expect("a folder cannot hold every name");
        self.create(&input, sample.game.to_string().as_bytes())?;
        self.create(&answer, format!("{}\n", sample.answer()).as_bytes())?;
        Ok(self.0.join(input))
    }

    fn create(&self, name: &str, content: &[u8]) -> Result<(), FolderError> {
        let path = self.0.join(name);
        File::create_new(&path).and_then(|mut file| file.write_all(content)).map_err(at(&path))
    }

    /// The folder's files, hidden ones aside, if each is a manifest or is exactly as one has it.
    /// Manifests come last.
    fn earlier_suite(&self, manifest_path: &Path) -> Result<Vec<PathBuf>, FolderError> {
        let read = |path: &Path| {
            let meta = path.symlink_metadata().ok()?;
            (meta.is_file() && meta.len() <= LARGEST_FILE).then(|| fs::read(path).ok())?
        };
        let mut known = AHashSet::new();
        let mut manifests = Vec::new();
        for path in [&self.0.join(Self::MANIFEST), manifest_path] {
            let Ok(path) = path.canonicalize() else { continue };
            let Some(manifest) = read(&path).and_then(|it| Manifest::from_csv(&it)) else {
                continue;
            };
            known.extend(
                manifest.files(Layout::OnlineJudgeTools).chain(manifest.files(Layout::Kattis)),
            );
            manifests.push(path);
        }

        let mut files = Vec::new();
        for entry in fs::read_dir(&self.0).map_err(at(&self.0))? {
            let name = entry.map_err(at(&self.0))?.file_name().to_string_lossy().into_owned();
            if !name.starts_with('.') {
                let path = self.0.join(&name);
                files.push((
                    path.canonicalize().is_ok_and(|it| manifests.contains(&it)),
                    name,
                    path,
                ));
            }
        }
        files.sort();
        let check = |(is_manifest, name, path): (bool, String, PathBuf)| {
            let content = read(&path).and_then(|bytes| String::from_utf8(bytes).ok());
            let is_ours = content.is_some_and(|it| is_manifest || known.contains(&(name, it)));
            if is_ours { Ok(path) } else { Err(FolderError::Occupied(path)) }
        };
        files.into_iter().map(check).collect()
    }
}
