//! The command, run as its users run it.

mod reading;
mod report;
mod stress;
mod support;
mod trace;
