//! The test data that `suite` writes, and its audit of other data.

use std::collections::BTreeMap;
use std::path::PathBuf;

use stackloop::{Game, Outcome};

use super::programs::{misreadings, passes};
use crate::support::Scratch;

/// The solver's faults that the suite has no model of.
const UNLISTED: &str = "
    rows=11 columns=11 pieces=9 capacity=4 capacity=5 board-transposed row-for-column
    reverse-order blue-start-whitened stuck-on-blue held-blue-is-open
    bounce-only-turns edge-only-turns blocked-always-reverses red-lands-underneath
    red-ignored-after-edge red-ignored-from-red red-ignored-for-three red-ignored-when-held
    only-last-mover-checked unchecked-after-blue unchecked-on-red unchecked-on-red-after-edge
    no-change-means-loop loops-ignore-order loops-ignore-direction patience=50 returns-the-answer
    limit=100 limit=500 limit=1024 limit=10000";

/// The names and contents of a folder's files.
fn files(scratch: &Scratch, folder: &str) -> BTreeMap<String, String> {
    let names = std::fs::read_dir(scratch.path(folder)).unwrap();
    names
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name != ".stackloop-suite")
        .map(|name| (name.clone(), scratch.read(&format!("{folder}/{name}"))))
        .collect()
}

fn catches_listed_and_unlisted_faults(rules: &str, more_faults: &str) {
    let scratch = Scratch::new();
    scratch.run(&format!("suite -r {rules} -o test")).exits(0);
    let names = files(&scratch, "test").into_keys().filter(|name| name.ends_with(".in"));
    let inputs: Vec<PathBuf> = names.map(|name| scratch.path("test").join(name)).collect();
    let failures = |arguments: &str, enough| {
        inputs.iter().filter(|input| !passes(arguments, input)).take(enough).count()
    };
    assert_eq!(failures(rules, 1), 0);
    for (arguments, _) in misreadings(rules) {
        assert_eq!(failures(&arguments, 3), 3, "{arguments}");
    }
    let unlisted = UNLISTED.split_whitespace().chain(more_faults.split_whitespace());
    let missed: Vec<_> = unlisted.filter(|it| failures(&format!("{rules} {it}"), 1) == 0).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn catches_listed_and_unlisted_faults_under_17780() {
    catches_listed_and_unlisted_faults("17780", "bottoms-fixed-per-turn");
}

#[test]
fn catches_listed_and_unlisted_faults_under_17837() {
    catches_listed_and_unlisted_faults("17837", "");
}

#[test]
fn the_manifest_is_true_and_the_corners_are_covered() {
    for rules in ["17780", "17837"] {
        let scratch = Scratch::new();
        scratch.run(&format!("suite -r {rules} -o test --layout kattis")).exits(0);
        let (mut outcomes, mut shapes) = (Vec::new(), Vec::new());
        for row in csv::Reader::from_path(scratch.path("test/manifest.csv")).unwrap().deserialize()
        {
            let row: BTreeMap<String, String> = row.unwrap();
            let game: Game = row["game"].parse().unwrap();
            let outcome = stackloop::decide(&game, rules.parse().unwrap()).outcome();
            let answer = outcome.judge_answer().unwrap().to_string();
            assert_eq!(scratch.read(&format!("test/{}.in", row["name"])), game.to_string());
            assert_eq!(scratch.read(&format!("test/{}.ans", row["name"])), format!("{answer}\n"));
            assert_eq!(row["judge_answer"], answer);
            assert!(!row["purpose"].is_empty());
            outcomes.push(outcome);
            shapes.push((game.board().size(), game.piece_count()));
        }
        assert_eq!(files(&scratch, "test").len(), 2 * outcomes.len() + 1);
        assert!(
            [1, 999, 1000, 1001].iter().all(|&turn| outcomes.contains(&Outcome::Ends { turn }))
        );
        assert!(outcomes.iter().any(|outcome| matches!(outcome, Outcome::Ends { turn: 1002.. })));
        assert!(outcomes.iter().any(|outcome| matches!(outcome, Outcome::Loops { .. })));
        assert!([(4, 4), (4, 10), (12, 4), (12, 10)].iter().all(|shape| shapes.contains(shape)));
        let count = outcomes.len();
        scratch.run("validate test").exits(0).prints(&format!("{count} of {count} inputs valid"));
    }
}

#[test]
fn a_seed_gives_one_suite_which_replaces_an_earlier_one_whole() {
    let scratch = Scratch::new();
    scratch.write("a/.gitkeep", "");
    scratch.write("b/.gitkeep", "");
    scratch.run("suite -r 17837 -o a").exits(0);
    scratch.run("suite -r 17837 -o b --seed 2").exits(0);
    assert_ne!(files(&scratch, "a"), files(&scratch, "b"));
    scratch.run("suite -r 17837 -o b").exits(0).says("replaced");
    assert_eq!(files(&scratch, "a"), files(&scratch, "b"));
}

#[test]
fn a_folder_with_anything_else_in_it_is_left_alone() {
    let scratch = Scratch::new();
    scratch.run("suite -r 17837 -o edited").exits(0);
    let first = files(&scratch, "edited").into_keys().next().unwrap();
    for (folder, name) in [("edited", &*first), ("own", "1.in"), ("listed", "manifest.csv")] {
        scratch.write(&format!("{folder}/{name}"), "mine\n");
        let before = files(&scratch, folder);
        scratch.run(&format!("suite -r 17780 -o {folder}")).exits(2).says(name);
        assert_eq!(files(&scratch, folder), before);
    }
}

#[test]
fn an_audit_names_what_gets_through_and_the_answers_that_are_wrong() {
    let scratch = Scratch::new();
    scratch.run("suite -r 17837 -o test").exits(0);
    let audit = || scratch.run("suite -r 17837 --audit test");
    audit().exits(0).prints("0 of 21 misreadings let through").prints("answers: 0 wrong");

    let all = files(&scratch, "test");
    let on_turn = |turn: &'static str| {
        let answers = all.iter().filter(move |(_, content)| content.trim() == turn);
        answers.map(|(name, _)| scratch.path("test").join(name))
    };
    std::fs::write(on_turn("999").next().unwrap(), "998\n").unwrap();
    audit().exits(1).prints("answers: 1 wrong").says("expects 998, but the answer is 999");

    for answer in on_turn("999").chain(on_turn("1000")) {
        std::fs::remove_file(answer.with_extension("in")).unwrap();
        std::fs::remove_file(answer).unwrap();
    }
    let run = audit().exits(1).prints("answers: 0 wrong");
    let is_limit = |line: &&str| line.contains("turn 1000 gets -1");
    assert!(run.stdout.lines().find(is_limit).unwrap().starts_with("let through"));
}

