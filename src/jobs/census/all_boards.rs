//! The census of every board of one size.

use super::error::{CensusError, check_pieces};
use super::summary::{Census, CensusKind, ColourCounts, LayoutCounts};
use super::units::{Units, in_any_order};
use crate::engine::endings::{
    LAYOUT_PIECES, Layout, MAX_LAYOUT_SIZE, count_starts, search_bytes, search_layout,
};
use crate::engine::game::Rules;
use crate::jobs::{Control, JobError};

/// The memory that one thread needs for a layout, with so many pieces.
type LayoutBytes = fn(Layout, usize) -> u64;

/// Counts every game of four or five pieces at one size: all boards, with all their starts.
///
/// ```
/// use stackloop::{AllBoardsCensus, Control, Rules};
///
/// let all = AllBoardsCensus::new(2, Rules::P17837)?.run(&Control::new())?;
/// assert_eq!((all.boards, all.starts, all.layouts.len()), (81, 81 * 6144, 6));
/// assert_eq!(all.share_that_ends(0.0, 1.0), 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct AllBoardsCensus {
    pub(super) size: usize,
    pub(super) pieces: usize,
    pub(super) rules: Rules,
    pub(super) layouts: Vec<Layout>,
    /// The most bytes that all threads may use together.
    pub(super) memory: u64,
}

impl AllBoardsCensus {
    /// Plans the census of four pieces at this size.
    ///
    /// # Errors
    /// If the size is not 2, 3 or 4.
    pub fn new(size: usize, rules: Rules) -> Result<Self, CensusError> {
        Self::with_pieces(size, 4, rules, u64::MAX)
    }

    /// Plans the census of four or five pieces. With five, it uses no more threads than fit in
    /// `allowed` bytes of memory.
    ///
    /// # Errors
    /// If the size or the pieces are past the limits, or not even one thread fits.
    pub fn with_pieces(
        size: usize,
        pieces: usize,
        rules: Rules,
        allowed: u64,
    ) -> Result<Self, CensusError> {
        if size > MAX_LAYOUT_SIZE {
            return Err(CensusError::TooManyBoards { size });
        } else if !LAYOUT_PIECES.contains(&pieces) {
            return Err(CensusError::OtherPieces { pieces });
        }
        check_pieces(size, pieces)?;
        let layouts = Layout::up_to_symmetry(size);
        let memory = if pieces == 4 { u64::MAX } else { allowed };
        Self { size, pieces, rules, layouts, memory }.check_memory(search_bytes)
    }

    /// Fails unless the largest layout fits in memory.
    pub(super) fn check_memory(self, bytes: LayoutBytes) -> Result<Self, CensusError> {
        let (needed, allowed) = (bytes(self.layouts[0], self.pieces), self.memory);
        if needed > allowed {
            return Err(CensusError::Memory { starts: self.starts().into(), needed, allowed });
        }
        Ok(self)
    }

    /// How many layouts from this unit on fit in memory together. No later ones are larger.
    pub(super) fn layouts_that_fit(&self, first_unit: u64, bytes: LayoutBytes) -> usize {
        let mut total = 0;
        let fitting = self.layouts[first_unit as usize..].iter().take_while(|&&layout| {
            total += bytes(layout, self.pieces);
            total <= self.memory
        });
        fitting.count()
    }

    /// How many starts the whole census decides.
    pub fn starts(&self) -> u64 {
        3_u64.pow(self.size.pow(2) as u32) * count_starts(self.size, self.pieces) as u64
    }

    /// Counts every game. No count can overflow, since there are fewer than 2^55 games.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the threads.
    pub fn run(&self, control: &Control<'_>) -> Result<Census, JobError> {
        self.count_all(control)
    }

    fn count_layout(&self, layout: Layout, stop: &dyn Fn() -> bool) -> Option<Census> {
        let (found, copies) =
            (search_layout(layout, self.pieces, self.rules, stop)?, layout.copies());
        let (open, per_board) = (layout.open_cells(), count_starts(self.size, self.pieces) as u64);
        let mut census = self.with_colours(|red, blue| {
            let ends = *found.by_reds.get(red).filter(|_| blue == layout.blue_cells())?;
            let boards = copies * num_integer::binomial(open, red) as u64;
            Some(ColourCounts { red, blue, boards, starts: boards * per_board, ends })
        });
        census.boards = copies << open;
        census = census.with_ends(found.ends);
        census.layouts = vec![LayoutCounts {
            layout: layout.to_string(),
            copies,
            ends: census.ends / copies,
            longest_game: census.longest_game,
            ends_late: Some(census.ends_late / copies),
        }];
        Some(census)
    }

    /// A census with nothing but these counts for each number of red and blue cells.
    fn with_colours(&self, counts: impl Fn(usize, usize) -> Option<ColourCounts>) -> Census {
        let cells = self.size.pow(2);
        let pairs = (0..=cells).flat_map(|blue| (0..=cells - blue).map(move |red| (red, blue)));
        let none = |red, blue| ColourCounts { red, blue, boards: 0, starts: 0, ends: 0 };
        let by_colours = pairs.map(|(red, blue)| counts(red, blue).unwrap_or(none(red, blue)));
        let kind = CensusKind::AllBoards { by_colours: by_colours.collect() };
        Census::empty(self.size, self.pieces, self.rules, kind)
    }
}

/// A unit is one layout of blue cells.
impl Units for AllBoardsCensus {
    fn units(&self) -> u64 {
        self.layouts.len() as u64
    }

    fn empty(&self) -> Census {
        self.with_colours(|_, _| None)
    }

    fn count_each<E: From<JobError> + Send>(
        &self,
        units: impl Iterator<Item = u64> + Send,
        control: &Control<'_>,
        each: impl FnMut(u64, Census) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let threads = self.layouts_that_fit(0, search_bytes).min(control.thread_count());
        in_any_order(
            units,
            &control.threads(threads),
            |unit, stop| self.count_layout(self.layouts[unit as usize], stop),
            each,
        )
    }
}
