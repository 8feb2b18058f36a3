//! Which files of a folder are read.

use crate::reading::{GAME, LOOP, on_data};
use crate::support::{Run, Scratch};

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
fn a_folder_gives_its_games_in_order() {
    let scratch = Scratch::new();
    for (name, text) in [
        ("b.in", GAME),
        ("b.out", "1"),
        ("a/z.txt", LOOP),
        (".hidden", "?"),
        ("manifest.csv", "name,rules,n,k,judge_answer,game\nb,17837,2,1,-1,n2k1-00-11r\n"),
    ] {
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

#[test]
fn a_file_that_is_no_data_file_is_read_only_if_it_holds_a_game() {
    on_data("batch", "field/solver-folder").exits(0).says("left out 1 file with no game: field");
    on_data("batch", "field/solver-folder/solver.py").exits(2);

    let scratch = Scratch::new();
    scratch.write("a.in", GAME);
    for program in ["a.out", "solver"] {
        scratch.write(program, [b"\x7fELF\n", GAME.as_bytes()].concat());
    }
    scratch.write("Cargo.toml", "[package]\nversion = \"0.1.0\"");
    scratch.write("notes.md", "0 0 1\n0 2 0\n1 0 0");
    scratch.write("picture.png", b"\x89PNG\r\n\x1a\n\0\0");
    scratch.write("Makefile", "all: solver");
    scratch.write("README.txt", "My tests");
    let run = scratch.run("solve -r 17837 .").exits(0);
    let line =
        "warning: left out 7 files with no game: ./Cargo.toml, ./Makefile, ./README.txt, …\n";
    assert_eq!((run.stdout.as_str(), run.stderr.replace('\\', "/").as_str()), ("1\n", line));

    for name in ["README.md", "Main.java", ".more"] {
        scratch.write(name, LOOP);
    }
    assert_eq!(scratch.run("solve -r 17837 .").exits(0).stdout, "-1\n-1\n-1\n1\n");
    scratch.write("Main.java", format!("{LOOP}n2k1-00"));
    scratch.run("solve -r 17837 .").exits(2).says("Main.java, line 2: ");
}

#[test]
fn a_data_file_with_no_game_is_an_error() {
    let utf16 = Vec::from_iter(GAME.encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes) in [("2.in", &b""[..]), ("03", b"words"), ("README.txt", &utf16)] {
        let scratch = Scratch::new();
        scratch.write("1.in", GAME);
        scratch.write(name, bytes);
        scratch.run("solve -r 17837 .").exits(2).says(name);
    }
}

#[test]
fn arguments_that_overlap_give_each_game_once() {
    let scratch = Scratch::new();
    scratch.write("a/b/1.in", GAME);
    for arguments in ["a/b a", "a a/b", "a ./a", "a a/b/1.in", "a/b/1.in a"] {
        assert_eq!(scratch.run(&format!("solve -r 17837 {arguments}")).exits(0).stdout, "1\n");
    }
}

#[test]
fn results_may_be_written_into_the_folder_that_is_read() {
    for command in ["batch .", "census -r both -k 1 .", "sweep -k 2 --count 9 --seed 1 --board ."] {
        let scratch = Scratch::new();
        scratch.write("a.txt", GAME);
        scratch.write("b.txt", LOOP);
        let run = |rest| scratch.run(&format!("{command} {rest}")).exits(0);
        run("--shard 1/2 -o part-1");
        run("--shard 2/2 -o part-2");
        let merged = scratch.run("merge part-1 part-2").exits(0).stdout;
        for rest in ["-o out.csv", "-o out.csv", "-o out.csv --overwrite"] {
            run(rest);
            assert_eq!(scratch.read("out.csv"), merged, "{command}");
        }
        scratch.run(&format!("{command} -o a.txt --overwrite")).exits(2);
        assert_eq!(scratch.read("a.txt"), GAME);
    }
}
