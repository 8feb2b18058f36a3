//! Holds raw bytes to the judge's exact format and limits.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use crate::engine::game::{JUDGE_PIECES, JUDGE_SIZES};
use crate::formats::text::{counted, printable};

/// How much of an input is read. The longest legal one has 374 bytes.
const MAX_BYTES: usize = 1 << 16;
/// An N or K past this says nothing about the lines that follow.
const MAX_PLAUSIBLE: usize = 100;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// One way in which an input is not as the judge would give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    /// Counts from 1.
    pub(crate) line: usize,
    pub(crate) cause: String,
}

/// Every breach in one input, by line.
pub(crate) fn breaches(input: impl Read) -> io::Result<Vec<Breach>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let line_at = |offset: usize| bytes[..offset].split(|&byte| byte == b'\n').count();
    let only = |line, cause: &str| Ok(vec![Breach { line, cause: cause.into() }]);
    if let Some(offset) = memchr::memchr(0, &bytes) {
        return only(line_at(offset), "a zero byte: this is UTF-16 or binary, not ASCII text");
    }

    let cut = bytes.len() > MAX_BYTES;
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
    let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    // A line that was cut short would show breaches that the input does not have.
    let lines = &lines[..lines.len() - usize::from(cut)];
    let mut scanner = Scanner { lines, line: 0, cut, all_crlf: false, breaches: Vec::new() };
    if text.len() < bytes.len() {
        scanner.breach_on(1, "the input starts with a byte order mark");
    }
    if lines.len() > 1
        && !lines.iter().any(|line| line.ends_with(b"\n") && !line.ends_with(b"\r\n"))
    {
        scanner.all_crlf = true;
        scanner.breach_on(1, "every line ends with CR LF, not LF alone");
    }
    scanner.game();
    Ok(scanner.breaches)
}

struct Scanner<'a> {
    lines: &'a [&'a [u8]],
    /// The number of the line that was read last.
    line: usize,
    /// Whether the input goes on after `lines`.
    cut: bool,
    all_crlf: bool,
    breaches: Vec<Breach>,
}

/// A number's name and its limits.
type Field = (String, RangeInclusive<usize>);

