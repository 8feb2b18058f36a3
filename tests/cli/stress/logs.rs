//! Which move `trace --compare` names, and when it names none.

use crate::support::{Run, Scratch};

/// In turn 5, piece 2 bounces with piece 3 on it, and then piece 3 is blocked.
const CARRIED_THEN_BLOCKED: &str =
    "4 4  0 0 2 0  2 0 0 2  1 2 0 1  0 0 0 0  3 2 1  4 3 1  2 1 4  2 4 2";
/// The log of that game from a program whose blocked pieces do not turn.
const UNTURNED: [&str; 9] = [
    "3 3 1 0  4 4 1 0  3 1 4 0  2 3 2 0",
    "3 4 1 0  4 3 2 0  4 1 4 0  2 2 2 0",
    "3 3 2 0  4 2 2 0  3 1 3 0  2 3 1 0",
    "3 4 1 0  4 1 2 0  4 1 4 1  2 2 2 0",
    "3 3 2 0  4 2 1 0  4 2 4 1  2 3 1 0",
    "3 4 1 0  4 3 1 0  3 3 3 0  2 2 2 0",
    "2 3 2 1  4 4 1 0  2 3 3 0  2 3 1 2",
    "2 2 2 0  4 3 2 0  3 3 4 0  2 3 1 0",
    "2 2 1 1  4 2 2 0  4 3 4 0  2 2 2 0",
];

fn compare(rules: &str, game: &str, states: &[&str]) -> Run {
    let scratch = Scratch::new();
    scratch.write("game.txt", game);
    let log: String = (1..).zip(states).map(|(turn, it)| format!("state {turn} {it}\n")).collect();
    scratch.pipe(&format!("trace -r {rules} --compare - game.txt"), log)
}

#[test]
fn a_move_is_named_only_when_no_other_explains_the_log() {
    // So far, piece 2 may as well have turned the piece that it carried.
    let run = compare("17837", CARRIED_THEN_BLOCKED, &UNTURNED[..5]).exits(1);
    let run = run.prints("First difference: turn 5.").prints("No move is named");
    run.prints("\n  piece 2   (4,2)").prints("\n> piece 3   (4,2), facing up");
    compare("17837", CARRIED_THEN_BLOCKED, &UNTURNED)
        .exits(1)
        .prints("that of piece 3 in turn 5. The rule that applies is `blocked`");
}

#[test]
fn no_move_is_named_if_the_mistake_may_lie_in_what_the_log_leaves_out() {
    let cells = UNTURNED.map(|state| state.split("  ").map(|it| &it[..4]).collect::<String>());
    let mut states = cells.each_ref().map(String::as_str);
    // Piece 4 is on blue.
    states[5] = "3 4  4 3  3 3  2 4";
    let run = compare("17837", CARRIED_THEN_BLOCKED, &states[..6]).exits(1);
    run.prints("has no directions or heights").prints("No move is named");
}

#[test]
fn directions_from_0_are_seen_in_a_log_that_is_wrong_at_once() {
    let game = "4 5  1 1 0 0  2 2 0 0  2 2 0 2  1 2 2 2  3 4 3  3 3 2  2 3 2  3 1 1  4 4 4";
    compare("17837", game, &["2 4 2 0  3 3 1 0  2 4 0 1  3 1 0 0  4 4 3 0"])
        .exits(1)
        .prints("seems to count directions from 0")
        .prints("that of piece 2 in turn 1");
}

#[test]
fn a_lost_piece_is_not_taken_for_missing_heights() {
    let game = "4 4  0 2 0 0  0 1 0 0  0 0 0 0  0 2 0 0  2 2 4  3 3 2  3 1 3  1 1 1";
    let run = compare("17837", game, &["3 2 4 0  3 2 2 1  2 1 3 0"]).exits(1);
    run.prints("lists 3 pieces of 4")
        .prints("> piece 4   (1,1), facing left, height 0      no such");
}

