//! Testing other people's solutions and test data.

mod answer;
mod audit;
mod edit;
mod events;
mod goal;
mod manifest;
mod process;
mod program;
mod rare;
mod runner;
mod sample;
mod session;
mod setup;
mod shrink;
mod strict;
mod suite;
mod suspects;

pub(crate) use answer::{Clutter, is_unseen};
pub(crate) use audit::Audit;
pub(crate) use program::{Program, ProgramError, Reply, Run};
pub(crate) use runner::Runner;
pub(crate) use sample::Sample;
pub(crate) use session::{Conclusion, Counterexample, Effort, Stage, stress};
pub(crate) use setup::SetupFault;
pub(crate) use strict::{Breach, breaches};
pub(crate) use suite::Suite;
pub(crate) use suspects::Diagnosis;
