//! Exact counts over every start: on one board by a table of its states, or by undoing moves from
//! its endings, on each board of a set, and on all boards of a small size. Also the
//! lists of the starts and the cycles that they count.

mod all_boards;
mod boards;
mod count;
mod cycles;
mod endings;
#[cfg(test)]
mod endings_tests;
mod error;
mod fates;
mod json;
mod listing;
#[cfg(test)]
mod listing_tests;
mod set;
mod space;
mod starts;
mod successors;
mod summary;
mod table;
#[cfg(feature = "cli")]
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod units;

pub use all_boards::AllBoardsCensus;
pub use boards::{BoardCounts, BoardList};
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
pub(crate) use {
    cycles::shape_of, error::rough_time, listing::Listing, tables::tables, units::Units,
};
