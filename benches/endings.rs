//! The censuses that work back from the endings, on one thread, as the table of `docs/performance.md`.
//!
//! `cargo bench --bench endings [-- PROGRAM]` also times any `PROGRAM RULES < game` that prints how
//! many starts end, taking turns with it, and gives the ratio.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use stackloop::{AllBoardsCensus, Control, EndingsCensus, Game, Rules};

/// A 12×12 board, and how many of its starts end under each rule set.
const BOARD: &str = "n12k4-039gd0028i0712c3f70lf066c006260099103500252901a1-acd59l31l96l";
const ENDS: [u64; 2] = [3_591_550_466, 1_152_015_495];
const ENDS_ON_ALL_3X3: [u64; 2] = [2_852_085_560, 3_068_755_872];

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn output_of(program: &str, rules: Rules, game: &Game) -> String {
    let mut command = Command::new(program);
    let mut child = command
        .arg(rules.to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    write!(child.stdin.take().unwrap(), "{game}").unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn main() {
    let other = std::env::args().skip(1).find(|word| word != "--bench");
    let (game, control) = (BOARD.parse::<Game>().unwrap(), Control::new().threads(1));
    for (rules, ends) in Rules::BOTH.into_iter().zip(ENDS) {
        let job = EndingsCensus::new(game.board(), 4, rules).unwrap();
        let ours = seconds(|| assert_eq!(job.run(&control).unwrap().ends, ends));
        println!("12×12, {rules}: {ours:.2} s, estimated at {:.2} s", job.estimate().as_secs_f64());
        if let Some(program) = &other {
            let theirs =
                seconds(|| assert!(output_of(program, rules, &game).contains(&ends.to_string())));
            println!("  {program}: {theirs:.2} s, which is {:.1} times as long", theirs / ours);
        }
    }
    for (rules, ends) in Rules::BOTH.into_iter().zip(ENDS_ON_ALL_3X3) {
        let job = AllBoardsCensus::new(3, rules).unwrap();
        let ours = seconds(|| assert_eq!(job.run(&control).unwrap().ends, ends));
        println!("all 3×3 boards, {rules}: {ours:.2} s");
    }
}
