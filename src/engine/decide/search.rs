//! Attempts at a proof, and deciding one game on the plain rules.

use fearless_simd::{Level, Simd, dispatch};

use super::decider::{Decider, Strategy};
use super::frame::{Frame, NARROW, WIDE};
use super::groups::{find_groups, touching_groups};
use super::lane::Lane;
use super::meeting::Meetings;
use super::partition::Partition;
use super::past::{Care, Past, first_on_cycle};
use super::repeat::{Repeat, Repeats};
use super::schedule::next_attempt;
use super::snapshots::{SPACING, Snapshots};
use super::verdict::Verdict;
use crate::engine::game::{Game, PieceSet, Position, Rules};

const TURNS_BETWEEN_POLLS: u64 = 1 << 16;

/// A verdict, and the last turn that was played to find it.
pub(super) type Found = (Verdict, u64);

/// What came of an attempt at a proof.
pub(super) enum Attempt {
    Decided(Verdict),
    /// The game must be played further.
    Failed,
    /// Pieces repeat with a long period, and finding the groups takes the frames of this many turns.
    NeedsFrames(usize),
}

/// The deciders' settings and working memory, kept from game to game.
pub(super) struct Search {
    pub(super) settings: Decider,
    repeats: Repeats,
    meetings: Meetings,
    /// The frames of a game on the plain rules.
    buffer: Vec<u8>,
}

impl Search {
    pub(super) fn new(settings: Decider) -> Self {
        Self {
            settings,
            repeats: Repeats::new(settings.memory_turns),
            meetings: Meetings::default(),
            buffer: Vec::new(),
        }
    }

    /// Decides a game from its start, unless `stop` says so first.
    pub(super) fn run(
        &mut self,
        game: &Game,
        rules: Rules,
        strategy: Strategy,
        stop: &dyn Fn() -> bool,
    ) -> Option<Found> {
        self.repeats.clear();
        let mut buffer = std::mem::take(&mut self.buffer);
        let found = if strategy == Strategy::Hash {
            self.hash_only(game, rules, stop)
        } else if game.piece_count() <= Frame::<NARROW>::PIECES {
            self.record::<NARROW>(game, rules, strategy, &mut buffer, stop)
        } else {
            self.record::<WIDE>(game, rules, strategy, &mut buffer, stop)
        };
        self.buffer = buffer;
        found
    }

    fn hash_only(&mut self, game: &Game, rules: Rules, stop: &dyn Fn() -> bool) -> Option<Found> {
        let mut states = game.states(rules);
        for turn in 0..=self.settings.max_turns {
            let Some(state) = states.next() else { return Some((Verdict::ends(turn), turn)) };
            if let Some(repeat) = self.repeats.see(state, turn) {
                return Some((self.whole_repeat(game, rules, &repeat), turn));
            } else if turn % TURNS_BETWEEN_POLLS == TURNS_BETWEEN_POLLS - 1 && stop() {
                return None;
            }
        }
        Some((Verdict::UNDECIDED, self.settings.max_turns))
    }

    fn whole_repeat(&self, game: &Game, rules: Rules, repeat: &Repeat) -> Verdict {
        let tail = || Snapshots::default().tail_of_repeat(game, rules, 0, repeat.period);
        let whole = Partition::whole(PieceSet::all(game.piece_count()), repeat.period);
        Verdict::loops(repeat.tail.unwrap_or_else(tail), whole).within(self.settings.max_turns)
    }

