//! Making a game fit a larger board and more pieces, without changing how it goes.

use std::cell::LazyCell;

use crate::engine::game::{Board, Cell, Colour, Direction, Game, Heading, Piece, Position, Rules};

/// The same game with a border of blue below it and to its right, and with more pieces that never
/// move or meet another. Gives `None` if it is larger already, or has no place for the pieces.
///
/// Within `turns`, the game must have ended, or have landed on every cell that it ever will.
pub(super) fn enlarged(
    game: &Game,
    rule_sets: &[Rules],
    turns: u64,
    size: usize,
    piece_count: usize,
) -> Option<Game> {
    if size < game.board().size() || piece_count < game.piece_count() {
        return None;
    }
    let colour = |row, column| game.board().colour(row, column).unwrap_or(Colour::Blue);
    let mut board = Board::from_fn(size, colour).ok()?;
    let mut pieces = Vec::from_iter(game.pieces());

    // A cell on which nothing lands may as well be blue, and a piece between two such cells is
    // then stuck for ever. The search starts from the border, which is blue already.
    let is_used = LazyCell::new(|| landed_on(game, rule_sets, turns));
    for cell in Vec::from_iter(board.cells()).into_iter().rev() {
        let (row, column) = Board::coordinates(cell);
        for heading in [Direction::Right, Direction::Down].map(Heading::from) {
            let line = [cell.wrapping_sub(heading.step()), cell, cell.wrapping_add(heading.step())];
            if pieces.len() < piece_count
                && line.iter().all(|&cell| !is_used[usize::from(cell)])
                && pieces.iter().all(|piece| (piece.row, piece.column) != (row, column))
            {
                line.into_iter().for_each(|cell| make_blue(&mut board, cell));
                pieces.push(Piece { row, column, direction: heading.direction() });
            }
        }
    }
    let heights = Vec::from_iter(game.heights().chain(std::iter::repeat(0)).take(piece_count));
    Game::new(board, &pieces).and_then(|game| game.with_heights(&heights)).ok()
}

fn make_blue(board: &mut Board, cell: Cell) {
    let (row, column) = Board::coordinates(cell);
    if board.contains(row, column) {
        board.row_mut(row)[column - 1] = Colour::Blue as u8;
    }
}

/// For each cell, whether any piece lands on it within so many turns.
fn landed_on(game: &Game, rule_sets: &[Rules], turns: u64) -> [bool; 256] {
    let mut is_landed_on = [false; 256];
    for &rules in rule_sets {
        let mut position = Position::start(game, rules);
        for mover in (0..turns).flat_map(|_| 0..game.piece_count()) {
            let played = position.play_move(mover);
            is_landed_on[usize::from(played.to)] |= played.to != played.from;
            if played.ends_game {
                break;
            }
        }
    }
    is_landed_on
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::decide::{Outcome, decide};
    use crate::engine::game::RandomGames;
    use crate::engine::game::arbitrary::{any_rules, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn an_enlarged_game_ends_on_the_same_turn_or_loops_too(
            size in 5..=7_usize,
            seed in any::<u64>(),
            rules in any_rules(),
        ) {
            let game = RandomGames::new(5..=5, 6..=6, 0.2, 0.1, seed).unwrap().game(1);
            let verdict = decide(&game, rules);
            let larger = enlarged(&game, &[rules], verdict.proved_at().unwrap(), size, 9);
            prop_assert!(larger.is_some() || size == 5);
            let Some(larger) = larger else { return Ok(()) };
            prop_assert!(!larger.starts_stacked() && larger.piece_count() == 9);
            match (verdict.outcome(), decide(&larger, rules).outcome()) {
                (Outcome::Loops { tail, .. }, Outcome::Loops { tail: same, .. }) => prop_assert_eq!(tail, same),
                (before, after) => prop_assert_eq!(before, after),
            }
        }
    }
}
