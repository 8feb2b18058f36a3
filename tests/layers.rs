//! Imports point one way, the engine stands alone, and only the command line prints or exits.

use std::path::{Path, PathBuf};

/// Each tier may use only those after it.
const TIERS: [&str; 6] = ["cli", "report", "solutions", "jobs", "formats", "engine"];
/// The same holds for the modules of the engine.
const ENGINE: [&str; 4] = ["endings", "decide", "check", "game"];

fn in_src(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The code of each file of a module, without its tests and its comments.
fn sources(module: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(in_src(&module)).unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        if stem.ends_with("tests") || stem == "fuzz" {
            continue;
        } else if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.split("mod tests {").next().unwrap().split_inclusive('\n');
            found.push((path, lines.filter(|line| !line.trim().starts_with("//")).collect()));
        }
    }
    assert!(!found.is_empty() || module.as_ref().is_absolute());
    found
}

fn assert_lacks(module: &str, words: &[impl AsRef<str>]) {
    for (path, text) in sources(module) {
        for word in words.iter().map(AsRef::as_ref) {
            assert!(!text.contains(word), "{path:?} has {word}");
        }
    }
}

#[test]
fn imports_point_down() {
    for (row, tier) in TIERS.iter().enumerate() {
        assert_lacks(tier, &Vec::from_iter(TIERS[..row].iter().map(|it| format!("crate::{it}"))));
    }
    for (row, module) in ENGINE.iter().enumerate() {
        let barred = Vec::from_iter(ENGINE[..row].iter().map(|it| format!("engine::{it}")));
        assert_lacks(&format!("engine/{module}"), &barred);
    }
}

#[test]
fn the_engine_imports_nothing_else_opens_no_file_and_starts_no_thread() {
    for (path, text) in sources("engine") {
        assert_eq!(
            text.matches("crate::").count(),
            text.matches("crate::engine").count(),
            "{path:?}"
        );
    }
    assert_lacks("engine", &["std::fs", "File", "thread::", "rayon", "std::process"]);
}

#[test]
fn the_checker_does_not_use_the_deciders_rules() {
    assert_lacks("engine/check", &["Position", "State", "Heading", ".states(", ".placement("]);
}

#[test]
fn only_the_command_line_prints_exits_or_names_flags() {
    let is_flag = |rest: &str| rest.chars().take(3).filter(char::is_ascii_lowercase).count() == 3;
    for tier in &TIERS[1..] {
        assert_lacks(tier, &["println!", "print!", "io::stderr", "process::exit"]);
        for (path, text) in sources(tier) {
            // Reports quote the commands, and the last is CSS.
            let allowed = ["stackloop {verb} --rules", "stackloop trace --rules", "var(--"];
            let text = allowed.iter().fold(text, |text, words| text.replace(words, ""));
            let flags = text.split("--").skip(1).filter(|rest| is_flag(rest));
            assert_eq!(flags.map(|rest| rest.lines().next()).next(), None, "{path:?}");
        }
    }
}

/// The words of each `use` that starts with this path.
fn used_words<'a>(text: &'a str, path: &str) -> Vec<Vec<&'a str>> {
    let words = |rest: &'a str| {
        let words =
            rest.split(';').next().unwrap().split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter(|word| !word.is_empty()).collect()
    };
    text.split(&format!("use {path}")).skip(1).map(words).collect()
}

/// The files of its own folder that a file imports, by their names or through the exports of
/// `mod.rs`. That file counts too, where it defines what is imported.
fn siblings_used(path: &Path, text: &str) -> Vec<PathBuf> {
    let module_path = path.with_file_name("mod.rs");
    let module = std::fs::read_to_string(&module_path).unwrap_or_default();
    let exports = used_words(&module, "");
    let file =
        |word: &str| Some(path.with_file_name(word).with_extension("rs")).filter(|it| it.exists());
    // An export is from the last file that is named before it.
    let exporter = |word: &str| {
        exports.iter().find_map(|words| {
            let place = words.iter().position(|&exported| exported == word)?;
            words[..place].iter().rev().find_map(|word| file(word))
        })
    };
    let definer = |word: &str| {
        let kinds = ["struct", "enum", "trait", "type", "const", "fn"];
        let items = module.lines().filter(|line| !line.starts_with([' ', '/']));
        let words = Vec::from_iter(items.flat_map(|line| line.split([' ', '<', '(', ':', ';'])));
        let is_defined = words.windows(2).any(|pair| kinds.contains(&pair[0]) && pair[1] == word);
        is_defined.then(|| module_path.clone())
    };
    let folder = path.parent().unwrap().strip_prefix(in_src("")).unwrap();
    let folder = Vec::from_iter(folder.iter().map(|name| name.to_str().unwrap())).join("::");
    let uses = if path == module_path {
        // What `mod.rs` only passes on, it does not depend on.
        Vec::from_iter(
            text.split("\nuse ")
                .skip(1)
                .flat_map(|rest| rest.split_once("::"))
                .map(|it| vec![it.0]),
        )
    } else {
        [used_words(text, "super::"), used_words(text, &format!("crate::{folder}::"))].concat()
    };
    let file_of = |word| file(word).or_else(|| definer(word)).or_else(|| exporter(word));
    uses.concat().into_iter().filter_map(file_of).filter(|file| file != path).collect()
}

#[test]
fn no_files_of_a_folder_import_each_other() {
    let game = |file| in_src("engine/game").join(file);
    let used = siblings_used(&game("edit.rs"), "use super::{Board, MAX_SIZE};");
    assert_eq!(used, [game("board.rs"), game("mod.rs")]);
    assert_eq!(siblings_used(&game("mod.rs"), "\nuse board::Board;"), [game("board.rs")]);

    let files = TIERS.into_iter().flat_map(sources);
    let mut imports = Vec::from_iter(files.map(|(path, text)| (siblings_used(&path, &text), path)));
    // Files that import none of the remaining ones can go. What is left at last is a circle.
    while let Some(leaf) =
        imports.iter().position(|(used, _)| imports.iter().all(|(_, path)| !used.contains(path)))
    {
        imports.swap_remove(leaf);
    }
    assert!(
        imports.is_empty(),
        "these files, each after what it imports, make a circle: {imports:#?}"
    );
}