    /// Plays a game, keeps the frames of its latest turns, and tries the proof by groups on them.
    fn record<const BYTES: usize>(
        &mut self,
        game: &Game,
        rules: Rules,
        strategy: Strategy,
        buffer: &mut Vec<u8>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Found> {
        let Decider { max_turns, memory_turns, instructions, .. } = self.settings;
        let level = instructions.level().unwrap_or(Level::baseline());
        let mut position = Position::start(game, rules);
        // Even with no table of states, a group too long for the frames needs Brent's method.
        let watch_from = if strategy == Strategy::Auto { 0 } else { memory_turns };
        let (mut frame, mut attempt_at) = (Frame::<BYTES>::start(game), next_attempt(0));
        let (mut turn, mut forgotten) = (0, 0);
        loop {
            if turn - forgotten == 2 * memory_turns {
                if stop() {
                    return None;
                }
                let half = memory_turns as usize * BYTES;
                buffer.copy_within(half..2 * half, 0);
                forgotten += memory_turns;
            }
            let count = (turn - forgotten) as usize + 1;
            let bytes = count * BYTES;
            if buffer.len() < bytes {
                buffer.resize(bytes.next_multiple_of(2048), 0);
            }
            let frames = Frame::over_mut(&mut buffer[..bytes]);
            frames[count - 1] = frame;

            let repeat =
                if turn >= watch_from { self.repeats.see(position.state(), turn) } else { None };
            let is_last_chance = repeat.is_some() || turn >= max_turns;
            if is_last_chance || turn == attempt_at {
                // How many frames there are beyond `memory_turns` depends on the turn, and a
                // verdict must not depend on the turns on which attempts happen to fall.
                let extra = count.saturating_sub(memory_turns as usize + 1);
                let skipped = if is_last_chance { 0 } else { extra };
                let window = (forgotten + skipped as u64, &frames[skipped..]);
                let attempt = dispatch!(level, simd => {
                    self.by_groups(simd, game, rules, window, &Snapshots::default(), Care::Thorough)
                });
                if let Attempt::Decided(verdict) = attempt {
                    return Some((verdict, turn));
                } else if is_last_chance {
                    let verdict = repeat.map(|repeat| self.whole_repeat(game, rules, &repeat));
                    return Some((verdict.unwrap_or(Verdict::UNDECIDED), turn));
                }
                attempt_at = next_attempt(turn);
            }
            turn += 1;
            let Some(next) = Frame::play(&mut position) else {
                return Some((Verdict::ends(turn), turn));
            };
            frame = next;
        }
    }

    /// Tries the proof by groups on frames that begin with turn `first`. The snapshots are read
    /// only if that is after the start.
    #[inline(never)]
    pub(super) fn by_groups<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        game: &Game,
        rules: Rules,
        (first, frames): (u64, &[Frame<BYTES>]),
        snapshots: &Snapshots,
        care: Care,
    ) -> Attempt {
        simd.vectorize(
            #[inline(always)]
            || {
                let past = Past::new(simd, frames, care);
                let Some(partition) = find_groups(simd, game, rules, &past, &mut self.meetings)
                else {
                    return Attempt::Failed;
                };
                let tail = match first_on_cycle(simd, frames, &partition) {
                    0 if first > 0 => {
                        snapshots.tail_of_groups(game, rules, first, frames, &partition)
                    }
                    index => first + index as u64,
                };
                Attempt::Decided(Verdict::loops(tail, partition).within(self.settings.max_turns))
            },
        )
    }

    /// Looks in the snapshots of a long game in a lane for a period that its window is too short for.
    #[inline(always)]
    pub(super) fn by_snapshots<S: Simd, const BYTES: usize>(
        &self,
        simd: S,
        game: &Game,
        rules: Rules,
        lane: &Lane,
    ) -> Attempt {
        let Decider { max_turns, memory_turns, .. } = self.settings;
        let (first, turn, frames) = (lane.first as u64, lane.turn as u64, lane.window::<BYTES>());
        let everyone = PieceSet::all(game.piece_count());
        let groups = touching_groups(simd, rules, &frames[1..], everyone);

        // Groups that repeat within the window are left out, since they would multiply the period.
        let past = Past::new(simd, frames, Care::Quick);
        let mut slow = PieceSet::default();
        for group in groups.groups() {
            if past.last_seen(simd, group.members, 1).is_none() {
                slow |= group.members;
            }
        }
        let pieces = if slow.is_empty() { everyone } else { slow };
        let Some((then, period)) = lane.snapshots.find_repeat(frames, pieces) else {
            return Attempt::Failed;
        };

        // A verdict names the finest groups. Unless turns on the cycle show that there is one
        // group, finding them takes the frames of a whole period.
        let is_one_group = groups.members_with(0) == everyone && then <= first;
        // On the plain rules, a period this long needs Brent's method, which may play three times as
        // far and run out of budget. The lanes must give the same verdict.
        let may_outlast_budget = period > memory_turns && 3 * turn > max_turns;
        if may_outlast_budget || !is_one_group {
            return Attempt::NeedsFrames(period as usize + SPACING);
        }
        let tail = lane.snapshots.tail_of_repeat(game, rules, then, period);
        Attempt::Decided(Verdict::loops(tail, Partition::whole(everyone, period)).within(max_turns))
    }
}
