//! Small changes to a game, for shrinking it and for varying it.

use crate::engine::game::{Board, Colour, Direction, Game, Piece, Rules};

/// The game, if the judge allows it.
fn legal(board: Board, pieces: impl Iterator<Item = Piece>) -> Option<Game> {
    Game::new(board, &pieces.collect::<Vec<_>>()).ok().filter(Game::is_judge_legal)
}

fn colour(game: &Game, row: usize, column: usize) -> Colour {
    game.board().at(Board::cell(row, column))
}

/// The game with a new colour on each cell for which `paint` gives one.
pub(super) fn painted(game: &Game, paint: impl Fn(usize, usize) -> Option<Colour>) -> Option<Game> {
    let new = |row, column| paint(row, column).unwrap_or_else(|| colour(game, row, column));
    legal(Board::from_fn(game.board().size(), new).ok()?, game.pieces())
}

/// The game with another start for the piece with this index, or without that piece.
pub(super) fn with_piece(game: &Game, index: usize, new: Option<Piece>) -> Option<Game> {
    let pieces = game.pieces().enumerate();
    let pieces = pieces.filter_map(|(at, piece)| if at == index { new } else { Some(piece) });
    legal(game.board().clone(), pieces)
}

/// The game without one row and one column, and without the pieces on them.
pub(super) fn without_lines(game: &Game, row: usize, column: usize) -> Option<Game> {
    let old = |line: usize, gone: usize| line + usize::from(line >= gone);
    let new = |line: usize, gone: usize| line - usize::from(line > gone);
    let size = game.board().size() - 1;
    let board = Board::from_fn(size, |r, c| colour(game, old(r, row), old(c, column))).ok()?;
    let kept = game.pieces().filter(|piece| piece.row != row && piece.column != column);
    legal(
        board,
        kept.map(|at| Piece { row: new(at.row, row), column: new(at.column, column), ..at }),
    )
}

/// The game started from each of its next states, up to turn `turns`, that has no stack.
pub(super) fn later_starts(game: &Game, rules: Rules, turns: usize) -> impl Iterator<Item = Game> {
    game.states(rules).skip(1).take(turns).filter_map(|state| {
        legal(game.board().clone(), (1..).map_while(|number| state.piece(number)))
    })
}

/// The game mirrored left to right, or if `is_diagonal`, with rows for columns.
pub(super) fn mirrored(game: &Game, is_diagonal: bool) -> Option<Game> {
    use Direction::{Down, Left, Right, Up};
    let size = game.board().size();
    let image = |row, column| if is_diagonal { (column, row) } else { (row, size + 1 - column) };
    let directions = if is_diagonal { [Down, Up, Left, Right] } else { [Left, Right, Up, Down] };
    let board = Board::from_fn(size, |row, column| {
        let (row, column) = image(row, column);
        colour(game, row, column)
    });
    let pieces = game.pieces().map(|piece| {
        let (row, column) = image(piece.row, piece.column);
        Piece { row, column, direction: directions[piece.direction as usize - 1] }
    });
    legal(board.ok()?, pieces)
}
