//! The search for extreme games: islands of games that are mutated, extended backwards and selected.

mod goal;
mod island;
mod job;
mod mutate;
mod scout;
mod search;

pub use goal::{Goal, ParseGoalError};
pub use job::{Hunt, HuntError, HuntResult};
