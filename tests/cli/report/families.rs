//! Folders of boards: what is said of these boards, and of others like them.

use super::{columns, listing};
use crate::support::Scratch;

/// Two families of four 3×3 boards. The last two of `walled` mirror each other.
fn families() -> Scratch {
    let scratch = Scratch::new();
    for (family, boards) in [
        ("open", ["000 000 000", "100 000 000", "000 010 000", "110 000 000"]),
        ("walled", ["020 222 000", "222 020 001", "020 220 020", "020 022 020"]),
    ] {
        for (number, board) in (1..).zip(boards) {
            let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(" ") + "\n";
            let text: String = board.split(' ').map(row).collect();
            scratch.write(&format!("families/{family}/{number}.txt"), text);
        }
    }
    scratch
}

#[test]
fn a_batch_of_many_games_on_each_board_is_compared_over_boards() {
    let scratch = families();
    for (family, board) in
        ["open", "walled"].into_iter().flat_map(|of| (1..=4).map(move |n| (of, n)))
    {
        let flags = format!("--board families/{family}/{board}.txt -k 4 --count 100 --seed 1");
        scratch.write(
            &format!("games/{family}/{board}.txt"),
            scratch.run(&format!("gen {flags}")).stdout,
        );
    }
    scratch.run("batch games -r 17837 -o games.csv").exits(0);
    scratch.run("report games.csv -o out").exits(0).prints("like them: open ends most often");
    assert_eq!(
        columns(&scratch, "out/sets.csv", "set boards interval_over"),
        ["games/open 4 games", "games/walled 4 games"]
    );
    assert_eq!(columns(&scratch, "out/differences.csv", "clear"), ["true"]);
    assert!(columns(&scratch, "out/boards.csv", "name")[0].starts_with("games/open/"));
    assert_eq!(scratch.read("out/shares-17837.svg").matches("<circle class=\"ring").count(), 8);
}

#[test]
fn boards_with_a_few_games_each_are_not_ranked_but_still_count_as_one() {
    let scratch = families();
    for family in ["open", "walled"] {
        let flags = format!("--board families/{family}/1.txt -k 4..5 --count 29 --seed 1");
        scratch
            .write(&format!("games/{family}/1.txt"), scratch.run(&format!("gen {flags}")).stdout);
    }
    scratch.run("batch games -r 17837 -o games.csv").exits(0);
    scratch.run("report games.csv -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "games boards"), ["29 1"; 2]);
    let clear = columns(&scratch, "out/differences.csv", "clear_on_these_boards clear");
    assert_eq!(clear, ["true false"]);
    assert!(!scratch.path("out/boards.csv").exists());
}

#[test]
fn censuses_make_a_set_of_each_folder_take_names_and_say_their_ties() {
    let scratch = families();
    scratch.run("census families -r 17837 -k 4 --endings-only -o all.csv").exits(0);
    scratch.run("report all.csv --name first --name second -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "set boards"), ["first 4", "second 4"]);
    let tied = columns(&scratch, "out/boards.csv", "tied name");
    let tied = Vec::from_iter(tied.iter().filter_map(|row| row.strip_prefix("true ")));
    assert!(tied.contains(&"families/walled/3.txt") && tied.contains(&"families/walled/4.txt"));
    assert!(scratch.read("out/boards-17837.svg").contains("(tie)"));
    for name in listing(&scratch, "out").iter().filter(|name| name.ends_with(".csv")) {
        let text = scratch.read(&format!("out/{name}"));
        assert!(name == "inputs.csv" || text.contains("first"), "{name}");
    }
}

#[test]
fn a_sweep_of_folders_gives_each_a_set_and_a_curve_however_it_was_run() {
    let scratch = families();
    let sweep = "sweep -r 17837 -k 4..5 --count 60 --seed 1 --board families/open families/walled";
    scratch.run(&format!("{sweep} -o whole.csv")).exits(0);
    for shard in 1..=2 {
        scratch.run(&format!("{sweep} --shard {shard}/2 -o {shard}.part")).exits(0);
    }
    assert_eq!(scratch.run("merge 1.part 2.part").exits(0).stdout, scratch.read("whole.csv"));
    scratch
        .run("report whole.csv --name O --name W -o out")
        .exits(0)
        .prints("the leader at each setting");
    let settings = columns(&scratch, "out/settings.csv", "set k games boards");
    assert_eq!(settings, ["O 4 240 4", "O 5 240 4", "W 4 240 4", "W 5 240 4"]);
    assert_eq!(columns(&scratch, "out/piece-count-17837.csv", "set"), ["O", "O", "W", "W"]);
    assert_eq!(columns(&scratch, "out/differences-by-setting.csv", "k"), ["4", "5"]);

    scratch.run(&format!("{} -o more.csv", sweep.replace("--seed 1", "--seed 2"))).exits(0);
    scratch.run("report whole.csv more.csv -o out").exits(0);
    assert_eq!(columns(&scratch, "out/sets.csv", "games boards"), ["960 4"; 2]);
    scratch.run("report whole.csv more.csv --name a --name b -o out").exits(2).says("--by file");

    let alone = sweep.replace("families/open families/walled", "families/walled/3.txt");
    let alone = scratch.run(&alone).exits(0).stdout;
    assert!(scratch.read("whole.csv").contains(alone.split_once('\n').unwrap().1));
    scratch.write("families/open/5.txt", "0 0 0\n0 3 0\n0 0 0\n");
    scratch.run(sweep).exits(2).says("5.txt");
}
