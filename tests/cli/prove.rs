//! `solve`, `prove` and `verify`.

use serde_json::{Value, json};

use crate::support::Scratch;

const LATE: &str = include_str!("../../examples/late-end.txt");
const CORRIDORS: &str = include_str!("../../examples/corridors.txt");

#[test]
fn solve_prints_only_the_judges_answers() {
    let games = [
        include_str!("../data/edges/17837-ends-on-999.txt"),
        include_str!("../data/edges/17837-ends-on-1000.txt"),
        include_str!("../data/edges/17837-ends-on-1001.txt"),
        CORRIDORS,
    ];
    let run = Scratch::new().pipe("solve --rules 17837", games.concat()).exits(0);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("999\n1000\n-1\n-1\n", ""));
    Scratch::new().pipe("solve", LATE).exits(2).says("--rules");
}

#[test]
fn prove_says_what_the_judge_hides() {
    let run = Scratch::new().pipe("prove", LATE).exits(0);
    run.prints("17780: loops for ever, with tail 4 and period 12")
        .prints("17837: ends on turn 1170")
        .prints("-1, which hides this later ending");
}

#[test]
fn json_is_keyed_like_the_csv() {
    let scratch = Scratch::new();
    let row: Value =
        serde_json::from_str(&scratch.pipe("prove --json -r 17780", CORRIDORS).exits(0).stdout)
            .unwrap();
    for column in scratch.pipe("batch", CORRIDORS).stdout.lines().next().unwrap().split(',') {
        assert!(row.get(column).is_some(), "{column}");
    }
    let found = ["rules", "outcome", "tail", "period", "method", "proved_at"].map(|key| &row[key]);
    assert_eq!(json!(found), json!([17780, "loops", 0, 55440, "groups", 22]));

    let by_code = scratch
        .run(&format!("prove --json -r 17780 --method hash {}", row["game"].as_str().unwrap()));
    by_code.exits(0).prints(r#""period":55440,"method":"hash","proved_at":55440"#);
}

#[test]
fn a_spent_budget_is_undecided() {
    let scratch = Scratch::new();
    scratch
        .pipe("prove -r 17837 --max-turns 1169 --cert c.json", LATE)
        .exits(3)
        .prints("undecided");
    assert!(!scratch.path("c.json").exists());
    scratch.pipe("prove -r 17837 --max-turns 1170", LATE).exits(0);
}

#[test]
fn certificates_are_checked_line_by_line() {
    let scratch = Scratch::new();
    scratch.pipe("prove --cert c.json", LATE).exits(0);
    scratch
        .run("verify c.json")
        .exits(0)
        .prints("c.json:2: valid: under 17837 the game ends on turn 1170");

    let honest = scratch.read("c.json");
    scratch
        .pipe("verify", honest.replace("1170", "1171"))
        .exits(1)
        .prints("stdin:1: valid")
        .says("`end_turn`");
    scratch.pipe("verify", honest.replace("1170", "99999999999")).exits(1).says("--max-turns");
    scratch.pipe("verify", honest.replace(":1,", ":2,")).exits(2).says("version 2");
    scratch.pipe("verify", honest.replace('{', "{\"extra\":1,")).exits(2).says("unknown field");
    scratch.pipe("verify", &honest[..40]).exits(2).says("stdin:1: not a certificate");
    scratch.pipe("verify", "\n").exits(2).says("holds no certificate");
    scratch.pipe("verify", "x".repeat(100_000)).exits(2).says("no certificate ends");

    let first: Value = serde_json::from_str(honest.lines().next().unwrap()).unwrap();
    scratch
        .pipe("verify", format!("\u{feff}{first:#}").replace('\n', "\r\n"))
        .exits(0)
        .prints("valid");
}

#[test]
fn a_certificate_never_replaces_its_game() {
    let scratch = Scratch::new();
    scratch.write("game.txt", LATE);
    scratch.run("prove game.txt --cert ./game.txt").exits(2).says("is an input");
    assert_eq!(scratch.read("game.txt"), LATE);
}
