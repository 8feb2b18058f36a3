//! The bytes of a source, which many threads can read at once if they are a file's.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

/// Reads into the buffer from an offset, and tells how many bytes that gave.
type ReadAt = Arc<dyn Fn(&mut [u8], u64) -> io::Result<usize> + Send + Sync>;

/// A block that has its place in the source, and that any thread may read.
pub(super) type UnreadBlock = Box<dyn FnOnce() -> Block + Send>;

pub(crate) enum Bytes {
    /// They can only be read in order.
    Stream(Box<dyn Read + Send>),
    #[cfg_attr(not(unix), allow(dead_code))]
    File { read_at: ReadAt, offset: u64 },
}

/// Some consecutive bytes.
#[derive(Default)]
pub(super) struct Block {
    pub(super) bytes: Vec<u8>,
    /// Why no more come after them, if none do.
    pub(super) end: Option<io::Result<()>>,
}

impl Bytes {
    pub(crate) fn stream(bytes: impl Read + Send + 'static) -> Self {
        Self::Stream(Box::new(bytes))
    }

    pub(super) fn empty() -> Self {
        Self::stream(io::empty())
    }

    /// The bytes of an ordinary file.
    #[cfg(unix)]
    pub(super) fn file(file: File) -> Self {
        use std::os::unix::fs::FileExt;
        Self::File { read_at: Arc::new(move |out, offset| file.read_at(out, offset)), offset: 0 }
    }

    /// On Windows a pipe can pass for a file, and would ignore the offsets.
    #[cfg(not(unix))]
    pub(super) fn file(file: File) -> Self {
        Self::stream(file)
    }

    pub(super) fn is_file(&self) -> bool {
        matches!(self, Self::File { .. })
    }

    /// Shows `watch` each read, with its offset. An empty read is at the end or past it.
    #[cfg(feature = "cli")]
    pub(crate) fn watched(self, watch: impl Fn(u64, &[u8]) + Send + Sync + 'static) -> Self {
        let Self::File { read_at, offset } = self else {
            return Self::stream(WatchedStream { bytes: self, offset: 0, watch });
        };
        let read_at = Arc::new(move |out: &mut [u8], offset| {
            read_at(out, offset).inspect(|&count| watch(offset, &out[..count]))
        });
        Self::File { read_at, offset }
    }

    /// Gives the next `len` bytes of a file as a block to be read later. A stream is read at once,
    /// and only as far as it has bytes ready.
    pub(super) fn cut_block(&mut self, len: usize) -> UnreadBlock {
        let Self::File { read_at, offset } = self else {
            let block = self.read_block(len, 1);
            return Box::new(|| block);
        };
        let mut piece = Self::File { read_at: Arc::clone(read_at), offset: *offset };
        *offset += len as u64;
        Box::new(move || piece.read_block(len, len))
    }

    fn read_block(&mut self, most: usize, least: usize) -> Block {
        let (mut bytes, mut len, mut end) = (vec![0; most], 0, None);
        while len < least && end.is_none() {
            match self.read(&mut bytes[len..]) {
                Ok(0) => end = Some(Ok(())),
                Ok(count) => len += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => end = Some(Err(error)),
            }
        }
        bytes.truncate(len);
        Block { bytes, end }
    }
}

impl Read for Bytes {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self {
            // A watcher would take this for the end.
            _ if out.is_empty() => Ok(0),
            Self::Stream(stream) => stream.read(out),
            Self::File { read_at, offset } => {
                read_at(out, *offset).inspect(|&count| *offset += count as u64)
            }
        }
    }
}

impl Block {
    /// Adds the next block, unless the source has ended before it.
    pub(super) fn append(&mut self, next: Self) {
        if self.end.is_none() {
            self.bytes.extend(next.bytes);
            self.end = next.end;
        }
    }
}

#[cfg(feature = "cli")]
struct WatchedStream<Watch> {
    bytes: Bytes,
    offset: u64,
    watch: Watch,
}

#[cfg(feature = "cli")]
impl<Watch: Fn(u64, &[u8])> Read for WatchedStream<Watch> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(out)?;
        (self.watch)(self.offset, &out[..count]);
        self.offset += count as u64;
        Ok(count)
    }
}
