//! The checker's own rules: lists of pieces, written to be read rather than to be fast.

use crate::engine::game::{Board, Colour, Direction, Game, Rules};

/// A row and a column, from 1.
pub(crate) type Coordinates = (usize, usize);

/// A game as the checker plays it. Two replays are in the same state if their pieces are equal.
#[derive(Clone, Debug)]
pub(crate) struct Replay<'a> {
    board: &'a Board,
    rules: Rules,
    /// In the order in which they move.
    pub(crate) pieces: Vec<Token>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) number: usize,
    pub(crate) place: Coordinates,
    /// How many pieces lie under it.
    pub(crate) height: usize,
    pub(crate) direction: Direction,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(game: &'a Game, rules: Rules) -> Self {
        let mut pieces = Vec::new();
        for (number, (piece, height)) in (1..).zip(game.pieces().zip(game.heights())) {
            let place = (piece.row, piece.column);
            pieces.push(Token { number, place, height, direction: piece.direction });
        }
        Self { board: game.board(), rules, pieces }
    }

    /// The same replay with only the pieces of these numbers.
    pub(crate) fn only(&self, numbers: &[usize]) -> Self {
        let mut replay = self.clone();
        replay.pieces.retain(|piece| numbers.contains(&piece.number));
        replay
    }

    /// Plays a turn, and tells whether it ended the game.
    pub(crate) fn turn_ends_game(&mut self) -> bool {
        (1..=self.last_number()).any(|number| self.move_ends_game(number))
    }

    /// Plays the piece of this number, if it is here, and tells whether that ended the game.
    pub(crate) fn move_ends_game(&mut self, number: usize) -> bool {
        let Some(mover) = self.pieces.iter_mut().find(|piece| piece.number == number) else {
            return false;
        };
        if self.rules == Rules::P17780 && mover.height > 0 {
            return false;
        }
        if open_cell_ahead(self.board, mover).is_none() {
            mover.direction = reverse(mover.direction);
        }
        let Some((to, colour)) = open_cell_ahead(self.board, mover) else { return false };

        let Token { place: from, height: lowest, .. } = *mover;
        let moving = self.height_of(from) - lowest;
        let waiting = self.height_of(to);
        for piece in &mut self.pieces {
            if piece.place == from && piece.height >= lowest {
                let rank = piece.height - lowest;
                piece.place = to;
                piece.height =
                    waiting + if colour == Colour::Red { moving - 1 - rank } else { rank };
            }
        }
        waiting + moving >= 4
    }

    fn height_of(&self, place: Coordinates) -> usize {
        self.pieces.iter().filter(|piece| piece.place == place).count()
    }

    fn last_number(&self) -> usize {
        self.pieces.last().map_or(0, |piece| piece.number)
    }
}

/// The cell that a piece faces and its colour, unless it is blue or off the board.
fn open_cell_ahead(board: &Board, piece: &Token) -> Option<(Coordinates, Colour)> {
    let (row, column) = piece.place;
    let (row, column) = match piece.direction {
        Direction::Right => (row, column + 1),
        Direction::Left => (row, column - 1),
        Direction::Up => (row - 1, column),
        Direction::Down => (row + 1, column),
    };
    let colour = board.colour(row, column).filter(|&colour| colour != Colour::Blue)?;
    Some(((row, column), colour))
}

fn reverse(direction: Direction) -> Direction {
    match direction {
        Direction::Right => Direction::Left,
        Direction::Left => Direction::Right,
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
    }
}