#[test]
fn an_audit_of_nothing_is_refused() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("empty")).unwrap();
    scratch.run("suite -r 17837 --audit empty").exits(2);
    scratch.run("suite -r 17837").exits(2).says("--audit");
}

#[test]
fn the_manifest_can_lie_outside_the_folder() {
    let scratch = Scratch::new();
    let run = scratch.run("suite -r 17837 -o test").exits(0);
    assert!(run.stdout.lines().last().unwrap().contains("--manifest PATH"));
    let mut all = files(&scratch, "test");
    let manifest = all.remove("manifest.csv").unwrap();
    for seed in [1, 2, 1] {
        scratch.run(&format!("suite -r 17837 -o test --manifest list.csv --seed {seed}")).exits(0);
    }
    assert_eq!((files(&scratch, "test"), &scratch.read("list.csv")), (all.clone(), &manifest));
    scratch.run("suite -r 17780 -o test --manifest absent/list.csv").exits(2);
    assert_eq!(files(&scratch, "test"), all);
    assert_eq!(scratch.run("suite -r 17837 -o piped --manifest -").exits(0).stdout, manifest);
    scratch.run("suite -r 17837 -o -").exits(2).says("name a folder");
    assert!(!scratch.path("-").exists());
}

#[test]
fn a_count_keeps_the_most_useful_tests_or_adds_random_ones() {
    let scratch = Scratch::new();
    for (count, tests, is_enough) in
        [("0", 0, false), ("1", 1, false), ("10", 10, true), ("1e2", 100, true)]
    {
        let run = scratch.run(&format!("suite -r 17837 -o test --count {count}")).exits(0);
        assert_eq!(files(&scratch, "test").len(), 2 * tests + 1);
        assert_eq!(run.stdout.contains("each of 21 known misreadings fails"), is_enough);
        assert_eq!(scratch.run("suite -r 17837 --audit test").status == 0, is_enough);
    }
    scratch.run("validate test").exits(0);
    scratch.run("suite -r 17837 -o test --count 1e9").exits(2).says("at most 10,000");
}

/// A limit on the size of files stands in for a full disk. One block takes a test but no manifest.
#[cfg(unix)]
#[test]
fn a_suite_that_cannot_be_written_leaves_the_earlier_one_whole() {
    let scratch = Scratch::new();
    scratch.run("suite -r 17837 -o test").exits(0);
    let before = files(&scratch, "test");
    for blocks in [0, 1] {
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" suite -r 17780 -o test");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_stackloop")]).current_dir(scratch.path(""));
        crate::support::finish(&mut shell, b"").exits(2).says("cannot write");
        assert_eq!(files(&scratch, "test"), before);
    }
    scratch.run("suite -r 17780 -o test").exits(0).says("replaced");
}
