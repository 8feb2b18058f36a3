//! Turns a command's arguments into sources, and decides which files of a folder hold games.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::cause::Cause;
use super::decode::Encoding;
use super::error::ReadError;
use super::file_name::{self, FileName};
use super::folder::FolderWalk;
use super::read::{Wanted, contents_of, holds_only_answers};
use super::source::Source;
use crate::engine::game::code::looks_like_code;

/// Compiled programs start with one of these: ELF, Mach-O, Java's classes and Windows's programs.
const PROGRAM_OPENINGS: [&[u8]; 5] =
    [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0"];
/// A shard's part and a suite's manifest start with these. They only repeat other files' games.
const OWN_OPENINGS: [&[u8]; 2] = [b"#stackloop-part ", b"name,rules,n,k,judge_answer,"];
const MOST_NAMED: usize = 3;

/// The sources that some arguments name.
pub(crate) struct Listing {
    pub(crate) sources: Vec<Source>,
    /// These tell what was passed over in folders.
    pub(crate) warnings: Vec<ReadError>,
}

impl Listing {
    /// Lists files, folders, `-` and game codes. No arguments at all stand for standard input.
    pub(crate) fn new(
        arguments: &[PathBuf],
        wanted: Wanted,
        encoding: Encoding,
    ) -> Result<Self, ReadError> {
        let (walk, left_out) = (FolderWalk::with_hidden_files(), Vec::new());
        let mut lister = Lister { wanted, encoding, walk, left_out };
        let mut sources = Vec::from_iter(arguments.is_empty().then_some(Source::Stdin));
        let named_files = real_files_beside_folders(arguments);
        for path in arguments {
            match (path.to_str(), fs::metadata(path)) {
                (Some("-"), _) => sources.push(Source::Stdin),
                (Some(word), Err(_)) if looks_like_code(word) && !word.contains(['.', '/']) => {
                    sources.push(Source::Code(word.into()));
                }
                (_, Err(error)) => return Err(ReadError::new(error).in_source(path.display())),
                (_, Ok(found)) if found.is_dir() => {
                    sources.extend(lister.folder(path, &named_files)?)
                }
                (_, Ok(found)) => {
                    let answer_files = lister.answer_files(path, Path::is_file);
                    let (path, is_pipe) = (path.clone(), !found.is_file());
                    sources.push(Source::File { path, is_pipe, answer_files });
                }
            }
        }
        Ok(lister.finish(sources))
    }
}

/// The real paths of the files among the arguments. A folder among them must not give these again.
fn real_files_beside_folders(arguments: &[PathBuf]) -> HashSet<PathBuf> {
    let (folders, files): (Vec<_>, Vec<_>) = arguments.iter().partition(|path| path.is_dir());
    let files = files.into_iter().filter(|_| !folders.is_empty());
    files.flat_map(|file| file.canonicalize()).collect()
}

struct Lister {
    wanted: Wanted,
    encoding: Encoding,
    walk: FolderWalk,
    left_out: Vec<PathBuf>,
}

impl Lister {
    /// The files of games under a folder, sorted by name, apart from any that are read elsewhere.
    fn folder(
        &mut self,
        folder: &Path,
        named_files: &HashSet<PathBuf>,
    ) -> Result<Vec<Source>, ReadError> {
        let was_entered = self.walk.has_entered_any_of(folder);
        let (mut sources, mut answer_like) = (Vec::new(), HashSet::new());
        for path in self.walk.files_under(folder)? {
            let name = FileName::of(&path);
            answer_like.extend(name.may_hold_answers().then(|| path.clone()));
            let opening = opening_of(&path, name);
            if name.is_working_file() || starts_with_any(&opening, &OWN_OPENINGS) {
                continue;
            }
            if !starts_with_any(&opening, &PROGRAM_OPENINGS) && self.is_read(&path, name) {
                sources.push(Source::File { path, is_pipe: false, answer_files: Vec::new() });
            } else {
                self.left_out.push(path);
            }
        }
        // Most large folders have no answer files, and are listed much sooner for that.
        for source in sources.iter_mut().filter(|_| !answer_like.is_empty()) {
            if let Source::File { path, answer_files, .. } = source {
                *answer_files = self.answer_files(path, |name| answer_like.contains(name));
            }
        }
        if sources.is_empty() && !was_entered {
            return Err(ReadError::new(Cause::EmptyFolder).in_source(folder.display()));
        }
        let is_named = |path: &Path| path.canonicalize().is_ok_and(|it| named_files.contains(&it));
        sources.retain(|source| named_files.is_empty() || !source.path().is_some_and(is_named));
        Ok(sources)
    }

    /// The rule for a file in a folder. A data file is read, and any other only if it holds a game.
    fn is_read(&self, path: &Path, name: FileName<'_>) -> bool {
        let contents = || contents_of(path, self.wanted, self.encoding);
        if !name.is_data() {
            // A file that cannot be opened may hold a game, so it gets its error.
            contents().map_or(true, |contents| contents.has_game)
        } else if name.is_project_file() {
            contents().map_or(true, |contents| contents.has_game || contents.has_error)
        } else {
            true
        }
    }

    /// The files that are named as the answers to this one, and are neither games nor programs.
    fn answer_files(&self, games: &Path, exists: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let holds_game = |path: &Path| {
            contents_of(path, self.wanted, self.encoding).is_ok_and(|contents| contents.has_game)
        };
        let mut found: Vec<PathBuf> = Vec::new();
        for name in file_name::answer_names(games).into_iter().filter(|name| exists(name)) {
            // Where case does not matter, `1.out` and `1.OUT` are one file.
            let is_same = |known: &PathBuf| same_file::is_same_file(known, &name).unwrap_or(false);
            if !found.iter().any(is_same)
                && !starts_with_any(&opening_of(&name, FileName::of(&name)), &PROGRAM_OPENINGS)
                && !holds_game(&name)
            {
                found.push(name);
            }
        }
        found
    }

    /// Takes the answer files out of the sources, and out of the files that were left out.
    fn finish(mut self, mut sources: Vec<Source>) -> Listing {
        let beside_games: HashSet<PathBuf> =
            sources.iter().flat_map(Source::answer_files).cloned().collect();
        // A shell expands `tests/*` to the answer files too.
        let holds_answers =
            |path: &Path| beside_games.contains(path) && holds_only_answers(path, self.encoding);
        sources.retain(|source| !source.path().is_some_and(holds_answers));
        self.left_out.retain(|path| !beside_games.contains(path));

        let (mut warnings, count) = (self.walk.warnings, self.left_out.len());
        if count > 0 {
            let names = self.left_out.iter().take(MOST_NAMED).map(|path| path.to_string_lossy());
            let more = if count > MOST_NAMED { ", …" } else { "" };
            let names = Vec::from_iter(names).join(", ") + more;
            warnings.push(ReadError::new(Cause::LeftOut { count, names }));
        }
        Listing { sources, warnings }
    }
}

/// The first bytes of a file, or none if it cannot be read. A `.txt` or `.in` file is assumed to be
/// text and also gives none, so most files of a large folder need not be opened.
fn opening_of(path: &Path, name: FileName<'_>) -> Vec<u8> {
    let mut opening = Vec::new();
    if !name.is_plain_text() {
        let _ = File::open(path).and_then(|file| file.take(32).read_to_end(&mut opening));
    }
    opening
}

fn starts_with_any(bytes: &[u8], openings: &[&[u8]]) -> bool {
    openings.iter().any(|opening| bytes.starts_with(opening))
}
