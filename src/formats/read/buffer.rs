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
    bytes_read: u64,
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

    pub(super) fn bytes_taken(&self) -> u64 {
        self.bytes_read - self.unread().len() as u64
    }

    /// The next so many bytes, without taking them. Gives `None` if the text ends before that.
    pub(super) fn peek(&mut self, len: usize) -> Option<&[u8]> {
        while self.unread().len() < len && self.may_have_more() {
            self.text.reserve(len + LARGEST_READ - self.unread().len());
            self.read_more();
        }
        self.unread().get(..len)
    }

    /// Takes so many bytes, and gives them. Only the text after them is copied, into `spare`.
    pub(super) fn take_owned(&mut self, bytes: usize, mut spare: Vec<u8>) -> Vec<u8> {
        self.text.drain(..std::mem::take(&mut self.start));
        spare.clear();
        spare.extend(self.text.drain(bytes..));
        std::mem::replace(&mut self.text, spare)
    }

    /// Puts bytes that were taken back in front of the unread text.
    pub(super) fn put_back(&mut self, bytes: &[u8]) {
        self.text.splice(self.start..self.start, bytes.iter().copied());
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
        let wanted = (4 * self.bytes_read).clamp(SMALL_BUFFER as u64, LARGEST_READ as u64) as usize;
        self.text.resize(len + wanted, 0);
        let result = source.read(&mut self.text[len..]);
        self.text.truncate(len + result.as_ref().unwrap_or(&0));
        self.bytes_read += (self.text.len() - len) as u64;
        match result {
            Ok(1..) => {}
            Ok(0) => self.source = None,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => (self.source, self.failure) = (None, Some(ReadError::new(error))),
        }
    }
}
