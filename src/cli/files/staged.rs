//! A file that is written under a hidden name and takes its own only when whole.
//!
//! A lock keeps a second run out. Some file systems have none, so a run also never writes to a
//! file that another may be writing other bytes to, and stops once its own has lost the name.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};

use same_file::Handle;

const BYTES_BETWEEN_SYNCS: usize = 1 << 20;

/// The `.NAME.partial` of a target.
pub(super) struct Staged {
    pub(super) file: File,
    pub(super) target: PathBuf,
    is_locked: bool,
    syncer: Option<Syncer>,
    unsynced: usize,
}

/// A thread that sends what has been written to the disk, so that little is left to wait for.
struct Syncer {
    wake: SyncSender<()>,
    thread: JoinHandle<io::Result<()>>,
}

impl Syncer {
    fn start(file: &File) -> io::Result<Self> {
        let (file, (wake, woken)) = (file.try_clone()?, mpsc::sync_channel(0));
        let sync = move || woken.iter().try_for_each(|()| file.sync_data());
        Ok(Self { wake, thread: thread::Builder::new().spawn(sync)? })
    }
}

impl Staged {
    /// Opens what an earlier run left, to be read. Writing starts with [`keep`](Self::keep).
    pub(super) fn open(target: PathBuf) -> io::Result<Self> {
        if target.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(beside(&target, "partial"))?;
        let is_locked = match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(taken()),
            locking => locking.is_ok(),
        };
        let staged = Self { file, target, is_locked, syncer: None, unsynced: 0 };
        staged.confirm_ours().map(|()| staged)
    }

    /// Goes on writing after the first `bytes`.
    pub(super) fn keep(&mut self, bytes: u64) -> io::Result<()> {
        if bytes == 0 || !self.is_locked {
            let own =
                beside(&self.target, &format!("{:08x}", RandomState::new().hash_one(()) as u32));
            self.move_to_new_file(&own, bytes).inspect_err(|_| drop(fs::remove_file(&own)))?;
        }
        self.file.seek(SeekFrom::Start(bytes)).map(drop)
    }

    fn move_to_new_file(&mut self, path: &Path, bytes: u64) -> io::Result<()> {
        let mut new = File::create_new(path)?;
        self.is_locked = new.try_lock().is_ok();
        if let Ok(earlier) = fs::metadata(&self.target) {
            let _ = new.set_permissions(earlier.permissions());
        }
        self.file.rewind()?;
        io::copy(&mut (&self.file).take(bytes), &mut new)?;
        fs::rename(path, beside(&self.target, "partial"))?;
        self.file = new;
        Ok(())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.unsynced += bytes.len();
        if self.unsynced < BYTES_BETWEEN_SYNCS {
            return Ok(());
        }
        match self.syncer.as_ref().map(|syncer| syncer.wake.try_send(())) {
            // Without the thread, the sync at the end only takes longer.
            None => self.syncer = Syncer::start(&self.file).ok(),
            Some(Ok(())) => self.unsynced = 0,
            Some(Err(TrySendError::Full(()))) => {}
            Some(Err(TrySendError::Disconnected(()))) => self.finish_syncing()?,
        }
        Ok(())
    }

    /// The system tells of a failed write only once, so no result of a sync may be dropped.
    fn finish_syncing(&mut self) -> io::Result<()> {
        let Some(Syncer { wake, thread }) = self.syncer.take() else { return Ok(()) };
        drop(wake);
        thread.join().expect("a sync does not panic")
    }

    /// Fails if another run has put its own file in the place of this one.
    pub(super) fn confirm_ours(&self) -> io::Result<()> {
        let ours = Handle::from_file(self.file.try_clone()?)?;
        let named = Handle::from_path(beside(&self.target, "partial"));
        if named.is_ok_and(|named| named == ours) { Ok(()) } else { Err(taken()) }
    }

    pub(super) fn publish(&mut self) -> io::Result<()> {
        let length = self.file.stream_position()?;
        self.file.set_len(length)?;
        // A network file system may tell only now that the bytes did not fit.
        self.file.sync_data()?;
        self.finish_syncing()?;
        self.confirm_ours()?;
        fs::rename(beside(&self.target, "partial"), &self.target)?;
        self.forget_checkpoint();
        Ok(())
    }

    /// The text of the checkpoint, unless there is none, or a power cut has left it unwritten.
    pub(super) fn checkpoint(&self) -> io::Result<Option<Vec<u8>>> {
        let is_json =
            |text: &Vec<u8>| serde_json::from_slice::<serde::de::IgnoredAny>(text).is_ok();
        match fs::read(beside(&self.target, "checkpoint")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            text => Ok(Some(text?).filter(is_json)),
        }
    }

    pub(super) fn forget_checkpoint(&self) {
        let _ = fs::remove_file(beside(&self.target, "checkpoint"));
    }
}

/// Leaves nothing behind that cannot be resumed.
impl Drop for Staged {
    fn drop(&mut self) {
        if self.confirm_ours().is_ok() && !beside(&self.target, "checkpoint").exists() {
            let _ = fs::remove_file(beside(&self.target, "partial"));
        }
        let _ = fs::remove_file(beside(&self.target, "draft"));
    }
}

fn taken() -> io::Error {
    io::Error::other("another run is writing it, or two flags name it")
}

/// The hidden file beside `target` that serves this purpose.
pub(super) fn beside(target: &Path, purpose: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([target.file_name().unwrap_or_default(), ".".as_ref(), purpose.as_ref()]);
    target.with_file_name(name)
}

/// Follows a link, so that its file is replaced and not the link itself.
pub(super) fn resolved(path: &Path) -> PathBuf {
    // A link to a file that does not exist yet has no canonical name.
    fs::canonicalize(path)
        .or_else(|_| fs::read_link(path).map(|target| path.with_file_name(target)))
        .unwrap_or_else(|_| path.into())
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
            run.file.unlock().unwrap();
            run
        });
        second.file.write_all(b"2").unwrap();
        first.file.write_all(b"1111").unwrap();
        assert!(first.publish().is_err() && !target.exists());
        drop(first);
        second.publish().unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), format!("{}2", &"old"[..kept as usize]));
    }
}
