//! Some entries of one source, in a form that costs little to pass from thread to thread.

use std::ops::Range;
use std::sync::Arc;

use super::entry::{GameEntry, Place};
use super::notice::Notice;
use crate::engine::game::Game;

#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for each game")]
pub(crate) enum Stretch {
    One(GameEntry),
    Plain(PlainGames),
}

/// Some games of a run, of which the source says nothing more.
#[derive(Clone)]
pub(crate) struct PlainGames {
    pub(super) source: Arc<str>,
    pub(super) run: Arc<Vec<Game>>,
    pub(super) range: Range<usize>,
    /// The index of the run's first game, and how much it grows from one game to the next.
    pub(super) first_index: u64,
    pub(super) step: u64,
    /// The index of the game that gets the source's one warning about stacks.
    pub(super) stacked: Option<u64>,
}

impl Stretch {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Plain(plain) => plain.range.len(),
        }
    }

    /// Keeps the first `most` entries, and gives the others if there are any.
    pub(super) fn split_off(&mut self, most: usize) -> Option<Self> {
        let Self::Plain(plain) = self else { return None };
        let middle = plain.range.clone().nth(most)?;
        let range = middle..std::mem::replace(&mut plain.range.end, middle);
        Some(Self::Plain(PlainGames { range, ..plain.clone() }))
    }

    /// Every `step`th entry from the `first` on, unless that leaves none.
    #[cfg(feature = "cli")]
    pub(crate) fn every(self, step: usize, first: usize) -> Option<Self> {
        let Self::Plain(plain) = self else { return (first == 0).then_some(self) };
        let first = plain.range.clone().nth(first)?;
        if step == 1 {
            return Some(Self::Plain(PlainGames { range: first..plain.range.end, ..plain }));
        }
        // These are copies, so that the memory of all the other games is free at once.
        let run: Vec<Game> =
            plain.run[first..plain.range.end].iter().step_by(step).cloned().collect();
        let (first_index, step) = (plain.index(first), plain.step * step as u64);
        Some(Self::Plain(PlainGames {
            range: 0..run.len(),
            run: run.into(),
            first_index,
            step,
            ..plain
        }))
    }

    /// The game of each entry, or `None` if it is broken.
    #[cfg(feature = "cli")]
    pub(crate) fn games(&self) -> impl Iterator<Item = Option<&Game>> {
        (0..self.len()).map(move |nth| match self {
            Self::One(entry) => entry.game.as_ref().ok(),
            Self::Plain(plain) => Some(&plain.games()[nth]),
        })
    }

    pub(super) fn into_first(self) -> GameEntry {
        match self {
            Self::One(entry) => entry,
            Self::Plain(plain) => GameEntry {
                place: plain.place(plain.range.start),
                game: Ok(plain.games()[0].clone()),
            },
        }
    }
}

impl PlainGames {
    pub(super) fn games(&self) -> &[Game] {
        &self.run[self.range.clone()]
    }

    fn index(&self, position: usize) -> u64 {
        self.first_index + position as u64 * self.step
    }

    /// The place of the game at this position of the run.
    #[inline]
    pub(super) fn place(&self, position: usize) -> Place {
        let mut place = Place::new(&self.source, self.index(position));
        if self.stacked == Some(place.index) {
            let (source, index) = (Arc::clone(&self.source), place.index);
            place.warnings.push(Notice::Stacked { source, index });
        }
        place
    }
}
