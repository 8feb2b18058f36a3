//! `census`.

use serde_json::Value;

use crate::support::{Scratch, repository};

const BOARD: &str = "n3k1-3ai-11r";

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_known_census_is_reproduced() {
    let scratch = Scratch::new();
    let run = scratch
        .pipe("census -r 17837 -o c.json --tables t", include_str!("../data/census/4x4.txt"));
    run.exits(0).says("11,182,080 starts");
    let found: Value = serde_json::from_str(&scratch.read("c.json")).unwrap();
    let known: Value = serde_json::from_str(include_str!("../data/census/4x4.17837.json")).unwrap();
    for (key, value) in known.as_object().unwrap().iter().filter(|(key, _)| *key != "states") {
        assert_eq!(&found[key], value, "{key}");
    }
    assert!(scratch.read("t/end_turns.csv").starts_with("end_turn,starts\n1,37344\n"));
    assert_eq!(scratch.read("t/cells.csv").lines().count(), 17);

    let witness = found["witnesses"]["longest_game"].as_str().unwrap();
    scratch.run(&format!("prove -r 17837 {witness}")).prints("ends on turn 517");
}

#[test]
fn a_board_needs_no_pieces() {
    Scratch::new()
        .pipe("census -r 17780 --pieces 2", "2\n0 0\n0 1\n")
        .exits(0)
        .prints("starts  192");
}

#[test]
fn what_cannot_fit_is_refused_at_once() {
    let scratch = Scratch::new();
    let large = include_str!("../../examples/corridors.txt");
    scratch.pipe("census -r 17780", large).exits(2).says("past the limit").says("--endings-only");
    scratch.pipe("census -r 17780 -k 3 --memory 20M", large).exits(2).says("20.0 MiB is allowed");
    scratch.pipe("census -r 17780 -k 5", "2\n0 0\n0 1\n").exits(2).says("do not fit");
    for (flags, cause) in [
        ("--endings-only -k 7", "years on one core"),
        ("--endings-only -k 10", "past the limit of 2^64 - 1"),
        ("--all-boards --size 5", "up to size 4"),
        ("--all-boards --size 3 -k 6", "4 or 5 pieces"),
        ("--all-boards --size 4 -k 5", "--memory 12288M for each thread"),
        ("--all-boards", "--size"),
        ("--size 3", "--random"),
        ("--random --count 5 --seed 1", "--endings-only"),
        ("--random -n 3 --seed 1 --tables t", "--tables is for one board"),
    ] {
        scratch.pipe(&format!("census -r 17780 {flags}"), large).exits(2).says(cause);
    }
}

