//! One line of text, and what can be told about it without its neighbours.
//!
//! A line has up to four parts. In `// input: 4 2 (small)`, the *margin* is `//`, the *label* is
//! `input:`, the *numbers* are `4 2`, and the *note* is `(small)`.

use std::borrow::Cow;
use std::ops::Range;

use super::token::{COMMAS, QUOTES, Token, TokenKind, tokens, word_kind};
use crate::engine::game::code::{ends_like_code, is_code_head, looks_like_code};
use crate::engine::game::{MAX_SIZE, Rules};
use crate::formats::ReadError;
use crate::formats::cause::{Cause, Hint};

const DIRECTION_NAMES: &str =
    "right left up down r l u d → ← ↑ ↓ 오른쪽 왼쪽 위 위쪽 아래 아래쪽 우 좌 상 하";

const COMMENT_MARKS: [&str; 12] =
    ["//", "/*", "*/", "#", "--", "<-", "←", "->", "=>", "→", "⇒", "<!--"];

pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    pub(super) tokens: Vec<Token>,
    /// Where among the tokens there are game codes, whole or damaged.
    pub(super) codes: Vec<Range<usize>>,
    /// Whether the text is a whole JSON value, which may have many lines, and has one token.
    pub(super) is_json: bool,
    margin_len: usize,
    /// The first run of two or more numbers, or else a number right after the margin.
    pub(super) run: Range<usize>,
}

impl Line {
    pub(super) fn new(number: u64, text: String) -> Self {
        let tokens = tokens(&text);
        let margin_len = tokens.iter().take_while(|token| token.is_mark()).count();
        let start = tokens.windows(2).position(|pair| pair.iter().all(Token::is_number));
        let start = start.unwrap_or(margin_len);
        let len = tokens[start..].iter().take_while(|token| token.is_number()).count();
        let codes = find_codes(&text, &tokens);

        Self { number, text, tokens, codes, is_json: false, margin_len, run: start..start + len }
    }

    pub(super) fn of_json(number: u64, text: String) -> Self {
        Self { text, is_json: true, ..Self::new(number, "{".into()) }
    }

    pub(super) fn text_of(&self, token: &Token) -> &str {
        &self.text[token.start..token.end]
    }

    /// Whether marks start the line, like the `//` of a comment.
    pub(super) fn has_margin(&self) -> bool {
        self.margin_len > 0
    }

    pub(super) fn has_label(&self) -> bool {
        self.run.start > self.margin_len
    }

    pub(super) fn numbers(&self) -> &[Token] {
        &self.tokens[self.run.clone()]
    }

    pub(super) fn note(&self) -> &[Token] {
        &self.tokens[self.run.end..]
    }

    /// How many words follow the numbers with no mark between. A direction's name does not count.
    pub(super) fn words_after(&self) -> usize {
        match self.note().iter().take_while(|token| !token.is_mark()).count() {
            1 if self.is_direction(&self.note()[0]) => 0,
            words => words,
        }
    }

    /// Whether any word follows the numbers, other than a direction's name.
    pub(super) fn has_words_in_note(&self) -> bool {
        self.note().iter().any(|token| token.kind == TokenKind::Word && !self.is_direction(token))
    }

    /// The first number on the line that names a rule set, as in `"rules": 17837` or a row of CSV.
    pub(super) fn rules_named(&self) -> Option<Rules> {
        self.tokens.iter().filter_map(Token::number).find_map(rules_numbered)
    }

    /// Whether words follow the numbers, and neither a comment's mark nor an arrow sets them off.
    pub(super) fn has_prose(&self) -> bool {
        let Some(last) = self.numbers().last() else { return false };
        let is_set_off = |rest: &str| COMMENT_MARKS.iter().any(|mark| rest.starts_with(mark));
        let closers = |c: char| {
            c.is_whitespace() || ")]}".contains(c) || COMMAS.contains(&c) || QUOTES.contains(&c)
        };
        self.has_words_in_note() && !is_set_off(self.text[last.end..].trim_start_matches(closers))
    }

