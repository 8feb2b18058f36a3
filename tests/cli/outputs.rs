//! No command loses a file unless it is told to overwrite.

use crate::support::Scratch;

const GAME: &str = "n4k4-000io909-13r42r23l43u";
const BOARD: &str = "n3k1-3ai-11r";

#[test]
fn only_an_empty_file_or_one_of_its_own_kind_is_replaced() {
    let scratch = Scratch::new();
    scratch.run(&format!("batch {GAME} --shard 1/1 -o part")).exits(0);
    for command in [
        format!("batch {GAME} -o"),
        format!("batch {GAME} --bom -o"),
        format!("batch {GAME} --shard 2/2 -o"),
        "sweep --count 1 --seed 1 -o".into(),
        format!("census -r 17837 -k 1 {BOARD} -o"),
        format!("census -r 17837 -k 1 --json {BOARD} -o"),
        format!("census -r both -k 1 {BOARD} -o"),
        format!("census -r both -k 1 --json {BOARD} --shard 2/2 -o"),
        format!("census -r 17837 -k 4 --endings-only {BOARD} -o"),
        "census -r both --all-boards --size 2 -o".into(),
        format!("sweep --board {BOARD} -k 4 --count 1 --seed 1 -o"),
        format!("list starts -r 17837 {BOARD} -o"),
        format!("list cycles -r 17837 -k 2 {BOARD} -o"),
        format!("list edits -r 17837 {BOARD} -o"),
        "merge part -o".into(),
        "gen --seed 1 --count 500 -o".into(),
        "gen --seed 1 --codes -o".into(),
        format!("prove {GAME} --cert"),
        "hunt -r 17837 -n 4 -k 4 --for longest-game --seed 1 --steps 9 -o".into(),
        "hunt -r 17837 -n 4 -k 4 --for longest-game --seed 1 --steps 9 --cert".into(),
        format!("trace -r 17780 {GAME} -o"),
        format!("trace -r 17837 {GAME} {BOARD} -o"),
        format!("trace -r 17780 {GAME} -f json -o"),
        format!("trace -r 17780 {GAME} -f html -o"),
        format!("trace -r 17780 {GAME} -f codes -o"),
        "suite -r 17837 --count 1 -o tests --manifest".into(),
    ] {
        let run = |flag| scratch.run(&format!("{command} file {flag}"));
        for own in ["print(1)\n", "1 1\n0\n1 1 1\n# my note\n", "7\n"] {
            scratch.write("file", own);
            run("").exits(2).says("file is not").says("--overwrite");
            assert_eq!(scratch.read("file"), own, "{command}");
        }
        run("--overwrite").exits(0);
        let result = scratch.read("file");
        run("").exits(0);
        let noted = format!("{result}my note\n");
        scratch.write("file", &noted);
        run("").exits(2).says("--overwrite");
        assert_eq!(scratch.read("file"), noted, "{command}");
        scratch.write("file", "");
        run("").exits(0);
        assert_eq!(scratch.read("file"), result, "{command}");
    }
}

#[test]
fn a_run_with_no_result_leaves_an_earlier_one() {
    let scratch = Scratch::new();
    for (first, then, status) in [
        (format!("batch {GAME}"), "batch", 2),
        (format!("batch {GAME}"), "batch --random --count 0 --seed 1", 3),
        (
            "gen --seed 1".into(),
            "gen --seed 1 -n 2 -k 4 --red 0 --blue 1 -r 17837 --outcome ends",
            3,
        ),
        (format!("census -r both -k 1 {BOARD}"), "census -r both n1k1-0-11r", 2),
    ] {
        scratch.run(&format!("{first} -o out --overwrite")).exits(0);
        let earlier = scratch.read("out");
        scratch.run(&format!("{then} -o out")).exits(status).says("out is left as it was");
        assert_eq!(scratch.read("out"), earlier, "{then}");
    }
}

#[test]
fn a_checkpoint_is_kept_from_other_commands_unless_it_is_empty() {
    let scratch = Scratch::new();
    let checkpoint = include_str!("../data/stored/1/sweep.checkpoint");
    scratch.run("sweep --count 1 --seed 1 --shard 1/1 -o part").exits(0);
    scratch.write(".out.checkpoint", checkpoint);
    for command in ["merge part", "gen --seed 1", "batch --random --seed 1"] {
        scratch.run(&format!("{command} -o out")).exits(2).says("has an unfinished run");
    }
    assert_eq!(scratch.read(".out.checkpoint"), checkpoint);
    for (lost, flag) in
        [("", "--resume"), ("\0\0\0", "--resume"), ("", ""), (checkpoint, "--overwrite")]
    {
        scratch.write(".out.checkpoint", lost);
        scratch.run(&format!("sweep --count 1 --seed 1 -o out {flag}")).exits(0);
        assert!(!scratch.path(".out.checkpoint").exists());
    }
}

