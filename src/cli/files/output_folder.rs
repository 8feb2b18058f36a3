//! A folder of outputs, in which a command replaces or removes only its own unchanged files.
//!
//! It knows them by a hidden ledger, `.stackloop-COMMAND`, with a line for each: name and checksum.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::checksum::Checksum;
use super::error::RunError;
use super::output::Output;
use super::overwrite::OutputGuard;
use super::staged::create_like;
use super::target::Target;
use crate::formats::LEDGER_PREFIX;

type Ledger = BTreeSet<String>;

/// An existing folder that a command can write to.
pub(crate) struct OutputFolder {
    path: PathBuf,
    command: &'static str,
    guard: OutputGuard,
}

impl OutputFolder {
    /// Makes the folder if need be. `command` completes "from an earlier …", and is one word.
    pub(crate) fn open(
        path: &Path,
        command: &'static str,
        guard: &OutputGuard,
    ) -> Result<Self, RunError> {
        let made = match path.exists() && !path.is_dir() {
            true => Err(io::ErrorKind::NotADirectory.into()),
            false => fs::create_dir_all(path),
        };
        made.and_then(|()| tempfile::tempfile_in(path)).map_err(RunError::writing(path))?;
        Ok(Self { path: path.into(), command, guard: guard.clone() })
    }

    /// Fails unless files of these names may be written, so that long work is not done in vain.
    pub(crate) fn reserve(&self, names: impl IntoIterator<Item = String>) -> Result<(), RunError> {
        let ledger = self.ledger();
        names.into_iter().try_for_each(|name| self.check(&name, &ledger))
    }

    /// The names of all that the folder holds, hidden files aside.
    pub(crate) fn names(&self) -> Result<BTreeSet<String>, RunError> {
        let name =
            |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into());
        let names = fs::read_dir(&self.path).and_then(|entries| entries.map(name).collect());
        let mut names: BTreeSet<String> = names.map_err(RunError::reading(&self.path))?;
        names.retain(|name| !name.starts_with('.'));
        Ok(names)
    }

    /// The name in this folder that a path leads to, if it leads to one.
    pub(crate) fn name_of(&self, path: &Path) -> Option<String> {
        let Ok(Target::File(file)) = Target::of(path) else { return None };
        let is_here = path != "-" && same_file::is_same_file(file.parent()?, &self.path).ok()?;
        Some(file.file_name().filter(|_| is_here)?.to_string_lossy().into())
    }

    /// Whether the folder holds an unchanged file that the command wrote.
    pub(crate) fn has_own_files(&self) -> Result<bool, RunError> {
        let ledger = self.ledger();
        Ok(self.names()?.iter().any(|name| self.is_listed(name, &ledger)))
    }

    /// Writes these names and contents, and removes the command's other unchanged files.
    ///
    /// No file takes its name until all are whole, so a full disk leaves the earlier ones.
    pub(crate) fn write(&self, files: &[(String, impl AsRef<[u8]>)]) -> Result<(), RunError> {
        let (lock, failed) = (self.open_ledger()?, RunError::writing(&self.path));
        let new = Ledger::from_iter(files.iter().flat_map(|(name, it)| line(name, it.as_ref())));
        // The ledger lists old and new files meanwhile, so a run that is killed can be repeated.
        let both = &self.ledger() | &new;
        files.iter().try_for_each(|(name, _)| self.check(name, &both))?;

        let staging = tempfile::TempDir::with_prefix_in(".staging", &self.path).map_err(&failed)?;
        for (name, content) in files {
            let file = create_like(&staging.path().join(name), &self.path.join(name));
            file.and_then(|file| fill(file, content.as_ref())).map_err(&failed)?;
        }
        save(lock, &both)?;
        let lock = self.open_ledger()?;
        for (name, _) in files {
            fs::rename(staging.path().join(name), self.path.join(name)).map_err(&failed)?;
        }
        let (stale, names) = (&both - &new, self.names()?);
        for name in names.iter().filter(|name| self.is_listed(name, &stale)) {
            let path = self.path.join(name);
            if self.guard.refuse_input(&path).is_ok() {
                fs::remove_file(path).map_err(&failed)?;
            }
        }
        save(lock, &new)
    }

    /// Adds a file under a name that is free, and leaves it to the user.
    pub(crate) fn add(&self, name: &str, content: &[u8]) -> Result<PathBuf, RunError> {
        let path = self.path.join(name);
        File::create_new(&path)
            .and_then(|file| fill(file, content))
            .map_err(RunError::writing(&path))?;
        Ok(path)
    }

    fn check(&self, name: &str, ledger: &Ledger) -> Result<(), RunError> {
        let path = self.path.join(name);
        self.guard.refuse_input(&path)?;
        let Ok(found) = path.symlink_metadata() else { return Ok(()) };
        let is_free = self.guard.overwrite || found.is_file() && found.len() == 0;
        if is_free && !found.is_dir() || self.is_listed(name, ledger) {
            return Ok(());
        }
        Err(RunError::NotOurs { path, command: self.command })
    }

    /// Whether the file of this name is as the ledger has it.
    fn is_listed(&self, name: &str, ledger: &Ledger) -> bool {
        let (path, opening) = (self.path.join(name), format!("{name}: "));
        let is_named =
            ledger.range(opening.clone()..).next().is_some_and(|it| it.starts_with(&opening));
        // A named pipe would wait for its writer, and a link is the user's own.
        is_named
            && path.symlink_metadata().is_ok_and(|found| found.is_file())
            && File::open(path)
                .and_then(|file| line(name, file))
                .is_ok_and(|it| ledger.contains(&it))
    }

    fn ledger_path(&self) -> PathBuf {
        self.path.join(format!("{LEDGER_PREFIX}{}", self.command))
    }

    /// With no ledger to read, no file is the command's own.
    fn ledger(&self) -> Ledger {
        let text = fs::read_to_string(self.ledger_path()).unwrap_or_default();
        text.lines().map(String::from).collect()
    }

    /// While it is open, no other run writes to the folder.
    fn open_ledger(&self) -> Result<Output, RunError> {
        let mut output = Output::open(Some(&self.ledger_path()))?;
        output.restart().map(|()| output)
    }
}

fn line(name: &str, content: impl io::Read) -> io::Result<String> {
    Ok(format!("{name}: {}", Checksum::of(content)?))
}

fn save(mut output: Output, ledger: &Ledger) -> Result<(), RunError> {
    output.write(String::from_iter(ledger.iter().map(|line| format!("{line}\n"))).as_bytes())?;
    output.finish()
}

/// Writes a file to the disk, and closes it.
fn fill(mut file: File, content: &[u8]) -> io::Result<()> {
    file.write_all(content).and_then(|()| file.sync_data())
}
