//! The jobs over many games: a row for each, or a tally of all.

mod counts;
mod job;
mod row;
mod supply;
mod sweep;

pub(crate) use counts::{Counts, Gaps};
pub(crate) use job::{Batch, Notice};
pub(crate) use row::Row;
pub(crate) use supply::Supply;
pub(crate) use sweep::{Grid, Sweep};
