//! A board for each lane, and the lookup of a different cell in each.
//!
//! Vector instructions cannot index a table of each lane's own. So the boards are packed four cells
//! to a byte, and a tree of blends picks each lane's byte, by one bit of the cell at each level.

use fearless_simd::prelude::*;

use crate::engine::game::{Board, Colour};

/// The red and the blue bit of each of the four colour numbers in a byte.
pub(super) const RED_BITS: u8 = 0x55 * Colour::Red as u8;
pub(super) const BLUE_BITS: u8 = 0x55 * Colour::Blue as u8;

pub(super) struct LaneBoards<S: Simd> {
    /// `colours[cell / 64][cell / 16 % 4][cell % 4]` packs four cells that lie 4 apart.
    colours: [[[S::u8s; 4]; 4]; 4],
    /// How many runs of 64 cells the largest board reaches into. The rest are all blue.
    quarters: usize,
}

impl<S: Simd> LaneBoards<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, largest_size: usize) -> Self {
        Self {
            colours: [[[S::u8s::splat(simd, BLUE_BITS); 4]; 4]; 4],
            quarters: usize::from(Board::cell(largest_size, largest_size)) / 64 + 1,
        }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, board: &Board) {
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

    /// The colours ahead of a cell and behind it, each somewhere within its byte.
    ///
    /// The two lie 2 or 30 apart, so they agree in bit 0 and differ in bit 1, and each needs only
    /// half of the board.
    #[inline(always)]
    pub(super) fn around(&self, cell: S::u8s, step: S::u8s) -> (S::u8s, S::u8s) {
        let (ahead, behind) = (cell + step, cell - step);
        let (odd, swapped) = (has_bit::<S>(ahead, 0), has_bit::<S>(ahead, 1));
        let first = self.colour::<0>(swapped.select(behind, ahead), odd);
        let second = self.colour::<2>(swapped.select(ahead, behind), odd);
        (swapped.select(second, first), swapped.select(first, second))
    }

    /// The colours of cells that are `HALF` or `HALF + 1` modulo 4.
    #[inline(always)]
    fn colour<const HALF: usize>(&self, cell: S::u8s, odd: S::mask8s) -> S::u8s {
        // If the optimiser could see that the boards never change, it would copy them every turn.
        let colours = std::hint::black_box(&self.colours);
        let mut quarters = [S::u8s::splat(cell.token(), BLUE_BITS); 4];
        let (bit_4, bit_5) = (has_bit::<S>(cell, 4), has_bit::<S>(cell, 5));
        // A build for tests does not inline `zip`, and each call would spill every vector to memory.
        for quarter in 0..4 {
            if quarter < self.quarters {
                let mut four = [cell; 4];
                for run in 0..4 {
                    let vectors = &colours[quarter][run];
                    four[run] = odd.select(vectors[HALF + 1], vectors[HALF]);
                }
                quarters[quarter] = pick::<S>(four, bit_4, bit_5);
            }
        }
        let fields = [3, 3, 3, 3, 12, 12, 12, 12, 48, 48, 48, 48, 192, 192, 192, 192];
        let fields = S::u8s::block_splat(fields.simd_into(cell.token()));
        pick::<S>(quarters, has_bit::<S>(cell, 6), has_bit::<S>(cell, 7))
            & fields.swizzle_dyn_within_blocks(cell & 15)
    }
}

/// The one of four that two bits name.
#[inline(always)]
fn pick<S: Simd>(four: [S::u8s; 4], low: S::mask8s, high: S::mask8s) -> S::u8s {
    high.select(low.select(four[3], four[2]), low.select(four[1], four[0]))
}

/// The bit is shifted into the sign, which is all that a blend reads on x86.
#[inline(always)]
fn has_bit<S: Simd>(vector: S::u8s, bit: u32) -> S::mask8s {
    (vector << (7 - bit)).cast_signed().simd_lt(0)
}
