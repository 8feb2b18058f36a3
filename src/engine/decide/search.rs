//! Deciding one game on the plain rules.

use fearless_simd::{Level, Simd, dispatch};

use super::decider::{Decider, Strategy};
use super::frame::{Frame, NARROW, WIDE};
use super::groups::find_groups;
use super::meeting::Meetings;
use super::partition::Partition;
use super::past::{Care, Past, first_on_cycle};
use super::repeat::{Repeat, Repeats};
use super::schedule::next_attempt;
use super::verdict::Verdict;
use crate::engine::game::{Game, PieceSet, Position, Rules, State};

const TURNS_BETWEEN_POLLS: u64 = 1 << 16;

/// A verdict, and the last turn that was played to find it.
pub(super) type Found = (Verdict, u64);

/// The deciders' settings and working memory, kept from game to game.
pub(super) struct Search {
    pub(super) settings: Decider,
    repeats: Repeats,
    meetings: Meetings,
}

impl Search {
    pub(super) fn new(settings: Decider) -> Self {
        Self {
            settings,
            repeats: Repeats::new(settings.memory_turns),
            meetings: Meetings::default(),
        }
    }

    /// Decides a game from its start, unless `stop` says so first.
    pub(super) fn run(
        &mut self,
        game: &Game,
        rules: Rules,
        strategy: Strategy,
        memory: &mut Vec<u8>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Found> {
        self.repeats.clear();
        if strategy == Strategy::Hash {
            self.hash_only(game, rules, stop)
        } else if game.piece_count() <= Frame::<NARROW>::PIECES {
            self.record::<NARROW>(game, rules, strategy, memory, stop)
        } else {
            self.record::<WIDE>(game, rules, strategy, memory, stop)
        }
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
        let whole = Partition::whole(PieceSet::all(game.piece_count()), repeat.period);
        Verdict::loops(repeat.tail(game, rules), whole).within(self.settings.max_turns)
    }

    /// Plays a game, keeps the frames of its latest turns, and tries the proof by groups on them.
    fn record<const BYTES: usize>(
        &mut self,
        game: &Game,
        rules: Rules,
        strategy: Strategy,
        memory: &mut Vec<u8>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Found> {
        let Decider { max_turns, memory_turns, .. } = self.settings;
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
                memory.copy_within(half..2 * half, 0);
                forgotten += memory_turns;
            }
            let count = (turn - forgotten) as usize + 1;
            let bytes = count * BYTES;
            if memory.len() < bytes {
                memory.resize(bytes.next_multiple_of(2048), 0);
            }
            let frames = Frame::over(&mut memory[..bytes]);
            frames[count - 1] = frame;

            let repeat =
                if turn >= watch_from { self.repeats.see(position.state(), turn) } else { None };
            let is_last_chance = repeat.is_some() || turn >= max_turns;
            if is_last_chance || turn == attempt_at {
                // How many frames there are beyond `memory_turns` depends on the turn, and a
                // verdict must not depend on the turns on which attempts happen to fall.
                let extra = count.saturating_sub(memory_turns as usize + 1);
                let skipped = if is_last_chance { 0 } else { extra };
                let (frames, forgotten) = (&frames[skipped..], forgotten + skipped as u64);
                let proof = dispatch!(Level::baseline(), simd => {
                    self.attempt(simd, game, rules, frames, forgotten, Care::Thorough)
                });
                let proof = proof.or_else(|| Some(self.whole_repeat(game, rules, &repeat?)));
                if proof.is_some() || is_last_chance {
                    return Some((proof.unwrap_or(Verdict::UNDECIDED), turn));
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

    /// Tries the proof by groups on frames that begin after `forgotten` turns.
    #[inline(never)]
    pub(super) fn attempt<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        game: &Game,
        rules: Rules,
        frames: &[Frame<BYTES>],
        forgotten: u64,
        care: Care,
    ) -> Option<Verdict> {
        simd.vectorize(
            #[inline(always)]
            || {
                let past = Past::new(simd, frames, care);
                let partition = find_groups(simd, game, rules, &past, &mut self.meetings)?;
                let tail = match first_on_cycle(simd, frames, &partition) {
                    0 if forgotten > 0 => {
                        replay_for_tail(game, rules, frames, forgotten, &partition)
                    }
                    first => forgotten + first as u64,
                };
                Some(Verdict::loops(tail, partition).within(self.settings.max_turns))
            },
        )
    }
}

/// The tail of a game that was already looping when the frames begin.
#[cold]
fn replay_for_tail<const BYTES: usize>(
    game: &Game,
    rules: Rules,
    frames: &[Frame<BYTES>],
    forgotten: u64,
    partition: &Partition,
) -> u64 {
    let is_off_cycle = |(turn, state): &(u64, State)| {
        partition.groups().any(|group| {
            let frame = &frames[(group.period - (forgotten - turn) % group.period) as usize];
            group.members.iter().any(|index| state.placement(index) != frame.placement(index))
        })
    };
    (0..forgotten).zip(game.states(rules)).take_while(is_off_cycle).count() as u64
}
