//! The answer file beside a file of games: an answer for each game, in order.

#[cfg(feature = "cli")]
use std::path::PathBuf;

use super::answer::{Remark, remark};
use super::lines::Lines;
use super::token::Token;
use crate::formats::text::counted;
use crate::formats::{Encoding, ReadError, Source};

pub(super) struct AnswerFile {
    pub(super) name: String,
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
        let has_answers = matches!(AnswerFile::beside(self, None), Ok(Some(_)));
        let answers = has_answers.then(|| self.answer_file()).flatten();
        self.path().map(PathBuf::from).into_iter().chain(answers)
    }
}

impl AnswerFile {
    /// An empty file counts as none, as it is when this very run's output is redirected to it.
    pub(super) fn beside(games: &Source, encoding: Encoding) -> Result<Option<Self>, ReadError> {
        let Some(source) = games.answer_file().map(Source::file) else { return Ok(None) };
        let name = source.name();
        let lines = Lines::new(source.open()?, encoding).map_err(|error| error.in_source(&name))?;
        let mut file = Self { name, lines, waiting: Vec::new(), given: 0 };
        Ok(file.has_more().map_err(|error| error.in_source(&file.name))?.then_some(file))
    }

    /// The answer to the next game, which may have one `inside` its own file too.
    pub(super) fn next(&mut self, inside: Option<i64>, is_last: bool) -> Result<i64, ReadError> {
        self.has_more()?;
        let Some(answer) = self.waiting.pop() else {
            let given = counted(self.given, "answer");
            return Err(ReadError::new(format!("ends after {given}, before the games do")));
        };
        self.given += 1;
        Err(ReadError::new(if is_last && self.has_more()? {
            format!("holds more answers than the {}", counted(self.given, "game"))
        } else if let Some(inside) = inside.filter(|&inside| inside != answer) {
            format!("gives {answer} for game {}, whose own file says {inside}", self.given)
        } else {
            return Ok(answer);
        }))
    }

    fn has_more(&mut self) -> Result<bool, ReadError> {
        while self.waiting.is_empty() {
            let Some(line) = self.lines.next() else {
                return self.lines.buffer.failure.take().map_or(Ok(false), Err);
            };
            match line.tokens.iter().find(|token| !token.is_number()) {
                None => self.waiting.extend(line.tokens.iter().rev().filter_map(Token::number)),
                Some(word) => match remark(&line, &line.tokens) {
                    Some((Remark::Numbered { index, answer }, _)) if index == self.given + 1 => {
                        self.waiting.push(answer);
                    }
                    _ => return Err(line.not_a_number(word)),
                },
            }
        }
        self.lines.gap = 0;
        Ok(true)
    }
}
