//! The record of one turn, which the plain rules and the vector kernel both write.

use bytemuck::TransparentWrapper;
use fearless_simd::{prelude::*, u8x16};

use crate::engine::game::{Cell, Game, Heading, PieceSet, Position, State};

/// The bytes in a frame for up to five pieces. Games with few pieces last longest, so halving their
/// frames saves much traffic to memory.
pub(super) const NARROW: usize = 16;
/// The bytes in a frame for any game.
pub(super) const WIDE: usize = 32;

pub(super) const HEIGHT_BITS: u8 = 0x30;
const SUPPORT_BITS: u8 = 0x0f;

/// A state, and what the proof by groups must know of the turn that led to it.
///
/// It is three runs of a byte for each piece:
/// - its cell;
/// - its mark: heading in bits 7 and 6, height in bits 5 and 4, and in the rest its *support*,
///   the piece that it lay on when its move came, or itself. Only 17837 needs supports;
/// - its *landing*, the cell that it was on just after its move.
///
/// The methods that give vectors put a piece in each lane. Lanes past the last mean nothing.
#[derive(Clone, Copy, Debug, TransparentWrapper)]
#[repr(transparent)]
pub(super) struct Frame<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Frame<BYTES> {
    /// The most pieces that a frame of this size holds.
    pub(super) const PIECES: usize = BYTES / 3;
    const MARKS: usize = Self::PIECES;
    const LANDINGS: usize = 2 * Self::PIECES;

    /// Views a buffer of bytes as frames.
    #[inline(always)]
    pub(super) fn over(memory: &[u8]) -> &[Self] {
        Self::wrap_slice(memory.as_chunks().0)
    }

    #[inline(always)]
    pub(super) fn over_mut(memory: &mut [u8]) -> &mut [Self] {
        Self::wrap_slice_mut(memory.as_chunks_mut().0)
    }

    #[inline(always)]
    pub(super) fn bytes_mut(frames: &mut [Self]) -> &mut [u8] {
        Self::peel_slice_mut(frames).as_flattened_mut()
    }

    /// State 0. No turn led to it, so its supports and landings are never read.
    #[inline(always)]
    pub(super) fn start(game: &Game) -> Self {
        let mut frame = Self([0; BYTES]);
        for index in 0..Self::PIECES {
            frame.place(index, game.placement(index));
        }
        frame
    }

    /// Plays a turn and records it; `None` if it ends the game.
    #[inline(always)]
    pub(super) fn play(position: &mut Position<'_>) -> Option<Self> {
        let mut frame = Self([0; BYTES]);
        for mover in position.in_play().iter() {
            let (cell, _, height) = position.placement(mover);
            frame.0[Self::MARKS + mover] = position.stack(cell)[height.saturating_sub(1) as usize];
            let played = position.play_move(mover);
            if played.ends_game {
                return None;
            }
            frame.0[Self::LANDINGS + mover] = played.to;
        }
        for index in 0..Self::PIECES {
            frame.place(index, position.placement(index));
        }
        Some(frame)
    }

    #[inline(always)]
    fn place(&mut self, index: usize, (cell, heading, height): (Cell, Heading, u8)) {
        self.0[index] = cell;
        self.0[Self::MARKS + index] |= heading.bits() << 6 | height << 4;
    }

    /// The cell, heading and height of the piece with this index.
    #[inline(always)]
    pub(super) fn placement(&self, index: usize) -> (Cell, Heading, u8) {
        let mark = self.0[Self::MARKS + index];
        (self.0[index], Heading::from_bits(mark >> 6), mark >> 4 & 3)
    }

    pub(super) fn state(&self, piece_count: usize) -> State {
        State::pack(piece_count, |index| self.placement(index))
    }

    #[inline(always)]
    pub(super) fn landing(&self, index: usize) -> Cell {
        self.0[Self::LANDINGS + index]
    }

    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self, simd: S) -> u8x16<S> {
        self.run(simd, 0)
    }

    #[inline(always)]
    pub(super) fn supports<S: Simd>(&self, simd: S) -> u8x16<S> {
        self.run(simd, Self::MARKS) & SUPPORT_BITS
    }

    #[inline(always)]
    pub(super) fn landings<S: Simd>(&self, simd: S) -> u8x16<S> {
        self.run(simd, Self::LANDINGS)
    }

    /// The pieces that lie on another.
    #[inline(always)]
    pub(super) fn raised<S: Simd>(&self, simd: S) -> PieceSet {
        PieceSet((self.run(simd, Self::MARKS) & HEIGHT_BITS).simd_ne(0).to_bitmask() as u16)
    }

    /// The pieces whose cell, heading and height are the same in both.
    #[inline(always)]
    pub(super) fn unchanged<S: Simd>(&self, simd: S, other: &Self) -> PieceSet {
        let cells = self.cells(simd) ^ other.cells(simd);
        let marks = (self.run(simd, Self::MARKS) ^ other.run(simd, Self::MARKS)) & !SUPPORT_BITS;
        PieceSet((cells | marks).simd_eq(0).to_bitmask() as u16)
    }

    /// The frame's bytes from `offset` on, in a vector.
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, offset: usize) -> u8x16<S> {
        let first = offset.min(BYTES - 16);
        let order = u8x16::from_fn(simd, |lane| ((lane + offset - first) % 16) as u8);
        u8x16::from_slice(simd, &self.0[first..][..16]).swizzle_dyn_within_blocks(order)
    }
}
