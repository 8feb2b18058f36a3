//! The examples in the READMEs print what they are shown to print, and the headline adds up.

use crate::support::{Scratch, repository};

#[test]
fn the_examples_are_true() {
    for readme in ["README.md", "README.ko.md"] {
        let scratch = Scratch::new();
        for example in std::fs::read_dir(repository("examples")).unwrap().map(Result::unwrap) {
            let name = format!("examples/{}", example.file_name().display());
            scratch.write(&name, std::fs::read(example.path()).unwrap());
        }
        let text = std::fs::read_to_string(repository(readme)).unwrap().replace('\r', "");
        let sessions =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        let examples: Vec<&str> =
            sessions.flat_map(|session| session.split("\n$ ").skip(1)).collect();
        assert!(examples.len() >= 3, "{readme}");
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let words = command
                .strip_prefix("stackloop ")
                .or(command.strip_prefix("cargo run --release -- "));
            let printed = scratch.run(words.unwrap()).exits(0).stdout.replace('\\', "/");
            // A last line of "…" stands for the rest.
            match shown.strip_suffix('…') {
                Some(start) => assert!(printed.starts_with(start), "{command}:\n{printed}"),
                None => assert_eq!(printed.trim_end(), shown, "{command}"),
            }
        }
    }
}

#[test]
fn the_layouts_of_the_4x4_census_add_up_to_the_headline() {
    let read = |path: &str| std::fs::read_to_string(repository(path)).unwrap();
    let (table, readme) = (read("reports/all-4x4/layouts.csv"), read("README.md").replace(',', ""));
    assert_eq!(table.lines().next(), Some("layout,rules,copies,ends,longest_game,ends_late"));
    for rules in [17780, 17837] {
        let (mut layouts, mut ends, mut ends_late, mut longest) = (0, 0, 0, 0);
        for row in table.lines().skip(1) {
            let figures: Vec<u64> = row.split(',').skip(1).map(|n| n.parse().unwrap()).collect();
            let [row_rules, copies, row_ends, row_longest, row_late] = figures.try_into().unwrap();
            assert_eq!(row_late > 0, row_longest > 1000, "{row}");
            if row_rules == rules {
                layouts += copies;
                ends += copies * row_ends;
                ends_late += copies * row_late;
                longest = longest.max(row_longest);
            }
        }
        let census: serde_json::Value =
            serde_json::from_str(&read(&format!("reports/all-4x4/{rules}.json"))).unwrap();
        let total = |key: &str| census[key].as_u64().unwrap();
        assert_eq!(layouts, 1 << 16);
        assert_eq!([ends, ends_late, longest], ["ends", "ends_late", "longest_game"].map(total));

        let percent = 100.0 * ends as f64 / total("starts") as f64;
        let late = if ends_late == 0 { "none".into() } else { ends_late.to_string() };
        let headline = format!("| {rules} | {percent:.2}% | {late} | {longest} turns |");
        assert!(readme.contains(&headline), "{headline}");
    }
}
