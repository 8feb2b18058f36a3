//! Where a batch gets its games, a chunk at a time.

use std::fs::File;
use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::format::{Entry, ReadError, Reader, Source};
use crate::game::{Game, RandomGames};
use crate::run::{Checksum, Identity, RunError, Shard};

/// About what a 12×12 game with 10 pieces takes in the judge's format.
const BYTES_PER_GAME: u64 = 365;

/// The games of a batch.
pub(crate) enum Supply {
    Sources(Vec<Source>),
    Random { games: RandomGames, count: u64 },
}

impl Supply {
    /// The names for the `source` column.
    pub(super) fn names(&self) -> Vec<String> {
        match self {
            Self::Sources(sources) => sources.iter().map(Source::name).collect(),
            Self::Random { games, .. } => vec![format!("random:{}", games.seed)],
        }
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        let sources = if let Self::Sources(sources) = self { sources.as_slice() } else { &[] };
        sources.iter().flat_map(Source::files).collect()
    }

    /// How many games a shard has, or for files a first guess; `None` if a pipe hides it.
    pub(crate) fn expected_games(&self, shard: Shard) -> Option<u64> {
        let extent = self.extent(shard)?;
        Some(if let Self::Sources(_) = self {
            shard.share_of(extent / BYTES_PER_GAME)
        } else {
            extent
        })
    }

    /// The size of the job, in games if random and else in bytes; `None` if a pipe hides it.
    fn extent(&self, shard: Shard) -> Option<u64> {
        match self {
            Self::Sources(sources) => sources.iter().map(file_len).sum(),
            Self::Random { count, .. } => Some(shard.share_of(*count)),
        }
    }

    pub(super) fn identity(&self) -> Result<Identity, RunError> {
        // Beyond these, inputs are only summed up, to keep checkpoints small.
        const NAMED_INPUTS: usize = 100;
        let sources = match self {
            Self::Sources(sources) => sources,
            Self::Random { games, count } => {
                let range = |range: &std::ops::RangeInclusive<usize>| {
                    format!("{}..{}", range.start(), range.end())
                };
                return Ok(Identity::default()
                    .with("--size", range(&games.sizes))
                    .with("--pieces", range(&games.pieces))
                    .with("--red", games.red)
                    .with("--blue", games.blue)
                    .with("--seed", games.seed)
                    .with("--count", count));
            }
        };
        let (mut identity, mut rest) = (Identity::default(), Checksum::default());
        for (number, source) in (1..).zip(sources) {
            let description = match source {
                Source::File(path) if path.is_file() => {
                    source.files().map(describe_file).collect::<Vec<_>>().join(" with ")
                }
                Source::Code(code) => code.clone(),
                _ => source.name(),
            };
            if number <= NAMED_INPUTS {
                identity = identity.with(format_args!("input {number}"), description);
            } else {
                rest.add(description.as_bytes());
            }
        }
        Ok(if rest.bytes > 0 {
            identity.with("the list of further inputs", rest)
        } else {
            identity
        })
    }
}

fn describe_file(path: PathBuf) -> String {
    // A file that cannot be read has its error row, and the rest go on.
    let content = File::open(&path).and_then(Checksum::of);
    format!("{} ({})", path.display(), content.map_or("unreadable".into(), |sum| sum.to_string()))
}

fn file_len(source: &Source) -> Option<u64> {
    match source {
        Source::File(path) => {
            path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
        }
        Source::Code(_) => Some(0),
        Source::Stdin | Source::Named(_) => None,
    }
}

/// Games taken from a supply, with the broken ones in their places.
#[derive(Default)]
pub(super) struct Chunk {
    pub(super) items: Vec<Item>,
    /// One for each item that is not broken.
    pub(super) games: Vec<Game>,
    /// What is wrong with the answer files beside the sources.
    pub(super) answer_faults: Vec<ReadError>,
    /// The random games still to be drawn, by their place in the shard.
    undrawn: Range<u64>,
}

pub(super) struct Item {
    pub(super) source: usize,
    pub(super) index: u64,
    /// The answer that the source expects, or why the game is broken.
    pub(super) expected: Result<Option<i64>, ReadError>,
}

impl Chunk {
    /// Draws the random games, which unlike reading needs no lock.
    pub(super) fn draw(&mut self, supply: &Supply, shard: Shard) {
        let Supply::Random { games, .. } = supply else { return };
        for index in self.undrawn.clone().map(|nth| shard.position(nth) + 1) {
            self.items.push(Item { source: 0, index, expected: Ok(None) });
            self.games.push(games.game(index));
        }
    }
}

