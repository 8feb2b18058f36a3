//! Runs that a signal, a full disk or a closed pipe cuts short, and their resuming.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::*;

/// How long a job runs between two pauses. One with a table of states saves a checkpoint only after
/// a whole unit, so it needs longer.
const SHORT_SLICE: Duration = Duration::from_millis(2);
const LONG_SLICE: Duration = Duration::from_millis(20);

/// Starts a job, and gives it back once it has saved a new checkpoint; `None` if it finished.
fn run_to_checkpoint(scratch: &Scratch, job: &str, slice: Duration) -> Option<Child> {
    let checkpoint = || std::fs::read(scratch.path(".out.checkpoint")).ok();
    let earlier = checkpoint();
    let mut child =
        scratch.command(&format!("{job} -o out --resume")).stderr(Stdio::null()).spawn().unwrap();
    while checkpoint().is_none_or(|now| Some(now) == earlier) {
        if child.try_wait().unwrap().is_some() {
            return None;
        }
        // Holding it still most of the time makes a short job outlast its checkpoints.
        for (signal, time) in [(Signal::STOP, Duration::from_millis(40)), (Signal::CONT, slice)] {
            kill_process(Pid::from_child(&child), signal).unwrap();
            std::thread::sleep(time);
        }
    }
    Some(child)
}

fn survives_signals(scratch: &Scratch, job: &str, other_flag: &str, slice: Duration) {
    let whole = scratch.run(job).exits(0).stdout;
    // The byte order mark tells the earlier result from the new one.
    let earlier = format!("\u{feff}{whole}");
    scratch.write("out", &earlier);
    let slowly = format!("{job} --threads 1 --simd off");
    for signal in [Signal::KILL, Signal::INT, Signal::TERM] {
        let mut child =
            run_to_checkpoint(scratch, &slowly, slice).expect("the job outlasts three checkpoints");
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert!(scratch.read("out") == earlier);
    }
    scratch.run(&format!("{job} -o out")).exits(2).says("--resume").says("--overwrite");
    scratch.run("merge nosuch -o out").exits(2);
    let name = other_flag.split(' ').next().unwrap();
    scratch
        .run(&format!("{job} {other_flag} -o out --resume"))
        .exits(2)
        .says(&format!("{name} is"));
    scratch.run(&format!("{job} -o out --resume")).exits(0).says("resuming");
    assert!(scratch.read("out") == whole);
    assert!(file_names(scratch).iter().all(|name| !name.starts_with('.')));
}

#[test]
fn a_batch_resumes() {
    survives_signals(&with_games(40_000), "batch games.txt", "--max-turns 99", SHORT_SLICE);
}

#[test]
fn a_sweep_resumes() {
    survives_signals(
        &Scratch::new(),
        "sweep -n 11..12 --count 15000 --seed 1",
        "--red 0.3",
        SHORT_SLICE,
    );
}

#[test]
fn a_census_resumes() {
    survives_signals(&Scratch::new(), "census -r 17837 n4k1-000io909-11r", "--json", LONG_SLICE);
}

#[test]
fn a_list_resumes() {
    let starts = "list starts -r 17837 --end-turn 500..9999 n4k1-00000000-11r";
    survives_signals(&Scratch::new(), starts, "--pieces 5", SHORT_SLICE);
    survives_signals(
        &Scratch::new(),
        "list cycles -r 17837 n4k1-000io909-11r",
        "--pieces 3",
        LONG_SLICE,
    );
}

#[test]
fn changed_input_is_not_resumed() {
    let scratch = with_games(40_000);
    let mut child =
        run_to_checkpoint(&scratch, "batch games.txt -j 1 --simd off", SHORT_SLICE).unwrap();
    scratch.run("batch games.txt -o out --resume").exits(2).says("another run is writing it");
    child.kill().unwrap();
    child.wait().unwrap();
    scratch.write("games.ans", "7\n");
    scratch.run("batch games.txt -o out --resume").exits(2).says("with games.ans");
    std::fs::remove_file(scratch.path("games.ans")).unwrap();
    scratch.write("games.txt", scratch.read("games.txt") + "n1k1-0-11r\n");
    scratch.run("batch games.txt -o out --resume").exits(2).says("input 1 is games.txt");
}

#[test]
fn an_input_that_is_replaced_in_mid_run_does_not_merge() {
    let scratch = with_games(40_000);
    let job = "batch games.txt -j 1 --simd off --shard 1/2 -o -";
    let mut child = scratch.command(job).stdout(Stdio::piped()).spawn().unwrap();
    // The shard has opened its input by its first row, and then waits on the full pipe.
    let (mut pipe, mut part) = (child.stdout.take().unwrap(), vec![0; 1000]);
    pipe.read_exact(&mut part).unwrap();
    scratch.run("gen --seed 2 --count 10 -o games.txt").exits(0);
    pipe.read_to_end(&mut part).unwrap();
    assert!(child.wait().unwrap().success());
    scratch.write("p1", part);
    scratch.run("batch games.txt --shard 2/2 -o p2").exits(0);
    scratch.run("merge p1 p2").exits(2).says("input 1 is games.txt");
}

