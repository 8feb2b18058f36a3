//! The deciders, the checker and the reader, in memory. Each benchmark asserts its answers.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use stackloop::{Decider, Game, InstructionSet, Outcome, RandomGames, Rules, Strategy};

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
    one_game(&mut criterion);
    criterion.final_summary();
}
