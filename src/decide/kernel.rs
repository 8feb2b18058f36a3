//! The vector kernel: one turn of many games at once, a game to each byte lane, with no branches.
//!
//! A lane has no list of the pieces on a cell, so a move compares every piece with the mover:
//!
//! ```text
//! for mover in pieces:
//!     look up the colours ahead of it and behind it (boards.rs)
//!     to = the cell ahead, or the one behind if that is blue, or its own if both are
//!     carried = the pieces on its cell that are not below it
//!     waiting = the number of pieces on `to`
//!     for piece in carried:
//!         cell = to
//!         height = waiting + its place among the carried, counted from the top on red
//!     the game ends if waiting + carried is 4 or more
//! ```

use fearless_simd::prelude::*;

use super::boards::{BLUE_BITS, LaneBoards, RED_BITS};
use super::frame::{Frame, HEIGHT_BITS, WIDE};
use crate::game::{Board, Cell, ENDING_HEIGHT, Game, Heading, MAX_PIECES, Rules};

/// The most lanes that any instruction set has.
pub(crate) const MAX_LANES: usize = 64;

/// One level of height in a tag.
const LEVEL: u8 = 0x10;
/// The tag of piece 1 at the bottom of a stack. It keeps every tag well above zero, which then
/// can stand for a piece that is elsewhere.
const GROUND: u8 = 0x40;
/// The bits of a tag that hold the piece's index.
const INDEX_BITS: u8 = LEVEL - 1;
/// Pieces that a game lacks are parked from this cell on, off the board, where they cannot move.
const PARKING: Cell = 230;

/// The games in the lanes. The fields for pieces are indexed by piece, then by lane.
pub(crate) struct Kernel<S: Simd> {
    simd: S,
    boards: LaneBoards<S>,
    cells: [S::u8s; MAX_PIECES],
    /// What a move adds to the cell.
    steps: [S::u8s; MAX_PIECES],
    /// [`GROUND`], plus a [`LEVEL`] for each piece below, plus the piece's index.
    tags: [S::u8s; MAX_PIECES],
    /// As in a [`Frame`], but with other bits above the index.
    supports: [S::u8s; MAX_PIECES],
    landings: [S::u8s; MAX_PIECES],
}

impl<S: Simd> Kernel<S> {
    pub(crate) const LANES: usize = S::u8s::LEN;

    /// A kernel for boards up to this size, with every piece parked.
    #[inline(always)]
    pub(crate) fn new(simd: S, largest_size: usize) -> Self {
        let zero = S::u8s::splat(simd, 0);
        let mut kernel = Self {
            simd,
            boards: LaneBoards::new(simd, largest_size),
            cells: [zero; MAX_PIECES],
            steps: [zero; MAX_PIECES],
            tags: [zero; MAX_PIECES],
            supports: [zero; MAX_PIECES],
            landings: [zero; MAX_PIECES],
        };
        for index in 0..MAX_PIECES {
            kernel.place(index, zero + (PARKING + index as u8), zero + 1, zero);
        }
        kernel
    }

    #[inline(always)]
    pub(crate) fn load_board(&mut self, lane: usize, board: &Board) {
        self.boards.load(lane, board);
    }

