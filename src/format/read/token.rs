//! A line cut into numbers, words and marks.

use std::ops::Range;

use crate::game::MAX_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A whole number, saturated.
    Number(i64),
    Word,
    /// One character of punctuation.
    Mark(char),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    start: usize,
}

impl Token<'_> {
    pub(super) fn number(&self) -> Option<i64> {
        if let Kind::Number(value) = self.kind { Some(value) } else { None }
    }

    pub(super) fn is_number(&self) -> bool {
        self.number().is_some()
    }

    pub(super) fn is_colour(&self) -> bool {
        matches!(self.kind, Kind::Number(0..=2))
    }

    pub(super) fn is_mark(&self) -> bool {
        matches!(self.kind, Kind::Mark(_))
    }

    /// Whether this is a word like `O`, `1l` or `2.5`.
    pub(super) fn is_mistyped_number(&self) -> bool {
        self.kind == Kind::Word
            && self.text.chars().all(|c| !c.is_alphabetic() || "OolI".contains(c))
    }

    /// The token without these endings, if that leaves a number: the 7 of `7입니다`.
    pub(super) fn without_endings(self, endings: &[&str]) -> Self {
        let text =
            endings.iter().fold(self.text, |text, end| text.strip_suffix(end).unwrap_or(text));
        match word_kind(text) {
            kind @ Kind::Number(_) if text.ends_with(char::is_numeric) => {
                Self { kind, text, ..self }
            }
            _ => self,
        }
    }

    pub(super) fn is_one_of(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Each character as a token of its own, for a row written without separators.
    pub(super) fn characters(&self) -> impl Iterator<Item = Self> {
        self.text.char_indices().map(|(offset, character)| {
            let text = &self.text[offset..][..character.len_utf8()];
            Self { kind: word_kind(text), text, start: self.start + offset }
        })
    }
}

pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(MAX_SIZE);
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let start = line.len() - rest.len();
        let mut len = first.len_utf8();
        if let Some(after) = rest.strip_prefix(THOUSAND)
            && !after.trim_start_matches(',').starts_with(char::is_numeric)
        {
            len = THOUSAND.len();
            tokens.push(Token { kind: Kind::Number(1000), text: &rest[..len], start });
        } else if let [digit @ b'0'..=b'9', after @ ..] = rest.as_bytes()
            && matches!(after.first(), None | Some(b' ' | b'\t' | b','))
        {
            // Nearly every token is one digit.
            tokens.push(Token {
                kind: Kind::Number((digit - b'0').into()),
                text: &rest[..1],
                start,
            });
            len += after.len().min(1);
        } else if let Some(spelled) = SPELLED_SEPARATORS.iter().find(|&text| rest.starts_with(text))
        {
            len = spelled.len();
        } else if !separates(first) {
            let word = &rest[..word_len(rest)];
            let kind = if word.is_empty() { Kind::Mark(first) } else { word_kind(word) };
            len = len.max(word.len());
            tokens.push(Token { kind, text: &rest[..len], start });
        }
        rest = &rest[len..];
    }
    tokens
}

/// The judge's greatest answer, and so the only one with a comma inside.
const THOUSAND: &str = "1,000";
/// White space as string literals and HTML spell it.
const SPELLED_SEPARATORS: [&str; 4] = ["\\n", "\\r", "\\t", "&nbsp;"];
const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '－'];

fn separates(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '|' | '，' | '、' | '；')
        || matches!(character, '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
        // Characters of no width, and the end-of-file mark of DOS.
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

/// Punctuation inside a word joins it, so that no part of `1.5`, `1/2` or `12:30` passes for a
/// number.
fn word_len(text: &str) -> usize {
    let mut previous = None;
    for (offset, character) in text.char_indices() {
        let next = || text[offset + character.len_utf8()..].chars().next();
        let belongs = match previous {
            _ if character.is_alphanumeric() => true,
            None => {
                (character == '+' || MINUS_SIGNS.contains(&character))
                    && next().is_some_and(char::is_numeric)
            }
            Some('e' | 'E') if character == '+' => next().is_some_and(char::is_numeric),
            Some(_) if matches!(character, '-' | '_') => next().is_some_and(char::is_alphanumeric),
            Some(previous) => {
                char::is_numeric(previous)
                    && character.is_ascii_punctuation()
                    && !separates(character)
                    && character != '('
                    && next().is_some_and(char::is_numeric)
            }
        };
        if !belongs {
            return offset;
        }
        previous = Some(character);
    }
    text.len()
}

fn word_kind(word: &str) -> Kind {
    let sign = if word.starts_with(MINUS_SIGNS) { -1 } else { 1 };
    let unsigned = word.strip_prefix(MINUS_SIGNS).or(word.strip_prefix('+')).unwrap_or(word);
    let digit = |character: char| match character {
        '０'..='９' => Some(u32::from(character) - u32::from('０')),
        _ => character.to_digit(10),
    };
    let whole = unsigned.chars().try_fold(0_i64, |value, next| {
        Some(value.saturating_mul(10).saturating_add(digit(next)?.into()))
    });
    // Data frames save 1 as 1.0 or 1.000e+00.
    let real =
        || unsigned.parse::<f64>().ok().filter(|real| real.fract() == 0.0).map(|real| real as i64);
    whole.or_else(real).map_or(Kind::Word, |value| Kind::Number(sign * value))
}
