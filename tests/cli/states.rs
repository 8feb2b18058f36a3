//! States as games, and `list`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Scratch, repository};

const LATE: &str = "n4k4-000io909-13r42r23l43u";
const BOARD: &str = "n3k1-3ai-11r";

/// One column of a CSV that has no quoted cell.
fn column<'a>(csv: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = csv.lines().map(|row| row.split(','));
    let place = rows.next().unwrap().position(|cell| cell == name).unwrap();
    rows.map(|mut cells| cells.nth(place).unwrap()).collect()
}

#[test]
fn any_state_is_a_game_that_every_command_takes() {
    let scratch = Scratch::new();
    let codes = |turns: &str| scratch.run(&format!("trace -r 17837 -f codes {LATE} -t {turns}"));
    let state = "n4k4-000io909-14r33r22l33u-0100";
    assert_eq!(codes("0..1").exits(0).stdout, format!("{LATE}\n{state}\n"));
    assert_eq!(codes("1160..").exits(0).stdout.lines().count(), 10);
    codes("1170").exits(2).says("no state after turn 1,170");

    let rows = scratch.pipe("batch -r 17837 --verify", codes("1..300").stdout).exits(0).stdout;
    let sooner = (870..1170).rev().map(|turn| turn.to_string());
    assert_eq!(column(&rows, "end_turn"), Vec::from_iter(sooner));

    scratch.run(&format!("prove -r 17837 {state} --cert cert.json")).exits(0).prints("1169");
    scratch.run("verify cert.json").exits(0);
    scratch.pipe("verify", scratch.read("cert.json").replace("-0100", "")).exits(1);
    scratch.run(&format!("trace -r 17837 -t 1 {state}")).exits(0).prints("4^2>");
    scratch.run(&format!("validate {state}")).exits(1).prints("judge's format cannot hold");
    let hunt = scratch.run(&format!("hunt -r 17837 --for longest-game --from {state} --steps 0"));
    assert_eq!(hunt.exits(0).says("written as its code").stdout.trim_end(), state);
}

#[test]
fn the_lists_add_up_to_the_known_census() {
    let scratch = Scratch::new();
    scratch.write("b.txt", include_str!("../data/census/4x4.txt"));
    let known: Value = serde_json::from_str(include_str!("../data/census/4x4.17837.json")).unwrap();

    let starts = scratch.run("list starts -r 17837 --end-turn 400.. b.txt").exits(0).stdout;
    let mut by_turn = BTreeMap::new();
    column(&starts, "end_turn").into_iter().for_each(|turn| *by_turn.entry(turn).or_insert(0) += 1);
    let counted = known["end_turns"].as_object().unwrap().iter();
    let late = counted.filter(|(turn, _)| turn.parse::<u64>().unwrap() >= 400);
    assert_eq!(by_turn, late.map(|(turn, count)| (&**turn, count.as_u64().unwrap())).collect());

    let cycles = scratch.run("list cycles -r 17837 b.txt").exits(0).stdout;
    let basins = column(&cycles, "starts");
    assert_eq!(known["cycles"], basins.len());
    assert_eq!(known["loops"], basins.iter().map(|cell| cell.parse::<u64>().unwrap()).sum::<u64>());
}

#[test]
fn a_cycle_has_the_facts_that_prove_gives() {
    let scratch = Scratch::new();
    let cycles = scratch.run(&format!("list cycles -r 17837 {BOARD}")).exits(0).stdout;
    let proofs = scratch.pipe("prove -r 17837 --json", column(&cycles, "game").join("\n")).stdout;
    let row = |line| {
        let proof: Value = serde_json::from_str(line).unwrap();
        let figures = |group: &Value| {
            (group["pieces"].as_array().unwrap().len(), group["period"].as_u64().unwrap())
        };
        let mut groups = Vec::from_iter(proof["groups"].as_array().unwrap().iter().map(figures));
        groups.sort_by(|a, b| b.cmp(a));
        let shape = Vec::from_iter(groups.iter().map(|(size, period)| format!("{size}p{period}")));
        (shape.join("+"), proof["tallest_stack"].to_string())
    };
    let (shapes, tallest): (Vec<String>, Vec<String>) = proofs.lines().map(row).unzip();
    assert_eq!(column(&cycles, "shape"), shapes);
    assert_eq!(column(&cycles, "tallest_stack"), tallest);
}

#[test]
fn a_limit_ends_a_list_that_could_never_finish() {
    let scratch = Scratch::new();
    scratch.write("large.txt", include_str!("../../examples/corridors.txt"));
    scratch.run("list starts -r 17837 -k 10 large.txt").exits(2).says("--limit");
    let starts = scratch.run("list starts -r 17837 -k 10 --limit 1000 large.txt").exits(0).stdout;
    assert_eq!(starts.lines().count(), 1001);
    scratch.run("list cycles -r 17837 large.txt").exits(2).says("past the limit");
}

