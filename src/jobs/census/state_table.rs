//! The table of a unit's states, with six bytes for each.
//!
//! A state's entry first holds its successor. All threads then follow successors, and *settle* each
//! state on the way: they overwrite its entry with how it ends or loops. Two threads may settle the
//! same state at once. That is harmless, as both write the same thing.

use std::collections::TryReserveError;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32};

use ahash::AHashMap;
use rayon::prelude::*;

use super::successors::GAME_OVER;
use crate::engine::decide::prefetch;

pub(super) const BYTES_PER_STATE: u64 = 6;
/// The most states whose numbers, leaders and end turns can be told apart in one entry.
pub(super) const MAX_STATES: u32 = ENDS - LOOPS;

/// An entry below this is a successor. From here on it is this plus the cycle's leader.
const LOOPS: u32 = 1 << 31;
/// From here on an entry is [`GAME_OVER`] less the turns that are left after the next one.
const ENDS: u32 = GAME_OVER - (1 << 26);

/// A note below this is a tail. From here on it is this plus the period of a leader.
const LEADER: u16 = 0xc000;
const ON_CYCLE: u16 = u16::MAX;
/// A tail or a period that is too long for a note is kept in a map.
const LONG_TAIL: u16 = LEADER - 1;
const LONG_PERIOD: u16 = ON_CYCLE - 1;

/// How the game goes on from a settled state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Settled {
    Ends {
        turn: u32,
    },
    /// A cycle's leader is its state with the least number.
    Loops {
        leader: u32,
        tail: u32,
    },
}

pub(super) struct StateTable {
    entries: Vec<AtomicU32>,
    /// For each state that loops, its tail, or that it is on a cycle.
    notes: Vec<AtomicU16>,
    /// The tails and periods that are too long for a note.
    long: Mutex<AHashMap<u32, u32>>,
}

