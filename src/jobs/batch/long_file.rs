//! Lets the workers of a batch parse one long file side by side.
//!
//! Under the stream's lock, a worker only cuts a block of text from the file. It parses the block
//! afterwards. The games' indexes depend on all earlier blocks, so the file's reader then passes
//! from worker to worker, in the order of their blocks.

use std::sync::mpsc::{self, Receiver, SyncSender};

use super::entry::EntryList;
use super::reader::OpenSource;
use crate::formats::{Block, Blocks};

/// A file that is being cut into blocks.
pub(super) struct LongFile {
    blocks: Blocks,
    /// This gives the file's reader once it has accepted the latest block.
    source: Receiver<Box<OpenSource>>,
}

/// A block for one worker to parse.
pub(super) struct BlockTask {
    block: Block,
    from_previous: Receiver<Box<OpenSource>>,
    to_next: SyncSender<Box<OpenSource>>,
}

impl LongFile {
    /// Takes an open source, if the rest of it can be cut into blocks.
    pub(super) fn start(open: &mut Option<Box<OpenSource>>) -> Option<Self> {
        let blocks = open.as_mut()?.reader.lend_blocks()?;
        let (to_first, source) = mpsc::sync_channel(1);
        to_first.send(open.take()?).ok()?;
        Some(Self { blocks, source })
    }

    pub(super) fn next_block(&mut self, most: usize, spare: Vec<u8>) -> Option<BlockTask> {
        // A chunk's lists have room for `most` games, and one more would make them grow.
        let block = self.blocks.cut(most - most / 16, spare)?;
        let (to_next, source) = mpsc::sync_channel(1);
        let from_previous = std::mem::replace(&mut self.source, source);
        Some(BlockTask { block, from_previous, to_next })
    }

    /// Waits until every block is parsed, and gives the source, which reads on after their games.
    pub(super) fn finish(self) -> Box<OpenSource> {
        let mut source = self.source.recv().expect("no worker panics while it parses");
        source.reader.take_back(self.blocks);
        source
    }
}

impl BlockTask {
    /// Puts the block's games in an empty list, and gives its text, which is no longer needed.
    pub(super) fn run(self, list: &mut EntryList) -> Vec<u8> {
        let parsed = self.block.parse(&mut list.games);
        let mut source = self.from_previous.recv().expect("no worker panics while it parses");
        match source.reader.accept(&parsed, list.games.len()) {
            Some(first_index) => source.add_places(list, 0, first_index),
            None => list.clear(),
        }
        // The receiver is gone only if the batch has already failed.
        let _ = self.to_next.send(source);
        parsed.text
    }
}