impl Scanner<'_> {
    /// `None` if the rest cannot be checked.
    fn game(&mut self) -> Option<()> {
        let head = [("N".into(), JUDGE_SIZES), ("K".into(), JUDGE_PIECES)];
        let plausible = |number: &usize| (1..=MAX_PLAUSIBLE).contains(number);
        let head = self.record("the line `N K`", &head)?;
        let (size, count) = (head[0].filter(plausible)?, head[1].filter(plausible)?);

        let colour = |column| (format!("the colour in column {column}"), 0..=2);
        let colours: Vec<Field> = (1..=size).map(colour).collect();
        for row in 1..=size {
            self.record(&format!("row {row} of the board"), &colours)?;
        }

        let mut starts = Vec::new();
        for piece in 1..=count {
            let fields = [("row", size), ("column", size), ("direction", 4)]
                .map(|(name, most)| (format!("the {name} of piece {piece}"), 1..=most));
            let numbers = self.record(&format!("piece {piece}"), &fields)?;
            let start = numbers[0].zip(numbers[1]);
            if let Some(other) = starts.iter().position(|&other| start.is_some() && other == start)
            {
                self.breach(format!("piece {piece} starts on the cell of piece {}", other + 1));
            }
            starts.push(start);
        }

        let rest = &self.lines[self.line..];
        if let Some(offset) = rest.iter().position(|line| !line.trim_ascii().is_empty()) {
            self.breach_on(
                self.line + offset + 1,
                "text after the last piece; an input is one game",
            );
        } else if !rest.is_empty() {
            self.breach_on(self.line + 1, "a blank line after the last piece");
        } else if self.cut {
            self.breach_on(self.line + 1, "text after the last piece; an input is one game");
        }
        Some(())
    }

    /// Checks the next line, and gives a number or `None` for each field. `None` if there is no line.
    fn record(&mut self, what: &str, fields: &[Field]) -> Option<Vec<Option<usize>>> {
        let line = self.next_line(what)?;
        let words: Vec<&str> = line.split_whitespace().collect();
        if words.len() != fields.len() {
            let found = counted(words.len(), "value");
            self.breach(format!("{what} has {found}, not {}", fields.len()));
            return Some(vec![None; fields.len()]);
        }
        Some(words.iter().zip(fields).map(|(word, field)| self.number(word, field)).collect())
    }

    /// The next line that is not blank, with its spacing checked.
    fn next_line(&mut self, what: &str) -> Option<String> {
        let rest = &self.lines[self.line..];
        let Some(blanks) = rest.iter().position(|line| !line.trim_ascii().is_empty()) else {
            let cause = if self.cut {
                format!("{what} is not within the first {}", counted(MAX_BYTES, "byte"))
            } else if self.lines.is_empty() {
                "the input is empty".into()
            } else {
                format!("the input ends before {what}")
            };
            self.breach_on(self.line + 1, cause);
            return None;
        };
        if blanks > 0 {
            self.breach_on(
                self.line + 1,
                format!("{} before {what}", counted(blanks, "blank line")),
            );
        }
        self.line += blanks + 1;

        let whole = String::from_utf8_lossy(rest[blanks]);
        let text = whole.strip_suffix("\r\n").or(whole.strip_suffix('\n')).unwrap_or(&whole);
        for (breached, cause) in [
            (text.starts_with(' '), "the line starts with a space"),
            (text.trim_matches(' ').contains("  "), "more than one space between values"),
            (text.ends_with(' '), "the line ends with a space"),
            (whole.ends_with("\r\n") && !self.all_crlf, "the line ends with CR LF, not LF alone"),
            (!whole.ends_with('\n'), "the last line has no line feed"),
        ] {
            if breached {
                self.breach(cause);
            }
        }
        if let Some(odd) = text.chars().find(|&c| c.is_whitespace() && c != ' ') {
            self.breach(format!("{odd:?} where only a space is allowed"));
        }
        Some(text.into())
    }

    /// The value of a word of digits, even if it breaches something.
    fn number(&mut self, word: &str, (name, limits): &Field) -> Option<usize> {
        const SHOWN: usize = 20;
        let mut shown: String = word.chars().take(SHOWN).collect();
        if shown.len() < word.len() {
            shown.push('…');
        }
        let shown = printable(&shown);
        let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
        let value = word.parse().ok().filter(|_| is_digits);
        if !value.is_some_and(|value| limits.contains(&value)) {
            let quote = if is_digits { "" } else { "`" };
            let (least, most) = (limits.start(), limits.end());
            self.breach(format!("{name} is {quote}{shown}{quote}, not {least} to {most}"));
        } else if word.len() > 1 && word.starts_with('0') {
            self.breach(format!("{name} is written {shown}, with a leading zero"));
        }
        value
    }

    fn breach(&mut self, cause: impl Into<String>) {
        self.breach_on(self.line, cause);
    }

    fn breach_on(&mut self, line: usize, cause: impl Into<String>) {
        self.breaches.push(Breach { line, cause: cause.into() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::game::{Game, RandomGames, Rng};

    /// An input is valid exactly if it is how a judge-legal game prints.
    #[test]
    fn agrees_with_printing_on_damaged_inputs() {
        let games = RandomGames::new(4..=13, 3..=10, 0.3, 0.2, 1).unwrap();
        let mut rng = Rng::new(&[1]);
        let mut valid = 0;
        for index in 0..4000 {
            let mut bytes = games.game(index).to_string().into_bytes();
            for _ in 0..rng.below(3) {
                let at = rng.below(bytes.len());
                let byte = rng.pick(b"0123459 \n\r\t\x0b-+x\0\xff");
                match rng.below(4) {
                    0 => bytes[at] = byte,
                    1 => bytes.insert(at, byte),
                    2 => bytes.push(byte),
                    _ => drop(bytes.remove(at)),
                }
            }
            let text = String::from_utf8_lossy(&bytes);
            let is_exact = |game: Game| game.is_judge_legal() && game.to_string() == text;
            let is_valid = text.parse().is_ok_and(is_exact);
            assert_eq!(breaches(&bytes[..]).unwrap().is_empty(), is_valid, "{text:?}");
            valid += usize::from(is_valid);
        }
        assert!((1000..3000).contains(&valid));
    }

    #[test]
    fn endless_input_is_refused() {
        let game = RandomGames::new(4..=4, 4..=4, 0.3, 0.2, 1).unwrap().game(1).to_string();
        for byte in *b"\0\n 7" {
            assert_eq!(breaches(io::repeat(byte)).unwrap()[0].line, 1);
            assert_eq!(breaches(game.as_bytes().chain(io::repeat(byte))).unwrap()[0].line, 10);
        }
    }
}
