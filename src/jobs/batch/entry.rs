//! A game that was read, and where it came from.

use std::sync::Arc;

use super::notice::Notice;
use crate::engine::game::Game;
use crate::formats::ReadError;

/// One game of a [`GameReader`](super::GameReader), or what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameEntry {
    /// Where the game came from.
    pub place: Place,
    /// The game, unless it is broken.
    pub game: Result<Game, ReadError>,
}

/// Where a game came from, and what its source says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The name of the file or stream.
    pub source: Arc<str>,
    /// Counts from 1 within the source, broken games included.
    pub index: u64,
    /// The judge's answer that the source gives for the game.
    pub expected: Option<i64>,
    /// Warnings about this game, and about files that were passed over before it.
    pub warnings: Vec<Notice>,
    pub(super) answer_fault: Option<ReadError>,
}

impl Place {
    #[inline]
    pub(crate) fn new(source: &Arc<str>, index: u64) -> Self {
        let source = Arc::clone(source);
        Self { source, index, expected: None, warnings: Vec::new(), answer_fault: None }
    }

    /// Compares the expected answer with the true one, and gives what is wrong, if anything.
    #[inline]
    pub fn check_answer(&self, answer: i64) -> impl Iterator<Item = Notice> + use<> {
        let wrong = self.expected.filter(|&expected| expected != answer).map(|expected| {
            let (source, index) = (Arc::clone(&self.source), self.index);
            Notice::WrongAnswer { source, index, expected, answer }
        });
        self.answer_fault().into_iter().chain(wrong)
    }

    #[inline]
    pub(super) fn answer_fault(&self) -> Option<Notice> {
        let fault = self.answer_fault.clone()?;
        Some(if fault.is_undecoded() {
            Notice::Undecoded(fault)
        } else {
            Notice::AnswerFile(fault)
        })
    }
}

/// Consecutive entries. Their games lie side by side, where the parser writes and the deciders
/// read them, since copying a game costs a good part of parsing it.
#[derive(Default)]
pub(crate) struct EntryList {
    /// The place of each entry, with its error if the game is broken.
    pub(super) places: Vec<(Place, Option<ReadError>)>,
    /// A game for each place that has no error.
    pub(super) games: Vec<Game>,
}

impl EntryList {
    #[cfg(feature = "cli")]
    pub(crate) fn with_capacity(entries: usize) -> Self {
        Self { places: Vec::with_capacity(entries), games: Vec::with_capacity(entries) }
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn push(&mut self, GameEntry { place, game }: GameEntry) {
        self.places.push((place, game.map(|game| self.games.push(game)).err()));
    }

    /// Empties this list, and adds the entries that `keep` picks to another. It is shown each game
    /// in order, or `None` for an error.
    #[cfg(feature = "cli")]
    pub(crate) fn move_to(
        &mut self,
        other: &mut Self,
        mut keep: impl FnMut(Option<&Game>) -> bool,
    ) {
        let mut games = self.games.iter();
        for (place, error) in self.places.drain(..) {
            let game = if error.is_none() { games.next() } else { None };
            if keep(game) {
                other.places.push((place, error));
                other.games.extend(game.cloned());
            }
        }
        self.games.clear();
    }

    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.games.clear();
    }
}
