//! Games in the judge's format, where it can hold them.

use std::fmt;

use crate::engine::game::{Board, Game, GameError};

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
        push_line(out, [self.board().size(), self.piece_count()]);
        self.board().push_text(out);
        self.pieces().for_each(|it| push_line(out, [it.row, it.column, it.direction as usize]));
    }
}

impl Board {
    /// Appends the rows as the judge's format has them.
    pub(super) fn push_text(&self, out: &mut Vec<u8>) {
        let (start, width) = (out.len(), 2 * self.size());
        out.resize(start + width * self.size(), b' ');
        for (row, line) in (1..).zip(out[start..].chunks_exact_mut(width)) {
            let cells = line.chunks_exact_mut(2).zip(self.row(row));
            cells.for_each(|(cell, &colour)| cell[0] = b'0' + colour);
            line[width - 1] = b'\n';
        }
    }
}

/// Appends numbers below 20, with spaces between them.
fn push_line<const N: usize>(out: &mut Vec<u8>, numbers: [usize; N]) {
    for (place, number) in numbers.into_iter().enumerate() {
        if number >= 10 {
            out.push(b'1');
        }
        out.push(b'0' + (number % 10) as u8);
        out.push(if place + 1 == N { b'\n' } else { b' ' });
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.push_text(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
