//! Reads a CSV as this tool wrote it, or as a spreadsheet saved it again.

#[cfg(feature = "cli")]
mod blocks;
mod cell;
mod lines;
mod reader;
mod row;
#[cfg(all(test, feature = "cli"))]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use blocks::Block;
#[cfg(feature = "cli")]
pub(crate) use cell::{is_rounded, whole_number};
pub(crate) use reader::{JOINED_ROWS, Sheet, SheetError};
