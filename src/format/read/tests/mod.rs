mod boards;
mod examples;
mod promise;
mod properties;

use std::io::{self, Read};

use super::Entry;
use super::entries::Entries;
use crate::format::fuzz;

fn entries(bytes: impl Read + Send + 'static) -> Vec<Entry> {
    Entries::new(bytes, None).unwrap().collect()
}

/// The entries of some bytes, on which both paths must agree.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Vec<Entry> {
    fuzz::entries(bytes.as_ref()).unwrap()
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle(io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = out.len().min(self.1);
        self.0.read(&mut out[..len])
    }
}
