//! What users stored with an earlier release still opens. Never change the samples; add new ones.

use crate::support::{Scratch, repository};

const DRAWN: &str = "--size 4..14 --pieces 1..10 --red 0.25 --blue 0.1 --count 12 --seed 2026";

fn samples() -> Scratch {
    let scratch = Scratch::new();
    for sample in std::fs::read_dir(repository("tests/data/stored/1")).unwrap().map(Result::unwrap)
    {
        scratch.write(sample.file_name().to_str().unwrap(), std::fs::read(sample.path()).unwrap());
    }
    scratch
}

/// The figures of a result, as `report` reads them.
fn figures(scratch: &Scratch, file: &str) -> String {
    scratch.run(&format!("report {file} -o report")).exits(0);
    scratch.read("report/summary.csv")
}

#[test]
fn a_seed_gives_the_same_games_and_codes() {
    let scratch = samples();
    assert_eq!(scratch.run(&format!("gen {DRAWN}")).stdout, scratch.read("games.txt"));
    assert_eq!(scratch.run(&format!("gen {DRAWN} --codes")).stdout, scratch.read("codes.txt"));
}

#[test]
fn codes_and_batches_hold_the_same_games_and_verdicts() {
    let scratch = samples();
    let cells = |csv: &str| -> Vec<String> {
        csv.lines()
            .map(|row| row.split(',').skip(1).take(15).collect::<Vec<_>>().join(","))
            .collect()
    };
    for file in ["games.txt", "codes.txt", "batch.csv"] {
        assert_eq!(
            cells(&scratch.run(&format!("batch {file}")).exits(0).stdout),
            cells(&scratch.read("batch.csv"))
        );
    }
}

#[test]
fn certificates_verify() {
    assert_eq!(samples().run("verify certificates.json").exits(0).stdout.lines().count(), 24);
}

#[test]
fn results_parts_and_checkpoints_give_what_a_new_run_gives() {
    for (kind, ending, job, unfinished) in [
        (
            "batch",
            "csv",
            "batch games.txt",
            "batch --random -r 17837 -n 4 -k 4 --count 2000 --seed 1",
        ),
        (
            "sweep",
            "csv",
            "sweep -n 4..5 -k 4 --count 30 --seed 1",
            "sweep -n 4..5 -k 4 --count 2000 --seed 1",
        ),
        (
            "census",
            "json",
            "census -r 17837 --json n3k1-3ai-11r",
            "census -r 17837 --json n3k1-3ai-11r",
        ),
    ] {
        let scratch = samples();
        scratch.run(&format!("{job} -o new")).exits(0);
        let new = figures(&scratch, "new");
        assert_eq!(figures(&scratch, &format!("{kind}.{ending}")), new, "{kind}");
        scratch.run(&format!("merge {kind}.part1 {kind}.part2 -o merged")).exits(0);
        assert_eq!(figures(&scratch, "merged"), new, "{kind}");

        for purpose in ["partial", "checkpoint"] {
            scratch
                .write(&format!(".resumed.{purpose}"), scratch.read(&format!("{kind}.{purpose}")));
        }
        scratch.run(&format!("{unfinished} -o resumed --resume")).exits(0).says("resuming");
        scratch.run(&format!("{unfinished} -o new")).exits(0);
        assert_eq!(figures(&scratch, "resumed"), figures(&scratch, "new"), "{kind}");
    }
}

#[test]
fn parts_with_no_summary_merge_with_the_status_of_their_rows() {
    for (name, status, words) in [
        ("batch", 2, "2 error rows"),
        ("sweep", 3, "undecided outcomes"),
        ("boards-csv", 2, "1 error row"),
        ("boards-json", 2, "1 error row"),
    ] {
        let mut merge = Scratch::new().command("merge");
        merge.current_dir(repository("tests/data/stored/gaps"));
        merge.args([1, 2].map(|number| format!("{name}.part{number}")));
        crate::support::finish(&mut merge, b"").exits(status).says(words);
    }
}

#[test]
fn a_sweep_of_one_board_that_names_no_origin_resumes_and_merges_with_one_that_does() {
    let scratch = Scratch::new();
    let stored = |name| std::fs::read(repository("tests/data/stored/board").join(name)).unwrap();
    let sweep = "sweep --board n3k1-3ai-11r -r 17837 -k 6..7 --count 10000 --seed 1";
    scratch.run(&format!("{sweep} -o new")).exits(0);
    let new = figures(&scratch, "new");
    scratch.write("old", stored("sweep.csv"));
    scratch.write("1.part", stored("sweep.part1"));
    scratch.run(&format!("{sweep} --shard 2/2 -o 2.part")).exits(0);
    scratch.run("merge 1.part 2.part -o merged").exits(0);
    scratch.write(".resumed.partial", stored("sweep.partial"));
    scratch.write(".resumed.checkpoint", stored("sweep.checkpoint"));
    scratch.run(&format!("{sweep} --resume -o resumed")).exits(0).says("resuming");
    for file in ["old", "merged", "resumed"] {
        assert_eq!(figures(&scratch, file), new, "{file}");
    }
}
