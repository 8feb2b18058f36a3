//! Which lines belong to a game that has begun. Every row and piece is a line of exactly the
//! right length, so a line that is wrongly taken for a note leaves the game short: an error.

use super::draft::Draft;
use super::line::{Line, Margin};
use super::token::Token;
use crate::format::ReadError;
use crate::game::{Game, MAX_SIZE};

pub(super) struct OpenGame {
    draft: Draft,
    /// The header was in a comment, so the rest may be too.
    is_commented: bool,
    /// Some piece ran straight into words, so the others may too.
    has_words: bool,
    /// The rest describe the header, or the latest row or piece.
    has_label: bool,
    has_commas: Option<bool>,
    last_line: (u64, String),
}

impl OpenGame {
    pub(super) fn new(header: &Line) -> Result<Self, ReadError> {
        Ok(Self {
            draft: Draft::new(header, header.numbers())?,
            is_commented: header.margin == Margin::Comment,
            has_words: false,
            has_label: !header.label().is_empty(),
            has_commas: header.has_commas(),
            last_line: (header.number, header.text.clone()),
        })
    }

    /// The error to give if nothing more comes.
    pub(super) fn cut_short(self) -> ReadError {
        Line::new(self.last_line.0, self.last_line.1).error(&[], self.draft.shortfall())
    }

    /// Takes the line as the next row or piece, or passes over a note. Gives the finished game.
    pub(super) fn take(&mut self, line: &Line) -> Result<Option<Game>, ReadError> {
        if !self.wants(line)? {
            return Ok(None);
        }
        (self.has_label, self.has_commas) = (!line.label().is_empty(), line.has_commas());
        self.last_line.0 = line.number;
        self.last_line.1.clone_from(&line.text);
        if self.draft.wants_row() {
            return self.draft.push(line, &line.cells(self.draft.width()));
        }
        self.has_words |= line.words_after() > 0;
        self.draft.push(line, line.numbers())
    }

    /// Whether the line is the next row or piece, and not a note.
    fn wants(&self, line: &Line) -> Result<bool, ReadError> {
        let (draft, count) = (&self.draft, line.numbers().len());
        if line.margin == Margin::Comment && !self.is_commented {
            return Ok(false);
        }
        if line.codes().any(|code| code.start == 0) || count > 2 * MAX_SIZE {
            return Err(line.error(&[], draft.shortfall()));
        }
        let is_first = draft.pieces.is_empty() && (draft.rows == 0 || !draft.wants_row());
        if line.has_item_label() {
            // One labelled line among plain ones is a note, whatever numbers it has.
            return Ok(count == draft.width() && (is_first || self.has_label));
        }
        let is_sentence = !draft.wants_row() && line.label().is_empty() && line.words_after() > 0;
        if is_sentence && self.has_commas.is_some_and(|had| line.has_commas() == Some(!had)) {
            return Ok(false);
        }
        if let Some(culprit) = self.misprint(line) {
            return Err(line.not_a_number(culprit));
        }
        if is_sentence && count == 3 && !is_first && !self.has_words {
            let cause = format!("{}: this line reads as a sentence", draft.shortfall());
            let hint = "put `//` before the words if it is a piece, or before the line if not";
            return Err(line.error(&[], cause).hinting(hint));
        }
        Ok(line.label().is_empty() && (count >= draft.width().min(2) || line.is_bare()))
    }

    /// The word that spoils a row or piece, in place of a number or as one too many.
    fn misprint<'a>(&self, line: &'a Line) -> Option<&'a Token> {
        let content = line.content();
        let culprit = content.iter().position(|token| !token.is_number())?;
        let is_misprint = match &content[culprit..] {
            _ if culprit < self.draft.width() => {
                2 * content.iter().filter(|token| token.is_number()).count() > content.len()
            }
            // After a piece, `l` may be its direction and `I` its name.
            [only]
                if line.words_after() == 0
                    || !self.draft.wants_row() && line.text_of(only) == "I" =>
            {
                false
            }
            rest => rest.iter().all(|token| line.is_like_number(token)),
        };
        is_misprint.then(|| &content[culprit])
    }
}
