//! Exact histograms of outcomes, which add up across runs, and the CSV that stores them.

mod counts;
#[cfg(feature = "cli")]
mod csv;
mod stats;

pub use counts::Tally;
#[cfg(feature = "cli")]
pub(crate) use csv::*;
#[cfg(feature = "cli")]
pub(crate) use stats::Z_95;
pub use stats::{Distribution, Proportion};

/// The most games that a tally may hold, which leaves room to add tallies without overflow.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000_000;