/// How far a supply has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bookmark {
    /// Entries read, other shards' included; or random games drawn.
    entries: u64,
    /// Of the games from pipes, which cannot be checked beforehand as files are.
    pub(super) piped: Checksum,
}

/// Reads a supply from start to end.
pub(super) struct Cursor<'a> {
    supply: &'a Supply,
    shard: Shard,
    extent: Option<u64>,
    pub(super) bookmark: Bookmark,
    next_source: usize,
    reader: Option<Reader>,
    is_piped: bool,
    earlier_bytes: u64,
}

impl<'a> Cursor<'a> {
    /// Starts at a bookmark of an earlier run.
    pub(super) fn new(supply: &'a Supply, shard: Shard, start: Bookmark) -> Result<Self, RunError> {
        let mut cursor = Self {
            supply,
            shard,
            extent: supply.extent(shard),
            bookmark: Bookmark::default(),
            next_source: 0,
            reader: None,
            is_piped: false,
            earlier_bytes: 0,
        };
        match supply {
            Supply::Random { .. } => cursor.bookmark = start,
            Supply::Sources(sources) => {
                while cursor.bookmark.entries < start.entries
                    && cursor.next_entry(sources).is_some()
                {}
            }
        }
        if cursor.bookmark != start {
            return Err(RunError::CannotResume(
                "the piped input differs from the unfinished run's".into(),
            ));
        }
        Ok(cursor)
    }

    /// How much is done, in the unit of [`Supply::extent`], or in games if that is unknown.
    fn progress(&self) -> u64 {
        match (self.supply, self.extent) {
            (Supply::Sources(_), Some(_)) => {
                self.earlier_bytes + self.reader.as_ref().map_or(0, Reader::bytes_read)
            }
            _ => self.bookmark.entries,
        }
    }

    /// The share of the job that has been taken, if its size is known.
    pub(super) fn share_taken(&self) -> Option<f64> {
        self.extent
            .map(|extent| self.progress() as f64 / extent as f64)
            .filter(|share| *share > 0.0)
    }

    /// A guess at how many games are left.
    pub(super) fn games_left(&self) -> u64 {
        let left = self.extent.map_or(u64::MAX, |extent| extent.saturating_sub(self.progress()));
        if let Supply::Sources(_) = self.supply { left / BYTES_PER_GAME } else { left }
    }

    /// Refills the chunk with up to `most` games, and tells whether there were any.
    pub(super) fn fill(&mut self, chunk: &mut Chunk, most: u64) -> bool {
        chunk.items.clear();
        chunk.games.clear();
        // Growing bit by bit would copy the games, and hold up other threads' page faults.
        let expected = most.min(self.games_left()) as usize;
        chunk.items.reserve(expected);
        chunk.games.reserve(expected);
        let Supply::Sources(sources) = self.supply else {
            let first = self.bookmark.entries;
            self.bookmark.entries += most.min(self.games_left());
            chunk.undrawn = first..self.bookmark.entries;
            return !chunk.undrawn.is_empty();
        };
        while (chunk.items.len() as u64) < most
            && let Some(Entry { index, game, expected }) = self.next_entry(sources)
        {
            chunk.answer_faults.extend(self.reader.as_mut().and_then(Reader::take_answer_fault));
            if self.shard.takes(self.bookmark.entries - 1) {
                let expected = game.map(|game| chunk.games.push(game)).map(|()| expected);
                chunk.items.push(Item { source: self.next_source - 1, index, expected });
            }
        }
        !chunk.items.is_empty()
    }

    #[inline(always)]
    fn next_entry(&mut self, sources: &[Source]) -> Option<Entry> {
        let entry = loop {
            if let Some(entry) = self.reader.as_mut().and_then(Reader::next) {
                break entry;
            }
            self.earlier_bytes += self.reader.take().map_or(0, |reader| reader.bytes_read());
            let source = sources.get(self.next_source)?;
            self.next_source += 1;
            self.is_piped = file_len(source).is_none();
            match Reader::open(source, None) {
                Ok(reader) => self.reader = Some(reader),
                Err(error) => break Entry { index: 1, game: Err(error), expected: None },
            }
        };
        self.bookmark.entries += 1;
        if self.is_piped {
            match &entry.game {
                Ok(game) => {
                    self.bookmark.piped.add(game.board().numbers());
                    self.bookmark.piped.add(&game.start().to_bits().to_le_bytes());
                }
                Err(_) => self.bookmark.piped.add(b"error"),
            }
        }
        Some(entry)
    }
}
