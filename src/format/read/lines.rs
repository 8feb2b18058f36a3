//! Lines of bounded length, however they end.

use std::io::{ErrorKind, Read};

use super::fast::WINDOW;
use super::line::Line;
use crate::format::ReadError;
use crate::format::decode::Decoded;

const LARGEST_READ: usize = 1 << 17;
/// These two limits end an endless input that holds nothing of use.
const LONGEST_LINE: usize = 1 << 20;
const LONGEST_GAP: usize = 4 << 20;

pub(super) struct Lines {
    /// It is `None` once it has ended or failed.
    source: Option<Decoded<'static>>,
    /// A failure waits here until the text before it has been taken.
    failure: Option<ReadError>,
    /// The text that is still to be taken is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    count: u64,
    /// How many bytes have been taken since the caller last found something, and reset this.
    pub(super) gap: usize,
}

impl Lines {
    pub(super) fn new(text: Decoded<'static>) -> Self {
        let source = Some(text);
        Self { source, failure: None, buffer: Vec::new(), start: 0, end: 0, count: 0, gap: 0 }
    }

    /// The text at hand from the start of the next line. It is topped up to a window's length,
    /// unless the source gives so little at a time that a person may be typing it.
    #[inline]
    pub(super) fn ahead(&mut self) -> &[u8] {
        if self.end - self.start < WINDOW && (self.start == self.end || self.end >= WINDOW) {
            self.read_more();
        }
        &self.buffer[self.start..self.end]
    }

    /// Passes over a game in [`ahead`](Self::ahead).
    #[inline]
    pub(super) fn skip(&mut self, bytes: usize, lines: usize) {
        (self.start, self.count, self.gap) = (self.start + bytes, self.count + lines as u64, 0);
    }

    #[cold]
    fn read_more(&mut self) {
        let Some(source) = &mut self.source else { return };
        // Most files hold one small game, so the buffer grows only as it gets filled.
        let room = (4 * self.end).clamp(WINDOW, LARGEST_READ);
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(self.end + room), 0);
        match source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.source = None,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => (self.source, self.failure) = (None, Some(ReadError::new(error))),
        }
    }

    /// The next line. After an error there is no use in reading on.
    pub(super) fn next(&mut self) -> Result<Option<Line>, ReadError> {
        self.count += 1;
        let number = self.count;
        let refusal = |cause| ReadError::new(cause).on_line(number);
        let mut len = 0;
        let ending = loop {
            match &self.buffer[self.start + len..self.end] {
                _ if len > LONGEST_LINE => {
                    return Err(refusal("the line is longer than the limit of 1 MiB"));
                }
                // The rest of a line's end may be yet to come.
                [] | [b'\r' | 0xc2 | 0xe2] | [0xe2, _] if self.source.is_some() => self.read_more(),
                [] if let Some(failure) = self.failure.take() => return Err(failure),
                [] if len == 0 => return Ok(None),
                [] => break 0,
                [0, ..] => {
                    let hint = "unpack an archive, and save a workbook or document as CSV or text";
                    return Err(refusal("this is binary data, not text").hinting(hint));
                }
                // The longer ends are CRLF, U+0085, U+2028 and U+2029.
                [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => break 2,
                [0xe2, 0x80, 0xa8 | 0xa9, ..] => break 3,
                [b'\r' | b'\n', ..] => break 1,
                [_, rest @ ..] => {
                    len += 1 + rest.iter().take_while(|byte| (b' '..0xc2).contains(byte)).count()
                }
            }
        };
        let text = str::from_utf8(&self.buffer[self.start..][..len]).map_err(ReadError::new)?;
        (self.start, self.gap) = (self.start + len + ending, self.gap + len + ending);
        if self.gap > LONGEST_GAP {
            return Err(refusal("gave up after 4 MiB of text with no game or answer in it"));
        }
        Ok(Some(Line::new(number, text.into())))
    }
}
