//! The lists, held to the table census and to the deciders.

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;

use super::list::List;
use super::units::Units;
use super::{
    AllBoardsCensus, BoardList, Census, CycleList, EndingStart, EndingsCensus, ListedBoard,
    StartList, TableCensus,
};
use crate::engine::decide::{Decider, Outcome, decide};
use crate::engine::game::arbitrary::{any_rules, seeded};
use crate::engine::game::{Board, Game, RandomGames, Rules};
use crate::jobs::{Control, JobError};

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

/// Holds the boards of one layout to the census of that layout, and some to their own censuses.
fn check_layout(size: usize, pieces: usize, rules: Rules, unit: u64) -> Vec<ListedBoard> {
    let (control, mut rows) = (Control::new().threads(1), Vec::new());
    let keep = |block: Option<Vec<ListedBoard>>| {
        rows.extend(block.into_iter().flatten());
        Ok::<(), JobError>(())
    };
    let list = BoardList::new(size, pieces, rules, u64::MAX).unwrap();
    list.stream(unit..unit + 1, &control, |rows| rows, keep).unwrap();

    let sum = |of: fn(&ListedBoard) -> u64| rows.iter().map(|it| it.copies * of(it)).sum::<u64>();
    let sums = [sum(|_| 1), sum(|it| it.starts), sum(|it| it.ends), sum(|it| it.ends_late)];
    let all = AllBoardsCensus::with_pieces(size, pieces, rules, u64::MAX).unwrap();
    let compare = |_, all: Census| {
        assert_eq!(sums, [all.boards, all.starts, all.ends, all.ends_late], "layout {unit}");
        assert_eq!(rows.iter().map(|row| row.longest_game).max(), Some(all.longest_game));
        Ok::<(), JobError>(())
    };
    all.count_each(unit..unit + 1, &control, compare).unwrap();

    let late = rows.iter().filter(|row| row.ends_late > 0).take(2);
    for row in rows.iter().step_by(rows.len().div_ceil(5)).chain(late) {
        let own = EndingsCensus::new(&row.board, pieces, rules).unwrap().run(&control).unwrap();
        let counts = [own.starts, own.ends, own.ends_late, own.longest_game];
        assert_eq!([row.starts, row.ends, row.ends_late, row.longest_game], counts, "{row:?}");
    }
    rows
}

#[test]
fn each_listed_board_has_its_own_census_and_all_add_up() {
    for rules in Rules::BOTH {
        // The first layout has every symmetry, and the others have fewer.
        for unit in [0, 5, 12, 20, 33, 60, 101] {
            check_layout(3, 4, rules, unit);
        }
        check_layout(3, 5, rules, 80);
    }
}

#[test]
fn late_endings_are_counted_on_their_own_boards() {
    let layouts = crate::engine::endings::Layout::up_to_symmetry(4);
    let unit = layouts.iter().position(|layout| layout.to_string() == ".....bbb..b.b...").unwrap();
    let rows = check_layout(4, 4, Rules::P17837, unit as u64);
    assert_eq!(rows.iter().map(|row| row.ends_late).sum::<u64>(), 9841);
}

#[test]
fn little_memory_changes_no_row_of_a_list_of_boards() {
    let rows = |memory| {
        let (list, mut rows) = (BoardList::new(2, 4, Rules::P17837, memory).unwrap(), Vec::new());
        list.run(&Control::new().threads(3), |row| rows.push(row)).unwrap();
        rows
    };
    assert_eq!(rows(10 << 20), rows(u64::MAX));
}
