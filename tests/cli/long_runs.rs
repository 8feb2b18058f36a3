//! What `batch`, `sweep` and `census` share: safe output and shards.

#[cfg(unix)]
mod signals;

use crate::support::Scratch;

const BOARD: &str = "n3k1-3ai-11r";

fn with_games(count: u32) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("gen -n 6..12 -k 4..10 --seed 1 --count {count} -o games.txt")).exits(0);
    scratch
}

fn file_names(scratch: &Scratch) -> Vec<String> {
    let entries = std::fs::read_dir(scratch.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn merged_shards_are_the_bytes_of_one_run() {
    let scratch = with_games(100);
    scratch.write("broken.txt", "2 1\n0 7\n0 0\n1 1 1\n");
    for (job, whole_status, shard_statuses) in [
        ("batch games.txt broken.txt games.txt", 2, [0, 2, 0]),
        ("batch --random --count 2 --seed 1 -r 17780", 0, [0; 3]),
        ("sweep --count 30 --seed 1 --max-turns 1", 3, [3; 3]),
        ("sweep -n 4..5 -k 4 --blue 0,0.2 --count 500 --seed 1", 0, [0; 3]),
        ("sweep -n 4..5 -k 4 --count 2 --seed 1", 0, [0; 3]),
        (&format!("sweep --board {BOARD} -k 4,5 --count 500 --seed 1"), 0, [0; 3]),
        (&format!("batch --random --board {BOARD} -k 4 --count 50 --seed 1"), 0, [0; 3]),
        ("sweep --count 0 --seed 1", 0, [0; 3]),
        (&format!("census -r 17837 {BOARD}"), 0, [0; 3]),
        (&format!("census -r 17780 -k 1 --json {BOARD}"), 0, [0; 3]),
    ] {
        let whole = scratch.run(job).exits(whole_status).stdout;
        for (number, status) in (1..).zip(shard_statuses) {
            scratch
                .run(&format!("{job} --shard {number}/3 -o p{number} --overwrite"))
                .exits(status);
        }
        assert_eq!(scratch.run("merge p3 p1 p2").exits(whole_status).stdout, whole, "{job}");
    }
}

#[test]
fn a_long_file_gives_the_rows_of_a_pipe_and_is_named_by_all_its_bytes() {
    let scratch = with_games(3000);
    let games = scratch.read("games.txt");
    let text = [&games, "2 1\n0 7\n0 0\n1 1 1\n", &games, "# 끝\n", &games, "1 1\n"].concat();
    scratch.write("stdin", &text);
    let piped = scratch.pipe("batch -r 17780", &text).exits(2).stdout;
    assert!(piped.contains(&format!("stdin, line {}: colour", games.lines().count() + 2)));
    let name =
        format!("({} bytes with checksum {:08x})", text.len(), crc32fast::hash(text.as_ref()));
    for threads in [1, 2, 7] {
        let batch = format!("batch stdin -r 17780 --threads {threads}");
        assert!(scratch.run(&batch).exits(2).stdout == piped, "on {threads} threads");
        scratch.run(&format!("{batch} --shard 2/3")).prints(&name);
    }
}

#[test]
fn no_file_of_a_large_folder_can_be_the_output() {
    let scratch = Scratch::new();
    (100..700).for_each(|number| scratch.write(&format!("set/{number}.txt"), BOARD));
    scratch.write("set/699.out", "-1");
    for output in ["set/100.txt", "set/699.txt", "set/699.out"] {
        scratch
            .run(&format!("batch set -j 3 --overwrite -o {output}"))
            .exits(2)
            .says("is an input");
    }
}

#[test]
fn merge_names_the_part_that_is_wrong() {
    let scratch = with_games(20);
    for number in 1..=2 {
        scratch.run(&format!("batch games.txt --shard {number}/2 -o p{number}")).exits(0);
    }
    let part = scratch.read("p2");
    scratch.write("copy", &part);
    scratch.write("cut", &part[..part.len() / 2]);
    scratch.write("edited", part.replacen("17837", "17780", 1));
    scratch.run("batch games.txt --shard 2/2 -r 17780 -o foreign").exits(0);
    scratch.write("games.txt", scratch.read("games.txt").replacen('0', "1", 1));
    scratch.run("batch games.txt --shard 2/2 -o changed");
    scratch.write("out", "earlier");
    for (parts, cause) in [
        ("p1", "shard 2/2 is missing"),
        ("p1 p2 copy", "given twice, as p2 and copy"),
        ("p1 cut", "cut is unfinished"),
        ("p1 edited", "edited was damaged"),
        ("p1 foreign", "foreign is from another run than p1: --rules is 17780"),
        ("p1 changed", "input 1 is games.txt"),
        ("p1 games.txt", "games.txt is not a part"),
    ] {
        scratch.run(&format!("merge {parts} -o out")).exits(2).says(cause);
    }
    assert_eq!(scratch.read("out"), "earlier");
    scratch.run("merge p1 p2 -o p1").exits(2).says("is an input");
    scratch.run("sweep --shard 1/2").exits(2).says("--seed");
}

#[test]
fn the_output_is_opened_first_and_is_never_an_input() {
    let scratch = with_games(3);
    let games = scratch.read("games.txt");
    scratch.run("batch games.txt -o ./games.txt").exits(2).says("is an input");
    scratch.run("batch . -o games.txt").exits(2).says("is an input");
    scratch
        .run("sweep --count 1e15 --seed 1 -o missing/t.csv")
        .exits(2)
        .says("cannot write missing/t.csv");
    scratch.run("batch games.txt -o out.csv --resume").exits(0);
    assert_eq!(scratch.read("games.txt"), games);
    assert_eq!(file_names(&scratch), ["games.txt", "out.csv"]);
}

#[test]
fn merge_says_what_is_missing_and_can_write_json() {
    let scratch = Scratch::new();
    scratch.write(
        "games.txt",
        [include_str!("../../examples/late-end.txt"), "n2k1-zz-11r\n"].concat(),
    );
    for number in 1..=2 {
        scratch.run(&format!("batch games.txt --max-turns 99 --shard {number}/2 -o b{number}"));
        scratch.run(&format!("census -r 17837 {BOARD} --shard {number}/2 -o c{number}"));
    }
    scratch.run("merge b1 b2").exits(2).says("2 error rows").says("1 undecided outcome");
    scratch.run("merge c1 c2 -o c.json").exits(0);
    assert_eq!(
        scratch.read("c.json"),
        scratch.run(&format!("census -r 17837 {BOARD} --json")).stdout
    );
}

#[test]
fn an_answer_file_is_an_input_but_an_earlier_result_is_not() {
    let scratch = with_games(1);
    for _ in 0..2 {
        scratch.run("batch games.txt -o games.out").exits(0);
    }
    scratch.write("games.out", "7\n");
    scratch.run("batch games.txt -o games.out").exits(2).says("is an input");
    scratch.run("prove games.txt --cert games.out").exits(2).says("is an input");
}

#[test]
fn a_finished_shard_is_not_done_again() {
    let scratch = with_games(20);
    for (job, status) in [
        ("batch games.txt --max-turns 9", 3),
        ("sweep -n 4 -k 4 --count 9 --seed 1", 0),
        (&format!("census -r 17837 {BOARD}"), 0),
    ] {
        let run =
            |shard| scratch.run(&format!("{job} --shard {shard} -o part --resume --overwrite"));
        assert!(!run("1/2").exits(status).stderr.contains("already"), "{job}");
        run("1/2").exits(status).says("already done");
        assert!(!run("2/2").stderr.contains("already"), "{job}");
    }
}

#[test]
fn merge_takes_a_folder_and_can_mark_the_csv_for_excel() {
    let scratch = with_games(20);
    scratch.write("parts/notes.txt", "not a part");
    for number in 1..=2 {
        scratch.run(&format!("batch games.txt --shard {number}/2 -o parts/{number}")).exits(0);
    }
    let marked = format!("\u{feff}{}", scratch.run("batch games.txt").stdout);
    assert_eq!(scratch.run("merge parts --bom").exits(0).stdout, marked);
    assert_eq!(scratch.run("batch games.txt --bom").exits(0).stdout, marked);
}

#[test]
fn a_name_or_a_flag_cannot_forge_a_line() {
    let (scratch, hostile) = (Scratch::new(), "x\nerror: forged\u{1b}[2J\u{9b}");
    for words in
        ["merge", "batch --count", "sweep --red", "hunt --for", "", "verify", "gen --board"]
    {
        let run = crate::support::finish(scratch.command(words).arg(hostile), b"").exits(2);
        assert!(!run.stderr.contains("\nerror: forged"), "{words}: {}", run.stderr);
        assert!(!run.stderr.contains(['\u{1b}', '\u{9b}']), "{words}: {}", run.stderr);
    }
    if cfg!(unix) {
        scratch.write(hostile, BOARD);
        for words in ["prove --json", "census --json --endings-only -k 1"] {
            let json = crate::support::finish(
                scratch.command(words).arg(hostile).args(["-r", "both"]),
                b"",
            )
            .stdout;
            let line = json.lines().next().unwrap();
            assert!(!line.contains(char::is_control), "{words}");
            assert_eq!(serde_json::from_str::<serde_json::Value>(line).unwrap()["source"], hostile);
        }
    }
}
