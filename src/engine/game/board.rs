//! The coloured grid.

use std::fmt;

use super::{GameError, MAX_SIZE};

/// The number of a cell: `15 * (row - 1) + (column - 1)`.
///
/// Every step off the board, wrapping at 256, reaches a number that no board uses.
pub(crate) type Cell = u8;

/// The distance between two rows. It is odd so that the vector kernel can look up both
/// neighbours of a cell for the price of one.
pub(crate) const STRIDE: usize = MAX_SIZE + 1;

/// The colour of a cell. The discriminants are the judge's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Colour {
    /// Pieces land as they are.
    White = 0,
    /// Pieces land in reverse order.
    Red = 1,
    /// Pieces bounce off.
    Blue = 2,
}

impl Colour {
    /// The colours in the order of the judge's numbers.
    pub const ALL: [Self; 3] = [Self::White, Self::Red, Self::Blue];

    pub(crate) fn name(self) -> &'static str {
        ["white", "red", "blue"][self as usize]
    }
}

/// A square grid of colours. Rows and columns count from 1, as in the judge's input.
///
/// ```
/// use stackloop::{Board, Colour};
///
/// let board = Board::from_fn(4, |row, column| {
///     if row == column { Colour::Red } else { Colour::White }
/// })?;
/// assert_eq!(board.colour(2, 2), Some(Colour::Red));
/// assert_eq!(board.colour(5, 1), None);
/// assert_eq!(board.count(Colour::Red), 4);
/// # Ok::<(), stackloop::GameError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    /// Colour numbers by [`Cell`]. All that is off the board is blue, since it acts like blue.
    cells: [u8; 256],
    size: u8,
}

impl Board {
    /// Builds a board by asking for the colour of each `(row, column)`, in reading order.
    ///
    /// # Errors
    /// If `size` is not 1 to [`MAX_SIZE`].
    #[inline]
    pub fn from_fn(
        size: usize,
        mut colour: impl FnMut(usize, usize) -> Colour,
    ) -> Result<Self, GameError> {
        let mut board = Self::all_blue(size)?;
        for row in 1..=size {
            for (cell, column) in board.row_mut(row).iter_mut().zip(1..) {
                *cell = colour(row, column) as u8;
            }
        }
        Ok(board)
    }

    #[inline]
    pub(crate) fn all_blue(size: usize) -> Result<Self, GameError> {
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(GameError::Size(size));
        }
        Ok(Self { cells: [Colour::Blue as u8; 256], size: size as u8 })
    }

    /// The number of rows, which is also the number of columns.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The colour of a cell, or `None` off the board.
    #[inline]
    pub fn colour(&self, row: usize, column: usize) -> Option<Colour> {
        self.contains(row, column).then(|| self.at(Self::cell(row, column)))
    }

    /// How many cells have this colour.
    #[inline]
    pub fn count(&self, colour: Colour) -> usize {
        // At most 196 cells are white or red, so a byte holds the sum and the loop vectorises.
        let count = |colour: Colour| -> usize {
            self.cells.iter().map(|&cell| u8::from(cell == colour as u8)).sum::<u8>().into()
        };
        match colour {
            Colour::Blue => self.size().pow(2) - count(Colour::White) - count(Colour::Red),
            _ => count(colour),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, row: usize, column: usize) -> bool {
        (1..=self.size()).contains(&row) && (1..=self.size()).contains(&column)
    }

    #[inline]
    pub(crate) fn cell(row: usize, column: usize) -> Cell {
        ((row - 1) * STRIDE + column - 1) as Cell
    }

    /// The row and column of a cell.
    #[inline]
    pub(crate) fn coordinates(cell: Cell) -> (usize, usize) {
        (usize::from(cell) / STRIDE + 1, usize::from(cell) % STRIDE + 1)
    }

    /// The cells of the board, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size();
        (1..=size).flat_map(move |row| (1..=size).map(move |column| Self::cell(row, column)))
    }

    #[inline(always)]
    pub(crate) fn at(&self, cell: Cell) -> Colour {
        match self.cells[usize::from(cell)] {
            0 => Colour::White,
            1 => Colour::Red,
            _ => Colour::Blue,
        }
    }

    /// The colour number of every [`Cell`], on the board or off it.
    #[inline]
    pub(crate) fn numbers(&self) -> &[u8; 256] {
        &self.cells
    }

    /// The colour numbers of one row.
    pub(crate) fn row(&self, row: usize) -> &[u8] {
        &self.cells[(row - 1) * STRIDE..][..self.size()]
    }

    /// The colour numbers of one row, to be overwritten with 0, 1 or 2.
    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u8] {
        &mut self.cells[(row - 1) * STRIDE..][..usize::from(self.size)]
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((1..=self.size()).map(|row| self.row(row))).finish()
    }
}
