//! Statistics, plots and pages from stored results.
//!
//! `input` adds files up into a `Study`; `document` turns that into words, tables and `figures`;
//! `pages` renders those, and `folder` writes them.

mod document;
mod figures;
mod findings;
mod folder;
mod grid;
mod input;
mod pages;
mod study;
mod svg;
mod table;
mod tables;

pub(crate) use folder::write_folder;
pub(crate) use input::read_study;
pub(crate) use pages::Headline;
