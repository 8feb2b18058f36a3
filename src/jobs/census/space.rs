//! A dense numbering of the states in one unit of a board's census.
//!
//! A piece never changes axis, so the states fall into `2^K` units that no move connects. Within a
//! unit, piece `i` (from 0) has a *digit*: one of the `C` cells if no lower-numbered piece is under
//! it, or else `C + j`, where `j` is the nearest such piece. The digits and the pieces' senses
//! along their axes make a mixed-radix number, and every number is one way to stack the pieces.

use crate::engine::game::{Board, Cell, Game, Heading, MAX_PIECES, STRIDE, State};

/// Each piece's cell, heading and height.
pub(super) type Placements = [(Cell, Heading, u8); MAX_PIECES];

/// The states of one unit. They come in rows, in which only the last piece's digit and sense vary.
pub(super) struct Space<'a> {
    pub(super) board: &'a Board,
    pub(super) pieces: usize,
    /// Bit `i` is set if piece `i` moves vertically.
    axes: u64,
    /// The board's cells, by digit.
    pub(super) cells: Vec<Cell>,
}

impl<'a> Space<'a> {
    pub(super) fn new(board: &'a Board, pieces: usize, axes: u64) -> Self {
        Self { board, pieces, axes, cells: board.cells().collect() }
    }

    /// The number of states in each unit of a census.
    pub(super) fn size_for(board: &Board, pieces: usize) -> u128 {
        (0..pieces).map(|piece| 2 * (board.size().pow(2) + piece) as u128).product()
    }

    pub(super) fn radix(&self, piece: usize) -> usize {
        2 * (self.cells.len() + piece)
    }

    pub(super) fn row_len(&self) -> usize {
        self.radix(self.pieces - 1)
    }

    pub(super) fn heading(&self, piece: usize, backwards: bool) -> Heading {
        let forwards = Heading::from_bits((self.axes >> piece & 1) as u8);
        if backwards { forwards.reversed() } else { forwards }
    }

    /// The digit and the sense of each of the first `count` pieces, from their part of a state's number.
    #[inline(always)]
    pub(super) fn digits(&self, number: usize, count: usize) -> [(usize, bool); MAX_PIECES] {
        let mut number = number as u32;
        let mut digits = [(0, false); MAX_PIECES];
        for piece in (0..count).rev() {
            let radix = self.radix(piece) as u32;
            digits[piece] = ((number % radix / 2) as usize, number % 2 == 1);
            number /= radix;
        }
        digits
    }

    /// The digit of a piece with no lower-numbered piece under it.
    fn digit_of(&self, cell: Cell) -> usize {
        usize::from(cell) - usize::from(cell) / STRIDE * (STRIDE - self.board.size())
    }

    pub(super) fn placements(&self, state: usize) -> Placements {
        let mut placements = Placements::default();
        for (piece, &(digit, backwards)) in
            self.digits(state, self.pieces)[..self.pieces].iter().enumerate()
        {
            let (cell, height) = match digit.checked_sub(self.cells.len()) {
                None => (self.cells[digit], 0),
                Some(under) => (placements[under].0, placements[under].2 + 1),
            };
            for earlier in &mut placements[..piece] {
                earlier.2 += u8::from(earlier.0 == cell && earlier.2 >= height);
            }
            placements[piece] = (cell, self.heading(piece, backwards), height);
        }
        placements
    }

    pub(super) fn number(&self, placement: impl Fn(usize) -> (Cell, Heading, u8)) -> usize {
        (0..self.pieces).fold(0, |number, piece| {
            let (cell, heading, height) = placement(piece);
            let under = (0..piece)
                .filter(|&earlier| placement(earlier).0 == cell && placement(earlier).2 < height)
                .max_by_key(|&earlier| placement(earlier).2);
            let digit = under.map_or(self.digit_of(cell), |j| self.cells.len() + j);
            number * self.radix(piece)
                + 2 * digit
                + usize::from(heading != self.heading(piece, false))
        })
    }

    /// The game that goes on from this state, which must have no stack of four.
    pub(super) fn game(&self, state: usize) -> Game {
        let placements = self.placements(state);
        let state = State::pack(self.pieces, |piece| placements[piece]);
        Game::from_state(self.board.clone(), state).expect("the state is on this board")
    }

    /// The game that starts in this state; `None` if it has a stack.
    pub(super) fn start(&self, state: usize) -> Option<Game> {
        let is_start = self.placements(state).iter().all(|&(_, _, height)| height == 0);
        is_start.then(|| self.game(state))
    }

    /// Passes each start in a row to `visit`, with the last piece's digit. Gives the [`digits`](Self::digits) of the
    /// other pieces, or `None` if they are stacked and so the row has no start.
    #[inline(always)]
    pub(super) fn each_start(
        &self,
        row: usize,
        mut visit: impl FnMut(usize, usize),
    ) -> Option<[(usize, bool); MAX_PIECES]> {
        let others = self.digits(row, self.pieces - 1);
        let mut taken = [false; 256];
        for &(digit, _) in &others[..self.pieces - 1] {
            if digit >= self.cells.len() || std::mem::replace(&mut taken[digit], true) {
                return None;
            }
        }
        let first = row * self.row_len();
        for offset in 0..2 * self.cells.len() {
            if !taken[offset / 2 % 256] {
                visit(first + offset, offset / 2);
            }
        }
        Some(others)
    }
}
