use proptest::prelude::*;

use super::*;
use crate::game::arbitrary::{any_game, any_rules, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_jump_lands_where_play_does(game in any_game(), rules in any_rules(), turn in 0..3000_usize) {
        let (turn, state) = game.states(rules).enumerate().take(turn + 1).last().unwrap();
        prop_assert_eq!(Trace::new(&game, rules).position_after(turn as u64).state(), state);
    }

    #[test]
    fn highlights_are_bounded_and_hold_the_climax(game in any_game(), rules in any_rules(), most in 10..100_u64) {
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
