//! `gen`, `batch` and `sweep`.

use std::collections::{HashMap, HashSet};

use stackloop::InstructionSet;

use crate::support::{Scratch, finish, repository};

const MIXED: &str = "--size 4..14 --pieces 1..10 --red 0.2 --blue 0.15 --seed 5";
const LATE: &str = include_str!("../../examples/late-end.txt");

/// The named columns of each row, joined by commas.
fn columns(csv: &str, names: &str) -> Vec<String> {
    let pick = |row: HashMap<String, String>| {
        names.split(',').map(|name| row[name].as_str()).collect::<Vec<_>>().join(",")
    };
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(|row| pick(row.unwrap())).collect()
}

#[test]
fn the_edge_cases_have_their_known_outcomes() {
    let mut command = Scratch::new().command("batch edges --verify");
    let found = finish(command.current_dir(repository("tests/data")), b"").exits(0).stdout;
    let known = include_str!("../data/edges.csv");
    assert_eq!(
        columns(
            &found.replace('\\', "/"),
            "source,index,rules,outcome,end_turn,judge_answer,tail,period"
        ),
        known.lines().skip(1).collect::<Vec<_>>()
    );
}

#[test]
fn threads_and_instruction_sets_change_no_byte() {
    let scratch = Scratch::new();
    let batch = |flags: &str| {
        scratch.run(&format!("batch --random {MIXED} --count 5000 {flags}")).exits(0).stdout
    };
    let plain = batch("--threads 1 --simd off");
    assert_eq!(plain.lines().count(), 10_001);
    for set in InstructionSet::available() {
        assert!(batch(&format!("--threads 3 --simd {set}")) == plain, "{set}");
    }
}

#[test]
fn gen_draws_the_games_of_batch() {
    let scratch = Scratch::new();
    let text = scratch.run(&format!("gen {MIXED} --count 50")).exits(0).stdout;
    let many = |threads| scratch.run(&format!("gen {MIXED} --count 2500 -j {threads}")).stdout;
    assert!(many(3) == many(1) && many(3).starts_with(&text));
    let wanted = "index,rules,outcome,game";
    let drawn = columns(&scratch.run(&format!("batch --random {MIXED} --count 50")).stdout, wanted);
    assert_eq!(columns(&scratch.pipe("batch", text).exits(0).stdout, wanted), drawn);

    let code = scratch.run(&format!("gen {MIXED} --first 50 --codes")).exits(0).stdout;
    assert!(drawn[99].ends_with(code.trim()));
}

#[test]
fn a_picked_seed_is_printed_and_repeats_the_run() {
    let scratch = Scratch::new();
    let first = scratch.run("gen").exits(0);
    let seed = first.stderr.split_whitespace().nth(1).unwrap();
    assert_eq!(scratch.run(&format!("gen --seed {seed}")).stdout, first.stdout);
}

#[test]
fn a_broken_game_is_a_row_and_the_rest_go_on() {
    let scratch = Scratch::new();
    scratch.write("=a,b.txt", [LATE, "2 1\n0 7\n0 0\n1 1 1\n", LATE].concat());
    let csv = scratch.run("batch =a,b.txt -r 17837").exits(2).says("1 error row").stdout;
    assert_eq!(
        columns(&csv, "source,index,outcome"),
        ["'=a,b.txt,1,ends", "'=a,b.txt,2,error", "'=a,b.txt,3,ends"]
    );
    assert!(columns(&csv, "error")[1].starts_with("'=a,b.txt, line 11: colour"), "{csv}");
}

#[test]
fn undecided_games_and_wrong_answers_set_the_status() {
    let scratch = Scratch::new();
    scratch.pipe("batch --max-turns 1000", LATE).exits(3).prints(",undecided,,,,,,,n4k4-");
    let answered = format!("{LATE}-> 1170\n");
    scratch.pipe("batch -r 17837", &answered).exits(0).says("expects 1170, but the answer is -1");
    scratch.pipe("batch -r 17837 --check", &answered).exits(1);
    scratch.pipe("batch --check", &answered).exits(2).says("--check needs");
}

#[test]
fn impossible_parameters_are_named() {
    let scratch = Scratch::new();
    scratch.run("gen --size 15").exits(2).says("size 15");
    scratch.run("batch --random --size 3..5 --pieces 10").exits(2).says("3×3");
    scratch.run("batch --size 5").exits(2).says("--random");
    scratch
        .run("sweep --red 0.6 --blue 0..0.5:0.25 -o t.csv")
        .exits(2)
        .says("red 0.6 and blue 0.5");
    assert!(!scratch.path("t.csv").exists());
}

