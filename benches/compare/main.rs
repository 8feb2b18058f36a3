//! The tables of `docs/performance.md`.
//!
//! `cargo bench --bench compare -- [TABLE]... [PROGRAM]` prints the tables named, or all but
//! `scale`. It also times any `PROGRAM RULES < games`, and takes the ratio to the faster of that and
//! the plain loop.

mod yardsticks;

use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use stackloop::internal::{bare_turns, found_at};
use stackloop::{Decider, Game, InstructionSet, JUDGE_TURN_LIMIT, Outcome, RandomGames, Rules};

const GAMES: u32 = 100_000;
/// Each set's name, number of pieces, and shares of red and of blue. The boards are 12×12.
const SETS: [(&str, usize, f64, f64); 3] =
    [("uniform", 10, 1.0 / 3.0, 1.0 / 3.0), ("open", 10, 0.2, 0.1), ("sparse", 4, 0.2, 0.1)];
/// Done, and done with undecided games.
const STATUSES: [i32; 2] = [0, 3];
/// The number of games on the all-white board, where they are long.
const WHITE_GAMES: u32 = 3000;
const SMALL_FILES: usize = 40_000;
const TABLES: [&str; 7] = ["speed", "study", "threads", "search", "simd", "memory", "scale"];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    // The yardsticks run as child processes, so that they too are timed from a file to an output.
    match &words[..] {
        [flag, rules] if flag == "--plain-loop" => return yardsticks::plain_loop(rules == "17780"),
        [flag, _] if flag == "--brent" => return yardsticks::brent(),
        _ => {}
    }
    let (mut tables, programs): (Vec<&str>, Vec<&str>) =
        words.iter().map(String::as_str).partition(|word| TABLES.contains(word));
    let other = programs.first().map(|path| {
        fs::canonicalize(path)
            .unwrap_or_else(|error| panic!("{path} is not in {TABLES:?}, nor a program: {error}"))
    });
    if tables.is_empty() {
        tables = TABLES.into_iter().filter(|&table| table != "scale").collect();
    }

    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    let sets =
        SETS.map(|(name, pieces, red, blue)| (name, write_set(name, GAMES, pieces, red, blue)));
    for table in tables {
        match table {
            "speed" => against_the_plain_loop(other.as_deref()),
            "study" => checking_reporting_and_long_games(other.as_deref()),
            "threads" => on_many_threads(&sets[1].1),
            "search" => how_soon_loops_are_found(&sets),
            "simd" => by_instruction_set(&sets),
            "memory" => time_and_memory(&[
                "batch --random --count 1e5 --seed 1",
                "batch --random --count 1e6 --seed 1",
                "sweep --count 1e6 --seed 1",
                "batch --random --count 1e6 --seed 1 --pieces 4",
                "batch --random --count 4e4 --seed 1 --pieces 4 --red 0 --blue 0",
                "census --rules 17837 n5k1-dlili006a3-11r",
            ]),
            _ => time_and_memory(&[
                "batch --random --count 1e7 --seed 1",
                "sweep --count 1e7 --seed 1",
                "census --rules 17837 n7k1-390i00900130i00019300-11r",
            ]),
        }
        println!();
    }
}

/// Draws games on 12×12 boards, and writes them to `NAME.txt`.
fn write_set(name: &str, count: u32, pieces: usize, red: f64, blue: f64) -> Vec<Game> {
    let supply = RandomGames::new(12..=12, pieces..=pieces, red, blue, 1).unwrap();
    let games: Vec<Game> = (1..=count).map(|index| supply.game(index.into())).collect();
    let text: String = games.iter().map(Game::to_string).collect();
    fs::write(format!("{name}.txt"), text).unwrap();
    games
}

fn print_header(columns: &str) {
    println!("| {columns} |\n{}|", "|---".repeat(columns.split('|').count()));
}

fn stackloop(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackloop"));
    command.args(words.split(' ')).stderr(Stdio::null());
    command
}

fn seconds(command: &mut Command) -> f64 {
    let start = Instant::now();
    let status = command.status().unwrap().code();
    assert!(status.is_some_and(|status| STATUSES.contains(&status)), "{command:?}");
    start.elapsed().as_secs_f64()
}