#[test]
fn edits_are_told_in_words_and_summed_up() {
    let run = Scratch::new().run(&format!("list edits -r 17780 {LATE}")).exits(0);
    let [edits, games, outcomes] =
        ["edit", "game", "outcome"].map(|name| column(&run.stdout, name));
    assert_eq!(edits.len(), 16 * 2 + 4 * 3 + 4 * 12 * 4 + 6);
    for (edit, game) in [
        ("make row 1 column 1 blue", "n4k4-i00io909-13r42r23l43u"),
        ("turn piece 3 down", "n4k4-000io909-13r42r23d43u"),
        ("move piece 2 to row 3 column 1 facing up", "n4k4-000io909-13r31u23l43u"),
        ("swap pieces 2 and 4", "n4k4-000io909-13r43u23l42r"),
    ] {
        assert_eq!(games[edits.iter().position(|&known| known == edit).unwrap()], game);
    }
    let ends = outcomes[..32].iter().filter(|&&outcome| outcome == "ends").count();
    let summary = format!("recolour a cell: {ends} of 32 make it end");
    assert!(run.stderr.contains(&summary), "{}", run.stderr);
}

#[test]
fn the_shards_of_a_list_merge_to_its_bytes() {
    let scratch = Scratch::new();
    for list in [
        &*format!("starts -r 17837 --end-turn 30..40 {BOARD}"),
        &format!("starts -r 17837 --end-turn 60.. --limit 700 {BOARD}"),
        &format!("starts -r 17837 --end-turn 900.. {BOARD}"),
        &format!("cycles -r 17780 -k 1 {BOARD}"),
        &format!("cycles -r 17780 -k 3 {BOARD}"),
        &format!("edits -r 17837 {LATE}"),
        "boards -r 17837 -n 2",
    ] {
        for number in 1..=3 {
            scratch
                .run(&format!("list {list} --shard {number}/3 -o p{number} --overwrite"))
                .exits(0);
        }
        let (merged, whole) = (scratch.run("merge p3 p1 p2"), scratch.run(&format!("list {list}")));
        assert!(whole.stderr.ends_with(&merged.stderr), "{list}");
        assert!(merged.exits(0).stdout == whole.exits(0).stdout, "{list}");
    }
}

#[test]
fn a_report_on_cycles_names_and_draws_the_largest_shapes() {
    let scratch = Scratch::new();
    let cycles = scratch.run(&format!("list cycles -r 17837 {BOARD}")).exits(0).stdout;
    let mut by_shape: BTreeMap<&str, u64> = BTreeMap::new();
    for (shape, starts) in column(&cycles, "shape").into_iter().zip(column(&cycles, "starts")) {
        *by_shape.entry(shape).or_default() += starts.parse::<u64>().unwrap();
    }
    let (largest, starts) = by_shape.iter().max_by_key(|&(_, starts)| starts).unwrap();
    scratch
        .pipe("report -o r", &cycles)
        .exits(0)
        .prints(&format!("Under 17837, no shape of cycle takes more starts than {largest},"));
    let shapes = scratch.read("r/shapes.csv");
    assert_eq!(column(&shapes, "starts")[0], starts.to_string());
    assert_eq!(shapes.lines().count(), 1 + by_shape.len());
    let drawing = scratch.read(&format!("r/shape-{}.svg", largest.replace('+', "-")));
    assert!(drawing.contains(" step\"") && drawing.contains("of the starts that loop"));
    let percent = 100.0 * *starts as f64 / by_shape.values().sum::<u64>() as f64;
    assert!(
        scratch.read("r/report.md").contains(&format!("has {percent:.2}% of the starts that loop"))
    );

    for row in cycles.lines().skip(1).step_by(cycles.lines().count() / 5) {
        scratch.pipe("report -o r", format!("{cycles}{row}\n")).exits(2).says("listed twice");
    }
    let forged = cycles.replace(&format!(",{largest},"), ",4p1000,");
    scratch.pipe("report -o r", forged).exits(2).says("played again");
}

#[test]
fn batch_and_trace_read_every_list() {
    let scratch = Scratch::new();
    for list in [
        &*format!("starts --end-turn 70.. {BOARD}"),
        &format!("cycles -k 2 {BOARD}"),
        &format!("edits {LATE}"),
    ] {
        let csv = scratch.run(&format!("list {list} -r 17837")).exits(0).stdout;
        let batch = scratch.pipe("batch -r 17837", &csv).exits(0);
        assert_eq!(column(&batch.stdout, "game"), column(&csv, "game"));
        assert!(!batch.stderr.contains("expect"), "a number was taken for an answer");
        let traced = scratch.pipe("trace -r 17837 -f codes -t 0", &csv).exits(0).stdout;
        assert_eq!(Vec::from_iter(traced.lines()), column(&csv, "game"));
    }
}

