//! Statistics, plots and pages from stored results.
//!
//! `input` turns files of every kind into the rows of one `table`, and `sets` says which set each
//! row is in. Every figure is about a `subset` of those rows. Each of the `questions` makes a
//! section from subsets, with `stats` and `figures`, and quotes rows of its tables in `findings`.
//! `document` puts the sections in order, and `pages` renders them.

mod board_list;
mod columns;
mod counts;
mod document;
mod figures;
mod findings;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod input;
mod output;
mod pages;
mod questions;
mod section;
mod sets;
mod setting;
mod slices;
mod stats;
mod subset;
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
