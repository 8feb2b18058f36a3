//! Reading games and boards from text.

mod boards;
mod damage;
mod examples;
mod promise;
mod saving;

use std::io::{self, Cursor, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use stackloop::{Game, GameEntry, GameReader, MAX_PIECES, MAX_SIZE, RandomGames, ReadError};

fn entries(bytes: impl Read + Send + 'static) -> Vec<GameEntry> {
    GameReader::new("text", bytes).collect()
}

/// The entries of some bytes. They must be the same if the bytes come too slowly for the fast path.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Vec<GameEntry> {
    let bytes = Cursor::new(bytes.as_ref().to_vec());
    let found = entries(bytes.clone());
    assert_eq!(entries(Trickle(bytes, 5)), found);
    found
}

/// An error without the name of its source.
fn message(error: &ReadError, source: &str) -> String {
    error.to_string()[source.len() + 2..].into()
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(17837);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn game(smallest: usize) -> impl Strategy<Value = Game> {
    (smallest..=MAX_SIZE, 1..=MAX_PIECES, any::<u64>()).prop_map(|(size, count, seed)| {
        let count = count.min(size * size);
        RandomGames::new(size..=size, count..=count, 0.3, 0.3, seed).unwrap().game(1)
    })
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = out.len().min(self.1);
        self.0.read(&mut out[..len])
    }
}
