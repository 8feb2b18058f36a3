//! Keeps the kernel's lanes full, records their turns, and tries the proof on each game in time.
//!
//! ```text
//! repeat:
//!     give each free lane the next game
//!     play eight turns in all lanes, and free those whose games ended
//!     copy the frames of those turns to the lanes that keep them (lane.rs)
//!     for each lane that is due for an attempt (schedule.rs):
//!         if the attempt proves a loop, free the lane
//!         else plan the next attempt, or leave the game to the plain rules
//! ```

use fearless_simd::Simd;

use super::frame::NARROW;
use super::kernel::Kernel;
use super::lane::Lane;
use super::past::Care;
use super::recorder::Recorder;
use super::schedule::{Schedule, TURNS_AT_A_TIME};
use super::search::{Attempt, Search};
use super::verdict::Verdict;
use crate::engine::game::{Game, JUDGE_TURN_LIMIT, MAX_PIECES, Rules};

/// The most memory that the frames of all lanes take together.
const FRAME_BYTES: usize = 16 << 20;
/// A game is young, and keeps every frame, up to this turn.
const YOUNG_TURNS: usize = 8000;
/// A long game's window is its age divided by this. The windows must grow, or a group with a long
/// period would be proved only when the whole state repeats.
const AGE_PER_WINDOW: usize = 12;
/// A game that lasts this long is left to the plain rules, which keep far more frames than a lane.
/// That also bounds the memory for snapshots.
const LAST_TURN: usize = 1 << 23;

/// Takes a game's index, its verdict, and the last turn that was played to find it.
pub(super) type OnFound<'a> = &'a mut dyn FnMut(usize, &Verdict, u64);

/// Games to decide in lanes, and what that takes.
pub(super) struct Lanes<'a> {
    pub(super) games: &'a [&'a Game],
    pub(super) rules: Rules,
    pub(super) search: &'a mut Search,
    pub(super) lanes: &'a mut [Lane],
    pub(super) stop: &'a dyn Fn() -> bool,
    pub(super) report: OnFound<'a>,
}

impl Lanes<'_> {
    /// Decides the games with these indices, and gives back those that it leaves to the plain rules.
    #[inline(always)]
    pub(super) fn decide<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        queue: Vec<usize>,
    ) -> Vec<usize> {
        if queue.len() < 2 {
            return queue;
        }
        let (games, rules, max_turns) = (self.games, self.rules, self.search.settings.max_turns);
        let lanes = &mut self.lanes[..Kernel::<S>::LANES];
        let most_frames = FRAME_BYTES / BYTES / lanes.len();
        let budget =
            (max_turns.clamp(1, LAST_TURN as u64) as usize).next_multiple_of(TURNS_AT_A_TIME);
        // Only an attempt on every frame can show that no proof fits the budget.
        let young_turns = if budget <= most_frames { budget } else { YOUNG_TURNS };

        let largest = queue.iter().map(|&index| games[index].board().size()).max();
        let mut kernel = Kernel::new(simd, largest.unwrap_or(1));
        let mut recorder = Recorder::<S, BYTES>::new(simd);
        // A turn of few pieces is quick, so an attempt takes as long as more of them.
        let mut schedule = Schedule::new(if BYTES == NARROW { 32 } else { 12 });
        let mut playing_with = [0_u8; MAX_PIECES + 1];
        let (mut waiting, mut left, mut busy) = (queue.iter(), Vec::new(), 0);
        loop {
            let free = u64::MAX >> (64 - lanes.len()) & !busy;
            for (number, &index) in ones(free).zip(&mut waiting) {
                kernel.load(number, games[index]);
                let attempt_at = budget.min(schedule.next(0) as usize);
                lanes[number].start::<BYTES>(index, games[index], attempt_at);
                playing_with[games[index].piece_count()] += 1;
                busy |= 1 << number;
            }
            if busy == 0 || (self.stop)() {
                return left;
            }

            let pieces = playing_with.iter().rposition(|&count| count > 0).unwrap_or(0);
            let endings = recorder.play(&mut kernel, rules, pieces);
            for (turns, ended) in (1..).zip(endings) {
                for lane in ones(ended & busy).map(|number| &lanes[number]) {
                    let turn = lane.turn as u64 + turns;
                    playing_with[games[lane.game].piece_count()] -= 1;
                    (self.report)(lane.game, &Verdict::ends(turn).within(max_turns), turn);
                }
                busy &= !ended;
            }

            let mut due = 0;
            for number in ones(busy) {
                let lane = &mut lanes[number];
                if let Some(frames) = lane.coming_frames() {
                    recorder.copy_lane(number, frames);
                }
                lane.turn += TURNS_AT_A_TIME;
                due |= u64::from(lane.turn == lane.due_at) << number;
            }
            for number in ones(due) {
                let lane = &mut lanes[number];
                let (game, turn) = (games[lane.game], lane.turn as u64);
                if lane.is_long() {
                    lane.add_snapshot(game, recorder.last_frame(number));
                    if lane.turn < lane.attempt_at {
                        continue;
                    }
                }
                let must_know = turn == JUDGE_TURN_LIMIT || turn >= max_turns;
                let care = if must_know { Care::Thorough } else { Care::Quick };
                let window = (lane.first as u64, lane.window::<BYTES>());
                let mut attempt =
                    self.search.by_groups(simd, game, rules, window, &lane.snapshots, care);
                schedule.record(turn, matches!(attempt, Attempt::Decided(_)));
                if lane.is_long() && matches!(attempt, Attempt::Failed) {
                    attempt = self.search.by_snapshots::<S, BYTES>(simd, game, rules, lane);
                }
                // The plain rules play one game faster than the kernel does.
                let is_alone = busy.is_power_of_two() && waiting.len() == 0;
                let goes_on = lane.turn < budget && !is_alone;
                match attempt {
                    Attempt::Decided(ref verdict) => (self.report)(lane.game, verdict, turn),
                    Attempt::Failed if !lane.is_long() && turn >= max_turns => {
                        (self.report)(lane.game, &Verdict::UNDECIDED, turn);
                    }
                    Attempt::Failed if !lane.is_long() || goes_on => {
                        let next = budget.min(schedule.next(turn) as usize);
                        if next <= young_turns {
                            lane.keep_all_until::<BYTES>(next);
                        } else {
                            let window = most_frames.min(next / AGE_PER_WINDOW);
                            lane.keep_window::<BYTES>(game, next, window);
                        }
                        continue;
                    }
                    Attempt::NeedsFrames(turns) if goes_on && turns <= most_frames => {
                        lane.keep_window::<BYTES>(game, lane.turn + turns, turns);
                        continue;
                    }
                    _ => left.push(lane.game),
                }
                playing_with[game.piece_count()] -= 1;
                busy &= !(1 << number);
            }
        }
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}
