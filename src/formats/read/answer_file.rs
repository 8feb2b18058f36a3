//! An answer file beside a file of games, which has an answer for each game, in order.

use std::path::Path;
#[cfg(feature = "cli")]
use std::path::PathBuf;

use super::answer::{Remark, remark};
use super::lines::Lines;
use super::token::Token;
#[cfg(feature = "cli")]
use crate::formats::Source;
use crate::formats::cause::Cause;
use crate::formats::source::open_file;
use crate::formats::{Encoding, ReadError};

pub(super) struct AnswerFile {
    name: String,
    lines: Lines,
    /// The answers left on the current line, last first.
    waiting: Vec<i64>,
    given: i64,
}

#[cfg(feature = "cli")]
impl Source {
    /// The files that no output may replace. What is named like an answer file but starts with
    /// no answer is not among them, since it may well be the output of an earlier run.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let has_answers = |path: &&PathBuf| matches!(AnswerFile::open(path, None), Ok(Some(_)));
        let answer_files = self.answer_files().iter().filter(has_answers).cloned();
        self.path().map(PathBuf::from).into_iter().chain(answer_files)
    }
}

/// Whether a file holds answers, or nothing at all.
pub(in crate::formats) fn holds_only_answers(path: &Path, encoding: Encoding) -> bool {
    let read_all = || {
        let Some(mut file) = AnswerFile::open(path, encoding)? else { return Ok(()) };
        while file.take()?.is_some() {}
        Ok::<(), ReadError>(())
    };
    read_all().is_ok()
}

impl AnswerFile {
    /// An empty file counts as none, as it is when this very run's output is redirected to it.
    pub(super) fn open(path: &Path, encoding: Encoding) -> Result<Option<Self>, ReadError> {
        let name = path.display().to_string();
        let lines = Lines::new(open_file(path)?, encoding).map_err(|it| it.in_source(&name))?;
        let mut file = Self { name, lines, waiting: Vec::new(), given: 0 };
        Ok(file.has_more()?.then_some(file))
    }

    /// The answer to the next game, which must agree with any `other` answer that it already has.
    pub(super) fn next(&mut self, other: Option<i64>, is_last: bool) -> Result<i64, ReadError> {
        let cause = match (self.take()?, other) {
            (None, _) => Cause::FewAnswers { given: self.given },
            _ if is_last && self.has_more()? => Cause::ManyAnswers { games: self.given },
            (Some(answer), Some(other)) if other != answer => {
                Cause::OtherAnswer { answer, index: self.given, other }
            }
            (Some(answer), _) => return Ok(answer),
        };
        Err(ReadError::new(cause).in_source(&self.name))
    }

    fn take(&mut self) -> Result<Option<i64>, ReadError> {
        self.given += i64::from(self.has_more()?);
        Ok(self.waiting.pop())
    }

    fn has_more(&mut self) -> Result<bool, ReadError> {
        self.read_answers().map_err(|error| error.in_source(&self.name))?;
        self.lines.gap = 0;
        Ok(!self.waiting.is_empty())
    }

    /// Reads lines until an answer is waiting, or the file ends.
    fn read_answers(&mut self) -> Result<(), ReadError> {
        while self.waiting.is_empty() {
            let Some(line) = self.lines.next() else {
                return self.lines.buffer.failure.take().map_or(Ok(()), Err);
            };
            match line.tokens.iter().find(|token| !token.is_number()) {
                // No game ends on turn 0, so this is the row of a board.
                None if line.is_row() && line.has_zero() => {
                    return Err(line.error(&[], Cause::UnreadBoard));
                }
                None => self.waiting.extend(line.tokens.iter().rev().filter_map(Token::number)),
                Some(word) => match remark(&line, &line.tokens) {
                    Some((Remark::Numbered { index, answer }, _)) if index == self.given + 1 => {
                        self.waiting.push(answer);
                    }
                    _ => return Err(line.not_a_number(word)),
                },
            }
        }
        Ok(())
    }
}
