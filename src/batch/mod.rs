//! Many games: reading them, deciding them on all threads, and tallying them.

mod fast_row;
mod games;
mod job;
mod notice;
mod reader;
mod row;
mod rows;
mod sweep;

pub use games::Games;
pub use job::Batch;
pub use notice::Notice;
pub use reader::{GameEntry, GameReader, Place};
pub use row::Row;
pub use rows::Rows;
pub use sweep::{Sweep, SweepError, SweepPoint};
