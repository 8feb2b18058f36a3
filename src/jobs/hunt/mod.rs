//! The search for extreme games: islands of games that are mutated, extended backwards and selected.

mod evolution;
mod goal;
mod island;
mod mutate;
mod settings;
mod tries;

pub use goal::{Goal, ParseGoalError};
pub use settings::{Hunt, HuntError, HuntResult};
