//! Games to and from text.

mod board;
mod bytes;
mod decode;
pub(crate) mod errands;
mod error;
mod file_name;
mod folder;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod guard;
mod read;
pub(crate) mod sheet;
mod source;
pub(crate) mod tally;
pub(crate) mod text;
mod write;

pub(crate) use bytes::Bytes;
pub(crate) use decode::{Encoding, decoded, encoding_named};
pub use error::ReadError;
pub(crate) use folder::FolderWalk;
#[cfg(feature = "cli")]
pub(crate) use read::read_board;
pub(crate) use read::{Entry, Reader, read_boards};
pub(crate) use source::Source;
pub(crate) use text::is_undecoded;
