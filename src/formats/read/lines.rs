//! Cuts a text into lines, whatever their line ends, and drops the blank ones. It also enforces the
//! limits that stop an endless input.

use std::collections::VecDeque;
use std::io::{Cursor, Read};

use super::buffer::Buffer;
use super::line::Line;
use super::skipped::Skipped;
use super::{fast, json};
use crate::formats::cause::{Cause, Hint};
use crate::formats::text::is_undecoded;
use crate::formats::{Bytes, Encoding, ReadError};

/// These two limits end an endless input that holds nothing of use.
const LONGEST_LINE: usize = 1 << 20;
const LONGEST_GAP: usize = 4 << 20;
/// How many notes are looked past for the next line of numbers.
const MOST_NOTES: usize = 100;

/// What a caller reads from a text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Wanted {
    #[default]
    Games,
    /// The boards of games, and boards that have no pieces.
    Boards,
}

#[derive(Default)]
pub(in crate::formats) struct Lines {
    pub(super) buffer: Buffer,
    count: u64,
    /// The lines that have been cut from the text, and not yet taken.
    queue: VecDeque<Line>,
    pub(super) wanted: Wanted,
    /// The number of the last line, if the text ends without a line end.
    unended_line: Option<u64>,
    /// The caller of [`next`](Self::next) adds to this whatever it does not read of the line.
    pub(super) skipped: Skipped,
    /// The first line that was taken with bytes that did not decode.
    pub(super) first_undecoded: Option<u64>,
    /// Tests turn the fast path off, to compare it with the general one.
    pub(in crate::formats) uses_fast_path: bool,
    /// How many bytes have been taken since the caller last found something, and reset this.
    pub(super) gap: usize,
}

impl Lines {
    pub(super) fn new(bytes: Bytes, encoding: Encoding) -> Result<Self, ReadError> {
        Ok(Self { buffer: Buffer::new(bytes, encoding)?, uses_fast_path: true, ..Self::default() })
    }

    pub(super) fn next(&mut self) -> Option<Line> {
        self.upcoming(1);
        let line = self.queue.pop_front()?;
        if is_undecoded(&line.text) {
            self.first_undecoded.get_or_insert(line.number);
        }
        Some(line)
    }

    pub(super) fn takes_boards(&self) -> bool {
        self.wanted == Wanted::Boards
    }

    /// Whether the text stops in this line, as one that was cut short does.
    pub(super) fn is_cut_at(&self, line: &Line) -> bool {
        self.unended_line == Some(line.number)
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.queue.push_front(line);
    }

    /// The next lines: this many, or all that are left.
    pub(super) fn upcoming(&mut self, count: usize) -> &[Line] {
        while self.queue.len() < count
            && let Some(line) =
                self.cut_line().map_err(|error| self.buffer.fail(error)).ok().flatten()
        {
            let has_tokens = |line: &Line| !line.tokens.is_empty();
            if let Some(quoted) = line.quoted_lines() {
                self.queue.extend(quoted.filter(has_tokens));
                continue;
            }
            self.queue.extend(Some(line).filter(has_tokens));
        }
        let lines = self.queue.make_contiguous();
        &lines[..count.min(lines.len())]
    }

    /// The next line with numbers or a game in it.
    pub(super) fn next_with_numbers(&mut self) -> Option<&Line> {
        let is_note =
            |line: &Line| line.numbers().is_empty() && line.codes.is_empty() && !line.is_json;
        let notes = (0..MOST_NOTES)
            .take_while(|&at| self.upcoming(at + 1).get(at).is_some_and(is_note))
            .count();
        self.upcoming(notes + 1).get(notes)
    }

    /// All the text that has not been taken, for another parser.
    pub(super) fn take_rest(&mut self) -> Box<dyn Read + Send> {
        let head: String = self.queue.drain(..).map(|line| line.text + "\n").collect();
        Box::new(Cursor::new(head).chain(self.buffer.take_rest()))
    }

