//! The text of a source that has been read and not yet taken.

use std::io::{Cursor, Read};

use super::fast::WINDOW;
use crate::formats::bytes::{Block, Bytes, UnreadBlock};
use crate::formats::{Encoding, ReadError, decoded};

/// Most files hold one small game, so reads start small. Less would make [`decoded`] take a long
/// file for a short one, and decode it in small pieces.
const FIRST_READ: usize = 1 << 13;
const LARGEST_READ: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Buffer {
    /// It is `None` once it has ended or failed. ASCII needs no decoding, so a file stays a file,
    /// which threads can share, up to its first other byte.
    source: Option<Bytes>,
    /// Why the text ends early, if it does.
    pub(super) failure: Option<ReadError>,
    /// It is UTF-8, and has been taken up to `start`.
    text: Vec<u8>,
    start: usize,
    last_read: usize,
}

impl Buffer {
    pub(super) fn new(bytes: Bytes, encoding: Encoding) -> Result<Self, ReadError> {
        let mut buffer = Self::default();
        if bytes.is_file() && encoding.is_none() {
            buffer.source = Some(bytes);
            buffer.read_more();
        } else {
            buffer.decode(bytes, encoding);
        }
        buffer.failure.take_if(|_| buffer.text.is_empty()).map_or(Ok(buffer), Err)
    }

    fn decode(&mut self, bytes: impl Read + Send + 'static, encoding: Encoding) {
        match decoded(bytes, encoding) {
            Ok(text) => self.source = Some(Bytes::stream(text)),
            Err(error) => self.failure = Some(ReadError::new(error)),
        }
    }

    /// Decodes these bytes of a file, and all after them.
    fn decode_from(&mut self, bytes: &[u8]) {
        // Only the start of a file can say that it is gzip or UTF-16. Anywhere else, the byte order
        // mark of UTF-8 goes in front.
        let is_at_start = self.text.is_empty();
        let mark = if is_at_start { "" } else { "\u{feff}" };
        let rest = self.source.take().unwrap_or_else(Bytes::empty);
        self.decode(Cursor::new([mark.as_bytes(), bytes].concat()).chain(rest), None);
    }

    fn is_undecoded_file(&self) -> bool {
        self.source.as_ref().is_some_and(Bytes::is_file)
    }

    #[inline]
    pub(super) fn at_hand(&self) -> &[u8] {
        &self.text[self.start..]
    }

    /// The text at hand, topped up to a window's length, unless the source gives so little at a
    /// time that a person may be typing it.
    #[inline]
    pub(super) fn window(&mut self) -> &[u8] {
        let left = self.at_hand().len();
        if left < WINDOW && (left == 0 || self.text.len() >= WINDOW) {
            self.read_more();
            // The decoder first gives only the bytes that it searched for a byte order mark.
            if self.text.len() <= 3 {
                self.read_more();
            }
        }
        self.at_hand()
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

    /// All that has not been taken.
    pub(super) fn take_rest(&mut self) -> impl Read + Send + use<> {
        if self.is_undecoded_file() {
            self.decode_from(&[]);
        }
        let at_hand = Cursor::new(self.text.split_off(self.start));
        at_hand.chain(self.source.take().unwrap_or_else(Bytes::empty))
    }

    #[cold]
    pub(super) fn read_more(&mut self) {
        self.last_read = (4 * self.last_read).clamp(FIRST_READ, LARGEST_READ);
        if let Some(read) = self.cut_block(self.last_read) {
            self.push(read());
        }
    }

    /// Cuts off some of what comes after the text at hand and the blocks that are already cut.
    pub(super) fn cut_block(&mut self, len: usize) -> Option<UnreadBlock> {
        Some(self.source.as_mut()?.cut_block(len))
    }

    /// Puts bytes that were cut off after the text at hand. Unless they are ASCII, they must be the
    /// last that were cut.
    pub(super) fn push(&mut self, Block { bytes, end }: Block) {
        let needs_decoding = self.is_undecoded_file() && !bytes.is_ascii();
        if let Some(end) = end {
            self.source = None;
            self.failure = self.failure.take().or(end.err().map(ReadError::new));
        }
        if needs_decoding {
            self.decode_from(&bytes);
            return self.read_more();
        }
        self.text.drain(..std::mem::take(&mut self.start));
        self.text.extend(bytes);
    }
}
