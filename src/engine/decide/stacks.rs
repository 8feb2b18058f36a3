//! Moving a stack in every lane at once.
//!
//! Each piece has a cell and a *tag*, a byte that holds its height above its index.

use fearless_simd::prelude::*;

use super::boards::{BLUE_BITS, RED_BITS};
use crate::engine::game::MAX_PIECES;

/// One level of height in a tag.
pub(super) const LEVEL: u8 = 0x10;
/// The tag of piece 1 at the bottom of a stack. It keeps every tag well above zero, which then
/// can stand for a piece that is elsewhere.
pub(super) const GROUND: u8 = 0x40;
/// The bits of a tag that hold the piece's index.
pub(super) const INDEX_BITS: u8 = LEVEL - 1;

/// Where the pieces are, indexed by piece and then by lane. The first piece is the next to move.
#[derive(Clone, Copy)]
pub(super) struct Stacks<S: Simd> {
    pub(super) cells: [S::u8s; MAX_PIECES],
    /// [`GROUND`], plus a [`LEVEL`] for each piece below, plus the piece's index.
    pub(super) tags: [S::u8s; MAX_PIECES],
}

impl<S: Simd> Stacks<S> {
    /// Moves the first piece's whole stack onto a cell of this colour, unless that is blue. It gives
    /// the height of the highest piece there, in [`LEVEL`]s.
    #[inline(always)]
    pub(super) fn carry_stack<const PIECES: usize>(
        &mut self,
        to: S::u8s,
        colour: S::u8s,
    ) -> S::u8s {
        let (from, tag, zero) = (self.cells[0], self.tags[0], self.splat(0));
        let top = self.count::<PIECES>(from);
        let waiting = self.count::<PIECES>(to);

        // A height h becomes waiting + h, or on red waiting + (top - h). Flipping the bits of h
        // makes it -1 - h, so both are a flip and a shift.
        let (moves, is_white) = (lacks::<S>(colour, BLUE_BITS), lacks::<S>(colour, RED_BITS));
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

    /// As [`carry_stack`](Self::carry_stack), but it leaves the pieces below the first. It sets
    /// `support` to the one that the first lay on.
    #[inline(always)]
    pub(super) fn carry_those_above<const PIECES: usize>(
        &mut self,
        to: S::u8s,
        colour: S::u8s,
        support: &mut S::u8s,
    ) -> S::u8s {
        let (from, tag, zero) = (self.cells[0], self.tags[0], self.splat(0));
        // A piece's rank is its tag less the mover's level. It is not negative if the piece is
        // carried, just negative if it lies below, and most negative if it is elsewhere. So the
        // greatest with a sign is the top piece's, and the greatest without is the support's.
        let level = tag & !INDEX_BITS;
        let mut ranks = [tag - level; PIECES];
        let (mut top, mut below) = (ranks[0].cast_signed(), ranks[0] - level);
        for (other, rank) in ranks.iter_mut().enumerate().skip(1) {
            *rank = self.cells[other].simd_eq(from).select(self.tags[other], zero) - level;
            (top, below) = (top.max(rank.cast_signed()), below.max(*rank));
        }
        *support = below;
        let top = top.cast_unsigned() & !INDEX_BITS;
        let waiting = self.count::<PIECES>(to);

        let (moves, is_white) = (lacks::<S>(colour, BLUE_BITS), lacks::<S>(colour, RED_BITS));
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

    #[inline(always)]
    fn splat(&self, byte: u8) -> S::u8s {
        S::u8s::splat(self.cells[0].token(), byte)
    }
}

/// The lanes that have none of these bits.
#[inline(always)]
pub(super) fn lacks<S: Simd>(vector: S::u8s, bits: u8) -> S::mask8s {
    (vector & bits).simd_eq(0)
}
