//! Sets of games, the parameters that vary, and what a report may claim about them.

use std::collections::BTreeMap;

use super::columns;
use crate::support::Scratch;

/// A batch of three folders of 60 games.
fn folders() -> Scratch {
    let scratch = Scratch::new();
    for (folder, flags) in [("open", "-n 8"), ("walled", "-n 8 --blue 0.4"), ("small", "-n 4")] {
        let games = scratch.run(&format!("gen {flags} -k 8 --count 60 --seed 1")).exits(0).stdout;
        scratch.write(&format!("sets/{folder}/games.txt"), games);
    }
    scratch.run("batch sets -o all.csv").exits(0);
    scratch
}

fn findings(scratch: &Scratch) -> String {
    scratch.read("out/report.md").split("\n## ").nth(1).unwrap().into()
}

#[test]
fn each_split_counts_what_the_rows_say() {
    let scratch = folders();
    let rows = columns(&scratch, "all.csv", "source n rules outcome");
    for (flag, name) in [
        (
            "",
            (|row| row[0].replace("games.txt", "").replace('\\', "/").trim_end_matches('/').into())
                as fn(&[&str]) -> String,
        ),
        ("--by source", |row| row[0].into()),
        ("--by size", |row| format!("{0}×{0}", row[1])),
        ("--by pieces", |_| "8 pieces".into()),
        ("--by file", |_| "all.csv".into()),
    ] {
        let mut expected: BTreeMap<String, [u32; 2]> = BTreeMap::new();
        for row in &rows {
            let row: Vec<_> = row.split(' ').collect();
            let [games, ends] = expected.entry(format!("{} {}", name(&row), row[2])).or_default();
            (*games, *ends) = (*games + 1, *ends + u32::from(row[3] == "ends"));
        }
        let expected: Vec<_> =
            expected.iter().map(|(set, [n, ends])| format!("{set} {n} {ends}")).collect();
        scratch.run(&format!("report all.csv {flag} -o out")).exits(0);
        assert_eq!(columns(&scratch, "out/sets.csv", "set rules games ends"), expected, "{flag}");
        assert_eq!(columns(&scratch, "out/summary.csv", "of games"), ["sample 180"; 2]);
    }
    scratch.run("report all.csv --by blue -o out").exits(0);
    assert!(columns(&scratch, "out/sets.csv", "set").contains(&"40% blue".into()));
}

#[test]
fn sets_take_names_and_those_of_one_name_are_pooled() {
    let scratch = folders();
    scratch.run("report all.csv --name =a<b> --name 4x4 --name =a<b> -o out").exits(0);
    let sets = columns(&scratch, "out/sets.csv", "set games");
    assert_eq!(sets, ["'=a<b> 120", "'=a<b> 120", "4x4 60", "4x4 60"]);
    assert!(scratch.read("out/survival-17837.svg").contains("=a&#60;b&#62;"));
    let ends = columns(&scratch, "out/sets.csv", "ends_share");
    let difference = &columns(&scratch, "out/differences.csv", "ends_difference")[0];
    let [a, b, difference] = [&ends[0], &ends[2], difference].map(|x| x.parse::<f64>().unwrap());
    assert!((b - a - difference).abs() < 1e-8);
    scratch.run("report all.csv --name – --name – --name – -o out").exits(0);
    scratch.run("report all.csv --name one -o out").exits(2).says("small").says("once for each");
}

#[test]
fn a_sweep_and_a_batch_in_any_order_have_the_same_paired_counts() {
    let scratch = Scratch::new();
    let games = "-n 6 -k 6 --count 300 --seed 3";
    scratch.run(&format!("sweep {games} -o sweep.csv")).exits(0);
    let batch = scratch.run(&format!("batch --random {games}")).exits(0).stdout;
    let mut lines: Vec<_> = batch.lines().collect();
    let ends = |row: &str| row.contains(",ends,");
    let count =
        |case| lines[1..].chunks(2).filter(|two| (ends(two[0]), ends(two[1])) == case).count();
    let expected = [(true, true), (true, false), (false, true), (false, false)].map(count);
    lines[1..].sort_by_key(|row| row.split(',').nth(2));
    scratch.write("sorted.csv", lines.join("\n"));
    for file in ["sweep.csv", "sorted.csv"] {
        scratch.run(&format!("report {file} -o out")).exits(0);
        let found = columns(&scratch, "out/paired.csv", "both only_17780 only_17837 neither");
        assert_eq!(found, [expected.map(|count| count.to_string()).join(" ")]);
    }
    scratch.pipe("report -o out", super::TALLY).exits(0);
    assert!(!scratch.path("out/paired.csv").exists());
}

