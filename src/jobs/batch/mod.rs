//! Reads many games, decides them on all threads, and gives rows or tallies.
//!
//! A worker takes a chunk of a stream of [`Games`], decides it, and turns it into [`Rows`]. A
//! [`Sweep`] is a batch of random games at each point of a grid.

mod decide;
mod entry;
mod fast_row;
mod games;
mod long_file;
mod notice;
mod read_ahead;
mod reader;
mod row;
mod rows;
mod sweep;

pub use decide::Batch;
#[cfg(feature = "cli")]
pub(crate) use entry::EntryList;
pub use entry::{GameEntry, Place};
pub use games::Games;
pub use notice::Notice;
pub use reader::GameReader;
pub use row::Row;
pub use rows::Rows;
pub use sweep::{Sweep, SweepError, SweepPoint};
