//! What every kind of input says of itself and of its sources.

use crate::formats::text::printable;
use crate::report::table::{Source, Table};

/// How many results a file holds, and a few words on them.
pub(super) type Contents = (u64, String);

/// Numbers a source of the input that is being read. If it names none, the input is its own.
///
/// A path is written one way, so that `./own//a.txt` and `own\a.txt` are in the same folder.
pub(super) fn number(table: &mut Table, input_name: &str, source: Option<&str>) -> usize {
    let is_word = |text: &str| {
        let seeded = text.split_once(':').filter(|(_, seed)| seed.parse::<u64>().is_ok());
        matches!((text, seeded), ("stdin" | "code", _) | (_, Some(("random" | "board", _))))
    };
    let (name, is_path) = match source {
        None => (input_name.into(), false),
        Some(word) if is_word(word) => (word.into(), false),
        Some(path) => {
            let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
            let steps = path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "."));
            (printable(&format!("{root}{}", Vec::from_iter(steps).join("/"))).into(), true)
        }
    };
    table.sources.number(Source { input: table.inputs.len(), name, is_path })
}
