//! `stackloop report`. The files in `tests/data/report` are as version 1 of each format wrote them.

mod censuses;
mod copies;
mod families;
mod sets;

use std::collections::BTreeMap;
use std::io::Write;

use crate::support::{Scratch, finish};

const BATCH: &str = include_str!("../data/report/batch.csv");
const TALLY: &str = include_str!("../data/report/tally.csv");
const CENSUS: &str = include_str!("../data/report/census.json");

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in/batch.csv", BATCH);
    scratch.write("in/tally.csv", TALLY);
    scratch.write("in/census.json", CENSUS);
    scratch
}

/// The named cells of each row, between spaces.
fn columns(scratch: &Scratch, file: &str, names: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_path(scratch.path(file)).unwrap();
    let pick = |row: BTreeMap<String, String>| {
        names.split(' ').map(|name| row[name].as_str()).collect::<Vec<_>>().join(" ")
    };
    reader.deserialize().map(Result::unwrap).map(pick).collect()
}

fn counts(scratch: &Scratch) -> Vec<String> {
    columns(scratch, "out/summary.csv", "rules games ends ends_late loops undecided errors")
}

fn listing(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

#[test]
fn a_batch_has_the_statistics_that_pandas_and_statsmodels_give() {
    let scratch = scratch();
    let run = scratch.run("report in/batch.csv -o out").exits(0);
    run.prints("Ends later (judge: −1)   1  4.2%").prints("1,001–10,000           1  ███\n");
    assert_eq!(counts(&scratch), ["17780 24 7 0 17 0 1", "17837 24 10 1 14 0 1"]);
    let summary = |names| columns(&scratch, "out/summary.csv", names);
    assert_eq!(
        summary("ends_low ends_high"),
        ["0.149146482 0.491676937", "0.244676026 0.611653341"]
    );
    assert_eq!(
        summary("end_turn_mean end_turn_median end_turn_p90 end_turn_p99 end_turn_max"),
        ["7.14285714 5 13 13 13", "158.2 16 194 1170 1170"]
    );
    assert_eq!(summary("tail_p90 period_p90 period_max"), ["6 56 4620", "28 96 39020520"]);
    for (file, names, row) in [
        ("survival", "rules turn reach_it out_of", "17837 10 21 24"),
        ("survival", "rules turn reach_it out_of", "17837 1001 15 24"),
        ("survival", "rules turn reach_it out_of", "17837 1171 14 24"),
        ("end-turns", "rules first_turn last_turn games", "17837 1001 1259 1"),
        ("periods", "rules first_period last_period loops", "17780 4 7 4"),
        ("proofs-17780", "turn by_hash by_groups", "10 7 2"),
        ("paired", "both only_17780 only_17837 neither", "6 1 4 13"),
        ("sets", "rules minus_one_ends_share", "17837 0.0666666667"),
    ] {
        let rows = columns(&scratch, &format!("out/{file}.csv"), names);
        assert!(rows.contains(&row.into()), "no {row} in {file}: {rows:?}");
    }
}

#[test]
fn a_sweep_and_a_batch_of_the_same_games_agree() {
    let scratch = Scratch::new();
    let games = "--size 9 --pieces 7 --red 0.2 --blue 0.1 --count 500 --seed 3 --max-turns 1500";
    scratch.run(&format!("sweep {games} -o sweep.csv"));
    scratch.run(&format!("batch --random {games} -o batch.csv"));
    scratch.run("report sweep.csv --name games -o a").exits(0);
    scratch.run("report batch.csv --name games -o b").exits(0);
    let records =
        |folder| columns(&scratch, &format!("{folder}/extremes.csv"), "record turns game");
    assert_eq!(records("a"), records("b"));
    for file in ["summary", "survival", "end-turns", "tails", "periods", "proofs-17837"] {
        assert_eq!(scratch.read(&format!("a/{file}.csv")), scratch.read(&format!("b/{file}.csv")));
    }
}

#[test]
fn a_mix_adds_up_and_keeps_the_census_apart() {
    let scratch = scratch();
    scratch.write("in/notes.csv", "name,age\n");
    scratch.run("report in -o out").exits(0).says("notes.csv, which holds no results");
    assert_eq!(
        counts(&scratch),
        [
            "17780 104 48 0 56 0 1",
            "17837 104 61 2 43 0 1",
            "17780 774144 402872 0 371272 0 0",
            "17837 774144 643192 0 130952 0 0"
        ]
    );
    let exact = &columns(&scratch, "out/summary.csv", "exact ends_low ends_high")[2];
    assert_eq!(exact, "true 0.52040964 0.52040964");

    let (names, page) = (listing(&scratch, "out"), scratch.read("out/report.md"));
    let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap().to_owned());
    let mut links: Vec<_> = links.filter(|link| !link.starts_with('#')).collect();
    links.extend(["index.html".into(), "report.md".into()]);
    links.sort();
    links.dedup();
    assert_eq!(links, names);
}

