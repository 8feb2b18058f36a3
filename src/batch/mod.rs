//! The jobs over many games: a row for each, or a tally of all.

pub(crate) mod tally;
