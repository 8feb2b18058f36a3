//! Testing other people's solutions and test data.
//!
//! [`stress`] runs a program on a [`Suite`] and on random games, shrinks the first game that it
//! fails, and looks for a known misreading that gives the same answers. A suite is picked to meet a
//! list of requirements, an [`Audit`] counts the misreadings that a user's own tests catch, and
//! [`breaches`] holds a test to the judge's exact format.

mod answer;
mod audit;
mod edit;
mod events;
mod manifest;
mod process;
mod program;
mod rare;
mod requirement;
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
pub(crate) use session::{Counterexample, Effort, Stage, StressResult, stress};
pub(crate) use setup::SetupFault;
pub(crate) use strict::{Breach, breaches};
pub(crate) use suite::Suite;
pub(crate) use suspects::Diagnosis;