#[test]
fn a_sweep_tallies_the_games_of_batch() {
    let scratch = Scratch::new();
    let flags = "--size 7 --pieces 5 --count 9000 --seed 2";
    scratch.run(&format!("sweep {flags} -o tally.csv")).exits(0);
    scratch.run(&format!("batch --random {flags} -o rows.csv")).exits(0);
    let summary = |name: &str| {
        scratch.run(&format!("report {name}.csv -o {name}")).exits(0);
        columns(
            &scratch.read(&format!("{name}/summary.csv")),
            "rules,games,ends,ends_late,loops,undecided",
        )
    };
    assert_eq!(summary("tally"), summary("rows"));
    assert!(summary("tally")[0].starts_with("17780,9000,"));
}

#[test]
fn one_board_keeps_its_colours_and_varies_the_pieces() {
    let scratch = Scratch::new();
    scratch.write("late.txt", LATE);
    let flags = "--board late.txt -k 4..6 --count 30 --seed 1";
    let codes = scratch.run(&format!("gen {flags} --codes")).exits(0).stdout;
    assert!(codes.lines().all(|code| code.contains("-000io909-")));
    assert_eq!(codes.lines().collect::<HashSet<_>>().len(), 30);
    let csv = scratch.run(&format!("batch --random {flags} -r 17780")).exits(0).stdout;
    assert_eq!(
        columns(&csv, "source,game"),
        Vec::from_iter(codes.lines().map(|code| format!("board:1,{code}")))
    );
    scratch.run("gen --board late.txt --size 5").exits(2).says("cannot be used with");
    scratch.run("sweep --board late.txt -o late.txt").exits(2).says("is an input");
    scratch
        .run("hunt -r 17837 --for longest-game --board late.txt --steps 99")
        .exits(0)
        .says("-000io909-");
}

#[test]
fn gen_keeps_the_first_games_with_an_outcome() {
    let scratch = Scratch::new();
    let csv = scratch.run("batch --random --seed 1 --count 300 -r 17837").stdout;
    let rows = columns(&csv, "outcome,judge_answer,game");
    let is_late = |row: &str| row.starts_with("ends,-1,");
    for (outcome, admits) in [
        ("ends", &(|row: &str| row.starts_with("ends")) as &dyn Fn(&str) -> bool),
        ("ends-in-time", &|row| row.starts_with("ends") && !is_late(row)),
        ("ends-late", &is_late),
        ("loops", &|row| row.starts_with("loops")),
    ] {
        let kept =
            scratch.run(&format!("gen --seed 1 --count 5 --codes -r 17837 --outcome {outcome}"));
        let wanted = rows
            .iter()
            .filter(|row| admits(row))
            .take(5)
            .map(|row| row.rsplit(',').next().unwrap());
        assert_eq!(Vec::from_iter(kept.exits(0).stdout.lines()), Vec::from_iter(wanted));
    }
    scratch.run("gen -k 3 -r 17837 --outcome ends").exits(2).says("fewer than 4");
    scratch
        .run("gen -n 2 -k 4 --blue 1 --red 0 -r 17780 --outcome ends")
        .exits(3)
        .says("kept only 0 games");
}

#[test]
fn a_value_means_the_same_on_every_command() {
    let scratch = Scratch::new();
    for (job, lines) in [("gen", 0), ("batch --random", 1), ("sweep", 1)] {
        assert_eq!(
            scratch.run(&format!("{job} --count 0 -o -")).exits(0).stdout.lines().count(),
            lines
        );
    }
    for job in ["man -o", "census -r 17780 n1k1-0-11r --tables", "merge a --tables"] {
        scratch.run(&format!("{job} -")).exits(2).says("standard output");
    }
    let last = format!("gen --first {}", u64::MAX);
    scratch.run(&last).exits(0).prints("12 10");
    scratch.run(&format!("{last} --count 2")).exits(2).says("past the last index");
}

#[test]
fn only_a_file_of_boards_gets_the_hint_about_boards() {
    let scratch = Scratch::new();
    scratch.write("board.txt", "0 0 0 0\n0 1 0 0\n0 0 2 0\n0 0 0 0\n");
    scratch.run("batch board.txt").exits(2).says("use `sweep --board` or `census`");
    for mistyped in ["2 1\n0 7\n0 0\n1 1 1\n", "2 1\n0 1\n0 0\n1 1 9\n"] {
        scratch.write("game.txt", mistyped);
        assert!(!scratch.run("batch game.txt").exits(2).stderr.contains("sweep"), "{mistyped}");
    }
}
