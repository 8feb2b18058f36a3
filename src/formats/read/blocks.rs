//! Cuts a long text into blocks at the starts of games, so that several threads can parse it.
//!
//! A block is parsed by the fast path alone, which needs nothing from the text before it. The
//! reader then accepts the blocks in order. From the first note or broken game on, it takes back
//! their text and reads the rest as usual. So blocks never change what a text means.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::buffer::Buffer;
use super::fast::{self, Extent, WINDOW};
use crate::engine::game::Game;

/// The rest of a text, which its reader has lent out to be cut into blocks.
pub(crate) struct Blocks {
    pub(super) buffer: Buffer,
    /// The mean length of the games before the first block.
    bytes_per_game: usize,
    /// Whether a block could not be parsed to its end. All later blocks would be taken back.
    has_failed: Arc<AtomicBool>,
}

/// The text of some consecutive games.
pub(crate) struct Block {
    /// This goes on past `len` with one more game, which shows that no note follows the block.
    text: Vec<u8>,
    len: usize,
    most_games: usize,
    has_failed: Arc<AtomicBool>,
}

/// A block, and how much of it the fast path took.
pub(crate) struct ParsedBlock {
    pub(crate) text: Vec<u8>,
    pub(super) extent: Extent,
}

impl Blocks {
    pub(super) fn new(buffer: Buffer, games_so_far: u64) -> Self {
        let mean = buffer.bytes_taken() / games_so_far.max(1);
        let bytes_per_game = mean.min(WINDOW as u64) as usize;
        Self { buffer, bytes_per_game, has_failed: Arc::default() }
    }

    /// The next block, of about so many games. Gives `None` if the reader must go on by itself.
    /// `spare` may be the text of an earlier block, which saves allocating one.
    pub(crate) fn cut(&mut self, games: usize, spare: Vec<u8>) -> Option<Block> {
        if self.has_failed.load(Relaxed) {
            return None;
        }
        let (len, last_game) = last_game(self.buffer.peek(games * self.bytes_per_game)?)?;
        let mut text = self.buffer.take_owned(len, spare);
        text.extend_from_slice(&self.buffer.unread()[..last_game.bytes]);
        Some(Block { text, len, most_games: 2 * games, has_failed: Arc::clone(&self.has_failed) })
    }
}

/// Where the last whole game of a text starts, and its extent, if it is near the end.
fn last_game(text: &[u8]) -> Option<(usize, Extent)> {
    let line_starts = memchr::memrchr_iter(b'\n', text).map(|end| end + 1);
    line_starts
        .take_while(|start| text.len() - start < 2 * WINDOW)
        .find_map(|start| Some((start, fast::game(&text[start..])?.1)))
}

impl Block {
    /// Adds the games of this block to a list, up to the first that is not plain.
    pub(crate) fn parse(self, games: &mut Vec<Game>) -> ParsedBlock {
        let Self { mut text, len, most_games, has_failed } = self;
        let extent = fast::push_games(&text, games, most_games);
        has_failed.fetch_or(extent.bytes < len, Relaxed);
        text.truncate(len);
        ParsedBlock { text, extent }
    }
}