#[test]
fn piped_input_resumes_only_if_it_is_the_same() {
    let scratch = with_games(40_000);
    let (games, job) = (scratch.read("games.txt"), "batch --shard 2/3");
    let mut child = scratch.command(&format!("{job} -j 2 --simd off -o out"));
    let mut child = child.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut pipe, mut pieces) = (child.stdin.take().unwrap(), games.as_bytes().chunks(1 << 16));
    while !scratch.path(".out.checkpoint").exists() {
        pipe.write_all(pieces.next().unwrap()).unwrap();
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resume = format!("{job} -o out --resume");
    scratch.pipe(&resume, format!("{BOARD}\n{games}")).exits(2).says("piped input differs");
    scratch.pipe(&resume, &games).exits(0).says("resuming");
    assert!(scratch.read("out") == scratch.pipe(job, &games).stdout);
}

#[test]
fn a_signal_that_is_ignored_stays_ignored() {
    let scratch = Scratch::new();
    let job = "batch --random -n 4 -k 4 --count 40000 --seed 1";
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        &format!("trap '' HUP INT; exec \"$0\" {job}"),
        env!("CARGO_BIN_EXE_stackloop"),
    ]);
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    let (mut pipe, mut csv) = (child.stdout.take().unwrap(), vec![0; 1000]);
    pipe.read_exact(&mut csv).unwrap();
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    pipe.read_to_end(&mut csv).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(csv == scratch.run(job).stdout.as_bytes());
}

#[test]
fn a_resumed_check_says_which_answer_was_wrong() {
    let scratch = with_games(40_000);
    scratch.write("games.txt", format!("n2k1-3i-11d -> 7\n{}", scratch.read("games.txt")));
    let job = "batch games.txt --check -r 17837";
    let mut child =
        run_to_checkpoint(&scratch, &format!("{job} -j 1 --simd off"), SHORT_SLICE).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = scratch.run(&format!("{job} -o out --resume")).exits(1);
    resumed.says("resuming").says("game 1 expects 7");
}

#[test]
fn two_signals_at_once_are_one_stop() {
    let scratch = Scratch::new();
    let mut hunt =
        scratch.command("hunt -r 17837 -n 4 -k 4 --for longest-game --seconds 600 -o best");
    let mut hunt = hunt.stderr(Stdio::null()).spawn().unwrap();
    // It has tried some games once it has used a tenth of a second of processor time.
    let stat = format!("/proc/{}/stat", hunt.id());
    let ticks = || std::fs::read_to_string(&stat).ok()?.split(' ').nth(13)?.parse::<u32>().ok();
    while {
        std::thread::sleep(Duration::from_millis(200));
        ticks().is_some_and(|ticks| ticks < 10)
    } {}
    for _ in 0..20 {
        kill_process(Pid::from_child(&hunt), Signal::TERM).unwrap();
        std::thread::yield_now();
    }
    assert_eq!(hunt.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    scratch.run("prove best").exits(0);
}

#[test]
fn a_solution_dies_with_stress() {
    let scratch = Scratch::new();
    scratch.write("slow.sh", "sleep 600 & echo $! > started; mv started pid; wait");
    for signal in [Signal::TERM, Signal::KILL] {
        let mut stress = scratch.command("stress -r 17837 -j 1 --timeout 600 -- sh slow.sh");
        let mut stress = stress.stderr(Stdio::null()).spawn().unwrap();
        while !scratch.path("pid").exists() {
            std::thread::sleep(Duration::from_millis(10));
        }
        // The moment between the program's start and its being watched is not under test.
        std::thread::sleep(Duration::from_millis(200));
        kill_process(Pid::from_child(&stress), signal).unwrap();
        assert_eq!(stress.wait().unwrap().signal(), Some(signal.as_raw()));
        let status = format!("/proc/{}/stat", scratch.read("pid").trim());
        let is_asleep = || std::fs::read_to_string(&status).is_ok_and(|it| it.contains(") S "));
        let mut waits = (0..3000).map(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(waits.any(|()| !is_asleep()), "{signal:?}");
        std::fs::remove_file(scratch.path("pid")).unwrap();
    }
}

#[test]
fn a_full_disk_is_an_error_that_can_be_resumed() {
    let scratch = Scratch::new();
    let job = "batch --random --count 20000 --seed 1";
    let mut limited = std::process::Command::new("sh");
    let script = format!("trap '' XFSZ; ulimit -f 2000; exec \"$0\" {job} -o out");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_stackloop")]).current_dir(scratch.path(""));
    crate::support::finish(&mut limited, b"").exits(2).says("cannot write out");
    assert!(!scratch.path("out").exists());
    scratch.run(&format!("{job} -o out --resume")).exits(0);
    assert!(scratch.read("out") == scratch.run(job).stdout);
}

#[test]
fn a_closed_pipe_neither_passes_a_check_nor_loses_a_certificate() {
    let scratch = with_games(3);
    scratch.write("games.txt", scratch.read("games.txt") + "-> 5000\n");
    for (job, status) in
        [("solve --check", 1), ("prove --check", 1), ("batch --check", 3), ("prove --cert c", 0)]
    {
        let (_, closed) = std::io::pipe().unwrap();
        let output =
            scratch.command(&format!("{job} -r 17837 games.txt")).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{job}");
    }
    assert_eq!(scratch.read("c").lines().count(), 3);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for job in ["batch --random --count 1e12 --seed 1", "gen --count 1e12 --seed 1"] {
        let scratch = Scratch::new();
        let mut child =
            scratch.command(job).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 200]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}
