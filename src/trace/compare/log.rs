//! Finds the `state` lines in what a program wrote.

use std::io::{self, Read};

/// Later turns are not compared.
const LAST_TURN: i64 = 100_000;
/// How much of a log file is read.
const MAX_BYTES: u64 = 64 << 20;

/// The states that a program wrote, in the order of their turns. There is at least one.
pub(crate) struct Log {
    pub(super) entries: Vec<Entry>,
    /// The numbers of the `state` lines that were passed over for having too few or too many values.
    pub(crate) odd_lines: Vec<usize>,
}

/// One state, in the program's own numbers.
pub(super) struct Entry {
    pub(super) turn: i64,
    /// Two, three or four numbers for each piece, and as many in every entry.
    pub(super) pieces: Vec<Vec<i64>>,
}

/// Why a log cannot be compared with a game.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LogError {
    #[error("there is no line that starts with `state` and a turn from 0 to 100,000")]
    NoStates,
    #[error("line {line} does not have 2, 3 or 4 numbers for each of the game's {pieces} pieces")]
    WrongLength { line: usize, pieces: usize },
    #[error("line {line} goes back to turn {turn}, but a log must be of one run on one game")]
    GoesBack { line: usize, turn: i64 },
}

impl Log {
    /// The text of a log file. PowerShell saves one as UTF-16.
    pub(crate) fn read_text(file: impl Read) -> io::Result<String> {
        let mut bytes = Vec::new();
        encoding_rs_io::DecodeReaderBytes::new(file).take(MAX_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == MAX_BYTES {
            bytes.truncate(memchr::memrchr(b'\n', &bytes).unwrap_or(0));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether a line is the word `state`, with only numbers after it.
    pub(crate) fn is_state_line(line: &str) -> bool {
        state_line(line).is_some()
    }

    /// Picks the states of a game with this many pieces out of any other text.
    pub(crate) fn parse(text: &str, pieces: usize) -> Result<Self, LogError> {
        let (mut entries, mut odd_lines) = (Vec::<Entry>::new(), Vec::new());
        let mut lines = (1..).zip(text.lines());
        while let Some((line, text)) = lines.next() {
            let Some((turn @ 0..=LAST_TURN, mut values)) = state_line(text) else { continue };
            if values.is_empty() {
                // The pieces may follow on lines of their own.
                let piece = |(_, text)| numbers(text).filter(|values| values.len() > 1);
                values.extend(lines.clone().take(pieces).map_while(piece).flatten());
            }
            let width = entries.first().map_or(values.len() / pieces, |it| it.pieces[0].len());
            if !(2..=4).contains(&width) || values.len() != width * pieces {
                odd_lines.push(line);
                continue;
            }
            // A program that prints after every move has the turn's state on its last such line.
            entries.pop_if(|last| last.turn == turn);
            if entries.last().is_some_and(|last| last.turn > turn) {
                return Err(LogError::GoesBack { line, turn });
            }
            entries.push(Entry { turn, pieces: values.chunks(width).map(Vec::from).collect() });
        }
        match (entries.is_empty(), odd_lines.first()) {
            (true, None) => Err(LogError::NoStates),
            (true, Some(&line)) => Err(LogError::WrongLength { line, pieces }),
            (false, _) => Ok(Self { entries, odd_lines }),
        }
    }
}

/// The turn and the numbers after it. A logger or a shell may have put something before the word.
fn state_line(line: &str) -> Option<(i64, Vec<i64>)> {
    let (before, after) = line.rsplit_once("state")?;
    let values = numbers(after).filter(|_| !before.ends_with(char::is_alphanumeric))?;
    values.split_first().map(|(&turn, rest)| (turn, rest.into()))
}

/// The numbers of a text that has nothing else but the punctuation of printed lists.
fn numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;:|()[]{}".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
