//! The text of a source that has been read and not yet taken.

use std::io::{self, Cursor, ErrorKind, Read};

use super::fast::WINDOW;
use crate::formats::decode::{SMALL_BUFFER, transcoded};
use crate::formats::{Bytes, Encoding, ReadError};

const LARGEST_READ: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Buffer {
    /// The rest of the text, or `None` once it has ended or failed.
    source: Option<Bytes>,
    /// Why the text ends early, if it does.
    pub(super) failure: Option<ReadError>,
    /// This has been taken up to `start`. It is UTF-8, but may have invalid bytes.
    text: Vec<u8>,
    start: usize,
    bytes_read: usize,
}

impl Buffer {
    pub(super) fn new(bytes: Bytes, encoding: Encoding) -> Result<Self, ReadError> {
        let text = transcoded(bytes, encoding).map_err(ReadError::new)?;
        Ok(Self { source: Some(text), ..Self::default() })
    }

    #[inline]
    pub(super) fn unread(&self) -> &[u8] {
        &self.text[self.start..]
    }

    /// The unread text, topped up to a window's length, unless the source gives so little at a
    /// time that a person may be typing it.
    #[inline]
    pub(super) fn window(&mut self) -> &[u8] {
        let left = self.unread().len();
        if left < WINDOW && (left == 0 || self.text.len() >= WINDOW) {
            self.read_more();
            // The decoder first gives only the bytes that it searched for a byte order mark.
            if self.text.len() <= 3 {
                self.read_more();
            }
        }
        self.unread()
    }

    #[inline]
    pub(super) fn take(&mut self, bytes: usize) {
        self.start += bytes;
    }

    pub(super) fn may_have_more(&self) -> bool {
        self.source.is_some()
    }

    pub(super) fn fail(&mut self, error: ReadError) {
        *self = Self { failure: Some(error), ..Self::default() };
    }

    /// All the text that has not been taken.
    pub(super) fn take_rest(&mut self) -> impl Read + Send + use<> {
        let unread = Cursor::new(self.text.split_off(self.start));
        unread.chain(self.source.take().unwrap_or_else(|| Box::new(io::empty())))
    }

    #[cold]
    pub(super) fn read_more(&mut self) {
        let Some(source) = &mut self.source else { return };
        self.text.drain(..std::mem::take(&mut self.start));
        let len = self.text.len();
        // Reads start small, and grow quickly with the file.
        let wanted = self.bytes_read.saturating_mul(4).clamp(SMALL_BUFFER, LARGEST_READ);
        self.text.resize(len + wanted, 0);
        let result = source.read(&mut self.text[len..]);
        self.text.truncate(len + result.as_ref().unwrap_or(&0));
        self.bytes_read = self.bytes_read.saturating_add(self.text.len() - len);
        match result {
            Ok(1..) => {}
            Ok(0) => self.source = None,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => (self.source, self.failure) = (None, Some(ReadError::new(error))),
        }
    }
}
