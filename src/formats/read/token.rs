//! A line cut into numbers, words and marks.

/// White space as string literals and HTML spell it.
const SPELLED_SEPARATORS: [&str; 4] = ["\\n", "\\r", "\\t", "&nbsp;"];
const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '－'];
pub(super) const COMMAS: [char; 6] = [',', ';', '|', '，', '、', '；'];
pub(super) const QUOTES: [char; 7] = ['"', '\'', '`', '‘', '’', '“', '”'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A whole number, saturated.
    Number(i64),
    Word,
    /// One character of punctuation.
    Mark(char),
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Token {
    pub(super) fn number(&self) -> Option<i64> {
        if let TokenKind::Number(value) = self.kind { Some(value) } else { None }
    }

    pub(super) fn is_number(&self) -> bool {
        self.number().is_some()
    }

    pub(super) fn is_colour(&self) -> bool {
        matches!(self.kind, TokenKind::Number(0..=2))
    }

    pub(super) fn is_mark(&self) -> bool {
        matches!(self.kind, TokenKind::Mark(_))
    }

    pub(super) fn is_dash(&self) -> bool {
        matches!(self.kind, TokenKind::Mark(mark) if MINUS_SIGNS.contains(&mark))
    }

    pub(super) fn is_one_of(&self, marks: &str) -> bool {
        matches!(self.kind, TokenKind::Mark(mark) if marks.contains(mark))
    }
}

pub(super) fn tokens(line: &str) -> Vec<Token> {
    let (mut tokens, mut start) = (Vec::with_capacity(line.len().min(16)), 0);
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let goes_on = |rest: &str| rest.trim_start_matches(',').starts_with(char::is_numeric);
        let (len, kind) = match rest.as_bytes() {
            // The judge's greatest answer is the only number with a comma inside.
            [b'1', b',', b'0', b'0', b'0', ..] if !goes_on(&rest[5..]) => {
                (5, Some(TokenKind::Number(1000)))
            }
            // Nearly every token is one digit.
            [digit @ b'0'..=b'9'] | [digit @ b'0'..=b'9', b' ' | b'\t' | b',', ..] => {
                (1, Some(TokenKind::Number((digit - b'0').into())))
            }
            _ if separates(first) => (first.len_utf8(), None),
            _ => match SPELLED_SEPARATORS.iter().find(|&text| rest.starts_with(text)) {
                Some(text) => (text.len(), None),
                None => match word_len(rest) {
                    0 => (first.len_utf8(), Some(TokenKind::Mark(first))),
                    len => (len, Some(word_kind(&rest[..len]))),
                },
            },
        };
        tokens.extend(kind.map(|kind| Token { kind, start, end: start + len }));
        start += len + usize::from(matches!(rest.as_bytes().get(len), Some(b' ' | b',')));
    }
    tokens
}

fn separates(character: char) -> bool {
    character.is_whitespace()
        || COMMAS.contains(&character)
        || QUOTES.contains(&character)
        // These have no width, or mark the end of a file in DOS.
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

/// Punctuation inside a word joins it, so no part of `1.5`, `1/2` or `12:30` passes for a number.
fn word_len(text: &str) -> usize {
    let ends_word = |&(offset, mark): &(usize, char)| {
        let (before, after) = (&text[..offset], &text[offset + mark.len_utf8()..]);
        let leads_digit = after.starts_with(char::is_numeric);
        !match mark {
            _ if before.is_empty() => leads_digit && (mark == '+' || MINUS_SIGNS.contains(&mark)),
            '+' if before.ends_with(['e', 'E']) => leads_digit,
            '-' | '_' => after.starts_with(char::is_alphanumeric),
            _ if mark == '(' || separates(mark) => false,
            _ => mark.is_ascii_punctuation() && before.ends_with(char::is_numeric) && leads_digit,
        }
    };
    // Bytes that did not decode most likely stood for letters.
    let is_letter = |c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER;
    let mut marks = text.char_indices().filter(|&(_, mark)| !is_letter(mark));
    marks.find(ends_word).map_or(text.len(), |(offset, _)| offset)
}

pub(super) fn word_kind(word: &str) -> TokenKind {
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
    whole.or_else(real).map_or(TokenKind::Word, |value| TokenKind::Number(sign * value))
}
