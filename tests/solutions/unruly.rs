//! Programs that misbehave in other ways than by a wrong answer.
//!
//! Usage: `unruly HOW [ARGUMENT]...`

use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::time::Duration;

fn main() {
    let words: Vec<String> = std::env::args().collect();
    match words[1].as_str() {
        "silent" => {}
        "chatty" => println!("\x1b[2Janswer: 1"),
        "constant" => println!("{}", words[2]),
        "lazy" => println!("-{}", std::io::stdin().lines().count().min(1)),
        "long-error" => {
            eprintln!("the cause\n{}the end", "    at a frame\n".repeat(200_000));
            std::process::exit(1);
        }
        "abort" => std::process::abort(),
        "flood" => loop {
            let _ = std::io::stdout().write_all(&[b'7'; 4096]);
        },
        // Fails only the first time that it is run in this folder.
        "erratic" if File::create_new("ran").is_ok() => std::process::exit(3),
        "erratic" => solve(&words[2..]),
        // A copy that finds another at work gives a wrong answer, or hangs.
        "shares-a-file" | "waits-for-a-file" => {
            let file = File::create("shared").unwrap();
            match file.try_lock() {
                Ok(()) => solve(&words[2..]),
                Err(_) if words[1] == "shares-a-file" => println!("0"),
                Err(_) => linger(),
            }
        }
        "narrates" => {
            std::io::stdout().write_all("a line of a long story\n".repeat(60_000).as_bytes()).unwrap();
            solve(&words[2..]);
        }
        "noisy" => {
            std::io::stderr().write_all(&[b'.'; 300_000]).unwrap();
            solve(&words[2..]);
        }
        "hang" => {
            leave_a_child();
            File::create("hanging").unwrap();
            linger();
        }
        "litter" => {
            leave_a_child();
            solve(&words[2..]);
        }
        "linger" => linger(),
        other => panic!("no such way to misbehave: {other}"),
    }
}

fn solve(command: &[String]) {
    assert!(Command::new(&command[0]).args(&command[1..]).status().unwrap().success());
}

/// Starts a child that holds the output pipes, and a shared lock on `alive` for as long as it lives.
fn leave_a_child() {
    let alive = File::create("alive").unwrap();
    alive.lock_shared().unwrap();
    Command::new(std::env::current_exe().unwrap()).arg("linger").stdin(alive).spawn().unwrap();
}

fn linger() {
    std::thread::sleep(Duration::from_secs(120));
}
