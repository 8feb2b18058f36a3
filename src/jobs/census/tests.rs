//! The census, held to deciding each start on its own.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{Census, TableCensus};
use crate::engine::decide::{Decider, InstructionSet, Outcome, decide};
use crate::engine::game::arbitrary::{any_rules, seeded};
use crate::engine::game::{Board, Colour, Direction, Game, Piece, Rules};
use crate::engine::histogram::Histogram;
use crate::jobs::Control;

fn census(
    board: &Board,
    pieces: usize,
    rules: Rules,
    instructions: InstructionSet,
    threads: usize,
) -> Census {
    let job = TableCensus::new(board, pieces, rules, u64::MAX).unwrap();
    job.instructions(instructions).run(&Control::new().threads(threads)).unwrap()
}

fn every_start(board: &Board, count: usize) -> Vec<Game> {
    let mut starts: Vec<Vec<Piece>> = vec![Vec::new()];
    for _ in 0..count {
        let shorter = std::mem::take(&mut starts);
        for (row, column) in board.cells().map(Board::coordinates) {
            let is_free = |start: &&Vec<Piece>| {
                start.iter().all(|piece| (piece.row, piece.column) != (row, column))
            };
            for start in shorter.iter().filter(is_free) {
                starts
                    .extend(Direction::ALL.map(|direction| {
                        [start, &[Piece { row, column, direction }][..]].concat()
                    }));
            }
        }
    }
    starts.iter().map(|pieces| Game::new(board.clone(), pieces).unwrap()).collect()
}

/// A cycle is named by its least state.
fn cycle_of(game: &Game, rules: Rules, tail: u64, period: u128) -> u128 {
    game.states(rules)
        .skip(tail as usize)
        .take(period as usize)
        .map(|state| state.to_bits())
        .min()
        .unwrap()
}

fn check(board: &Board, pieces: usize, rules: Rules) {
    let found = census(board, pieces, rules, InstructionSet::Off, 1);
    for instructions in InstructionSet::available() {
        assert_eq!(census(board, pieces, rules, instructions, 3), found, "{instructions}");
    }

    let games = every_start(board, pieces);
    let [mut end_turns, mut tails, mut periods] = <[Histogram; 3]>::default();
    let mut basins = HashMap::<u128, u64>::new();
    let mut ends_by_cell = vec![vec![0; board.size()]; board.size()];
    for (game, verdict) in games.iter().zip(Decider::new().decide_all(&games, rules)) {
        match verdict.outcome() {
            Outcome::Ends { turn } => {
                end_turns.add(turn.into(), 1);
                game.pieces().for_each(|piece| ends_by_cell[piece.row - 1][piece.column - 1] += 1);
            }
            Outcome::Loops { tail, period } => {
                tails.add(tail.into(), 1);
                periods.add(period, 1);
                *basins.entry(cycle_of(game, rules, tail, period)).or_default() += 1;
            }
            Outcome::Undecided => panic!("{game:?} is undecided"),
        }
    }
    assert!(found.complete);
    assert_eq!(
        serde_json::from_str::<Census>(&serde_json::to_string(&found).unwrap()).unwrap(),
        found
    );
    let (cells, loops) = (found.kind.cells().unwrap(), found.kind.loops().unwrap());
    assert_eq!((found.starts, loops.cycles), (games.len() as u64, basins.len() as u64));
    assert_eq!((found.ends, found.loops), (end_turns.total(), tails.total()));
    assert_eq!((&found.end_turns, &loops.tails, &loops.periods), (&end_turns, &tails, &periods));
    assert_eq!(cells.ends_by_cell, ends_by_cell);
    let on_corner =
        games.iter().filter(|game| game.pieces().any(|piece| (piece.row, piece.column) == (1, 1)));
    assert_eq!(cells.starts_per_cell, on_corner.count() as u64);

    let longest = [&end_turns, &tails, &periods].map(|counts| counts.max().map(|most| most as u64));
    assert_eq!(
        [found.longest_game, loops.longest_tail(), loops.longest_period()],
        longest.map(|most| most.unwrap_or(0))
    );
    let figures = |game: &Game| match decide(game, rules).outcome() {
        Outcome::Ends { turn } => [Some(turn), None, None],
        Outcome::Loops { tail, period } => [None, Some(tail), Some(period as u64)],
        Outcome::Undecided => [None; 3],
    };
    let witnesses = [
        found.witnesses.longest_game,
        found.witnesses.longest_tail,
        found.witnesses.longest_period,
    ];
    for (which, witness) in witnesses.iter().enumerate() {
        assert_eq!(witness.as_ref().and_then(|game| figures(game)[which]), longest[which]);
    }

    let mut largest: Vec<u64> = basins.values().copied().collect();
    largest.sort_unstable_by(|a, b| b.cmp(a));
    largest.truncate(10);
    assert_eq!(loops.basins.iter().map(|basin| basin.starts).collect::<Vec<_>>(), largest);
    for basin in &loops.basins {
        let [_, tail, period] = figures(&basin.game);
        assert_eq!(period, Some(basin.period));
        assert_eq!(
            basins[&cycle_of(&basin.game, rules, tail.unwrap(), basin.period.into())],
            basin.starts
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_census_equals_deciding_each_start(
        (size, pieces) in prop::sample::select(vec![(1, 1), (2, 3), (2, 4), (2, 4), (3, 3), (6, 2), (14, 1)]),
        colours in prop::collection::vec(0..5_usize, 14 * 14),
        rules in any_rules(),
    ) {
        let colour = |row: usize, column: usize| Colour::ALL[colours[(row - 1) * 14 + column - 1] % 3];
        check(&Board::from_fn(size, colour).unwrap(), pieces, rules);
    }
}

#[test]
fn four_pieces_with_room_to_move() {
    let game: Game = "3 1  0 1 0  0 0 0  2 0 1  1 1 1".parse().unwrap();
    check(game.board(), 4, Rules::P17837);
}
