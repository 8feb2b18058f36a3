//! Games in the judge's format.

use std::fmt;

use crate::game::Game;

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.board().size(), self.piece_count(), self.board())?;
        self.pieces().try_for_each(|piece| {
            writeln!(f, "{} {} {}", piece.row, piece.column, piece.direction as u8)
        })
    }
}
