use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::engine::game::arbitrary::{any_game, any_rules, seeded};
use crate::engine::game::{Board, Game, Position, Rules, Travel};
use crate::solutions::trace::{TextStyle, WhenToDraw};

const PLAIN: TextStyle = TextStyle { boards: WhenToDraw::EachTurn, coloured: false };

/// What a program writes of a piece's row, column, direction and height.
type Numbers = fn([i64; 4]) -> Vec<i64>;
/// Whether it writes a line after a move, given whether that is the turn's last.
type IsLogged = fn(&Situation, bool) -> bool;

/// The log of a right program, up to turn 40 or the move that ends the game.
fn log_of(game: &Game, rules: Rules, shift: i64, numbers: Numbers, is_logged: IsLogged) -> String {
    let (mut play, mut log, count) = (Play::start(game, rules), String::new(), game.piece_count());
    for (turn, mover) in (1..=40).flat_map(|turn| (0..count).map(move |mover| (turn, mover))) {
        let situation = play.situation(mover);
        play.make_move(mover, None);
        let all = play.pieces().iter().map(|&Placement { square, direction, height }| {
            numbers([square.0, square.1, direction as i8, height as i8].map(i64::from))
        });
        let line = format!("state {} {:?}\n", turn + shift, Vec::from_iter(all));
        if play.is_over() {
            return log + &line;
        }
        log.extend(is_logged(&situation, mover + 1 == count).then_some(line));
    }
    log
}

fn compared(game: &Game, rules: Rules, log: &str) -> String {
    let (trace, log) = (Trace::new(game, rules), Log::parse(log, game, rules).unwrap());
    Comparison::new(&trace, &log).text(PLAIN, false)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_move_with_no_slip_follows_the_rules(game in any_game(), rules in any_rules()) {
        let (mut play, mut position) = (Play::start(&game, rules), Position::start(&game, rules));
        for mover in (0..game.piece_count()).cycle().take(300) {
            let (situation, made) = (play.situation(mover), position.play_move(mover));
            play.make_move(mover, None);
            prop_assert_eq!((situation.travel, play.is_over()), (made.travel, made.ends_game));
            for (index, it) in play.pieces().iter().enumerate() {
                let cell = Board::cell(it.square.0 as usize, it.square.1 as usize);
                prop_assert_eq!((cell, it.direction.into(), it.height), position.placement(index));
            }
            if made.ends_game {
                break;
            }
        }
    }

    #[test]
    fn a_right_log_agrees_by_turn_or_by_move(game in any_game(), rules in any_rules()) {
        let fields: [Numbers; 4] =
            [Vec::from, |it| it[..2].into(), |it| it[..3].into(), |[r, c, _, h]| vec![r, c, h]];
        let paces: [IsLogged; 2] = [|_, is_last| is_last, |_, _| true];
        let logs = fields.map(|numbers| paces.map(|pace| log_of(&game, rules, 0, numbers, pace)));
        for log in logs.as_flattened().iter().filter(|log| !log.is_empty()) {
            let text = compared(&game, rules, log);
            prop_assert!(text.contains("The log agrees") && !text.contains("seems"), "{}", text);
        }
    }

    #[test]
    fn a_right_log_that_leaves_out_pieces_that_stay_agrees(game in any_game(), rules in any_rules(), turns in 1..8) {
        let fields: [Numbers; 4] =
            [Vec::from, |it| it[..2].into(), |it| it[..3].into(), |[r, c, _, h]| vec![r, c, h]];
        let paces: [IsLogged; 3] =
            [|it, _| it.moves(), |it, _| it.travel != Travel::Blocked, |it, _| it.travel != Travel::Skipped];
        let logs = fields.map(|numbers| paces.map(|pace| log_of(&game, rules, 0, numbers, pace)));
        let next_turn = format!("state {} ", turns + 1);
        let openings = logs.as_flattened().iter().filter_map(|log| log.split(&next_turn).next());
        let trace = Trace::new(&game, rules);
        for log in BTreeSet::from_iter(openings.filter(|log| !log.is_empty())) {
            let comparison = Comparison::new(&trace, &Log::parse(log, &game, rules).unwrap());
            prop_assert!(comparison.is_right(), "{}\n{}", log, comparison.text(PLAIN, false));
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
    let numberings: [(i64, Numbers, &str); 8] = [
        (-1, Vec::from, "count turns from 0."),
        (1, Vec::from, "that follows it."),
        (0, |[r, c, ..]| vec![r - 1, c - 1], "count rows and columns from 0."),
        (0, |[r, c, d, h]| vec![c, r, d, h], "column before the row."),
        (0, |[r, c, d, h]| vec![r, c, d, h + 1], "count heights from 1."),
        (0, |[r, c, d, _]| vec![r, c, d - 1], "count directions from 0."),
        (
            0,
            |[r, c, d, _]| vec![r, c, [0, 1, 3, 0, 2][d as usize]],
            "3 is left, 0 is up, 2 is down",
        ),
        (-1, |[r, c, d, h]| vec![r - 1, c - 1, d - 1, h], "count directions from 0."),
    ];
    for (shift, numbers, words) in numberings {
        let log = log_of(&game, Rules::P17837, shift, numbers, |_, is_last| is_last);
        let text = compared(&game, Rules::P17837, &log);
        assert!(text.contains(words) && text.contains("the game as far as turn 40"), "{text}");
    }
}

#[test]
fn states_are_found_however_they_are_printed() {
    let game: Game = "n2k2-00-11r12l".parse().unwrap();
    let parsed = |text| {
        let entries = Log::parse(text, &game, Rules::P17837)?.entries(Pace::Uneven, 2).into_iter();
        Ok(Vec::from_iter(entries.map(|it| (it.moves / 2, it.pieces.concat()))))
    };
    for text in [
        "state 1 1 2 3 -1",
        "state of play\nrestate 1 1 1 1 1\nstate 1: [(1, 2), (3, -1)]\r\nstate 2 1\n7\n",
        "python : state 1 1 2 3 -1\n",
        "state 1\n1 2\n3 -1\n7\n",
        "state 1 1 2 3 3\nstate 1 1 2 3 3\nstate 1 1 2 3 -1\nstate 100001 1 1 1 1\n",
    ] {
        assert_eq!(parsed(text), Ok(vec![(1, vec![1, 2, 3, -1])]), "{text}");
    }
    assert_eq!(parsed("7\nstate\n"), Err(LogError::NoStates));
    assert_eq!(parsed("\nstate 1 1 2 3"), Err(LogError::WrongLength { line: 2, pieces: 2 }));
    let two_runs = "state 2 1 1 1 1\nstate 1 1 1 1 1";
    assert_eq!(parsed(two_runs), Err(LogError::GoesBack { line: 2, turn: 1 }));
}

#[test]
fn a_first_line_from_within_a_turn_is_not_read_as_fewer_pieces() {
    for game in ["n2k4-90-12u22l21r11r", "n2k4-03-21l11r12r22d"].map(|code| code.parse().unwrap()) {
        let log = log_of(&game, Rules::P17780, 0, |[r, c, _, h]| vec![r, c, h], |_, _| true);
        assert!(compared(&game, Rules::P17780, &log).contains("The log agrees"));
    }
}
