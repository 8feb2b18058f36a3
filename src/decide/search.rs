//! Deciding one game on the plain rules.

use fearless_simd::{Level, Simd, dispatch};

use super::decider::{Decider, Strategy};

use super::frame::Frame;
use super::groups::{Partition, look_back};
use super::meeting::Meetings;
use super::repeat::Repeats;
use super::verdict::Verdict;
use crate::game::{Game, PieceSet, Position, Rules};

/// The turn of the look for groups that follows this turn. Looks that fail then cost a constant
/// share of the turns played, and the search goes less than twice as far as its proof.
pub(super) fn next_look(turn: u64) -> u64 {
    (turn + 1).next_power_of_two().max(32)
}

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

    /// Decides a game from its start. `frames` is only working memory.
    pub(super) fn run(&mut self, game: &Game, rules: Rules, frames: &mut Vec<Frame>) -> Verdict {
        if self.settings.strategy == Strategy::Hash {
            return self.hash_only(game, rules).within(self.settings.max_turns);
        }
        frames.clear();
        frames.push(Frame::start(game));
        self.resume(game, rules, frames)
    }

    fn hash_only(&mut self, game: &Game, rules: Rules) -> Verdict {
        self.repeats.clear();
        let mut states = game.states(rules);
        for turn in 0..=self.settings.max_turns {
            let Some(state) = states.next() else { return Verdict::ends(turn) };
            if let Some(repeat) = self.repeats.see(state, turn) {
                let whole = Partition::whole(game.piece_count(), repeat.period);
                return Verdict::loops(repeat.tail(game, rules), whole);
            }
        }
        Verdict::UNDECIDED
    }

    /// Decides a game of which `frames` holds every turn so far.
    pub(super) fn resume(&mut self, game: &Game, rules: Rules, frames: &mut Vec<Frame>) -> Verdict {
        let Decider { strategy, max_turns, memory_turns, .. } = self.settings;
        let mut turn = frames.len() as u64 - 1;
        let last = frames[frames.len() - 1];
        let everyone = PieceSet::all(game.piece_count());
        let mut position =
            Position::new(game.board(), rules, everyone, |index| last.placement(index));
        // A table of states is of use only from the start; a group too long for the frames still
        // needs the constant-memory search.
        let watch_from = if strategy == Strategy::Auto && turn == 0 { 0 } else { memory_turns };
        let mut look_at = next_look(turn);
        self.repeats.clear();
        loop {
            let repeat =
                if turn >= watch_from { self.repeats.see(position.state(), turn) } else { None };
            if repeat.is_some() || turn == look_at || turn >= max_turns {
                let forgotten = turn + 1 - frames.len() as u64;
                let proof = dispatch!(Level::baseline(), simd => {
                    self.look(simd, game, rules, frames, forgotten)
                });
                let proof = proof.or_else(|| {
                    let repeat = repeat?;
                    let whole = Partition::whole(game.piece_count(), repeat.period);
                    Some(Verdict::loops(repeat.tail(game, rules), whole).within(max_turns))
                });
                if proof.is_some() || turn >= max_turns {
                    return proof.unwrap_or(Verdict::UNDECIDED);
                }
                look_at = next_look(turn);
            }
            turn += 1;
            let Some(frame) = Frame::play(&mut position) else { return Verdict::ends(turn) };
            if frames.len() as u64 == 2 * memory_turns {
                frames.drain(..memory_turns as usize);
            }
            frames.push(frame);
        }
    }

    /// Looks for a proof by groups in frames that begin after `forgotten` turns.
    #[inline(always)]
    pub(super) fn look<S: Simd>(
        &mut self,
        simd: S,
        game: &Game,
        rules: Rules,
        frames: &[Frame],
        forgotten: u64,
    ) -> Option<Verdict> {
        let partition = look_back(simd, game, rules, frames, &mut self.meetings)?;
        let tail = match partition.first_on_cycle(simd, frames) {
            0 if forgotten > 0 => replay_for_tail(game, rules, frames, forgotten, &partition),
            first => forgotten + first as u64,
        };
        Some(Verdict::loops(tail, partition).within(self.settings.max_turns))
    }
}

/// The tail of a game that was already looping when the frames begin.
#[cold]
fn replay_for_tail(
    game: &Game,
    rules: Rules,
    frames: &[Frame],
    forgotten: u64,
    partition: &Partition,
) -> u64 {
    let is_off_cycle = |(turn, state): &(u64, crate::game::State)| {
        partition.groups().any(|group| {
            let frame = &frames[(group.period - (forgotten - turn) % group.period) as usize];
            group.members.iter().any(|index| state.placement(index) != frame.placement(index))
        })
    };
    (0..forgotten).zip(game.states(rules)).take_while(is_off_cycle).count() as u64
}
