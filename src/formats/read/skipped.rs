//! The text that has been passed over since the last game, kept for the guard.

use std::ops::Range;

use super::line::Line;
use crate::formats::{ReadError, guard};

#[derive(Default)]
pub(super) struct Skipped {
    /// The skipped text, with a line for each line of the source, from `first_line` to `last_line`.
    text: String,
    first_line: u64,
    pub(super) last_line: u64,
}

impl Skipped {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn add(&mut self, number: u64, text: &str) {
        if self.text.is_empty() {
            (self.first_line, self.last_line) = (number, number);
        }
        self.text.extend((self.last_line..number).map(|_| '\n'));
        self.text.extend([text, " "]);
        self.last_line = number;
    }

    /// Adds all of a line but the ranges of its tokens that were read.
    pub(super) fn add_rest(&mut self, line: &Line, read: &[Range<usize>]) {
        let starts = [0].into_iter().chain(read.iter().map(|tokens| tokens.end));
        let ends = read.iter().map(|tokens| tokens.start).chain([line.tokens.len()]);
        for (start, end) in starts.zip(ends).filter(|(start, end)| start < end) {
            self.add(line.number, &line.text[line.tokens[start].start..line.tokens[end - 1].end]);
        }
    }

    /// Adds what stands before and after the numbers of a line.
    pub(super) fn add_notes(&mut self, line: &Line) {
        self.add_rest(line, std::slice::from_ref(&line.run));
    }

    /// Gives the text to the guard, and forgets it.
    pub(super) fn take_errors(&mut self) -> Vec<ReadError> {
        if self.text.is_empty() {
            return Vec::new();
        }
        guard::possible_boards(&std::mem::take(&mut self.text), self.first_line)
    }
}
