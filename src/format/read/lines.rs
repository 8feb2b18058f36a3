//! The lines of a text that are not blank, however they end, and the limits on them.

use std::collections::VecDeque;
use std::io::{Cursor, ErrorKind, Read};

use super::fast::{self, WINDOW};
use super::json;
use super::line::Line;
use super::skipped::Skipped;
use crate::format::decode::Decoded;
use crate::format::{Encoding, ReadError, decoded, is_undecoded};

const LARGEST_READ: usize = 1 << 16;
/// These two limits end an endless input that holds nothing of use.
const LONGEST_LINE: usize = 1 << 20;
const LONGEST_GAP: usize = 4 << 20;
/// How many notes are looked past for the next line of numbers.
const MOST_NOTES: usize = 100;

/// Text that has been cut from the lines. What lies past `end` also starts the next block.
pub(super) struct Block {
    pub(super) text: Vec<u8>,
    pub(super) end: usize,
}

#[derive(Default)]
pub(in crate::format) struct Lines {
    /// It is `None` once it has ended or failed.
    source: Option<Decoded<'static>>,
    /// Why the lines end early, if they do.
    pub(super) failure: Option<ReadError>,
    /// The text that is still to be taken is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    count: u64,
    /// The lines that have been cut from the text, and not yet taken.
    queue: VecDeque<Line>,
    /// Whether boards with no pieces are wanted too.
    pub(super) takes_boards: bool,
    /// Whoever takes a line puts here what it does not read of it.
    pub(super) skipped: Skipped,
    /// The first line that was taken with bytes that did not decode.
    pub(super) first_undecoded: Option<u64>,
    /// Tests turn it off, to compare the two paths.
    pub(in crate::format) uses_fast_path: bool,
    /// How many bytes have been taken since the caller last found something, and reset this.
    pub(super) gap: usize,
}

impl Lines {
    pub(super) fn new(
        bytes: impl Read + Send + 'static,
        encoding: Encoding,
    ) -> Result<Self, ReadError> {
        let source = Some(decoded(bytes, encoding).map_err(ReadError::new)?);
        Ok(Self { source, uses_fast_path: true, ..Self::default() })
    }

    pub(super) fn next(&mut self) -> Option<Line> {
        self.upcoming(1);
        let line = self.queue.pop_front()?;
        if is_undecoded(&line.text) {
            self.first_undecoded.get_or_insert(line.number);
        }
        Some(line)
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.queue.push_front(line);
    }

    /// The next lines: this many, or all that are left.
    pub(super) fn upcoming(&mut self, count: usize) -> &[Line] {
        while self.queue.len() < count
            && let Some(line) = self.cut_line().unwrap_or_else(|error| self.fail(error))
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
        let mut head: Vec<u8> =
            self.queue.drain(..).flat_map(|line| (line.text + "\n").into_bytes()).collect();
        head.extend(&self.buffer[std::mem::replace(&mut self.start, self.end)..self.end]);
        match self.source.take() {
            Some(source) => Box::new(Cursor::new(head).chain(source)),
            None => Box::new(Cursor::new(head)),
        }
    }

    fn fail(&mut self, error: ReadError) -> Option<Line> {
        (self.source, self.start, self.failure) = (None, self.end, Some(error));
        None
    }

    /// Whether a plain header or a code comes next, past any blank lines. It may miss one, and
    /// serves to leave such a line uncut for the fast path.
    #[inline]
    pub(super) fn is_at_printed_game(&mut self) -> bool {
        while self.gap < LONGEST_GAP
            && let Some(left) = fast::line_end(self.ahead()).map(<[u8]>::len)
        {
            let blank = self.end - self.start - left;
            (self.start, self.count, self.gap) =
                (self.start + blank, self.count + 1, self.gap + blank);
        }
        fast::starts_game(self.ahead())
    }

    /// The text at hand for the fast path. It is topped up to a window's length, unless the source
    /// gives so little at a time that a person may be typing it.
    #[inline]
    pub(super) fn ahead(&mut self) -> &[u8] {
        if !self.queue.is_empty() || !self.uses_fast_path {
            return &[];
        }
        if self.end - self.start < WINDOW && (self.start == self.end || self.end >= WINDOW) {
            self.read_more();
            // The decoder first gives only the bytes that it searched for a byte order mark.
            if self.end <= 3 {
                self.read_more();
            }
        }
        &self.buffer[self.start..self.end]
    }

