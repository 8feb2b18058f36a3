//! Recognises a file that a command wrote, so that a repeated command may replace it.
//!
//! The whole file is read, since a user may have added a column, or a note on the last line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::de::IgnoredAny;

use crate::engine::game::{Game, MAX_PIECES, MAX_SIZE};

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
        let first = read_line(&mut rest).unwrap_or_default().trim_start_matches('\u{feff}').into();
        Ok(Self { first, rest })
    }

    pub(crate) fn first(&self) -> &str {
        &self.first
    }

    /// All the lines, the first included.
    pub(crate) fn iter(self) -> impl Iterator<Item = String> {
        let Self { first, mut rest } = self;
        std::iter::once(first).chain(std::iter::from_fn(move || read_line(&mut rest)))
    }

    /// Whether the file has exactly this header, and one cell for each column in every row.
    pub(crate) fn are_csv(self, header: &str) -> bool {
        let commas = |row: &str| -> usize {
            let unquoted = row.split('"').step_by(2);
            unquoted.map(|text| memchr::memchr_iter(b',', text.as_bytes()).count()).sum()
        };
        let (columns, has_errors) = (commas(header), header.ends_with(",error\n"));
        // The `error` column is last and nearly always empty, which invites a user's remarks.
        let has_remark = |row: &str| has_errors && !row.ends_with(',') && !row.contains(",error,");
        self.first == header.trim_end()
            && self.iter().skip(1).all(|row| commas(&row) == columns && !has_remark(&row))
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

    /// How many games there are, if each is exactly as it prints: as a code or in the judge's format.
    pub(crate) fn count_games(self) -> Option<u64> {
        let (mut lines, mut count) = (self.iter(), 0);
        while let Some(first) = lines.next() {
            let mut text = format!("{first}\n");
            let printed = if let Some((size, pieces)) = first.split_once(' ') {
                let rest = size.parse::<usize>().ok()?.min(MAX_SIZE)
                    + pieces.parse::<usize>().ok()?.min(MAX_PIECES);
                text.extend(lines.by_ref().take(rest).map(|line| line + "\n"));
                text.parse::<Game>().ok()?.to_string()
            } else {
                Game::from_code(&first).ok()?.code() + "\n"
            };
            count = (printed == text).then_some(count + 1)?;
        }
        Some(count)
    }
}

/// A line that cannot be read, or is not UTF-8, comes as one that no command writes.
fn read_line(file: &mut impl BufRead) -> Option<String> {
    let mut line = String::new();
    match file.take(LONGEST_LINE).read_line(&mut line) {
        Ok(0) => return None,
        Ok(_) => line.truncate(line.trim_end_matches('\n').len()),
        Err(_) => line = char::REPLACEMENT_CHARACTER.into(),
    }
    Some(line)
}
