//! The `source` column, which says where a game or a board came from.

use crate::formats::text::{printable, spreadsheet_text};
use crate::report::table::{SourceName, Supply, Table};

/// How many results a file holds, and a few words on them.
pub(super) type Contents = (u64, String);

/// Numbers a source of the file that is being read. If it names none, the file is its own.
pub(super) fn number(table: &mut Table, file_name: &str, source: Option<&str>) -> usize {
    let path = source.and_then(path);
    let (is_path, name) = (path.is_some(), path.unwrap_or(source.unwrap_or(file_name).into()));
    table.sources.number(SourceName { file: table.files.len(), name, is_path })
}

/// The supply and the seed of `random:1` or `board:1`.
pub(super) fn seeded(source: &str) -> Option<(Supply, u64)> {
    match source.split_once(':')? {
        ("random", seed) => Some((Supply::RandomBoards, seed.parse().ok()?)),
        ("board", seed) => Some((Supply::RandomStarts, seed.parse().ok()?)),
        _ => None,
    }
}

/// The path that a source is, if it is one, spelt so that `./own//a.txt` is `own/a.txt`.
pub(super) fn path(source: &str) -> Option<String> {
    if matches!(source, "stdin" | "code") || seeded(source).is_some() {
        return None;
    }
    // A CSV has a quote before a name that a spreadsheet would take for a formula.
    let unquoted = source.strip_prefix('\'').filter(|&rest| spreadsheet_text(rest) == source);
    let path = unquoted.unwrap_or(source);
    let root = if path.starts_with('/') { "/" } else { "" };
    let steps = path.split('/').filter(|step| !matches!(*step, "" | "."));
    Some(printable(&format!("{root}{}", Vec::from_iter(steps).join("/"))).into())
}

/// Turns `\` into `/` in the paths of a file of results that was made on Windows. On other
/// systems a `\` can be part of a name, so paths are converted only if all have one and none a `/`.
pub(super) fn convert_windows_paths(sources: &mut [SourceName]) {
    let is_from_windows = |it: &SourceName| it.name.contains('\\') && !it.name.contains('/');
    if cfg!(windows) || sources.iter().filter(|it| it.is_path).all(is_from_windows) {
        for source in sources.iter_mut().filter(|it| it.is_path) {
            source.name = path(&source.name.replace('\\', "/")).unwrap_or(source.name.clone());
        }
    }
}
