//! The census of every board of one size.

use super::error::{CensusError, check_pieces};
use super::summary::{Census, CensusKind, ColourCounts, LayoutCounts, count_starts};
use super::units::{Units, in_any_order};
use crate::endings::{LAYOUT_PIECES, Layout, MAX_LAYOUT_SIZE, search_layout};
use crate::game::Rules;
use crate::job::{Control, JobError};

/// Counts every game of four pieces at one size: all boards, with all their starts.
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
    size: usize,
    rules: Rules,
    layouts: Vec<Layout>,
}

impl AllBoardsCensus {
    /// Plans the census of this size.
    ///
    /// # Errors
    /// If the size is not 2, 3 or 4.
    pub fn new(size: usize, rules: Rules) -> Result<Self, CensusError> {
        if size > MAX_LAYOUT_SIZE {
            return Err(CensusError::TooManyBoards { size });
        }
        check_pieces(size, LAYOUT_PIECES)?;
        Ok(Self { size, rules, layouts: Layout::up_to_symmetry(size) })
    }

    /// How many starts the whole census decides.
    pub fn starts(&self) -> u64 {
        3_u64.pow(self.size.pow(2) as u32) * count_starts(self.size, LAYOUT_PIECES) as u64
    }

    /// Counts every game. No count can overflow, since there are fewer than 2^49 games.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the threads.
    pub fn run(&self, control: &Control<'_>) -> Result<Census, JobError> {
        self.count_all(control)
    }

    fn count_layout(&self, layout: Layout, stop: &dyn Fn() -> bool) -> Option<Census> {
        let (found, copies) = (search_layout(layout, self.rules, stop)?, layout.copies());
        let boards = copies << layout.open_cells();
        let mut census = Census { boards, ..self.empty() }.with_ends(found.ends);
        census.layouts = vec![LayoutCounts {
            layout: layout.to_string(),
            copies,
            ends: census.ends / copies,
            longest_game: census.longest_game,
            ends_late: Some(census.ends_late / copies),
        }];
        for counts in census.by_colours.iter_mut().filter(|it| it.blue == layout.blue_cells()) {
            counts.boards = copies * num_integer::binomial(layout.open_cells(), counts.red) as u64;
            counts.starts = counts.boards * count_starts(self.size, LAYOUT_PIECES) as u64;
            counts.ends = found.by_reds[counts.red];
        }
        Some(census)
    }
}

/// A unit is one layout of blue cells.
impl Units for AllBoardsCensus {
    fn units(&self) -> u64 {
        self.layouts.len() as u64
    }

    fn empty(&self) -> Census {
        let cells = self.size.pow(2);
        let none = |red, blue| ColourCounts { red, blue, boards: 0, starts: 0, ends: 0 };
        let with_blue = |blue| (0..=cells - blue).map(move |red| none(red, blue));
        Census {
            by_colours: (0..=cells).flat_map(with_blue).collect(),
            ..Census::empty(CensusKind::AllBoards, self.size, LAYOUT_PIECES, self.rules)
        }
    }

    fn count_each<E: From<JobError> + Send>(
        &self,
        units: impl Iterator<Item = u64> + Send,
        control: &Control<'_>,
        each: impl FnMut(u64, Census) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        in_any_order(
            units,
            control,
            |unit, stop| self.count_layout(self.layouts[unit as usize], stop),
            each,
        )
    }
}
