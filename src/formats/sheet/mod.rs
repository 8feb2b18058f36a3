//! Reads a CSV as this tool wrote it, or as a spreadsheet saved it again.

mod cell;
mod lines;
mod reader;
mod row;

#[cfg(feature = "cli")]
pub(crate) use cell::{is_rounded, whole_number};
pub(crate) use reader::{JOINED_ROWS, Sheet, SheetError};
