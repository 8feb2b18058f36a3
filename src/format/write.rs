//! Games in the judge's format.

use std::fmt;

use crate::game::Game;

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board().size();
        writeln!(f, "{size} {}", self.piece_count())?;
        let mut rows = String::with_capacity(2 * size * size);
        for row in 1..=size {
            for &colour in self.board().row(row) {
                rows.extend([char::from(b'0' + colour), ' ']);
            }
            rows.pop();
            rows.push('\n');
        }
        f.write_str(&rows)?;
        self.pieces().try_for_each(|piece| {
            writeln!(f, "{} {} {}", piece.row, piece.column, piece.direction as u8)
        })
    }
}
