//! `export`

use crate::support::Scratch;

const LATE: &str = "n4k4-000io909-13r42r23l43u";
const STACKED: &str = "n4k4-000io909-14r33r22l33u-0100";

#[test]
fn every_format_reads_back_as_the_same_games() {
    let scratch = Scratch::new();
    let draw = "gen --size 1..14 --pieces 1 --count 20 --seed 1";
    let codes = scratch.run(&format!("{draw} --codes")).exits(0).stdout + LATE + "\n";
    let judge = scratch.run(draw).stdout + include_str!("../../examples/late-end.txt");
    assert_eq!(scratch.pipe("export", &codes).exits(0).stdout, judge);
    for format in ["judge", "json", "codes"] {
        // The second run replaces the first.
        for _ in 0..2 {
            scratch.pipe(&format!("export -f {format} -o out"), &codes).exits(0);
        }
        assert_eq!(scratch.run("export out -f codes").exits(0).stdout, codes, "{format}");
    }
}

#[test]
fn a_folder_gets_a_file_for_each_game_and_answer() {
    let scratch = Scratch::new();
    let games = scratch.run("gen --size 4 --pieces 8 --count 10 --seed 1").stdout;
    scratch.write("many.txt", games);
    scratch.write("a/late.txt", LATE);
    scratch.write("b/Late.txt", LATE);
    scratch.run(&format!("export many.txt a b {LATE} -r 17837 -o test/")).exits(0).says("13 games");
    let answers = (1..=10).map(|index| scratch.read(&format!("test/many-{index:02}.out")));
    assert_eq!(String::from_iter(answers), scratch.run("solve -r 17837 many.txt").stdout);
    for name in ["late", "Late_2", "code"] {
        assert_eq!(
            scratch.read(&format!("test/{name}.in")),
            include_str!("../../examples/late-end.txt")
        );
        assert_eq!(scratch.read(&format!("test/{name}.out")), "-1\n");
    }

    let checked = scratch.run("batch test -r 17837 --check").exits(0);
    assert!(!checked.stderr.contains("left out"), "{}", checked.stderr);

    scratch.write("test/late.in", "edited");
    scratch.run("export a -o test").exits(2).says("--overwrite");
    scratch.run("export a -r 17837").exits(2).says("-o DIR/");
}

#[test]
fn a_game_that_the_format_cannot_hold_is_refused_and_replaces_nothing() {
    let scratch = Scratch::new();
    for output in ["file", "folder/"] {
        scratch.run(&format!("export {LATE} -o {output}")).exits(0);
        scratch.run(&format!("export {STACKED} -o {output}")).exits(2).says("--format codes");
        assert_eq!(scratch.run(&format!("export {output} -f codes")).stdout.trim_end(), LATE);
    }
    scratch.run(&format!("export {STACKED} -f codes")).exits(0).prints(STACKED);
}

#[test]
fn an_input_with_no_game_makes_no_folder() {
    let scratch = Scratch::new();
    scratch.write("board.txt", "0 0 0 0\n0 1 0 0\n0 0 2 0\n0 0 0 0\n");
    scratch.run("export board.txt -o test/").exits(2);
    assert!(!scratch.path("test").exists());
}
