//! `stress`, `suite` and `validate`, tried on real programs.

mod diagnosis;
mod logs;
mod programs;
mod running;
mod suite;
mod validate;
