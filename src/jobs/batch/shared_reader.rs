//! A reader of games whose files are opened and parsed on all threads.

use std::collections::VecDeque;

use super::reader::GameReader;
use super::stretch::Stretch;
use crate::formats::errands::{Errand, Errands};

/// An errand stops after about so many entries, so that long files take little memory.
const ENTRIES_PER_ERRAND: usize = 2048;
const MOST_FILES_PER_ERRAND: usize = 64;

/// Gives the entries of a [`GameReader`] in their order, while errands read the next files.
pub(crate) struct SharedReader {
    current: GameReader,
    /// Each has its number of files, and gives its reader with the number of entries it has read.
    posted: VecDeque<(usize, Errand<(GameReader, usize)>)>,
    undealt: GameReader,
    files_per_errand: usize,
}

impl SharedReader {
    pub(crate) fn new(mut reader: GameReader) -> Self {
        let current = reader.split_front(0);
        Self { current, posted: VecDeque::new(), undealt: reader, files_per_errand: 1 }
    }

    /// The next entries: at least one, and at most `most`.
    pub(crate) fn take(&mut self, errands: &Errands, most: usize) -> Option<Stretch> {
        loop {
            if let Some(stretch) = self.current.take_stretch(errands, most) {
                return Some(stretch);
            }
            self.deal(errands);
            self.current = match self.posted.pop_front() {
                Some((files, errand)) => {
                    let (reader, entries) = errands.finish(errand);
                    self.files_per_errand = (files * ENTRIES_PER_ERRAND / (2 * entries))
                        .clamp(1, MOST_FILES_PER_ERRAND);
                    reader
                }
                None if self.undealt.unopened().is_empty() => return None,
                None => self.undealt.split_front(1),
            };
        }
    }

    /// A pipe is opened only in its turn, since it may be waiting for the rows of earlier games.
    fn deal(&mut self, errands: &Errands) {
        while self.posted.len() < errands.enough() && self.undealt.unopened().len() > 1 {
            let next = self.undealt.unopened().iter().take(self.files_per_errand);
            let files = next.take_while(|source| !source.is_pipe()).count();
            if files == 0 {
                break;
            }
            let mut reader = self.undealt.split_front(files);
            let read = move || {
                let entries = reader.read_ahead(ENTRIES_PER_ERRAND);
                (reader, entries)
            };
            self.posted.push_back((files, errands.post(read)));
        }
    }
}
