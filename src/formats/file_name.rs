//! What a file's name says about its contents.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The extensions of files that people keep games in.
const DATA_EXTENSIONS: [&str; 12] =
    ["txt", "text", "in", "inp", "input", "dat", "data", "json", "jsonl", "ndjson", "csv", "tsv"];
const ANSWER_EXTENSIONS: [&str; 6] = ["out", "OUT", "Out", "ans", "ANS", "Ans"];
/// These belong to many a folder, and often have the extension of a data file, or none.
const PROJECT_FILES: [&str; 4] = ["readme", "license", "licence", "makefile"];
/// The extensions of the hidden files that a run keeps beside its output.
const WORKING_EXTENSIONS: [&str; 4] = ["partial", "checkpoint", "draft", "lock"];
/// A folder of outputs has a hidden list of them, whose name starts with this.
pub(crate) const LEDGER_PREFIX: &str = ".stackloop-";

pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(crate) fn is_gzip(path: &Path) -> bool {
    is_among(path.extension(), &["gz"])
}

/// Whether the name is that of a file of games: `1.in`, `games.csv.gz`, `01` or `test.7`.
pub(super) fn is_data(path: &Path) -> bool {
    let is_number = |word: &OsStr| word.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    let extension = extension(path);
    !is_hidden(path) && (extension.is_none_or(is_number) || is_among(extension, &DATA_EXTENSIONS))
}

pub(super) fn is_plain_text(path: &Path) -> bool {
    is_among(path.extension(), &["txt", "in"])
}

pub(super) fn is_project_file(path: &Path) -> bool {
    is_among(path.file_stem(), &PROJECT_FILES)
}

pub(super) fn is_working_file(path: &Path) -> bool {
    let is_ledger = |name: &OsStr| name.as_encoded_bytes().starts_with(LEDGER_PREFIX.as_bytes());
    is_hidden(path) && is_among(path.extension(), &WORKING_EXTENSIONS)
        || path.file_name().is_some_and(is_ledger)
}

/// Whether [`answer_names`] could give this name for some other file.
pub(super) fn may_hold_answers(path: &Path) -> bool {
    let start = path.file_name().and_then(|name| name.as_encoded_bytes().get(..6));
    start.is_some_and(|start| start.eq_ignore_ascii_case(b"output"))
        || is_among(extension(path), &["out", "ans", "a"])
}

/// Every name that the answers to a file of games may have: `1.out` and `1.ans` for `1.in`,
/// `output1.txt` for `input1.txt`, and Polygon's `01.a` for its `01`.
pub(super) fn answer_names(games: &Path) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for extension in ANSWER_EXTENSIONS {
        let name = stem(games).with_added_extension(extension);
        names.extend([name.with_added_extension("gz"), name]);
    }
    names.extend(games.extension().is_none().then(|| games.with_extension("a")));
    if let Some(output) = output_name(games) {
        let extensions = ["txt"].into_iter().chain(ANSWER_EXTENSIONS);
        names.extend(extensions.map(|extension| stem(&output).with_added_extension(extension)));
        names.push(output);
    }
    names.retain(|name| name != games);
    names
}

/// Turns `input1.txt` into `output1.txt`, and gives `None` for a name of any other form.
fn output_name(input: &Path) -> Option<PathBuf> {
    let name = input.file_name()?.to_str()?;
    let (word, rest) = [("input", "output"), ("Input", "Output"), ("INPUT", "OUTPUT")]
        .into_iter()
        .find_map(|(input, output)| Some((output, name.strip_prefix(input)?)))?;
    let number = rest.trim_start_matches(['_', '-', '.', ' ']);
    let is_numbered = number.starts_with(|c: char| c.is_ascii_digit());
    is_numbered.then(|| input.with_file_name(format!("{word}{rest}")))
}

/// The extension that the file has once it is unzipped.
fn extension(path: &Path) -> Option<&OsStr> {
    if is_gzip(path) { Path::new(path.file_stem()?).extension() } else { path.extension() }
}

/// The path without that extension, and without `.gz`.
fn stem(path: &Path) -> PathBuf {
    let stem = path.with_extension("");
    if is_gzip(path) { stem.with_extension("") } else { stem }
}

fn is_among(word: Option<&OsStr>, words: &[&str]) -> bool {
    word.is_some_and(|word| words.iter().any(|other| word.eq_ignore_ascii_case(other)))
}
