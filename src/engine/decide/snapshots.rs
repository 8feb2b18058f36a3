//! The states of a long game at regular turns, which stand in for the frames that were not kept.
//!
//! They serve two ends. A period of any length shows as a snapshot that equals one of the latest
//! frames. And once a loop is proved, its tail is found by replaying from the nearest snapshot.

use super::frame::Frame;
use super::partition::Partition;
use crate::engine::game::{Cell, Game, PieceSet, Position, Rules, State};

/// The number of turns from one snapshot to the next.
pub(super) const SPACING: usize = 256;

/// The states after [`SPACING`] turns, twice as many, and so on. With none, replays begin at the
/// start of the game.
#[derive(Default)]
pub(super) struct Snapshots {
    states: Vec<State>,
}

impl Snapshots {
    pub(super) fn clear(&mut self) {
        self.states.clear();
    }

    pub(super) fn push<const BYTES: usize>(&mut self, frame: &Frame<BYTES>, piece_count: usize) {
        self.states.push(frame.state(piece_count));
    }

    /// The turn of the latest snapshot that these pieces have returned to, and their least period.
    /// `frames` ends with the turn of the last snapshot, and holds [`SPACING`] turns or more.
    ///
    /// Whatever the period, exactly one snapshot lies that many turns before one of the latest
    /// [`SPACING`] frames. No later snapshot can have come again yet, so going back from the
    /// present meets that one before any that lies two or more periods back.
    pub(super) fn find_repeat<const BYTES: usize>(
        &self,
        frames: &[Frame<BYTES>],
        pieces: PieceSet,
    ) -> Option<(u64, u64)> {
        let latest = frames.last_chunk::<SPACING>()?;
        let digests = latest.each_ref().map(|frame| digest(pieces, |at| frame.placement(at).0));
        let (_, earlier) = self.states.split_last()?;
        earlier.iter().enumerate().rev().find_map(|(index, state)| {
            let wanted = digest(pieces, |at| state.placement(at).0);
            if !digests.contains(&wanted) {
                return None;
            }
            let offset = (0..SPACING).find(|&offset| {
                digests[offset] == wanted
                    && pieces.iter().all(|at| latest[offset].placement(at) == state.placement(at))
            })?;
            let (then, again) = ((index + 1) * SPACING, earlier.len() * SPACING + 1 + offset);
            Some((then as u64, (again - then) as u64))
        })
    }

    /// The tail of a game whose state on turn `then` comes again after `period` turns.
    pub(super) fn tail_of_repeat(&self, game: &Game, rules: Rules, then: u64, period: u64) -> u64 {
        self.tail(then, |turn| {
            let later = self.states_from(game, rules, turn + period);
            self.states_from(game, rules, turn).zip(later).map(|(state, later)| state == later)
        })
    }

    /// The tail of a game that was already in its cycle on turn `first`, with which `frames` begin.
    #[cold]
    pub(super) fn tail_of_groups<const BYTES: usize>(
        &self,
        game: &Game,
        rules: Rules,
        first: u64,
        frames: &[Frame<BYTES>],
        partition: &Partition,
    ) -> u64 {
        let is_on_cycle = |(turn, state): (u64, State)| {
            partition.groups().all(|group| {
                let in_phase = &frames[(group.period - (first - turn) % group.period) as usize];
                group
                    .members
                    .iter()
                    .all(|index| state.placement(index) == in_phase.placement(index))
            })
        };
        self.tail(first, |turn| (turn..).zip(self.states_from(game, rules, turn)).map(is_on_cycle))
    }

    /// The first turn whose state is on the cycle, which is `latest` at most. `on_cycle_from` tells,
    /// for a turn and each one after it, whether its state is.
    fn tail<I: Iterator<Item = bool>>(&self, latest: u64, on_cycle_from: impl Fn(u64) -> I) -> u64 {
        let turn_of = |number: usize| (number * SPACING) as u64;
        // A game stays on its cycle, so a binary search finds the last snapshot before it.
        let (mut before, mut after) = (0, self.last_up_to(latest) + 1);
        while after - before > 1 {
            let middle = before.midpoint(after);
            match on_cycle_from(turn_of(middle)).next() {
                Some(true) => after = middle,
                _ => before = middle,
            }
        }
        turn_of(before) + on_cycle_from(turn_of(before)).take_while(|&is_on| !is_on).count() as u64
    }

    /// The number of the last snapshot that is not after this turn. The start has number 0.
    fn last_up_to(&self, turn: u64) -> usize {
        (turn / SPACING as u64).min(self.states.len() as u64) as usize
    }

    /// The states of a game that never ends, from this turn on.
    fn states_from(&self, game: &Game, rules: Rules, turn: u64) -> impl Iterator<Item = State> {
        let number = self.last_up_to(turn);
        let state = number.checked_sub(1).map_or(game.start(), |index| self.states[index]);
        let everyone = PieceSet::all(game.piece_count());
        let mut position = Position::new(game.board(), rules, everyone, |at| state.placement(at));
        for _ in (number * SPACING) as u64..turn {
            let _ = position.play_turn();
        }
        std::iter::repeat_with(move || {
            let state = position.state();
            let _ = position.play_turn();
            state
        })
    }
}

/// A quick hash of the cells of these pieces.
fn digest(pieces: PieceSet, cell_of: impl Fn(usize) -> Cell) -> u16 {
    pieces
        .iter()
        .fold(0, |hash, index| hash.wrapping_mul(0x9e37).wrapping_add(cell_of(index).into()))
}