#[test]
fn a_folder_loses_only_the_commands_own_unchanged_files() {
    let scratch = Scratch::new();
    let census = |flags| scratch.run(&format!("census -r 17837 -k 2 --tables t {BOARD} {flags}"));
    scratch.write("t/notes.txt", "mine");
    census("").exits(0);
    scratch.write("t/basins.csv", "edited");
    census("").exits(2).says("basins.csv").says("has been changed").says("--overwrite");

    census("--endings-only").exits(0);
    assert!(!scratch.path("t/tails.csv").exists());
    assert_eq!([scratch.read("t/basins.csv"), scratch.read("t/notes.txt")], ["edited", "mine"]);
    census("").exits(2);
    census("--overwrite").exits(0);
    assert!(scratch.read("t/basins.csv").starts_with("starts,period,game\n"));

    scratch.run("man -o t").exits(0);
    scratch.write("t/stackloop-batch.1", "edited");
    scratch.run("man -o t").exits(2).says("stackloop-batch.1");
    assert!(scratch.path("t/tails.csv").exists());
}

#[test]
fn a_merge_fails_a_check_as_one_run_would() {
    let scratch = Scratch::new();
    scratch.write("games.txt", "n2k1-3i-11d -> -1\nn2k1-3i-11r -> 7\n");
    let shard = |number, flag| {
        scratch.run(&format!(
            "batch games.txt -r 17837 --shard {number}/2 -o p{number} --resume {flag}"
        ))
    };
    shard(1, "--check").exits(0);
    shard(2, "").exits(0);
    shard(2, "--check").exits(1);
    shard(2, "--check").exits(1).says("already done").says("game 2 expects 7");
    scratch.run("merge p1 p2").exits(1).says("game 2 expects 7");
}

#[test]
fn a_check_with_no_answer_fails_in_the_merge_and_not_in_a_shard() {
    let scratch = Scratch::new();
    scratch.run(&format!("batch {GAME} -r 17837 --check --shard 1/1 -o part")).exits(0);
    scratch.run("merge part").exits(1).says("no expected answer");
}

#[test]
fn a_result_that_the_user_has_added_to_is_not_replaced() {
    let scratch = Scratch::new();
    type Edit = fn(&str) -> String;
    let edits: [(&str, Edit); 5] = [
        ("batch --random", |csv| csv.replace('\n', ",mine\n")),
        ("batch --random", |csv| format!("{},mine\n", csv.trim_end())),
        ("batch --random", |csv| format!("{}a remark\n", csv.trim_end())),
        ("gen", |games| format!("{} // mine\n", games.trim_end())),
        ("gen --codes", |codes| format!("{} -> -1\n", codes.trim_end())),
    ];
    for (command, edit) in edits {
        let command = format!("{command} --count 1000 -n 12 -k 4 --blue 0.5 --seed 1");
        let edited = edit(&scratch.run(&command).exits(0).stdout);
        assert!(edited.len() > 1 << 16);
        scratch.write("out", &edited);
        scratch.run(&format!("{command} -o out")).exits(2).says("has been edited");
        assert!(scratch.read("out") == edited, "{command}");
    }
}

#[test]
fn a_part_replaces_only_a_part_with_its_number() {
    let scratch = Scratch::new();
    let batch = |flags: &str| scratch.run(&format!("batch --random --count 8 --seed 1 {flags}"));
    batch("-o whole").exits(0);
    batch("--shard 2/4 -o part").exits(0);
    let files = || [scratch.read("whole"), scratch.read("part")];
    let earlier = files();
    batch("--shard 1/4 -o whole").exits(2).says("whole is not part 1 of a batch");
    batch("--shard 1/4 -o whole --resume").exits(2);
    batch("--shard 1/4 -o part").exits(2);
    batch("-o part").exits(2);
    assert_eq!(files(), earlier);

    scratch.write("part", &earlier[1][..200]);
    batch("--shard 2/4 -o part --resume").exits(0);
    assert_eq!(files(), earlier);
    batch("--shard 2/8 -o part").exits(0);
}

#[test]
fn a_hunt_that_misses_its_goal_leaves_an_earlier_find() {
    let scratch = Scratch::new();
    let hunt = |turn, files| {
        let flags = "-r 17780 -n 4 -k 4 --seed 1 --steps 2000";
        scratch.run(&format!("hunt {flags} --for end-turn={turn} {files}"))
    };
    hunt(3, "-o game --cert cert").exits(0);
    let earlier = [scratch.read("game"), scratch.read("cert")];
    let miss = hunt(1000, "-o game --cert cert").exits(3).says("game is left as it was");
    assert!(!miss.says("cannot tell whether there is one").stderr.contains("--seconds"));
    assert_eq!([scratch.read("game"), scratch.read("cert")], earlier);
    hunt(1000, "-o nearest").exits(3);
    scratch.run("validate nearest").exits(0);
}

