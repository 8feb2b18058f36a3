//! Exact counts over every start: on one board by a table of its states, or by undoing moves from
//! its endings, on each board of a set, and on all boards of a small size.

mod all_boards;
mod count;
mod endings;
#[cfg(test)]
mod endings_tests;
mod error;
mod fates;
mod json;
mod set;
mod space;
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
pub use endings::EndingsCensus;
pub use error::CensusError;
pub use set::{BoardError, SetCensus};
pub use summary::{Basin, Census, CensusKind, ColourCounts, LayoutCounts, Witnesses};
pub use table::TableCensus;
#[cfg(feature = "cli")]
pub(crate) use {error::rough_time, tables::tables, units::Units};
