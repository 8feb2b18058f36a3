//! Reading games from files and pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{Run, Scratch, finish, repository};

/// It ends on turn 1.
pub const GAME: &str = "4 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n1 1 1\n1 2 1\n1 3 1\n1 4 1\n";
pub const LOOP: &str = "n2k1-00-11r\n";

pub fn on_data(words: &str, file: &str) -> Run {
    finish(Scratch::new().command(words).arg(file).current_dir(repository("tests/data")), b"")
}

#[test]
fn every_pasted_file_solves_and_its_answers_are_counted() {
    let run = on_data("solve --rules 17837", "pasted").exits(0);
    assert_eq!(
        run.says("5 games had an expected answer, and 34 had none").stdout,
        "69\n-1\n4\n".repeat(13)
    );
}

#[test]
fn a_disguised_game_is_read_or_is_an_error_between_its_neighbours() {
    assert_eq!(
        on_data("solve -r 17837", "disguised/json-object.txt").exits(0).stdout,
        "69\n-1\n4\n"
    );
    for (file, line, hint) in [
        ("indented-1252.txt", 17, "--encoding"),
        ("joined-strings.js", 17, "const game"),
        ("lists-from-0.py", 17, "rows, columns and directions count from 1"),
        ("lists-from-1.py", 19, "as JSON with `board` and `pieces`"),
        ("terminal-colours.txt", 17, "could be a board"),
    ] {
        let run = on_data("solve -r 17837", &format!("disguised/{file}")).exits(2).says(hint);
        assert_eq!(run.says(&format!("{file}, line {line}: ")).stdout, "69\n4\n");
    }
}

#[test]
fn a_check_never_passes_over_bytes_that_do_not_decode() {
    for command in ["solve", "prove", "batch"] {
        let cp949 =
            |flags| on_data(&format!("{command} -r 17837 {flags}"), "pasted/page-paste-cp949.txt");
        cp949("--check").exits(2).says("--encoding");
        cp949("--check --encoding cp949").exits(0).says("3 games had an expected answer");
    }
    let cut = [b"# \xec\x98\n", GAME.as_bytes(), "정답 999\n".as_bytes()].concat();
    Scratch::new().pipe("solve -r 17837 --check", cut).exits(1).says("expects 999");
}

#[test]
fn an_answer_that_names_a_rule_set_is_compared_under_that_one() {
    for notes in [
        "17837 answer: 5\n17780 answer: 1",
        "answer: 1\n17837번 정답\n5",
        "-> 1\nanswer: 5 (17837)",
    ] {
        let check = |rules| {
            Scratch::new().pipe(&format!("batch --check -r {rules}"), format!("{GAME}{notes}"))
        };
        check(17837).exits(1).says("expects 5");
        check(17780).exits(0).says("1 game had an expected answer, and 0 had none");
    }
}

#[test]
fn every_invalid_file_is_refused_with_its_line_and_cause() {
    let mut table = csv::Reader::from_path(repository("tests/data/invalid/expected.csv")).unwrap();
    for row in table.deserialize() {
        let (file, line, cause): (String, Option<u32>, String) = row.unwrap();
        let run = on_data("solve --rules 17837", &format!("invalid/{file}")).exits(2).says(&cause);
        assert_eq!(run.stdout, "");
        run.says(&line.map_or(file.clone(), |line| format!("{file}, line {line}: ")));
    }
}

#[test]
fn an_error_shows_the_line_harmlessly_and_reading_goes_on() {
    let text = format!("2 1\n0 0\n0 0\n1\t0 1 \x1b[2J\n{GAME}");
    let run = Scratch::new().pipe("solve --rules 17837", text).exits(2);
    assert_eq!(run.stdout, "1\n");
    run.says("4 | 1 0 1 \\u{1b}[2J\n  |   ^\n").says("hint: counted from 0?");
}

#[test]
fn a_wrong_answer_warns_and_fails_only_a_check() {
    let scratch = Scratch::new();
    scratch.write("inside.txt", format!("{GAME}-> 2\n"));
    scratch.write("beside.in", format!("{GAME}{LOOP}"));
    scratch.write("beside.ans", "1\r\n5\r\n");
    scratch.run("solve -r 17837 inside.txt").exits(0).says("game 1 expects 2, but the answer is 1");
    scratch.run("solve -r 17837 --check inside.txt").exits(1);
    scratch.run("solve -r 17837 --check beside.in").exits(1).says("game 2 expects 5");
    scratch.write("2.in", GAME);
    scratch.write("2.OUT", "2");
    scratch.run("solve -r 17837 --check 2.in").exits(1).says("game 1 expects 2");
    for (answers, fault) in
        [("1", "ends after 1 answer"), ("1 -1 3", "more answers"), ("one", "not a number")]
    {
        scratch.write("beside.ans", answers);
        scratch.run("solve -r 17837 beside.in").exits(0).says(fault).prints("1\n-1\n");
        scratch.run("solve -r 17837 --check beside.in").exits(1);
    }
}

#[test]
fn a_gzip_file_that_is_cut_short_says_so() {
    let mut zip = GzEncoder::new(Vec::new(), Compression::default());
    zip.write_all(GAME.repeat(3).as_bytes()).unwrap();
    let bytes = zip.finish().unwrap();
    let solve = |bytes| Scratch::new().pipe("solve -r 17837", bytes);
    assert_eq!(solve(&bytes[..]).exits(0).stdout, "1\n1\n1\n");
    solve(&bytes[..bytes.len() - 6]).exits(2).says("gzip data is damaged or cut short");
}

#[test]
fn pieces_on_one_cell_get_a_warning() {
    Scratch::new().run("solve -r 17837 n2k2-00-11r11d").exits(0).says("pieces on one cell");
}