#[test]
fn a_census_in_words_is_not_called_csv() {
    let scratch = Scratch::new();
    scratch.run(&format!("census -r 17837 -k 1 {BOARD} --shard 1/1 -o part.csv")).exits(0);
    for command in [
        &format!("census -r 17837 {BOARD}"),
        &format!("census -r 17837 --endings-only {BOARD}"),
        "census -r 17837 --all-boards --size 4",
        "merge part.csv",
    ] {
        scratch.run(&format!("{command} -o one.csv")).exits(2).says("no CSV").says(".json");
        assert!(!scratch.path("one.csv").exists());
    }
}

#[test]
fn a_suite_that_only_adds_files_does_not_say_that_it_replaced_any() {
    let scratch = Scratch::new();
    scratch.write("tests/mine.in", GAME);
    let run = scratch.run("suite -r 17837 --count 1 -o tests --overwrite").exits(0);
    assert!(!run.says("left 1 other file").stderr.contains("replaced"));
    assert_eq!(scratch.read("tests/mine.in"), GAME);
}

#[cfg(unix)]
mod links_and_modes {
    use std::fs::{self, File};
    use std::io::Write;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    /// The link `stdout` stands in for `/dev/stdout`, so a failure harms only the scratch folder.
    #[test]
    #[cfg(target_os = "linux")]
    fn a_link_to_a_descriptor_is_written_as_a_stream() {
        let scratch = Scratch::new();
        let game = scratch.run("gen --seed 1").stdout;
        symlink("/proc/self/fd/1", scratch.path("stdout")).unwrap();
        symlink("stdout", scratch.path("out")).unwrap();
        symlink("/proc/self/fd", scratch.path("descriptors")).unwrap();
        for (name, appends) in [("stdout", true), ("out", false), ("descriptors/1", false)] {
            let mut options = File::options();
            options.write(true).append(appends).create_new(true);
            let mut redirect = options.open(scratch.path("all.txt")).unwrap();
            redirect.write_all(b"before\n").unwrap();
            for _ in 0..2 {
                let mut command = scratch.command(&format!("gen --seed 1 -o {name}"));
                assert!(command.stdout(redirect.try_clone().unwrap()).status().unwrap().success());
            }
            redirect.write_all(b"after\n").unwrap();
            assert_eq!(scratch.read("all.txt"), format!("before\n{game}{game}after\n"), "{name}");
            fs::remove_file(scratch.path("all.txt")).unwrap();
        }
        assert!(scratch.path("stdout").is_symlink() && scratch.path("out").is_symlink());
    }

    #[test]
    fn a_chain_of_links_is_followed_to_its_end() {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("folder")).unwrap();
        for (link, to) in [("l1", "folder/l2"), ("folder/l2", "new"), ("a", "b"), ("b", "a")] {
            symlink(to, scratch.path(link)).unwrap();
        }
        for seed in [1, 2] {
            scratch.run(&format!("gen --seed {seed} -o l1")).exits(0);
            let game = scratch.run(&format!("gen --seed {seed}")).stdout;
            assert_eq!(scratch.read("folder/new"), game);
        }
        assert_eq!(fs::read_dir(scratch.path("folder")).unwrap().count(), 2);
        scratch.run("gen --seed 1 -o a").exits(2).says("in a circle");
        assert!(["l1", "folder/l2", "a", "b"].iter().all(|it| scratch.path(it).is_symlink()));
    }

    #[test]
    fn a_replaced_file_keeps_its_mode() {
        let scratch = Scratch::new();
        for (command, file) in [
            (&*format!("batch {GAME} -o out.csv"), "out.csv"),
            ("report out.csv -o report", "report/index.html"),
        ] {
            scratch.run(command).exits(0);
            fs::set_permissions(scratch.path(file), PermissionsExt::from_mode(0o600)).unwrap();
            scratch.run(command).exits(0);
            assert_eq!(scratch.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
        }
    }
}

#[test]
fn a_folder_of_outputs_spares_an_input_under_another_name() {
    let scratch = Scratch::new();
    scratch.run("gen --seed 1 --count 30 -o games.txt").exits(0);
    scratch.run("export games.txt -o tests/").exits(0);
    std::fs::create_dir(scratch.path("linked")).unwrap();
    std::fs::hard_link(scratch.path("tests/games-17.in"), scratch.path("linked/a.txt")).unwrap();
    scratch.run("export games.txt linked -o tests/ --overwrite").exits(2).says("is an input");
}
