//! Searching a game's earlier frames for those in which some pieces stood as they do in its last.

use fearless_simd::{prelude::*, u8x32, u16x32};

use super::frame::Frame;
use super::partition::Partition;
use crate::engine::game::{MAX_PIECES, PieceSet};

/// Turns are compared this many at a time. Most periods are shorter.
const BLOCK: usize = 32;

/// How closely to search the frames.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// Read every frame, and miss nothing.
    Thorough,
    /// Read one frame of each block, and more only if it is like one of the latest. That misses
    /// only a loop whose first period was completed within the last block.
    Quick,
}

/// A game's frames, ready to be searched.
pub(super) struct Past<'a, const BYTES: usize> {
    pub(super) frames: &'a [Frame<BYTES>],
    care: Care,
    /// The pieces that stood as they do now 1 turn ago, 2 turns ago, and so on.
    unchanged: [u16; BLOCK],
}

impl<'a, const BYTES: usize> Past<'a, BYTES> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, frames: &'a [Frame<BYTES>], care: Care) -> Self {
        let (&now, earlier) = frames.split_last().expect("there is always a frame for the start");
        let mut unchanged = [0; BLOCK];
        for (set, frame) in unchanged.iter_mut().zip(earlier.iter().rev()) {
            *set = frame.unchanged(simd, &now).0;
        }
        Self { frames, care, unchanged }
    }

    /// The least number of turns ago, from `fewest` up, that these pieces stood as they do now.
    #[inline(always)]
    pub(super) fn last_seen<S: Simd>(
        &self,
        simd: S,
        pieces: PieceSet,
        fewest: usize,
    ) -> Option<usize> {
        if fewest <= BLOCK {
            let sets = u16x32::from_slice(simd, &self.unchanged);
            let seen = (sets & pieces.0).simd_eq(pieces.0).to_bitmask() >> (fewest - 1);
            if seen != 0 {
                return Some(fewest + seen.trailing_zeros() as usize);
            }
        }
        let (frames, last) = (self.frames, self.frames.len() - 1);
        let now = frames[last];
        // Only the frames before `end` are still to be searched.
        let mut end = last.checked_sub(BLOCK.max(fewest - 1))?;
        if self.care == Care::Quick && end > 2 * BLOCK {
            // If the frame `n` turns after a block's first is as now, then in a loop that first
            // frame is as the game was `n` turns ago.
            let mut lately = [[0; BLOCK]; MAX_PIECES];
            for piece in pieces.iter() {
                for (ago, cell) in lately[piece].iter_mut().enumerate() {
                    *cell = frames[frames.len() - BLOCK..][BLOCK - 1 - ago].placement(piece).0;
                }
            }
            while let Some(first) = end.checked_sub(BLOCK) {
                let mut alike = u32::MAX;
                for piece in pieces.iter() {
                    let cells = u8x32::from_slice(simd, &lately[piece]);
                    alike &= cells.simd_eq(frames[first].placement(piece).0).to_bitmask() as u32;
                }
                while let Some(later) = alike.checked_ilog2() {
                    let index = first + later as usize;
                    if pieces.without(frames[index].unchanged(simd, &now)).is_empty() {
                        return Some(last - index);
                    }
                    alike ^= 1 << later;
                }
                end = first;
            }
        }
        for (index, frame) in frames[..end].iter().enumerate().rev() {
            if pieces.without(frame.unchanged(simd, &now)).is_empty() {
                return Some(last - index);
            }
        }
        None
    }
}

/// The first of the frames that is on the cycle with which they end.
#[inline(always)]
pub(super) fn first_on_cycle<S: Simd, const BYTES: usize>(
    simd: S,
    frames: &[Frame<BYTES>],
    partition: &Partition,
) -> usize {
    let last = frames.len() - 1;
    let (mut first, mut span) = (0, last);
    // Once on the cycle, a game stays there, so this can be a binary search.
    while span > 1 {
        let probe = first + span / 2 - 1;
        let mut changed = 0;
        for group in partition.groups() {
            let in_phase = &frames[last - ((last - probe) as u32 % group.period as u32) as usize];
            changed |= group.members.without(frames[probe].unchanged(simd, in_phase)).0;
        }
        first = std::hint::select_unpredictable(changed != 0, probe + 1, first);
        span -= span / 2;
    }
    first
}
