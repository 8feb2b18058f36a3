//! The stream of games that a batch decides.

use std::ops::Range;
use std::sync::Arc;

use super::entry::{GameEntry, Place};
use super::reader::GameReader;
use super::shared_reader::SharedReader;
use super::stretch::Stretch;
use crate::engine::game::{Game, RandomGames};
use crate::formats::ReadError;
use crate::formats::errands::Errands;

/// Moves up to so many games into a chunk.
type Filler<'a> = Box<dyn FnMut(&mut Chunk, usize, &Errands) + Send + 'a>;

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

/// Some consecutive games of a stream.
#[derive(Default)]
pub(super) struct Chunk {
    /// Each has its error if the game is broken.
    pub(super) places: Vec<(Place, Option<ReadError>)>,
    /// A game for each place that has no error, up to the end of the last run. They stay where
    /// they were parsed, to save a copy.
    runs: Vec<(Arc<Vec<Game>>, Range<usize>)>,
    /// The games after those.
    last_games: Vec<Game>,
    /// Random games are drawn after they are taken, so that all threads can draw at once.
    supply: Option<RandomGames>,
    undrawn: Vec<u64>,
    /// For the same reason, games that were read get their places after they are taken.
    stretches: Vec<Stretch>,
}

impl<'a> Games<'a> {
    /// These games, numbered from 1 under the source `games`.
    pub fn new(games: impl IntoIterator<Item = Game, IntoIter: Send + 'a>) -> Self {
        let source = "games".into();
        Self::read(games.into_iter().zip(1..).map(move |(game, index)| GameEntry {
            place: Place::new(&source, index),
            game: Ok(game),
        }))
    }

    /// A selection of the entries of a [`GameReader`], which one thread at a time reads.
    /// `Games::from` takes a whole reader, and reads on all threads.
    pub fn read(entries: impl IntoIterator<Item = GameEntry, IntoIter: Send + 'a>) -> Self {
        let mut entries = entries.into_iter().fuse();
        Self::filled_by(entries.size_hint().1, move |chunk, most, _| {
            entries.by_ref().take(most).for_each(|entry| chunk.push(entry));
        })
    }

    /// The stretches that `take` gives, each of at most the length that it is asked for.
    pub(crate) fn of_stretches(
        mut take: impl FnMut(&Errands, usize) -> Option<Stretch> + Send + 'a,
    ) -> Self {
        Self::filled_by(None, move |chunk, mut most, errands| {
            while most > 0
                && let Some(stretch) = take(errands, most)
            {
                most -= stretch.len();
                chunk.stretches.push(stretch);
            }
        })
    }

    /// The random games with these indexes. The command's start from 1.
    pub fn random(
        supply: RandomGames,
        indexes: impl IntoIterator<Item = u64, IntoIter: Send + 'a>,
    ) -> Self {
        let mut indexes = indexes.into_iter().fuse();
        Self::filled_by(indexes.size_hint().1, move |chunk, most, _| {
            chunk.undrawn.extend(indexes.by_ref().take(most));
            chunk.supply = Some(supply.clone());
        })
    }

    /// Several streams, one after another. No [`Rows`](super::Rows) has games of two of them.
    pub fn chain(streams: impl IntoIterator<Item = Self, IntoIter: Send + 'a>) -> Self {
        let mut streams = streams.into_iter().peekable();
        Self::filled_by(None, move |chunk, most, errands| {
            while let Some(stream) = streams.peek_mut() {
                (stream.fill)(chunk, most, errands);
                if chunk.len() > 0 {
                    break;
                }
                streams.next();
            }
        })
    }

    fn filled_by(
        count: Option<usize>,
        fill: impl FnMut(&mut Chunk, usize, &Errands) + Send + 'a,
    ) -> Self {
        let estimate = Box::new(move |_| count.map(|count| count as u64));
        Self { fill: Box::new(fill), estimate, taken: 0 }
    }

    /// Gives a better guess at the number of games, which only helps threads to finish together.
    #[cfg(feature = "cli")]
    pub(crate) fn estimated_by(self, estimate: impl Fn(u64) -> Option<u64> + Send + 'a) -> Self {
        Self { estimate: Box::new(estimate), ..self }
    }

    /// Fills an empty chunk with the next games, and tells whether there were any.
    ///
    /// Large chunks keep the vector lanes full. They shrink towards the end of the stream, so that
    /// the threads finish together.
    pub(super) fn take(
        &mut self,
        chunk: &mut Chunk,
        largest: u64,
        threads: u64,
        errands: &Errands,
    ) -> bool {
        let left =
            (self.estimate)(self.taken).map_or(u64::MAX, |all| all.saturating_sub(self.taken));
        let most =
            if threads == 1 { largest } else { (left / (2 * threads)).clamp(largest / 8, largest) };
        // Growing bit by bit would hold up other threads' page faults.
        chunk.places.reserve(most.min(left) as usize);
        (self.fill)(chunk, most as usize, errands);
        let taken = chunk.len();
        self.taken += taken as u64;
        taken > 0
    }
}

impl From<GameReader> for Games<'_> {
    fn from(reader: GameReader) -> Self {
        let mut reader = SharedReader::new(reader);
        Self::of_stretches(move |errands, most| reader.take(errands, most))
    }
}

impl Chunk {
    fn len(&self) -> usize {
        let packed: usize = self.stretches.iter().map(Stretch::len).sum();
        self.places.len() + self.undrawn.len() + packed
    }

    fn push(&mut self, GameEntry { place, game }: GameEntry) {
        self.places.push((place, game.map(|game| self.last_games.push(game)).err()));
    }

    /// The games that are not broken, once they are unpacked.
    #[inline]
    pub(super) fn games(&self) -> impl Iterator<Item = &Game> {
        self.runs.iter().flat_map(|(run, range)| &run[range.clone()]).chain(&self.last_games)
    }

    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.runs.clear();
        self.last_games.clear();
    }

    /// Gives each game that was taken its place among the places and the games.
    pub(super) fn unpack(&mut self) {
        let mut stretches = std::mem::take(&mut self.stretches);
        for stretch in stretches.drain(..) {
            match stretch {
                Stretch::One(entry) => self.push(entry),
                Stretch::Plain(plain) => {
                    self.places.extend(plain.range.clone().map(|at| (plain.place(at), None)));
                    if !self.last_games.is_empty() {
                        let range = 0..self.last_games.len();
                        self.runs.push((Arc::new(self.last_games.drain(..).collect()), range));
                    }
                    self.runs.push((plain.run, plain.range));
                }
            }
        }
        self.stretches = stretches;
        let Some(supply) = self.supply.take() else { return };
        let kind = if supply.board.is_some() { "board" } else { "random" };
        let source: Arc<str> = format!("{kind}:{}", supply.seed).into();
        for index in self.undrawn.drain(..) {
            self.places.push((Place::new(&source, index), None));
            self.last_games.push(supply.game(index));
        }
    }
}
