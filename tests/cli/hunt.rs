//! `hunt`, and the records that it found.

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

#[test]
fn every_record_is_legal_certified_and_in_the_table() {
    let (scratch, folder) = (Scratch::new(), repository("reports/records"));
    let read = |name: String| std::fs::read_to_string(folder.join(name)).unwrap();
    let table = read("README.md".into()).replace(',', "");
    let names = std::fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let stems: Vec<String> =
        names.filter_map(|name| name.strip_suffix(".txt").map(String::from)).collect();
    assert_eq!(stems.len(), 6);
    for stem in stems {
        let (game, line) = (read(format!("{stem}.txt")), read(format!("{stem}.cert.json")));
        scratch.pipe("validate", &game).exits(0);
        scratch.pipe("verify", &line).exits(0);
        let claims: Value = serde_json::from_str(&line).unwrap();
        let game: stackloop::Game = game.parse().unwrap();
        assert_eq!(claims["game"], game.code());
        let (rules, n, k) = (&claims["rules"], game.board().size(), game.piece_count());
        assert_eq!(stem, format!("{rules}-n{n}-k{k}-longest-game"));
        assert!(
            table.contains(&format!("| {rules} | {n} | {k} | {} |", claims["end_turn"])),
            "{stem}"
        );
    }
}
