//! Lines of bounded length, however they end.

use std::io::BufRead;

use super::line::Line;
use crate::format::ReadError;
use crate::format::decode::Decoded;

const LONGEST_LINE: usize = 1 << 20;

pub(super) struct Lines<'a> {
    text: Decoded<'a>,
    line: Vec<u8>,
    /// How many lines have been taken.
    count: u64,
    /// The last line ended with a carriage return, so a line feed now is part of that end.
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: Decoded<'a>) -> Self {
        Self { text, line: Vec::new(), count: 0, after_return: false }
    }

    /// The text at hand from the start of the next line: at least `wanted` bytes, if they can
    /// be had without waiting.
    #[inline]
    pub(super) fn ahead(&mut self, wanted: usize) -> &[u8] {
        if self.after_return && self.text.at_hand(1).starts_with(b"\n") {
            self.after_return = false;
            self.text.consume(1);
        }
        self.text.at_hand(wanted)
    }

    /// Passes over whole lines of [`ahead`](Self::ahead).
    #[inline]
    pub(super) fn skip(&mut self, bytes: usize, lines: usize) {
        self.text.consume(bytes);
        self.count += lines as u64;
        self.after_return = false;
    }

    /// The next line. After an error there is no use in reading on.
    pub(super) fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.line.clear();
        let is_feed = self.text.fill_buf().map_err(ReadError::new)?.starts_with(b"\n");
        self.text.consume(usize::from(self.after_return && is_feed));
        if self.text.fill_buf().map_err(ReadError::new)?.is_empty() {
            return Ok(None);
        }
        self.count += 1;
        let refusal = |cause| ReadError::new(cause).on_line(self.count);
        loop {
            let text = self.text.fill_buf().map_err(ReadError::new)?;
            let stop = memchr::memchr3(b'\n', b'\r', 0, text);
            let len = stop.unwrap_or(text.len());
            self.line.extend_from_slice(&text[..len]);
            if self.line.len() > LONGEST_LINE {
                return Err(refusal("the line is longer than the limit of 1 MiB"));
            }
            let ending = stop.map(|stop| text[stop]);
            self.text.consume(len + usize::from(stop.is_some()));
            match ending {
                Some(0) => {
                    return Err(refusal("this is binary data, not text").hinting(
                        "unpack an archive, and save a workbook or document as CSV or text",
                    ));
                }
                None if len > 0 => {}
                _ => {
                    self.after_return = ending == Some(b'\r');
                    let text = str::from_utf8(&self.line).map_err(ReadError::new)?;
                    return Ok(Some(Line::new(self.count, text)));
                }
            }
        }
    }
}
