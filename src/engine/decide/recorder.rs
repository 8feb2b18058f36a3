//! Recording the kernel's turns as frames.
//!
//! A vector of the kernel holds one byte of every game, and a frame holds every byte of one game.
//! So recording a turn is a transposition.

use fearless_simd::{prelude::*, u8x16};

use super::frame::Frame;
use super::kernel::Kernel;
use super::schedule::TURNS_AT_A_TIME;
use super::simd::prefetch;
use crate::engine::game::Rules;

/// A lane's frames are written this many bytes at a time.
pub(super) const CACHE_LINE: usize = 64;

/// The latest turns of all lanes.
pub(super) struct Recorder<S: Simd, const BYTES: usize> {
    /// Block `n / 16` of `turns[turn][half][n % 16]` holds that half of the frame of lane `n`.
    turns: [[[S::u8s; 16]; 2]; TURNS_AT_A_TIME],
}

impl<S: Simd, const BYTES: usize> Recorder<S, BYTES> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { turns: [[[S::u8s::splat(simd, 0); 16]; 2]; TURNS_AT_A_TIME] }
    }

    /// Plays and records some turns, and gives for each the lanes whose games it ended.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        kernel: &mut Kernel<S>,
        rules: Rules,
        pieces: usize,
    ) -> [u64; TURNS_AT_A_TIME] {
        let mut endings = [0; TURNS_AT_A_TIME];
        for (ended, halves) in endings.iter_mut().zip(&mut self.turns) {
            *ended = kernel.play_turn(rules, pieces.min(Frame::<BYTES>::PIECES));
            halves[0] = transpose::<S>(kernel.frame_rows::<BYTES, 0>());
            if BYTES > 16 {
                halves[1] = transpose::<S>(kernel.frame_rows::<BYTES, 16>());
            }
        }
        endings
    }

    /// Writes the recorded turns of a lane at the start of `frames`.
    #[inline(always)]
    pub(super) fn copy_lane(&self, lane: usize, frames: &mut [Frame<BYTES>]) {
        let half = |number: usize| self.half(lane, number / (BYTES / 16), number % (BYTES / 16));
        let lines =
            Frame::bytes_mut(&mut frames[..TURNS_AT_A_TIME]).as_chunks_mut::<CACHE_LINE>().0;
        for (number, line) in lines.iter_mut().enumerate() {
            let pair = |first: usize| half(first).combine(half(first + 1));
            pair(4 * number).combine(pair(4 * number + 2)).store_slice(line);
        }
        // The processor cannot foresee the writes of so many lanes, and waiting for them took a
        // sixth of the time of long games.
        let coming = frames.as_ptr().wrapping_add(2 * TURNS_AT_A_TIME - 1).cast::<i8>();
        for line in 0..TURNS_AT_A_TIME * BYTES / CACHE_LINE {
            prefetch(coming.wrapping_sub(CACHE_LINE * line));
        }
    }

    /// A lane's frame of the latest turn.
    #[inline(always)]
    pub(super) fn last_frame(&self, lane: usize) -> Frame<BYTES> {
        let mut bytes = [0; BYTES];
        for (half, bytes) in bytes.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            self.half(lane, TURNS_AT_A_TIME - 1, half).store_slice(bytes);
        }
        Frame::over(&bytes)[0]
    }

    /// The first or second 16 bytes of a lane's frame of one of the recorded turns.
    #[inline(always)]
    fn half(&self, lane: usize, turn: usize, half: usize) -> u8x16<S> {
        let vector = &self.turns[turn][half][lane % 16];
        u8x16::from_slice(vector.token(), &vector.as_slice()[lane / 16 * 16..][..16])
    }
}

/// Transposes each block of 16 rows by 16 bytes, which takes four perfect shuffles.
#[inline(always)]
fn transpose<S: Simd>(rows: [S::u8s; 16]) -> [S::u8s; 16] {
    shuffle::<S>(shuffle::<S>(shuffle::<S>(shuffle::<S>(rows))))
}

/// Interleaves the bytes of the first eight rows with those of the last, in each block of 16.
#[inline(always)]
fn shuffle<S: Simd>(rows: [S::u8s; 16]) -> [S::u8s; 16] {
    let mut shuffled = rows;
    for row in 0..8 {
        shuffled[2 * row] = zip_blocks::<S, 0>(rows[row], rows[row + 8]);
        shuffled[2 * row + 1] = zip_blocks::<S, 8>(rows[row], rows[row + 8]);
    }
    shuffled
}

/// Takes bytes from `a` and `b` by turns, from byte `FIRST` of each block of 16. It compiles to one
/// instruction, where the library's `interleave`, which crosses blocks, takes two.
#[inline(always)]
fn zip_blocks<S: Simd, const FIRST: usize>(a: S::u8s, b: S::u8s) -> S::u8s {
    let simd = a.token();
    let order = S::u8s::from_fn(simd, |lane| (FIRST + lane % 16 / 2) as u8);
    let from_a = S::mask8s::from_bitmask(simd, 0x5555_5555_5555_5555);
    from_a.select(a.swizzle_dyn_within_blocks(order), b.swizzle_dyn_within_blocks(order))
}
