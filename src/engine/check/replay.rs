//! The checker's own rules: a grid of cells, each with a colour and a small stack of pieces.

use crate::engine::game::{Colour, Direction, Game, MAX_PIECES, Rules};

/// The largest board has 14 columns, and the grid adds one on each side.
const WIDTH: u8 = 16;

/// A cell of the grid: `16 * row + column`, where the board's rows and columns count from 1.
pub(crate) type CellIndex = u8;

/// The row and the column of a cell, from 1.
pub(crate) fn coordinates(cell: CellIndex) -> (usize, usize) {
    ((cell / WIDTH).into(), (cell % WIDTH).into())
}

/// Where one piece is and where it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) cell: CellIndex,
    /// How many pieces lie under it.
    pub(crate) height: u8,
    pub(crate) direction: Direction,
}

/// A state of a game. Piece 1 has index 0.
pub(crate) type Placements = [Placement; MAX_PIECES];

#[derive(Clone, Copy)]
struct GridCell {
    colour: Colour,
    height: u8,
    /// The indices of the pieces here, bottom first. The last move can put three on three.
    stack: [u8; 6],
}

/// A game as the checker plays it.
pub(crate) struct Replay {
    rules: Rules,
    /// Everything off the board is blue, because the rules treat the two alike.
    grid: [GridCell; 256],
    /// The indices of the pieces that take part, in the order in which they move.
    movers: Vec<usize>,
    pub(crate) placements: Placements,
}

impl Replay {
    pub(crate) fn new(game: &Game, rules: Rules) -> Self {
        let cell_at = |row: usize, column: usize| WIDTH * row as u8 + column as u8;
        let mut replay = Self {
            rules,
            grid: [GridCell { colour: Colour::Blue, height: 0, stack: [0; 6] }; 256],
            movers: (0..game.piece_count()).collect(),
            placements: [Placement { cell: 0, height: 0, direction: Direction::Right }; MAX_PIECES],
        };
        let board = game.board();
        for row in 1..=board.size() {
            for column in 1..=board.size() {
                let colour = board.colour(row, column).unwrap_or(Colour::Blue);
                replay.at(cell_at(row, column)).colour = colour;
            }
        }
        for (index, (piece, height)) in game.pieces().zip(game.heights()).enumerate() {
            let (cell, height) = (cell_at(piece.row, piece.column), height as u8);
            replay.placements[index] = Placement { cell, height, direction: piece.direction };
            replay.at(cell).stack[usize::from(height)] = index as u8;
            replay.at(cell).height += 1;
        }
        replay
    }

    /// The same replay with only the pieces of these numbers, which must be whole stacks.
    pub(crate) fn only(&self, numbers: &[usize]) -> Self {
        let mut replay = Self { movers: Vec::new(), ..*self };
        for &index in &self.movers {
            if numbers.contains(&(index + 1)) {
                replay.movers.push(index);
            } else {
                replay.at(self.placements[index].cell).height = 0;
            }
        }
        replay
    }

    /// The indices of the pieces that take part.
    pub(crate) fn movers(&self) -> &[usize] {
        &self.movers
    }

    /// Whether every piece that takes part is as in this other state.
    pub(crate) fn is_as_in(&self, other: &Placements) -> bool {
        self.movers.iter().all(|&index| self.placements[index] == other[index])
    }

    /// The cell of each stack, in the order of the pieces at their bottoms.
    pub(crate) fn stacks(&self) -> impl Iterator<Item = CellIndex> {
        let placements = self.movers.iter().map(|&index| self.placements[index]);
        placements.filter(|placement| placement.height == 0).map(|placement| placement.cell)
    }

    /// Plays a turn, and tells whether it ended the game. `on_landing` hears where each mover is
    /// after its move.
    #[inline]
    pub(crate) fn turn_ends_game(&mut self, mut on_landing: impl FnMut(CellIndex)) -> bool {
        (0..self.movers.len()).any(|order| {
            let mover = self.movers[order];
            let ends_game = self.move_ends_game(mover);
            on_landing(self.placements[mover].cell);
            ends_game
        })
    }

    /// Plays the piece with this index, and tells whether that ended the game.
    #[inline(always)]
    pub(crate) fn move_ends_game(&mut self, mover: usize) -> bool {
        let Placement { cell: from, height: lowest, direction } = self.placements[mover];
        if self.rules == Rules::P17780 && lowest > 0 {
            return false;
        }
        let is_blocked = self.at(ahead(from, direction)).colour == Colour::Blue;
        let direction = if is_blocked { reverse(direction) } else { direction };
        self.placements[mover].direction = direction;
        let to = ahead(from, direction);
        let colour = self.at(to).colour;
        if colour == Colour::Blue {
            return false;
        }

        let top = std::mem::replace(&mut self.at(from).height, lowest);
        if top - lowest == 1 {
            self.put_on_top(mover as u8, to);
        } else {
            for rank in 0..top - lowest {
                let height = if colour == Colour::Red { top - 1 - rank } else { lowest + rank };
                let piece = self.at(from).stack[usize::from(height)];
                self.put_on_top(piece, to);
            }
        }
        self.at(to).height >= 4
    }

    fn put_on_top(&mut self, piece: u8, cell: CellIndex) {
        let target = self.at(cell);
        let height = target.height;
        target.stack[usize::from(height)] = piece;
        target.height += 1;
        let placement = &mut self.placements[usize::from(piece)];
        (placement.cell, placement.height) = (cell, height);
    }

    fn at(&mut self, cell: CellIndex) -> &mut GridCell {
        &mut self.grid[usize::from(cell)]
    }
}

fn ahead(cell: CellIndex, direction: Direction) -> CellIndex {
    cell.wrapping_add_signed(match direction {
        Direction::Right => 1,
        Direction::Left => -1,
        Direction::Up => -(WIDTH as i8),
        Direction::Down => WIDTH as i8,
    })
}

fn reverse(direction: Direction) -> Direction {
    match direction {
        Direction::Right => Direction::Left,
        Direction::Left => Direction::Right,
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
    }
}