#[test]
fn each_extreme_games_command_reproduces_it() {
    let scratch = scratch();
    scratch.run("report in -o out").exits(0);
    let records = columns(&scratch, "out/extremes.csv", "record turns command");
    assert_eq!(records.len(), 18);
    for record in records {
        let (claim, command) = record.split_once(" stackloop ").unwrap();
        let (name, turns) = claim.strip_prefix("longest_").unwrap().split_once(' ').unwrap();
        let proof = scratch.run(&format!("{command} --json")).exits(0).stdout;
        let proof: serde_json::Value = serde_json::from_str(&proof).unwrap();
        assert_eq!(proof[name.replace("game", "end_turn")].to_string(), turns);
    }
    for trace in columns(&scratch, "out/extremes.csv", "trace") {
        scratch.run(&trace.replace("stackloop trace", "trace --turns 1")).exits(0);
    }
    assert!(!scratch.read("out/report.md").contains("The input is wrong"));
    scratch.pipe("report -o out", BATCH.replace("ends,1170", "ends,1171")).exits(0);
    assert!(scratch.read("out/report.md").contains("played again, it ends on turn 1,170"));
}

#[test]
fn files_saved_another_way_give_the_same_report() {
    let scratch = scratch();
    let summary = |input: &[u8]| {
        scratch.pipe("report -o out", input).exits(0);
        scratch.read("out/summary.csv") + &scratch.read("out/extremes.csv")
    };
    let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(BATCH.as_bytes());
    let moved = |row: csv::StringRecord| row.iter().rev().collect::<Vec<_>>().join(";") + "\r\n";
    let moved: String = rows.records().flatten().map(moved).collect();
    let moved = format!("\u{feff}sep=;\r\n{};;;\r\n", moved.replace("outcome", "Outcome"));
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(BATCH.as_bytes()).unwrap();
    let expected = summary(BATCH.as_bytes());
    for saved in [
        moved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        moved.replace("39020520", "3,90E+07").into_bytes(),
        moved.into_bytes(),
        zipped.finish().unwrap(),
        BATCH.replace(",,", ",NA,").replace(",,", ",NA,").replace(",\n", ",NA\n").into_bytes(),
        BATCH.replace("39020520", "3.9E+07").replace(",1170,", ",1170.0,").into_bytes(),
        BATCH.replace("39020520", "\"39,020,520\"").into_bytes(),
    ] {
        assert_eq!(summary(&saved), expected);
    }
    let in_r = TALLY.replace(",1000000000,", ",1e+09,");
    assert_eq!((in_r == TALLY, summary(in_r.as_bytes())), (false, summary(TALLY.as_bytes())));
    let pretty = |line| format!("{:#}", serde_json::from_str::<serde_json::Value>(line).unwrap());
    let pretty: String = CENSUS.lines().map(pretty).collect();
    assert_eq!(summary(pretty.as_bytes()), summary(CENSUS.as_bytes()));
}

#[test]
fn a_plot_with_no_data_is_left_out_and_an_earlier_one_removed() {
    let scratch = scratch();
    scratch.run("report in -o out").exits(0);
    scratch.write("out/mine.csv", "kept");
    let plots = |header: &str, row: &str| {
        scratch.pipe("report -o out", format!("{header}\n{row}\n")).exits(0);
        let names = listing(&scratch, "out");
        names.iter().filter_map(|name| name.strip_suffix(".svg")).collect::<Vec<_>>().join(" ")
    };
    let header = BATCH.lines().next().unwrap();
    let row = |text| BATCH.lines().find(|line| line.contains(text)).unwrap();
    assert_eq!(plots(header, row("ends,1170")), "end-turns longest-game-17837 survival");
    assert!(scratch.read("out/index.html").contains("on turn 1,170. It is from stdin, game 23."));
    assert_eq!(plots(header, row(",error,")), "");
    assert_eq!(counts(&scratch), ["17780 0 0 0 0 0 1"]);
    assert_eq!(plots("rules,outcome,end_turn,tail,period", "17780,loops,,0,1"), "periods tails");
    let never_ends = scratch.run("census -r 17780 -k 1 --json n2k1-00-11r").exits(0).stdout;
    let drawn = plots("", &never_ends);
    assert!(drawn.contains("census-1-periods") && !drawn.contains("cells"), "{drawn}");
    assert_eq!(scratch.read("out/mine.csv"), "kept");
}

