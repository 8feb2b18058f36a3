//! The smallest changes to a game.

use std::fmt;

use super::{Board, Colour, Direction, Game, Piece};

/// One smallest change to a game. It prints in words. Pieces, rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Edit {
    /// A cell gets another colour.
    Recolour { row: usize, column: usize, colour: Colour },
    /// A piece faces another way.
    Turn { piece: usize, direction: Direction },
    /// A piece stands on a free cell instead, facing any way.
    Move { piece: usize, to: Piece },
    /// Two pieces swap their numbers, and so the order in which they move.
    Swap { piece: usize, other: usize },
}

impl Game {
    /// Every game that is one edit away: the recolourings, the turns, the moves, then the swaps.
    ///
    /// ```
    /// use stackloop::Game;
    ///
    /// let game: Game = "n2k1-00-11r".parse()?;
    /// let (edit, edited) = game.edits().next().expect("every game has edits");
    /// assert_eq!(edit.to_string(), "make row 1 column 1 red");
    /// assert_eq!(edited.code(), "n2k1-90-11r");
    /// assert_eq!(game.edits().count(), 4 * 2 + 3 + 3 * 4);
    /// # Ok::<(), stackloop::ReadError>(())
    /// ```
    pub fn edits(&self) -> impl Iterator<Item = (Edit, Self)> + '_ {
        let cells = || self.board().cells().map(Board::coordinates);
        let recolourings = cells().flat_map(move |(row, column)| {
            let is_new = move |&colour: &Colour| self.board().colour(row, column) != Some(colour);
            let colours = Colour::ALL.into_iter().filter(is_new);
            colours.map(move |colour| Edit::Recolour { row, column, colour })
        });
        let turns = (1..).zip(self.pieces()).flat_map(|(piece, old)| {
            let directions = Direction::ALL.into_iter().filter(move |&new| new != old.direction);
            directions.map(move |direction| Edit::Turn { piece, direction })
        });
        let is_free = move |cell: &_| self.pieces().all(|at| (at.row, at.column) != *cell);
        let moves = (1..=self.piece_count()).flat_map(move |piece| {
            let facing =
                |(row, column)| Direction::ALL.map(|direction| Piece { row, column, direction });
            cells().filter(is_free).flat_map(facing).map(move |to| Edit::Move { piece, to })
        });
        let swaps = (1..=self.piece_count()).flat_map(|piece| {
            (piece + 1..=self.piece_count()).map(move |other| Edit::Swap { piece, other })
        });
        recolourings.chain(turns).chain(moves).chain(swaps).map(|edit| (edit, self.edited(edit)))
    }

    /// The pieces that a moved one leaves behind keep their order.
    fn edited(&self, edit: Edit) -> Self {
        let (mut board, mut pieces) = (self.board().clone(), Vec::from_iter(self.pieces()));
        let mut heights = Vec::from_iter(self.heights());
        match edit {
            Edit::Recolour { row, column, colour } => board.row_mut(row)[column - 1] = colour as u8,
            Edit::Turn { piece, direction } => pieces[piece - 1].direction = direction,
            Edit::Move { piece, to } => pieces[piece - 1] = to,
            Edit::Swap { piece, other } => {
                pieces.swap(piece - 1, other - 1);
                heights.swap(piece - 1, other - 1);
            }
        }
        let game = Self::new(board, &pieces).expect("no stack has grown");
        game.stacked_by(|index| heights[index])
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Recolour { row, column, colour } => {
                write!(f, "make row {row} column {column} {}", colour.name())
            }
            Self::Turn { piece, direction } => write!(f, "turn piece {piece} {}", direction.name()),
            Self::Move { piece, to: Piece { row, column, direction } } => {
                let facing = direction.name();
                write!(f, "move piece {piece} to row {row} column {column} facing {facing}")
            }
            Self::Swap { piece, other } => write!(f, "swap pieces {piece} and {other}"),
        }
    }
}
