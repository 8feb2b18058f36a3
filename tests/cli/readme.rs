//! The READMEs and the manual are true: their examples print what they are shown to print, their
//! links lead somewhere, and the headline adds up.

use std::path::{Path, PathBuf};

use crate::support::repository;

/// Divides a page at its fences. Prose has the even places, and each block of code an odd one.
fn split_at_fences(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap().replace('\r', "");
    text.split("\n```").map(String::from).collect()
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn pages_of_the_manual() -> impl Iterator<Item = PathBuf> {
    files_in("docs").filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

/// The examples are written for a Unix shell.
#[cfg(unix)]
mod examples {
    use std::path::Path;
    use std::process::Command;

    use super::{files_in, split_at_fences};
    use crate::support::{Scratch, finish, repository};

    /// Whether a command printed what a page shows. A line of "…" stands for any lines, or none.
    fn is_shown(printed: &[&str], shown: &[&str]) -> bool {
        match shown.split_first() {
            None => printed.is_empty(),
            Some((&"…", rest)) => (0..=printed.len()).any(|at| is_shown(&printed[at..], rest)),
            Some((line, rest)) => printed.first() == Some(line) && is_shown(&printed[1..], rest),
        }
    }

    /// Does what a reader of the page does, in a folder that has the examples. That is to save each
    /// block marked `text file=NAME`, and to run each command of the `console` blocks.
    fn follow(page: &str) -> Scratch {
        let scratch = Scratch::new();
        for example in files_in("examples") {
            let name = format!("examples/{}", example.file_name().unwrap().display());
            scratch.write(&name, std::fs::read(example).unwrap());
        }
        let programs = Path::new(env!("CARGO_BIN_EXE_stackloop")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut commands_run = 0;
        for block in split_at_fences(&repository(page)).iter().skip(1).step_by(2) {
            if let Some(file) = block.strip_prefix("text file=") {
                let (name, text) = file.split_once('\n').unwrap();
                scratch.write(name, format!("{text}\n"));
            }
            let Some(session) = block.strip_prefix("console") else { continue };
            for example in session.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let mut shell = Command::new("sh");
                shell.arg("-c").arg(format!("exec 2>&1; {command}"));
                shell.env("PATH", &path).current_dir(scratch.path(""));
                let printed = finish(&mut shell, b"").exits(0).stdout;
                let [lines, shown] = [&*printed, shown].map(|text| Vec::from_iter(text.lines()));
                assert!(is_shown(&lines, &shown), "{page}: {command}:\n{printed}");
                commands_run += 1;
            }
        }
        assert!(commands_run > 0, "{page}");
        scratch
    }

    #[test]
    fn of_the_readmes_are_true() {
        follow("README.md");
        follow("README.ko.md");
    }

    #[test]
    fn of_the_guide_are_true_and_so_are_its_plots() {
        let scratch = follow("docs/guide.md");
        for plot in ["shares", "survival", "boards", "longest-game"] {
            let name = format!("{plot}-17837.svg");
            let shown = std::fs::read_to_string(repository("docs/images").join(&name)).unwrap();
            assert!(
                shown == scratch.read(&format!("report/{name}")),
                "follow the guide, and copy report/{name} to docs/images"
            );
        }
    }

    #[test]
    fn of_the_reference_are_true() {
        for page in ["prove", "trace", "batch", "export", "census"] {
            follow(&format!("docs/{page}.md"));
        }
    }
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let prose: String = split_at_fences(page).into_iter().step_by(2).collect();
    let headings = prose.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    headings
        .map(|(_, title)| title.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect())
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let others = ["README.md", "README.ko.md", "CHANGELOG.md", "proofs/README.md"];
    let reports = ["reports/README.md", "reports/records/README.md"];
    let mut broken = Vec::new();
    for page in pages_of_the_manual().chain(others.map(repository)).chain(reports.map(repository)) {
        let prose: String = split_at_fences(&page).into_iter().step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchors(&target).iter().any(|found| found == anchor);
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_is_in_the_index_and_says_where_it_belongs() {
    let index = std::fs::read_to_string(repository("docs/README.md")).unwrap();
    for page in pages_of_the_manual().filter(|page| !page.ends_with("README.md")) {
        let name = page.file_name().unwrap().display();
        assert!(index.contains(&format!("]({name})")), "{name}");
        let text = std::fs::read_to_string(&page).unwrap();
        assert!(text.lines().nth(2).unwrap().contains("](README.md) › **"), "{name}");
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
