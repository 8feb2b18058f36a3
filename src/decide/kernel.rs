//! The vector kernel: one turn of many games at once, a game to each byte lane, with no branches.

use fearless_simd::prelude::*;

use super::frame::Frame;
use crate::game::{Board, Cell, Colour, ENDING_HEIGHT, Heading, MAX_PIECES, Rules};

/// The most lanes that any instruction set has.
pub(crate) const MAX_LANES: usize = 64;

/// A board is cut into bands of 16 cells. The last two of the 16 bands are always off the board.
const BANDS: usize = 14;
/// The red and the blue bit of each of the four colour numbers in a byte.
const RED_BITS: u8 = 0x55 * Colour::Red as u8;
const BLUE_BITS: u8 = 0x55 * Colour::Blue as u8;
/// One level of height in a tag.
const LEVEL: u8 = 0x10;
/// Pieces that a game lacks are parked from this cell on, off the board, where they cannot move.
const PARKING: Cell = 230;

/// The games in the lanes. Every field is indexed by piece, then by lane.
pub(crate) struct Kernel<S: Simd> {
    simd: S,
    /// `bands[cell / 16][cell % 4]` packs the colours of four cells that lie 4 apart.
    bands: [[S::u8s; 4]; BANDS],
    cells: [S::u8s; MAX_PIECES],
    /// What a move adds to the cell.
    steps: [S::u8s; MAX_PIECES],
    /// Height in the high half and piece index in the low, so that the least tag on a cell names
    /// its bottom piece.
    tags: [S::u8s; MAX_PIECES],
    supports: [S::u8s; MAX_PIECES],
    landings: [S::u8s; MAX_PIECES],
}

impl<S: Simd> Kernel<S> {
    pub(crate) const LANES: usize = S::u8s::LEN;

