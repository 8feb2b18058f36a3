//! A program that uses every public item of the first release, which must compile and pass in all
//! later ones. Add a file for a later release; never change this one.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use stackloop::{
    Board, Certificate, Colour, Decider, Direction, Game, GameError, Group, InstructionSet,
    JUDGE_TURN_LIMIT, MAX_PIECES, MAX_SIZE, Method, Outcome, ParseCertificateError,
    ParseRulesError, Piece, RandomGames, RandomGamesError, ReadError, Rules, State, Strategy,
    Verdict, VerifyError, decide,
};

/// Compiles only if each type has these traits, and those that every public type has.
macro_rules! implement {
    ([$($bounds:tt)+]: $($type:ty),+) => {{
        fn check<T: Clone + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

const _TRAITS: fn() = || {
    implement!([Copy + Eq + Hash]: Colour, Direction, Piece, Rules, State, Outcome, Method, Strategy, InstructionSet);
    implement!([Copy + Eq]: Decider, Group, Verdict);
    implement!([Eq + Hash]: Board, Game);
    implement!([Eq]: RandomGames, Certificate);
    implement!([Ord]: Rules, Method);
    implement!([Default]: Decider, Strategy);
    implement!([Display]: Game, Rules, Method, InstructionSet, Certificate);
    implement!([Serialize + DeserializeOwned]: Game, Rules);
    implement!([FromStr<Err = ReadError>]: Game);
    implement!([FromStr<Err = ParseCertificateError>]: Certificate);
    implement!([FromStr<Err = ParseRulesError> + Into<u16> + TryFrom<u16, Error = ParseRulesError>]: Rules);
    implement!([Error + Eq]: GameError, ReadError, ParseRulesError, ParseCertificateError, VerifyError);
    implement!([Error + From<GameError>]: RandomGamesError);
};

const _SIGNATURES: fn() = || {
    type Range = RangeInclusive<usize>;
    let _: fn(&Game, Rules) -> Verdict = decide;
    let _: [fn(&Board) -> usize; 1] = [Board::size];
    let _: fn(&Board, usize, usize) -> Option<Colour> = Board::colour;
    let _: fn(&Board, Colour) -> usize = Board::count;
    let _: fn(Board, &[Piece]) -> Result<Game, GameError> = Game::new;
    let _: fn(&Game) -> &Board = Game::board;
    let _: fn(&Game) -> usize = Game::piece_count;
    let _: fn(&Game) -> String = Game::code;
    let _: fn(State) -> u128 = State::to_bits;
    let _: fn(State, usize) -> Option<Piece> = State::piece;
    let _: fn(State, usize) -> Option<usize> = State::height;
    let _: fn(Range, Range, f64, f64, u64) -> Result<_, RandomGamesError> = RandomGames::new;
    let _: fn(&RandomGames, u64) -> Game = RandomGames::game;
    let _: fn(&ReadError) -> Option<u64> = ReadError::line;
    let _: fn() -> Decider = Decider::new;
    let _: fn(Decider, Strategy) -> Decider = Decider::strategy;
    let _: fn(Decider, u64) -> Decider = Decider::max_turns;
    let _: fn(Decider, InstructionSet) -> Decider = Decider::instructions;
    let _: fn(&Decider, &Game, Rules) -> Verdict = Decider::decide;
    let _: fn(&Decider, &[Game], Rules) -> Vec<Verdict> = Decider::decide_all;
    let _: fn(Outcome) -> Option<i64> = Outcome::judge_answer;
    let _: fn(&Group) -> u64 = Group::period;
    let _: fn(&Verdict) -> Outcome = Verdict::outcome;
    let _: fn(&Verdict) -> Option<Method> = Verdict::method;
    let _: fn(&Verdict) -> Option<u64> = Verdict::proved_at;
    let _: fn(&Verdict, &Game, Rules) -> Option<Certificate> = Verdict::certificate;
    let _: fn(&Certificate) -> &Game = Certificate::game;
    let _: fn(&Certificate) -> Rules = Certificate::rules;
    let _: fn(&Certificate) -> Result<(), VerifyError> = Certificate::verify;
    let _: fn(&Certificate, u64) -> Result<(), VerifyError> = Certificate::verify_within;
};

/// These enums are exhaustive, so a new variant would break users' matches.
const _VARIANTS: fn(Colour, Direction, Rules, Outcome) = |colour, direction, rules, outcome| {
    let (Colour::White | Colour::Red | Colour::Blue) = colour;
    let (Direction::Right | Direction::Left | Direction::Up | Direction::Down) = direction;
    let (Rules::P17780 | Rules::P17837) = rules;
    let (Outcome::Ends { turn: 0_u64.. }
    | Outcome::Loops { tail: 0_u64.., period: 0_u128.. }
    | Outcome::Undecided) = outcome;
};

#[test]
fn the_constants_and_names_are_kept() {
    assert_eq!((MAX_SIZE, MAX_PIECES, JUDGE_TURN_LIMIT), (14_usize, 10_usize, 1000_u64));
    assert_eq!(
        (Decider::DEFAULT_MAX_TURNS, Certificate::DEFAULT_MAX_TURNS),
        (1_000_000_000_u64, 50_000_000_u64)
    );
    assert_eq!(Colour::ALL.map(|colour| colour as u8), [0, 1, 2]);
    assert_eq!(Direction::ALL.map(|direction| direction as u8), [1, 2, 3, 4]);
    assert_eq!(Rules::BOTH.map(u16::from), [17780, 17837]);
    assert_eq!(
        [Method::Play, Method::Hash, Method::Groups].map(|method| method.to_string()),
        ["play", "hash", "groups"]
    );
    use InstructionSet::{Avx2, Avx512, Neon, Off, Sse4};
    assert_eq!(
        [Off, Sse4, Avx2, Avx512, Neon].map(|set| set.to_string()),
        ["off", "sse4", "avx2", "avx512", "neon"]
    );
    assert_eq!(InstructionSet::available().last(), Some(Off));
}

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
fn the_errors_keep_their_variants() {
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
