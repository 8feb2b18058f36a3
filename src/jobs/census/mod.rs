//! Exact counts over every start, and lists of what they count.
//!
//! There are three ways to count, and each gives a [`Census`]:
//!
//! - `table.rs` plays forwards on one small board, with a table of all its states. `space.rs`
//!   numbers the states, `successors.rs` and `state_table.rs` fill the table, and `count.rs` sums it.
//! - `endings.rs` plays backwards on one board of any size.
//! - `all_boards.rs` plays backwards on every board of a small size.
//!
//! `set.rs` runs one of the first two on many boards. `cycles.rs`, `starts.rs` and `boards.rs` are
//! the lists that go with the three.

mod all_boards;
mod boards;
mod count;
#[cfg(feature = "cli")]
mod csv_files;
mod cycles;
mod endings;
#[cfg(test)]
mod endings_tests;
mod error;
mod json;
mod list;
#[cfg(test)]
mod list_tests;
mod set;
mod space;
mod starts;
mod state_table;
mod successors;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod units;

pub use crate::engine::endings::ListedBoard;
pub use all_boards::AllBoardsCensus;
pub use boards::BoardList;
pub use cycles::{Cycle, CycleList};
pub use endings::EndingsCensus;
pub use error::CensusError;
pub use set::{BoardError, SetCensus};
pub use starts::{EndingStart, StartList};
pub use summary::{
    Basin, CellCounts, Census, CensusKind, ColourCounts, LayoutCounts, LoopCounts, Witnesses,
};
pub use table::TableCensus;
#[cfg(feature = "cli")]
pub(crate) use {csv_files::tables, cycles::shape_of, error::rough_time, list::List, units::Units};