#[test]
fn every_parameter_that_varies_has_its_curves_its_row_and_its_map() {
    let scratch = Scratch::new();
    scratch
        .run("sweep -n 6 -k 6 --red 0..0.5:0.1 --blue 0..0.5:0.1 --count 60 --seed 1 -o g.csv")
        .exits(0);
    scratch.run("report g.csv -o out").exits(0);
    for plot in ["red-density", "blue-density", "ends-by-red-and-blue"] {
        assert_eq!(columns(&scratch, &format!("out/{plot}-17837.csv"), "games").len(), 36);
    }
    let page = scratch.read("out/report.md");
    assert!(page.contains("\n| red density | ") && page.contains("\n| blue density | "));
    assert!(findings(&scratch).contains("changes with the blue density"));
}

#[test]
fn a_finding_tells_a_trough_in_the_figures_of_the_table() {
    let scratch = Scratch::new();
    scratch.run("sweep -r 17837 --red 0,0.5,0.9 --count 1500 --seed 1 -o red.csv").exits(0);
    scratch.run("report red.csv -o out").exits(0);
    let findings = findings(&scratch);
    let page = scratch.read("out/report.md");
    let rows = page.lines().filter(|line| line.contains("| 17837 | 1,500 |"));
    let shares: Vec<_> =
        rows.map(|row| row.split(" | ").find(|cell| cell.ends_with('%')).unwrap()).collect();
    let [first, trough, _] = shares[..] else { panic!("{findings}") };
    let course = format!("lowest with 50% red ({trough}), and highest with 0% red ({first})");
    assert!(findings.contains(&course), "{findings}");
    assert!(findings.contains("The worst setting is 0% red, where"), "{findings}");
    assert!(!page.contains("Undecided") && !page.contains("Errors"));
}

#[test]
fn a_rule_set_whose_games_all_loop_is_still_drawn() {
    let scratch = Scratch::new();
    let rows = "rules,outcome,end_turn,tail,period\n17780,loops,,0,1\n17837,ends,5,,\n";
    scratch.pipe("report -o out", rows).exits(0);
    assert!(
        columns(&scratch, "out/survival.csv", "rules turn share")
            .contains(&"17780 1001 1.0".into())
    );
    assert!(scratch.read("out/end-turns.svg").contains("17780: bottom pieces move (none)"));
}

#[test]
fn nothing_claims_what_a_budget_forced() {
    let scratch = Scratch::new();
    scratch.run("batch --random -r 17837 --count 300 --seed 1 --max-turns 200 -o cut.csv").exits(3);
    scratch.run("report cut.csv -o out").exits(0);
    let page = scratch.read("out/report.md");
    for claim in ["proved by turn 1000", "By turn 1000", "cap of 1000", "A cap", "100%"] {
        assert!(!page.contains(claim), "{claim}");
    }
    assert!(findings(&scratch).contains("Under 17837, at least "));
    let bounds = &columns(&scratch, "out/sets.csv", "ends_low ends_high")[0];
    let percents =
        bounds.split(' ').map(|bound| format!("{:.1}%", 100.0 * bound.parse::<f64>().unwrap()));
    assert!(page.contains(&Vec::from_iter(percents).join(" | ")), "{bounds}");
    let turns = columns(&scratch, "out/survival.csv", "turn");
    assert!(turns.last().unwrap().parse::<u64>().unwrap() <= 201);
    let proved = columns(&scratch, "out/proofs-17837.csv", "share");
    assert!(proved.last().unwrap().parse::<f64>().unwrap() < 0.5);
}

