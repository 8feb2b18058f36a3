use proptest::prelude::*;

use super::*;
use crate::game::arbitrary::{any_game, any_rules, seeded};
use crate::game::{Game, Rules};
use crate::trace::{TextStyle, WhenToDraw};

const PLAIN: TextStyle = TextStyle { boards: WhenToDraw::EachTurn, coloured: false };

/// The log of a right program that writes `numbers` of each piece's row, column, direction and height.
fn log_of(game: &Game, rules: Rules, shift: i64, numbers: impl Fn([i64; 4]) -> Vec<i64>) -> String {
    let line = |(turn, state): (usize, crate::State)| {
        let pieces = (1..=game.piece_count()).flat_map(|number| {
            let (piece, height) = (state.piece(number).unwrap(), state.height(number).unwrap());
            numbers([piece.row, piece.column, piece.direction as usize, height].map(|it| it as i64))
        });
        format!("state {} {}\n", turn as i64 + shift, crate::trace::step::listed(pieces))
    };
    game.states(rules).enumerate().skip(1).take(40).map(line).collect()
}

fn compared(game: &Game, rules: Rules, log: &str) -> String {
    let (trace, log) = (Trace::new(game, rules), Log::parse(log, game.piece_count()).unwrap());
    Comparison::new(&trace, &log).text(PLAIN, false)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_turn_with_no_wrong_move_follows_the_rules(game in any_game(), rules in any_rules()) {
        let trace = Trace::new(&game, rules);
        let places = |state: crate::State| turn::places(&game, |index| state.placement(index));
        let states: Vec<Placements> = game.states(rules).take(30).map(places).collect();
        for pair in states.windows(2) {
            prop_assert_eq!(&trace.turn_from(&pair[0]).played_out(), &pair[1]);
        }
    }

    #[test]
    fn a_right_log_agrees_with_any_of_its_fields(game in any_game(), rules in any_rules()) {
        for fields in [&[0, 1][..], &[0, 1, 2], &[0, 1, 3], &[0, 1, 2, 3]] {
            let log = log_of(&game, rules, 0, |all| fields.iter().map(|&it| all[it]).collect());
            prop_assert!(log.is_empty() || compared(&game, rules, &log).starts_with("The log agrees"));
        }
    }

    #[test]
    fn no_numbers_cause_a_panic(
        game in any_game(),
        rules in any_rules(),
        (first, width) in (0..4, 2..=4_usize),
        numbers in prop::collection::vec(prop_oneof![9 => -1..6_i64, 1 => Just(i64::MAX), 1 => Just(i64::MIN)], 120),
    ) {
        let lines = (first..).zip(numbers.chunks_exact(width * game.piece_count()));
        let log: String = lines.map(|(turn, numbers)| format!("state {turn} {numbers:?}\n")).collect();
        prop_assert!(compared(&game, rules, &log).contains("turn"));
    }
}

#[test]
fn other_numberings_are_named_and_then_agree() {
    let game: Game = "n4k4-000io909-13r42r23l43u".parse().unwrap();
    type Numbers = fn([i64; 4]) -> Vec<i64>;
    let numberings: [(i64, Numbers, &str); 8] = [
        (-1, Vec::from, "count turns from 0."),
        (1, Vec::from, "the turn that follows it."),
        (0, |[r, c, ..]| vec![r - 1, c - 1], "count rows and columns from 0."),
        (0, |[r, c, d, h]| vec![c, r, d, h], "column before the row."),
        (0, |[r, c, d, h]| vec![r, c, d, h + 1], "count heights from 1."),
        (0, |[r, c, d, _]| vec![r, c, d - 1], "directions differently, from 0."),
        (
            0,
            |[r, c, d, h]| vec![r, c, [0, 1, 3, 0, 2][d as usize], h],
            "1 is right, 3 is left, 0 is up, 2 is down",
        ),
        (-1, |[r, c, d, h]| vec![r - 1, c - 1, d - 1, h], "directions differently, from 0."),
    ];
    for (shift, numbers, words) in numberings {
        let text = compared(&game, Rules::P17837, &log_of(&game, Rules::P17837, shift, numbers));
        assert!(
            text.contains(words) && text.contains("agrees with the game as far as turn 40"),
            "{text}"
        );
    }
}

#[test]
fn states_are_found_however_they_are_printed() {
    let parsed = |text| {
        let entries = Log::parse(text, 2).map(|log| log.entries);
        entries
            .map(|all| all.into_iter().map(|it| (it.turn, it.pieces.concat())).collect::<Vec<_>>())
    };
    for text in [
        "state 1 1 2 3 -1",
        "state of play\nrestate 1 1 1 1 1\nstate 1: [(1, 2), (3, -1)]\r\nstate 2 1\n7\n",
        "python : state 1 1 2 3 -1\n",
        "state 1\n1 2\n3 -1\n7\n",
        "state 1 1 2 3 3\nstate 1 1 2 3 -1\nstate 100001 1 1 1 1\n",
    ] {
        assert_eq!(parsed(text), Ok(vec![(1, vec![1, 2, 3, -1])]), "{text}");
    }
    assert_eq!(parsed("7\nstate\n"), Err(LogError::NoStates));
    assert_eq!(parsed("\nstate 1 1 2 3"), Err(LogError::WrongLength { line: 2, pieces: 2 }));
    let two_runs = "state 2 1 1 1 1\nstate 1 1 1 1 1";
    assert_eq!(parsed(two_runs), Err(LogError::GoesBack { line: 2, turn: 1 }));
}

#[test]
fn pieces_that_wrongly_stay_are_no_sign_of_another_count_of_turns() {
    let game: Game = "n4k4-00000000-11r12r13r14l".parse().unwrap();
    let log = "state 1 0 0 0 1 0 2 0 3\nstate 2 0 0 0 1 0 2 0 3";
    let text = compared(&game, Rules::P17837, log);
    assert!(text.starts_with("The log seems to count rows and columns from 0.\nIt is"), "{text}");
    assert!(text.contains("First difference: turn 1, piece 1."), "{text}");
}
