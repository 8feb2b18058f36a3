//! Games to and from text.

mod code;
mod decode;
mod error;
mod files;
mod read;
mod source;
pub(crate) mod text;
mod write;

pub(crate) use decode::decoded;
pub use error::ReadError;
pub(crate) use read::{Entry, Reader, read_board};
pub(crate) use source::Source;
