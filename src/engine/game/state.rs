//! The bit-packed state.

use super::{Board, Cell, Heading, MAX_PIECES, Piece};

const BITS_PER_PIECE: usize = 12;
const COUNT_SHIFT: usize = BITS_PER_PIECE * MAX_PIECES;

/// Every piece's cell, height and direction between two turns, in one `u128`.
///
/// Piece 1 has the lowest 12 bits, piece 2 the next 12, and so on. Bits 120 to 123 hold the
/// number of pieces, and all other bits are zero, so equal states have equal bits.
///
/// | a piece's bits | hold |
/// |---|---|
/// | 0 to 7 | the cell, `15 * (row - 1) + (column - 1)` |
/// | 8 and 9 | the height, 0 at the bottom of a stack |
/// | 10 and 11 | the direction: 0 right, 1 down, 2 up, 3 left |
///
/// ```
/// use stackloop::{Game, Rules};
///
/// let game: Game = "2 1  0 0  0 0  2 1 3".parse()?;
/// let start = game.states(Rules::P17780).next().unwrap();
/// assert_eq!(start.to_bits(), 1 << 120 | 2 << 10 | 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State(u128);

impl State {
    /// The packed bits.
    pub fn to_bits(self) -> u128 {
        self.0
    }

    /// Where the piece with this number, from 1, is and faces; `None` if there is no such piece.
    pub fn piece(self, number: usize) -> Option<Piece> {
        let (cell, heading, _) = self.numbered(number)?;
        let (row, column) = Board::coordinates(cell);
        Some(Piece { row, column, direction: heading.direction() })
    }

    /// How many pieces lie under the piece with this number, from 1.
    pub fn height(self, number: usize) -> Option<usize> {
        self.numbered(number).map(|(_, _, height)| height.into())
    }

    fn numbered(self, number: usize) -> Option<(Cell, Heading, u8)> {
        (1..=self.piece_count()).contains(&number).then(|| self.placement(number - 1))
    }

    pub(crate) fn piece_count(self) -> usize {
        (self.0 >> COUNT_SHIFT) as usize
    }

    /// Packs the cell, heading and height that `placement` gives for each piece index.
    #[inline(always)]
    pub(crate) fn pack(count: usize, placement: impl Fn(usize) -> (Cell, Heading, u8)) -> Self {
        let pieces = (0..count).rev().fold(0, |bits: u128, index| {
            let (cell, heading, height) = placement(index);
            let piece = u16::from_le_bytes([cell, heading.bits() << 2 | height]);
            bits << BITS_PER_PIECE | u128::from(piece)
        });
        Self((count as u128) << COUNT_SHIFT | pieces)
    }

    /// The cell, heading and height of the piece with this index.
    pub(crate) fn placement(self, index: usize) -> (Cell, Heading, u8) {
        let [cell, rest] = ((self.0 >> (BITS_PER_PIECE * index)) as u16).to_le_bytes();
        (cell, Heading::from_bits(rest >> 2), rest & 3)
    }
}
