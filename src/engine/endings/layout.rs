//! Layouts: which cells of a small board are blue.

use std::fmt;

use crate::engine::game::{Board, Cell, Colour};

/// The largest size at which every board can be counted.
pub(crate) const MAX_LAYOUT_SIZE: usize = 4;

/// One of the eight ways to turn or flip a square.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    pub(crate) const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Where a cell of a board of this size goes.
    pub(crate) fn apply(self, size: usize, cell: Cell) -> Cell {
        let (row, column) = Board::coordinates(cell);
        let flip = |bit: u8, line: usize| if self.0 & bit == 0 { line } else { size + 1 - line };
        let (row, column) = (flip(1, row), flip(2, column));
        if self.0 & 4 == 0 { Board::cell(row, column) } else { Board::cell(column, row) }
    }
}

/// The blue cells of a board. It prints in reading order, with `b` for blue and `.` for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layout {
    pub(super) size: usize,
    /// The [bits](Self::bit) of the blue cells.
    blues: u16,
}

impl Layout {
    /// Of each set of layouts that are turns or flips of each other, the one that prints first.
    /// Those with the fewest blue cells, which take longest, come first.
    pub(crate) fn up_to_symmetry(size: usize) -> Vec<Self> {
        let every = (0..1_u32 << size.pow(2)).map(|blues| Self { size, blues: blues as u16 });
        let is_first =
            |layout: &Self| Symmetry::ALL.into_iter().all(|way| *layout <= layout.moved(way));
        let mut layouts: Vec<_> = every.filter(is_first).collect();
        layouts.sort_by_key(|layout| layout.blue_cells());
        layouts
    }

    /// A cell's bit in a set of cells. The first cell has the highest.
    pub(super) fn bit(self, cell: Cell) -> u16 {
        let (row, column) = Board::coordinates(cell);
        1 << ((self.size - row) * self.size + self.size - column)
    }

    pub(crate) fn blue_cells(self) -> usize {
        self.blues.count_ones() as usize
    }

    /// How many cells are red or white.
    pub(crate) fn open_cells(self) -> usize {
        self.size.pow(2) - self.blue_cells()
    }

    /// The [bits](Self::bit) of the cells that are red or white.
    pub(super) fn open_bits(self) -> u16 {
        u16::MAX >> (16 - self.size.pow(2)) & !self.blues
    }

    /// The symmetries that leave it as it is.
    pub(super) fn symmetries(self) -> Vec<Symmetry> {
        Symmetry::ALL.into_iter().filter(|&way| self.moved(way) == self).collect()
    }

    /// How many layouts are turns or flips of it, itself included.
    pub(crate) fn copies(self) -> u64 {
        (Symmetry::ALL.len() / self.symmetries().len()) as u64
    }

    /// The board on which the cells with these bits are red, and the other open cells white.
    pub(super) fn board(self, reds: u16) -> Board {
        let colour = |row, column| match self.bit(Board::cell(row, column)) {
            bit if self.blues & bit != 0 => Colour::Blue,
            bit if reds & bit != 0 => Colour::Red,
            _ => Colour::White,
        };
        Board::from_fn(self.size, colour).expect("a layout is no larger than a board")
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.size)
            .flat_map(move |row| (1..=self.size).map(move |column| Board::cell(row, column)))
    }

    fn is_blue(self, cell: Cell) -> bool {
        self.blues & self.bit(cell) != 0
    }

    fn moved(self, way: Symmetry) -> Self {
        Self { blues: self.moved_cells(self.blues, way), ..self }
    }

    /// Where a symmetry takes a set of cells.
    pub(super) fn moved_cells(self, bits: u16, way: Symmetry) -> u16 {
        let cells = self.cells().filter(|&cell| bits & self.bit(cell) != 0);
        cells.map(|cell| self.bit(way.apply(self.size, cell))).sum()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().try_for_each(|cell| f.write_str(if self.is_blue(cell) { "b" } else { "." }))
    }
}
