//! A game counts once within what is pooled, and one set never changes another.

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
        scratch.run(&format!("report {order} -o out")).exits(0).says("as 60 results in few.csv");
        assert_eq!(columns(&scratch, "out/summary.csv", "games"), ["107", "107"]);
        assert!(columns(&scratch, "out/sets.csv", "set games").contains(&"few.csv 30".into()));
        let run = scratch.run(&format!("report {order} --by size -o out"));
        run.exits(0).says("Left out 60 results in few.csv");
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
    run.says("tally.csv once").says("results in copy.csv. Each").says("in copy.json: in");
    assert_eq!(columns(&scratch, "out/summary.csv", "games"), ["104", "104", "774144", "774144"]);
}

#[test]
fn of_two_runs_of_the_same_games_the_better_decided_is_kept() {
    for command in ["batch --random", "sweep"] {
        let scratch = Scratch::new();
        let command = format!("{command} -n 9 -k 7 --count 200 --seed 1");
        scratch.run(&format!("{command} --max-turns 50 -o first.csv")).exits(3);
        scratch.run(&format!("{command} -o rerun.csv")).exits(0);
        for order in ["first.csv rerun.csv", "rerun.csv first.csv"] {
            scratch
                .run(&format!("report {order} --name all --name all -o out"))
                .exits(0)
                .says("in first.csv: rerun.csv has");
            assert_eq!(columns(&scratch, "out/sets.csv", "set games undecided"), ["all 200 0"; 2]);
        }
    }
}

#[test]
fn batches_that_overlap_are_counted_once() {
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
            .run(&format!("report {files} --by size -o out"))
            .exits(0)
            .says("has the same games");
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
    for files in ["late.csv few.csv", "joined.csv"] {
        assert_eq!(games(&scratch, files), 300);
    }
    assert!(!scratch.run("report few.csv other.csv -o out").exits(0).stderr.contains("games"));
}

/// How many games a report on these files counts under 17837.
fn games(scratch: &Scratch, files: &str) -> u64 {
    scratch.run(&format!("report {files} -o out")).exits(0);
    let rows = columns(scratch, "out/summary.csv", "rules games");
    rows.iter().filter_map(|row| row.strip_prefix("17837 ")?.parse::<u64>().ok()).sum()
}

#[test]
fn a_folder_that_grew_or_was_spelt_twice_is_one_set() {
    let scratch = Scratch::new();
    let draw = |flags| scratch.run(&format!("gen -n 6 -k 5 --seed 1 {flags}")).stdout;
    scratch.write("own/a.txt", draw("--count 10"));
    scratch.run("batch own -o old.csv").exits(0);
    scratch.write("own/a.txt", draw("--first 8 --count 5") + &draw("--first 3 --count 5"));
    scratch.write("own/b.txt", draw("--first 13 --count 3"));
    scratch.run("batch ./own -o new.csv").exits(0);
    let rows = scratch.read("new.csv");
    scratch.write("twice.csv", rows.clone() + &rows.replace("./own", "own"));
    for (files, count) in [("old.csv new.csv", "own 15"), ("twice.csv --by folder", "own 13")] {
        games(&scratch, files);
        assert_eq!(columns(&scratch, "out/sets.csv", "set games"), [count; 2]);
    }
}

#[test]
fn a_seeds_games_count_once_whether_drawn_tallied_or_read() {
    let scratch = Scratch::new();
    let seed = "-n 7 -k 5 --seed 1";
    scratch.run(&format!("sweep {seed} --count 100 -o sweep.csv")).exits(0);
    scratch.run(&format!("batch --random {seed} --count 150 -o drawn.csv")).exits(0);
    let read = scratch.run(&format!("gen {seed} --count 170")).stdout;
    scratch.pipe("batch -o read.csv", read).exits(0);
    for (files, count) in [
        ("sweep.csv drawn.csv", 150),
        ("drawn.csv sweep.csv --by size", 150),
        ("read.csv sweep.csv", 170),
        ("drawn.csv read.csv", 170),
        ("read.csv drawn.csv sweep.csv", 170),
    ] {
        assert_eq!(games(&scratch, files), count, "{files}");
    }
    // A seed may draw a game again by chance, and a fair sample keeps both draws.
    scratch.run("batch --random -n 1 -k 1 --seed 1 --count 100 -o tiny.csv").exits(0);
    assert_eq!(games(&scratch, "tiny.csv"), 100);
    scratch.pipe("batch -o again.csv", scratch.run("gen -n 1 -k 1 --seed 1 --count 100").stdout);
    for files in ["again.csv", "again.csv tiny.csv --by size"] {
        assert_eq!(games(&scratch, files), 100, "{files}");
    }
}

#[test]
fn results_that_disagree_or_cannot_be_compared_are_refused() {
    let scratch = scratch();
    scratch.write("altered.csv", BATCH.replace("ends,1170", "ends,1171"));
    scratch.write("bare.csv", BATCH.replace(",game,", ",code,"));
    for (file, cause) in [("altered.csv", "different outcomes"), ("bare.csv", "no column `game`")] {
        let run = scratch.run(&format!("report in/batch.csv {file} -o out")).exits(2);
        run.says(cause).says(file).says("batch.csv");
    }
    assert_eq!(games(&scratch, "bare.csv"), 24);
}

#[test]
fn a_set_keeps_the_games_that_another_has_too() {
    let scratch = Scratch::new();
    let draw = |flags| scratch.run(&format!("gen -n 6 -k 4 --seed 1 {flags}")).exits(0).stdout;
    scratch.write("sample/games.txt", draw("--count 1000"));
    scratch.write("ending/games.txt", draw("--count 200 -r 17837 --outcome ends"));
    for folders in ["sample ending", "ending sample"] {
        scratch.run(&format!("batch {folders} -r 17837 -o all.csv")).exits(0);
        assert_eq!(games(&scratch, "all.csv"), 1000);
        let mut sets = columns(&scratch, "out/sets.csv", "set games ends");
        sets.sort();
        assert_eq!(sets, ["ending 200 200", "sample 1000 202"]);
    }
}

#[test]
fn rows_give_the_same_report_whether_or_not_they_are_sorted_and_on_any_threads() {
    let scratch = Scratch::new();
    scratch.run("batch --random -n 3..5 -k 4..5 --count 3000 --seed 1 -o games.csv").exits(0);
    for by in ["file", "red"] {
        // A pipe cannot be read twice, so its rows are always sorted.
        let flags = format!("--by {by} -o");
        scratch.pipe(&format!("report -j 1 {flags} a"), scratch.read("games.csv")).exits(0);
        scratch.run(&format!("report games.csv -j 3 {flags} b")).exits(0);
        for name in super::listing(&scratch, "a").iter().filter(|name| name.ends_with(".csv")) {
            let sorted = scratch.read(&format!("a/{name}")).replace("standard input", "games.csv");
            assert!(sorted == scratch.read(&format!("b/{name}")), "{name}");
        }
    }
}
