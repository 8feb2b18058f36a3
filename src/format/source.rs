//! Where games come from: files, folders, standard input and codes.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::code::looks_like_code;
use super::{FolderWalk, ReadError};

const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];
/// What `suite`, Kattis and file managers leave beside test data.
const SKIPPED_NAMES: [&str; 5] =
    ["manifest.csv", "testdata.yaml", "test_group.yaml", "Thumbs.db", "desktop.ini"];
/// These are skipped whatever their extension.
const SKIPPED_STEMS: [&str; 4] = ["readme", "license", "licence", "makefile"];
/// The extensions of solutions' source files, and of Kattis's notes on a test.
const SKIPPED_EXTENSIONS: &str = "c cc cpp cs go h hpp java js kt py rs sh swift desc hint";

/// Somewhere to read games from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Stdin,
    File(PathBuf),
    Code(String),
    /// Bytes that the caller supplies, under this name.
    Named(String),
}

/// The sources that some arguments name.
pub(crate) struct Listing {
    pub(crate) sources: Vec<Source>,
    /// What was passed over in folders.
    pub(crate) warnings: Vec<ReadError>,
}

impl Source {
    /// The sources that command-line arguments name: files, folders, `-` and game codes.
    pub(crate) fn expand(arguments: &[PathBuf]) -> Result<Listing, ReadError> {
        if arguments.is_empty() {
            return Ok(Listing { sources: vec![Self::Stdin], warnings: Vec::new() });
        }
        // A shell expands `tests/*` to the answer files too.
        let answered: HashSet<PathBuf> =
            arguments.iter().filter(|path| !holds_answers(path)).map(|path| stem(path)).collect();
        let outputs = outputs_of(arguments);
        let (mut sources, mut walk) = (Vec::new(), FolderWalk::default());
        for path in arguments {
            match (path.to_str(), fs::metadata(path)) {
                (Some("-"), _) => sources.push(Self::Stdin),
                (Some(word), Err(_)) if looks_like_code(word) && !word.contains(['.', '/']) => {
                    sources.push(Self::Code(word.into()));
                }
                (_, Err(error)) => return Err(unreadable(path, &error)),
                (_, Ok(metadata)) if metadata.is_dir() => {
                    let before = sources.len();
                    sources.extend(games_under(path, &mut walk)?.into_iter().map(Self::File));
                    if sources.len() == before {
                        let error = ReadError::new("the folder holds no file of games");
                        return Err(error.in_source(path.display()));
                    }
                }
                _ if holds_answers(path) && answered.contains(&stem(path)) => {}
                _ if outputs.contains(path) => {}
                _ => sources.push(Self::File(path.clone())),
            }
        }
        Ok(Listing { sources, warnings: walk.warnings })
    }

    /// The name for messages and for the `source` column.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::File(path) => path.display().to_string(),
            Self::Code(_) => "code".into(),
            Self::Named(name) => name.clone(),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    pub(crate) fn open(&self) -> Result<Box<dyn Read + Send>, ReadError> {
        Ok(match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => {
                Box::new(File::open(path).map_err(|error| unreadable(path, &error))?)
            }
            Self::Code(code) => Box::new(Cursor::new(code.clone())),
            Self::Named(_) => Box::new(io::empty()),
        })
    }

    /// The `.out`, `.ans`, `.a` or `outputN` file beside this one.
    pub(super) fn answer_file(&self) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        if holds_answers(path) {
            return None;
        }
        let beside = |extension| stem(path).with_added_extension(extension);
        ANSWER_EXTENSIONS
            .into_iter()
            .flat_map(|extension| [beside(extension), beside(extension).with_added_extension("gz")])
            .find(|path| path.is_file())
            .or_else(|| output_of(path))
    }
}

/// The files of games under a folder, by name.
fn games_under(folder: &Path, walk: &mut FolderWalk) -> Result<Vec<PathBuf>, ReadError> {
    let mut files = walk.files_under(folder)?;
    let outputs = outputs_of(&files);
    files.retain(|path| !holds_answers(path) && !outputs.contains(path) && !is_skipped(path));
    Ok(files)
}

fn is_skipped(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    SKIPPED_NAMES.iter().any(|name| path.ends_with(name))
        || SKIPPED_STEMS.iter().any(|name| stem.eq_ignore_ascii_case(name))
        || SKIPPED_EXTENSIONS.split(' ').any(|extension| has_extension(path, extension))
}

/// The `output1.txt` beside an `input1.txt`, or Polygon's `01.a` beside its `01`.
fn output_of(input: &Path) -> Option<PathBuf> {
    if input.extension().is_none() && input.is_file() && input.with_extension("a").is_file() {
        return Some(input.with_extension("a"));
    }
    let name = input.file_name()?.to_str()?;
    let (word, rest) = [("input", "output"), ("Input", "Output"), ("INPUT", "OUTPUT")]
        .into_iter()
        .find_map(|(input, output)| Some((output, name.strip_prefix(input)?)))?;
    if !rest.trim_start_matches(['_', '-', '.', ' ']).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let twin = input.with_file_name(format!("{word}{rest}"));
    let others = ["txt", "out", "ans"].map(|extension| stem(&twin).with_added_extension(extension));
    [twin].into_iter().chain(others).find(|path| path.is_file())
}

fn outputs_of(inputs: &[PathBuf]) -> HashSet<PathBuf> {
    inputs.iter().filter_map(|input| output_of(input)).collect()
}

fn unreadable(path: &Path, error: &io::Error) -> ReadError {
    ReadError::new(error).in_source(path.display())
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn unzipped(path: &Path) -> PathBuf {
    if has_extension(path, "gz") { path.with_extension("") } else { path.into() }
}

/// What a file of games and its file of answers have in common.
fn stem(path: &Path) -> PathBuf {
    unzipped(path).with_extension("")
}

fn holds_answers(path: &Path) -> bool {
    ANSWER_EXTENSIONS.iter().any(|extension| has_extension(&unzipped(path), extension))
}
