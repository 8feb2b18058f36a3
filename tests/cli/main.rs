//! The command, run as its users run it.

mod batch;
mod census;
mod export;
mod folders;
mod hunt;
mod long_runs;
mod outputs;
mod prove;
mod reading;
mod readme;
mod report;
mod states;
mod stored;
mod stress;
mod support;
mod trace;
