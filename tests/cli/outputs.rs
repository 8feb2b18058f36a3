//! No command loses a file unless it is told to overwrite.

use crate::support::Scratch;

const GAME: &str = "n4k4-000io909-13r42r23l43u";
const BOARD: &str = "n3k1-3ai-11r";

#[test]
fn only_an_empty_file_or_one_of_its_own_kind_is_replaced() {
    let scratch = Scratch::new();
    scratch.run(&format!("batch {GAME} --shard 1/1 -o part")).exits(0);
    for command in [
        format!("batch {GAME} -o"),
        format!("batch {GAME} --bom -o"),
        format!("batch {GAME} --shard 2/2 -o"),
        "sweep --count 1 --seed 1 -o".into(),
        format!("census -r 17837 -k 1 {BOARD} -o"),
        format!("census -r 17837 -k 1 --json {BOARD} -o"),
        format!("census -r both -k 1 {BOARD} -o"),
        format!("census -r both -k 1 --json {BOARD} --shard 2/2 -o"),
        "merge part -o".into(),
        "gen --seed 1 --count 500 -o".into(),
        "gen --seed 1 --codes -o".into(),
        format!("prove {GAME} --cert"),
        "hunt -r 17837 -n 4 -k 4 --for longest-game --seed 1 --steps 9 -o".into(),
        "hunt -r 17837 -n 4 -k 4 --for longest-game --seed 1 --steps 9 --cert".into(),
        format!("trace -r 17780 {GAME} -o"),
        format!("trace -r 17780 {GAME} -f json -o"),
        format!("trace -r 17780 {GAME} -f html -o"),
        format!("trace -r 17780 {GAME} -f codes -o"),
        "suite -r 17837 --count 1 -o tests --manifest".into(),
    ] {
        let run = |flag| scratch.run(&format!("{command} file {flag}"));
        for own in ["print(1)\n", "1 1\n0\n1 1 1\n# my note\n", "7\n"] {
            scratch.write("file", own);
            run("").exits(2).says("file is not").says("--overwrite");
            assert_eq!(scratch.read("file"), own, "{command}");
        }
        run("--overwrite").exits(0);
        let result = scratch.read("file");
        run("").exits(0);
        scratch.write("file", "");
        run("").exits(0);
        assert_eq!(scratch.read("file"), result, "{command}");
    }
}

#[test]
fn a_run_with_no_result_leaves_an_earlier_one() {
    let scratch = Scratch::new();
    for (first, then, status) in [
        (format!("batch {GAME}"), "batch", 2),
        (format!("batch {GAME}"), "batch --random --count 0 --seed 1", 3),
        (
            "gen --seed 1".into(),
            "gen --seed 1 -n 2 -k 4 --red 0 --blue 1 -r 17837 --outcome ends",
            3,
        ),
        (format!("census -r both -k 1 {BOARD}"), "census -r both n1k1-0-11r", 2),
    ] {
        scratch.run(&format!("{first} -o out --overwrite")).exits(0);
        let earlier = scratch.read("out");
        scratch.run(&format!("{then} -o out")).exits(status).says("out is left as it was");
        assert_eq!(scratch.read("out"), earlier, "{then}");
    }
}

#[test]
fn a_checkpoint_is_kept_from_other_commands_unless_it_is_empty() {
    let scratch = Scratch::new();
    let checkpoint = include_str!("../data/stored/1/sweep.checkpoint");
    scratch.run("sweep --count 1 --seed 1 --shard 1/1 -o part").exits(0);
    scratch.write(".out.checkpoint", checkpoint);
    for command in ["merge part", "gen --seed 1", "batch --random --seed 1"] {
        scratch.run(&format!("{command} -o out")).exits(2).says("has an unfinished run");
    }
    assert_eq!(scratch.read(".out.checkpoint"), checkpoint);
    for (lost, flag) in
        [("", "--resume"), ("\0\0\0", "--resume"), ("", ""), (checkpoint, "--overwrite")]
    {
        scratch.write(".out.checkpoint", lost);
        scratch.run(&format!("sweep --count 1 --seed 1 -o out {flag}")).exits(0);
        assert!(!scratch.path(".out.checkpoint").exists());
    }
}

#[test]
fn a_folder_loses_only_the_commands_own_unchanged_files() {
    let scratch = Scratch::new();
    let census = |flags| scratch.run(&format!("census -r 17837 -k 2 --tables t {BOARD} {flags}"));
    scratch.write("t/notes.txt", "mine");
    census("").exits(0);
    scratch.write("t/basins.csv", "edited");
    census("").exits(2).says("basins.csv").says("has been changed").says("--overwrite");

    census("--endings-only").exits(0);
    assert!(!scratch.path("t/tails.csv").exists());
    assert_eq!([scratch.read("t/basins.csv"), scratch.read("t/notes.txt")], ["edited", "mine"]);
    census("").exits(2);
    census("--overwrite").exits(0);
    assert!(scratch.read("t/basins.csv").starts_with("starts,period,game\n"));

    scratch.run("man -o t").exits(0);
    scratch.write("t/stackloop-batch.1", "edited");
    scratch.run("man -o t").exits(2).says("stackloop-batch.1");
    assert!(scratch.path("t/tails.csv").exists());
}

#[test]
fn a_merge_fails_a_check_as_one_run_would() {
    let scratch = Scratch::new();
    scratch.write("games.txt", "n2k1-3i-11d -> -1\nn2k1-3i-11r -> 7\n");
    let shard = |number, flag| {
        scratch.run(&format!(
            "batch games.txt -r 17837 --shard {number}/2 -o p{number} --resume {flag}"
        ))
    };
    shard(1, "--check").exits(0);
    shard(2, "").exits(0);
    shard(2, "--check").exits(1);
    shard(2, "--check").exits(1).says("already done").says("game 2 expects 7");
    scratch.run("merge p1 p2").exits(1).says("game 2 expects 7");
}

#[test]
fn a_check_with_no_answer_fails_in_the_merge_and_not_in_a_shard() {
    let scratch = Scratch::new();
    scratch.run(&format!("batch {GAME} -r 17837 --check --shard 1/1 -o part")).exits(0);
    scratch.run("merge part").exits(1).says("no expected answer");
}
