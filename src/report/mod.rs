//! Statistics, plots and pages from stored results.
//!
//! `input` turns files of every kind into the rows of one `table`, with each game counted once,
//! and `sets` says which set each row is in. All else is a `group` of those rows: each of the
//! `questions` makes a section from them, with `stats` and `figures`. `document` puts the sections
//! in order, and `pages` renders them.

mod columns;
mod counts;
mod document;
mod figures;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod group;
mod input;
mod output;
mod pages;
mod questions;
mod section;
mod sets;
mod setting;
mod slices;
mod stats;
mod summary;
mod svg;
mod table;
mod terminal;
mod words;

pub(crate) use document::Document;
pub(crate) use input::{InputError, Problem, read_table};
pub(crate) use sets::{By, NamingError, Request};
pub(crate) use setting::Parameter;
pub(crate) use terminal::Headline;
