//! The game itself. A [`Game`] is a [`Board`] with its pieces' starts, a [`Position`] plays it move
//! by move under one of the [`Rules`], and a [`State`] packs where the pieces are between turns.

#[cfg(test)]
pub(crate) mod arbitrary;
mod board;
pub(crate) mod code;
mod edit;
mod error;
mod piece;
mod position;
mod random;
mod rules;
mod setup;
mod share;
mod state;

pub use board::{Board, Colour};
pub(crate) use board::{Cell, STRIDE};
pub use edit::Edit;
pub use error::GameError;
pub use piece::{Direction, Piece};
pub(crate) use piece::{Heading, PieceSet};
pub(crate) use position::Position;
#[cfg(feature = "trace")]
pub(crate) use position::Travel;
pub(crate) use random::Rng;
pub use random::{RandomGames, RandomGamesError};
pub use rules::{ParseRulesError, Rules};
pub use setup::Game;
pub(crate) use share::Share;
pub use state::State;

/// The largest board has this many rows and columns.
pub const MAX_SIZE: usize = 14;
/// A game has at most this many pieces.
pub const MAX_PIECES: usize = 10;
/// The judge answers -1 for a game that is still going after this turn.
pub const JUDGE_TURN_LIMIT: u64 = 1000;

/// The board sizes that the judge allows.
#[cfg(feature = "cli")]
pub(crate) const JUDGE_SIZES: std::ops::RangeInclusive<usize> = 4..=12;
/// The piece counts that the judge allows.
#[cfg(feature = "cli")]
pub(crate) const JUDGE_PIECES: std::ops::RangeInclusive<usize> = 4..=10;
/// A stack this high ends the game.
pub(crate) const ENDING_HEIGHT: u8 = 4;
