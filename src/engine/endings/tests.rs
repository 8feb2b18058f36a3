//! Undoing a move, held to the plain rules.

use proptest::prelude::*;

use super::Extension;
use super::undo::{Headings, Moment, PieceState, Rewinder};
use crate::engine::decide::{Outcome, decide};
use crate::engine::game::arbitrary::{any_rules, seeded};
use crate::engine::game::{Board, Cell, Game, Heading, PieceSet, Position, RandomGames, Rules};

/// Each piece's cell, heading and height, with the next mover first.
type Placements<const K: usize> = [(Cell, Heading, u8); K];

/// Plays the first piece's move, and makes it the last. Gives `None` if that ends the game.
fn play<const K: usize>(
    board: &Board,
    rules: Rules,
    before: Placements<K>,
) -> Option<Placements<K>> {
    let mut position = Position::new(board, rules, PieceSet::all(K), |index| before[index]);
    let goes_on = !position.play_move(0).ends_game;
    goes_on.then(|| std::array::from_fn(|index| position.placement((index + 1) % K)))
}

fn states<const K: usize>(moment: Moment<K>) -> Vec<Placements<K>> {
    let only_heading = |place: PieceState| place.headings().iter().next().unwrap();
    let placement = |place: PieceState| (place.cell(), only_heading(place), place.height());
    moment.each_state().map(|state| state.0.map(placement)).collect()
}

/// Undoes each move of a game, with any headings for the two pieces that moved last.
fn check_inverse<const K: usize>(size: usize, blue: f64, seed: u64, rules: Rules) {
    let game = RandomGames::new(size..=size, K..=K, 0.35, blue, seed).unwrap().game(1);
    let (board, rewinder) = (game.board(), Rewinder::new(game.board(), rules));
    let start: Placements<K> = std::array::from_fn(|index| game.placement(index));
    let history: Vec<_> =
        std::iter::successors(Some(start), |&state| play(board, rules, state)).take(60).collect();
    for (&[before, after], free_pieces) in history.array_windows().zip((0..3).cycle()) {
        let moment = Moment(std::array::from_fn(|piece| {
            let (cell, heading, height) = after[piece];
            let is_free = piece + free_pieces >= K;
            PieceState::new(
                cell,
                height,
                if is_free { Headings::ANY } else { Headings::only(heading) },
            )
        }));
        let (later, mut earlier) = (states::<K>(moment), Vec::new());
        rewinder.undo(moment, |moment, _| earlier.extend(states(moment)));

        assert_eq!(earlier.iter().filter(|&&state| state == before).count(), 1, "{game:?}");
        for state in earlier {
            assert!(
                play(board, rules, state).is_some_and(|next| later.contains(&next)),
                "{game:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn undoing_a_move_is_the_exact_inverse_of_playing_it(
        size in prop::sample::select(vec![4, 4, 5, 6, 14]),
        blue in prop::sample::select(vec![0.0, 0.2, 0.5]),
        seed in any::<u64>(),
        rules in any_rules(),
    ) {
        check_inverse::<4>(size - 1, blue, seed, rules);
        check_inverse::<7>(size, blue, seed, rules);
        check_inverse::<10>(size, blue, seed, rules);
    }

    #[test]
    fn an_extension_goes_back_as_far_as_it_may(
        (size, pieces) in prop::sample::select(vec![(3, 4), (3, 4), (3, 5)]),
        seed in any::<u64>(),
        rules in any_rules(),
    ) {
        let game = RandomGames::new(size..=size, pieces..=pieces, 0.2, 0.1, seed).unwrap().game(1);
        let end_turn = |game: &Game| match decide(game, rules).outcome() {
            Outcome::Ends { turn } => Some(turn),
            _ => None,
        };
        let Some(end @ 4..) = end_turn(&game) else { return Ok(()) };
        let extended = |game: &Game, joins_within, most_turns| {
            let earlier = Extension { joins_within, most_turns }.of(game, rules, u64::MAX, &|| false);
            end_turn(earlier.as_ref().unwrap_or(game)).unwrap()
        };
        let later = Game::from_state(game.board().clone(), game.states(rules).nth(3).unwrap()).unwrap();
        prop_assert_eq!(extended(&later, 0, 3), end);
        // Both search all that leads to the state after turn 3.
        prop_assert_eq!(extended(&game, 3, u64::MAX), extended(&later, 0, u64::MAX));
    }
}