#[test]
fn a_fixed_board_has_its_own_summary_and_may_join_a_set() {
    let scratch = Scratch::new();
    let (first, second) = ("--board n4k1-000io909-11r", "--board n4k1-00000000-11r");
    for (name, command) in [
        ("a", format!("sweep {first} --seed 1")),
        ("b", format!("batch --random {first} --seed 2")),
        ("c", format!("sweep {second} --seed 1")),
        ("d", "sweep -n 4 --seed 1".into()),
    ] {
        scratch.run(&format!("{command} -k 5 -r 17837 --count 40 -o {name}.csv")).exits(0);
    }
    let files = "a.csv b.csv c.csv d.csv";
    scratch.run(&format!("report {files} --by pieces -o out")).exits(0);
    assert_eq!(
        columns(&scratch, "out/summary.csv", "of games"),
        ["sample 40", "board 1 80", "board 2 40"]
    );
    scratch.run("report a.csv b.csv c.csv --name x --name x --name y -o out").exits(0);
    assert_eq!(
        columns(&scratch, "out/sets.csv", "games board"),
        ["80 n4k1-000io909-11r", "40 n4k1-00000000-11r"]
    );
    scratch.run("report a.csv c.csv --name x --name x -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "games boards interval_over"), ["80 2 games"]);
}

#[test]
fn a_curve_over_a_counted_colour_holds_the_other_still() {
    let scratch = Scratch::new();
    for (folder, red, blue, seed) in
        [("a", 0.2, 0.1, 11), ("b", 0.2, 0.35, 12), ("c", 0.22, 0.1, 13)]
    {
        let flags = format!("-n 8 -k 6 --red {red} --blue {blue} --seed {seed} --count 2000");
        scratch.write(&format!("{folder}/games.txt"), scratch.run(&format!("gen {flags}")).stdout);
    }
    scratch.run("batch a b c -r 17837 -o all.csv").exits(0);
    for split in ["folder", "file"] {
        scratch.run(&format!("report all.csv --by {split} -o out")).exits(0);
        let file =
            if split == "file" { "out/red-density.csv" } else { "out/red-density-17837.csv" };
        let blues = columns(&scratch, file, "set blue");
        let blues = blues.iter().map(|row| row.split_once(' ').unwrap());
        let blues = Vec::from_iter(blues.map(|(set, blue)| (set, blue.parse::<f64>().unwrap())));
        assert!(
            blues.windows(2).all(|two| two[0].0 != two[1].0 || (two[0].1 - two[1].1).abs() < 0.05)
        );
        // Nobody chose these colours, so no sentence says what they do.
        let findings = findings(&scratch);
        assert!(!findings.contains("density") && findings.contains("may have been picked"));
    }
}

#[test]
fn the_cap_is_measured_against_the_games_that_end() {
    let scratch = Scratch::new();
    scratch.run("batch --random -r 17837 --count 500 --seed 1 -o games.csv").exits(0);
    scratch.run("report games.csv -o out").exits(0);
    let turns = columns(&scratch, "games.csv", "end_turn");
    let mut turns = Vec::from_iter(turns.iter().filter_map(|turn| turn.parse::<u64>().ok()));
    turns.sort();
    let missed = turns.iter().filter(|&&turn| turn > 1000).count() as f64 / turns.len() as f64;
    let found = &columns(&scratch, "out/sets.csv", "missed_by_cap_share")[0];
    assert!((found.parse::<f64>().unwrap() - missed).abs() < 1e-8);
    // From 299 endings to 472, only the last of them bounds the 99th percentile.
    let needed = (2995 * 500_usize).div_ceil(turns.len()).next_multiple_of(100);
    assert_eq!(
        columns(&scratch, "out/caps.csv", "catches cap games_needed")[..2],
        [format!("0.99 {} ", turns.last().unwrap()), format!("0.999  {needed}")]
    );
}

#[test]
fn a_name_that_does_not_decode_is_refused_and_any_other_stays_well_formed() {
    let scratch = Scratch::new();
    let batch = super::BATCH.replace("stdin,", "열린/a.txt,");
    scratch.write("korean.csv", encoding_rs::EUC_KR.encode(&batch).0);
    scratch.run("report korean.csv -o out").exits(2).says("--encoding");
    scratch.run("report korean.csv --by file -o out").exits(0);
    scratch.run("report korean.csv --name open -o out").exits(0);
    scratch.run("report korean.csv --by folder --encoding euc-kr -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "set"), ["열린"; 2]);
    scratch.pipe("report --name a\u{ffff}b -o out", super::TALLY).exits(0);
    assert!(scratch.read("out/survival.svg").contains("a\u{fffd}b"));
}

#[test]
fn a_backslash_separates_folders_only_in_results_from_windows() {
    let scratch = Scratch::new();
    let sets = |first: &str, second: &str| {
        let rows = super::BATCH.replacen("stdin,", &format!("{first},"), 10);
        scratch.pipe("report -o out", rows.replace("stdin,", &format!("{second},"))).exits(0);
        let mut sets = columns(&scratch, "out/sets.csv", "set");
        sets.dedup();
        sets
    };
    assert_eq!(sets(r"own\a\1.txt", r".\own\b\1.txt"), ["own/a", "own/b"]);
    if cfg!(unix) {
        assert_eq!(sets(r"own/a\1.txt", "own/2.txt").len(), 1);
        assert_eq!(sets(r"a\1.txt", "2.txt").len(), 1);
    }
    // The quote that guards a spreadsheet is in the CSV files, and in no sentence.
    assert_eq!(sets("'=a/1.txt", "'-b/1.txt"), ["'=a", "'-b"]);
    assert!(!scratch.read("out/report.md").contains("'=a"));
}

#[cfg(target_os = "linux")]
#[test]
fn folders_that_are_named_in_another_encoding_are_told_apart() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    for (name, code) in [("열린", "n2k1-00-11r"), ("막힌", "n2k1-00-11d")] {
        let name = encoding_rs::EUC_KR.encode(name).0;
        let folder = scratch.path("sets").join(std::ffi::OsStr::from_bytes(&name));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("1.txt"), code).unwrap();
    }
    scratch.run("batch sets -r 17837 -o all.csv").exits(0);
    scratch.run("report all.csv --name closed --name open -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "set games"), ["closed 1", "open 1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn files_of_results_that_are_named_in_another_encoding_are_told_apart() {
    use std::os::unix::ffi::OsStrExt;

    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("in")).unwrap();
    for (seed, name) in [(1, b"\xbf.csv"), (2, b"\xc0.csv")] {
        let tally = scratch.run(&format!("sweep -r 17780 --count 10 --seed {seed}")).stdout;
        std::fs::write(scratch.path("in").join(std::ffi::OsStr::from_bytes(name)), tally).unwrap();
    }
    scratch.run("report in -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "set games"), ["in/%BF.csv 10", "in/%C0.csv 10"]);
}

/// A folder with a batch in `a.csv`, and a sweep of the same parameters in `b.csv`.
fn with_batch_and_sweep() -> Scratch {
    let (scratch, games) = (Scratch::new(), "-r 17837 -n 12 -k 10 --count 500");
    scratch.run(&format!("batch --random {games} --seed 1 -o a.csv")).exits(0);
    scratch.run(&format!("sweep {games} --seed 2 -o b.csv")).exits(0);
    scratch
}

#[test]
fn no_worst_setting_is_named_if_a_batch_and_a_sweep_have_the_same() {
    let scratch = with_batch_and_sweep();
    scratch.run("report a.csv b.csv --name all --name all -o out").exits(0);
    let page = scratch.read("out/report.md");
    assert!(page.contains("really end") && !page.contains("worst setting is"), "{page}");
}

#[test]
fn the_worst_setting_has_the_games_of_both_a_batch_and_a_sweep() {
    let scratch = with_batch_and_sweep();
    scratch.run("sweep -r 17837 -n 12 -k 3 --count 50 --seed 3 -o c.csv").exits(0);
    scratch.run("report a.csv b.csv --name all --name all -o alone").exits(0);
    scratch.run("report a.csv b.csv c.csv --name all --name all --name all -o out").exits(0);
    let (alone, page) = (scratch.read("alone/report.md"), scratch.read("out/report.md"));
    let share = alone.split_once("really end (").unwrap().1.split_once(')').unwrap().0;
    assert!(page.contains(&format!("worst setting is 10 pieces, where {share} do")), "{page}");
}

#[test]
fn a_batch_is_not_named_as_the_worst_setting_where_only_the_colours_of_sweeps_vary() {
    let (scratch, games) = (Scratch::new(), "-r 17837 -n 12 -k 10 --red 0.2 --count 500");
    scratch.run(&format!("batch --random {games} --blue 0.1 --seed 1 -o a.csv")).exits(0);
    scratch.run(&format!("sweep {games} --blue 0.15,0.2 --seed 2 -o b.csv")).exits(0);
    scratch.run("report b.csv -o alone").exits(0);
    scratch.run("report a.csv b.csv --name all --name all -o out").exits(0);
    assert!(scratch.read("alone/report.md").contains("worst setting is"));
    let page = scratch.read("out/report.md");
    assert!(page.contains("really end") && !page.contains("worst setting is"), "{page}");
}
