//! Games to and from text.

mod code;
mod decode;
mod error;
mod files;
mod folder;
mod read;
pub(crate) mod sheet;
mod source;
pub(crate) mod text;
mod write;

pub(crate) use decode::{Encoding, decoded};
pub use error::ReadError;
pub(crate) use folder::FolderWalk;
pub(crate) use read::{Entry, Reader, read_board};
pub(crate) use source::Source;
