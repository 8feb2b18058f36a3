//! What is wrong with a board or a game.

use super::{MAX_PIECES, MAX_SIZE};

/// Why a board or a game cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The size is not 1 to [`MAX_SIZE`].
    #[error("size {0} is past the limits of 1 to {MAX_SIZE}")]
    Size(usize),
    /// The piece count is not 1 to [`MAX_PIECES`].
    #[error("piece count {0} is past the limits of 1 to {MAX_PIECES}")]
    PieceCount(usize),
    /// The piece with this number, from 1, is not on the board.
    #[error("piece {0} is off the board")]
    OffBoard(usize),
    /// The piece with this number, from 1, is the fourth on its cell.
    #[error("piece {0} is the fourth on its cell, so the game is over before it starts")]
    FourOnOneCell(usize),
    /// There is not one height for each piece.
    #[error("the game has {0} pieces, and each needs one height")]
    HeightCount(usize),
    /// The piece with this number, from 1, has a height that leaves a gap or that another has.
    #[error("the heights on the cell of piece {0} do not count up from 0, each once")]
    Height(usize),
    /// The game was to be written in the judge's format, which has no heights.
    #[error("the judge's format cannot hold this game, since a stack is not in number order")]
    StackOrder,
}
