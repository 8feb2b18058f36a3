//! The list of every board of a small size, each with its own counts.

use std::ops::Range;

use super::all_boards::AllBoardsCensus;
use super::error::CensusError;
use super::list::List;
use crate::engine::endings::{Layout, ListedBoard, count_each_board, search_bytes, table_bytes};
use crate::engine::game::Rules;
use crate::jobs::{Control, JobError, SendBlock, blocks_in_order};

const BLOCK_ROWS: usize = 1024;
const LAYOUTS_PER_THREAD: usize = 4;

/// Lists every board that an [`AllBoardsCensus`] counts, up to turning and flipping.
///
/// ```
/// use stackloop::{BoardList, Control, Rules};
///
/// let mut boards = Vec::new();
/// BoardList::new(2, 4, Rules::P17837, 1 << 30)?.run(&Control::new(), |row| boards.push(row))?;
/// assert_eq!(boards.len(), 21);
/// assert_eq!(boards.iter().map(|row| row.copies).sum::<u64>(), 81);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct BoardList(AllBoardsCensus);

impl BoardList {
    /// Plans the list. It uses no more threads than fit in `allowed` bytes of memory.
    ///
    /// # Errors
    /// If the size is not 2, 3 or 4, the pieces are not 4 or 5, or not even one thread fits.
    pub fn new(
        size: usize,
        pieces: usize,
        rules: Rules,
        allowed: u64,
    ) -> Result<Self, CensusError> {
        let mut census = AllBoardsCensus::with_pieces(size, pieces, rules, u64::MAX)?;
        census.memory = allowed;
        census.check_memory(layout_bytes).map(Self)
    }

    /// Gives `each` the boards, in the same order on any machine and with any threads.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the threads.
    pub fn run(
        &self,
        control: &Control<'_>,
        each: impl FnMut(ListedBoard) + Send,
    ) -> Result<(), JobError> {
        self.list(u64::MAX, control, each)
    }
}

/// A unit is one layout of blue cells, as in the census.
impl List for BoardList {
    type Item = ListedBoard;

    fn units(&self) -> u64 {
        self.0.layouts.len() as u64
    }

    #[cfg(feature = "cli")]
    fn cost(&self, unit: u64) -> u64 {
        3_u64.pow(self.0.layouts[unit as usize].open_cells() as u32)
    }

    fn stream<T: Send, E: From<JobError> + Send>(
        &self,
        mut units: Range<u64>,
        control: &Control<'_>,
        convert: impl Fn(Vec<ListedBoard>) -> T + Sync,
        mut each: impl FnMut(Option<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let AllBoardsCensus { pieces, rules, ref layouts, .. } = self.0;
        let work = |unit: u64, send: SendBlock<'_, T>, stop: &dyn Fn() -> bool| {
            let boards = count_each_board(layouts[unit as usize], pieces, rules, stop)?;
            boards.chunks(BLOCK_ROWS).try_for_each(|rows| send(convert(rows.into())))
        };
        while !units.is_empty() {
            // While memory limits the threads, a few layouts are taken at a time, since the later
            // ones are smaller and allow more.
            let (fitting, wanted) =
                (self.0.layouts_that_fit(units.start, layout_bytes), control.thread_count());
            let most = if fitting < wanted { LAYOUTS_PER_THREAD * fitting } else { layouts.len() };
            let end = units.end.min(units.start + most as u64);
            let control = control.threads(fitting.min(wanted));
            blocks_in_order(units.start..end, &control, work, &mut each)?;
            units.start = end;
        }
        Ok(())
    }
}

fn layout_bytes(layout: Layout, pieces: usize) -> u64 {
    search_bytes(layout, pieces) + table_bytes(layout)
}
