//! The vector kernel: one turn of many games at once, a game to each byte lane, with no branches.
//!
//! A lane has no list of the pieces on a cell, so a move compares every piece with the mover:
//!
//! ```text
//! for mover in pieces:
//!     look up the colours ahead of it and behind it, by a tree of blends over the board
//!     to = the cell ahead, or the one behind if that is blue, or its own if both are
//!     carried = the pieces on its cell that are not below it
//!     waiting = the number of pieces on `to`
//!     for piece in carried:
//!         cell = to
//!         height = waiting + its place among the carried, counted from the top on red
//!     the game ends if waiting + carried is 4 or more
//! ```

use fearless_simd::prelude::*;

use super::frame::{Frame, HEIGHT_BITS, WIDE};
use crate::game::{Board, Cell, Colour, ENDING_HEIGHT, Game, Heading, MAX_PIECES, Rules};

/// The most lanes that any instruction set has.
pub(crate) const MAX_LANES: usize = 64;

/// The red and the blue bit of each of the four colour numbers in a byte.
const RED_BITS: u8 = 0x55 * Colour::Red as u8;
const BLUE_BITS: u8 = 0x55 * Colour::Blue as u8;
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
    /// `colours[cell / 64][cell / 16 % 4][cell % 4]` packs the colours of four cells that lie 4 apart.
    colours: [[[S::u8s; 4]; 4]; 4],
    /// How many runs of 64 cells the largest board reaches into. The rest are never looked at.
    quarters: usize,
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
            colours: [[[zero + BLUE_BITS; 4]; 4]; 4],
            quarters: usize::from(Board::cell(largest_size, largest_size)) / 64 + 1,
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
        let quarters = self.colours.iter_mut().zip(board.numbers().as_chunks::<64>().0);
        for (quarter, cells) in quarters.take(self.quarters) {
            for (vectors, cells) in quarter.iter_mut().zip(cells.as_chunks::<16>().0) {
                let [low, high] = [0, 1].map(|half| u64::from_le_bytes(cells.as_chunks().0[half]));
                let pairs = low | high << 4;
                let packed = (pairs | pairs >> 30).to_le_bytes();
                for (vector, byte) in vectors.iter_mut().zip(packed) {
                    vector[lane] = byte;
                }
            }
        }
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

    #[inline(always)]
    fn play_moves<const PIECES: usize, const BOTTOM_ONLY: bool>(&mut self) -> u64 {
        let mut highest = self.splat(0);
        let mut colours = self.neighbour_colours(self.cells[0], self.steps[0]);
        for mover in 0..PIECES {
            highest = highest.max(self.play_move::<PIECES, BOTTOM_ONLY>(mover, &mut colours));
        }
        highest.simd_ge(self.splat((ENDING_HEIGHT - 1) * LEVEL)).to_bitmask()
    }

    /// Plays one piece, and gives the height of the top of the stack that it made, in [`LEVEL`]s.
    ///
    /// Each move shifts `cells` and `tags` down by one, with the mover going from first to last.
    /// So every move is the same code, and a whole turn restores the order.
    #[inline(always)]
    fn play_move<const PIECES: usize, const BOTTOM_ONLY: bool>(
        &mut self,
        mover: usize,
        colours: &mut (S::u8s, S::u8s),
    ) -> S::u8s {
        let (from, tag, step) = (self.cells[0], self.tags[0], self.steps[mover]);
        let zero = self.splat(0);

        let (colour_ahead, colour_behind) = *colours;
        let goes_ahead = self.lacks(colour_ahead, BLUE_BITS);
        let mut colour = goes_ahead.select(colour_ahead, colour_behind);
        let mut new_step = goes_ahead.select(step, zero - step);
        if BOTTOM_ONLY {
            let is_bottom = self.lacks(tag, HEIGHT_BITS);
            colour = is_bottom.select(colour, self.splat(BLUE_BITS));
            new_step = is_bottom.select(new_step, step);
        }
        let moves = self.lacks(colour, BLUE_BITS);
        let to = from + moves.select(new_step, zero);
        (self.steps[mover], self.landings[mover]) = (new_step, to);

        // The next mover's colours take long to arrive, so the rest of this move overlaps them.
        if mover + 1 < PIECES {
            let mut is_carried = self.cells[1].simd_eq(from);
            if !BOTTOM_ONLY {
                is_carried &= self.tags[1].cast_signed().simd_gt(tag.cast_signed());
            }
            *colours =
                self.neighbour_colours(is_carried.select(to, self.cells[1]), self.steps[mover + 1]);
        }

        // A piece's rank is its tag less the mover's level: not negative if it is carried, just
        // negative if it lies below, and most negative if it is elsewhere.
        let level = if BOTTOM_ONLY { zero } else { tag & !INDEX_BITS };
        let mut ranks = [tag - level; PIECES];
        let (mut top, mut support) = (ranks[0].cast_signed(), ranks[0] - level);
        let (mut waiting, mut riders) = (zero, zero);
        for other in 1..PIECES {
            let shares = self.cells[other].simd_eq(from);
            waiting -= self.bytes(self.cells[other].simd_eq(to));
            if BOTTOM_ONLY {
                riders -= self.bytes(shares);
                ranks[other] = self.tags[other];
            } else {
                ranks[other] = (self.bytes(shares) & self.tags[other]) - level;
                top = top.max(ranks[other].cast_signed());
                support = support.max(ranks[other]);
            }
        }
        let top =
            if BOTTOM_ONLY { riders << LEVEL.ilog2() } else { top.cast_unsigned() & !INDEX_BITS };
        if !BOTTOM_ONLY {
            self.supports[mover] = support;
        }

        // A rank r becomes waiting + r, or on red waiting + (top - r). Flipping the bits of r
        // makes it -1 - r, so both are a flip and a shift.
        let waiting = waiting << LEVEL.ilog2();
        let keeps_order = self.lacks(colour, RED_BITS);
        let flip = keeps_order.select(zero, self.splat(!INDEX_BITS));
        let (white, red) = if BOTTOM_ONLY { (0, 2 * GROUND) } else { (GROUND, GROUND) };
        let lift = keeps_order.select(zero + white, top + (red + LEVEL));
        let shift = moves.select(waiting + lift, level);
        for other in 1..PIECES {
            let (cell, tag) = (self.cells[other], self.tags[other]);
            let moved = (ranks[other] ^ flip) + shift;
            (self.cells[other - 1], self.tags[other - 1]) = if BOTTOM_ONLY {
                let is_carried = cell.simd_eq(from);
                (is_carried.select(to, cell), is_carried.select(moved, tag))
            } else {
                let stays = self.has_bit(ranks[other], 7);
                (stays.select(cell, to), stays.select(tag, moved))
            };
        }
        (self.cells[PIECES - 1], self.tags[PIECES - 1]) = (to, (ranks[0] ^ flip) + shift);
        moves.select(waiting + top, zero)
    }

    /// The colours ahead of a cell and behind it, each somewhere within its byte.
    ///
    /// The two lie 2 or 30 apart, so they agree in bit 0 and differ in bit 1, and each needs only
    /// half of the board.
    #[inline(always)]
    fn neighbour_colours(&self, cell: S::u8s, step: S::u8s) -> (S::u8s, S::u8s) {
        let (ahead, behind) = (cell + step, cell - step);
        let (odd, swapped) = (self.has_bit(ahead, 0), self.has_bit(ahead, 1));
        let first = self.colour::<0>(swapped.select(behind, ahead), odd);
        let second = self.colour::<2>(swapped.select(ahead, behind), odd);
        (swapped.select(second, first), swapped.select(first, second))
    }

    /// Picks each lane's byte by a tree of blends, for cells that are `HALF` or `HALF + 1` mod 4.
    #[inline(always)]
    fn colour<const HALF: usize>(&self, cell: S::u8s, odd: S::mask8s) -> S::u8s {
        // If the optimiser could see that the board never changes, it would copy it every turn.
        let colours = std::hint::black_box(&self.colours);
        let (bit_4, bit_5) = (self.has_bit(cell, 4), self.has_bit(cell, 5));
        let mut quarters = [self.splat(BLUE_BITS); 4];
        for (number, (choice, quarter)) in quarters.iter_mut().zip(colours).enumerate() {
            if number < self.quarters {
                let mut four = [cell; 4];
                for (choice, vectors) in four.iter_mut().zip(quarter) {
                    *choice = odd.select(vectors[HALF + 1], vectors[HALF]);
                }
                *choice = pick::<S>(four, bit_4, bit_5);
            }
        }
        let fields = [3, 3, 3, 3, 12, 12, 12, 12, 48, 48, 48, 48, 192, 192, 192, 192];
        let fields = S::u8s::block_splat(fields.simd_into(self.simd));
        pick::<S>(quarters, self.has_bit(cell, 6), self.has_bit(cell, 7))
            & fields.swizzle_dyn_within_blocks(cell & 15)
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

    #[inline(always)]
    fn has_bit(&self, vector: S::u8s, bit: u32) -> S::mask8s {
        (vector << (7 - bit)).cast_signed().simd_lt(0)
    }

    /// 255, which is -1, where the mask is set, and 0 elsewhere.
    #[inline(always)]
    fn bytes(&self, mask: S::mask8s) -> S::u8s {
        mask.select(self.splat(u8::MAX), self.splat(0))
    }
}

/// The one of four that two bits name.
#[inline(always)]
fn pick<S: Simd>(four: [S::u8s; 4], low: S::mask8s, high: S::mask8s) -> S::u8s {
    high.select(low.select(four[3], four[2]), low.select(four[1], four[0]))
}