impl StateTable {
    pub(super) fn new(states: usize) -> Result<Self, TryReserveError> {
        let (mut entries, mut notes) = (Vec::new(), Vec::new());
        entries.try_reserve_exact(states)?;
        notes.try_reserve_exact(states)?;
        entries.par_extend((0..states).into_par_iter().map(|_| AtomicU32::new(0)));
        notes.par_extend((0..states).into_par_iter().map(|_| AtomicU16::new(0)));
        Ok(Self { entries, notes, long: Mutex::default() })
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Starts afresh. `successors` fills a block of up to `block` states, given the first.
    pub(super) fn reset(&mut self, block: usize, successors: impl Fn(usize, &mut [u32]) + Sync) {
        self.long = Mutex::default();
        let blocks = self.entries.par_chunks_mut(block).zip(self.notes.par_chunks_mut(block));
        blocks.enumerate().for_each_init(Vec::new, |buffer, (number, (entries, notes))| {
            buffer.resize(entries.len(), 0);
            successors(number * block, buffer);
            for (entry, &successor) in entries.iter_mut().zip(&*buffer) {
                *entry.get_mut() = successor;
            }
            notes.fill_with(AtomicU16::default);
        });
    }

    /// Asks the cache for the successors of some states that are soon to be settled.
    #[inline]
    pub(super) fn look_ahead(&self, states: Range<usize>) {
        // Neighbours in number mostly have neighbouring successors, so a third of them is enough.
        for entry in self.entries.get(states).unwrap_or_default().iter().step_by(3) {
            let entry = entry.load(Relaxed);
            let successor = select_unpredictable(entry < LOOPS, entry as usize, 0);
            prefetch(self.entries.as_ptr().wrapping_add(successor));
            prefetch(self.notes.as_ptr().wrapping_add(successor));
        }
    }

    /// Follows successors to a settled state or a new cycle, and settles every state on the way.
    #[inline(always)]
    pub(super) fn settle(&self, start: usize, path: &mut Vec<u32>) {
        if self.entries[start].load(Relaxed) < LOOPS {
            self.walk(start as u32, path);
        }
    }

    #[inline]
    fn walk(&self, start: u32, path: &mut Vec<u32>) {
        path.clear();
        // Marks left in the table would mislead other threads, so cycles are found as by Brent.
        let (mut state, mut mark, mut marked_at) = (start, start, 0);
        let entry = loop {
            let entry = self.entries[state as usize].load(Acquire);
            if entry >= LOOPS {
                break entry;
            }
            path.push(state);
            state = entry;
            if state == start {
                break self.mark_cycle(path);
            } else if state == mark {
                break self.mark_cycle(&path[marked_at..]);
            }
            let renews = path.len() > 2 * marked_at;
            (mark, marked_at) =
                select_unpredictable(renews, (state, path.len()), (mark, marked_at));
        };

        if entry >= ENDS {
            assert!(entry - ENDS >= path.len() as u32, "no board that fits has so long a game");
            for (&state, later) in path.iter().rev().zip(1..) {
                self.entries[state as usize].store(entry - later, Relaxed);
            }
            return;
        }
        // A whole cycle is noted before any of its entries changes, so whoever sees one such entry
        // can tell the cycle's other states from those that lead to it.
        let mut tail = self.tail(state);
        for &state in path.iter().rev() {
            let note = &self.notes[state as usize];
            if note.load(Relaxed) < LEADER {
                tail += 1;
                note.store(self.shorten(state, tail, 0, LONG_TAIL), Relaxed);
            }
            self.entries[state as usize].store(entry, Release);
        }
    }

    /// Notes the states of a cycle, and gives their entry.
    fn mark_cycle(&self, cycle: &[u32]) -> u32 {
        let leader = *cycle.iter().min().expect("a cycle has a state");
        let leader_note = self.shorten(leader, cycle.len() as u32, LEADER, LONG_PERIOD);
        for &state in cycle {
            self.notes[state as usize]
                .store(if state == leader { leader_note } else { ON_CYCLE }, Relaxed);
        }
        LOOPS + leader
    }

    /// The note `base + value`, or `long` if that does not fit below it.
    #[inline(always)]
    fn shorten(&self, state: u32, value: u32, base: u16, long: u16) -> u16 {
        if value < u32::from(long - base) {
            return base + value as u16;
        }
        self.long.lock().expect("no thread panics with the lock").insert(state, value);
        long
    }

    #[cold]
    fn long_value(&self, state: u32) -> u32 {
        self.long.lock().expect("no thread panics with the lock")[&state]
    }

    #[inline(always)]
    fn tail(&self, state: u32) -> u32 {
        match self.notes[state as usize].load(Relaxed) {
            LONG_TAIL => self.long_value(state),
            LEADER.. => 0,
            tail => tail.into(),
        }
    }

    #[inline(always)]
    pub(super) fn settled(&self, state: usize) -> Settled {
        if self.is_leader(state) {
            return Settled::Loops { leader: state as u32, tail: 0 };
        }
        match self.entries[state].load(Relaxed) {
            entry @ ENDS.. => Settled::Ends { turn: GAME_OVER - entry + 1 },
            entry => Settled::Loops { leader: entry - LOOPS, tail: self.tail(state as u32) },
        }
    }

    #[inline(always)]
    fn is_leader(&self, state: usize) -> bool {
        (LEADER..ON_CYCLE).contains(&self.notes[state].load(Relaxed))
    }

    /// Counts starts into a basin, once all starts are settled. A leader's entry says nothing
    /// that its note does not, so it serves as the counter.
    #[inline(always)]
    pub(super) fn add_to_basin(&self, leader: u32, starts: u32) {
        self.entries[leader as usize].fetch_add(starts, Relaxed);
    }

    /// The period and the counted starts of the cycle that this state leads, if it leads one.
    #[inline(always)]
    pub(super) fn basin(&self, state: usize) -> Option<(u32, u32)> {
        let period = match self.notes[state].load(Relaxed) {
            LONG_PERIOD => self.long_value(state as u32),
            note @ LEADER..LONG_PERIOD => (note - LEADER).into(),
            _ => return None,
        };
        Some((period, self.entries[state].load(Relaxed).wrapping_sub(LOOPS + state as u32)))
    }

    /// The settled states that reach a cycle: its leader, then the others from there on, and last
    /// those before it, since neighbours in number tend to reach the same cycle.
    pub(super) fn reaching(&self, leader: u32) -> impl Iterator<Item = usize> + '_ {
        let (entry, leader) = (LOOPS + leader, leader as usize);
        let (before, after) = self.entries.split_at(leader);
        let others = (leader..).zip(after).chain((0..).zip(before));
        let others = others
            .filter(move |(state, other)| other.load(Relaxed) == entry && !self.is_leader(*state));
        std::iter::once(leader).chain(others.map(|(state, _)| state))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tails_and_periods_too_long_for_a_note_are_exact() {
        let (tail, period) = (70_000, 20_000);
        let mut table = StateTable::new(tail + period).unwrap();
        table.reset(1000, |first, block| {
            for (state, successor) in (first..).zip(block) {
                *successor = if state + 1 == tail + period { tail } else { state + 1 } as u32;
            }
        });
        for start in [10, 0] {
            table.settle(start, &mut Vec::new());
        }
        for state in 0..tail + period {
            let expected =
                Settled::Loops { leader: tail as u32, tail: tail.saturating_sub(state) as u32 };
            assert_eq!(table.settled(state), expected);
        }
        table.add_to_basin(tail as u32, 1);
        assert_eq!(table.basin(tail), Some((period as u32, 1)));
    }
}
