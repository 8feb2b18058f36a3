//! The deciders, the checker and the reader, in memory. Each benchmark asserts its answers.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use stackloop::{
    Batch, Control, Decider, Game, Games, InstructionSet, JobError, Outcome, RandomGames, Rows,
    Rules, Strategy,
};

const GAMES: u64 = 4096;

fn many_games(criterion: &mut Criterion) {
    for (set, red, blue) in [("uniform", 1.0 / 3.0, 1.0 / 3.0), ("open", 0.2, 0.1)] {
        let supply = RandomGames::new(12..=12, 10..=10, red, blue, 1).unwrap();
        let games: Vec<Game> = (1..=GAMES).map(|index| supply.game(index)).collect();
        for rules in Rules::BOTH {
            let plain: Vec<_> = games.iter().map(|game| stackloop::decide(game, rules)).collect();
            let mut group = criterion.benchmark_group(format!("{set}/{rules}"));
            group.throughput(Throughput::Elements(GAMES)).sample_size(20);
            for instructions in InstructionSet::available() {
                let decider = Decider::new().instructions(instructions);
                group.bench_function(instructions.to_string(), |bencher| {
                    bencher.iter(|| assert!(decider.decide_all(black_box(&games), rules) == plain));
                });
            }
        }
    }
}

/// A whole batch of short games, with its own rows and with serde's.
fn rows(criterion: &mut Criterion) {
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
    let mut group = criterion.benchmark_group("rows");
    for (name, convert) in [("by-hand", Rows::to_csv as fn(&Rows) -> _), ("serde", by_serde)] {
        group.bench_function(name, |bencher| bencher.iter(|| assert!(batch_csv(convert) == known)));
    }
}

fn one_game(criterion: &mut Criterion) {
    let text = include_str!("../examples/corridors.txt");
    let (game, rules) = (text.parse::<Game>().unwrap(), Rules::P17837);
    let mut group = criterion.benchmark_group("corridors");
    for (name, strategy) in [("hash", Strategy::Hash), ("groups", Strategy::Groups)] {
        let decider = Decider::new().strategy(strategy);
        let known = Outcome::Loops { tail: 0, period: 55_440 };
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(decider.decide(black_box(&game), rules).outcome(), known));
        });
    }
    let certificate = stackloop::decide(&game, rules).certificate(&game, rules).unwrap();
    group.bench_function("verify", |bencher| {
        bencher.iter(|| assert_eq!(black_box(&certificate).verify(), Ok(())))
    });
    group.bench_function("parse", |bencher| {
        bencher.iter(|| assert_eq!(black_box(text).parse::<Game>().unwrap(), game))
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    many_games(&mut criterion);
    rows(&mut criterion);
    one_game(&mut criterion);
    criterion.final_summary();
}
