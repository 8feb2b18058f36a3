//! The parts of a line: `margin label numbers note`, as in `// row 2: 0 1 0 0 (red)`.

use std::fmt::Display;
use std::ops::Range;

use super::token::{Kind, Token, tokens};
use crate::format::ReadError;
use crate::format::code::looks_like_code;

/// What stands before a line's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Style {
    /// Punctuation, such as a comment's or a quotation's.
    pub(super) commented: bool,
    /// Words.
    pub(super) labelled: bool,
}

impl Style {
    pub(super) const PLAIN: Self = Self { commented: false, labelled: false };
}

pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) style: Style,
    /// How many marks start the line.
    margin: usize,
    /// The first run of two or more numbers, or else a number that starts the line.
    run: Range<usize>,
}

impl<'a> Line<'a> {
    pub(super) fn new(number: u64, text: &'a str) -> Self {
        let tokens = tokens(text);
        let margin = tokens.iter().take_while(|token| token.is_mark()).count();
        let start = tokens.windows(2).position(|pair| pair.iter().all(Token::is_number));
        let start = start.unwrap_or(margin);
        let run =
            start..start + tokens[start..].iter().take_while(|token| token.is_number()).count();
        let commented = tokens[..margin].iter().any(|token| !token.is_one_of("([{"));
        let style = Style { commented, labelled: start > margin };
        Self { number, text, tokens, style, margin, run }
    }

    /// Everything after the margin.
    pub(super) fn body(&self) -> &[Token<'a>] {
        &self.tokens[self.margin..]
    }

    pub(super) fn label(&self) -> &[Token<'a>] {
        &self.tokens[self.margin..self.run.start]
    }

    pub(super) fn numbers(&self) -> &[Token<'a>] {
        &self.tokens[self.run.clone()]
    }

    pub(super) fn note(&self) -> &[Token<'a>] {
        &self.tokens[self.run.end..]
    }

    /// The body, up to a mark that opens a comment.
    pub(super) fn content(&self) -> &[Token<'a>] {
        match self.body().split(|token| token.is_one_of("#/([<=→←)]}")).next().unwrap_or_default()
        {
            [rest @ .., last] if last.is_one_of("-") => rest,
            content => content,
        }
    }

    /// Whether the line holds numbers and nothing else.
    pub(super) fn is_bare(&self) -> bool {
        self.run.len() == self.tokens.len()
    }

    /// The numbers as the cells of a row, which may be written as one word, like `0120`.
    pub(super) fn cells(&self, size: usize) -> Vec<Token<'a>> {
        match self.numbers() {
            [word] if self.note().is_empty() && word.text.len() == size => {
                word.characters().collect()
            }
            numbers => numbers.to_vec(),
        }
    }

    /// Whether the numbers can only be a row of some board.
    pub(super) fn is_like_row(&self) -> bool {
        self.numbers().len() >= 4 && self.numbers().iter().all(Token::is_colour)
    }

    pub(super) fn is_like_piece(&self) -> bool {
        matches!(self.numbers(), [row, column, direction]
            if matches!((row.kind, column.kind), (Kind::Number(1..=99), Kind::Number(1..=99)))
                && direction.number() < Some(10))
    }

    /// The indices of the words that are game codes, whole or damaged.
    pub(super) fn codes(&self) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(|&index| self.tokens[index].kind == Kind::Word).filter(
            |&index| {
                let word = self.tokens[index].text;
                // Inside a note, `n12k10-open` is somebody's name for a test.
                let may_be_cut = index == 0 || word.matches('-').count() >= 2;
                looks_like_code(word) && may_be_cut || ends_like_code(word)
            },
        )
    }

    /// An error that points at these tokens, or at the end of the line if there are none.
    pub(super) fn error(&self, tokens: &[Token<'_>], cause: impl Display) -> ReadError {
        let end = self.text.trim_end().len();
        let span = (tokens.first().zip(tokens.last()))
            .map_or(end..end, |(first, last)| first.span().start..last.span().end);
        ReadError::new(cause).on_line(self.number).showing(self.text, span)
    }
}

/// Whether a word ends in two or more pieces of a code, like `-11r23u`.
fn ends_like_code(word: &str) -> bool {
    word.rsplit_once('-').is_some_and(|(_, pieces)| {
        let (pieces, rest) = pieces.as_bytes().as_chunks();
        let is_place = |digit: &u8| matches!(digit, b'1'..=b'9' | b'a'..=b'e');
        let is_piece = |[row, column, letter]: &[u8; 3]| {
            is_place(row) && is_place(column) && b"rlud".contains(letter)
        };
        pieces.len() >= 2 && rest.is_empty() && pieces.iter().all(is_piece)
    })
}

/// Whether text that did not parse holds too many colours to be passed over as a note.
pub(super) fn could_hide_game(tokens: &[Token<'_>]) -> bool {
    let parts = || tokens.iter().flat_map(|token| token.text.split(|c: char| !c.is_alphanumeric()));
    let colours = parts().filter(|part| matches!(*part, "0" | "1" | "2")).count();
    colours >= 6 && colours > parts().filter(|part| part.contains(char::is_alphabetic)).count()
}