#[test]
fn a_shard_is_marked_as_partial() {
    let (scratch, board) = (Scratch::new(), "2\n0 0\n0 1\n");
    scratch.pipe("census -r 17780 --shard 1/2", board).exits(0).prints("PARTIAL");
    scratch
        .pipe("census -r 17780 --shard 1/2 --json", board)
        .exits(0)
        .prints(r#""complete":false"#);
}

#[test]
fn the_endings_alone_give_the_known_counts() {
    let scratch = Scratch::new();
    scratch.write("b.txt", include_str!("../data/census/4x4.txt"));
    scratch
        .run("census -r 17837 --endings-only b.txt -o c.json --tables t")
        .exits(0)
        .says("by a sample");
    let (found, known) =
        (json(&scratch.read("c.json")), json(include_str!("../data/census/4x4.17837.json")));
    for key in ["starts", "ends", "loops", "longest_game", "end_turns"] {
        assert_eq!(found[key], known[key], "{key}");
    }
    assert!(found.get("tails").is_none());
    assert!(scratch.read("t/end_turns.csv").starts_with("end_turn,starts\n1,37344\n"));
    scratch
        .run(&format!("census -r 17837 --endings-only {BOARD}"))
        .prints("leaves out tails, periods and basins");
}

#[test]
fn all_3x3_games_are_counted() {
    let scratch = Scratch::new();
    let run = scratch.run("census --all-boards --size 3 -r both --json --tables t").exits(0);
    let figures = |line| {
        ["boards", "starts", "ends", "longest_game"].map(|key| json(line)[key].as_u64().unwrap())
    };
    let known =
        [[19_683, 15_237_476_352, 2_852_085_560, 52], [19_683, 15_237_476_352, 3_068_755_872, 142]];
    assert_eq!(Vec::from_iter(run.stdout.lines().map(figures)), known);

    let layouts = scratch.read("t/layouts.csv");
    assert!(layouts.starts_with(
        "layout,rules,copies,ends,longest_game,ends_late\n.........,17780,1,266307384,52,0\n"
    ));
    let product = |row: &str| {
        row.split(',').skip(2).take(2).map(|cell| cell.parse::<u64>().unwrap()).product::<u64>()
    };
    assert_eq!(layouts.lines().skip(1).map(product).sum::<u64>(), known[0][2] + known[1][2]);
}

#[test]
fn a_set_of_boards_has_a_row_for_each_and_goes_on_past_errors() {
    let scratch = Scratch::new();
    scratch.write("boards/bare.txt", "0 1 0\n1 0 1\n2 0 0\n\n0 0\n0 7\n\n2\n0 0\n0 1\n");
    scratch.write("boards/codes.txt", format!("{BOARD}\nn1k1-0-11r\n"));
    scratch.write("boards/games.txt", "2 1\n0 0\n0 1\n1 1 1\n2 1\n0 0\n0 9\n1 1 1\n");
    for (flag, kind) in [("", "table"), ("--endings-only", "endings-only")] {
        let csv = scratch
            .run(&format!("census -r 17837 boards {flag}"))
            .exits(2)
            .says("3 error rows")
            .stdout;
        let rows: Vec<Vec<&str>> = csv.lines().map(|row| row.split(',').collect()).collect();
        let kinds = ["kind", kind, "error", kind, kind, "error", kind, "error"];
        assert_eq!(Vec::from_iter(rows.iter().map(|row| row[3])), kinds);
        assert_eq!(rows[1][4..13], ["3", "4", "3", "1", "774144", "618280", "0", "155864", "75"]);
        assert_eq!((rows[1][17], &rows[1][2..]), (BOARD, &rows[4][2..]));
        assert!(csv.contains("bare.txt, line 6") && csv.contains("do not fit"), "{csv}");
        scratch.run(&format!("prove -r 17837 {}", rows[1][13])).prints("ends on turn 75");
    }

    let drawing = "-n 2..3 -k 4 --count 5 --seed 1";
    let counts = |csv: String| {
        Vec::from_iter(csv.lines().map(|row| row.split_once(',').unwrap().1.to_owned()))
    };
    let piped = scratch
        .pipe("census -r both --endings-only", scratch.run(&format!("gen {drawing}")).stdout);
    let drawn = scratch.run(&format!("census -r both --endings-only --random {drawing}"));
    assert_eq!(drawn.stdout.lines().count(), 11);
    assert_eq!(counts(piped.exits(0).stdout), counts(drawn.exits(0).stdout));
}

#[test]
fn shards_merge_to_the_bytes_of_one_run() {
    let scratch = Scratch::new();
    for job in [
        &*format!("-r 17837 --endings-only {BOARD}"),
        &format!("-r 17780 --endings-only -k 3 --json {BOARD}"),
        "-r both --all-boards -n 2",
        "-r 17837 --all-boards -n 2 --json",
        "-r both --random -n 2 --count 7 --seed 1",
        "-r both --random -n 3 --count 2 --seed 1 --endings-only --json",
    ] {
        for number in 1..=3 {
            scratch.run(&format!("census {job} --shard {number}/3 -o p{number}")).exits(0);
        }
        let merged = scratch.run("merge p3 p1 p2").exits(0);
        assert_eq!(
            (merged.stdout, &*merged.stderr),
            (scratch.run(&format!("census {job}")).stdout, "")
        );
    }
}

#[test]
fn stored_results_parts_and_checkpoints_give_what_a_new_run_gives() {
    let scratch = Scratch::new();
    let stored = |name: String| {
        std::fs::read_to_string(repository("tests/data/stored/2").join(name)).unwrap()
    };
    for (name, ending, job) in [
        ("endings", "json", "-r 17837 --endings-only --json n3k1-3ai-11r"),
        ("all-boards", "json", "-r both --all-boards -n 3 --json"),
        ("boards", "csv", "-r both --endings-only --random -n 3 --count 6 --seed 1"),
    ] {
        let whole = stored(format!("{name}.{ending}"));
        for (purpose, file) in [
            ("part1", "p1"),
            ("part2", "p2"),
            ("partial", ".out.partial"),
            ("checkpoint", ".out.checkpoint"),
        ] {
            scratch.write(file, stored(format!("{name}.{purpose}")));
        }
        assert_eq!(scratch.run("merge p1 p2").exits(0).stdout, whole, "{name}");
        scratch.run(&format!("census {job} -o out --resume")).exits(0).says("resuming");
        assert_eq!(scratch.read("out"), whole, "{name}");
    }
}
