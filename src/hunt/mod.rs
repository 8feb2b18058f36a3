//! The search for extreme games: islands of games that are mutated, decided and selected.

mod goal;
mod island;
mod job;
mod mutate;
mod search;

pub use goal::{Goal, ParseGoalError};
pub use job::{Hunt, HuntError, HuntResult};
