//! Why a census is refused before it starts.

use std::time::Duration;

use super::state_table::MAX_STATES;
use crate::engine::endings::MAX_LAYOUT_SIZE;
use crate::engine::game::{GameError, MAX_PIECES};
use crate::formats::text::{counted, grouped, memory_size};

/// Why a census is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain the fields")]
pub enum CensusError {
    /// The size or the piece count is past the limits.
    #[error(transparent)]
    Limit(#[from] GameError),
    /// There are more pieces than cells.
    #[error("{pieces} pieces do not fit on distinct cells of a {size}×{size} board")]
    #[non_exhaustive]
    Crowded { size: usize, pieces: usize },
    /// No table holds the states, however much memory there is.
    #[error(
        "a census of {} starts is past the limit: it needs a table of {} states, and one holds {}",
        grouped(starts),
        grouped(states),
        grouped(MAX_STATES)
    )]
    #[non_exhaustive]
    TooLarge { starts: u128, states: u128 },
    /// The census needs more bytes than are allowed.
    #[error("a census of {} needs {} of memory, and {} is allowed",
        counted(starts, "start"), memory_size(*needed), memory_size(*allowed))]
    #[non_exhaustive]
    Memory { starts: u128, needed: u64, allowed: u64 },
    /// The counts would not fit in 64 bits.
    #[error("a census of {} starts is past the limit of 2^64 - 1", grouped(starts))]
    #[non_exhaustive]
    TooManyStarts { starts: u128 },
    /// A sample shows that the search would take longer than it may.
    #[error("this census would take about {} on one core, and the limit is {}",
        rough_time(*estimate), rough_time(*limit))]
    #[non_exhaustive]
    TooLong { estimate: Duration, limit: Duration },
    /// There are too many boards of this size to count them all.
    #[error("all boards can be counted up to size {MAX_LAYOUT_SIZE}, and not at size {size}")]
    #[non_exhaustive]
    TooManyBoards { size: usize },
    /// All boards cannot be counted with this number of pieces.
    #[error("all boards can be counted with 4 or 5 pieces, and not with {pieces}")]
    #[non_exhaustive]
    OtherPieces { pieces: usize },
}

pub(super) fn check_pieces(size: usize, pieces: usize) -> Result<(), CensusError> {
    if !(1..=MAX_PIECES).contains(&pieces) {
        return Err(GameError::PieceCount(pieces).into());
    }
    if pieces > size.pow(2) { Err(CensusError::Crowded { size, pieces }) } else { Ok(()) }
}

/// An estimate in the largest unit of which it has two: `90 seconds`, `3 days`.
pub(crate) fn rough_time(time: Duration) -> String {
    let units = [(365 * 86_400, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let seconds = time.as_secs().max(1);
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 2 * length).unwrap_or((1, "second"));
    counted(seconds / length, unit)
}
