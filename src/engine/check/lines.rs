//! Splitting a stream of text into certificates, which are usually one to a line.

use std::io::{self, BufRead, Read};

use serde::de::IgnoredAny;

use super::certificate::{Certificate, ParseCertificateError};

/// The most bytes that are read for one certificate, far more than any needs.
const LONGEST: u64 = 1 << 16;

/// The certificates of a file, each with the line that it starts on. One that an editor has spread
/// over several lines is read whole.
pub(crate) struct Certificates<R> {
    input: R,
    lines_read: u64,
}

impl<R: BufRead> Certificates<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, lines_read: 0 }
    }

    fn next_text(&mut self) -> io::Result<Option<(u64, String)>> {
        let (mut bytes, mut first_line) = (Vec::new(), 0);
        let mut input = self.input.by_ref().take(LONGEST);
        while input.read_until(b'\n', &mut bytes)? > 0 {
            self.lines_read += 1;
            if bytes.trim_ascii().is_empty() {
                bytes.clear();
                continue;
            }
            first_line = if first_line == 0 { self.lines_read } else { first_line };
            // A certificate that is cut short must not spoil the one on the next line.
            let is_cut =
                serde_json::from_slice::<IgnoredAny>(&bytes).is_err_and(|why| why.is_eof());
            if !is_cut || input.fill_buf()?.starts_with(b"{\"") {
                break;
            }
        }
        if input.limit() == 0 {
            let line = self.lines_read;
            return Err(io::Error::other(format!(
                "no certificate ends within {LONGEST} bytes, at line {line}"
            )));
        }
        Ok((first_line > 0)
            .then(|| (first_line, String::from_utf8_lossy(bytes.trim_ascii()).into())))
    }
}

impl<R: BufRead> Iterator for Certificates<R> {
    type Item = io::Result<(u64, Result<Certificate, ParseCertificateError>)>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_text().transpose()?.map(|(line, text)| (line, text.parse())))
    }
}
