//! Reads games from well-formed text.

use std::io::Read;
use std::path::PathBuf;

use crate::game::{Board, Colour, Direction, Game, Piece};

/// Somewhere to read games from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Stdin,
    File(PathBuf),
    Code(String),
}

/// Why a game cannot be read. It prints as one line that names the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

/// One game of a source, or what is wrong with it.
pub(crate) struct Entry {
    /// Counts from 1 within the source, broken games included.
    pub(crate) index: u64,
    pub(crate) game: Result<Game, ReadError>,
    /// The judge's answer that the source gives for this game.
    pub(crate) expected: Option<i64>,
}

impl Source {
    /// The sources that command-line arguments name: files, folders, `-` and game codes.
    pub(crate) fn expand(arguments: &[PathBuf]) -> Result<Vec<Self>, ReadError> {
        if arguments.is_empty() {
            return Ok(vec![Self::Stdin]);
        }
        let source = |path: &PathBuf| match path.to_str() {
            Some("-") => Self::Stdin,
            Some(word) if super::code::looks_like_code(word) => Self::Code(word.into()),
            _ => Self::File(path.clone()),
        };
        Ok(arguments.iter().map(source).collect())
    }

    /// The name for messages and for the `source` column.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::File(path) => path.display().to_string(),
            Self::Code(_) => "code".into(),
        }
    }
}

/// The games of one source, in order.
pub(crate) struct Reader(std::vec::IntoIter<Entry>);

impl Reader {
    pub(crate) fn open(source: &Source) -> Result<Self, ReadError> {
        let mut text = String::new();
        match source {
            Source::Stdin => std::io::stdin().read_to_string(&mut text).map(drop),
            Source::File(path) => std::fs::read_to_string(path).map(|all| text = all),
            Source::Code(code) => Ok(text.clone_from(code)),
        }
        .map_err(|error| ReadError(format!("{}: {error}", source.name())))?;
        let mut words = text.split_ascii_whitespace().peekable();
        let games = std::iter::from_fn(|| words.peek().is_some().then(|| parse(&mut words)));
        let entries = (1..).zip(games).map(|(index, game)| Entry { index, game, expected: None });
        Ok(Self(entries.collect::<Vec<_>>().into_iter()))
    }
}

impl Iterator for Reader {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.0.next()
    }
}

fn parse<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Game, ReadError> {
    let broken = || ReadError("not a game".into());
    let first = words.next().ok_or_else(broken)?;
    let Ok(size) = first.parse() else {
        return Game::from_code(first).map_err(|error| ReadError(error.to_string()));
    };
    let mut number = || words.next().and_then(|word| word.parse::<usize>().ok()).ok_or_else(broken);
    let count = number()?;
    let mut board = Board::all_blue(size).map_err(|_| broken())?;
    for row in 1..=size {
        for cell in board.row_mut(row) {
            *cell = *Colour::ALL.get(number()?).ok_or_else(broken)? as u8;
        }
    }
    let mut pieces = Vec::new();
    for _ in 0..count {
        let (row, column) = (number()?, number()?);
        let direction = *Direction::ALL.get(number()?.wrapping_sub(1)).ok_or_else(broken)?;
        pieces.push(Piece { row, column, direction });
    }
    Game::new(board, &pieces).map_err(|_| broken())
}

impl std::str::FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse(&mut text.split_ascii_whitespace())
    }
}