#[test]
fn a_stored_part_of_a_list_merges_with_a_new_one() {
    let scratch = Scratch::new();
    for (name, list) in [
        ("starts", format!("--end-turn 72.. {BOARD}")),
        ("cycles", format!("-k 1 {BOARD}")),
        ("boards", "-n 2".into()),
    ] {
        let stored = |ending| {
            std::fs::read_to_string(repository(&format!("tests/data/stored/lists/{name}.{ending}")))
        };
        scratch.write("p1", stored("part1").unwrap());
        scratch.run(&format!("list {name} -r 17837 {list} --shard 2/2 -o p2 --overwrite")).exits(0);
        assert_eq!(scratch.run("merge p1 p2").exits(0).stdout, stored("csv").unwrap(), "{name}");
        let whole = scratch.run(&format!("list {name} -r 17837 {list}")).exits(0).stdout;
        assert_eq!(whole, stored("csv").unwrap(), "{name}");
    }
}

#[test]
fn a_stored_list_of_edits_without_swaps_merges_whole_or_not_at_all() {
    let scratch = Scratch::new();
    let stored = |name| std::fs::read_to_string(repository("tests/data/stored/lists").join(name));
    let list = "list edits -r 17837 n2k2-3i-11r11d-10";
    scratch.write("p1", stored("edits.part1").unwrap());
    scratch.run(&format!("{list} --shard 2/2 -o p2")).exits(0);
    let merged = scratch.run("merge p1 p2").exits(0).stdout;
    assert_eq!(merged, stored("edits.csv").unwrap());
    let whole = scratch.run(list).exits(0).stdout;
    let swap = whole.strip_prefix(&merged).unwrap();
    assert!(swap.contains("n2k2-3i-11d11r,") && swap.ends_with(",swap pieces 1 and 2\n"), "{swap}");

    scratch.write("p1", stored("edits-of-three.part1").unwrap());
    scratch.run("list edits -r 17837 n2k3-3i-11r12d21u --shard 2/2 -o q2").exits(0);
    scratch.run("merge p1 q2").exits(2).says("only some of the parts list swaps");
}

#[test]
fn the_listed_boards_add_up_to_the_known_totals_and_other_commands_read_them() {
    let scratch = Scratch::new();
    let list = scratch.run("list boards -r 17837 -n 3").exits(0).stdout;
    let numbers = |name| column(&list, name).into_iter().map(|cell| cell.parse::<u64>().unwrap());
    let rows = || numbers("copies").zip(numbers("ends"));
    assert_eq!(numbers("copies").sum::<u64>(), 19_683);
    assert_eq!(rows().map(|(copies, ends)| copies * ends).sum::<u64>(), 3_068_755_872);
    assert_eq!(numbers("ends").max(), Some(667_712));
    assert_eq!(rows().filter(|&(_, ends)| ends == 0).map(|(copies, _)| copies).sum::<u64>(), 81);

    let kept = String::from_iter(list.split_inclusive('\n').step_by(700));
    scratch.write("kept.csv", &kept);
    let census = scratch.run("census -r 17837 --endings-only kept.csv").exits(0).stdout;
    for name in ["board", "red", "blue", "starts", "ends", "ends_late", "longest_game"] {
        assert_eq!(column(&census, name), column(&kept, name), "{name}");
    }
    let tally = scratch.run("sweep --board kept.csv -k 4 --count 10 --seed 1").exits(0).stdout;
    assert!(column(&kept, "board").iter().all(|board| tally.contains(board)));

    let whole = scratch.pipe("report -o r", &list).exits(0);
    whole.prints("of the starts on all 19,683 boards of 3×3 end").prints("with no ending: 81.");
    assert_eq!(column(&scratch.read("r/board-lists.csv"), "ends"), ["3068755872"]);
    assert_eq!(column(&scratch.read("r/boards-most-ends-17837.csv"), "ends")[0], "667712");
    let shares = scratch.read("r/boards-shares-17837.csv");
    let in_bins = column(&shares, "boards").into_iter().map(|cell| cell.parse::<u64>().unwrap());
    assert_eq!(in_bins.sum::<u64>(), 19_683);
    scratch.run("report kept.csv -o r").exits(0).prints("the listed");
    let turned = "n3k1-900-11r,17837,3,4,1,0,4,774144,622800,0,104\n";
    scratch.pipe("report -o r", list.clone() + turned).exits(2).says("listed twice");
    scratch
        .pipe("report -o r", list.replacen(",4,774144,", ",8,774144,", 1))
        .exits(2)
        .says("`copies`");

    scratch.run("list boards -r 17837 -n 5").exits(2).says("up to size 4");
    scratch.run("list boards -r 17837 -n 4 --memory 100M").exits(2).says("allow --memory");
}
