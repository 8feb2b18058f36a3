//! Every start on one board.

mod summary;

pub(crate) use summary::{Basin, Census, Witnesses};
