//! Exact counts over every start: on one board by a table of its states, or by undoing moves from
//! its endings, and on all boards of a small size.

mod all_boards;
mod count;
mod endings;
#[cfg(test)]
mod endings_tests;
mod error;
mod fates;
mod job;
mod parts;
mod space;
mod successors;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod text;

pub use all_boards::{AllBoards, AllBoardsCensus, ColourCounts, LayoutCounts};
pub use endings::{Endings, EndingsCensus};
pub use error::CensusError;
pub(crate) use error::rough_time;
pub use job::TableCensus;
pub use summary::{Basin, Census, Witnesses};
pub(crate) use tables::Tables;
