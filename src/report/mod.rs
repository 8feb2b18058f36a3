//! Statistics, plots and pages from stored results.
//!
//! `input` adds files up into a `Study`: sets of games, and a grid of their settings. `document`
//! turns that into `findings`, `tables` and `figures`; `pages` renders those, and `folder` writes
//! them.

mod document;
mod estimate;
mod figures;
mod findings;
mod folder;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod input;
mod pages;
mod results;
mod sets;
mod setting;
mod study;
mod svg;
mod tables;
mod terminal;
mod trends;

pub(crate) use document::Document;
pub(crate) use folder::{WriteError, write_folder};
pub(crate) use input::{InputError, Problem, Split, read_study};
pub(crate) use sets::By;
pub(crate) use setting::Parameter;
pub(crate) use terminal::Headline;
