//! Line endings of every kind as `\n`, which is the only one that the CSV parser counts.

use std::io::{self, Read};

pub(super) struct LineFeeds<R> {
    input: R,
    is_after_return: bool,
}

impl<R> LineFeeds<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, is_after_return: false }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.input.read(buffer)?;
            if !self.is_after_return && !buffer[..length].contains(&b'\r') {
                return Ok(length);
            }
            let mut kept = 0;
            for index in 0..length {
                let byte = buffer[index];
                if !std::mem::replace(&mut self.is_after_return, byte == b'\r') || byte != b'\n' {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
