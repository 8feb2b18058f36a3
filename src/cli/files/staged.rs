//! A file that is written under a hidden name, and takes its own only when it is whole.
//!
//! A lock on `.NAME.lock` keeps a second run out. It is a file of its own because the output is
//! closed before it is renamed, which Windows needs on FAT. Some file systems have no locks, so a
//! run also never writes to a file that another may have open, and stops if its own is replaced.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use same_file::Handle;

use super::target::beside;

const BYTES_BETWEEN_SYNCS: usize = 1 << 20;

/// The right to write an output, and the file `.NAME.partial` in which its bytes wait.
pub(super) struct Staged {
    target: PathBuf,
    lock: File,
    is_locked: bool,
    /// The partial file, from [`keep`](Self::keep) until [`publish`](Self::publish).
    file: Option<File>,
    /// A thread that is sending earlier bytes to the disk, so that little is left to wait for at the end.
    syncer: Option<JoinHandle<io::Result<()>>>,
    unsynced: usize,
}

impl Staged {
    /// Takes the lock, and leaves what an earlier run wrote. Writing starts with [`keep`](Self::keep).
    pub(super) fn open(target: PathBuf) -> io::Result<Self> {
        if target.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let name = beside(&target, "lock");
        let lock =
            File::options().read(true).write(true).create(true).truncate(false).open(&name)?;
        let is_locked = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(taken()),
            locking => locking.is_ok(),
        };
        // The run that held the lock may have removed the file just after it was opened here.
        confirm_name(&lock, &name)?;
        Ok(Self { target, lock, is_locked, file: None, syncer: None, unsynced: 0 })
    }

    /// The hidden file beside the output that serves this purpose.
    pub(super) fn path(&self, purpose: &str) -> PathBuf {
        beside(&self.target, purpose)
    }

    /// Starts writing, after the first `bytes` of what an earlier run wrote.
    pub(super) fn keep(&mut self, bytes: u64) -> io::Result<()> {
        let partial = self.path("partial");
        let mut file = if bytes == 0 {
            create_like(&partial, &self.target)?
        } else if self.is_locked {
            File::options().write(true).open(&partial)?
        } else {
            let mut copy = create_like(&self.path("draft"), &self.target)?;
            io::copy(&mut File::open(&partial)?.take(bytes), &mut copy)?;
            fs::rename(self.path("draft"), &partial).map(|()| copy)?
        };
        file.seek(SeekFrom::Start(bytes))?;
        self.file = Some(file);
        Ok(())
    }

    fn file(&self) -> io::Result<&File> {
        self.file.as_ref().ok_or_else(|| io::Error::other("it is not open"))
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file()?.write_all(bytes)?;
        self.unsynced += bytes.len();
        let is_idle = self.syncer.as_ref().is_none_or(JoinHandle::is_finished);
        if self.unsynced >= BYTES_BETWEEN_SYNCS && is_idle {
            self.finish_syncing()?;
            let file = self.file()?.try_clone()?;
            // Without the thread, the sync at the end only takes longer.
            self.syncer = thread::Builder::new().spawn(move || file.sync_data()).ok();
            self.unsynced = 0;
        }
        Ok(())
    }

    /// The system tells of a failed write only once, so no result of a sync may be dropped.
    fn finish_syncing(&mut self) -> io::Result<()> {
        self.syncer.take().map_or(Ok(()), |thread| thread.join().expect("a sync does not panic"))
    }

    /// Fails if another run has put its own file in the place of this one.
    fn confirm_ours(&self) -> io::Result<()> {
        confirm_name(self.file()?, &self.path("partial"))
    }

    /// Gives the file its own name.
    pub(super) fn publish(&mut self) -> io::Result<()> {
        let mut file = self.file()?;
        let length = file.stream_position()?;
        file.set_len(length)?;
        // A network file system may tell only now that the bytes did not fit.
        file.sync_data()?;
        self.finish_syncing()?;
        self.confirm_ours()?;
        self.file = None;
        fs::rename(self.path("partial"), &self.target)?;
        self.forget_checkpoint();
        Ok(())
    }

    /// The text of the checkpoint, unless there is none, or a power cut has left it unwritten.
    pub(super) fn checkpoint(&self) -> io::Result<Option<Vec<u8>>> {
        let is_json =
            |text: &Vec<u8>| serde_json::from_slice::<serde::de::IgnoredAny>(text).is_ok();
        match fs::read(self.path("checkpoint")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            text => Ok(Some(text?).filter(is_json)),
        }
    }

    /// Replaces the checkpoint, whole or not at all.
    pub(super) fn save_checkpoint(&self, checkpoint: &impl serde::Serialize) -> io::Result<()> {
        self.confirm_ours()?;
        let mut draft = io::BufWriter::new(File::create(self.path("draft"))?);
        serde_json::to_writer(&mut draft, checkpoint)?;
        drop(draft.into_inner()?);
        fs::rename(self.path("draft"), self.path("checkpoint"))
    }

    pub(super) fn forget_checkpoint(&self) {
        let _ = fs::remove_file(self.path("checkpoint"));
    }
}

/// Leaves nothing behind that cannot be resumed.
impl Drop for Staged {
    fn drop(&mut self) {
        if self.confirm_ours().is_ok() && !self.path("checkpoint").exists() {
            let _ = fs::remove_file(self.path("partial"));
        }
        let _ = fs::remove_file(self.path("draft"));
        let _ = fs::remove_file(self.path("lock"));
        let _ = self.lock.unlock();
    }
}

/// Makes a new file at `path`, with the permissions of the file that it is going to replace.
pub(super) fn create_like(path: &Path, replaced: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    let file = File::create_new(path)?;
    if let Some(earlier) = replaced.symlink_metadata().ok().filter(fs::Metadata::is_file) {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(earlier.permissions());
    }
    Ok(file)
}

/// Fails unless this name still leads to this open file.
fn confirm_name(file: &File, name: &Path) -> io::Result<()> {
    let ours = Handle::from_file(file.try_clone()?)?;
    if Handle::from_path(name).is_ok_and(|named| named == ours) { Ok(()) } else { Err(taken()) }
}

fn taken() -> io::Error {
    io::Error::other("another run is writing it, or two flags name it")
}

#[test]
fn runs_with_no_locks_are_never_mixed() {
    for kept in [0, 3] {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out");
        fs::write(beside(&target, "partial"), "old and more").unwrap();
        let [mut first, mut second] = [(); 2].map(|()| {
            let mut run = Staged::open(target.clone()).unwrap();
            run.is_locked = false;
            run.keep(kept).unwrap();
            run.lock.unlock().unwrap();
            run
        });
        second.write(b"2").unwrap();
        first.write(b"1111").unwrap();
        assert!(first.publish().is_err() && !target.exists());
        drop(first);
        second.publish().unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), format!("{}2", &"old"[..kept as usize]));
    }
}
