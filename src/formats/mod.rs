//! Games, results and tallies, to and from text.
//!
//! Whatever turns a user's bytes into the engine's values, or those values into text, belongs
//! here. `listing` finds the sources that a command's arguments name, `decode` turns their bytes
//! into UTF-8, and `read` parses games as people save them. `guard` searches all text that is not
//! read for a game that would be lost. [`sheet`] reads CSV, and [`tally`] stores counts in it.

mod board;
pub(crate) mod cause;
mod decode;
mod error;
mod file_name;
mod folder;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod guard;
mod listing;
mod read;
pub(crate) mod sheet;
mod source;
pub(crate) mod tally;
pub(crate) mod text;
mod write;

#[cfg(feature = "trace")]
pub(crate) use decode::decoded;
pub(crate) use decode::{Encoding, encoding_named};
pub use error::ReadError;
#[cfg(feature = "cli")]
pub(crate) use file_name::LEDGER_PREFIX;
#[cfg(feature = "cli")]
pub(crate) use folder::FolderWalk;
pub(crate) use listing::Listing;
#[cfg(feature = "cli")]
pub(crate) use read::read_board;
pub(crate) use read::{Block, Blocks, Entry, SourceReader, Wanted, read_boards};
#[cfg(feature = "cli")]
pub(crate) use source::path_as_text;
pub(crate) use source::{Bytes, Source};
