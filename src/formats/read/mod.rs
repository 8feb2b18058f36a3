//! Reads games as people save them. `docs/input.md` says what is accepted.
//!
//! A line passes through these files in turn:
//!
//! 1. `lines` cuts it from the text in `buffer`, and `line` splits it into tokens.
//! 2. `role` says what it is for, such as a header, a code or a note, and `entries` acts on that.
//! 3. Under a header, `body` feeds the rows and pieces to a `draft` of the game.
//! 4. A note goes to `expected`, which knows an expected answer by the patterns in `answer`.
//! 5. All text that is not read is kept in `skipped`, and the guard searches it for lost games.
//!
//! A game that is laid out as a program prints it skips all that, and takes the path in `fast`.
//! Several threads can take that path at once, each with one of the `blocks` of a long text.

mod answer;
mod answer_file;
mod blocks;
mod boards;
mod body;
mod buffer;
mod draft;
pub(super) mod entries;
mod expected;
mod fast;
mod json;
mod line;
mod lines;
mod reader;
mod results;
mod role;
mod skipped;
#[cfg(test)]
mod tests;
mod token;

pub(super) use answer_file::holds_only_answers;
pub(crate) use blocks::{Block, Blocks};
pub(crate) use entries::Entry;
pub(crate) use lines::Wanted;
pub(crate) use reader::{SourceReader, read_board, read_boards};
pub(super) use reader::{boards_in, contents_of, only};