    /// Whether a plain header or a code comes next, past any blank lines. It may miss one, and
    /// serves to leave such a line uncut for the fast path.
    #[inline]
    pub(super) fn is_at_printed_game(&mut self) -> bool {
        while self.gap < LONGEST_GAP
            && let Some(left) = fast::line_end(self.ahead()).map(<[u8]>::len)
        {
            self.pass(self.buffer.unread().len() - left);
            self.count += 1;
        }
        fast::starts_game(self.ahead())
    }

    /// The unread text for the fast path.
    #[inline]
    pub(super) fn ahead(&mut self) -> &[u8] {
        if self.queue.is_empty() && self.uses_fast_path { self.buffer.window() } else { &[] }
    }

    /// Counts the lines of games that the fast path has taken.
    #[inline]
    pub(super) fn count_game_lines(&mut self, lines: usize) {
        (self.count, self.gap) = (self.count + lines as u64, 0);
    }

    /// Passes over bytes that may hold nothing of use.
    fn pass(&mut self, bytes: usize) {
        self.buffer.take(bytes);
        self.gap += bytes;
    }

    /// Cuts a game or board in JSON, sound or not, which may end in the middle of a later line.
    fn cut_json(&mut self) -> Result<Option<Line>, ReadError> {
        let number = self.count + 1;
        let span = loop {
            let (text, has_more) = (self.buffer.unread(), self.buffer.may_have_more());
            let text = &text[..text.len().min(LONGEST_LINE + 1)];
            let extent = match has_more {
                _ if text.len() > LONGEST_LINE => json::Text::AtLimit,
                true => json::Text::Partial,
                false => json::Text::Whole,
            };
            match json::leading(text, extent, self.takes_boards()) {
                json::Start::Value(span) => break span,
                json::Start::Other => return Ok(None),
                json::Start::Unknown => self.buffer.read_more(),
                json::Start::TooDeep => return Err(ReadError::new(Cause::DeepJson).on_line(number)),
            }
        };
        let text = String::from_utf8_lossy(&self.buffer.unread()[span.clone()]).into_owned();
        self.count += text.matches('\n').count() as u64;
        self.pass(span.end);
        Ok(Some(Line::of_json(number, text)))
    }

    fn cut_line(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(line) = self.cut_json()? {
            return Ok(Some(line));
        }
        self.count += 1;
        let number = self.count;
        let refusal = |cause| ReadError::new(cause).on_line(number);
        let mut len = 0;
        let ending = loop {
            match &self.buffer.unread()[len..] {
                _ if len > LONGEST_LINE => {
                    return Err(refusal(Cause::LongLine));
                }
                // The rest of a line's end may be yet to come.
                [] | [b'\r' | 0xc2 | 0xe2] | [0xe2, _] if self.buffer.may_have_more() => {
                    self.buffer.read_more()
                }
                [] if len == 0 || self.buffer.failure.is_some() => return Ok(None),
                [] => break 0,
                [0, ..] => {
                    return Err(refusal(Cause::Binary).hinting(Hint::SaveAsText).undecoded());
                }
                // The longer ends are CRLF, U+0085, U+2028 and U+2029.
                [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => break 2,
                [0xe2, 0x80, 0xa8 | 0xa9, ..] => break 3,
                [b'\r' | b'\n', ..] => break 1,
                [_, rest @ ..] => {
                    len += 1 + rest.iter().take_while(|byte| (b' '..0xc2).contains(byte)).count()
                }
            }
        };
        let text = String::from_utf8_lossy(&self.buffer.unread()[..len]).into_owned();
        self.unended_line = (ending == 0).then_some(number);
        self.pass(len + ending);
        if self.gap > LONGEST_GAP {
            return Err(refusal(Cause::LongGap));
        }
        Ok(Some(Line::new(number, text)))
    }
}