/// The mean time of two runs that share nothing but the machine.
fn at_once([mut first, mut second]: [Command; 2]) -> f64 {
    std::thread::scope(|scope| {
        let first = scope.spawn(|| seconds(&mut first));
        seconds(&mut second).midpoint(first.join().unwrap())
    })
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

/// Times a program on a set, and holds these columns of the last batch to its lines.
fn yardstick(program: &mut Command, set: &str, rules: Rules, names: &[&str]) -> f64 {
    program.arg(rules.to_string()).stdin(File::open(format!("{set}.txt")).unwrap());
    let time = seconds(program.stdout(File::create("answers.txt").unwrap()));
    let columns: Vec<_> = names.iter().map(|name| column(name)).collect();
    let line = |row: usize| Vec::from_iter(columns.iter().map(|cells| &*cells[row])).join(",");
    assert!(fs::read_to_string("answers.txt").unwrap().lines().eq((0..columns[0].len()).map(line)));
    time
}

fn own_yardstick(flag: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(flag);
    command
}

/// The times of the plain loop and of the other judge's solution, if there is one.
fn judges_solutions(other: Option<&Path>, set: &str, rules: Rules) -> [f64; 2] {
    let time = |mut program| yardstick(&mut program, set, rules, &["judge_answer"]);
    [time(own_yardstick("--plain-loop")), other.map(Command::new).map_or(f64::INFINITY, time)]
}

fn against_the_plain_loop(other: Option<&Path>) {
    print_header("set | rules | plain loop | other | `batch` | ratio | games/s | two threads");
    for (set, ..) in SETS {
        for rules in Rules::BOTH {
            let [one, two, plain, other_time] = best_times(|| {
                let [one, two] =
                    ["--threads 1", "--threads 2"].map(|flags| batch(set, rules, flags));
                let [plain, other] = judges_solutions(other, set, rules);
                [one, two, plain, other]
            });
            let other_cell = other.map_or(String::new(), |_| format!("{other_time:.2} s"));
            println!(
                "| {set} | {rules} | {plain:.2} s | {other_cell} | {one:.3} s | {:.1}× | {:.0}k | {:.2}× |",
                plain.min(other_time) / one,
                f64::from(GAMES) / one / 1e3,
                one / two
            );
        }
    }
}

fn checking_reporting_and_long_games(other: Option<&Path>) {
    let rules = Rules::P17837;
    let print_row = |work: &str, yardstick: &str, [ours, theirs]: [f64; 2]| {
        println!("| {work} | {ours:.2} s | {yardstick} | {theirs:.2} s | {:.2}× |", theirs / ours);
    };
    print_header("work | time | yardstick | its time | ratio");
    for set in ["uniform", "open"] {
        let times = best_times(|| {
            let checked = batch(set, rules, "--threads 1 --verify");
            let [plain, other] = judges_solutions(other, set, rules);
            [checked, plain.min(other)]
        });
        print_row(&format!("`batch --verify`, {set}, one thread"), "plain loop", times);
    }

    let times = best_times(|| {
        let _ = (fs::remove_file("out.csv"), fs::remove_dir_all("report"));
        let batch =
            seconds(&mut stackloop("batch --random --count 1e6 --seed 1 --threads 2 -o out.csv"));
        [seconds(stackloop("report out.csv --threads 2 -o report").stdout(Stdio::null())), batch]
    });
    print_row("`report` on `batch --random --count 1e6`, two threads", "that batch", times);

    write_set("white", WHITE_GAMES, 4, 0.0, 0.0);
    let times = best_times(|| {
        let (ours, columns) =
            (batch("white", rules, "--threads 1"), ["end_turn", "tail", "period"]);
        [ours, yardstick(&mut own_yardstick("--brent"), "white", rules, &columns)]
    });
    let work =
        format!("`batch`, {WHITE_GAMES} games of 4 pieces on an all-white board, one thread");
    print_row(&work, "Brent's method", times);
}

/// The open set is the quickest to decide, so its reading and writing weigh the most.
fn on_many_threads(open: &[Game]) {
    fs::write("large.txt", fs::read("open.txt").unwrap().repeat(10)).unwrap();
    fs::create_dir("folder").unwrap();
    for (number, game) in open[..SMALL_FILES].iter().enumerate() {
        fs::write(format!("folder/{number}.txt"), game.to_string()).unwrap();
    }
    print_header("input | flags | one thread | two threads | two runs at once");
    for input in ["large.txt", "folder"] {
        for flags in ["--rules both", "--rules 17780", "--rules 17780 --max-turns 1"] {
            let batch = |output: &str, threads: u32| {
                let _ = fs::remove_file(output);
                stackloop(&format!("batch {input} {flags} -o {output} --threads {threads}"))
            };
            let [one, two, both] = best_times(|| {
                let [one, two] = [1, 2].map(|threads| seconds(&mut batch("out.csv", threads)));
                [one, two, at_once([batch("out.csv", 1), batch("other.csv", 1)])]
            });
            let (gain, machines_gain) = (one / two, 2.0 * one / both);
            println!("| `{input}` | `{flags}` | {one:.2} s | {gain:.2}× | {machines_gain:.2}× |");
        }
    }
}

fn how_soon_loops_are_found(sets: &[(&str, Vec<Game>)]) {
    print_header(
        "set | rules | loops provable by turn 1000 | found by turn 1000 | longer loops | \
         of those, with a tail past 1000 | overshoot on those",
    );
    for ((set, games), rules) in sets.iter().flat_map(|set| Rules::BOTH.map(|rules| (set, rules))) {
        let (mut loops, mut early, mut long, mut long_tails, mut overshoot) = (0, 0, 0, 0, 0.0);
        for (verdict, found) in found_at(Decider::new(), games, rules) {
            let Outcome::Loops { tail, .. } = verdict.outcome() else { continue };
            let proved = verdict.proved_at().unwrap();
            loops += 1;
            early += u32::from(found <= JUDGE_TURN_LIMIT);
            if proved > JUDGE_TURN_LIMIT {
                long += 1;
                long_tails += u32::from(tail > JUDGE_TURN_LIMIT);
                overshoot += found as f64 / proved as f64 - 1.0;
            } else {
                assert!(found <= JUDGE_TURN_LIMIT, "{verdict:?} was found on turn {found}");
            }
        }
        let share = |part: f64, whole: u32, digits: usize| match whole {
            0 => String::new(),
            _ => format!("{:.digits$}%", 100.0 * part / f64::from(whole)),
        };
        println!(
            "| {set} | {rules} | {} | {} | {long} | {} | {} |",
            share((loops - long).into(), loops, 2),
            share(early.into(), loops, 2),
            share(long_tails.into(), long, 0),
            share(overshoot, long, 0)
        );
    }
}

fn by_instruction_set(sets: &[(&str, Vec<Game>)]) {
    const TURNS: u64 = 200_000;
    let rules = Rules::P17837;
    print_header("`--simd` | set | games/s | bare kernel, turns/s | kept");
    for instructions in InstructionSet::available() {
        let flags = format!("--threads 1 --simd {instructions}");
        for (set, games) in sets {
            let rate = |time: f64| f64::from(GAMES) / time / 1e3;
            if instructions == InstructionSet::Off {
                println!("| off | {set} | {:.0}k | | |", rate(batch(set, rules, &flags)));
                continue;
            }
            let loops = |game: &&Game| stackloop::decide(game, rules).groups().count() > 0;
            let game = games.iter().find(loops).unwrap();
            let [whole, bare_turn] = best_times(|| {
                let start = Instant::now();
                let (lanes, end_turn) =
                    bare_turns(black_box(game), rules, instructions, TURNS).unwrap();
                let bare_turn = start.elapsed().as_secs_f64() / (lanes as u64 * TURNS) as f64;
                assert_eq!(end_turn, None, "the game loops");
                [batch(set, rules, &flags), bare_turn]
            });
            let needed: f64 =
                column("proved_at").iter().map(|turn| turn.parse::<f64>().unwrap()).sum();
            println!(
                "| {instructions} | {set} | {:.0}k | {:.0}M | {:.0}% |",
                rate(whole),
                1e-6 / bare_turn,
                100.0 * needed * bare_turn / whole
            );
        }
    }
}

fn time_and_memory(jobs: &[&str]) {
    print_header("two threads | time | peak memory");
    for job in jobs {
        let start = Instant::now();
        let mut child =
            stackloop(job).args(["--threads", "2"]).stdout(Stdio::null()).spawn().unwrap();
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
