//! The search for a repeat of the whole state, in bounded memory.

use ahash::AHashMap;

use crate::engine::game::State;

/// Watches a game's states go by for one that comes again.
///
/// Up to turn `cap` it keeps them all and sees the first repeat. After that it keeps one, renewed
/// whenever the turn doubles (Brent's method), and sees a later repeat of the least period.
pub(super) struct Repeats {
    turns: AHashMap<State, u32>,
    cap: u64,
    mark: Option<(State, u64)>,
}

/// A state that came again.
pub(super) struct Repeat {
    pub(super) period: u64,
    /// The tail is known only if the table saw the repeat, and not Brent's method.
    pub(super) tail: Option<u64>,
}

impl Repeats {
    /// `cap` is a power of two that fits 32 bits.
    pub(super) fn new(cap: u64) -> Self {
        Self { turns: AHashMap::new(), cap, mark: None }
    }

    pub(super) fn clear(&mut self) {
        // Clearing a table costs its capacity, so one long game must not slow down all later ones.
        if self.turns.capacity() > 4096 {
            self.turns = AHashMap::new();
        }
        self.turns.clear();
        self.mark = None;
    }

    #[inline]
    pub(super) fn see(&mut self, state: State, turn: u64) -> Option<Repeat> {
        if turn < self.cap {
            let tail = u64::from(self.turns.insert(state, turn as u32)?);
            return Some(Repeat { period: turn - tail, tail: Some(tail) });
        }
        match self.mark {
            Some((mark, then)) if mark == state => {
                return Some(Repeat { period: turn - then, tail: None });
            }
            _ if turn.is_power_of_two() => self.mark = Some((state, turn)),
            _ => {}
        }
        None
    }
}
