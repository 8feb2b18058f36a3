//! A board with its pieces' starts, validated in one place.

use super::{
    Board, Cell, ENDING_HEIGHT, Heading, JUDGE_PIECES, JUDGE_SIZES, MAX_PIECES, MAX_SIZE, Piece,
    Position, Rules, State,
};

/// A board with its pieces' starts.
///
/// It prints in the judge's format, and parses from that or from its one-line [code](Self::code).
///
/// ```
/// use stackloop::{Board, Colour, Direction, Game, Piece};
///
/// let board = Board::from_fn(2, |_, _| Colour::White)?;
/// let game = Game::new(board, &[Piece { row: 1, column: 2, direction: Direction::Down }])?;
/// assert_eq!(game.to_string(), "2 1\n0 0\n0 0\n1 2 4\n");
/// # Ok::<(), stackloop::GameError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    cells: [Cell; MAX_PIECES],
    headings: [Heading; MAX_PIECES],
    heights: [u8; MAX_PIECES],
    piece_count: u8,
}

/// Why a board or a game cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The size is not 1 to [`MAX_SIZE`].
    #[error("size {0} is past the limits of 1 to {MAX_SIZE}")]
    Size(usize),
    /// The piece count is not 1 to [`MAX_PIECES`].
    #[error("piece count {0} is past the limits of 1 to {MAX_PIECES}")]
    PieceCount(usize),
    /// The piece with this number, from 1, is not on the board.
    #[error("piece {0} is off the board")]
    OffBoard(usize),
    /// The piece with this number, from 1, is the fourth on its cell.
    #[error("piece {0} is the fourth on its cell, so the game is over before it starts")]
    FourOnOneCell(usize),
}

impl Game {
    /// Puts pieces on a board. Pieces on one cell stack in order, the first at the bottom.
    ///
    /// # Errors
    /// If there are not 1 to [`MAX_PIECES`] pieces, one is off the board, or four share a cell.
    #[inline]
    pub fn new(board: Board, pieces: &[Piece]) -> Result<Self, GameError> {
        if !(1..=MAX_PIECES).contains(&pieces.len()) {
            return Err(GameError::PieceCount(pieces.len()));
        }
        let mut cells = [0; MAX_PIECES];
        let mut headings = [Heading::default(); MAX_PIECES];
        let mut heights = [0; MAX_PIECES];
        let mut stack_heights = [0_u8; 256];
        for (index, piece) in pieces.iter().enumerate() {
            if !board.contains(piece.row, piece.column) {
                return Err(GameError::OffBoard(index + 1));
            }
            cells[index] = Board::cell(piece.row, piece.column);
            headings[index] = piece.direction.into();
            let stack_height = &mut stack_heights[usize::from(cells[index])];
            heights[index] = *stack_height;
            *stack_height += 1;
            if *stack_height == ENDING_HEIGHT {
                return Err(GameError::FourOnOneCell(index + 1));
            }
        }
        Ok(Self { board, cells, headings, heights, piece_count: pieces.len() as u8 })
    }

    /// The coloured grid.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces' starts, piece 1 first.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece> + '_ {
        (0..self.piece_count()).map(|index| {
            let (row, column) = Board::coordinates(self.cells[index]);
            Piece { row, column, direction: self.headings[index].direction() }
        })
    }

    /// The number of pieces.
    pub fn piece_count(&self) -> usize {
        self.piece_count.into()
    }

    /// State 0, state 1, and so on. The turn that ends the game leaves no state.
    ///
    /// ```
    /// use stackloop::{Game, Rules};
    ///
    /// let game: Game = "2 1  0 0  0 0  1 1 1".parse()?;
    /// let states: Vec<_> = game.states(Rules::P17837).take(4).collect();
    /// assert_eq!(states[1].piece(1).map(|piece| piece.column), Some(2));
    /// assert_eq!(states[1], states[3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn states(&self, rules: Rules) -> impl Iterator<Item = State> + '_ {
        let mut position = Position::start(self, rules);
        std::iter::successors(Some(self.start()), move |_| {
            position.play_turn().is_continue().then(|| position.state())
        })
    }

    /// State 0.
    pub(crate) fn start(&self) -> State {
        State::pack(self.piece_count(), |index| self.placement(index))
    }

    /// The starting cell, heading and height of the piece with this index.
    #[inline(always)]
    pub(crate) fn placement(&self, index: usize) -> (Cell, Heading, u8) {
        (self.cells[index], self.headings[index], self.heights[index])
    }

    /// Whether two pieces start on one cell, which the judge never allows.
    pub(crate) fn starts_stacked(&self) -> bool {
        self.heights != [0; MAX_PIECES]
    }

    /// Whether the game is within the judge's limits.
    pub(crate) fn is_judge_legal(&self) -> bool {
        JUDGE_SIZES.contains(&self.board.size())
            && JUDGE_PIECES.contains(&self.piece_count())
            && !self.starts_stacked()
    }
}
