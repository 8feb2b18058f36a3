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
    let run = scratch.run("report rows.csv endings.json --name a --name a -o out").exits(0);
    run.says("2 error rows in rows.csv")
        .says("2 error rows in endings.json")
        .says("in rows.csv: endings.json has the same games");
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
        page.contains("the lowest is 2.15% (random:<!---->1, board 4)")
            && page.contains("ends on turn 2,460")
    );
    scratch.pipe("report -o out", BOARDS.replace(",45199242,", ",5,")).exits(2).says("line 2");
}

#[test]
fn a_census_of_given_boards_has_no_interval_and_names_no_set_for_nothing() {
    let scratch = Scratch::new();
    let given = |(line, row): (usize, &str)| {
        row.replace("random:1", ["a/boards.txt", "b/boards.txt"][usize::from(line > 6)]) + "\n"
    };
    scratch
        .pipe("report -o out", String::from_iter(BOARDS.lines().enumerate().map(given)))
        .exits(0);
    for row in columns(&scratch, "out/sets.csv", "ends_share ends_low ends_high interval_over") {
        let [share, low, high, basis] = row.split(' ').collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!([low, high, basis], [share, share, ""]);
    }
    let clear = columns(&scratch, "out/differences-by-setting.csv", "clear_on_these_boards clear");
    assert_eq!(clear, ["true false"; 2]);
    // No game ends late under 17780, so neither set is the worst.
    assert!(scratch.read("out/report.md").contains("and 0 of those really end (0%). (Table"));
}

#[test]
fn the_interval_over_random_boards_allows_for_the_rare_boards_that_were_not_drawn() {
    let scratch = Scratch::new();
    // Of all 4×4 games, 5,542,976 end late under 17837, and nearly all boards have none.
    let census = "census -r 17837 --endings-only --random --red 1/3 --blue 1/3 --seed 1";
    scratch.run(&format!("{census} -n 4 --count 3 -o few.csv")).exits(0);
    scratch.run("report few.csv -o out").exits(0).prints("for all such boards");
    let high = columns(&scratch, "out/sets.csv", "ends_late_high")[0].parse::<f64>().unwrap();
    assert!(high > 5_542_976.0 / 481_351_877_959_680.0);
    // There are only 81 boards of 2×2, and each draw of one is a member of the sample.
    scratch.run(&format!("{census} -n 2 --count 60 -o tiny.csv")).exits(0);
    scratch.run("report tiny.csv -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "boards games"), [format!("60 {}", 60 * 6144)]);
    assert!(columns(&scratch, "out/boards.csv", "games").iter().all(|games| games == "6144"));
}

#[test]
fn a_board_has_one_name_throughout() {
    let scratch = Scratch::new();
    for (name, board) in [("plain", "n2k1-00-11r"), ("zigzag", "n2k1-93-11r")] {
        scratch.run(&format!("census -r 17837 --json {board} -o {name}.json")).exits(0);
    }
    scratch.run("report plain.json zigzag.json -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "set"), ["plain.json", "zigzag.json"]);
    assert!(!scratch.read("out/index.html").contains("census 2"));
    scratch.run("report plain.json zigzag.json --name P --name Z -o out").exits(0);
    let mut names = columns(&scratch, "out/boards.csv", "set name");
    names.sort();
    assert_eq!(names, ["P P", "Z Z"]);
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
    let usual = columns(&scratch, "all/census-1-densities-17837.csv", "red blue share");
    let usual = usual.iter().find_map(|row| row.strip_prefix("0.2 0.1 ")).unwrap();
    let percent = 100.0 * usual.parse::<f64>().unwrap();
    assert!(page.contains(&format!("blue with 10%, {percent:.2}% of the games end")));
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

#[test]
fn the_shorter_games_of_another_board_are_no_tie_with_a_record() {
    let scratch = Scratch::new();
    scratch.write("rows.csv", BOARDS);
    scratch.run("census -r 17837 --endings-only n3k1-3ai-11r -o other.json").exits(0);
    scratch.run("report rows.csv other.json -o out").exits(0);
    let page = scratch.read("out/report.md");
    assert!(page.contains("ends on turn 2,460") && !page.contains("in a tie"), "{page}");
}
