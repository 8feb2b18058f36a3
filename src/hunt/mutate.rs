//! New games: from nothing, or by small changes to a parent.

use crate::game::{Colour, Direction, Game, Piece, RandomGames, Rng};

/// A random game of random density.
pub(super) fn founder(size: usize, pieces: usize, rng: &mut Rng) -> Game {
    let (red, blue) =
        (rng.pick(&[0.0, 0.1, 0.2, 0.4, 0.6]), rng.pick(&[0.0, 0.03, 0.06, 0.1, 0.2, 0.3]));
    let games = RandomGames::new(size..=size, pieces..=pieces, red, blue, rng.next_u64());
    games.expect("the hunt's size and piece count were checked").game(1)
}

/// The parent with a change or a few. No change puts a piece on a cell that is taken.
pub(super) fn mutant(parent: &Game, rng: &mut Rng) -> Game {
    let (mut board, size) = (parent.board().clone(), parent.board().size());
    let mut pieces: Vec<Piece> = parent.pieces().collect();
    for _ in 0..rng.pick(&[1, 1, 1, 2, 2, 3]) {
        let (row, column) = (rng.below(size) + 1, rng.below(size) + 1);
        let (chosen, other) = (rng.below(pieces.len()), rng.below(pieces.len()));
        let old = pieces[chosen];
        let new = match rng.below(10) {
            0..5 => {
                let cell = &mut board.row_mut(row)[column - 1];
                *cell = (*cell + rng.pick(&[1, 2])) % Colour::ALL.len() as u8;
                continue;
            }
            5 => {
                pieces.swap(chosen, other);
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
    Game::new(board, &pieces).expect("no stack has grown")
}
