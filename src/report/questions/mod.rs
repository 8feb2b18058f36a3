//! The questions that a report answers. Each makes a section from the whole table.
//!
//! A finding's priority is the place of its games in `Subset::by_kind`, so that samples come
//! before censuses when there are too many findings.

pub(super) mod boards;
mod contest;
pub(super) mod differences;
pub(super) mod lengths;
pub(super) mod parameters;
pub(super) mod shapes;
pub(super) mod standouts;
#[cfg(test)]
mod tests;
