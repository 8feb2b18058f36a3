//! The stream of games that a batch decides.

use std::sync::Arc;

use super::entry::{EntryList, GameEntry, Place};
use super::long_file::BlockTask;
use super::read_ahead::{ReadAhead, ReadTask};
use super::reader::GameReader;
use crate::engine::game::{Game, RandomGames};

/// Moves up to so many games into an empty chunk, and gives false if the stream has ended.
type Filler<'a> = Box<dyn FnMut(&mut Chunk, usize) -> bool + Send + 'a>;

/// A stream of games for a [`Batch`](super::Batch): games in hand, games as they are read, or
/// random ones.
///
/// ```
/// use stackloop::{Batch, Control, GameReader, Games, RandomGames, Rules};
///
/// let games = Games::chain([
///     Games::new(["n2k1-3i-11d".parse()?]),
///     Games::from(GameReader::open(["examples"])?),
///     Games::random(RandomGames::new(4..=12, 4..=10, 0.2, 0.1, 7)?, 1..=96),
/// ]);
/// let tallies = Batch::new(&[Rules::P17837]).tally(games, &Control::new())?;
/// assert_eq!(tallies[0].games(), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Games<'a> {
    fill: Filler<'a>,
    /// Guesses how many games there are in all, from how many have been taken.
    estimate: Box<dyn Fn(u64) -> Option<u64> + Send + 'a>,
    taken: u64,
}

/// The consecutive games of a stream that one worker takes at a time.
#[derive(Default)]
pub(super) struct Chunk {
    pub(super) entries: EntryList,
    /// Work that the worker does after it has released the stream's lock.
    pending: Option<Pending>,
    /// The text of the worker's last block, whose memory serves for a later one.
    spare_text: Vec<u8>,
    /// How many workers take chunks from the stream.
    workers: usize,
}

enum Pending {
    Random { supply: RandomGames, indexes: Vec<u64> },
    Read(ReadTask),
    Parse(BlockTask),
}

impl<'a> Games<'a> {
    /// These games, numbered from 1 under the source `games`.
    pub fn new(games: impl IntoIterator<Item = Game, IntoIter: Send + 'a>) -> Self {
        Self::numbered("games", (1..).zip(games))
    }

    /// These games under this source, each with the index that comes with it.
    pub(crate) fn numbered(
        source: &str,
        games: impl Iterator<Item = (u64, Game)> + Send + 'a,
    ) -> Self {
        let (source, mut games) = (source.into(), games.fuse());
        Self::filled_by(games.size_hint().1, move |chunk, most| {
            for (index, game) in games.by_ref().take(most) {
                chunk.entries.push(GameEntry { place: Place::new(&source, index), game: Ok(game) });
            }
            chunk.entries.len() > 0
        })
    }

    /// The entries that `fill` adds to an empty list, about as many as it is asked for. It may add
    /// none if none has come yet, and gives false once the stream has ended.
    #[cfg(feature = "cli")]
    pub(crate) fn arriving(
        mut fill: impl FnMut(&mut EntryList, usize) -> bool + Send + 'a,
    ) -> Self {
        Self::filled_by(None, move |chunk, most| fill(&mut chunk.entries, most))
    }

    /// The random games with these indexes. The command's start from 1.
    pub fn random(
        supply: RandomGames,
        indexes: impl IntoIterator<Item = u64, IntoIter: Send + 'a>,
    ) -> Self {
        let mut indexes = indexes.into_iter().fuse();
        Self::filled_by(indexes.size_hint().1, move |chunk, most| {
            let (supply, indexes) = (supply.clone(), Vec::from_iter(indexes.by_ref().take(most)));
            chunk.pending = (!indexes.is_empty()).then_some(Pending::Random { supply, indexes });
            chunk.pending.is_some()
        })
    }

    /// Several streams, one after another. No [`Rows`](super::Rows) has games of two of them.
    pub fn chain(streams: impl IntoIterator<Item = Self, IntoIter: Send + 'a>) -> Self {
        let mut streams = streams.into_iter().peekable();
        Self::filled_by(None, move |chunk, most| {
            while let Some(stream) = streams.peek_mut() {
                if (stream.fill)(chunk, most) {
                    return true;
                }
                streams.next();
            }
            false
        })
    }

    fn filled_by(
        count: Option<usize>,
        fill: impl FnMut(&mut Chunk, usize) -> bool + Send + 'a,
    ) -> Self {
        let estimate = Box::new(move |_| count.map(|count| count as u64));
        Self { fill: Box::new(fill), estimate, taken: 0 }
    }

    /// Gives a better guess at the number of games, which only helps threads to finish together.
    #[cfg(feature = "cli")]
    pub(crate) fn estimated_by(self, estimate: impl Fn(u64) -> Option<u64> + Send + 'a) -> Self {
        Self { estimate: Box::new(estimate), ..self }
    }

    /// Fills an empty chunk with the next games, and gives false if the stream has ended.
    ///
    /// Large chunks keep the vector lanes full. They shrink towards the end of the stream, so that
    /// the threads finish together. A stream of unknown length may be short, so it starts small too.
    pub(super) fn take(&mut self, chunk: &mut Chunk, largest: u64, threads: u64) -> bool {
        let guess = if self.taken == 0 { 0 } else { u64::MAX };
        let left = (self.estimate)(self.taken).map_or(guess, |all| all.saturating_sub(self.taken));
        let most =
            if threads == 1 { largest } else { (left / (2 * threads)).clamp(largest / 8, largest) };
        // Growing a large list remaps memory, which blocks the page faults of other threads.
        chunk.entries.places.reserve(most.min(left) as usize);
        chunk.entries.games.reserve(most.min(left) as usize);
        chunk.workers = threads as usize;
        let has_more = (self.fill)(chunk, most as usize);
        self.taken += match &chunk.pending {
            Some(Pending::Random { indexes, .. }) => indexes.len(),
            Some(Pending::Parse(_)) => most as usize,
            _ => chunk.entries.len(),
        } as u64;
        has_more
    }
}

/// The workers of a batch read short files, and the blocks of a long one, side by side.
impl From<GameReader> for Games<'_> {
    fn from(reader: GameReader) -> Self {
        let mut reader = ReadAhead::new(reader);
        Self::filled_by(None, move |Chunk { entries, pending, spare_text, workers }, most| {
            *pending = (reader.next_block(most, std::mem::take(spare_text)).map(Pending::Parse))
                .or_else(|| reader.fill(entries, most, *workers).map(Pending::Read));
            pending.is_some() || entries.len() > 0
        })
    }
}

impl Chunk {
    /// Draws or parses the games of this chunk, or reads files for a later one.
    pub(super) fn complete(&mut self) {
        match self.pending.take() {
            Some(Pending::Random { supply, indexes }) => {
                let kind = if supply.board.is_some() { "board" } else { "random" };
                let source: Arc<str> = format!("{kind}:{}", supply.seed).into();
                for index in indexes {
                    self.entries.places.push((Place::new(&source, index), None));
                    self.entries.games.push(supply.game(index));
                }
            }
            Some(Pending::Read(task)) => task.run(),
            Some(Pending::Parse(task)) => self.spare_text = task.run(&mut self.entries),
            None => {}
        }
    }
}
