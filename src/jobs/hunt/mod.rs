//! The search for extreme games: islands of games that are mutated, extended backwards and selected.

mod enlarge;
mod evolution;
mod goal;
mod island;
mod mutate;
#[cfg(feature = "cli")]
mod records;
mod settings;
mod tries;

pub use goal::{Goal, ParseGoalError};
#[cfg(feature = "cli")]
pub(crate) use records::hunt_records;
pub use settings::{Hunt, HuntError, HuntResult};
