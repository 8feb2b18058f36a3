//! Reads one source whole: its games with their expected answers, or its boards.

use std::io::Cursor;
use std::path::Path;
use std::str::FromStr;

use super::answer_file::AnswerFile;
use super::blocks::{Blocks, ParsedBlock};
use super::entries::{Entries, Entry};
use super::lines::Wanted;
use crate::engine::game::{Board, Game, Rules};
use crate::formats::cause::{Cause, Noun};
use crate::formats::source::open_file;
use crate::formats::{Bytes, Encoding, ReadError, Source};

/// The games of one source, in order and in bounded memory. There is always at least one entry.
pub(crate) struct SourceReader {
    name: String,
    entries: Entries,
    answer_files: Vec<AnswerFile>,
    answer_fault: Option<ReadError>,
    has_told_of_undecoded: bool,
}

impl SourceReader {
    /// Reads a source from bytes that the caller has opened, with the answers for a rule set.
    pub(crate) fn new(
        source: &Source,
        bytes: Bytes,
        encoding: Encoding,
        rules: Option<Rules>,
    ) -> Result<Self, ReadError> {
        let name = source.name();
        let mut entries = Entries::new(bytes, encoding).map_err(|error| error.in_source(&name))?;
        entries.expected.rules = rules;
        let (mut answer_files, mut answer_fault) = (Vec::new(), None);
        for path in source.answer_files() {
            match AnswerFile::open(path, encoding) {
                Ok(file) => answer_files.extend(file),
                Err(fault) => answer_fault = Some(fault),
            }
        }
        Ok(Self { name, entries, answer_files, answer_fault, has_told_of_undecoded: false })
    }

    /// Among other sources, a batch's results are refused, since their games could come twice.
    pub(crate) fn among_others(mut self, has_others: bool) -> Self {
        self.entries.refuses_results = has_others;
        self
    }

    /// Whether every entry has been taken.
    pub(crate) fn is_spent(&self) -> bool {
        self.entries.is_spent()
    }

    /// Adds up to `most` of the next games to a list, and gives the index of the first. It takes
    /// only games that have no note, answer or error, and gives `None` if the next one may have.
    pub(crate) fn read_plain_games(&mut self, games: &mut Vec<Game>, most: usize) -> Option<u64> {
        self.has_no_answers().then(|| self.entries.read_plain_games(games, most))?
    }

    /// See [`Entries::lend_blocks`].
    pub(crate) fn lend_blocks(&mut self) -> Option<Blocks> {
        self.has_no_answers().then(|| self.entries.lend_blocks())?
    }

    /// See [`Entries::accept`].
    pub(crate) fn accept(&mut self, block: &ParsedBlock, count: usize) -> Option<u64> {
        self.entries.accept(block, count)
    }

    /// See [`Entries::take_back`].
    pub(crate) fn take_back(&mut self, blocks: Blocks) {
        self.entries.take_back(blocks);
    }

    /// Whether the next entry gets neither an answer from a file nor a fault about answers.
    fn has_no_answers(&self) -> bool {
        let has_doubt = self.entries.expected.undecoded.is_some() && !self.has_told_of_undecoded;
        self.answer_files.is_empty() && self.answer_fault.is_none() && !has_doubt
    }

    /// Why answers are not compared: a fault of an answer file, which is then read no further, or
    /// the first note that does not decode. It spoils no game.
    #[inline]
    pub(crate) fn take_answer_fault(&mut self) -> Option<ReadError> {
        self.answer_fault.take().or_else(|| {
            let note =
                self.entries.expected.undecoded.as_ref().filter(|_| !self.has_told_of_undecoded)?;
            self.has_told_of_undecoded = true;
            Some(note.clone().in_source(&self.name))
        })
    }
}

impl Iterator for SourceReader {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let mut entry = self.entries.next()?;
        entry.game = entry.game.map_err(|error| error.in_source(&self.name));
        let is_last = self.is_spent();
        self.answer_files.retain_mut(|file| {
            let answer = file.next(entry.expected, is_last);
            (answer.map(|answer| entry.expected = entry.game.is_ok().then_some(answer)))
                .map_err(|fault| self.answer_fault = Some(fault))
                .is_ok()
        });
        Some(entry)
    }
}

/// What reading a file would give, as far as its first sound game.
#[derive(Default)]
pub(in crate::formats) struct Contents {
    pub(in crate::formats) has_game: bool,
    /// Whether anything is wrong with the file, apart from its having no game.
    pub(in crate::formats) has_error: bool,
}

pub(in crate::formats) fn contents_of(
    path: &Path,
    wanted: Wanted,
    encoding: Encoding,
) -> Result<Contents, ReadError> {
    let mut entries = Entries::new(open_file(path)?, encoding)?;
    entries.lines.wanted = wanted;
    let mut contents = Contents::default();
    contents.has_game = entries.any(|entry| {
        contents.has_error |= entry.game.as_ref().is_err_and(|it| *it.cause() != Cause::NoGame);
        // A lone 1 or 2 is a board of one cell, but in a file of no known kind it is just a number.
        entry.game.is_ok_and(|game| game.board().size() > 1)
    });
    Ok(contents)
}

/// The boards of a source, in bounded memory: those of its games, and those with no pieces.
/// A broken board is one error, and reading goes on. There is always at least one item.
pub(crate) fn read_boards(
    source: &Source,
    encoding: Encoding,
    has_others: bool,
) -> Result<impl Iterator<Item = Result<Board, ReadError>> + Send + use<>, ReadError> {
    let name = source.name();
    let boards =
        boards_in(source.open()?, encoding, has_others).map_err(|error| error.in_source(&name))?;
    Ok(boards.map(move |board| board.map_err(|error| error.in_source(&name))))
}

/// The board of a source that holds exactly one.
pub(crate) fn read_board(source: &Source, encoding: Encoding) -> Result<Board, ReadError> {
    only(read_boards(source, encoding, false)?, Noun::Board)
        .map_err(|error| error.in_source(source.name()))
}

pub(in crate::formats) fn boards_in(
    bytes: Bytes,
    encoding: Encoding,
    has_others: bool,
) -> Result<impl Iterator<Item = Result<Board, ReadError>> + Send + use<>, ReadError> {
    let mut entries = Entries::new(bytes, encoding)?;
    (entries.lines.wanted, entries.refuses_results) = (Wanted::Boards, has_others);
    Ok(entries.map(|entry| Ok(entry.game?.board().clone())))
}

/// The only one of some games or boards, of which there is at least one.
pub(in crate::formats) fn only<T>(
    mut all: impl Iterator<Item = Result<T, ReadError>>,
    noun: Noun,
) -> Result<T, ReadError> {
    match (all.next().transpose()?, all.next().transpose()?) {
        (Some(first), None) => Ok(first),
        _ => Err(ReadError::new(Cause::MoreThanOne { noun })),
    }
}

/// Reads exactly one game, in any form that the command accepts.
impl FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let entries = Entries::new(Box::new(Cursor::new(text.to_owned())), None)?;
        only(entries.map(|entry| entry.game), Noun::Game)
    }
}
