//! Reads games as people save them. `docs/input.md` says what is accepted.

mod answers;
mod board;
mod clean;
mod draft;
mod found;
mod line;
mod lines;
mod parser;
mod piece;
mod remark;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod token;

use std::io::{self, Read};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Encoding, ReadError, Source, decoded};
use crate::game::Game;
use answers::AnswerFile;
pub(crate) use board::read_board;
use stream::Stream;

/// One game of a source, or what is wrong with it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Counts from 1 within the source, broken games included.
    pub(crate) index: u64,
    pub(crate) game: Result<Game, ReadError>,
    /// The judge's answer that the source gives for this game.
    pub(crate) expected: Option<i64>,
}

/// The games of one source, in order and in bounded memory. There is always at least one entry.
pub(crate) struct Reader {
    stream: Stream<'static>,
    bytes_read: Arc<AtomicU64>,
    answers: Option<Box<AnswerFile>>,
    answer_fault: Option<ReadError>,
}

impl Reader {
    pub(crate) fn open(source: &Source, encoding: Encoding) -> Result<Self, ReadError> {
        Self::new(source, source.open()?, encoding)
    }

    /// Reads a source from bytes that the caller has opened.
    pub(crate) fn new(
        source: &Source,
        bytes: impl Read + Send + 'static,
        encoding: Encoding,
    ) -> Result<Self, ReadError> {
        let (name, bytes_read) = (source.name(), Arc::default());
        let text =
            decoded(Counted { bytes: Box::new(bytes), count: Arc::clone(&bytes_read) }, encoding)
                .map_err(|error| ReadError::new(error).in_source(&name))?;
        let (answers, answer_fault) = match source.answer_file().map(|path| AnswerFile::open(&path))
        {
            Some(Ok(answers)) => (answers.map(Box::new), None),
            Some(Err(fault)) => (None, Some(fault)),
            None => (None, None),
        };
        Ok(Self { stream: Stream::new(text).named(name), bytes_read, answers, answer_fault })
    }

    /// How many bytes have been taken from the file, before any unpacking.
    pub(crate) fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    /// Whether the games so far came from the `game` column of a batch's results.
    pub(crate) fn holds_results(&self) -> bool {
        self.stream.is_in_table()
    }

    /// What has gone wrong with the answer file, which is then read no further. It spoils no game.
    pub(crate) fn take_answer_fault(&mut self) -> Option<ReadError> {
        self.answer_fault.take()
    }

    fn next_with(&mut self, mut answers: Box<AnswerFile>) -> Option<Entry> {
        let mut entry = self.stream.next()?;
        match (answers.next(self.stream.is_spent()), entry.expected) {
            (Err(fault), _) => self.answer_fault = Some(fault),
            (Ok(beside), Some(inside)) if beside != inside => {
                let cause = format!(
                    "gives {beside} for game {}, whose own file says {inside}",
                    entry.index
                );
                self.answer_fault = Some(answers.error(cause));
            }
            (Ok(answer), _) => (entry.expected, self.answers) = (Some(answer), Some(answers)),
        }
        Some(entry)
    }
}

impl Iterator for Reader {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        match self.answers.take() {
            None => self.stream.next(),
            Some(answers) => self.next_with(answers),
        }
    }
}

struct Counted {
    bytes: Box<dyn Read + Send>,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(out)?;
        self.count.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

fn only_game(mut entries: Stream<'_>) -> Result<Game, ReadError> {
    let game = entries.next().ok_or_else(|| ReadError::new("holds no game"))?.game?;
    match entries.next() {
        None => Ok(game),
        Some(second) => second.game.and(Err(ReadError::new("holds more than one game"))),
    }
}

/// Reads exactly one game, in any form that the command accepts.
impl FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        only_game(Stream::new(decoded(text.as_bytes(), None).map_err(ReadError::new)?))
    }
}
