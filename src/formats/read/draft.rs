//! Builds a game from its rows and pieces. The header's counts say which comes next, and each number
//! is checked as it comes, so that an error can point at it.

use super::line::Line;
use super::token::Token;
use crate::engine::game::{Board, Direction, Game, MAX_PIECES, MAX_SIZE, Piece};
use crate::formats::ReadError;
use crate::formats::cause::{Cause, Hint, Noun, Shortfall};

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

    /// What is missing, if nothing more comes.
    pub(super) fn shortfall(&self) -> Shortfall {
        let whole = if self.piece_count == 0 { Noun::Board } else { Noun::Game };
        let (part, found, wanted) = match self.wants_row() {
            true => (Noun::Row, self.rows, self.board.size()),
            false => (Noun::Piece, self.pieces.len(), self.piece_count),
        };
        Shortfall { whole, part, found, wanted }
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
            let (cause, hint) =
                (Cause::RowLength { found: cells.len(), size }, Hint::WhichRow { size, row });
            return Err(line.error(cells.get(size..).unwrap_or(cells), cause).hinting(hint));
        }
        for (cell, token) in self.board.row_mut(row).iter_mut().zip(cells) {
            let Some(colour @ 0..=2) = token.number() else {
                return Err(line.error(&[*token], Cause::Colour).hinting(Hint::Colours));
            };
            *cell = colour as u8;
        }
        self.rows = row;
        Ok(())
    }

    fn push_piece(&mut self, line: &Line, numbers: &[Token]) -> Result<(), ReadError> {
        let [row, column, direction] = *numbers else {
            let cause = Cause::PieceLength { shortfall: self.shortfall(), found: numbers.len() };
            let hint = if line.is_row() { Hint::ExtraRow } else { Hint::Piece };
            return Err(line.error(numbers, cause).hinting(hint));
        };
        let row = self.coordinate(line, row, Noun::Row)?;
        let column = self.coordinate(line, column, Noun::Column)?;
        let Some(direction @ 1..=4) = direction.number() else {
            return Err(line.error(&[direction], Cause::Direction).hinting(Hint::Directions));
        };
        self.pieces.push(Piece { row, column, direction: Direction::ALL[direction as usize - 1] });
        Ok(())
    }

    fn coordinate(&self, line: &Line, token: Token, axis: Noun) -> Result<usize, ReadError> {
        let size = self.board.size();
        let (cause, hint) = match token.number().unwrap_or(0) {
            ..0 => (Cause::Negative { axis }, Hint::Range { axis, size }),
            0 => (Cause::Zero { axis }, Hint::FromOne),
            value if value > size as i64 => (Cause::PastBoard { axis }, Hint::Range { axis, size }),
            value => return Ok(value as usize),
        };
        Err(line.error(&[token], cause).hinting(hint))
    }
}

/// The size and the piece count in a header, or what is wrong with each.
pub(super) fn header_counts(line: &Line, header: &[Token]) -> [Result<usize, ReadError>; 2] {
    [(0, Noun::Size, MAX_SIZE), (1, Noun::PieceCount, MAX_PIECES)].map(|(at, what, limit)| {
        let cause = match header.get(at).and_then(Token::number).unwrap_or(0) {
            ..1 => Cause::TooSmall { what },
            value if value > limit as i64 => Cause::TooLarge { what, limit },
            value => return Ok(value as usize),
        };
        Err(line.error(header.get(at..=at).unwrap_or(header), cause).hinting(Hint::Header))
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
                _ => line.error(numbers, Cause::Short(draft.shortfall())),
            })?;
            draft.push(line, next)?;
        }
        games.push(draft.finish(line)?);
    }
    match numbers.first().and_then(Token::number) {
        // This may be the last direction, pushed out by a cell too many.
        Some(0..=4) => Err(line.error(numbers, Cause::ExtraNumber).hinting(Hint::MarkAnswer)),
        _ => Ok((games, &line.tokens[line.run.end - numbers.len()..])),
    }
}
