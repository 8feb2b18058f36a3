//! The questions that a report answers. Each makes a section from the whole table.

mod comparisons;
pub(super) mod differences;
pub(super) mod lengths;
pub(super) mod parameters;
mod ranking;
pub(super) mod shapes;
pub(super) mod standouts;
#[cfg(test)]
mod tests;

/// Findings speak of this many sets one by one; tables have the rest.
const MAX_NAMED_SETS: usize = 4;
