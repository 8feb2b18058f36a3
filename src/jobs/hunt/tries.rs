//! Which game of a brood to extend backwards, and with how much effort.
//!
//! Extending a game backwards finds an earlier start that leads into it, and so a longer game. A
//! mutated game is rarely the earliest such start, so its score understates its board until it has
//! been extended.

use super::island::{Candidate, Island};
use crate::engine::game::{Board, Rng};

/// Boards are hashed to this many counters. A collision only makes the hunt a little less thorough.
const COUNTERS: usize = 1 << 20;
/// So many moves in a vector lane take about four times as long as one step back.
const MOVES_PER_STEP: u64 = 64;

/// How many *tries* each board has had: how often a game on it was extended backwards.
pub(super) struct Tries {
    counters: Vec<u16>,
}

impl Tries {
    pub(super) fn new() -> Self {
        Self { counters: vec![0; COUNTERS] }
    }

    pub(super) fn note_try(&mut self, board: &Board) {
        let tries = &mut self.counters[counter(board)];
        *tries = tries.wrapping_add(1);
    }

    fn on(&self, board: &Board) -> u16 {
        self.counters[counter(board)]
    }

    /// The child with the best score for each try that its board will have had. On a
    /// board that was tried before, a score that the island holds is likely the same game again.
    pub(super) fn choose<'a>(
        &self,
        children: impl Iterator<Item = &'a Candidate>,
        island: &Island,
    ) -> Option<&'a Candidate> {
        let (mut chosen, mut best_promise) = (None, 0);
        for child in children {
            if child.score <= best_promise {
                continue;
            }
            let tries = self.on(child.game.board());
            let promise = child.score.div_ceil(u128::from(tries) + 1);
            if promise > best_promise && (tries == 0 || !island.holds(child.score)) {
                (chosen, best_promise) = (Some(child), promise);
            }
        }
        chosen
    }

    /// The steps for an extension on this board, after a brood that played so many moves. They take
    /// about a quarter as long as the brood did, and 2, 4, 8... times that on every 2nd, 4th, 8th... try.
    pub(super) fn steps(&self, board: &Board, moves: u64) -> u64 {
        let doublings = (u32::from(self.on(board)) + 1).trailing_zeros();
        (moves / MOVES_PER_STEP).saturating_mul(1 << doublings)
    }
}

/// The same on every machine, so that a seed finds the same game.
fn counter(board: &Board) -> usize {
    let words: [[u8; 8]; 32] = bytemuck::cast(*board.numbers());
    Rng::new(&words.map(u64::from_le_bytes)).below(COUNTERS)
}