    /// Every piece is parked.
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        let zero = S::u8s::splat(simd, 0);
        let mut kernel = Self {
            simd,
            bands: [[S::u8s::splat(simd, BLUE_BITS); 4]; BANDS],
            cells: [zero; MAX_PIECES],
            steps: [S::u8s::splat(simd, 1); MAX_PIECES],
            tags: [zero; MAX_PIECES],
            supports: [zero; MAX_PIECES],
            landings: [zero; MAX_PIECES],
        };
        for index in 0..MAX_PIECES {
            kernel.cells[index] = S::u8s::splat(simd, PARKING + index as u8);
            kernel.tags[index] = S::u8s::splat(simd, index as u8);
        }
        kernel
    }

    #[inline(always)]
    pub(crate) fn load_board(&mut self, lane: usize, board: &Board) {
        for (band, cells) in self.bands.iter_mut().zip(board.numbers().as_chunks::<16>().0) {
            let [low, high] = [0, 1].map(|half| u64::from_le_bytes(cells.as_chunks().0[half]));
            let pairs = low | high << 4;
            let packed = (pairs | pairs >> 30).to_le_bytes();
            for (vector, byte) in band.iter_mut().zip(packed) {
                vector[lane] = byte;
            }
        }
    }

    /// Places the first `count` pieces of a lane as in the frame, and parks the rest.
    #[inline(always)]
    pub(super) fn load_pieces(&mut self, lane: usize, frame: &Frame, count: usize) {
        for index in 0..MAX_PIECES {
            let parked = (PARKING + index as u8, Heading::default(), 0);
            let (cell, heading, height) =
                if index < count { frame.placement(index) } else { parked };
            self.cells[index][lane] = cell;
            self.steps[index][lane] = heading.step();
            self.tags[index][lane] = height * LEVEL + index as u8;
        }
    }

    /// Sets a piece's cell, step and height in every lane.
    #[inline(always)]
    pub(crate) fn place(&mut self, index: usize, cell: S::u8s, step: S::u8s, height: S::u8s) {
        (self.cells[index], self.steps[index]) = (cell, step);
        self.tags[index] = (height << LEVEL.ilog2()) | index as u8;
    }

    /// A piece's cell, step and height in every lane.
    #[inline(always)]
    pub(crate) fn placement(&self, index: usize) -> (S::u8s, S::u8s, S::u8s) {
        (self.cells[index], self.steps[index], self.tags[index] >> LEVEL.ilog2())
    }

    /// Plays a turn of the first `count` pieces, and gives a bit for each lane whose game ended.
    /// Such a lane holds nonsense from then on.
    #[inline(always)]
    pub(crate) fn play_turn(&mut self, rules: Rules, count: usize) -> u64 {
        match (rules, count) {
            (Rules::P17780, ..=4) => self.play_movers::<4, true>(count),
            (Rules::P17780, ..=7) => self.play_movers::<7, true>(count),
            (Rules::P17780, _) => self.play_movers::<MAX_PIECES, true>(count),
            (Rules::P17837, ..=4) => self.play_movers::<4, false>(count),
            (Rules::P17837, ..=7) => self.play_movers::<7, false>(count),
            (Rules::P17837, _) => self.play_movers::<MAX_PIECES, false>(count),
        }
    }

    #[inline(always)]
    fn play_movers<const PIECES: usize, const BOTTOM_ONLY: bool>(&mut self, count: usize) -> u64 {
        let mut tallest = self.splat(0);
        for mover in 0..count.min(PIECES) {
            tallest = tallest.max(self.play_move::<PIECES, BOTTOM_ONLY>(mover));
        }
        tallest.simd_ge(self.splat(ENDING_HEIGHT * LEVEL)).to_bitmask()
    }

    /// Plays one piece, and gives the height of the stack that it made, in [`LEVEL`]s.
    #[inline(always)]
    fn play_move<const PIECES: usize, const BOTTOM_ONLY: bool>(&mut self, mover: usize) -> S::u8s {
        let (from, step, tag) = (self.cells[mover], self.steps[mover], self.tags[mover]);
        let (zero, level) = (self.splat(0), self.splat(LEVEL));

        let (ahead, behind) = (from + step, from - step);
        let (colour_ahead, colour_behind) = self.neighbour_colours(ahead, behind);
        let mut bounces = self.has(colour_ahead, BLUE_BITS);
        let colour = bounces.select(colour_behind, colour_ahead);
        let to = bounces.select(behind, ahead);
        let mut moves = (colour & BLUE_BITS).simd_eq(zero);
        if BOTTOM_ONLY {
            bounces &= tag.simd_lt(level);
            moves &= tag.simd_lt(level);
        }
        self.steps[mover] = bounces.select(zero - step, step);
        self.landings[mover] = moves.select(to, from);

        let (mut top, mut bottom, mut waiting) = (tag, tag, zero);
        for other in 0..PIECES {
            let shares = self.cells[other].simd_eq(from);
            top = shares.select(top.max(self.tags[other]), top);
            if !BOTTOM_ONLY {
                bottom = shares.select(bottom.min(self.tags[other]), bottom);
            }
            waiting = self.cells[other].simd_eq(to).select(waiting + level, waiting);
        }
        self.supports[mover] = bottom;

        // A height h becomes waiting + (h - lowest), or on red waiting + (top - h). Flipping the
        // bits of h makes it -1 - h, so both are a flip and a shift.
        let (top, lowest) = (top & !(LEVEL - 1), tag & !(LEVEL - 1));
        let red = self.has(colour, RED_BITS);
        let flip = red.select(self.splat(!(LEVEL - 1)), zero);
        let shift = waiting + red.select(top + level, zero - lowest);
        let leaving = moves.select(from, self.splat(Cell::MAX));
        for other in 0..PIECES {
            let mut carried = self.cells[other].simd_eq(leaving);
            if !BOTTOM_ONLY {
                carried &= self.tags[other].simd_ge(tag);
            }
            self.cells[other] = carried.select(to, self.cells[other]);
            self.tags[other] = carried.select((self.tags[other] ^ flip) + shift, self.tags[other]);
        }
        moves.select(waiting + top + level - lowest, zero)
    }

    /// The colours of two cells on either side of one, each somewhere within its byte.
    ///
    /// They lie 2 or 30 apart, so they agree in bit 0 and differ in bit 1, and each needs only
    /// half of every band.
    #[inline(always)]
    fn neighbour_colours(&self, ahead: S::u8s, behind: S::u8s) -> (S::u8s, S::u8s) {
        let (odd, swapped) = (self.has(ahead, 1), self.has(ahead, 2));
        let first = self.colour::<0>(swapped.select(behind, ahead), odd);
        let second = self.colour::<2>(swapped.select(ahead, behind), odd);
        (swapped.select(second, first), swapped.select(first, second))
    }

    /// Picks each lane's band by a tree of blends, for cells that are `HALF` or `HALF + 1` mod 4.
    #[inline(always)]
    fn colour<const HALF: usize>(&self, cell: S::u8s, odd: S::mask8s) -> S::u8s {
        let mut choices = [self.splat(BLUE_BITS); 16];
        for (choice, band) in choices.iter_mut().zip(&self.bands) {
            *choice = odd.select(band[HALF + 1], band[HALF]);
        }
        for (bit, left) in [(0x10, 8), (0x20, 4), (0x40, 2), (0x80, 1)] {
            let upper = self.has(cell, bit);
            for pair in 0..left {
                choices[pair] = upper.select(choices[2 * pair + 1], choices[2 * pair]);
            }
        }
        let fields = <S::u8s as SimdBase<S>>::Block::from_slice(
            self.simd,
            &[3, 3, 3, 3, 12, 12, 12, 12, 48, 48, 48, 48, 192, 192, 192, 192],
        );
        choices[0] & S::u8s::block_splat(fields).swizzle_dyn_within_blocks(cell & 15)
    }

    /// The bits of a piece's [`Heading`], at the top of each byte.
    #[inline(always)]
    fn heading_bits(&self, index: usize) -> S::u8s {
        let step = self.steps[index];
        self.has(step, 2).select((step & 0x80) | 0x40, step & 0x80)
    }

    /// Writes the turn just played as one frame for each lane.
    #[inline(always)]
    pub(super) fn record(&self, frames: &mut [Frame; MAX_LANES]) {
        let mut rows = [self.splat(0); Frame::BYTES];
        for index in 0..MAX_PIECES {
            let support = self.supports[index] & Frame::SUPPORT_BITS;
            let height = self.tags[index] & Frame::HEIGHT_BITS;
            rows[Frame::CELLS + index] = self.cells[index];
            rows[Frame::MARKS + index] = self.heading_bits(index) | height | support;
            rows[Frame::LANDINGS + index] = self.landings[index];
        }
        // Five perfect shuffles transpose 32 rows.
        let rows = shuffle::<S>(shuffle::<S>(shuffle::<S>(shuffle::<S>(shuffle::<S>(rows)))));
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(frames);
        for (row, bytes) in rows.iter().zip(bytes.chunks_exact_mut(Self::LANES)) {
            row.store_slice(bytes);
        }
    }

    #[inline(always)]
    fn splat(&self, byte: u8) -> S::u8s {
        S::u8s::splat(self.simd, byte)
    }

    #[inline(always)]
    fn has(&self, vector: S::u8s, bits: u8) -> S::mask8s {
        (vector & bits).simd_ne(self.splat(0))
    }
}

/// Interleaves the bytes of the first half of the rows with those of the second.
#[inline(always)]
fn shuffle<S: Simd>(rows: [S::u8s; Frame::BYTES]) -> [S::u8s; Frame::BYTES] {
    let mut shuffled = rows;
    for row in 0..Frame::BYTES / 2 {
        (shuffled[2 * row], shuffled[2 * row + 1]) =
            rows[row].interleave(rows[row + Frame::BYTES / 2]);
    }
    shuffled
}
