//! The walk back through every moment that leads to some given ones.
//!
//! Each state has one successor, so the states that lead to one that is on no cycle form a tree.
//! A depth-first search meets each of them once, and needs no table.

use super::flight::{Flight, Flights};
use super::undo::{Moment, Rewinder};
use crate::engine::game::{Board, Rules};

/// A walk asks whether to stop after this many steps.
const STEPS_BETWEEN_POLLS: u64 = 1 << 10;
/// A step undoes one move. This many moves of a flight take as long as one step.
const FLOWN_MOVES_PER_STEP: u64 = 8;

/// Calls a function with the number of pieces, from 4 to 10, as its constant.
macro_rules! with_pieces {
    ($pieces:expr, $function:ident $arguments:tt) => {
        match $pieces {
            ..=4 => $function::<4> $arguments,
            5 => $function::<5> $arguments,
            6 => $function::<6> $arguments,
            7 => $function::<7> $arguments,
            8 => $function::<8> $arguments,
            9 => $function::<9> $arguments,
            _ => $function::<10> $arguments,
        }
    };
}
pub(super) use with_pieces;

/// A callback that takes the number of steps so far, and returns true to stop the walk.
pub(super) type Poll<'a> = &'a mut dyn FnMut(u64) -> bool;

/// What a walk does with the starts that it meets, each so many `moves` before the ending.
pub(super) trait Visitor<const K: usize> {
    /// Flies back over as many starts as need no visit, and adds their moves.
    fn fly(&mut self, flights: &Flights, flight: Flight<K>, moves: &mut u64) -> Flight<K>;

    /// Gives `None` to stop the walk.
    fn visit(&mut self, start: Moment<K>, moves: u64) -> Option<()>;

    /// The walk goes no farther back than this.
    fn most_moves(&self) -> u64 {
        u64::MAX
    }
}

/// The tables with which to go back on one board.
pub(super) struct WaysBack {
    pub(super) rewinder: Rewinder,
    pub(super) flights: Flights,
}

impl WaysBack {
    pub(super) fn new(board: &Board, rules: Rules) -> Self {
        let rewinder = Rewinder::new(board, rules);
        Self { flights: Flights::new(board, &rewinder), rewinder }
    }
}

/// A depth-first search with `K` pieces.
pub(super) struct Walk<'a, const K: usize> {
    ways: &'a WaysBack,
    /// Moments still to visit, each with its moves to the ending.
    pending: Vec<(Moment<K>, u64)>,
    /// The starts at which the latest flight stopped.
    landed: Vec<Moment<K>>,
    steps: u64,
    next_poll: u64,
}

impl<'a, const K: usize> Walk<'a, K> {
    pub(super) fn new(ways: &'a WaysBack) -> Self {
        let (pending, landed) = (Vec::new(), Vec::new());
        Self { ways, pending, landed, steps: 0, next_poll: STEPS_BETWEEN_POLLS }
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// Adds a moment to go back from.
    pub(super) fn add(&mut self, moment: Moment<K>, moves: u64) {
        self.pending.push((moment, moves));
    }

    /// Goes all the way back from the moments that were added. Gives `None` if it was stopped.
    #[inline]
    pub(super) fn run(&mut self, visitor: &mut impl Visitor<K>, stop: Poll<'_>) -> Option<()> {
        loop {
            self.steps += 1;
            if self.steps >= self.next_poll {
                if stop(self.steps) {
                    return None;
                }
                self.next_poll = self.steps + STEPS_BETWEEN_POLLS;
            }
            let Some((moment, moves)) = self.pending.pop() else { return Some(()) };
            if moves <= visitor.most_moves() {
                self.step(visitor, moment, moves)?;
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, visitor: &mut impl Visitor<K>, moment: Moment<K>, moves: u64) -> Option<()> {
        let WaysBack { rewinder, flights } = self.ways;
        if !moment.is_start() {
            rewinder.undo(moment, |before, _| self.pending.push((before, moves + 1)));
            return Some(());
        }
        let mut landed_at = moves;
        let flight = visitor.fly(flights, flights.take_off(moment), &mut landed_at);
        self.steps += (landed_at - moves) / FLOWN_MOVES_PER_STEP;
        flights.land(flight, &mut self.landed);
        for &start in &self.landed {
            visitor.visit(start, landed_at)?;
            rewinder.undo(start, |before, _| self.pending.push((before, landed_at + 1)));
        }
        Some(())
    }
}
