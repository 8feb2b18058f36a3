//! The whole command against a tuned judge's solution, as the tables of `docs/performance.md`.
//!
//! `cargo bench --bench compare [-- PROGRAM]` also times any `PROGRAM RULES < games`, and takes
//! the ratio to the faster of the two yardsticks.

mod plain_loop;

use std::fs::{self, File};
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use stackloop::{Game, InstructionSet, Rules};

const GAMES: u32 = 100_000;
const SETS: [(&str, &str); 3] = [
    ("uniform", "--pieces 10 --red 1/3 --blue 1/3"),
    ("open", "--pieces 10 --red 0.2 --blue 0.1"),
    ("sparse", "--pieces 4 --red 0.2 --blue 0.1"),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, rules] = &words[..]
        && flag == "--plain-loop"
    {
        return plain_loop::run(rules == "17780");
    }
    let other = words.first().map(|path| fs::canonicalize(path).unwrap());
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    for (set, flags) in SETS {
        seconds(&mut stackloop(&format!("gen {flags} --count {GAMES} --seed 1 -o {set}.txt")));
    }
    against_the_plain_loop(other);
    by_instruction_set();
    at_scale();
}

fn stackloop(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackloop"));
    command.args(words.split(' ')).stderr(Stdio::null());
    command
}

fn seconds(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(command.status().unwrap().success(), "{command:?}");
    start.elapsed().as_secs_f64()
}

/// The best of five times for each of some runs. They take turns, so that a slow spell of the
/// machine falls on all alike.
fn best_times<const RUNS: usize>(mut round: impl FnMut() -> [f64; RUNS]) -> [f64; RUNS] {
    let mut best = [f64::INFINITY; RUNS];
    for _ in 0..5 {
        for (best, time) in best.iter_mut().zip(round()) {
            *best = best.min(time);
        }
    }
    best
}

fn batch(set: &str, rules: Rules, flags: &str) -> f64 {
    let _ = fs::remove_file("out.csv");
    seconds(&mut stackloop(&format!("batch {set}.txt --rules {rules} {flags} -o out.csv")))
}

/// One column of the last batch.
fn column(name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_path("out.csv").unwrap();
    let index = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

/// Times a judge's solution, and holds the last batch to its answers.
fn yardstick(solution: &mut Command, set: &str, rules: Rules) -> f64 {
    solution.arg(rules.to_string()).stdin(File::open(format!("{set}.txt")).unwrap());
    let time = seconds(solution.stdout(File::create("answers.txt").unwrap()));
    assert!(fs::read_to_string("answers.txt").unwrap().lines().eq(column("judge_answer")));
    time
}

fn against_the_plain_loop(other: Option<PathBuf>) {
    println!(
        "| set | rules | plain loop | other | `batch` | ratio | games/s | two threads | loops proved before turn 1000 |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for (set, _) in SETS {
        for rules in Rules::BOTH {
            let [one, two, plain, other_time] = best_times(|| {
                [
                    batch(set, rules, "--threads 1"),
                    batch(set, rules, "--threads 2"),
                    yardstick(
                        Command::new(std::env::current_exe().unwrap()).arg("--plain-loop"),
                        set,
                        rules,
                    ),
                    other.as_ref().map_or(f64::INFINITY, |program| {
                        yardstick(&mut Command::new(program), set, rules)
                    }),
                ]
            });
            let other_cell = other.as_ref().map_or(String::new(), |_| format!("{other_time:.2} s"));
            let loops = column("outcome")
                .into_iter()
                .zip(column("proved_at"))
                .filter(|(outcome, _)| outcome == "loops");
            let early: Vec<bool> =
                loops.map(|(_, turn)| turn.parse::<u64>().unwrap() < 1000).collect();
            let share =
                100.0 * early.iter().filter(|&&early| early).count() as f64 / early.len() as f64;
            println!(
                "| {set} | {rules} | {plain:.2} s | {other_cell} | {one:.3} s | {:.1}× | {:.0}k | {:.2}× | {share:.2}% |",
                plain.min(other_time) / one,
                f64::from(GAMES) / one / 1e3,
                one / two
            );
        }
    }
}

fn by_instruction_set() {
    println!(
        "\n| `--simd` | uniform, games/s | open, games/s | bare kernel, turns/s | kept on open |"
    );
    println!("|---|---|---|---|---|");
    let (game, rules) =
        (include_str!("../../examples/long-period.txt").parse::<Game>().unwrap(), Rules::P17837);
    for instructions in InstructionSet::available() {
        let flags = format!("--threads 1 --simd {instructions}");
        const TURNS: u64 = 100_000;
        let mut lanes = 0;
        let [uniform, open, bare] = best_times(|| {
            let start = Instant::now();
            let played =
                stackloop::internal::bare_turns(black_box(&game), rules, instructions, TURNS);
            let bare = start.elapsed().as_secs_f64();
            let end_turn;
            (lanes, end_turn) = played.unwrap_or_default();
            assert_eq!(end_turn, None, "the game loops");
            [batch("uniform", rules, &flags), batch("open", rules, &flags), bare]
        });
        let rates = [uniform, open].map(|time| f64::from(GAMES) / time / 1e3);
        print!("| {instructions} | {:.0}k | {:.0}k |", rates[0], rates[1]);
        let needed: f64 = column("proved_at").iter().map(|turn| turn.parse::<f64>().unwrap()).sum();
        let bare = lanes as f64 * TURNS as f64 / bare;
        match lanes {
            0 => println!(" | |"),
            _ => println!(" {:.0}M | {:.0}% |", bare / 1e6, 100.0 * needed / open / bare),
        }
    }
}

fn at_scale() {
    println!("\n| all cores | time | peak memory |\n|---|---|---|");
    for job in [
        "batch --random --count 1e6 --seed 1",
        "batch --random --count 1e7 --seed 1",
        "sweep --count 1e6 --seed 1",
        "sweep --count 1e7 --seed 1",
        "census --rules 17837 n5k1-dlili006a3-11r",
        "census --rules 17837 n7k1-390i00900130i00019300-11r",
    ] {
        let start = Instant::now();
        let mut child = stackloop(job).stdout(Stdio::null()).spawn().unwrap();
        let mut peak = None;
        while child.try_wait().unwrap().is_none() {
            peak = peak.max(peak_kibibytes(child.id()));
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success(), "{job}");
        let memory =
            peak.map_or("not known here".into(), |peak| format!("{} MiB", peak.div_ceil(1024)));
        println!("| `{job}` | {:.1} s | {memory} |", start.elapsed().as_secs_f64());
    }
}

/// Only Linux tells.
fn peak_kibibytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
