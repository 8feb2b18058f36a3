//! A game being put together from its numbers, each checked as it comes.

use std::slice::from_ref;

use super::line::Line;
use super::token::Token;
use crate::format::ReadError;
use crate::format::text::counted;
use crate::game::{Board, Direction, ENDING_HEIGHT, Game, MAX_PIECES, MAX_SIZE, Piece};

pub(super) struct Draft {
    pub(super) board: Board,
    rows: usize,
    pieces: Vec<Piece>,
    piece_count: usize,
}

impl Draft {
    /// Starts a game from the `N K` of its header.
    pub(super) fn new(
        line: &Line<'_>,
        size: &Token<'_>,
        count: &Token<'_>,
    ) -> Result<Self, ReadError> {
        let draft = Self::of_board(line, size)?;
        Ok(Self { piece_count: within_limit(line, count, "piece count", MAX_PIECES)?, ..draft })
    }

    /// Starts a board with no pieces.
    pub(super) fn of_board(line: &Line<'_>, size: &Token<'_>) -> Result<Self, ReadError> {
        Self::of_size(within_limit(line, size, "size", MAX_SIZE)?)
    }

    pub(super) fn of_size(size: usize) -> Result<Self, ReadError> {
        let board = Board::all_blue(size).map_err(ReadError::new)?;
        Ok(Self { board, rows: 0, pieces: Vec::new(), piece_count: 0 })
    }

    pub(super) fn wants_row(&self) -> bool {
        self.rows < self.board.size()
    }

    /// Whether the first row or the first piece comes next.
    pub(super) fn starts_part(&self) -> bool {
        self.rows == 0 || !self.wants_row() && self.pieces.is_empty()
    }

    /// How many numbers the next row or piece has.
    pub(super) fn width(&self) -> usize {
        if self.wants_row() { self.board.size() } else { 3 }
    }

    /// The cause to give if nothing more comes.
    pub(super) fn shortfall(&self) -> String {
        let (found, wanted) = if self.wants_row() {
            (self.rows, counted(self.board.size(), "row"))
        } else {
            (self.pieces.len(), counted(self.piece_count, "piece"))
        };
        format!("the game ends after {found} of {wanted}")
    }

    /// Adds the next row or piece, and gives the game if that completes it.
    pub(super) fn push(
        &mut self,
        line: &Line<'_>,
        numbers: &[Token<'_>],
    ) -> Result<Option<Game>, ReadError> {
        if self.wants_row() {
            return self.push_row(line, numbers).map(|()| None);
        }
        self.push_piece(line, numbers)?;
        (self.pieces.len() == self.piece_count)
            .then(|| {
                Game::new(self.board.clone(), &self.pieces)
                    .map_err(|error| line.error(numbers, error))
            })
            .transpose()
    }

    fn push_row(&mut self, line: &Line<'_>, cells: &[Token<'_>]) -> Result<(), ReadError> {
        let (size, row) = (self.board.size(), self.rows + 1);
        if cells.len() != size {
            let culprits = if cells.len() > size { &cells[size..] } else { cells };
            let cause = format!("row has {}, not {size}", counted(cells.len(), "cell"));
            let hint = if cells.len() < size && !cells.iter().all(Token::is_colour) {
                format!("is a row missing? This should be row {row} of {size}")
            } else {
                format!("the board is {size}×{size}, and this is its row {row}")
            };
            return Err(line.error(culprits, cause).hinting(hint));
        }
        for (cell, token) in self.board.row_mut(row).iter_mut().zip(cells) {
            let Some(colour @ 0..=2) = token.number() else {
                let error = line.error(from_ref(token), "colour is not 0, 1 or 2");
                return Err(error.hinting("0 is white, 1 is red and 2 is blue"));
            };
            *cell = colour as u8;
        }
        self.rows = row;
        Ok(())
    }

