//! Games and boards as Python gives them. Only text goes through the reader.

use std::path::PathBuf;

use pyo3::prelude::*;
use stackloop::{Board, BoardSet, Colour, Direction, Game, Piece};

use crate::arguments::{error, parse};

type Fault = Box<dyn std::error::Error>;
type Lists = Vec<Vec<f64>>;

#[derive(FromPyObject)]
pub(crate) enum GivenGame {
    Text(String),
    /// A `Game`, whose code says all of it.
    Built {
        code: String,
    },
    /// The rows of colours, and the pieces.
    Numbers(Lists, Lists),
}

#[derive(FromPyObject)]
pub(crate) enum GivenBoard {
    Text(String),
    File(PathBuf),
    OfGame { board: Lists },
    Rows(Lists),
}

impl GivenGame {
    pub(crate) fn game(self) -> PyResult<Game> {
        self.checked().map_err(error)
    }

    pub(crate) fn checked(self) -> Result<Game, Fault> {
        match self {
            Self::Text(text) => Ok(text.parse()?),
            Self::Built { code } => Ok(serde_json::from_value(code.into())?),
            Self::Numbers(rows, pieces) => {
                let board = board_of(&rows)?;
                let piece = |(numbers, index): (&Vec<f64>, usize)| {
                    piece_of(numbers, board.size()).map_err(|cause| {
                        let shown: Vec<String> = numbers.iter().map(f64::to_string).collect();
                        format!("piece {index} is ({}): {cause}", shown.join(", "))
                    })
                };
                let pieces = pieces.iter().zip(1..).map(piece).collect::<Result<Vec<_>, _>>()?;
                Ok(Game::new(board, &pieces)?)
            }
        }
    }
}

/// A board's source and its place there.
pub(crate) type Origin = (String, u64);

impl GivenBoard {
    /// All the boards of a file or a folder, or else the one board, which is `place` in a list.
    pub(crate) fn boards(self, place: u64) -> PyResult<Vec<(Board, Origin)>> {
        let Self::File(path) = self else {
            return Ok(vec![(self.board()?, ("board".into(), place))]);
        };
        let set = BoardSet::open([path]).map_err(error)?;
        let boards =
            set.iter().map(|it| Ok((it.board.map_err(error)?, (it.source.to_string(), it.index))));
        boards.collect()
    }

    pub(crate) fn board(self) -> PyResult<Board> {
        match self {
            Self::Text(text) => parse(&text),
            Self::File(path) => Board::read(path).map_err(error),
            Self::OfGame { board: rows } | Self::Rows(rows) => board_of(&rows).map_err(error),
        }
    }
}

fn board_of(rows: &Lists) -> Result<Board, Fault> {
    let size = rows.len();
    for (cells, row) in rows.iter().zip(1..) {
        if cells.len() != size {
            let length = cells.len();
            return Err(format!("row {row} has length {length}, not {size}").into());
        }
        let is_wrong = |(cell, _): &(&f64, usize)| !matches!(cell, 0.0 | 1.0 | 2.0);
        if let Some((cell, column)) = cells.iter().zip(1..).find(is_wrong) {
            let cause = "a colour is 0, 1 or 2";
            return Err(format!("row {row}, column {column} is {cell}: {cause}").into());
        }
    }
    Ok(Board::from_fn(size, |row, column| Colour::ALL[rows[row - 1][column - 1] as usize])?)
}

fn piece_of(numbers: &[f64], size: usize) -> Result<Piece, String> {
    let &[row, column, direction] = numbers else {
        return Err("a piece is its row, its column and its direction".into());
    };
    let up_to = |most: usize, number: f64, name: &str| {
        (1..=most).find(|&valid| valid as f64 == number).ok_or_else(|| match number {
            0.0 => "rows, columns and directions count from 1".into(),
            _ => format!("its {name} is not 1 to {most}"),
        })
    };
    Ok(Piece {
        row: up_to(size, row, "row")?,
        column: up_to(size, column, "column")?,
        direction: Direction::ALL[up_to(4, direction, "direction")? - 1],
    })
}
