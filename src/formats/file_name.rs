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

/// A file's name without its folder. It is taken apart once, since a large folder has many names
/// and each is asked many questions.
#[derive(Clone, Copy)]
pub(super) struct FileName<'a> {
    stem: &'a OsStr,
    extension: Option<&'a OsStr>,
}

impl<'a> FileName<'a> {
    pub(super) fn of(path: &'a Path) -> Self {
        Self { stem: path.file_stem().unwrap_or_default(), extension: path.extension() }
    }

    /// Whether the name is that of a file of games: `1.in`, `games.csv.gz`, `01` or `test.7`.
    pub(super) fn is_data(self) -> bool {
        let is_number = |word: &OsStr| word.as_encoded_bytes().iter().all(u8::is_ascii_digit);
        let extension = self.unzipped_extension();
        !is_hidden(self.stem)
            && (extension.is_none_or(is_number) || is_among(extension, &DATA_EXTENSIONS))
    }

    pub(super) fn is_plain_text(self) -> bool {
        is_among(self.extension, &["txt", "in"])
    }

    pub(super) fn is_project_file(self) -> bool {
        is_among(Some(self.stem), &PROJECT_FILES)
    }

    pub(super) fn is_working_file(self) -> bool {
        is_hidden(self.stem) && is_among(self.extension, &WORKING_EXTENSIONS)
            || self.stem.as_encoded_bytes().starts_with(LEDGER_PREFIX.as_bytes())
    }

    /// Whether [`answer_names`] could give this name for some other file.
    pub(super) fn may_hold_answers(self) -> bool {
        let start = self.stem.as_encoded_bytes().get(..6);
        start.is_some_and(|start| start.eq_ignore_ascii_case(b"output"))
            || is_among(self.unzipped_extension(), &["out", "ans", "a"])
    }

    /// The extension that the file has once it is unzipped.
    fn unzipped_extension(self) -> Option<&'a OsStr> {
        if self.is_gzip() { Path::new(self.stem).extension() } else { self.extension }
    }

    fn is_gzip(self) -> bool {
        is_among(self.extension, &["gz"])
    }
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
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

/// The path without its extension, and without `.gz`.
fn stem(path: &Path) -> PathBuf {
    let stem = path.with_extension("");
    if FileName::of(path).is_gzip() { stem.with_extension("") } else { stem }
}

fn is_among(word: Option<&OsStr>, words: &[&str]) -> bool {
    word.is_some_and(|word| words.iter().any(|other| word.eq_ignore_ascii_case(other)))
}
