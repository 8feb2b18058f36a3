//! The lists, held to the table census and to the deciders.

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;

use super::{Census, CycleList, EndingStart, StartList, TableCensus};
use crate::engine::decide::{Decider, Outcome, decide};
use crate::engine::game::arbitrary::{any_rules, seeded};
use crate::engine::game::{Board, Game, RandomGames, Rules};
use crate::jobs::Control;

fn board(size: usize, blue: f64, seed: u64) -> Board {
    RandomGames::new(size..=size, 1..=1, 0.3, blue, seed).unwrap().game(1).board().clone()
}

fn table(board: &Board, pieces: usize, rules: Rules) -> (TableCensus, Census) {
    let job = TableCensus::new(board, pieces, rules, u64::MAX).unwrap();
    let census = job.run(&Control::new()).unwrap();
    (job, census)
}

fn starts(list: &StartList, threads: usize) -> Vec<EndingStart> {
    let mut starts = Vec::new();
    list.run(&Control::new().threads(threads), |start| starts.push(start)).unwrap();
    starts
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn the_listed_starts_are_those_that_the_census_counts(
        blue in prop::sample::select(vec![0.0, 0.2, 0.4]),
        seed in any::<u64>(),
        rules in any_rules(),
        first in 1..12_u64,
    ) {
        let (board, turns) = (board(3, blue, seed), first..=first + 1);
        let list = StartList::new(&board, 4, rules).unwrap().end_turns(turns.clone());
        let listed = starts(&list, 3);
        let games = Vec::from_iter(listed.iter().map(|start| start.game.clone()));
        prop_assert_eq!(HashSet::<&Game>::from_iter(&games).len(), games.len());
        let mut by_turn = BTreeMap::new();
        for (start, verdict) in listed.iter().zip(Decider::new().decide_all(&games, rules)) {
            prop_assert!(!start.game.starts_stacked());
            prop_assert_eq!(verdict.outcome(), Outcome::Ends { turn: start.end_turn });
            *by_turn.entry(start.end_turn.into()).or_insert(0) += 1;
        }
        let (_, census) = table(&board, 4, rules);
        let counted = census.end_turns.iter().filter(|&(turn, _)| turns.contains(&(turn as u64)));
        prop_assert_eq!(by_turn, BTreeMap::from_iter(counted));
        prop_assert_eq!(&starts(&list.limit(300), 1)[..], &listed[..listed.len().min(300)]);
    }

    #[test]
    fn the_listed_cycles_are_those_that_the_census_counts(
        (size, pieces) in prop::sample::select(vec![(2, 1), (4, 2), (3, 3), (3, 4), (3, 4)]),
        blue in prop::sample::select(vec![0.0, 0.2]),
        seed in any::<u64>(),
        rules in any_rules(),
    ) {
        let (job, census) = table(&board(size, blue, seed), pieces, rules);
        let mut cycles = Vec::new();
        CycleList::new(job).run(&Control::new(), |cycle| cycles.push(cycle)).unwrap();
        let games = HashSet::<&Game>::from_iter(cycles.iter().map(|cycle| &cycle.game));
        let loops = census.kind.loops().unwrap();
        prop_assert_eq!((games.len() as u64, games.len()), (loops.cycles, cycles.len()));
        let mut by_period = BTreeMap::new();
        cycles.iter().for_each(|cycle| *by_period.entry(cycle.period.into()).or_insert(0) += cycle.starts);
        prop_assert_eq!(by_period, BTreeMap::from_iter(loops.periods.iter()));

        for cycle in cycles.iter().step_by(7) {
            let verdict = decide(&cycle.game, rules);
            prop_assert_eq!(verdict.outcome(), Outcome::Loops { tail: 0, period: cycle.period.into() });
            prop_assert_eq!(cycle.shape.split('+').count(), verdict.groups().count());
            let code = |state| Game::from_state(cycle.game.board().clone(), state).unwrap().code();
            let least = cycle.game.states(rules).take(cycle.period as usize).map(code).min();
            prop_assert_eq!(least, Some(cycle.game.code()));
        }
    }
}
