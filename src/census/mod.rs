//! Every start on one board, decided by one table of states for each choice of the pieces' axes.

mod count;
mod fates;
mod job;
mod space;
mod successors;
mod summary;
#[cfg(test)]
mod tests;
mod text;

pub use job::{CensusError, TableCensus};
pub use summary::{Basin, Census, Witnesses};
