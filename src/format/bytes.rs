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
    File {
        read_at: ReadAt,
        offset: u64,
    },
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

    pub(super) fn file(file: File) -> Self {
        let read_at = Arc::new(move |out: &mut [u8], offset| read_at(&file, out, offset));
        Self::File { read_at, offset: 0 }
    }

    pub(super) fn is_file(&self) -> bool {
        matches!(self, Self::File { .. })
    }

    /// Shows `watch` each read of a file, with its offset. An empty read is at the end or past it.
    #[cfg(feature = "cli")]
    pub(crate) fn watched(self, watch: impl Fn(u64, &[u8]) + Send + Sync + 'static) -> Self {
        let Self::File { read_at, offset } = self else { return self };
        let read_at = Arc::new(move |out: &mut [u8], offset| {
            read_at(out, offset).inspect(|&count| watch(offset, &out[..count]))
        });
        Self::File { read_at, offset }
    }

    /// Passes over the next `len` bytes of a file. A stream is read at once, and only as far as it
    /// has bytes ready.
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
            Self::Stream(stream) => stream.read(out),
            Self::File { .. } if out.is_empty() => Ok(0),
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

#[cfg(unix)]
fn read_at(file: &File, out: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, out, offset)
}

#[cfg(windows)]
fn read_at(file: &File, out: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, out, offset)
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(ErrorKind::Unsupported.into())
}