#[test]
fn bad_input_names_its_cause_and_writes_nothing() {
    let scratch = scratch();
    scratch.run("sweep --count 10 --seed 1 --shard 1/2 -o part.csv");
    let no_games = "rules,outcome,end_turn,tail,period\n";
    for (content, cause) in [
        (String::new(), "it is empty"),
        (no_games.into(), "has a header but no games"),
        (format!("{no_games}17780,loops,,3,1.2E+13"), "line 2: `period` is \"1.2E+13\""),
        (format!("{no_games}17780,ends,5.000,,"), "either thousands or decimals"),
        (BATCH.replace("ends,1170", "ends,0"), "line 47: `end_turn` is \"0\""),
        (BATCH.replace("ends,1170", "ends,0").replace('\n', "\r\n"), "line 47: "),
        (BATCH.replace("ends,1170", "ends,0").replace('\n', "\r"), "line 47: "),
        (BATCH.replace("ends,1170", "ends,0").replace('\n', "\n\n"), "line 93: "),
        (BATCH.replace("ends,1170", "ends,1.17e+03"), "may have rounded"),
        (BATCH.replace(",tail,", ",t,"), "no column `tail`"),
        (BATCH[..BATCH.find("825,").unwrap() + 1].into(), "cut short"),
        (TALLY[..TALLY.rfind("\n1,").unwrap()].into(), "cut short or altered"),
        (scratch.read("part.csv"), "stackloop merge"),
        (CENSUS.replace("\"complete\":true", "\"complete\":false"), "only some of the starts"),
        (CENSUS.replace("\"k\":4", "\"k\":5"), "does not fit"),
        (CENSUS.replace("\"version\":1", "\"version\":2"), "has version 2"),
        (CENSUS[..100].into(), "broken JSON"),
        ("4 4\n0 0 0 0\n".into(), "not a result of a batch"),
        ("PK\x03\x04".into(), "save or unpack it as CSV"),
    ] {
        scratch.write("bad", content);
        scratch.run("report bad -o out").exits(2).says("bad").says(cause);
    }
    scratch.run("report missing.csv -o out").exits(2).says("missing.csv");
    scratch.run("report in -o bad/out").exits(2).says("bad is a file");
    assert!(!scratch.path("out").exists());
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::new();
    scratch.write("out/summary.csv", BATCH);
    scratch.run("report out/../out/summary.csv -o out").exits(2).says("is an input");
    let mut redirected = scratch.command("report -o out");
    redirected.stdin(std::fs::File::open(scratch.path("out/summary.csv")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(scratch.read("out/summary.csv"), BATCH);
    assert_eq!(listing(&scratch, "out"), ["summary.csv"]);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_earlier_report_as_it_was() {
    let scratch = scratch();
    scratch.run("report in/tally.csv -o out").exits(0);
    let contents = || -> Vec<_> {
        let read = |name| (scratch.read(&format!("out/{name}")), name);
        listing(&scratch, "out").into_iter().map(read).collect()
    };
    let earlier = contents();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 30; exec \"$0\" report in/batch.csv -o out"]);
    limited.arg(env!("CARGO_BIN_EXE_stackloop")).current_dir(scratch.path(""));
    assert_eq!(limited.output().unwrap().status.code(), Some(2));
    assert!(contents() == earlier);
}

#[test]
fn only_a_reports_own_files_are_replaced() {
    let scratch = scratch();
    for name in ["index.html", "report.md", "summary.csv"] {
        let (folder, file) = (format!("has-{name}"), format!("has-{name}/{name}"));
        scratch.write(&file, "mine");
        let run = scratch.run(&format!("report in/batch.csv -o {folder}")).exits(2);
        run.says(name).says("earlier report");
        assert_eq!(listing(&scratch, &folder), [name]);
        assert_eq!(scratch.read(&file), "mine");
    }
    for (removed, input) in [("index.html", "tally"), ("report.md", "batch")] {
        scratch.run("report in -o out").exits(0);
        std::fs::remove_file(scratch.path("out").join(removed)).unwrap();
        scratch.run(&format!("report in/{input}.csv -o out")).exits(0);
    }
    scratch.write("out/report.md", scratch.read("out/report.md") + "My own words.");
    scratch.run("report in -o out").exits(2).says("report.md").says("--overwrite");
    scratch.run("report in -o out --overwrite").exits(0);
    scratch.run("report in -o -").exits(2).says("cannot go to standard output");
    assert!(!scratch.path("-").exists());
}

#[test]
fn a_batch_cut_in_mid_row_is_refused() {
    let scratch = Scratch::new();
    let lines: Vec<&str> = BATCH.lines().collect();
    // This game breaks no record, so nothing else needs its code.
    let (before, row) = (lines[..47].join("\n"), lines[2].trim_end_matches(','));
    for kept in 1..row.len() {
        let run = scratch.pipe("report -o out", format!("{before}\n{}", &row[..kept]));
        run.exits(2).says("line 48: `").says("cut short");
    }
    for rest in [format!("{}{BATCH}", &row[..row.len() - 4]), "stdin,25,17780,,,,,error,,".into()] {
        let run = scratch.pipe("report -o out", format!("{before}\n{rest}"));
        run.exits(2).says("line 48").says("cut short");
    }
    scratch.pipe("report -o out", BATCH.replace(",\n", "\n").trim_end()).exits(0);
    assert_eq!(counts(&scratch), ["17780 24 7 0 17 0 1", "17837 24 10 1 14 0 1"]);
}

#[test]
fn a_quote_that_is_left_open_is_refused_at_its_line() {
    let mut lines = Vec::from_iter(BATCH.lines().map(|line| format!("{line},")));
    lines[0] += "remark";
    lines[4] += "\"look at this one again";
    let run = Scratch::new().pipe("report -o out", lines.join("\n"));
    run.exits(2).says("line 5").says("quote");
}

#[test]
fn a_folders_other_files_are_skipped_with_a_warning() {
    let scratch = scratch();
    scratch.run("suite --rules 17837 -o in/suite").exits(0);
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&[b"{\"a\":[", "0,".repeat(40 << 20).as_bytes(), b"0]}"].concat()).unwrap();
    scratch.write("in/large.json.gz", zipped.finish().unwrap());
    let others = [
        ("empty.csv", ""),
        ("manifest.csv", "file,rules,outcome\n1.in,17837,ends\n"),
        ("package.json", r#"{"version": "1.0", "scripts": {}}"#),
        ("broken.json", "{oops"),
        ("list.json", "[1, 2]"),
        ("race.json", r#"{"starts": 5}"#),
    ];
    others.iter().for_each(|(name, content)| scratch.write(&format!("in/{name}"), content));
    let mut run = scratch.run("report in -o out").exits(0).says("large.json.gz, which holds no");
    for (name, _) in others {
        run = run.says(&format!("{name}, which holds no results"));
        scratch.run(&format!("report in/{name} -o out")).exits(2).says("not a result");
    }
    assert_eq!(counts(&scratch)[0], "17780 104 48 0 56 0 1");
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let scratch = Scratch::new();
    let name = "=1+1 <b>|[a](b)*`www.c.d`\n\x1b[2J.csv";
    scratch.write(name, TALLY);
    let run = finish(scratch.command("report -o out").args([name, name]), b"").exits(0);
    assert!(!run.says("[2J.csv once").stderr.contains('\x1b'));
    assert_eq!(
        columns(&scratch, "out/inputs.csv", "file"),
        [r"'=1+1 <b>|[a](b)*`www.c.d`\n\u{1b}[2J.csv"]
    );
    let row = r"| =1+1 &lt;b&gt;\|\[a\](b)\*\`www<!---->.c.d\`\\n\\u{1b}\[2J.csv | sweep |";
    assert!(scratch.read("out/report.md").contains(row));
    let page = scratch.read("out/index.html");
    assert!(page.contains("=1+1 &#60;b&#62;") && !page.contains("<b>|"));
}
