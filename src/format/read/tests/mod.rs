mod examples;
mod fuzz;
mod properties;

use std::io::{self, Read};

use super::Entry;
use super::stream::Stream;
use crate::format::decoded;

fn entries(bytes: impl Read + Send, fast: bool) -> Vec<Entry> {
    let Ok(text) = decoded(bytes, None) else { return Vec::new() };
    let mut stream = Stream::new(text);
    stream.fast = fast;
    stream.collect()
}

/// The entries of some bytes, on which both paths must agree.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Vec<Entry> {
    let bytes = bytes.as_ref();
    let general = entries(bytes, false);
    assert_eq!(entries(bytes, true), general, "on b\"{}\"", bytes.escape_ascii());
    general
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = out.len().min(self.1);
        self.0.read(&mut out[..len])
    }
}
