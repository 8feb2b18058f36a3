//! Building, deciding and certifying one game.

use std::ops::RangeInclusive;

use stackloop::{
    Board, Certificate, Colour, Decider, Direction, Game, GameError, Outcome, Piece, RandomGames,
    RandomGamesError, Rules, Strategy, VerifyError, decide,
};

#[test]
fn a_game_is_built_decided_and_certified() {
    let blue = [(1, 3), (2, 1), (2, 2), (2, 3)];
    let colour =
        |row, column| if blue.contains(&(row, column)) { Colour::Blue } else { Colour::White };
    let pieces =
        [(1, 1), (3, 2)].map(|(row, column)| Piece { row, column, direction: Direction::Right });
    let (game, rules) =
        (Game::new(Board::from_fn(3, colour).unwrap(), &pieces).unwrap(), Rules::P17837);
    assert_eq!((game.code(), game.pieces().len()), ("n3k2-2q0-11r32r".into(), 2));
    assert_eq!(serde_json::to_string(&(&game, rules)).unwrap(), r#"["n3k2-2q0-11r32r",17837]"#);
    assert_eq!(game.states(rules).nth(1).unwrap().to_bits(), 2 << 120 | 32 << 12 | 1);

    for strategy in [Strategy::Auto, Strategy::Hash, Strategy::Groups] {
        let verdicts =
            Decider::new().strategy(strategy).decide_all(std::slice::from_ref(&game), rules);
        assert_eq!(verdicts[0].outcome(), Outcome::Loops { tail: 1, period: 4 });
    }
    let verdict = decide(&game, rules);
    let groups: Vec<_> = verdict.groups().map(|group| (group.pieces(), group.period())).collect();
    let groups: Vec<_> =
        groups.into_iter().map(|(pieces, period)| (pieces.collect(), period)).collect();
    assert_eq!(groups, [(vec![1], 2), (vec![2], 4)]);

    let line = verdict.certificate(&game, rules).unwrap().to_string();
    let verify = |line: &str, turns| line.parse::<Certificate>().unwrap().verify_within(turns);
    assert_eq!(verify(&line, 5), Ok(()));
    assert_eq!(verify(&line, 4), Err(VerifyError::TooLong { proved_at: 5, max_turns: 4 }));
    let reason = "the judge expects -1".into();
    assert_eq!(
        verify(&line.replace("-1,", "7,"), 5),
        Err(VerifyError::False { claim: "judge_answer", reason })
    );
}

#[test]
fn what_cannot_be_built_is_refused_with_its_cause() {
    let board = || Board::from_fn(1, |_, _| Colour::White).unwrap();
    let piece = Piece { row: 1, column: 1, direction: Direction::Up };
    assert_eq!(Board::from_fn(15, |_, _| Colour::Red), Err(GameError::Size(15)));
    assert_eq!(Game::new(board(), &[]), Err(GameError::PieceCount(0)));
    assert_eq!(Game::new(board(), &[Piece { row: 2, ..piece }]), Err(GameError::OffBoard(1)));
    assert_eq!(Game::new(board(), &[piece; 4]), Err(GameError::FourOnOneCell(4)));

    let refusal = |sizes, pieces, red| RandomGames::new(sizes, pieces, red, 0.5, 0).unwrap_err();
    assert_eq!(refusal(0..=4, 1..=1, 0.0), RandomGamesError::Limit(GameError::Size(0)));
    assert_eq!(refusal(RangeInclusive::new(5, 4), 1..=1, 0.0), RandomGamesError::EmptyRange(5, 4));
    assert_eq!(refusal(2..=2, 5..=5, 0.0), RandomGamesError::Crowded { size: 2, pieces: 5 });
    assert_eq!(refusal(2..=2, 1..=1, 0.75), RandomGamesError::Shares { red: 0.75, blue: 0.5 });
}

#[test]
fn deciding_and_verifying_can_be_stopped() {
    let game: Game = include_str!("../../examples/long-period.txt").parse().unwrap();
    let (decider, rules) = (Decider::new().strategy(Strategy::Hash), Rules::P17837);
    assert_eq!(decider.decide_until(&game, rules, &|| true), None);

    let certificate = decide(&game, rules).certificate(&game, rules).unwrap();
    assert_eq!(certificate.verify_until(u64::MAX, &|| false), Some(Ok(())));
    // A replay that was cut short proves nothing, even if the caller then changes its mind.
    let asked = std::cell::Cell::new(0);
    assert_eq!(certificate.verify_until(u64::MAX, &|| asked.replace(asked.get() + 1) == 5), None);
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_is_read_from_the_path_of_a_pipe() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    let (pipe, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"2\n0 1\n2 0\n").unwrap();
    drop(writer);
    let board = stackloop::Board::read(format!("/dev/fd/{}", pipe.as_raw_fd()));
    assert_eq!(board.unwrap(), "2\n0 1\n2 0\n".parse().unwrap());
}
