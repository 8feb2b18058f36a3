//! Reads games as people save them. `docs/input.md` says what is accepted.
//!
//! `lines` cuts the text, `line` and `answer` say what each line is by itself, `parser` feeds
//! the numbers to a `draft`, and `found` pairs the games with their answers. Games as a program
//! prints them skip all that, and take the path in `fast`.

mod answer;
mod answer_file;
pub(super) mod boards;
mod draft;
pub(super) mod entries;
mod fast;
mod found;
mod header;
mod line;
mod lines;
mod open_game;
mod parser;
mod results;
#[cfg(test)]
mod tests;
mod token;

use std::io::Read;

use super::{Encoding, ReadError, Source};
use answer_file::AnswerFile;
use entries::Entries;
pub(crate) use found::Entry;

/// The games of one source, in order and in bounded memory. There is always at least one entry.
pub(crate) struct Reader {
    name: String,
    entries: Entries,
    answers: Option<AnswerFile>,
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
        let name = source.name();
        let entries = Entries::new(bytes, encoding).map_err(|error| error.in_source(&name))?;
        let (answers, answer_fault) = match AnswerFile::beside(source, encoding) {
            Ok(answers) => (answers, None),
            Err(fault) => (None, Some(fault)),
        };
        Ok(Self { name, entries, answers, answer_fault })
    }

    /// Whether the games so far came from the `game` column of a batch's results.
    pub(crate) fn holds_results(&self) -> bool {
        self.entries.holds_results()
    }

    /// What has gone wrong with the answer file, which is then read no further. It spoils no game.
    pub(crate) fn take_answer_fault(&mut self) -> Option<ReadError> {
        self.answer_fault.take()
    }
}

impl Iterator for Reader {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let mut next = self.entries.next();
        let entry = next.as_mut()?;
        if let Err(error) = &mut entry.game {
            *error = error.clone().in_source(&self.name);
        }
        if let Some(answers) = &mut self.answers {
            match answers.next(entry.expected, self.entries.is_spent()) {
                Ok(answer) => entry.expected = Some(answer),
                Err(fault) => {
                    self.answer_fault = Some(fault.in_source(&answers.name));
                    self.answers = None;
                }
            }
        }
        next
    }
}
