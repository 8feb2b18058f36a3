//! The entries of one text, by the fast path where it can and the general one where it must.

use super::Entry;
use super::clean::{self, Extent};
use super::found::Ending;
use super::lines::Lines;
use super::parser::Parser;
use crate::format::ReadError;
use crate::format::decode::Decoded;
use crate::format::text::grouped;

/// These two limits end an endless input that holds no games.
const LONGEST_GAP: usize = 4 << 20;
const MOST_ERRORS_IN_A_ROW: usize = 1000;

pub(super) struct Stream<'a> {
    name: Option<String>,
    lines: Lines<'a>,
    parser: Parser,
    /// Bytes since the last sound game.
    gap: usize,
    errors_in_a_row: usize,
    ended: bool,
    /// Tests turn it off, to compare the two paths.
    pub(super) fast: bool,
}

impl<'a> Stream<'a> {
    pub(super) fn new(text: Decoded<'a>) -> Self {
        let (lines, parser) = (Lines::new(text), Parser::default());
        Self { name: None, lines, parser, gap: 0, errors_in_a_row: 0, ended: false, fast: true }
    }

    /// Makes errors name this source.
    pub(super) fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Whether the entry that was just taken is the last.
    pub(super) fn is_spent(&self) -> bool {
        self.ended && self.parser.found.is_empty()
    }

    pub(super) fn is_in_table(&self) -> bool {
        self.parser.table.is_some()
    }

    /// Reads one line by the general path.
    fn read_line(&mut self) -> Result<(), ReadError> {
        let Some(line) = self.lines.next()? else {
            self.parser.finish();
            self.ended = true;
            return Ok(());
        };
        self.gap += line.text.len() + 1;
        let cause = if self.gap > LONGEST_GAP {
            "gave up after 4 MiB of text with no game in it".into()
        } else if self.errors_in_a_row >= MOST_ERRORS_IN_A_ROW {
            format!("gave up after {} broken games in a row", grouped(MOST_ERRORS_IN_A_ROW))
        } else {
            self.parser.feed(&line);
            return Ok(());
        };
        Err(ReadError::new(cause).on_line(line.number))
    }
}

impl Iterator for Stream<'_> {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(mut entry) = self.parser.found.pop() {
                match entry.game {
                    Ok(_) => (self.gap, self.errors_in_a_row) = (0, 0),
                    Err(_) => self.errors_in_a_row += 1,
                }
                if let Some(name) = &self.name {
                    entry.game = entry.game.map_err(|error| error.in_source(name));
                }
                return Some(entry);
            }
            if self.ended {
                return None;
            }
            let mut extent = Extent::default();
            let text = self.lines.ahead(clean::WINDOW);
            if self.fast
                && self.parser.is_between_games()
                && let Some(game) = clean::game(text, &mut extent)
            {
                let is_closed = clean::starts_game(&text[extent.bytes..]);
                self.lines.skip(extent.bytes, extent.lines);
                (self.gap, self.errors_in_a_row) = (0, 0);
                let found = &mut self.parser.found;
                if is_closed && found.is_empty() {
                    return Some(Entry {
                        index: found.next_index(),
                        game: Ok(game),
                        expected: None,
                    });
                }
                let is_code = extent.lines == 1;
                found.game(game, if is_code { Ending::OneLine } else { Ending::PLAIN });
                if is_closed {
                    found.release();
                }
            } else if let Err(error) = self.read_line() {
                self.parser.found.error(error);
                self.ended = true;
            }
        }
    }
}
