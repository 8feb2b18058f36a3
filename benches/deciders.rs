//! The deciders, the checker and the reader, in memory. Each benchmark asserts its answers.
//!
//! `cargo bench --bench deciders -- WORD` runs only those whose names contain the word.

use std::hint::black_box;
use std::time::{Duration, Instant};

use stackloop::{
    Batch, Control, Decider, Game, Games, InstructionSet, JobError, Outcome, RandomGames, Rows,
    Rules, Strategy,
};

const GAMES: u64 = 4096;

/// Repeats some work for a second, and prints the best of its times.
fn bench(name: &str, mut work: impl FnMut()) {
    if !std::env::args().skip(1).all(|word| word == "--bench" || name.contains(&word)) {
        return;
    }
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_secs(1) {
        let round = Instant::now();
        work();
        best = best.min(round.elapsed());
    }
    println!("{name:<24} {best:>10.2?}");
}

fn many_games() {
    for (set, red, blue) in [("uniform", 1.0 / 3.0, 1.0 / 3.0), ("open", 0.2, 0.1)] {
        let supply = RandomGames::new(12..=12, 10..=10, red, blue, 1).unwrap();
        let games: Vec<Game> = (1..=GAMES).map(|index| supply.game(index)).collect();
        for rules in Rules::BOTH {
            let plain: Vec<_> = games.iter().map(|game| stackloop::decide(game, rules)).collect();
            for instructions in InstructionSet::available() {
                let decider = Decider::new().instructions(instructions);
                bench(&format!("{set}/{rules}/{instructions}"), || {
                    assert!(decider.decide_all(black_box(&games), rules) == plain);
                });
            }
        }
    }
}

/// A whole batch of short games, with its own rows and with serde's.
fn rows() {
    let supply = RandomGames::new(12..=12, 10..=10, 0.2, 0.1, 1).unwrap();
    let games: Vec<Game> = (1..=GAMES).map(|index| supply.game(index)).collect();
    let batch_csv = |convert: fn(&Rows) -> Vec<u8>| {
        let (games, mut csv) = (Games::new(games.iter().cloned()), Vec::new());
        let written = Batch::new(&[Rules::P17780]).stream(
            games,
            &Control::new().threads(1),
            convert,
            |rows| {
                csv.extend(rows);
                Ok::<_, JobError>(())
            },
        );
        written.map(|()| csv).unwrap()
    };
    let by_serde = |rows: &Rows| {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        rows.iter().for_each(|row| writer.serialize(row).unwrap());
        writer.into_inner().unwrap()
    };
    let known = batch_csv(by_serde);
    for (name, convert) in [("by-hand", Rows::to_csv as fn(&Rows) -> _), ("serde", by_serde)] {
        bench(&format!("rows/{name}"), || assert!(batch_csv(convert) == known));
    }
}

fn one_game() {
    let text = include_str!("../examples/corridors.txt");
    let (game, rules) = (text.parse::<Game>().unwrap(), Rules::P17837);
    for (name, strategy) in [("hash", Strategy::Hash), ("groups", Strategy::Groups)] {
        let decider = Decider::new().strategy(strategy);
        let known = Outcome::Loops { tail: 0, period: 55_440 };
        bench(&format!("corridors/{name}"), || {
            assert_eq!(decider.decide(black_box(&game), rules).outcome(), known);
        });
    }
    let certificate = stackloop::decide(&game, rules).certificate(&game, rules).unwrap();
    bench("corridors/verify", || assert_eq!(black_box(&certificate).verify(), Ok(())));
    bench("corridors/parse", || assert_eq!(black_box(text).parse::<Game>().unwrap(), game));
}

fn main() {
    many_games();
    rows();
    one_game();
}
