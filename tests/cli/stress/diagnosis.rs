//! What `stress` says of right and wrong answers.

use stackloop::Game;

use super::programs::{misreadings, passes, stress};
use crate::support::Scratch;

#[test]
fn a_right_solution_passes_and_the_games_are_counted() {
    for rules in ["17780", "17837"] {
        let flags = format!("-r {rules} --count 100 --seed 1");
        let run = stress(&Scratch::new(), &flags, &format!("solver {rules}"));
        run.exits(0).prints("passed").prints("of the suite and 100 random");
    }
}

#[test]
fn with_no_time_only_the_suite_runs() {
    let run = stress(&Scratch::new(), "-r 17780 --seconds 0", "solver 17780");
    run.exits(0).prints("and 0 random").says("--seed");
}

fn names_every_misreading(rules: &str) {
    for (arguments, words) in misreadings(rules) {
        let flags = format!("-r {rules} --count 0 --shrink-seconds 0");
        let run = stress(&Scratch::new(), &flags, &format!("solver {arguments}")).exits(1);
        let (_, mistake) = run.stdout.split_once("likely mistake: ").expect(&arguments);
        assert!(mistake.contains(words), "{arguments}: {mistake}");
    }
}

#[test]
fn names_every_misreading_of_17780() {
    names_every_misreading("17780");
}

#[test]
fn names_every_misreading_of_17837() {
    names_every_misreading("17837");
}

#[test]
fn names_nothing_for_a_fault_that_only_resembles_a_misreading() {
    for faults in ["red-ignored-after-edge", "limit=1024", "limit=998", "exactly-four limit=999"] {
        let flags = "-r 17837 --count 0 --shrink-seconds 0";
        let run = stress(&Scratch::new(), flags, &format!("solver 17837 {faults}"));
        run.exits(1)
            .prints("wrong answer")
            .prints("No known misreading matches")
            .prints("To see the first move");
    }
}

#[test]
fn a_program_that_logs_its_states_is_shown_its_first_wrong_move() {
    for (fault, words) in [
        ("red-lands-underneath", "The rule that applies is `red`"),
        ("edge-only-turns", "The rule that applies is `bounce`"),
        ("blocked-always-reverses", "The rule that applies is `blocked`"),
        ("unchecked-on-red", "the log goes on"),
        ("turns-from-0", "how it sees the end or counts turns"),
    ] {
        let flags = "-r 17837 --count 0 --shrink-seconds 600";
        let run = stress(&Scratch::new(), flags, &format!("solver 17837 log {fault}"));
        assert!(!run.exits(1).prints(words).stdout.contains("To see the first move"), "{fault}");
    }
}

#[test]
fn a_log_of_each_move_tells_the_wrong_one_exactly() {
    let run = stress(&Scratch::new(), "-r 17837 --count 0", "solver 17837 log-moves red-ignored");
    run.exits(1).prints("a state for each move").prints("On red, the order of the pieces");
}

#[test]
fn the_shrunk_game_is_small_legal_and_still_fails() {
    let scratch = Scratch::new();
    scratch.write("found/failure-1.out", "mine");
    for (number, fault, size) in [(2, "unchecked-after-edge", 4), (3, "columns=9", 10)] {
        let flags = "-r 17837 --count 0 --shrink-seconds 600 --save found";
        let run = stress(&scratch, flags, &format!("solver 17837 {fault}")).exits(1);
        let input = format!("found/failure-{number}.in");
        let game: Game = scratch.read(&input).parse().unwrap();
        assert_eq!(game.board().size(), size, "{game}");
        assert!(game.piece_count() <= 5, "{game}");
        let answer = scratch.read(&format!("found/failure-{number}.out"));
        run.prints(&format!("\n{game}\nexpected: {}", answer.trim()))
            .prints(&format!("stackloop trace --rules 17837 {}\n", game.code()));
        scratch.run(&format!("validate {input}")).exits(0);
        assert!(passes("17837", &scratch.path(&input)));
        assert!(!passes(&format!("17837 {fault}"), &scratch.path(&input)));
    }
    assert_eq!(scratch.read("found/failure-1.out"), "mine");
}

#[test]
fn random_games_find_what_the_suite_cannot_on_any_number_of_threads() {
    let report = |threads| {
        let flags = format!("-r 17837 --seed 5 --shrink-seconds 600 -j {threads}");
        let run = stress(&Scratch::new(), &flags, "solver 17837 unlucky=29");
        run.exits(1).prints("a random one").stdout
    };
    assert_eq!(report(1), report(5));
}
