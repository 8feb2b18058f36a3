//! A board with its pieces' starts, validated in one place.

use super::{Board, Cell, Direction, ENDING_HEIGHT, GameError, Heading, MAX_PIECES, Piece, State};

/// A board with its pieces' starts, which may be any state of another game.
///
/// It prints in the judge's format, and parses from that or from its one-line [code](Self::code).
/// If a stack is out of number order, only the code can hold the game, and it prints as that.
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

impl Game {
    /// Puts pieces on a board. Pieces on one cell stack in order, the first at the bottom.
    ///
    /// # Errors
    /// If there are not 1 to [`MAX_PIECES`] pieces, one is off the board, or four share a cell.
    #[inline]
    pub fn new(board: Board, pieces: &[Piece]) -> Result<Self, GameError> {
        let mut game = Self::without_pieces(board);
        game.place(pieces).map(|()| game)
    }

    /// Adds a game with the colours and pieces that `fill` gives it, unless they make no game. It
    /// is built in its place, since moving a game costs as much as reading a few rows.
    #[inline(always)]
    pub(crate) fn push_filled<T>(
        games: &mut Vec<Self>,
        size: usize,
        piece_count: usize,
        fill: impl FnOnce(&mut Board, &mut [Piece]) -> Option<T>,
    ) -> Option<T> {
        let mut pieces = [Piece { row: 0, column: 0, direction: Direction::Right }; MAX_PIECES];
        let pieces = pieces.get_mut(..piece_count)?;
        games.extend([Self::without_pieces(Board::all_blue(size).ok()?)]);
        let game = games.last_mut()?;
        let filled = fill(&mut game.board, pieces).filter(|_| game.place(pieces).is_ok());
        if filled.is_none() {
            games.pop();
        }
        filled
    }

    #[inline(always)]
    fn without_pieces(board: Board) -> Self {
        let (cells, headings, heights) = Default::default();
        Self { board, cells, headings, heights, piece_count: 0 }
    }

    #[inline(always)]
    fn place(&mut self, pieces: &[Piece]) -> Result<(), GameError> {
        if !(1..=MAX_PIECES).contains(&pieces.len()) {
            return Err(GameError::PieceCount(pieces.len()));
        }
        let mut stack_heights = [0_u8; 256];
        for (index, piece) in pieces.iter().enumerate() {
            if !self.board.contains(piece.row, piece.column) {
                return Err(GameError::OffBoard(index + 1));
            }
            let cell = Board::cell(piece.row, piece.column);
            let stack_height = &mut stack_heights[usize::from(cell)];
            self.cells[index] = cell;
            self.headings[index] = piece.direction.into();
            self.heights[index] = *stack_height;
            *stack_height += 1;
            if *stack_height == ENDING_HEIGHT {
                return Err(GameError::FourOnOneCell(index + 1));
            }
        }
        self.piece_count = pieces.len() as u8;
        Ok(())
    }

    /// Reorders the stacks. `heights` gives the number of pieces under each piece.
    ///
    /// ```
    /// use stackloop::Game;
    ///
    /// let game: Game = "n2k2-00-11r11d".parse()?;
    /// assert_eq!(game.with_heights(&[1, 0])?.code(), "n2k2-00-11r11d-10");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless each piece has a height, and those on each cell count up from 0.
    pub fn with_heights(self, heights: &[usize]) -> Result<Self, GameError> {
        if heights.len() != self.piece_count() {
            return Err(GameError::HeightCount(self.piece_count()));
        }
        let game = self.stacked_by(|index| heights[index]);
        let misplaced = game.heights().zip(heights).position(|(given, &wanted)| given != wanted);
        misplaced.map_or(Ok(game), |index| Err(GameError::Height(index + 1)))
    }

    /// The game that goes on from a state.
    ///
    /// ```
    /// use stackloop::{Game, Outcome, Rules};
    ///
    /// let game: Game = "n4k4-000io909-13r42r23l43u".parse()?;
    /// let state = game.states(Rules::P17837).nth(1000).expect("it ends on turn 1170");
    /// let later = Game::from_state(game.board().clone(), state)?;
    /// assert_eq!(stackloop::decide(&later, Rules::P17837).outcome(), Outcome::Ends { turn: 170 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a piece is off this board.
    pub fn from_state(board: Board, state: State) -> Result<Self, GameError> {
        let pieces: Vec<Piece> = (1..).map_while(|number| state.piece(number)).collect();
        Ok(Self::new(board, &pieces)?.stacked_by(|index| state.placement(index).2.into()))
    }

    /// Sorts each stack by the pieces' ranks, lowest at the bottom, and equal ranks by number.
    pub(crate) fn stacked_by(self, rank: impl Fn(usize) -> usize) -> Self {
        Self { heights: self.heights_by(rank), ..self }
    }

    fn heights_by(&self, rank: impl Fn(usize) -> usize) -> [u8; MAX_PIECES] {
        let mut heights = [0; MAX_PIECES];
        for (index, height) in heights.iter_mut().enumerate().take(self.piece_count()) {
            let is_under = |&other: &usize| {
                self.cells[other] == self.cells[index]
                    && (rank(other), other) < (rank(index), index)
            };
            *height = (0..self.piece_count()).filter(is_under).count() as u8;
        }
        heights
    }

    /// The coloured grid.
    #[inline]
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
    #[inline]
    pub fn piece_count(&self) -> usize {
        self.piece_count.into()
    }

    /// How many pieces lie under each, piece 1 first.
    pub fn heights(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.heights[..self.piece_count()].iter().map(|&height| height.into())
    }

    /// Whether every stack has its lowest number at the bottom, and so on up. Only then can the
    /// judge's format hold the game.
    pub fn stacks_in_number_order(&self) -> bool {
        !self.starts_stacked() || self.heights == self.heights_by(|_| 0)
    }

    /// Whether the game has stacks, and their order is only that of the pieces' numbers. A code
    /// with heights states its own order.
    pub(crate) fn is_stacked_by_number(&self) -> bool {
        self.starts_stacked() && self.stacks_in_number_order()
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
    #[cfg(feature = "cli")]
    pub(crate) fn is_judge_legal(&self) -> bool {
        super::JUDGE_SIZES.contains(&self.board.size())
            && super::JUDGE_PIECES.contains(&self.piece_count())
            && !self.starts_stacked()
    }
}
