//! Censuses that count back from the endings, of many boards, and of every board.

use super::{columns, listing};
use crate::support::Scratch;

const BOARDS: &str = include_str!("../../data/report/boards.csv");
const TABLE_ROWS: &str = include_str!("../../data/report/boards-table.csv");
const ENDINGS: &str = include_str!("../../data/report/boards.json");
const EVERY_BOARD: &str = include_str!("../../data/report/all-3x3.json");
const LAYOUTS: &str = include_str!("../../data/report/layouts.csv");

#[test]
fn a_census_of_endings_has_no_tails_and_agrees_with_a_row_of_the_same_board() {
    let scratch = Scratch::new();
    scratch.write("rows.csv", TABLE_ROWS);
    scratch.write("endings.json", ENDINGS);
    let run = scratch.run("report rows.csv endings.json -o out").exits(0);
    run.says("2 error rows in rows.csv")
        .says("2 error rows in endings.json")
        .says("in endings.json: rows.csv has the same games");
    assert_eq!(
        columns(&scratch, "out/summary.csv", "of ends loops end_turn_max tail_max")[1..3],
        ["census 1 618280 155864 75 ", "census 2 350672 423472  "]
    );
    scratch.write("rows.csv", TABLE_ROWS.replace("618280,0,155864", "618281,0,155863"));
    scratch.run("report rows.csv endings.json -o out").exits(2).says("differs from an earlier");
}

#[test]
fn the_boards_of_a_set_are_ranked_and_each_is_exact() {
    let scratch = Scratch::new();
    scratch.pipe("report -o out", BOARDS).exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "boards interval_over"), ["6 boards"; 2]);
    assert_eq!(columns(&scratch, "out/summary.csv", "exact"), ["true"; 12]);
    let page = scratch.read("out/report.md");
    assert!(
        page.contains("least often on standard input, census 4 (2.15%)")
            && page.contains("ends on turn 2,460")
    );
    scratch.pipe("report -o out", BOARDS.replace(",45199242,", ",5,")).exits(2).says("line 2");
}

#[test]
fn a_census_of_every_board_makes_a_short_page_beside_its_inputs() {
    let scratch = Scratch::new();
    scratch.write("all/census.json", EVERY_BOARD);
    scratch.write("all/layouts.csv", LAYOUTS);
    for _ in 0..2 {
        scratch.run("report all/census.json all/layouts.csv -o all").exits(0);
    }
    let page = scratch.read("all/report.md");
    assert!(page.starts_with("# Every 3×3 game of 4 pieces"));
    assert!(page.contains("exactly 3,068,755,872 of the 15,237,476,352 games"));
    let first = page.lines().find(|line| line.starts_with("- ")).unwrap();
    assert!(
        first.contains("the longest game of the census") && first.contains("17780-replay.html"),
        "{first}"
    );
    assert!(scratch.read("all/census-1-longest-game-17780-replay.html").contains("Ends on turn"));
    assert!(listing(&scratch, "all").contains(&"census-1-longest-game-17837.svg".into()));
    // With no red and no blue there is one board, on which 616,784 of 774,144 starts end.
    let shares = columns(&scratch, "all/census-1-densities-17837.csv", "red blue share");
    assert_eq!(shares[0], "0.0 0.0 0.796730324");

    scratch.write("all/layouts.csv", LAYOUTS.replace(",4,126127624", ",4,5"));
    scratch.run("report all/census.json all/layouts.csv -o all").exits(2).says("do not add up");
    let altered = EVERY_BOARD.replace("\"ends\":210304", "\"ends\":5");
    scratch.pipe("report -o out", altered).exits(2).says("`by_colours` does not fit");
}

#[test]
fn the_exact_share_at_a_density_is_what_a_sweep_finds() {
    let scratch = Scratch::new();
    scratch.write("all.json", EVERY_BOARD);
    scratch
        .run("sweep -n 3 -k 4 -r 17837 --red 0.2 --blue 0.3 --count 100000 --seed 1 -o s.csv")
        .exits(0);
    scratch.run("report all.json s.csv -o out").exits(0);
    let number = |text: &str| text.parse::<f64>().unwrap();
    let exact = columns(&scratch, "out/census-1-densities-17837.csv", "red blue share");
    let exact = exact.iter().find_map(|row| row.strip_prefix("0.2 0.3 ")).unwrap();
    let sampled = &columns(&scratch, "out/summary.csv", "ends_share")[0];
    assert!((number(exact) - number(sampled)).abs() < 0.005, "{exact} {sampled}");
}