    /// Counts the lines of some games, and passes over their bytes in [`ahead`](Self::ahead).
    #[inline]
    pub(super) fn skip(&mut self, bytes: usize, lines: usize) {
        (self.start, self.count, self.gap) = (self.start + bytes, self.count + lines as u64, 0);
    }

    /// Reads more text, and cuts off all that lies before the last line that seems to start a game.
    pub(super) fn cut_block(&mut self) -> Option<Block> {
        if self.end - self.start >= WINDOW {
            return None;
        }
        self.read_more();
        let text = &self.buffer[..self.end];
        let starts_game = |&at: &usize| text[at - 1] == b'\n' && fast::starts_game(&text[at..]);
        let end =
            (1..text.len()).rev().take(WINDOW).find(starts_game).filter(|_| self.start == 0)?;
        let mut buffer = vec![0; self.buffer.len()];
        buffer[..self.end - end].copy_from_slice(&text[end..]);
        let mut text = std::mem::replace(&mut self.buffer, buffer);
        text.truncate(self.end);
        self.end -= end;
        Some(Block { text, end })
    }

    /// Puts text that was cut off in blocks back in front of the rest.
    pub(super) fn give_back(&mut self, mut text: Vec<u8>) {
        text.extend(&self.buffer[self.start..self.end]);
        (self.start, self.end, self.buffer) = (0, text.len(), text);
    }

    #[cold]
    fn read_more(&mut self) {
        let Some(source) = &mut self.source else { return };
        // Most files hold one small game, so the buffer grows only as it gets filled.
        let room = (4 * self.buffer.len()).clamp(WINDOW, LARGEST_READ);
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.end + room, 0);
        match source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.source = None,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => (self.source, self.failure) = (None, Some(ReadError::new(error))),
        }
    }

    /// Cuts a game or board in JSON, which may end in the middle of a later line.
    fn cut_json(&mut self) -> Option<Line> {
        let span = loop {
            let text = &self.buffer[self.start..self.end.min(self.start + LONGEST_LINE + 1)];
            match json::leading(text, self.takes_boards) {
                Ok(span) => break span?,
                Err(json::Unfinished) if self.source.is_none() || text.len() > LONGEST_LINE => {
                    return None;
                }
                Err(json::Unfinished) => self.read_more(),
            }
        };
        let text = String::from_utf8_lossy(&self.buffer[self.start..][span.clone()]).into_owned();
        let number = self.count + 1;
        self.count += text.matches('\n').count() as u64;
        (self.start, self.gap) = (self.start + span.end, self.gap + span.end);
        Some(Line::of_json(number, text))
    }

    fn cut_line(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(line) = self.cut_json() {
            return Ok(Some(line));
        }
        self.count += 1;
        let number = self.count;
        let refusal = |cause| ReadError::new(cause).on_line(number);
        let mut len = 0;
        let ending = loop {
            match &self.buffer[self.start + len..self.end] {
                _ if len > LONGEST_LINE => {
                    return Err(refusal("the line is longer than the limit of 1 MiB"));
                }
                // The rest of a line's end may be yet to come.
                [] | [b'\r' | 0xc2 | 0xe2] | [0xe2, _] if self.source.is_some() => self.read_more(),
                [] if len == 0 || self.failure.is_some() => return Ok(None),
                [] => break 0,
                [0, ..] => {
                    let hint = "unpack an archive, and save a workbook or document as CSV or text";
                    return Err(refusal("this is binary data, not text").hinting(hint).undecoded());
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
        let text = str::from_utf8(&self.buffer[self.start..][..len]).map_err(ReadError::new)?;
        (self.start, self.gap) = (self.start + len + ending, self.gap + len + ending);
        if self.gap > LONGEST_GAP {
            return Err(refusal("gave up after 4 MiB of text with no game or answer in it"));
        }
        Ok(Some(Line::new(number, text.into())))
    }
}
