//! Recognises a file that a command wrote, so that a repeated command may replace it.
//!
//! The whole file is read, since a user may have added a column, or a note on the last line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::de::IgnoredAny;

use crate::engine::game::Game;

/// The longest line that any command writes is a census's JSON, of some 50 MB.
const LONGEST_LINE: u64 = 256 << 20;

/// The form of what a command writes.
#[derive(Clone, Copy)]
pub(crate) struct FileKind {
    /// Completes "the file is not …".
    pub(crate) name: &'static str,
    /// Whether all these lines have the form. There is at least one.
    pub(crate) matches: fn(FileLines) -> bool,
}

impl FileKind {
    pub(crate) fn is_kind_of(self, path: &Path) -> bool {
        FileLines::open(path).is_ok_and(self.matches)
    }
}

/// The lines of a file, without their line feeds or a byte order mark.
pub(crate) struct FileLines {
    first: String,
    rest: BufReader<File>,
}

impl FileLines {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let mut rest = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut first = String::new();
        read_line(&mut rest, &mut first);
        Ok(Self { first: first.trim_start_matches('\u{feff}').into(), rest })
    }

    pub(crate) fn first(&self) -> &str {
        &self.first
    }

    /// All the lines, the first included.
    pub(crate) fn iter(self) -> impl Iterator<Item = String> {
        let Self { first, mut rest } = self;
        std::iter::once(first).chain(std::iter::from_fn(move || {
            let mut line = String::new();
            read_line(&mut rest, &mut line).then_some(line)
        }))
    }

    /// Whether the file has exactly this header, and one cell for each column in every row.
    pub(crate) fn are_csv(mut self, header: &str) -> bool {
        let (columns, has_errors) = (separators(header), header.ends_with(",error\n"));
        // The `error` column is last and nearly always empty, which invites a user's remarks.
        let has_remark = |row: &str| has_errors && !row.ends_with(',') && !row.contains(",error,");
        let (mut row, mut matches) = (String::new(), self.first == header.trim_end());
        // A batch may have millions of rows, so they share one buffer.
        while matches && read_line(&mut self.rest, &mut row) {
            matches = separators(&row) == columns && !has_remark(&row);
        }
        matches
    }

    /// Whether each line is a JSON object that holds one of these texts.
    pub(crate) fn are_json_with(self, keys: &[&str]) -> bool {
        self.iter().all(|line| {
            line.starts_with("{\"")
                && keys.iter().any(|key| line.contains(key))
                && serde_json::from_str::<IgnoredAny>(&line).is_ok()
        })
    }

    /// Whether the first line starts with one of the `headings`, and each later one is empty, is
    /// indented, or starts with one of the `openings`.
    pub(crate) fn are_prose(self, headings: &[&str], openings: &[&str]) -> bool {
        let opens = |line: &str, words: &[&str]| words.iter().any(|it| line.starts_with(it));
        let is_known =
            |line: String| line.is_empty() || line.starts_with(' ') || opens(&line, openings);
        opens(&self.first, headings) && self.iter().skip(1).all(is_known)
    }

    /// How many games there are, if the file holds nothing else: each a code, or the bare numbers of
    /// the judge's format. Only their layout is checked, which is far quicker than reading them.
    pub(crate) fn count_games(self) -> Option<u64> {
        let (mut lines, mut count) = (self.iter(), 0);
        while let Some(first) = lines.next() {
            let mut follow = |rows: usize, numbers: usize| {
                (0..rows).all(|_| lines.next().is_some_and(|line| has_numbers(&line, numbers)))
            };
            let is_game = match first.split_once(' ') {
                Some((size, pieces)) => {
                    let size = size.parse().ok().filter(|&size| size > 0)?;
                    follow(size, size) && follow(pieces.parse().ok()?, 3)
                }
                None => Game::from_code(&first).is_ok(),
            };
            count = is_game.then_some(count + 1)?;
        }
        Some(count)
    }
}

/// Whether a line is just so many numbers, with one space between each two.
fn has_numbers(line: &str, count: usize) -> bool {
    let is_number = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_digit);
    let mut words = line.as_bytes().split(|&byte| byte == b' ');
    (0..count).all(|_| words.next().is_some_and(is_number)) && words.next().is_none()
}

/// The number of commas in a row of CSV, apart from those in quotes.
fn separators(row: &str) -> usize {
    let commas = |text: &str| memchr::memchr_iter(b',', text.as_bytes()).count();
    match memchr::memchr(b'"', row.as_bytes()) {
        Some(_) => row.split('"').step_by(2).map(commas).sum(),
        None => commas(row),
    }
}

/// Replaces `line` with the next one, and gives false at the end. A line that cannot be read, or is
/// not UTF-8, comes as one that no command writes.
fn read_line(file: &mut impl BufRead, line: &mut String) -> bool {
    line.clear();
    match file.take(LONGEST_LINE).read_line(line) {
        Ok(0) => return false,
        Ok(_) => line.truncate(line.trim_end_matches('\n').len()),
        Err(_) => *line = char::REPLACEMENT_CHARACTER.into(),
    }
    true
}