    pub(super) fn is_direction(&self, token: &Token) -> bool {
        DIRECTION_NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(self.text_of(token)))
    }

    /// What lies between the margin and a mark that opens a comment.
    pub(super) fn content(&self) -> &[Token] {
        let mut parts = self.tokens[self.margin_len..].split(|mark| mark.is_one_of("#/([<=-)]}"));
        parts.next().unwrap_or_default()
    }

    /// The numbers as the cells of a row, which may be written as one word, like `0120`.
    pub(super) fn cells(&self, size: usize) -> Cow<'_, [Token]> {
        let cell =
            |start| Token { kind: word_kind(&self.text[start..=start]), start, end: start + 1 };
        match (self.numbers(), self.note()) {
            ([word], []) if word.end - word.start == size && self.text_of(word).is_ascii() => {
                (word.start..word.end).map(cell).collect()
            }
            (numbers, _) => numbers.into(),
        }
    }

    /// How many cells it has if it is a row.
    pub(super) fn width(&self) -> usize {
        match self.numbers() {
            [word] if word.end - word.start > 2 || self.text_of(word).starts_with('0') => {
                self.text_of(word).len()
            }
            cells => cells.len(),
        }
    }

    /// Whether the line holds numbers and nothing else.
    pub(super) fn is_bare(&self) -> bool {
        self.run.len() == self.tokens.len()
    }

    /// Whether there are numbers, which have no label and do not run into words.
    pub(super) fn is_data(&self) -> bool {
        !self.run.is_empty() && !self.has_label() && self.words_after() == 0
    }

    /// Whether it could be one row or piece, however it is labelled or misprinted.
    pub(super) fn is_mostly_numbers(&self) -> bool {
        let count = self.tokens.iter().filter(|token| token.is_number()).count();
        count <= MAX_SIZE + 1 && (self.is_data() || 2 * count > self.tokens.len())
    }

    /// Whether the numbers can only be a row: they are colours, and no header or piece.
    pub(super) fn is_row(&self) -> bool {
        let fewest = if self.has_zero() { 2 } else { 4 };
        self.run.len() >= fewest && self.numbers().iter().all(Token::is_colour)
    }

    /// Whether it is a sound row of a board of this size, and no more.
    pub(super) fn is_row_of(&self, size: usize) -> bool {
        let cells = self.cells(size);
        self.is_data() && cells.len() == size && cells.iter().all(Token::is_colour)
    }

    pub(super) fn has_zero(&self) -> bool {
        self.numbers().iter().any(|token| token.number() == Some(0))
    }

    /// Whether a token is a number, or one that is mistyped, like `O`, `1l` or `2.5`.
    pub(super) fn is_like_number(&self, token: &Token) -> bool {
        let is_like_digit = |c: char| !c.is_alphabetic() || "OolI".contains(c);
        token.is_number() || !token.is_mark() && self.text_of(token).chars().all(is_like_digit)
    }

    /// The text between each number and the next.
    fn gaps(&self) -> impl Iterator<Item = &str> {
        self.numbers().windows(2).map(|pair| &self.text[pair[0].end..pair[1].start])
    }

    pub(super) fn has_commas(&self) -> bool {
        self.gaps().next().is_some_and(|gap| gap.contains(COMMAS))
    }

    /// The lines that a line of string literals spells, as `'4 2', '0 0 1 0'` spells two.
    pub(super) fn quoted_lines(&self) -> Option<impl Iterator<Item = Self>> {
        let breaks = |gap: &str| gap.len() > 1 && (gap.contains(QUOTES) || gap.contains("\\n"));
        let has_row = self.numbers().get(2..5).is_some_and(|row| row.iter().all(Token::is_colour));
        let is_note =
            self.tokens.first().is_some_and(|first| first.is_mark() && !first.is_one_of("([{"))
                || self.has_label() && !has_row;
        let parts = self.text.split(QUOTES).flat_map(|part| part.split("\\n"));
        (!is_note && self.codes.is_empty() && self.gaps().any(breaks) && !self.gaps().all(breaks))
            .then(|| parts.map(|part| Self::new(self.number, part.into())))
    }

    /// An error that points at these tokens, or at the whole line if there are none.
    pub(super) fn error(&self, tokens: &[Token], cause: impl Into<Cause>) -> ReadError {
        let span = (tokens.first().zip(tokens.last()))
            .map_or(0..self.text.len(), |(first, last)| first.start..last.end);
        ReadError::new(cause).on_line(self.number).showing(&self.text, span)
    }

    pub(super) fn not_a_number(&self, token: &Token) -> ReadError {
        let shown: String = self.text_of(token).chars().take(20).collect();
        let error = self.error(&[*token], Cause::NotANumber { word: shown.clone() });
        match &*shown {
            "O" | "o" | "l" | "I" => error.hinting(Hint::Letter),
            _ => error,
        }
    }
}

pub(super) fn rules_numbered(number: i64) -> Option<Rules> {
    Rules::try_from(u16::try_from(number).ok()?).ok()
}

fn find_codes(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let word = |index: usize| &text[tokens[index].start..tokens[index].end];
    let mut codes: Vec<Range<usize>> = Vec::new();
    for index in (0..tokens.len()).filter(|&index| tokens[index].kind == TokenKind::Word) {
        // Inside a note, `n12k10-open` is somebody's name for a test.
        let dashes = word(index).matches('-').count();
        if looks_like_code(word(index)) && (index == 0 || dashes > 1) {
            codes.push(index..index + 1);
        } else if ends_like_code(word(index), 1) {
            // Spaces, dashes of another kind or a slip may have parted the code from its head.
            let earliest = index.saturating_sub(4).max(codes.last().map_or(0, |code| code.end));
            let is_head = |word| is_code_head(word) || dashes > 0 && starts_like_head(word);
            let head = (earliest..=index).find(|&head| is_head(word(head)));
            let is_headless = dashes > 1 || dashes > 0 && ends_like_code(word(index), 2);
            codes.extend(head.or(is_headless.then_some(index)).map(|start| start..index + 1));
        }
    }
    codes
}

/// Whether a word starts as the head of a code does, with an `n` and a digit.
pub(super) fn starts_like_head(word: &str) -> bool {
    matches!(word.as_bytes(), [b'n' | b'N', b'1'..=b'9', ..])
}
