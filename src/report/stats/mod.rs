//! The statistics, which know nothing of tables or pages.

mod boards;
mod cap;
mod difference;
mod estimate;
mod fraction;
#[cfg(test)]
mod tests;

pub(super) use boards::BoardShares;
pub(super) use cap::Cap;
pub(super) use difference::{Difference, FALSE_ALARMS, holm};
pub(super) use estimate::{Basis, Estimate};
pub(super) use fraction::Fraction;