#[test]
fn a_log_may_stop_at_the_move_that_ends_the_game() {
    let game = "4 8  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0 \
                4 2 3  3 2 3  2 1 1  1 2 2  2 4 2  1 4 3  2 2 2  1 3 1";
    let state = "2 2 3 2  2 2 3 1  2 2 1 3  1 2 2 0  2 4 2 0  1 4 3 0  2 2 2 0  1 3 1 0";
    compare("17780", game, &[state]).exits(0);
}

#[test]
fn pieces_that_wrongly_stay_are_no_sign_of_another_count_of_turns() {
    let run = compare("17837", "n4k4-00000000-11r12r13r14l", &["0 0 0 1 0 2 0 3"; 2]).exits(1);
    assert!(run.stdout.starts_with("The log seems to count rows and columns from 0.\nIt is"));
    run.prints("First difference: turn 1.");
}

#[test]
fn a_comparison_replaces_only_another() {
    let scratch = Scratch::new();
    scratch.write("log", format!("state 1 {}", UNTURNED[0]));
    scratch.write("mine", "print(1)\n");
    let to = |file| {
        scratch.pipe(&format!("trace -r 17837 --compare log -o {file}"), CARRIED_THEN_BLOCKED)
    };
    to("mine").exits(2).says("--overwrite");
    to("new").exits(0);
    to("new").exits(0);
    assert_eq!(scratch.read("mine"), "print(1)\n");
}

#[test]
fn an_answer_in_the_log_is_compared() {
    let scratch = Scratch::new();
    scratch.write(
        "game.txt",
        "4 10  0 1 1 0  0 0 0 0  1 1 0 0  0 0 0 2 \
        4 2 1  3 3 4  1 1 4  1 4 3  4 4 2  3 4 2  3 2 2  4 1 4  2 4 4  2 2 1",
    );
    // The program tests for a height of exactly four, and so overlooks a stack of five in turn 2.
    let states = "\
        state 1  4 3 1 0  4 3 4 1  2 1 4 0  3 4 4 1  4 3 2 2  3 3 2 0  3 1 2 0  3 1 3 1  3 4 4 0  2 3 1 0\n\
        state 2  4 2 2 0  3 2 3 2  3 2 4 3  2 4 3 0  3 2 2 1  3 2 2 0  2 2 1 1  2 2 3 0  2 4 3 1  2 4 1 2\n";
    let compare =
        |end: &str| scratch.pipe("trace -r 17837 --compare - game.txt", [states, end].concat());
    let run =
        compare("3\n").exits(1).prints("the answer is 2, not 3.").prints("mistake is in turn 2,");
    assert!(!run.stdout.contains("agrees"));
    compare("2\n").exits(0).prints("the right answer too");
    // Several numbers may be debug prints.
    compare("7\n3\n").exits(0).prints("The log agrees");
}

#[test]
fn a_right_log_with_no_line_for_a_blocked_piece_is_not_blamed() {
    // Piece 2 is walled in, so each turn has one line, which comes before that piece turns.
    let game = "4 2  0 0 0 0  0 0 0 0  0 0 0 0  0 2 0 0  1 1 1  4 1 1";
    let states = ["1 2 1 0  4 1 1 0", "1 3 1 0  4 1 2 0", "1 4 1 0  4 1 1 0"];
    compare("17837", game, &states).exits(0).prints("no line for a piece that stays");
    let never_turns = [states[0], "1 3 1 0  4 1 1 0", states[2]];
    compare("17837", game, &never_turns).exits(1);
}

#[test]
fn a_first_state_with_no_numbers_does_not_spoil_the_others() {
    let scratch = Scratch::new();
    scratch.write("game.txt", CARRIED_THEN_BLOCKED);
    let log = format!("state 0 []\nstate 1 {}\nstate 2 {}\n", UNTURNED[0], UNTURNED[1]);
    let run = scratch.pipe("trace -r 17837 --compare - game.txt", log);
    run.exits(0).prints("agrees with the game as far as turn 2").says("passed over 1 `state` line");
}
