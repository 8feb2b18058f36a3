//! Reading games from files, folders and pipes.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{Run, Scratch, finish, repository};

/// It ends on turn 1.
const GAME: &str = "4 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n1 1 1\n1 2 1\n1 3 1\n1 4 1\n";
const LOOP: &str = "n2k1-00-11r\n";

fn on_data(words: &str, file: &str) -> Run {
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
fn a_file_that_is_left_out_by_its_name_may_hide_no_game() {
    for (name, text) in [("README.md", GAME), ("Main.java", LOOP), ("b.out", GAME), (".more", GAME)]
    {
        let scratch = Scratch::new();
        scratch.write("data/a.in", GAME);
        scratch.write("data/c.out", "-1\n".repeat(50));
        scratch.write(&format!("data/{name}"), text);
        let run = scratch.run("solve -r 17837 data").exits(2).says(&format!("{name}, line 1: "));
        assert_eq!((run.stdout.as_str(), run.stderr.matches("error").count()), ("1\n", 1));
    }
}

#[test]
fn a_batch_csv_among_other_inputs_is_refused() {
    let scratch = Scratch::new();
    scratch.write("data/a.in", GAME);
    scratch.run("batch data -o data/results.csv").exits(0);
    let run = scratch.run("solve -r 17837 data").exits(2).says("results.csv, line 1: these are");
    assert_eq!(run.stdout, "1\n");
    scratch.run("census -r 17837 -k 1 data").exits(2).says("counted twice");
    assert_eq!(scratch.run("solve -r 17837 data/results.csv").exits(0).stdout, "1\n");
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
fn a_folder_gives_its_games_in_order() {
    let scratch = Scratch::new();
    for (name, text) in
        [("b.in", GAME), ("b.out", "1"), ("a/z.txt", LOOP), (".hidden", "?"), ("manifest.csv", "?")]
    {
        scratch.write(&format!("data/{name}"), text);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", scratch.path("data/a/up")).unwrap();
    assert_eq!(scratch.run("solve -r 17837 --check data").exits(0).stdout, "-1\n1\n");
    assert_eq!(scratch.run("solve -r 17837 data/b.in data/b.out").exits(0).stdout, "1\n");

    scratch.write("answers/only.out", "1");
    for (name, cause) in [("answers", "answers: the folder holds no"), ("missing", "missing: ")] {
        assert_eq!(
            scratch.run(&format!("solve -r 17837 data {name}")).exits(2).says(cause).stdout,
            ""
        );
    }
}

#[test]
fn a_folder_may_hold_papers_solutions_and_numbered_outputs() {
    let scratch = Scratch::new();
    for (name, text) in [
        ("README.md", "# Tests"),
        ("LICENSE", "MIT"),
        ("Main.java", "class Main {}"),
        ("input1.txt", GAME),
        ("output1.txt", "Case #1: 1"),
        ("input2.in", LOOP),
        ("output2.txt", "-1"),
        ("output3.txt", GAME),
    ] {
        scratch.write(&format!("data/{name}"), text);
    }
    let solve = |files| scratch.run(&format!("solve -r 17837 --check {files}"));
    assert_eq!(solve("data").exits(0).stdout, "1\n-1\n1\n");
    scratch.write("Main.java", LOOP);
    assert_eq!(solve("data/input1.txt data/output1.txt Main.java").exits(0).stdout, "1\n-1\n");
    scratch.write("data/output2.txt", "5");
    solve("data").exits(1).says("expects 5");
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
fn kattis_and_polygon_folders_are_read_as_they_are() {
    let scratch = Scratch::new();
    for (name, text) in [
        ("kattis/1.in", GAME),
        ("kattis/1.ans", "1"),
        ("kattis/1.desc", "Four in a row"),
        ("kattis/1.hint", "Look right"),
        ("kattis/testdata.yaml", "grading: default"),
        ("polygon/01", LOOP),
        ("polygon/01.a", "5"),
        ("polygon/case.a", GAME),
    ] {
        scratch.write(name, text);
    }
    let run = scratch.run("solve -r 17837 --check kattis polygon").exits(1).says("expects 5");
    assert_eq!(run.stdout, "1\n-1\n1\n");
    assert_eq!(scratch.run("solve -r 17837 polygon/01 polygon/01.a").exits(0).stdout, "-1\n");
}

#[cfg(unix)]
#[test]
fn links_give_no_game_twice_and_a_dangling_one_is_a_warning() {
    let scratch = Scratch::new();
    scratch.write("elsewhere/a.txt", GAME);
    scratch.write("data/b.txt", LOOP);
    for (target, link) in [("../elsewhere", "one"), ("../elsewhere", "two"), ("nowhere", "gone")] {
        std::os::unix::fs::symlink(target, scratch.path(&format!("data/{link}"))).unwrap();
    }
    let run = scratch.run("solve -r 17837 data").exits(0).says("gone: skipped a link");
    assert_eq!(run.stdout, "-1\n1\n");
}

#[cfg(unix)]
#[test]
fn a_visible_link_to_a_hidden_folder_is_read() {
    let scratch = Scratch::new();
    scratch.write("data/.store/a.txt", GAME);
    scratch.write("data/b.txt", LOOP);
    std::os::unix::fs::symlink(".store", scratch.path("data/linked")).unwrap();
    assert_eq!(scratch.run("solve -r 17837 data").exits(0).stdout, "-1\n1\n");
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
fn a_command_does_not_read_its_own_output() {
    let scratch = Scratch::new();
    scratch.write("a.txt", GAME);
    let redirected = |words: &str| {
        let [out, log] = ["out.csv", "log"].map(|name| std::fs::File::create(scratch.path(name)));
        let status = scratch.command(words).stdout(out.unwrap()).stderr(log.unwrap()).status();
        let (stdout, stderr) = (scratch.read("out.csv"), scratch.read("log"));
        Run { status: status.unwrap().code().unwrap(), stdout, stderr }
    };
    for (command, lines) in [("batch", 2), ("prove --json", 1)] {
        let run = redirected(&format!("{command} -r 17837 .")).exits(0);
        assert_eq!(run.says("out.csv: skipped").says("log: skipped").stdout.lines().count(), lines);
        redirected(&format!("{command} a.txt out.csv")).exits(2).says("both an input and");
    }
}
