//! The game in one lane, and what is kept of its past.
//!
//! A young game keeps a frame for every turn. Most turns of a long game are never looked at again,
//! so it keeps only snapshots, and a short window of frames before each attempt at a proof.

use bytemuck::{Pod, Zeroable};

use super::frame::Frame;
use super::recorder::CACHE_LINE;
use super::snapshots::{SPACING, Snapshots};
use crate::engine::game::Game;

/// One lane's game. The buffers grow as they are needed, and pass from game to game.
#[derive(Default)]
pub(super) struct Lane {
    /// The game's index among those being decided.
    pub(super) game: usize,
    /// How many turns have been played.
    pub(super) turn: usize,
    /// The turn of the first frame, which is 0 while the game is young. It lies ahead while a long
    /// game is between two windows.
    pub(super) first: usize,
    /// The turn of the next snapshot or attempt.
    pub(super) due_at: usize,
    pub(super) attempt_at: usize,
    /// These are a long game's only. While a game is young, they are left over from an earlier one.
    pub(super) snapshots: Snapshots,
    buffer: Vec<CacheLine>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; CACHE_LINE]);

impl Lane {
    #[inline(always)]
    pub(super) fn start<const BYTES: usize>(
        &mut self,
        index: usize,
        game: &Game,
        attempt_at: usize,
    ) {
        (self.game, self.turn, self.first) = (index, 0, 0);
        self.keep_all_until::<BYTES>(attempt_at);
        self.frames::<BYTES>()[0] = Frame::start(game);
    }

    pub(super) fn is_long(&self) -> bool {
        self.first > 0
    }

    /// Plans a young game's next attempt.
    #[inline(always)]
    pub(super) fn keep_all_until<const BYTES: usize>(&mut self, attempt_at: usize) {
        (self.due_at, self.attempt_at) = (attempt_at, attempt_at);
        self.grow_buffer::<BYTES>();
    }

    /// Plans a long game's next attempt, with a window of about so many turns before it.
    pub(super) fn keep_window<const BYTES: usize>(&mut self, game: &Game, at: usize, turns: usize) {
        if !self.is_long() {
            self.snapshots.clear();
            for turn in (SPACING..=self.turn).step_by(SPACING) {
                let frame = self.frames::<BYTES>()[turn];
                self.snapshots.push(&frame, game.piece_count());
            }
        }
        // The next window may begin with the present frame.
        let present = self.turn - self.first;
        self.frames::<BYTES>().copy_within(present..=present, 0);
        self.attempt_at = at.next_multiple_of(SPACING);
        self.first = (self.attempt_at - turns.next_multiple_of(SPACING)).max(self.turn);
        self.due_at = (self.turn + 1).next_multiple_of(SPACING);
        self.grow_buffer::<BYTES>();
    }

    /// Keeps the present frame of a long game that is due as a snapshot.
    pub(super) fn add_snapshot<const BYTES: usize>(&mut self, game: &Game, frame: Frame<BYTES>) {
        self.snapshots.push(&frame, game.piece_count());
        self.due_at += SPACING;
        if self.turn == self.first {
            self.frames()[0] = frame;
        }
    }

    /// The space for the frames of the coming turns, if they are to be kept.
    #[inline(always)]
    pub(super) fn coming_frames<const BYTES: usize>(&mut self) -> Option<&mut [Frame<BYTES>]> {
        let present = self.turn.checked_sub(self.first)?;
        Some(&mut self.frames()[present + 1..])
    }

    /// The frames from turn `first` to the present.
    #[inline(always)]
    pub(super) fn window<const BYTES: usize>(&self) -> &[Frame<BYTES>] {
        let bytes = &bytemuck::cast_slice(&self.buffer)[CACHE_LINE - BYTES..];
        &Frame::over(bytes)[..=self.turn - self.first]
    }

    /// The first frame ends a cache line, so that the recorder writes whole lines after it.
    #[inline(always)]
    fn frames<const BYTES: usize>(&mut self) -> &mut [Frame<BYTES>] {
        Frame::over_mut(&mut bytemuck::cast_slice_mut(&mut self.buffer)[CACHE_LINE - BYTES..])
    }

    #[inline(always)]
    fn grow_buffer<const BYTES: usize>(&mut self) {
        let lines = 1 + (self.attempt_at - self.first) * BYTES / CACHE_LINE;
        if self.buffer.len() < lines {
            self.buffer.resize(lines, CacheLine::zeroed());
        }
    }
}
