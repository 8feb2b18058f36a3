//! Imports point one way, and only the command line prints or exits.

use std::path::{Path, PathBuf};

/// Each may use only those in later rows.
const LAYERS: [&[&str]; 12] = [
    &["cli"],
    &["report", "stress"],
    &["trace"],
    &["run"],
    &["batch", "census", "hunt"],
    &["endings"],
    &["tally"],
    &["job"],
    &["decide"],
    &["check"],
    &["format"],
    &["game"],
];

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
    for (path, text) in sources("check".as_ref()) {
        for word in ["Position", "State", "Heading", ".states(", ".placement("] {
            assert!(!text.contains(word), "{path:?} has {word}");
        }
    }
}
