//! The answer file beside a file of games: an answer for each game, in order.

use std::fs::File;
use std::path::Path;

use super::draft::not_a_number;
use super::lines::Lines;
use super::remark::numbered_answer;
use super::token::Token;
use crate::format::text::counted;
use crate::format::{ReadError, decoded};

pub(super) struct AnswerFile {
    name: String,
    lines: Lines<'static>,
    /// The answers left on the current line, last first.
    waiting: Vec<i64>,
    given: u64,
}

impl AnswerFile {
    /// `None` if the file is empty, as it is when this very run's output is redirected to it.
    pub(super) fn open(path: &Path) -> Result<Option<Self>, ReadError> {
        let name = path.display().to_string();
        let text = File::open(path).and_then(|file| decoded(file, None));
        let lines = Lines::new(text.map_err(|error| ReadError::new(error).in_source(&name))?);
        let mut file = Self { name, lines, waiting: Vec::new(), given: 0 };
        Ok(file.has_more()?.then_some(file))
    }

    /// The answer to the next game.
    pub(super) fn next(&mut self, is_last_game: bool) -> Result<i64, ReadError> {
        self.has_more()?;
        let Some(answer) = self.waiting.pop() else {
            return Err(self.error(format!(
                "ends after {}, before the games do",
                counted(self.given, "answer")
            )));
        };
        self.given += 1;
        if is_last_game && self.has_more()? {
            return Err(
                self.error(format!("holds more answers than the {}", counted(self.given, "game")))
            );
        }
        Ok(answer)
    }

    pub(super) fn error(&self, cause: String) -> ReadError {
        ReadError::new(cause).in_source(&self.name)
    }

    fn has_more(&mut self) -> Result<bool, ReadError> {
        while self.waiting.is_empty() {
            let Some(line) = self.lines.next().map_err(|error| error.in_source(&self.name))? else {
                return Ok(false);
            };
            if let Some((_, answer)) =
                numbered_answer(&line).filter(|&(case, _)| case == self.given + 1)
            {
                self.waiting.push(answer);
                break;
            }
            if let Some(token) = line.tokens.iter().find(|token| !token.is_number()) {
                return Err(not_a_number(&line, token).in_source(&self.name));
            }
            self.waiting.extend(line.tokens.iter().rev().filter_map(Token::number));
        }
        Ok(true)
    }
}
