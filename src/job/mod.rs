//! What the jobs over many games share: threads, progress and stopping.

mod control;
mod pipeline;

pub use control::{Control, JobError};
pub(crate) use pipeline::in_order;