    fn push_piece(&mut self, line: &Line<'_>, numbers: &[Token<'_>]) -> Result<(), ReadError> {
        let [row, column, direction] = numbers else {
            let found = format!("line has {}, not 3", counted(numbers.len(), "number"));
            let error = line.error(numbers, format!("{}: this {found}", self.shortfall()));
            let size = self.board.size();
            return Err(if numbers.len() == size && numbers.iter().all(Token::is_colour) {
                error.hinting(format!("is this a row too many? The board is {size}×{size}"))
            } else {
                error.hinting("a piece is its row, its column and its direction")
            });
        };
        let piece = Piece {
            row: self.coordinate(line, row, "row")?,
            column: self.coordinate(line, column, "column")?,
            direction: read_direction(line, direction)?,
        };
        self.pieces.push(piece);
        let shares_cell = |other: &&Piece| (other.row, other.column) == (piece.row, piece.column);
        if self.pieces.iter().filter(shares_cell).count() == usize::from(ENDING_HEIGHT) {
            let cause = "four pieces start on one cell, so the game is over before it starts";
            return Err(line.error(&numbers[..2], cause));
        }
        Ok(())
    }

    fn coordinate(
        &self,
        line: &Line<'_>,
        token: &Token<'_>,
        axis: &str,
    ) -> Result<usize, ReadError> {
        let size = self.board.size();
        let (cause, hint) = match token.number().unwrap_or(0) {
            value @ 1.. if value <= size as i64 => return Ok(value as usize),
            0 => (
                "is 0, but rows and columns count from 1",
                "counted from 0? Add 1 to every row and column".into(),
            ),
            ..0 => ("is negative", format!("{axis}s go from 1 to {size}")),
            _ => ("is past the board", format!("{axis}s go from 1 to {size}")),
        };
        Err(line.error(from_ref(token), format!("{axis} {cause}")).hinting(hint))
    }
}

fn read_direction(line: &Line<'_>, token: &Token<'_>) -> Result<Direction, ReadError> {
    let question = match token.number() {
        Some(number @ 1..=4) => return Ok(Direction::ALL[number as usize - 1]),
        Some(0) => "counted from 0? ",
        _ => "",
    };
    let error = line.error(from_ref(token), "direction is not 1 to 4");
    Err(error.hinting(format!("{question}1 is right, 2 is left, 3 is up and 4 is down")))
}

fn within_limit(
    line: &Line<'_>,
    token: &Token<'_>,
    what: &str,
    limit: usize,
) -> Result<usize, ReadError> {
    let cause = match token.number().unwrap_or(0) {
        value @ 1.. if value <= limit as i64 => return Ok(value as usize),
        1.. => format!("{what} is past the limit of {limit}"),
        _ => format!("{what} is less than 1"),
    };
    Err(line.error(from_ref(token), cause).hinting(HEADER_HINT))
}

pub(super) const HEADER_HINT: &str =
    "a game starts with a line `N K`: its size and its piece count";

pub(super) fn not_a_number(line: &Line<'_>, token: &Token<'_>) -> ReadError {
    let shown: String = token.text.chars().take(20).collect();
    let error = line.error(from_ref(token), format!("`{shown}` is not a number"));
    match token.text {
        "O" | "o" => error.hinting("this is the letter O, not a zero"),
        "l" | "I" => error.hinting("this is a letter, not the digit 1"),
        _ => error,
    }
}

/// The games that a line holds whole, and a bare answer after the last.
pub(super) fn games_on_line(line: &Line<'_>) -> Result<(Vec<Game>, Option<i64>), ReadError> {
    games_in(line, line.numbers()).or_else(|error| {
        // They may have a count in front.
        let (count, rest) = line.numbers().split_first().ok_or_else(|| error.clone())?;
        let counted = games_in(line, rest).ok();
        counted.filter(|(games, _)| count.number() == Some(games.len() as i64)).ok_or(error)
    })
}

fn games_in(
    line: &Line<'_>,
    mut numbers: &[Token<'_>],
) -> Result<(Vec<Game>, Option<i64>), ReadError> {
    let mut games = Vec::new();
    while let [size, count, rest @ ..] = numbers {
        let mut draft = Draft::new(line, size, count)?;
        numbers = rest;
        games.push(loop {
            let Some(part) = numbers.split_off(..draft.width()) else {
                return Err(match line.note() {
                    [word, next, ..] if next.is_number() => not_a_number(line, word),
                    _ => line.error(numbers, draft.shortfall()),
                });
            };
            if let Some(game) = draft.push(line, part)? {
                break game;
            }
        });
    }
    match numbers.first().and_then(Token::number) {
        // This may be the last direction, pushed out by a cell too many.
        Some(0..=4) => Err(line
            .error(numbers, "the game has a number too many")
            .hinting("if it is the expected answer, put `->` before it")),
        answer => Ok((games, answer)),
    }
}
