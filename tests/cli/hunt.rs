//! `hunt`, and the records that it found.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Scratch, repository};

#[test]
fn an_exact_end_turn_is_found_and_certified() {
    let scratch = Scratch::new();
    for (rules, turn) in [(17837, 1001), (17780, 300)] {
        let flags = format!(
            "-r {rules} -n 8 -k 5 --for end-turn={turn} --seed 1 --steps 1e7 --cert c.json"
        );
        let game = scratch.run(&format!("hunt {flags}")).exits(0).stdout;
        scratch.pipe("validate", &game).exits(0);
        scratch.pipe(&format!("prove -r {rules}"), &game).prints(&format!("ends on turn {turn}\n"));
        scratch.run("verify c.json").exits(0);
    }
}

#[test]
fn the_longest_4x4_game_is_found_by_going_back() {
    let hunt = "hunt -r 17837 -n 4 -k 4 --for longest-game --seed 1 --steps 70000";
    Scratch::new().run(hunt).exits(0).says("ends on turn 1393");
}

#[test]
fn a_seed_and_steps_fix_the_result() {
    let scratch = Scratch::new();
    for goal in ["longest-game", "longest-tail", "longest-period", "rules-differ"] {
        let hunt = |flags: &str| {
            scratch
                .run(&format!(
                    "hunt -r 17837 -n 4 -k 4 --for {goal} --seed 3 --steps 20000 {flags}"
                ))
                .exits(0)
        };
        let (one, many) = (hunt("--threads 1 --simd off"), hunt("--threads 3"));
        assert_eq!((one.stdout, one.stderr), (many.stdout, many.stderr), "{goal}");
    }
}

#[test]
fn a_given_game_is_never_lost() {
    let scratch = Scratch::new();
    scratch.write("late.txt", include_str!("../../examples/late-end.txt"));
    let run = scratch.run("hunt -r 17837 --for longest-game --from late.txt --seconds 0").exits(0);
    assert_eq!(run.stdout, scratch.read("late.txt"));
    scratch
        .run("hunt -r 17837 --for longest-game --from late.txt -o late.txt")
        .exits(2)
        .says("is an input");
}

#[test]
fn a_goal_that_is_missed_or_impossible_says_so() {
    let scratch = Scratch::new();
    scratch
        .run("hunt -r 17780 -n 4 -k 4 --for end-turn=900000 --steps 2000")
        .exits(3)
        .says("no game for");
    scratch.run("hunt -r 17780 -k 3 --for longest-game").exits(2).says("fewer than 4");
    scratch.run("hunt --for longest-game").exits(2).says("--rules");
}

/// Each row's rule set, size and pieces, with its end turn and game.
fn table(csv: &str) -> BTreeMap<[u64; 3], (u64, String)> {
    let row = |line: &str| {
        let cells = Vec::from_iter(line.split(','));
        let number = |at: usize| cells[at].parse::<u64>().unwrap();
        ([0, 1, 2].map(number), (number(3), cells[4].to_owned()))
    };
    csv.lines().skip(1).map(row).collect()
}

/// Each game is legal, has its row's shape, is certified, and is no shorter than on a smaller board.
fn check_table(csv: &str, certificates: &str) {
    let (scratch, table) = (Scratch::new(), table(csv));
    scratch.pipe("export -o games/", csv).exits(0);
    scratch.run("validate games").exits(0);
    scratch.pipe("verify", certificates).exits(0);
    assert_eq!(certificates.lines().count(), table.len());
    for ((&[rules, n, k], (turn, code)), line) in table.iter().zip(certificates.lines()) {
        let claims: Value = serde_json::from_str(line).unwrap();
        assert!(
            claims["rules"] == rules && claims["game"] == **code && claims["end_turn"] == *turn
        );
        assert!(code.starts_with(&format!("n{n}k{k}-")));
        assert!(table.get(&[rules, n - 1, k]).is_none_or(|(smaller, _)| smaller <= turn), "{code}");
    }
}

