//! Testing other people's solutions and test data.

mod audit;
mod edit;
mod events;
mod folder;
mod goal;
mod landmark;
mod misplay;
mod misreading;
mod process;
mod program;
mod runner;
mod sample;
mod session;
mod shrink;
mod strict;
mod suite;
mod suspects;

pub(crate) use audit::Audit;
pub(crate) use folder::{Folder, Layout};
pub(crate) use program::{Program, Reply, Run};
pub(crate) use runner::Runner;
pub(crate) use sample::Sample;
pub(crate) use session::{Conclusion, Counterexample, Effort, Stage, stress};
pub(crate) use strict::{Breach, breaches};
pub(crate) use suite::Suite;
