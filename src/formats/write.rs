//! Games in the judge's format, where it can hold them.

use std::fmt;

use crate::engine::game::{Game, GameError};

impl Game {
    /// The game in the judge's format, for a program that reads nothing else.
    ///
    /// # Errors
    /// If a stack is out of number order, which only the [code](Self::code) can say.
    pub fn judge_text(&self) -> Result<String, GameError> {
        if self.stacks_in_number_order() {
            Ok(self.to_string())
        } else {
            Err(GameError::StackOrder)
        }
    }
}

impl Game {
    /// Appends what `Display` prints, which is ASCII.
    pub(crate) fn push_text(&self, out: &mut Vec<u8>) {
        if !self.stacks_in_number_order() {
            self.push_code(out);
            return out.push(b'\n');
        }
        let size = self.board().size();
        push_line(out, [size, self.piece_count()]);
        for row in 1..=size {
            push_line(out, self.board().row(row).iter().map(|&colour| colour.into()));
        }
        self.pieces().for_each(|it| push_line(out, [it.row, it.column, it.direction as usize]));
    }
}

/// Appends numbers below 20, with spaces between them.
fn push_line(out: &mut Vec<u8>, numbers: impl IntoIterator<Item = usize>) {
    for number in numbers {
        match number as u8 {
            digit @ ..10 => out.extend([b'0' + digit, b' ']),
            teen => out.extend([b'1', b'0' + teen - 10, b' ']),
        }
    }
    out.pop();
    out.push(b'\n');
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.push_text(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
