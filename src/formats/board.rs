//! A board alone, to and from text.

use std::fmt;
use std::io::Cursor;
use std::path::Path;
use std::str::FromStr;

use super::cause::Noun;
use super::error::ReadError;
use super::read::{boards_in, only, read_board};
use super::source::Source;
use crate::engine::game::Board;

impl Board {
    /// Reads a file that holds one board, in any form that [parses](str::parse) as one.
    ///
    /// # Errors
    /// If the file cannot be read, or does not hold exactly one sound board.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        read_board(&Source::file(path.as_ref()), None)
    }
}

/// Reads the board of one game, or rows with no pieces: alone, or under `N` or `N K`.
///
/// ```
/// use stackloop::Board;
///
/// let board = Board::read("examples/late-end.txt")?;
/// assert_eq!(board.to_string(), "0 0 0 0\n0 0 0 2\n2 2 0 1\n0 0 0 1\n");
/// assert_eq!(board.to_string().parse::<Board>()?, board);
/// # Ok::<(), stackloop::ReadError>(())
/// ```
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let boards = boards_in(Box::new(Cursor::new(text.to_owned())), None, false)?;
        only(boards, Noun::Board).map_err(|error| error.in_source("board"))
    }
}

/// The rows as the judge's format has them.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.push_text(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
