use std::collections::BTreeSet;

use proptest::prelude::*;

use super::facts::Track;
use super::*;
use crate::engine::game::arbitrary::{any_game, any_rules, seeded};
use crate::engine::game::{Cell, RandomGames};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_jump_lands_where_play_does(game in any_game(), rules in any_rules(), turn in 0..3000_usize) {
        let (turn, state) = game.states(rules).enumerate().take(turn + 1).last().unwrap();
        prop_assert_eq!(Trace::new(&game, rules).position_after(turn as u64).state(), state);
    }

    #[test]
    fn highlights_are_bounded_and_hold_the_end_or_the_cycles_start(game in any_game(), rules in any_rules(), most in 10..100_u64) {
        let trace = Trace::new(&game, rules);
        let windows = trace.highlights(most);
        let turns: Vec<u64> = windows.iter().cloned().flatten().collect();
        let proved_at = trace.verdict.proved_at().unwrap();
        prop_assert!(turns.is_sorted_by(|a, b| a < b) && turns[0] == 1);
        prop_assert_eq!(turns.len() as u64, proved_at.min(most));
        prop_assert!(turns.contains(&trace.tail().map_or(proved_at, |tail| tail + 1)));
    }

    /// The page does just this with the moves.
    #[test]
    fn the_steps_alone_rebuild_every_state(game in any_game(), rules in any_rules()) {
        let trace = Trace::new(&game, rules);
        let start = game.start();
        let place = |state: crate::State, number| (state.piece(number).unwrap(), state.height(number).unwrap());
        let places_in = |state| -> Vec<_> { (1..=game.piece_count()).map(|number| place(state, number)).collect() };
        let (mut places, mut states) = (places_in(start), game.states(rules).skip(1));
        for step in trace.replay(&trace.clip(1..=30).unwrap()) {
            let (mover, _) = &mut places[step.piece - 1];
            prop_assert_eq!((mover.row, mover.column), step.from);
            mover.direction = step.direction;
            for (height, number) in step.stack.iter().enumerate() {
                let (piece, old_height) = &mut places[number - 1];
                ((piece.row, piece.column), *old_height) = (step.to, height);
            }
            if step.ends {
                prop_assert_eq!(trace.outcome(), Outcome::Ends { turn: step.turn });
            } else if step.piece == game.piece_count() {
                prop_assert_eq!(&places, &places_in(states.next().unwrap()));
            }
        }
    }
}

/// The brute force plays the whole game through its whole period, and looks at every piece after
/// every move.
#[test]
fn the_facts_of_a_loop_agree_with_brute_force() {
    let mut kinds = BTreeSet::new();
    let games = RandomGames::new(3..=7, 2..=6, 0.3, 0.2, 1).unwrap();
    let starts_stacked: Game = "n3k3-000-11d11r11l".parse().unwrap();
    for game in (1..=1500).map(|index| games.game(index)).chain([starts_stacked]) {
        for rules in Rules::BOTH {
            let verdict = decide(&game, rules);
            let Outcome::Loops { tail, period: period @ ..20_000 } = verdict.outcome() else {
                continue;
            };
            let groups: Vec<Group> = verdict.groups().collect();
            let (mut position, mut tallest) = (Position::start(&game, rules), 0);
            let mut cells = vec![BTreeSet::<Cell>::new(); groups.len()];
            for turn in 1..=tail + period as u64 {
                for mover in 0..game.piece_count() {
                    for (group, cells) in groups.iter().zip(&mut cells) {
                        for (cell, _, height) in
                            group.members.iter().map(|it| position.placement(it))
                        {
                            tallest = tallest.max(usize::from(height) + 1);
                            cells.extend((turn > tail).then_some(cell));
                        }
                    }
                    position.play_move(mover);
                }
            }
            let is_shared = |cell: &Cell| cells.iter().filter(|it| it.contains(cell)).count() > 1;
            let shared: BTreeSet<Cell> = game.board().cells().filter(is_shared).collect();

            let facts = LoopFacts::new(&game, rules, &verdict).unwrap();
            assert_eq!((facts.tallest_stack, &facts.shared_cells), (tallest, &shared), "{game}");
            assert_eq!(facts.tracks.iter().map(Track::cells).collect::<Vec<_>>(), cells, "{game}");
            let apart_by = if shared.is_empty() { ApartBy::Cells } else { ApartBy::Timing };
            assert_eq!(facts.apart_by(), (groups.len() > 1).then_some(apart_by));
            kinds.insert((tallest, facts.apart_by().map(|it| it == ApartBy::Cells)));
        }
    }
    // Only a lone piece is one group with no stack, and there is none here.
    assert_eq!(kinds.len(), 3 * 3 - 1, "{kinds:?}");
}
