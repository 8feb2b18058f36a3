//! New games: from nothing, or by small changes to a parent.

use crate::engine::game::{Board, Colour, Direction, Game, Piece, RandomGames, Rng};

/// Makes the games that a hunt tries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Breeder {
    pub(super) size: usize,
    pub(super) pieces: usize,
    /// The parent for an island that has no games yet.
    pub(super) first_parent: Option<Game>,
    /// The board that every game keeps.
    pub(super) board: Option<Board>,
}

impl Breeder {
    /// A changed copy of a parent, or with none, a random game of random density.
    pub(super) fn child(&self, parent: Option<&Game>, rng: &mut Rng) -> Game {
        if let Some(parent) = parent.or(self.first_parent.as_ref()) {
            return mutant(parent, self.board.is_some(), rng);
        }
        let (red, blue) =
            (rng.pick(&[0.0, 0.1, 0.2, 0.4, 0.6]), rng.pick(&[0.0, 0.03, 0.06, 0.1, 0.2, 0.3]));
        let (pieces, seed) = (self.pieces..=self.pieces, rng.next_u64());
        let games = match &self.board {
            Some(board) => RandomGames::on_board(board.clone(), pieces, seed),
            None => RandomGames::new(self.size..=self.size, pieces, red, blue, seed),
        };
        games.expect("the hunt's size and piece count were checked").game(1)
    }
}

/// The parent with a change or a few. No change puts a piece on a cell that is taken.
fn mutant(parent: &Game, keeps_board: bool, rng: &mut Rng) -> Game {
    // Half of all changes recolour a cell.
    let changes = if keeps_board { 5..=9 } else { 0..=9 };
    let (mut board, size) = (parent.board().clone(), parent.board().size());
    let mut pieces: Vec<Piece> = parent.pieces().collect();
    let mut heights: Vec<usize> = parent.heights().collect();
    for _ in 0..rng.pick(&[1, 1, 1, 2, 2, 3]) {
        let (row, column) = (rng.below(size) + 1, rng.below(size) + 1);
        let (chosen, other) = (rng.below(pieces.len()), rng.below(pieces.len()));
        let old = pieces[chosen];
        let new = match rng.within(&changes) {
            0..5 => {
                let cell = &mut board.row_mut(row)[column - 1];
                *cell = (*cell + rng.pick(&[1, 2])) % Colour::ALL.len() as u8;
                continue;
            }
            5 => {
                pieces.swap(chosen, other);
                heights.swap(chosen, other);
                continue;
            }
            6 => {
                pieces[chosen].direction = rng.pick(&Direction::ALL);
                continue;
            }
            7 => Piece { row, ..old },
            8 => Piece { column, ..old },
            _ => Piece { row, column, direction: rng.pick(&Direction::ALL) },
        };
        if pieces.iter().all(|piece| (piece.row, piece.column) != (new.row, new.column)) {
            pieces[chosen] = new;
        }
    }
    let child = Game::new(board, &pieces).expect("no stack has grown");
    if child.starts_stacked() { child.stacked_by(|index| heights[index]) } else { child }
}