    /// Puts a game's start in a lane, and parks the pieces that it lacks.
    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, game: &Game) {
        self.load_board(lane, game.board());
        for index in 0..MAX_PIECES {
            let parked = (PARKING + index as u8, Heading::default(), 0);
            let (cell, heading, height) =
                if index < game.piece_count() { game.placement(index) } else { parked };
            self.cells[index][lane] = cell;
            self.steps[index][lane] = heading.step();
            self.tags[index][lane] = GROUND + height * LEVEL + index as u8;
        }
    }

    /// Sets a piece's cell, step and height in every lane.
    #[inline(always)]
    pub(crate) fn place(&mut self, index: usize, cell: S::u8s, step: S::u8s, height: S::u8s) {
        (self.cells[index], self.steps[index]) = (cell, step);
        self.tags[index] = (height << LEVEL.ilog2()) + (GROUND + index as u8);
    }

    /// A piece's cell, step and height in every lane.
    #[inline(always)]
    pub(crate) fn placement(&self, index: usize) -> (S::u8s, S::u8s, S::u8s) {
        (self.cells[index], self.steps[index], (self.tags[index] - GROUND) >> LEVEL.ilog2())
    }

    /// Plays a turn of the first `count` pieces, and gives a bit for each lane whose game ended.
    /// Such a lane holds nonsense from then on.
    #[inline(never)]
    pub(crate) fn play_turn(&mut self, rules: Rules, count: usize) -> u64 {
        self.simd.vectorize(
            #[inline(always)]
            || match rules {
                Rules::P17780 => self.play_turn_of::<true>(count),
                Rules::P17837 => self.play_turn_of::<false>(count),
            },
        )
    }

    /// With the number of pieces a constant, the loops over them unroll.
    #[inline(always)]
    fn play_turn_of<const BOTTOM_ONLY: bool>(&mut self, count: usize) -> u64 {
        match count {
            ..=4 => self.play_moves::<4, BOTTOM_ONLY>(),
            5 => self.play_moves::<5, BOTTOM_ONLY>(),
            6 => self.play_moves::<6, BOTTOM_ONLY>(),
            7 | 8 => self.play_moves::<8, BOTTOM_ONLY>(),
            _ => self.play_moves::<MAX_PIECES, BOTTOM_ONLY>(),
        }
    }

    /// Each move shifts `cells` and `tags` down by one, with the mover going from first to last.
    /// So every move is the same code, and a whole turn restores the order.
    #[inline(always)]
    fn play_moves<const PIECES: usize, const BOTTOM_ONLY: bool>(&mut self) -> u64 {
        let zero = self.splat(0);
        let mut highest = zero;
        // A mover's colours take long to arrive. With many pieces they are asked for during the move
        // before; with few, keeping them meanwhile costs more than that gains.
        let looks_early = PIECES > 5;
        let (mut ahead, mut behind) = self.boards.around(self.cells[0], self.steps[0]);
        for mover in 0..PIECES {
            let (from, tag, step) = (self.cells[0], self.tags[0], self.steps[mover]);
            let goes_ahead = self.lacks(ahead, BLUE_BITS);
            let mut colour = goes_ahead.select(ahead, behind);
            let mut new_step = goes_ahead.select(step, zero - step);
            if BOTTOM_ONLY {
                let is_bottom = self.lacks(tag, HEIGHT_BITS);
                colour = is_bottom.select(colour, self.splat(BLUE_BITS));
                new_step = is_bottom.select(new_step, step);
            }
            let to = from + self.lacks(colour, BLUE_BITS).select(new_step, zero);
            (self.steps[mover], self.landings[mover]) = (new_step, to);

            let mut is_carried = self.cells[1].simd_eq(from);
            if !BOTTOM_ONLY {
                is_carried &= self.tags[1].cast_signed().simd_gt(tag.cast_signed());
            }
            let next_cell = is_carried.select(to, self.cells[1]);
            if looks_early && mover + 1 < PIECES {
                (ahead, behind) = self.boards.around(next_cell, self.steps[mover + 1]);
            }
            highest = highest.max(if BOTTOM_ONLY {
                self.carry_stack::<PIECES>(to, colour)
            } else {
                self.carry_those_above::<PIECES>(mover, to, colour)
            });
            if !looks_early && mover + 1 < PIECES {
                (ahead, behind) = self.boards.around(next_cell, self.steps[mover + 1]);
            }
        }
        highest.simd_ge(self.splat((ENDING_HEIGHT - 1) * LEVEL)).to_bitmask()
    }

    /// Moves the first piece's whole stack onto a cell of this colour, unless that is blue. It gives
    /// the height of the highest piece there, in [`LEVEL`]s.
    #[inline(always)]
    fn carry_stack<const PIECES: usize>(&mut self, to: S::u8s, colour: S::u8s) -> S::u8s {
        let (from, tag, zero) = (self.cells[0], self.tags[0], self.splat(0));
        let top = self.count::<PIECES>(from);
        let waiting = self.count::<PIECES>(to);

        // A height h becomes waiting + h, or on red waiting + (top - h). Flipping the bits of h
        // makes it -1 - h, so both are a flip and a shift.
        let (moves, is_white) = (self.lacks(colour, BLUE_BITS), self.lacks(colour, RED_BITS));
        let flip = is_white.select(zero, self.splat(!INDEX_BITS));
        let shift = waiting + is_white.select(zero, top + (LEVEL + 2 * GROUND));
        let shift = moves.select(shift, zero);
        for other in 1..PIECES {
            let (cell, tag) = (self.cells[other], self.tags[other]);
            let is_carried = cell.simd_eq(from);
            self.cells[other - 1] = is_carried.select(to, cell);
            self.tags[other - 1] = is_carried.select((tag ^ flip) + shift, tag);
        }
        (self.cells[PIECES - 1], self.tags[PIECES - 1]) = (to, (tag ^ flip) + shift);
        moves.select(waiting + top, zero)
    }

    /// As [`carry_stack`](Self::carry_stack), but it leaves the pieces below the first.
    #[inline(always)]
    fn carry_those_above<const PIECES: usize>(
        &mut self,
        mover: usize,
        to: S::u8s,
        colour: S::u8s,
    ) -> S::u8s {
        let (from, tag, zero) = (self.cells[0], self.tags[0], self.splat(0));
        // A piece's rank is its tag less the mover's level. It is not negative if the piece is
        // carried, just negative if it lies below, and most negative if it is elsewhere. So the
        // greatest with a sign is the top piece's, and the greatest without is the support's.
        let level = tag & !INDEX_BITS;
        let mut ranks = [tag - level; PIECES];
        let (mut top, mut support) = (ranks[0].cast_signed(), ranks[0] - level);
        for (other, rank) in ranks.iter_mut().enumerate().skip(1) {
            *rank = self.cells[other].simd_eq(from).select(self.tags[other], zero) - level;
            (top, support) = (top.max(rank.cast_signed()), support.max(*rank));
        }
        self.supports[mover] = support;
        let top = top.cast_unsigned() & !INDEX_BITS;
        let waiting = self.count::<PIECES>(to);

        let (moves, is_white) = (self.lacks(colour, BLUE_BITS), self.lacks(colour, RED_BITS));
        let flip = is_white.select(zero, self.splat(!INDEX_BITS));
        let shift = waiting + GROUND + is_white.select(zero, top + LEVEL);
        let shift = moves.select(shift, level);
        for (other, &rank) in ranks.iter().enumerate().skip(1) {
            let stays = rank.cast_signed().simd_lt(0);
            self.cells[other - 1] = stays.select(self.cells[other], to);
            self.tags[other - 1] = stays.select(self.tags[other], (rank ^ flip) + shift);
        }
        (self.cells[PIECES - 1], self.tags[PIECES - 1]) = (to, (ranks[0] ^ flip) + shift);
        moves.select(waiting + top, zero)
    }

    /// A [`LEVEL`] for each piece on this cell, other than the first.
    #[inline(always)]
    fn count<const PIECES: usize>(&self, cell: S::u8s) -> S::u8s {
        let mut count = self.splat(0);
        for other in &self.cells[1..PIECES] {
            // A comparison gives -1 where it holds.
            count -= other.simd_eq(cell).to_vector().cast_unsigned();
        }
        count << LEVEL.ilog2()
    }

    /// The turn just played, as a row for each of 16 bytes of a [`Frame`], from byte `FIRST` on.
    #[inline(always)]
    pub(super) fn frame_rows<const BYTES: usize, const FIRST: usize>(&self) -> [S::u8s; 16] {
        let (mut rows, pieces) = ([self.splat(0); WIDE], Frame::<BYTES>::PIECES);
        for index in 0..pieces {
            let step = self.steps[index];
            let heading = (step & 0x80) | ((step << 5_u32) & 0x40);
            let height = self.tags[index] & HEIGHT_BITS;
            rows[index] = self.cells[index];
            rows[pieces + index] = heading | height | (self.supports[index] & INDEX_BITS);
            rows[2 * pieces + index] = self.landings[index];
        }
        rows.as_chunks().0[FIRST / 16]
    }

    #[inline(always)]
    fn splat(&self, byte: u8) -> S::u8s {
        S::u8s::splat(self.simd, byte)
    }

    #[inline(always)]
    fn lacks(&self, vector: S::u8s, bits: u8) -> S::mask8s {
        (vector & bits).simd_eq(self.splat(0))
    }
}