#[test]
fn a_table_grows_with_the_board_and_a_later_run_only_improves_it() {
    let scratch = Scratch::new();
    let hunt = "hunt --size 4..6 --pieces 4..5 --for longest-game --steps 300";
    scratch.run(&format!("{hunt} --seed 1 -o a.csv --cert a.json")).exits(0);
    check_table(&scratch.read("a.csv"), &scratch.read("a.json"));
    assert_eq!(scratch.run(&format!("{hunt} --seed 1 -j 1")).stdout, scratch.read("a.csv"));

    let longest = "n4k4-00002020-22r21u42d33d";
    let later = scratch.run(&format!("{hunt} --seed 2 --from a.csv --from {longest}")).exits(0);
    let (first, later) = (table(&scratch.read("a.csv")), table(&later.stdout));
    assert_eq!((first.len(), later.len()), (12, 12));
    assert!(first.iter().all(|(cell, (turn, _))| later[cell].0 >= *turn));
    assert!(later[&[17837, 5, 5]].0 >= 1393);

    scratch.run("hunt -n 4..5 -k 4 --for longest-tail").exits(2).says("only for longest-game");
    scratch.run("hunt -n 4..15 -k 4 --for longest-game").exits(2).says("14");
    scratch.run("hunt -n 4..5 -k 4 --for longest-game --steps 0").exits(3).says("has gaps");
}

#[test]
fn a_smaller_game_to_start_from_is_enlarged() {
    let scratch = Scratch::new();
    let hunt = "hunt -r 17837 --for longest-game --from n4k4-00002020-22r21u42d33d --steps 0";
    let game = scratch.run(&format!("{hunt} -n 5 -k 10")).exits(0).says("ends on turn 1393").stdout;
    assert!(game.starts_with("5 10\n"));
    scratch.pipe("validate", game).exits(0);
    scratch.run(&format!("{hunt} -n 4 -k 10")).exits(2).says("cannot be made to fit");
    scratch.run(&format!("{hunt} -n 3")).exits(2).says("cannot be made to fit");
}

#[test]
fn every_size_of_the_judge_has_a_certified_record() {
    let read = |name: &str| std::fs::read_to_string(repository("reports").join(name)).unwrap();
    let csv = read("records/records.csv");
    check_table(&csv, &read("records/certificates.json"));
    let (table, readme) = (table(&csv), read("records/README.md").replace([',', '*'], ""));
    for (rules, n) in [17780, 17837].into_iter().flat_map(|it| (4..=12).map(move |n| (it, n))) {
        let turns = String::from_iter((4..=10).map(|k| format!(" {} |", table[&[rules, n, k]].0)));
        assert!(readme.contains(&format!("| {n} |{turns}\n")), "{rules}, {n}");
    }

    // Only a census of every game proves that none is longer.
    let proved = [17780, 17837].map(|rules| {
        let census: Value = serde_json::from_str(&read(&format!("all-4x4/{rules}.json"))).unwrap();
        format!("{rules},4,4,{},{},true", census["longest_game"], table[&[rules, 4, 4]].1)
    });
    assert_eq!(Vec::from_iter(csv.lines().skip(1).filter(|row| !row.ends_with(",false"))), proved);
}

#[test]
fn a_game_to_start_from_that_outlasts_the_budget_is_refused() {
    let hunt = "hunt -r 17837 --for longest-game --from n4k4-000io909-13r42r23l43u --steps 100";
    Scratch::new().run(&format!("{hunt} --max-turns 100")).exits(2).says("n4k4-000io909");
}

#[test]
fn a_table_with_gaps_is_printed_and_leaves_an_earlier_one() {
    let (scratch, earlier) = (Scratch::new(), "rules,n,k,end_turn,game\n1,2,3,4,5\n");
    scratch.write("t.csv", earlier);
    let hunt = "hunt -r 17837 -n 4..5 -k 4 --for longest-game --steps 0 -o t.csv --from";
    let game = "n5k4-c990000000-44r11d42d12r";
    let run = scratch.run(&format!("{hunt} {game}")).exits(3).says("t.csv is left as it was");
    assert_eq!(run.stdout, format!("rules,n,k,end_turn,game\n17837,5,4,2084,{game}\n"));
    assert_eq!(scratch.read("t.csv"), earlier);
}
