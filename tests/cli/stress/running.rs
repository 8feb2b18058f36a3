//! How `stress` copes with programs that misbehave.

use super::programs::stress;
use crate::support::Scratch;

const QUICK: &str = "-r 17780 --count 0 --shrink-seconds 0";

#[test]
fn a_command_that_cannot_start_is_trouble_and_no_wrong_answer() {
    let scratch = Scratch::new();
    let run = stress(&scratch, QUICK, "./absent").exits(2).says("cannot start ./absent");
    assert_eq!(run.stdout, "");
    scratch.write("answer.py", "print(-1)");
    stress(&scratch, QUICK, "answer.py").exits(2).says("write ./answer.py");
    stress(&scratch, QUICK, "./answer.py").exits(2).says("its interpreter");
}

#[test]
fn bad_flags_are_refused_before_any_run() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    stress(&scratch, "-r 17780 --save file", "./absent").exits(2).says("cannot write file");
    stress(&scratch, "-r 17780 --timeout 0", "./absent").exits(2).says("--timeout");
    stress(&scratch, "-r 17780 --seconds nan", "./absent").exits(2).says("number of seconds");
    stress(&scratch, "-r 17780", "").exits(2).says("COMMAND");
}

#[test]
fn crashes_are_told_from_wrong_answers() {
    let scratch = Scratch::new();
    stress(&scratch, QUICK, "solver 17780 returns-the-answer")
        .exits(1)
        .prints("crash on game")
        .prints("the right answer, but exit status 255");
    stress(&scratch, "-r 17780 --count 0", "solver 17780 capacity=5")
        .exits(1)
        .prints("exit status 101")
        .prints("the stack overflows");
}

#[test]
fn a_program_that_fails_on_every_game_is_no_counterexample() {
    let scratch = Scratch::new();
    let run = stress(&scratch, "-r 17780 --save found", "unruly long-error").exits(2);
    let run = run.prints("check the command").prints("stderr:   the cause\n").prints("the end\n");
    assert!(!run.stdout.contains("expected:") && run.stdout.len() < 1000);
    assert!(!scratch.path("found/failure-1.in").exists());
    assert_ne!(stress(&scratch, "-r 17780", "unruly abort").prints("check the command").status, 0);
}

#[test]
fn a_fault_in_reading_or_printing_is_told_from_a_bug() {
    for (program, words) in [
        ("unruly constant 1", "reads a file, not standard input"),
        ("unruly constant -1", "reads a file, not standard input"),
        ("solver 17780 debug-prints", "There seem to be debug prints"),
        ("solver 17780 labelled", "wants it alone"),
        ("solver 17780 marked", "holds a byte order mark,"),
        ("solver 17780 coloured", "holds a NUL and a colour code,"),
        ("solver 17780 coloured", "the answers are otherwise right"),
        ("solver 17780 numbered", "prints `#1` first"),
        ("solver 17780 counts-games", "expects a count of games"),
    ] {
        let run = stress(&Scratch::new(), "-r 17780", program).exits(1).prints(words);
        assert!(!run.stdout.contains("shrunk") && !run.stdout.contains("mistake"), "{program}");
    }
    let run = stress(&Scratch::new(), QUICK, "unruly lazy").exits(1);
    run.prints("although it reads standard input").prints("To see the first move");
    stress(&Scratch::new(), QUICK, "solver 17780 padded").exits(0).says("before its answer");
}

#[test]
fn debug_prints_do_not_hide_a_bug() {
    let run = stress(&Scratch::new(), QUICK, "solver 17780 debug-prints red-ignored").exits(1);
    run.prints("There seem to be debug prints").prints("likely mistake: red is ignored\n");
}

#[test]
fn over_a_mebibyte_of_debug_prints_does_not_hide_a_bug() {
    let run = stress(&Scratch::new(), QUICK, "unruly narrates solver 17780 red-ignored").exits(1);
    run.prints("There seem to be debug prints").prints("likely mistake: red is ignored\n");
}

#[test]
fn copies_that_disturb_each_other_are_judged_one_at_a_time() {
    let flags = format!("{QUICK} -j 3 --timeout 3");
    for how in ["shares-a-file", "waits-for-a-file"] {
        let run = stress(&Scratch::new(), &flags, &format!("unruly {how} solver 17780"));
        run.exits(0).says("went on with one thread");
    }
    let run = stress(&Scratch::new(), &flags, "unruly shares-a-file solver 17780 red-ignored");
    run.exits(1).prints("likely mistake: red is ignored\n");
}

#[test]
fn a_program_that_nearly_always_prints_the_same_is_not_said_to_do_so_always() {
    let run = stress(&Scratch::new(), QUICK, "solver 17780 only=999").exits(1);
    assert!(!run.prints("wrong answer").stdout.contains("same output"));
}

#[test]
fn output_must_be_one_integer_and_is_shown_harmlessly() {
    let scratch = Scratch::new();
    stress(&scratch, QUICK, "unruly silent").exits(1).prints("bad output").prints("no output");
    let run = stress(&scratch, QUICK, "unruly chatty").exits(1).prints("wants it alone");
    assert!(!run.prints("[2Janswer: 1").stdout.contains('\x1b'));
    let run = stress(&scratch, QUICK, "unruly flood").exits(1).prints("a flood");
    assert!(run.stdout.len() < 1000);
}

#[test]
fn standard_error_is_the_programs_own_business() {
    stress(&Scratch::new(), QUICK, "unruly noisy solver 17780").exits(0);
}

#[test]
fn a_failure_that_does_not_repeat_is_called_so() {
    let run = stress(&Scratch::new(), &format!("{QUICK} -j 1"), "unruly erratic solver 17780");
    run.exits(1).prints("exit status 3").prints("may not repeat");
}

#[cfg(unix)]
mod children {
    use std::fs::File;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::super::programs::stress_command;
    use super::*;

    #[track_caller]
    fn eventually(holds: impl Fn() -> bool) {
        let pause = || std::thread::sleep(Duration::from_millis(10));
        assert!((0..3000).inspect(|_| pause()).any(|_| holds()));
    }

    /// Each child that `unruly` leaves holds a lock on this file for two minutes.
    #[track_caller]
    fn assert_none_is_left(scratch: &Scratch) {
        let alive = File::open(scratch.path("alive")).unwrap();
        eventually(|| alive.try_lock().is_ok());
    }

    #[test]
    fn end_with_a_program_that_hangs() {
        let scratch = Scratch::new();
        let run = stress(&scratch, &format!("{QUICK} --timeout 0.25 -j 5"), "unruly hang");
        run.exits(1).prints("time-out: still running");
        assert_none_is_left(&scratch);
    }

    #[test]
    fn end_with_a_program_that_passes() {
        let scratch = Scratch::new();
        stress(&scratch, QUICK, "unruly litter solver 17780").exits(0);
        assert_none_is_left(&scratch);
    }

    #[test]
    fn end_on_ctrl_c() {
        let scratch = Scratch::new();
        let mut command = stress_command(&scratch, "-r 17780 --timeout 100", "unruly hang");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        eventually(|| scratch.path("hanging").exists());
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), &output.stdout[..]), (Some(2), &b""[..]));
        assert_none_is_left(&scratch);
    }
}
