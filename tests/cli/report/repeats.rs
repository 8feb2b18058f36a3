//! No game is counted twice.

use super::{BATCH, CENSUS, columns, scratch};
use crate::support::Scratch;

#[test]
fn the_largest_tally_of_a_seed_is_kept() {
    let scratch = Scratch::new();
    for (name, count, seed) in [("few", 30, 1), ("many", 100, 1), ("other", 7, 2)] {
        scratch
            .run(&format!("sweep -n 5 -k 5 --count {count} --seed {seed} -o {name}.csv"))
            .exits(0);
    }
    for order in ["few.csv many.csv other.csv", "other.csv many.csv few.csv"] {
        scratch
            .run(&format!("report {order} -o out"))
            .exits(0)
            .says("Left out 60 results in few.csv");
        assert_eq!(columns(&scratch, "out/summary.csv", "games"), ["107", "107"]);
        assert!(scratch.read("out/index.html").contains("Left out 60"));
    }
    let joined = ["few.csv", "other.csv", "other.csv"].map(|name| scratch.read(name)).concat();
    scratch.pipe("report - -o out", joined).exits(0).says("Left out 14");
    assert_eq!(columns(&scratch, "out/summary.csv", "games"), ["37", "37"]);
}

#[test]
fn a_copy_counts_once() {
    let scratch = scratch();
    scratch.write("copy.csv", BATCH.replace('\n', "\r\n").replace("stdin,", "elsewhere,"));
    scratch.write("copy.json", CENSUS);
    let run = scratch.run("report in in/tally.csv copy.csv copy.json -o out").exits(0);
    run.says("tally.csv once").says("in copy.csv: in").says("repeats census 1");
    assert_eq!(columns(&scratch, "out/summary.csv", "games"), ["104", "104", "774144", "774144"]);
}

#[test]
fn of_two_runs_of_the_same_games_the_better_decided_is_kept() {
    let scratch = Scratch::new();
    for command in ["batch --random", "sweep"] {
        let command = format!("{command} -n 9 -k 7 --count 200 --seed 1");
        scratch.run(&format!("{command} --max-turns 50 -o first.csv")).exits(3);
        scratch.run(&format!("{command} -o rerun.csv")).exits(0);
        for order in ["first.csv rerun.csv", "rerun.csv first.csv"] {
            scratch.run(&format!("report {order} -o out")).exits(0).says("leaves fewer undecided");
            assert_eq!(
                columns(&scratch, "out/sets.csv", "set games undecided"),
                ["rerun.csv 200 0"; 2]
            );
        }
    }
}

#[test]
fn batches_that_overlap_are_counted_once_or_refused() {
    let scratch = Scratch::new();
    for (name, flags) in [
        ("few", "--seed 1 --count 200"),
        ("many", "--seed 1 --count 300"),
        ("half", "--seed 1 --count 200 --rules 17837"),
        ("other", "--seed 2 --count 200"),
    ] {
        scratch.run(&format!("batch --random -n 5 -k 5 {flags} -o {name}.csv")).exits(0);
    }
    for (files, games) in
        [("few.csv half.csv", 200), ("half.csv few.csv", 200), ("few.csv other.csv many.csv", 500)]
    {
        scratch
            .run(&format!("report {files} -o out"))
            .exits(0)
            .says("Left out 200 results under 17837");
        assert_eq!(
            columns(&scratch, "out/summary.csv", "games"),
            [games.to_string(), games.to_string()]
        );
        let settings = columns(&scratch, "out/settings.csv", "games");
        assert_eq!(
            settings.iter().map(|games| games.parse::<u64>().unwrap()).sum::<u64>(),
            2 * games
        );
        assert!(scratch.path("out/paired.csv").exists());
    }
    // The last 101 games share just one with the first 200.
    let many = scratch.read("many.csv");
    let (header, rows) = many.split_once('\n').unwrap();
    let late: Vec<_> = [header].into_iter().chain(rows.lines().rev().take(202)).collect();
    scratch.write("late.csv", late.join("\n"));
    scratch.write("joined.csv", scratch.read("few.csv") + &many);
    scratch.run("report late.csv few.csv -o no").exits(2).says("in both few.csv and late.csv");
    scratch.run("report joined.csv -o no").exits(2).says("in joined.csv more than once");
    assert!(!scratch.path("no").exists());
    assert!(!scratch.run("report few.csv other.csv -o out").exits(0).stderr.contains("games"));
}
