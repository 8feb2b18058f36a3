//! The vector kernel: one turn of many games at once, a game to each byte lane, with no branches.
//!
//! A lane has no list of the pieces on a cell, so a move compares every piece with the mover
//! (`stacks.rs`):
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

use super::boards::{BLUE_BITS, LaneBoards};
use super::frame::{Frame, HEIGHT_BITS, WIDE};
use super::stacks::{GROUND, INDEX_BITS, LEVEL, Stacks, lacks};
use crate::engine::game::{Board, Cell, ENDING_HEIGHT, Game, Heading, MAX_PIECES, Rules};

/// The most lanes that any instruction set has.
pub(crate) const MAX_LANES: usize = 64;

/// A game may have fewer pieces than the kernel plays. The rest are parked on the cells from this
/// one on, which are off the board, so that they cannot move.
const PARKING: Cell = 230;

/// The games in the lanes. The fields for pieces are indexed by piece, then by lane.
pub(crate) struct Kernel<S: Simd> {
    simd: S,
    boards: LaneBoards<S>,
    stacks: Stacks<S>,
    /// What a move adds to the cell.
    steps: [S::u8s; MAX_PIECES],
    /// The piece that each lay on when its move came, in the bits of [`INDEX_BITS`].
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
            stacks: Stacks { cells: [zero; MAX_PIECES], tags: [zero; MAX_PIECES] },
            steps: [zero; MAX_PIECES],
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
            self.stacks.cells[index][lane] = cell;
            self.steps[index][lane] = heading.step();
            self.stacks.tags[index][lane] = GROUND + height * LEVEL + index as u8;
        }
    }

    /// Sets a piece's cell, step and height in every lane.
    #[inline(always)]
    pub(crate) fn place(&mut self, index: usize, cell: S::u8s, step: S::u8s, height: S::u8s) {
        (self.stacks.cells[index], self.steps[index]) = (cell, step);
        self.stacks.tags[index] = (height << LEVEL.ilog2()) + (GROUND + index as u8);
    }

    /// A piece's cell, step and height in every lane.
    #[inline(always)]
    pub(crate) fn placement(&self, index: usize) -> (S::u8s, S::u8s, S::u8s) {
        (
            self.stacks.cells[index],
            self.steps[index],
            (self.stacks.tags[index] - GROUND) >> LEVEL.ilog2(),
        )
    }

    /// Plays a turn of the first `count` pieces, and gives a bit for each lane whose game ended.
    /// What such a lane holds from then on means nothing.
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
        // A local copy stays in registers, but only AVX-512 has enough of them to gain by that.
        let mut copy = (Self::LANES == MAX_LANES && PIECES > 5).then_some(self.stacks);
        let stacks = copy.as_mut().unwrap_or(&mut self.stacks);
        // A mover's colours take long to arrive. With many pieces they are asked for during the move
        // before; with few, keeping them meanwhile costs more than that gains.
        let looks_early = PIECES > 5;
        let (mut ahead, mut behind) = self.boards.around(stacks.cells[0], self.steps[0]);
        for mover in 0..PIECES {
            let (from, tag, step) = (stacks.cells[0], stacks.tags[0], self.steps[mover]);
            let goes_ahead = lacks::<S>(ahead, BLUE_BITS);
            let mut colour = goes_ahead.select(ahead, behind);
            let mut new_step = goes_ahead.select(step, zero - step);
            if BOTTOM_ONLY {
                let is_bottom = lacks::<S>(tag, HEIGHT_BITS);
                colour = is_bottom.select(colour, zero + BLUE_BITS);
                new_step = is_bottom.select(new_step, step);
            }
            let to = from + lacks::<S>(colour, BLUE_BITS).select(new_step, zero);
            (self.steps[mover], self.landings[mover]) = (new_step, to);

            let mut is_carried = stacks.cells[1].simd_eq(from);
            if !BOTTOM_ONLY {
                is_carried &= stacks.tags[1].cast_signed().simd_gt(tag.cast_signed());
            }
            let next_cell = is_carried.select(to, stacks.cells[1]);
            if looks_early && mover + 1 < PIECES {
                (ahead, behind) = self.boards.around(next_cell, self.steps[mover + 1]);
            }
            highest = highest.max(if BOTTOM_ONLY {
                stacks.carry_stack::<PIECES>(to, colour)
            } else {
                stacks.carry_those_above::<PIECES>(to, colour, &mut self.supports[mover])
            });
            if !looks_early && mover + 1 < PIECES {
                (ahead, behind) = self.boards.around(next_cell, self.steps[mover + 1]);
            }
        }
        if let Some(moved) = copy {
            self.stacks = moved;
        }
        highest.simd_ge(self.splat((ENDING_HEIGHT - 1) * LEVEL)).to_bitmask()
    }

    /// The turn just played, as a row for each of 16 bytes of a [`Frame`], from byte `FIRST` on.
    #[inline(always)]
    pub(super) fn frame_rows<const BYTES: usize, const FIRST: usize>(&self) -> [S::u8s; 16] {
        let (mut rows, pieces) = ([self.splat(0); WIDE], Frame::<BYTES>::PIECES);
        for index in 0..pieces {
            let step = self.steps[index];
            let heading = (step & 0x80) | ((step << 5_u32) & 0x40);
            let height = self.stacks.tags[index] & HEIGHT_BITS;
            rows[index] = self.stacks.cells[index];
            rows[pieces + index] = heading | height | (self.supports[index] & INDEX_BITS);
            rows[2 * pieces + index] = self.landings[index];
        }
        rows.as_chunks().0[FIRST / 16]
    }

    #[inline(always)]
    fn splat(&self, byte: u8) -> S::u8s {
        S::u8s::splat(self.simd, byte)
    }
}
