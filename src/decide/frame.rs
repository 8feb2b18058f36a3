//! The record of one turn, which the plain rules and the vector kernel both write.

use fearless_simd::{prelude::*, u8x16};

use crate::game::{Cell, Game, Heading, MAX_PIECES, PieceSet, Position};

/// A state, and what the proof by groups must know of the turn that led to it.
///
/// It is three runs of a byte for each piece:
/// - its cell;
/// - its mark: heading in bits 7 and 6, height in bits 5 and 4, and in the rest its *support*,
///   the bottom piece of its stack when its move came;
/// - its *landing*, the cell that it was on just after its move.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Frame([u8; Frame::BYTES]);

impl Frame {
    pub(super) const BYTES: usize = 32;
    pub(super) const CELLS: usize = 0;
    pub(super) const MARKS: usize = MAX_PIECES;
    pub(super) const LANDINGS: usize = 2 * MAX_PIECES;
    pub(super) const SUPPORT_BITS: u8 = 0x0f;
    pub(super) const HEIGHT_BITS: u8 = 0x30;

    /// State 0. No turn led to it, so its supports and landings are never read.
    #[inline(always)]
    pub(super) fn start(game: &Game) -> Self {
        let mut frame = Self::default();
        for index in 0..MAX_PIECES {
            frame.place(index, game.placement(index));
        }
        frame
    }

    /// Plays a turn and records it; `None` if it ends the game.
    #[inline(always)]
    pub(super) fn play(position: &mut Position<'_>) -> Option<Self> {
        let mut frame = Self::default();
        for mover in position.in_play().iter() {
            frame.0[Self::MARKS + mover] = position.stack(position.placement(mover).0)[0];
            let played = position.play_move(mover);
            if played.ends_game {
                return None;
            }
            frame.0[Self::LANDINGS + mover] = played.to;
        }
        for index in 0..MAX_PIECES {
            frame.place(index, position.placement(index));
        }
        Some(frame)
    }

    #[inline(always)]
    fn place(&mut self, index: usize, (cell, heading, height): (Cell, Heading, u8)) {
        self.0[Self::CELLS + index] = cell;
        self.0[Self::MARKS + index] |= heading.bits() << 6 | height << 4;
    }

    /// The cell, heading and height of the piece with this index.
    #[inline(always)]
    pub(super) fn placement(&self, index: usize) -> (Cell, Heading, u8) {
        let mark = self.0[Self::MARKS + index];
        (self.0[Self::CELLS + index], Heading::from_bits(mark >> 6), mark >> 4 & 3)
    }

    #[inline(always)]
    pub(super) fn landing(&self, index: usize) -> Cell {
        self.0[Self::LANDINGS + index]
    }

    /// The cells, a piece to a lane. Lanes past the last piece mean nothing.
    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self, simd: S) -> u8x16<S> {
        u8x16::from_slice(simd, &self.0[Self::CELLS..][..16])
    }

    /// The marks, a piece to a lane. Lanes past the last piece mean nothing.
    #[inline(always)]
    pub(super) fn marks<S: Simd>(&self, simd: S) -> u8x16<S> {
        u8x16::from_slice(simd, &self.0[Self::MARKS..][..16])
    }

    /// The landings, a piece to a lane. Lanes past the last piece mean nothing.
    #[inline(always)]
    pub(super) fn landings<S: Simd>(&self, simd: S) -> u8x16<S> {
        u8x16::from_slice(simd, &self.0[16..]).rotate_elements_left::<{ Self::LANDINGS - 16 }>()
    }

    /// The pieces whose cell, heading or height differs. Bits past the last piece mean nothing.
    #[inline(always)]
    pub(super) fn changed<S: Simd>(&self, simd: S, other: &Self) -> PieceSet {
        let cells = self.cells(simd) ^ other.cells(simd);
        let marks = (self.marks(simd) ^ other.marks(simd)) & !Self::SUPPORT_BITS;
        PieceSet((cells | marks).simd_ne(0).to_bitmask() as u16)
    }
}
