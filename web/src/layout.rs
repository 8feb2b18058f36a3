//! A game in the form that the page draws and edits.

use serde::{Deserialize, Serialize};
use stackloop::{Board, Colour, Direction, Game, Piece};

/// Colours and directions have the judge's numbers.
#[derive(Serialize, Deserialize)]
pub struct Layout {
    colours: Vec<Vec<usize>>,
    places: Vec<Placement>,
}

#[derive(Serialize, Deserialize)]
struct Placement {
    cell: (usize, usize),
    height: usize,
    direction: usize,
}

impl Layout {
    pub fn of(game: &Game) -> Self {
        let (board, lines) = (game.board(), 1..=game.board().size());
        let row = |row| lines.clone().filter_map(move |column| board.colour(row, column));
        let colours =
            lines.clone().map(|number| row(number).map(|colour| colour as usize).collect());
        let places = game.pieces().zip(game.heights()).map(|(piece, height)| Placement {
            cell: (piece.row, piece.column),
            height,
            direction: piece.direction as usize,
        });
        Self { colours: colours.collect(), places: places.collect() }
    }

    /// The page makes only square boards, with colours and directions that exist.
    pub fn game(&self) -> Result<Game, stackloop::GameError> {
        let colour = |row: usize, column: usize| Colour::ALL[self.colours[row - 1][column - 1]];
        let piece = |&Placement { cell: (row, column), direction, .. }: &Placement| Piece {
            row,
            column,
            direction: Direction::ALL[direction - 1],
        };
        let pieces = Vec::from_iter(self.places.iter().map(piece));
        let heights = Vec::from_iter(self.places.iter().map(|place| place.height));
        Game::new(Board::from_fn(self.colours.len(), colour)?, &pieces)?.with_heights(&heights)
    }
}
