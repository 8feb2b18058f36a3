//! The censuses that work back from the endings, held to the table census.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use proptest::prelude::*;

use super::units::Units;
use super::{AllBoardsCensus, Census, CensusKind, EndingsCensus, TableCensus};
use crate::engine::decide::{Outcome, decide};
use crate::engine::game::arbitrary::{any_rules, seeded};
use crate::engine::game::{Board, Colour, Game, RandomGames, Rules};
use crate::jobs::{Control, JobError};

fn end_turn(witness: &Option<Game>, rules: Rules) -> u64 {
    witness.as_ref().map_or(0, |game| match decide(game, rules).outcome() {
        Outcome::Ends { turn } => turn,
        outcome => panic!("{game:?} has the outcome {outcome:?}"),
    })
}

fn check(board: &Board, pieces: usize, rules: Rules) {
    let control = Control::new();
    let table = TableCensus::new(board, pieces, rules, u64::MAX).unwrap().run(&control).unwrap();
    let found = EndingsCensus::new(board, pieces, rules).unwrap().run(&control).unwrap();
    let witness = &found.witnesses.longest_game;
    assert_eq!(end_turn(witness, rules), table.longest_game);
    assert!(witness.iter().all(|game| game.board() == board && game.piece_count() == pieces));

    let (table, found) = (serde_json::json!(table), serde_json::json!(found));
    for (key, value) in found.as_object().unwrap() {
        if !["kind", "witnesses", "parts_done"].contains(&key.as_str()) {
            assert_eq!(value, &table[key], "{key} of {board:?}");
        }
    }
}

fn board(size: usize, blue: f64, seed: u64) -> Board {
    RandomGames::new(size..=size, 1..=1, 0.3, blue, seed).unwrap().game(1).board().clone()
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_endings_equal_the_table_census(
        (size, pieces) in prop::sample::select(vec![(1, 1), (5, 2), (3, 3), (2, 4), (3, 4), (3, 4), (3, 4)]),
        blue in prop::sample::select(vec![0.0, 0.15, 0.3, 0.6]),
        seed in any::<u64>(),
        rules in any_rules(),
    ) {
        check(&board(size, blue, seed), pieces, rules);
    }
}

#[test]
fn five_pieces_equal_the_table_census() {
    for (rules, code) in Rules::BOTH.into_iter().zip(["n3k1-3ai-11r", "n3k1-a6l-11r"]) {
        check(code.parse::<Game>().unwrap().board(), 5, rules);
    }
}

#[test]
fn all_boards_equal_the_sum_of_each_board() {
    // Later layouts have more blue cells, and so few enough boards to count one by one.
    let samples = [(4, 28..102), (5, 30..31), (5, 80..102)];
    for (rules, (pieces, layouts)) in
        Rules::BOTH.into_iter().flat_map(|rules| samples.clone().map(|it| (rules, it)))
    {
        let job = AllBoardsCensus::with_pieces(3, pieces, rules, u64::MAX).unwrap();
        let each_layout = |_, all: Census| {
            let counts = &all.layouts[0];
            let open: Vec<_> = counts.layout.match_indices('.').map(|(cell, _)| cell).collect();
            let (mut end_turns, mut by_reds) = (BTreeMap::new(), vec![0; open.len() + 1]);
            for reds in 0..1_u32 << open.len() {
                let colour = |row, column| match open.binary_search(&(3 * row + column - 4)) {
                    Ok(bit) => Colour::ALL[(reds >> bit & 1) as usize],
                    Err(_) => Colour::Blue,
                };
                let job =
                    EndingsCensus::new(&Board::from_fn(3, colour).unwrap(), pieces, rules).unwrap();
                for (turn, starts) in job.run(&Control::new().threads(1))?.end_turns.iter() {
                    *end_turns.entry(turn).or_insert(0) += counts.copies * starts;
                    by_reds[reds.count_ones() as usize] += counts.copies * starts;
                }
            }
            assert_eq!(BTreeMap::from_iter(all.end_turns.iter()), end_turns, "{}", counts.layout);
            let CensusKind::AllBoards { by_colours } = &all.kind else { panic!() };
            let ours = by_colours.iter().filter(|counts| counts.boards > 0);
            assert_eq!(Vec::from_iter(ours.map(|counts| counts.ends)), by_reds);
            assert_eq!(end_turn(&all.witnesses.longest_game, rules), all.longest_game);
            Ok::<(), JobError>(())
        };
        job.count_each(layouts, &Control::new(), each_layout).unwrap();
    }
}

#[test]
fn units_add_up_to_the_same_result_in_any_order() {
    let job = EndingsCensus::new(&board(3, 0.0, 5), 4, Rules::P17780).unwrap();
    let mut backwards = job.empty();
    let merge = |_, unit| {
        assert!(!backwards.complete && backwards.loops == 0);
        backwards.add(unit);
        Ok::<(), JobError>(())
    };
    job.count_each((0..job.units()).rev(), &Control::new().threads(1), merge).unwrap();
    assert_eq!(backwards, job.run(&Control::new().threads(3)).unwrap());
}

#[test]
fn a_long_unit_can_be_stopped() {
    // The first question is asked before the unit starts.
    let was_asked = AtomicBool::new(false);
    let stop = || was_asked.swap(true, Relaxed);
    let control = Control::new().threads(1).stop_when(&stop);
    let endings = EndingsCensus::new(&board(14, 0.0, 1), 4, Rules::P17837).unwrap();
    assert_eq!(endings.count_each(0..1, &control, |_, _| Ok(())), Err(JobError::Stopped));

    was_asked.store(false, Relaxed);
    let all = AllBoardsCensus::new(4, Rules::P17837).unwrap();
    assert_eq!(all.count_each(0..1, &control, |_, _| Ok(())), Err(JobError::Stopped));
}

#[test]
fn a_stored_census_cannot_claim_starts_that_it_did_not_count() {
    let job = EndingsCensus::new(&board(3, 0.0, 5), 4, Rules::P17780).unwrap();
    let stored = serde_json::json!(job.run(&Control::new()).unwrap());
    assert!(serde_json::from_value::<Census>(stored.clone()).is_ok());
    for key in ["parts_done", "starts", "ends", "ends_late", "loops", "longest_game", "n", "k"] {
        let mut edited = stored.clone();
        edited[key] = (stored[key].as_u64().unwrap() + 1).into();
        assert!(serde_json::from_value::<Census>(edited).is_err(), "{key}");
    }
}
