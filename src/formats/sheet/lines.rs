//! Turns line ends of every kind into `\n`, which is the only one that the CSV parser counts.

use std::io::{self, Read};

/// A reader in which every line ends in `\n`, even the last.
pub(super) struct LineFeeds<R> {
    pub(super) input: R,
    last_byte: u8,
    pub(super) has_added_line_end: bool,
}

impl<R> LineFeeds<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, last_byte: b'\n', has_added_line_end: false }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() && !self.has_added_line_end {
            let length = self.input.read(buffer)?;
            if length == 0 {
                self.has_added_line_end = !matches!(self.last_byte, b'\n' | b'\r');
                buffer[0] = b'\n';
                return Ok(self.has_added_line_end.into());
            }
            if self.last_byte != b'\r' && !buffer[..length].contains(&b'\r') {
                self.last_byte = buffer[length - 1];
                return Ok(length);
            }
            let mut kept = 0;
            for index in 0..length {
                let byte = buffer[index];
                if std::mem::replace(&mut self.last_byte, byte) != b'\r' || byte != b'\n' {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
        Ok(0)
    }
}
