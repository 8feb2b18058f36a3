//! `stackloop trace`

use serde_json::{Value, json};

use crate::support::{Scratch, finish, repository};

/// Piece 1 lands on piece 2, which carries it onto red. Piece 3 is walled in.
const GAME: &str = "3 3\n0 0 1\n2 2 2\n2 0 2\n1 1 1\n1 2 1\n3 2 2\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("game.txt", GAME);
    for name in ["corridors.txt", "late-end.txt", "long-period.txt"] {
        scratch.write(name, std::fs::read(repository("examples").join(name)).unwrap());
    }
    scratch
}

fn moves(scratch: &Scratch, words: &str) -> Vec<Value> {
    let run = scratch.run(&format!("trace --format json {words}")).exits(0);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn text_names_each_rule_and_draws_the_stacks() {
    let wanted = "
Turn 1
  piece 1    (1,1) -> (1,2)    white    stack 2 1
  piece 2    (1,2) -> (1,3)    red      carries 1, order reversed; stack 1 2
  piece 3    (3,2) stays       blocked  turns right, and cannot go that way either
       1    2    3
   1   .    .  (1>2>)
   2 [###][###][####]
   3 [###] 3>  [####]
";
    let run = scratch().run("trace --rules 17780 game.txt --turns 1..2").exits(0).prints(wanted);
    run.prints("  piece 1    (1,3) -> (1,2)    bounce   turns left; carries 2; stack 1 2\n")
        .prints("  piece 2    (1,2) stays       skipped  not at the bottom; stack 1 2\n");
}

#[test]
fn colour_only_adds_to_the_text() {
    let scratch = scratch();
    let with = |variable: &str| {
        let mut command = scratch.command("trace --rules 17837 game.txt");
        finish(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").env(variable, "1"), b"")
            .exits(0)
            .stdout
    };
    let (coloured, plain) = (with("CLICOLOR"), with("NO_COLOR"));
    assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
    let words = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(words(&anstream::adapter::strip_str(&coloured).to_string()), words(&plain));
}

#[test]
fn json_is_a_move_a_line() {
    let scratch = scratch();
    let lines = moves(&scratch, "--rules 17837 game.txt");
    assert_eq!(lines.len(), 3 * 1000);
    let wanted = json!({"index": 1, "turn": 1, "piece": 2, "from": [1, 2], "to": [1, 3], "carried": [1],
        "rule": "red", "on_red": true, "direction": 1, "stack": [1, 2], "ends": false});
    assert_eq!(lines[1], wanted);

    let last = moves(&scratch, "--rules 17837 late-end.txt --turns 1100..1e9").pop().unwrap();
    assert_eq!((&last["turn"], &last["ends"]), (&json!(1170), &json!(true)));
}

#[test]
fn a_window_whole_periods_later_shows_the_same_moves() {
    let scratch = scratch();
    let window = |first: u64| {
        let mut lines =
            moves(&scratch, &format!("-r 17837 long-period.txt -t {first}..{}", first + 2));
        assert_eq!((lines.len(), &lines[0]["turn"]), (30, &json!(first)));
        lines.iter_mut().for_each(|line| line["turn"] = Value::Null);
        lines
    };
    assert_eq!(window(5), window(5 + 39_020_520 * 100_000_000_000));
    assert_ne!(window(5), window(5 + 39_020_520 / 2));
    assert_eq!(moves(&scratch, &format!("-r 17837 game.txt -t {}..", u64::MAX)).len(), 3);
}

#[test]
fn by_default_text_shows_what_settles_the_game() {
    let scratch = scratch();
    let run = scratch.run("trace -r 17837 corridors.txt --boards none").exits(0);
    assert!(run.stdout.ends_with("so the game never ends.\n") && !run.stdout.contains("Turn 23"));
    run.prints("* The cycle starts here").prints("group J: piece 10, back every 4 turns");
    let run = scratch.run("trace -r 17837 late-end.txt").exits(0).prints("the game ends");
    run.says("showed turns 1 to 50 and 1,021 to 1,170");
}

#[test]
fn a_page_is_bounded_and_holds_one_game() {
    let scratch = scratch();
    scratch
        .run("trace -r 17837 long-period.txt -t 1..1e12 -o page.html")
        .exits(0)
        .says("stops after turn 2,000");
    let page = scratch.read("page.html");
    assert!(page.starts_with("<!doctype html>") && page.len() < 500_000);

    scratch.write("two.txt", format!("{GAME}n2k1-00-11r"));
    scratch.run("trace -r 17837 two.txt -o page.html").exits(2).says("pick one with --game");
    assert_eq!(scratch.read("page.html"), page);
    scratch.run("trace -r 17837 two.txt --game 2 -f html").exits(0).prints("n2k1-00-11r");
}

#[test]
fn what_cannot_be_shown_is_refused() {
    let scratch = scratch();
    for (words, cause) in [
        ("late-end.txt --turns 2000..", "the game ends on turn 1,170"),
        ("game.txt --turns 9..3", "runs backwards"),
        ("game.txt --turns 0", "count from 1"),
        ("game.txt --game 2", "there is no game 2"),
        ("game.txt -o game.txt", "is an input"),
    ] {
        assert_eq!(scratch.run(&format!("trace -r 17837 {words}")).exits(2).says(cause).stdout, "");
    }
    assert_eq!(scratch.read("game.txt"), GAME);
}

#[test]
fn a_log_is_compared_with_the_game() {
    let scratch = scratch();
    let compare = |log: &str| scratch.pipe("trace -r 17837 --compare - game.txt", log);
    let first = "debugging\nstate 1  1 3 1 0  1 3 1 1  3 2 1 0\n";
    compare(first).exits(0).prints("agrees with the game as far as turn 1.");
    compare("state 1  1 3 1 1  1 3 1 0  3 2 1 0\n")
        .exits(1)
        .prints("First difference: turn 1.")
        .prints("Before turn 1\n       1    2    3\n   1  1>   2>  (   )\n")
        .prints("> piece 2    (1,2) -> (1,3)    red ")
        .prints("The first wrong move is that of piece 2 in turn 1.")
        .prints("> piece 1   (1,3), facing right, height 0     (1,3), facing right, height 1\n");
    compare("state 1  0 2  0 2  2 1").exits(1).prints("seems to count rows and columns from 0");
    compare(&format!("{first}state 2 1 2\n")).exits(0).says("the first on line 3");
    compare("7\n").exits(2).says(").stderr").says("System.err").says("fprintf");

    let utf16 =
        format!("\u{feff}{first}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    scratch.write("log.txt", utf16);
    scratch.pipe("trace -r 17837 --compare log.txt", GAME).exits(0);
    scratch.pipe("trace -r 17837 --compare log.txt", GAME.repeat(2)).exits(2).says("--game");
    scratch
        .run("trace -r 17837 --compare log.txt game.txt -o log.txt")
        .exits(2)
        .says("is an input");
    scratch
        .run("trace -r 17837 --compare absent.txt game.txt")
        .exits(2)
        .says("cannot read absent.txt");
}

#[test]
fn prove_and_the_page_say_what_keeps_groups_apart() {
    let scratch = scratch();
    // Two pieces cross at the centre of a white board, on different turns.
    for (game, words, facts) in [
        (
            "n5k2-0000000000-31r33d",
            "Only timing keeps them apart on the 1 cell",
            json!([1, "timing"]),
        ),
        ("n3k2-2q0-11r32r", "Their cells never overlap", json!([1, "cells"])),
        ("n2k2-00-11r12l", "The tallest stack that ever forms has 2 pieces", json!([2, null])),
    ] {
        scratch.run(&format!("prove -r 17837 {game}")).exits(0).prints(words);
        scratch.run(&format!("trace -r 17837 -f html {game}")).exits(0).prints(words);
        let run = scratch.run(&format!("prove -r 17837 --json {game}")).exits(0);
        let row: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(json!([row["tallest_stack"], row["apart_by"]]), facts);
    }
}