#[test]
fn source_code_and_notes_give_no_errors_and_no_answers() {
    for file in std::fs::read_dir(repository("tests/data/sources")).unwrap() {
        let path = file.unwrap().path();
        on_data("batch -r 17837 --check", path.to_str().unwrap())
            .exits(1)
            .says("no expected answer");
        let run = on_data("solve -r 17837 --check", path.to_str().unwrap());
        assert_eq!(run.stderr, "error: --check found no expected answer to compare\n");
        assert_eq!(run.exits(1).stdout, "69\n-1\n4\n");
    }
}

#[test]
fn a_damaged_game_is_one_error_row_between_its_neighbours() {
    let clean = on_data("batch -r 17837", "pasted/clean.txt").stdout;
    let rows = |csv: &str| -> Vec<String> {
        let rows = csv.lines().skip(1).map(|row| row.split_once(',').unwrap().1);
        rows.map(|row| if row.contains(",error,") { "error" } else { row }.into()).collect()
    };
    for (file, broken) in [
        ("code-cut.txt", 1),
        ("code-with-dashes.txt", 1),
        ("code-with-spaces.txt", 1),
        ("extra-number-in-header.txt", 1),
        ("joined-pieces.txt", 0),
    ] {
        let run = on_data("batch -r 17837", &format!("damaged/{file}"));
        let mut wanted = rows(&clean);
        wanted[broken] = "error".into();
        assert_eq!(rows(&run.stdout), wanted, "{file}");
        run.exits(2);
    }
    on_data("solve -r 17837", "damaged/utf8-then-utf16.txt").exits(2);
    on_data("solve -r 17837", "damaged/utf16-then-utf8.txt").exits(2).says("mix encodings");
}

#[test]
fn a_named_encoding_holds_for_games_and_answer_files() {
    let scratch = Scratch::new();
    // In Shift JIS, an ideographic space is these two bytes.
    scratch.write("a.in", [b"n2k1-00-11r\x81\x40n2k1-00-11r\n", GAME.as_bytes()].concat());
    scratch.write("a.out", b"-1\x81\x40-1\x81\x402");
    for command in ["solve", "prove", "batch"] {
        let run = scratch.run(&format!("{command} -r 17837 --check --encoding shift_jis a.in"));
        run.exits(1).says("game 3 expects 2");
    }
    scratch.run("solve -r 17837 --encoding klingon a.in").exits(2).says("expected an encoding");
}

#[test]
fn an_answer_file_has_the_limits_of_any_input() {
    let scratch = Scratch::new();
    scratch.write("a.in", GAME);
    let blank_lines = format!("{:999}\n", "").repeat(5000);
    for (answers, limit) in [(blank_lines, "4 MiB"), ("1 ".repeat(600_000), "1 MiB")] {
        scratch.write("a.out", answers);
        scratch.run("solve -r 17837 --check a.in").exits(1).says("a.out, line").says(limit);
    }
    scratch.write("a.out", "1\0");
    scratch.run("solve -r 17837 --check a.in").exits(2).says("binary").says("--encoding");
}

#[test]
fn text_that_is_half_read_is_an_error() {
    let solve = |file| on_data("solve -r 17837", &format!("field/{file}"));
    for file in ["heights-ok.txt", "heights.json"] {
        assert_eq!(solve(file).exits(0).stdout, "16\n");
    }
    for (file, line, games) in [
        ("comma.jsonl", 2, 2),
        ("cut.json", 1, 1),
        ("heights-endash.txt", 1, 0),
        ("heights-wrapped.txt", 1, 0),
        ("open-quote.csv", 5, 3),
    ] {
        let run = solve(file).exits(2).says(&format!("{file}, line {line}: "));
        assert_eq!((run.stdout.lines().count(), run.stderr.matches("error:").count()), (games, 1));
    }
    on_data("batch -r 17837", "field/comma.jsonl").prints("comma.jsonl,3,17837,4,4,");
}

#[test]
fn a_file_that_is_named_like_answers_may_hold_games() {
    let named =
        on_data("solve -r 17837 field/answer-named/games.txt", "field/answer-named/games.out");
    assert_eq!(named.exits(0).stdout.lines().count(), 5);
    let folder = on_data("solve -r 17837", "field/answer-named").exits(0);
    assert_eq!((folder.stdout.lines().count(), folder.stderr.as_str()), (5, ""));

    let scratch = Scratch::new();
    scratch.write("a.txt", GAME);
    scratch.write("a.out", GAME.replace("1 4 1", "1 4 9"));
    scratch.run("solve -r 17837 a.txt a.out").exits(2).says("a.out, line 9: direction");
}

#[test]
fn every_answer_file_of_a_test_is_compared() {
    for (out, ans, status) in [("1", "1", 0), ("1", "2", 1), ("2", "1", 1)] {
        let scratch = Scratch::new();
        scratch.write("1.in", GAME);
        scratch.write("1.out", out);
        scratch.write("1.ans", ans);
        for arguments in [".", "1.in", "1.ans 1.in 1.out"] {
            scratch.run(&format!("batch -r 17837 --check {arguments}")).exits(status);
        }
    }
}

#[test]
fn a_batch_ends_with_its_output_although_its_input_stays_open() {
    let scratch = Scratch::new();
    let mut command = scratch.command("batch -j 2");
    let mut batch = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = batch.stdin.take().unwrap();
    let mut header = String::new();
    BufReader::new(batch.stdout.take().unwrap()).read_line(&mut header).unwrap();
    assert!(header.starts_with("source,"));
    // The batch may have ended before it has all of this.
    let _ = input.write_all(LOOP.repeat(3000).as_bytes());
    let (sender, status) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(batch.wait().unwrap()));
    assert!(status.recv_timeout(Duration::from_secs(60)).unwrap().success());
}
