//! Every start on one board, decided by one table of states for each choice of the pieces' axes.

mod count;
mod job;
mod space;
mod successors;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use job::{Plan, PlanError, Style};
pub(crate) use summary::Census;
