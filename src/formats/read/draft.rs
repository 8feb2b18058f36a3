//! A game being put together. Its header's counts say what comes next, and each number is
//! checked as it comes.

use super::line::Line;
use super::token::Token;
use crate::engine::game::{Board, Direction, Game, MAX_PIECES, MAX_SIZE, Piece};
use crate::formats::ReadError;
use crate::formats::text::counted;

pub(super) const HEADER_HINT: &str =
    "a game starts with a line `N K`: its size and its piece count";

pub(super) struct Draft {
    pub(super) board: Board,
    rows: usize,
    pub(super) pieces: Vec<Piece>,
    /// It is 0 for a board alone.
    pub(super) piece_count: usize,
}

impl Draft {
    pub(super) fn new(size: usize, piece_count: usize) -> Result<Self, ReadError> {
        let board = Board::all_blue(size).map_err(ReadError::new)?;
        Ok(Self { board, rows: 0, pieces: Vec::new(), piece_count })
    }

    pub(super) fn wants_row(&self) -> bool {
        self.rows < self.board.size()
    }

    pub(super) fn is_whole(&self) -> bool {
        !self.wants_row() && self.pieces.len() == self.piece_count
    }

    /// How many numbers the next row or piece has.
    pub(super) fn width(&self) -> usize {
        if self.wants_row() { self.board.size() } else { 3 }
    }

    /// The cause to give if nothing more comes.
    pub(super) fn shortfall(&self) -> String {
        let (found, wanted) = match self.wants_row() {
            true => (self.rows, counted(self.board.size(), "row")),
            false => (self.pieces.len(), counted(self.piece_count, "piece")),
        };
        let whole = if self.piece_count == 0 { "board" } else { "game" };
        format!("the {whole} ends after {found} of {wanted}")
    }

    /// The game that ends on this line. A board alone gets a piece that its caller ignores, so
    /// that boards and games have one reader.
    pub(super) fn finish(self, line: &Line) -> Result<Game, ReadError> {
        let stand_in = [Piece { row: 1, column: 1, direction: Direction::Right }];
        let pieces = if self.piece_count == 0 { &stand_in[..] } else { &self.pieces };
        Game::new(self.board, pieces).map_err(|error| line.error(&[], error))
    }

    /// Adds the next row or piece.
    pub(super) fn push(&mut self, line: &Line, numbers: &[Token]) -> Result<(), ReadError> {
        if self.wants_row() { self.push_row(line, numbers) } else { self.push_piece(line, numbers) }
    }

    fn push_row(&mut self, line: &Line, cells: &[Token]) -> Result<(), ReadError> {
        let (size, row) = (self.board.size(), self.rows + 1);
        if cells.len() != size {
            let cause = format!("row has {}, not {size}", counted(cells.len(), "cell"));
            let hint = format!("the board is {size}×{size}, and this should be its row {row}");
            return Err(line.error(cells.get(size..).unwrap_or(cells), cause).hinting(hint));
        }
        for (cell, token) in self.board.row_mut(row).iter_mut().zip(cells) {
            let Some(colour @ 0..=2) = token.number() else {
                let error = line.error(&[*token], "colour is not 0, 1 or 2");
                return Err(error.hinting("0 is white, 1 is red and 2 is blue"));
            };
            *cell = colour as u8;
        }
        self.rows = row;
        Ok(())
    }

    fn push_piece(&mut self, line: &Line, numbers: &[Token]) -> Result<(), ReadError> {
        let [row, column, direction] = *numbers else {
            let (shortfall, found) = (self.shortfall(), counted(numbers.len(), "number"));
            let error = line.error(numbers, format!("{shortfall}: this line has {found}, not 3"));
            return Err(error.hinting(match line.is_row() {
                true => "is this a row too many?",
                false => "a piece is its row, its column and its direction",
            }));
        };
        let row = self.coordinate(line, row, "row")?;
        let column = self.coordinate(line, column, "column")?;
        let Some(direction @ 1..=4) = direction.number() else {
            let error = line.error(&[direction], "direction is not 1 to 4");
            return Err(error.hinting("directions count from 1: right, left, up and down"));
        };
        self.pieces.push(Piece { row, column, direction: Direction::ALL[direction as usize - 1] });
        Ok(())
    }

    fn coordinate(&self, line: &Line, token: Token, axis: &str) -> Result<usize, ReadError> {
        let size = self.board.size();
        let error = |cause| line.error(&[token], format!("{axis} {cause}"));
        let range = || format!("{axis}s go from 1 to {size}");
        match token.number().unwrap_or(0) {
            ..0 => Err(error("is negative").hinting(range())),
            0 => Err(error("is 0, but rows and columns count from 1")
                .hinting("counted from 0? Rows, columns and directions count from 1")),
            value if value > size as i64 => Err(error("is past the board").hinting(range())),
            value => Ok(value as usize),
        }
    }
}

/// The size and the piece count in a header, or what is wrong with each.
pub(super) fn header_counts(line: &Line, header: &[Token]) -> [Result<usize, ReadError>; 2] {
    [(0, "size", MAX_SIZE), (1, "piece count", MAX_PIECES)].map(|(at, what, limit)| {
        let cause = match header.get(at).and_then(Token::number).unwrap_or(0) {
            ..1 => format!("{what} is less than 1"),
            value if value > limit as i64 => format!("{what} is past the limit of {limit}"),
            value => return Ok(value as usize),
        };
        Err(line.error(header.get(at..=at).unwrap_or(header), cause).hinting(HEADER_HINT))
    })
}

/// The games that a line holds whole, with or without their count in front, and what follows.
pub(super) fn games_on_line(line: &Line) -> Result<(Vec<Game>, &[Token]), ReadError> {
    games_in(line, line.numbers()).or_else(|error| match games_in(line, &line.numbers()[1..]) {
        Ok(found) if line.numbers()[0].number() == Some(found.0.len() as i64) => Ok(found),
        _ => Err(error),
    })
}

fn games_in<'a>(
    line: &'a Line,
    mut numbers: &[Token],
) -> Result<(Vec<Game>, &'a [Token]), ReadError> {
    let mut games = Vec::new();
    while let Some(header) = numbers.split_off(..2) {
        let [size, piece_count] = header_counts(line, header);
        let mut draft = Draft::new(size?, piece_count?)?;
        while !draft.is_whole() {
            let next = numbers.split_off(..draft.width()).ok_or_else(|| match line.note() {
                [word, next, ..] if next.is_number() => line.not_a_number(word),
                _ => line.error(numbers, draft.shortfall()),
            })?;
            draft.push(line, next)?;
        }
        games.push(draft.finish(line)?);
    }
    match numbers.first().and_then(Token::number) {
        // This may be the last direction, pushed out by a cell too many.
        Some(0..=4) => Err((line.error(numbers, "the game has a number too many"))
            .hinting("if it is the expected answer, put `->` before it")),
        _ => Ok((games, &line.tokens[line.run.end - numbers.len()..])),
    }
}
