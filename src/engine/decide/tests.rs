//! Every fast way to decide a game, held to a plain one.

use proptest::prelude::*;

use super::benchmarks::found_at;
use super::{Decider, InstructionSet, Method, Outcome, Strategy, decide};
use crate::engine::check::{Replay, coordinates};
use crate::engine::game::arbitrary::{any_game, any_rules, seeded};
use crate::engine::game::{
    Board, Colour, Direction, Game, Piece, Position, RandomGames, Rules, State,
};

fn example(text: &str) -> Game {
    text.parse().unwrap()
}

/// Mirrors left to right, then turns a quarter clockwise if `rotate`.
fn transformed(game: &Game, rotate: bool) -> Game {
    use Direction::{Down, Left, Right, Up};
    let size = game.board().size();
    // Both maps are their own inverse.
    let place = |row: usize, column: usize| {
        if rotate { (size + 1 - column, size + 1 - row) } else { (row, size + 1 - column) }
    };
    let board = Board::from_fn(size, |row, column| {
        let (row, column) = place(row, column);
        game.board().colour(row, column).unwrap()
    });
    let directions = if rotate { [Up, Down, Right, Left] } else { [Left, Right, Up, Down] };
    let moved = |piece: Piece| {
        let (row, column) = place(piece.row, piece.column);
        Piece { row, column, direction: directions[piece.direction as usize - 1] }
    };
    let image = Game::new(board.unwrap(), &game.pieces().map(moved).collect::<Vec<_>>()).unwrap();
    image.with_heights(&Vec::from_iter(game.heights())).unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_state_unpacks_to_what_was_packed(game in any_game(), rules in any_rules()) {
        let mut position = Position::start(&game, rules);
        for state in game.states(rules).take(20) {
            for index in 0..game.piece_count() {
                prop_assert_eq!(state.placement(index), position.placement(index));
            }
            prop_assert_eq!(State::pack(state.piece_count(), |index| state.placement(index)), state);
            prop_assert_eq!(state.piece(game.piece_count() + 1), None);
            let _ = position.play_turn();
        }
    }

    #[test]
    fn a_position_moves_as_the_checker_does(game in any_game(), rules in any_rules()) {
        let (mut position, mut replay) = (Position::start(&game, rules), Replay::new(&game, rules));
        for mover in (0..game.piece_count()).cycle().take(600) {
            let ended = position.play_move(mover).ends_game;
            prop_assert_eq!(ended, replay.move_ends_game(mover));
            for (index, theirs) in replay.placements[..game.piece_count()].iter().enumerate() {
                let (cell, heading, height) = position.placement(index);
                prop_assert_eq!(
                    (Board::coordinates(cell), heading.direction(), height),
                    (coordinates(theirs.cell), theirs.direction, theirs.height)
                );
            }
            if ended {
                break;
            }
        }
    }

    #[test]
    fn groups_agree_with_the_whole_state_search(game in any_game(), rules in any_rules()) {
        let by = |strategy| Decider::new().strategy(strategy).max_turns(20_000).decide(&game, rules);
        let (hash, groups) = (by(Strategy::Hash), by(Strategy::Groups));
        prop_assert_eq!(by(Strategy::Auto), groups);
        if hash.outcome() != Outcome::Undecided {
            prop_assert_eq!(groups.outcome(), hash.outcome());
            prop_assert!(groups.proved_at() <= hash.proved_at());
        }
        for certificate in [hash, groups].iter().filter_map(|verdict| verdict.certificate(&game, rules)) {
            prop_assert_eq!(certificate.verify(), Ok(()));
        }
    }

    #[test]
    fn rotating_or_mirroring_changes_nothing(game in any_game(), rules in any_rules()) {
        let mirrored = transformed(&game, false);
        prop_assert_eq!(decide(&mirrored, rules), decide(&game, rules));
        prop_assert_eq!(decide(&transformed(&mirrored, true), rules), decide(&game, rules));
    }

    #[test]
    fn a_later_state_has_the_same_fate_sooner(game in any_game(), rules in any_rules(), most in 0..60_usize) {
        let (turns, state) = (0..).zip(game.states(rules)).take(most + 1).last().unwrap();
        let later = example(&Game::from_state(game.board().clone(), state).unwrap().code());
        let wanted = match decide(&game, rules).outcome() {
            Outcome::Ends { turn } => Outcome::Ends { turn: turn - turns },
            Outcome::Loops { tail, period } => Outcome::Loops { tail: tail.saturating_sub(turns), period },
            Outcome::Undecided => unreachable!("no known game outlasts the budget"),
        };
        let verdict = decide(&later, rules);
        prop_assert_eq!(verdict.outcome(), wanted);
        prop_assert_eq!(verdict.certificate(&later, rules).unwrap().verify(), Ok(()));
    }

    #[test]
    fn the_budget_is_exactly_proved_at(game in any_game(), rules in any_rules()) {
        let verdict = decide(&game, rules);
        let within = |turns| Decider::new().max_turns(turns).decide(&game, rules);
        prop_assert_eq!(within(verdict.proved_at().unwrap()), verdict);
        prop_assert_eq!(within(verdict.proved_at().unwrap() - 1).outcome(), Outcome::Undecided);
    }

    #[test]
    fn a_short_memory_changes_no_outcome(game in any_game(), rules in any_rules()) {
        let outcome = decide(&game, rules).outcome();
        prop_assume!(!matches!(outcome, Outcome::Loops { period: 5000.., .. }));
        for strategy in [Strategy::Auto, Strategy::Hash, Strategy::Groups] {
            let verdict = Decider { memory_turns: 16, strategy, ..Decider::new() }.decide(&game, rules);
            prop_assert_eq!(verdict.outcome(), outcome);
            prop_assert_eq!(verdict.certificate(&game, rules).unwrap().verify(), Ok(()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_instruction_set_agrees_with_plain(
        games in prop::collection::vec(any_game(), 0..300),
        rules in any_rules(),
        max_turns in prop_oneof![Just(Decider::DEFAULT_MAX_TURNS), 0..200_u64, 200..3000_u64],
    ) {
        let decider = Decider::new().max_turns(max_turns);
        let plain: Vec<_> = games.iter().map(|game| decider.decide(game, rules)).collect();
        for instructions in InstructionSet::available() {
            let verdicts = decider.instructions(instructions).decide_all(&games, rules);
            for ((game, verdict), expected) in games.iter().zip(&verdicts).zip(&plain) {
                prop_assert_eq!(verdict, expected, "{} on {:?}", instructions, game);
            }
        }
    }
}

fn sparse_games(size: usize, pieces: usize, count: u64) -> Vec<Game> {
    let supply = RandomGames::new(size..=size, pieces..=pieces, 0.2, 0.1, 3).unwrap();
    (1..=count).map(|index| supply.game(index)).collect()
}

/// Games that outlast their youth in the lanes, in each way that they can.
fn long_games() -> Vec<Game> {
    let [sparse, white] = [(0.2, 0.1), (0.0, 0.0)]
        .map(|(red, blue)| RandomGames::new(12..=12, 4..=4, red, blue, 1).unwrap());
    let endings = [sparse.game(926), white.game(13)];
    let short_periods_after_long_tails = [sparse.game(620), white.game(263)];
    let one_long_group = [white.game(49), white.game(62), sparse.game(449), sparse.game(11_137)];
    let a_long_group_and_others = [5053, 16_551, 4135, 10_102].map(|index| sparse.game(index));
    let narrow =
        [&endings[..], &short_periods_after_long_tails, &one_long_group, &a_long_group_and_others]
            .concat();
    let a_group_too_long_for_a_lane = example(
        "n12k10-09d19d50002i092o81i0600101i039601a124c0b09006199-94u61ra7l42r7cd78d9bd23d7bdc9l",
    );
    let wide = narrow.iter().step_by(2).map(with_idle_pieces).chain([a_group_too_long_for_a_lane]);
    // The last game in the lanes is left to the plain rules, so each has a twin to keep it company.
    narrow.iter().cloned().chain(wide).flat_map(|game| [game.clone(), game]).collect()
}

/// The same game within a blue border, on which three more pieces are stuck.
fn with_idle_pieces(game: &Game) -> Game {
    let colour = |row, column| game.board().colour(row, column).unwrap_or(Colour::Blue);
    let idle = (1..=3).map(|column| Piece { row: 14, column, direction: Direction::Right });
    let pieces: Vec<Piece> = game.pieces().chain(idle).collect();
    Game::new(Board::from_fn(14, colour).unwrap(), &pieces).unwrap()
}

#[test]
fn long_games_get_the_same_verdicts_in_lanes() {
    let (games, rules) = (long_games(), Rules::P17837);
    let plain: Vec<_> = games.iter().map(|game| decide(game, rules)).collect();
    assert!(plain.iter().all(|verdict| verdict.proved_at() > Some(9000)));
    for instructions in InstructionSet::available().filter(|&set| set != InstructionSet::Off) {
        // Whether a budget fits a lane's frames depends on the instructions and on the pieces.
        for budget in [Decider::DEFAULT_MAX_TURNS, 11_446, 17_000] {
            let decider = Decider::new().instructions(instructions).max_turns(budget);
            let expected = Vec::from_iter(plain.iter().map(|verdict| verdict.within(budget)));
            assert_eq!(decider.decide_all(&games, rules), expected, "{instructions}, {budget}");
        }
    }
}

#[test]
fn loops_are_found_by_turn_1000_and_long_ones_soon_after_their_proof() {
    let games = [sparse_games(12, 4, 1200), sparse_games(12, 7, 300)].concat();
    for instructions in InstructionSet::available() {
        for strategy in [Strategy::Auto, Strategy::Groups] {
            let decider = Decider::new().strategy(strategy).instructions(instructions);
            let loops: Vec<(u64, u64)> = found_at(decider, &games, Rules::P17837)
                .into_iter()
                .filter(|(verdict, _)| matches!(verdict.outcome(), Outcome::Loops { .. }))
                .map(|(verdict, found)| (verdict.proved_at().unwrap(), found))
                .collect();
            assert!(loops.iter().any(|(proved, _)| (980..=1000).contains(proved)));
            assert!(loops.iter().all(|&(proved, found)| proved > 1000 || found <= 1000));
            let long = loops.iter().filter(|&&(proved, _)| proved > 1000);
            let (needed, played) =
                long.fold((0, 0), |sum, turns| (sum.0 + turns.0, sum.1 + turns.1));
            assert!(4 * played <= 5 * needed, "{instructions}: {played} turns for {needed}");
        }
    }
}

#[test]
fn a_long_group_beside_others_is_not_played_until_the_whole_state_repeats() {
    let games = long_games();
    for instructions in InstructionSet::available() {
        let found = found_at(Decider::new().instructions(instructions), &games, Rules::P17837);
        for (game, (verdict, played)) in games.iter().zip(found) {
            let needed = verdict.proved_at().unwrap();
            assert!(played <= 3 * needed, "{instructions}: {played} for {needed} of {game:?}");
        }
    }
}

#[test]
fn long_periods_are_proved_early() {
    let corridors =
        decide(&example(include_str!("../../../examples/corridors.txt")), Rules::P17780);
    assert_eq!(corridors.outcome(), Outcome::Loops { tail: 0, period: 55_440 });
    assert_eq!((corridors.method(), corridors.proved_at()), (Some(Method::Groups), Some(22)));

    let long = decide(&example(include_str!("../../../examples/long-period.txt")), Rules::P17837);
    assert_eq!(long.outcome(), Outcome::Loops { tail: 1, period: 39_020_520 });
    assert!(long.proved_at() < Some(1000));
}

#[test]
fn a_late_ending_is_exact() {
    let outcome =
        decide(&example(include_str!("../../../examples/late-end.txt")), Rules::P17837).outcome();
    assert_eq!((outcome, outcome.judge_answer()), (Outcome::Ends { turn: 1170 }, Some(-1)));
}

#[test]
fn results_go_through_serde_and_false_ones_do_not() {
    let (game, rules) = (example("n3k2-2q0-11r32r"), Rules::P17837);
    let verdict = decide(&game, rules);
    let huge = Outcome::Loops { tail: 1, period: 1 << 100 };
    let values = (huge, verdict.method(), Strategy::Auto, verdict.groups().next());
    let json = serde_json::to_string(&values).unwrap();
    assert!(json.ends_with(r#"}},"hash","auto",{"pieces":[1],"period":2}]"#), "{json}");
    assert_eq!(values, serde_json::from_str(&json).unwrap());

    for (pieces, period) in [("[]", 1), ("[0]", 1), ("[11]", 1), ("[2,2]", 1), ("[1]", 0)] {
        let json = format!(r#"{{"pieces":{pieces},"period":{period}}}"#);
        assert!(serde_json::from_str::<super::Group>(&json).is_err(), "{json}");
    }
    let line = verdict.certificate(&game, rules).unwrap().to_string();
    let later = line.replace(r#""version":1"#, r#""version":2"#);
    let error = serde_json::from_str::<crate::engine::check::Certificate>(&later).unwrap_err();
    assert!(error.to_string().contains("version 2 is unknown"));
}
