//! Games for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Game, MAX_PIECES, MAX_SIZE, RandomGames, Rules};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(17_837),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn any_rules() -> impl Strategy<Value = Rules> {
    prop::sample::select(Rules::BOTH.to_vec())
}

/// Any size, piece count and density. One game in four starts with stacks, in any order.
pub(crate) fn any_game() -> impl Strategy<Value = Game> {
    let red = prop::sample::select(vec![0.0, 0.1, 0.3, 0.4]);
    let blue = prop::sample::select(vec![0.0, 0.05, 0.1, 0.2, 0.35, 0.6]);
    let stackings = prop_oneof![
        3 => Just(Vec::new()),
        1 => prop::collection::vec((0..MAX_PIECES, 0..MAX_PIECES), 1..5),
    ];
    (1..=MAX_SIZE, 1..=MAX_PIECES, red, blue, any::<u64>(), stackings).prop_map(
        |(size, count, red, blue, seed, stackings)| {
            let count = count.min(size * size);
            let game =
                RandomGames::new(size..=size, count..=count, red, blue, seed).unwrap().game(1);
            let mut pieces: Vec<_> = game.pieces().collect();
            for (moved, onto) in stackings {
                let onto = pieces[onto % count];
                (pieces[moved % count].row, pieces[moved % count].column) = (onto.row, onto.column);
            }
            let game = Game::new(game.board().clone(), &pieces).unwrap_or(game);
            game.stacked_by(|index| (seed >> (4 * index) & 15) as usize)
        },
    )
}
