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
    /// The header, or the latest row or piece.
    last: Line,
}

impl OpenGame {
    pub(super) fn new(header: Line) -> Result<Self, ReadError> {
        let draft = Draft::new(&header, header.numbers())?;
        let is_commented = header.margin == Margin::Comment;
        Ok(Self { draft, is_commented, has_words: false, last: header })
    }

    /// The error to give if nothing more comes.
    pub(super) fn cut_short(&self) -> ReadError {
        self.last.error(&[], self.draft.shortfall())
    }

    /// Whether the line is the next row or piece, and not a note.
    pub(super) fn wants(&self, line: &Line) -> Result<bool, ReadError> {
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
            return Ok(count == draft.width() && (is_first || !self.last.label().is_empty()));
        }
        let is_sentence = !draft.wants_row() && line.label().is_empty() && line.words_after() > 0;
        if is_sentence && line.has_commas().zip(self.last.has_commas()).is_some_and(|(a, b)| a != b)
        {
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
            // After a piece, `l` may be its direction.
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

    /// Adds a line that the game [`wants`](Self::wants), and gives the game if it is complete.
    pub(super) fn push(&mut self, line: &Line) -> Result<Option<Game>, ReadError> {
        if self.draft.wants_row() {
            return self.draft.push(line, &line.cells(self.draft.width()));
        }
        self.has_words |= line.words_after() > 0;
        self.draft.push(line, line.numbers())
    }

    pub(super) fn remember(&mut self, line: Line) {
        self.last = line;
    }
}
