//! Imports point one way, and only the command line prints or exits.

use std::path::{Path, PathBuf};

/// Each may use only those in later rows.
const LAYERS: [&[&str]; 6] =
    [&["cli"], &["report"], &["solutions"], &["jobs"], &["formats"], &["engine"]];

/// Each file of a module, without its tests.
fn sources(module: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)).unwrap()
    {
        let path = entry.unwrap().path();
        if path.file_stem().is_some_and(|stem| stem == "tests" || stem == "fuzz") {
            continue;
        } else if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            found.push((path, text.split("mod tests {").next().unwrap().into()));
        }
    }
    assert!(!found.is_empty() || module.is_absolute());
    found
}

#[test]
fn imports_point_down() {
    for (row, modules) in LAYERS.iter().enumerate() {
        for module in *modules {
            let barred = LAYERS[..=row].concat().into_iter().filter(|other| other != module);
            for (path, text) in sources(module.as_ref()) {
                for other in barred.clone() {
                    assert!(!text.contains(&format!("crate::{other}")), "{path:?} uses {other}");
                }
                for word in ["println!", "print!", "io::stderr", "process::exit"] {
                    assert!(*module == "cli" || !text.contains(word), "{path:?} has {word}");
                }
            }
        }
    }
}

#[test]
fn the_checker_does_not_use_the_engines_rules() {
    for (path, text) in sources("engine/check".as_ref()) {
        for word in ["Position", "State", "Heading", ".states(", ".placement("] {
            assert!(!text.contains(word), "{path:?} has {word}");
        }
    }
}

#[test]
fn only_the_command_line_names_flags() {
    let is_flag = |rest: &str| rest.chars().take(3).filter(char::is_ascii_lowercase).count() == 3;
    for (path, text) in LAYERS[1..].concat().into_iter().flat_map(|module| sources(module.as_ref()))
    {
        // Checkpoints store the first, reports quote the commands, and the last is CSS.
        let allowed =
            ["\"--shard\"", "stackloop {verb} --rules", "stackloop trace --rules", "var(--"];
        let text = allowed.iter().fold(text, |text, words| text.replace(words, ""));
        let flags = text.split("--").skip(1).filter(|rest| is_flag(rest));
        assert_eq!(flags.map(|rest| rest.lines().next()).next(), None, "{path:?}");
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

/// The files beside this one that it imports, by their names or through the exports of their module.
fn siblings_used(path: &Path, text: &str) -> Vec<PathBuf> {
    let module = std::fs::read_to_string(path.with_file_name("mod.rs")).unwrap_or_default();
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
    let file_of = |word| file(word).or_else(|| exporter(word));
    let folder = path.parent().unwrap().file_name().unwrap().to_str().unwrap();
    let uses = [used_words(text, "super::"), used_words(text, &format!("crate::{folder}::"))];
    uses.concat().concat().into_iter().filter_map(file_of).filter(|file| file != path).collect()
}

#[test]
fn no_files_of_a_module_import_each_other() {
    let game = |file| Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine/game").join(file);
    assert_eq!(siblings_used(&game("setup.rs"), "use super::{Board};"), [game("board.rs")]);

    for module in LAYERS.concat() {
        let files =
            sources(module.as_ref()).into_iter().filter(|(path, _)| !path.ends_with("mod.rs"));
        let mut imports =
            Vec::from_iter(files.map(|(path, text)| (siblings_used(&path, &text), path)));
        // Files that import none of the remaining ones can go. What is left at last is a circle.
        while let Some(leaf) = imports
            .iter()
            .position(|(used, _)| imports.iter().all(|(_, path)| !used.contains(path)))
        {
            imports.swap_remove(leaf);
        }
        assert_eq!(Vec::from_iter(imports.iter().map(|(_, path)| path)), [] as [&Path; 0]);
    }
}
