//! `census`.

use serde_json::Value;

use crate::support::Scratch;

#[test]
fn the_known_census_is_reproduced() {
    let scratch = Scratch::new();
    let run = scratch
        .pipe("census -r 17837 -o c.json --tables t", include_str!("../data/census/4x4.txt"));
    run.exits(0).says("11,182,080 starts");
    let found: Value = serde_json::from_str(&scratch.read("c.json")).unwrap();
    let known: Value = serde_json::from_str(include_str!("../data/census/4x4.17837.json")).unwrap();
    for (key, value) in known.as_object().unwrap().iter().filter(|(key, _)| *key != "states") {
        assert_eq!(&found[key], value, "{key}");
    }
    assert!(scratch.read("t/end_turns.csv").starts_with("end_turn,starts\n1,37344\n"));
    assert_eq!(scratch.read("t/cells.csv").lines().count(), 17);

    let witness = found["witnesses"]["longest_game"].as_str().unwrap();
    scratch.run(&format!("prove -r 17837 {witness}")).prints("ends on turn 517");
}

#[test]
fn a_board_needs_no_pieces() {
    Scratch::new()
        .pipe("census -r 17780 --pieces 2", "2\n0 0\n0 1\n")
        .exits(0)
        .prints("starts  192");
}

#[test]
fn what_cannot_fit_is_refused_at_once() {
    let scratch = Scratch::new();
    let large = include_str!("../../examples/corridors.txt");
    scratch.pipe("census -r 17780", large).exits(2).says("past the limit").says("sweep");
    scratch.pipe("census -r 17780 -k 3 --memory 20M", large).exits(2).says("20.0 MiB is allowed");
    scratch.pipe("census -r 17780 -k 5", "2\n0 0\n0 1\n").exits(2).says("do not fit");
}

#[test]
fn a_shard_is_marked_as_partial() {
    let (scratch, board) = (Scratch::new(), "2\n0 0\n0 1\n");
    scratch.pipe("census -r 17780 --shard 1/2", board).exits(3).prints("PARTIAL");
    scratch
        .pipe("census -r 17780 --shard 1/2 --json", board)
        .exits(3)
        .prints(r#""complete":false"#);
}
