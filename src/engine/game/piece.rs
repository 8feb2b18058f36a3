//! Pieces, their directions, and sets of them.

use std::ops::{BitOr, BitOrAssign};

use super::{Cell, STRIDE};

/// Where a piece faces. The discriminants are the judge's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Direction {
    /// Towards the last column.
    Right = 1,
    /// Towards column 1.
    Left = 2,
    /// Towards row 1.
    Up = 3,
    /// Towards the last row.
    Down = 4,
}

impl Direction {
    /// The directions in the order of the judge's numbers.
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Up, Self::Down];

    pub(crate) fn name(self) -> &'static str {
        ["right", "left", "up", "down"][self as usize - 1]
    }

    /// Its letter in a game's code.
    #[inline]
    pub(crate) fn letter(self) -> u8 {
        b"rlud"[self as usize - 1]
    }
}

/// Where a piece is and where it faces. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
    /// The way that the piece moves next.
    pub direction: Direction,
}

/// A direction in two bits: 0 right, 1 down, 2 up, 3 left.
///
/// These are bits 7 and 1 of the step between cells, so the vector kernel gets them for free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Heading(u8);

impl Heading {
    #[inline]
    pub(crate) fn from_bits(bits: u8) -> Self {
        Self(bits & 3)
    }

    #[inline]
    pub(crate) fn bits(self) -> u8 {
        self.0 & 3
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self(self.0 ^ 3)
    }

    /// What to add to a cell, wrapping, to reach the next one.
    #[inline]
    pub(crate) fn step(self) -> Cell {
        const DOWN: Cell = STRIDE as Cell;
        [1, DOWN, DOWN.wrapping_neg(), Cell::MAX][usize::from(self.bits())]
    }

    #[inline]
    pub(crate) fn direction(self) -> Direction {
        use Direction::{Down, Left, Right, Up};
        [Right, Down, Up, Left][usize::from(self.bits())]
    }
}

impl From<Direction> for Heading {
    fn from(direction: Direction) -> Self {
        Self([0, 3, 2, 1][direction as usize - 1])
    }
}

/// A set of pieces, by index: piece 1 has index 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PieceSet(pub(crate) u16);

impl PieceSet {
    /// Every piece of a game with `count` pieces.
    #[inline]
    pub(crate) fn all(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub(crate) fn only(index: usize) -> Self {
        Self(1 << index)
    }

    #[inline]
    pub(crate) fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(crate) fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    /// The indices, lowest first.
    #[inline(always)]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = self.first()?;
            self.0 &= self.0 - 1;
            Some(index)
        })
    }
}

impl BitOr for PieceSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for PieceSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
