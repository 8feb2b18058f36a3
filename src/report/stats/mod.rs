//! The statistics, which know nothing of tables or pages.

mod cap;
mod difference;
mod estimate;
#[cfg(test)]
mod tests;
mod units;

pub(super) use cap::Cap;
pub(super) use difference::{Difference, FALSE_ALARMS, holm};
pub(super) use estimate::{Basis, Estimate};
pub(super) use units::{Fraction, Unit};
