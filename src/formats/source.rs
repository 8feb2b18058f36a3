//! Where games come from: files, folders, standard input and codes.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::file_name::{ANSWER_EXTENSIONS, FileName};
use super::{Bytes, FolderWalk, ReadError, decoded, guard};
use crate::engine::game::code::looks_like_code;

const LARGEST_SKIPPED_FILE: u64 = 16 << 20;

/// Somewhere to read games from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Stdin,
    File(PathBuf, Known),
    Code(String),
    /// Bytes that the caller supplies, under this name.
    Named(String),
    /// A file in a folder that its name would leave out, but that may hold a game.
    Refused(PathBuf, ReadError),
}

/// What the listing learned of a file, so that nobody has to ask the system again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Known {
    is_pipe: bool,
    may_have_answer_file: bool,
}

/// The sources that some arguments name.
pub(crate) struct Listing {
    pub(crate) sources: Vec<Source>,
    /// What was passed over in folders.
    pub(crate) warnings: Vec<ReadError>,
}

impl Source {
    pub(crate) fn file(path: PathBuf) -> Self {
        let known = Known { is_pipe: !path.is_file(), may_have_answer_file: true };
        Self::File(path, known)
    }

    /// The sources that command-line arguments name: files, folders, `-` and game codes.
    pub(crate) fn expand(arguments: &[PathBuf]) -> Result<Listing, ReadError> {
        if arguments.is_empty() {
            return Ok(Listing { sources: vec![Self::Stdin], warnings: Vec::new() });
        }
        // A shell expands `tests/*` to the answer files too.
        let answer_files = answer_files_among(arguments);
        let (mut sources, mut walk) = (Vec::new(), FolderWalk::default());
        walk.lists_hidden = true;
        for path in arguments {
            match (path.to_str(), fs::metadata(path)) {
                (Some("-"), _) => sources.push(Self::Stdin),
                (Some(word), Err(_)) if looks_like_code(word) && !word.contains(['.', '/']) => {
                    sources.push(Self::Code(word.into()));
                }
                (_, Err(error)) => return Err(unreadable(path, &error)),
                (_, Ok(metadata)) if metadata.is_dir() => {
                    let before = sources.len();
                    sources.extend(sources_under(path, &mut walk)?);
                    if sources.len() == before {
                        let error = ReadError::new("the folder holds no file of games");
                        return Err(error.in_source(path.display()));
                    }
                }
                _ if answer_files.contains(path) => {}
                (_, Ok(metadata)) => {
                    let known = Known { is_pipe: !metadata.is_file(), may_have_answer_file: true };
                    sources.push(Self::File(path.clone(), known));
                }
            }
        }
        Ok(Listing { sources, warnings: walk.warnings })
    }

    /// The name for messages and for the `source` column.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::File(path, _) | Self::Refused(path, _) => path.display().to_string(),
            Self::Code(_) => "code".into(),
            Self::Named(name) => name.clone(),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path, _) | Self::Refused(path, _) => Some(path),
            _ => None,
        }
    }

    /// Whether its bytes can be read only once, and may be slow to come.
    pub(crate) fn is_pipe(&self) -> bool {
        matches!(self, Self::Stdin | Self::Named(_) | Self::File(_, Known { is_pipe: true, .. }))
    }

    pub(crate) fn open(&self) -> Result<Bytes, ReadError> {
        Ok(match self {
            Self::Stdin => Bytes::stream(io::stdin()),
            Self::File(path, known) => {
                let file = File::open(path).map_err(|error| unreadable(path, &error))?;
                if known.is_pipe { Bytes::stream(file) } else { Bytes::file(file) }
            }
            Self::Code(code) => Bytes::stream(Cursor::new(code.clone())),
            Self::Named(_) => Bytes::empty(),
            Self::Refused(_, error) => return Err(error.clone()),
        })
    }

    /// The `.out`, `.ans`, `.a` or `outputN` file beside this one.
    pub(super) fn answer_file(&self) -> Option<PathBuf> {
        let Self::File(path, Known { may_have_answer_file: true, .. }) = self else { return None };
        if FileName::of(path).holds_answers() {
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

/// The files of games under a folder, by name, and those others that the guard stops.
fn sources_under(folder: &Path, walk: &mut FolderWalk) -> Result<Vec<Source>, ReadError> {
    let files = walk.files_under(folder)?;
    let known = Known {
        is_pipe: false,
        may_have_answer_file: files.iter().any(|path| FileName::of(path).may_hold_answers()),
    };
    let mut answer_files = HashSet::new();
    if known.may_have_answer_file {
        let read: Vec<PathBuf> =
            files.iter().filter(|path| !FileName::of(path).is_skipped()).cloned().collect();
        answer_files = answer_files_among(&read);
    }
    let source = |path: PathBuf| match FileName::of(&path) {
        name if name.is_skipped() || name.holds_answers() => {
            guard_file(&path).err().map(|error| Source::Refused(path, error))
        }
        _ => Some(Source::File(path, known)),
    };
    Ok(files.into_iter().filter(|path| !answer_files.contains(path)).filter_map(source).collect())
}

/// Refuses a file that is left out for its name, if it is text that could hold a game.
fn guard_file(path: &Path) -> Result<(), ReadError> {
    if FileName::of(path).is_working_file() {
        return Ok(());
    }
    let mut bytes = Vec::new();
    let text = File::open(path).and_then(|file| decoded(file, None));
    (text.and_then(|text| text.take(LARGEST_SKIPPED_FILE).read_to_end(&mut bytes)))
        .map_err(|error| unreadable(path, &error))?;
    let text = String::from_utf8_lossy(&bytes);
    // The manifest of a suite repeats the games of its tests.
    if text.contains('\0') || path.ends_with("manifest.csv") && text.starts_with("name,rules,") {
        return Ok(());
    }
    let error = match guard::possible_boards(&text, 1).into_iter().next() {
        Some(error) => {
            error.because("this could be a game, in a file that is left out by its name")
        }
        None if bytes.len() as u64 == LARGEST_SKIPPED_FILE => {
            ReadError::new("the file is left out by its name, and too long to search for games")
        }
        None => return Ok(()),
    };
    let hint = "name the file itself to read it, or move it out of the folder";
    Err(error.hinting(hint).in_source(path.display()))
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
    let others = ["txt"]
        .iter()
        .chain(&ANSWER_EXTENSIONS)
        .map(|extension| stem(&twin).with_added_extension(extension));
    [twin.clone()].into_iter().chain(others).find(|path| path.is_file())
}

/// Those of the paths that hold the answers to another of them.
fn answer_files_among(paths: &[PathBuf]) -> HashSet<PathBuf> {
    let (named_so, inputs): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| FileName::of(path).holds_answers());
    let stems: HashSet<PathBuf> = inputs.iter().map(|input| stem(input)).collect();
    let beside = named_so.into_iter().filter(|path| stems.contains(&stem(path))).cloned();
    beside.chain(inputs.into_iter().filter_map(|input| output_of(input))).collect()
}

fn unreadable(path: &Path, error: &io::Error) -> ReadError {
    ReadError::new(error).in_source(path.display())
}

/// What a file of games and its file of answers have in common.
fn stem(path: &Path) -> PathBuf {
    let stem = path.with_extension("");
    if FileName::of(path).is_gzip() { stem.with_extension("") } else { stem }
}
