//! Games to and from text.

mod code;
mod reader;
pub(crate) mod text;
mod write;

pub use reader::ReadError;
pub(crate) use reader::{Entry, Reader, Source};
