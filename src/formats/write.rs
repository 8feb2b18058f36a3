//! Games in the judge's format, where it can hold them.

use std::fmt;

use crate::engine::game::Game;

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.stacks_in_number_order() {
            return writeln!(f, "{}", self.code());
        }
        write!(f, "{} {}\n{}", self.board().size(), self.piece_count(), self.board())?;
        self.pieces().try_for_each(|piece| {
            writeln!(f, "{} {} {}", piece.row, piece.column, piece.direction as u8)
        })
    }
}
