//! Deciding many games at once: keeps the kernel's lanes full and looks at each game in time.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};

use super::decider::Decider;
use super::frame::Frame;
use super::kernel::{Kernel, MAX_LANES};
use super::reels::Reels;
use super::search::{Search, next_look};
use super::verdict::Verdict;
use crate::game::{Game, MAX_PIECES, Rules};

/// The turns played between two visits to each lane. Looks come at multiples of it.
const STINT: usize = 8;
/// With this few games left, the plain rules are faster than a turn of mostly empty lanes.
const STRAGGLERS: u32 = 3;

/// Takes a game's place in the slice, and its verdict.
pub(crate) type Report<'a> = &'a mut dyn FnMut(usize, &Verdict);

/// A [`Decider`] with working memory that lasts from call to call.
pub(crate) struct Engine {
    search: Search,
    lanes: Vec<Lane>,
    /// The turns of one stint, by turn and lane.
    stint: Box<Stint>,
    queue: Vec<usize>,
    reels: Reels,
    /// For a game on the plain rules.
    plain_frames: Vec<Frame>,
}

#[repr(align(64))]
struct Stint([[Frame; MAX_LANES]; STINT]);

#[derive(Clone, Default)]
struct Lane {
    game: usize,
    look_at: u64,
    frames: Vec<Frame>,
}

impl Engine {
    pub(crate) fn new(settings: Decider) -> Self {
        Self {
            search: Search::new(settings),
            lanes: vec![Lane::default(); MAX_LANES],
            stint: Box::new(Stint([[Frame::default(); MAX_LANES]; STINT])),
            queue: Vec::new(),
            reels: Reels::default(),
            plain_frames: Vec::new(),
        }
    }

    /// Reports the verdict of every game, in no fixed order.
    pub(crate) fn decide_each(&mut self, games: &[Game], rules: Rules, report: Report<'_>) {
        self.decide_until(games, rules, &|| false, report);
    }

    /// As [`decide_each`](Self::decide_each), but gives up on the rest once `stop` says so.
    pub(crate) fn decide_until(
        &mut self,
        games: &[Game],
        rules: Rules,
        stop: &dyn Fn() -> bool,
        report: Report<'_>,
    ) {
        match self.search.settings.lanes() {
            Some(level) => {
                dispatch!(level, simd => self.run_lanes(simd, games, rules, stop, report))
            }
            None => {
                for (index, game) in games.iter().enumerate().take_while(|_| !stop()) {
                    report(index, &self.search.run(game, rules, &mut self.plain_frames));
                }
            }
        }
    }

    #[inline(always)]
    fn run_lanes<S: Simd>(
        &mut self,
        simd: S,
        games: &[Game],
        rules: Rules,
        stop: &dyn Fn() -> bool,
        report: Report<'_>,
    ) {
        let Self { search, lanes, stint, queue, reels, plain_frames } = self;
        let Decider { max_turns, memory_turns, lane_turns, .. } = search.settings;

        let lane_turns = lane_turns.min(memory_turns).min(max_turns);
        // A turn costs what the game with the most pieces costs, so like games go together.
        queue.clear();
        queue.extend(0..games.len());
        queue.sort_by_key(|&index| Reverse(games[index].piece_count()));
        let mut waiting = queue.iter().copied();
        let mut playing_with = [0_u8; MAX_PIECES + 1];

        let mut hand_over = |search: &mut Search, game: &Game, lane: &Lane| {
            plain_frames.clone_from(&lane.frames);
            search.resume(game, rules, plain_frames)
        };

        let mut kernel = Kernel::new(simd);
        let all_lanes = u64::MAX >> (MAX_LANES - Kernel::<S>::LANES);
        let mut busy = 0;
        loop {
            for (number, index) in ones(all_lanes & !busy).zip(&mut waiting) {
                let (game, start) = (&games[index], Frame::start(&games[index]));
                kernel.load_board(number, game.board());
                kernel.load_pieces(number, &start, game.piece_count());
                let lane = &mut lanes[number];
                (lane.game, lane.look_at) = (index, next_look(0).min(lane_turns));
                reels.rewind(&mut lane.frames);
                lane.frames.push(start);
                playing_with[game.piece_count()] += 1;
                busy |= 1 << number;
            }
            if stop() {
                return;
            } else if busy.count_ones() <= STRAGGLERS {
                break;
            }

            let pieces = playing_with.iter().rposition(|&count| count > 0).unwrap_or(0);
            let mut endings = [0; STINT];
            for (ended, frames) in endings.iter_mut().zip(&mut stint.0) {
                *ended = kernel.play_turn(rules, pieces);
                kernel.record(frames);
            }

            let mut due = 0;
            let mut finish = |lane: &Lane, verdict: &Verdict| {
                playing_with[games[lane.game].piece_count()] -= 1;
                report(lane.game, verdict);
            };
            for (offset, ended) in endings.into_iter().enumerate() {
                for lane in ones(ended & busy).map(|number| &lanes[number]) {
                    finish(
                        lane,
                        &Verdict::ends((lane.frames.len() + offset) as u64).within(max_turns),
                    );
                }
                busy &= !ended;
            }
            for number in ones(busy) {
                let lane = &mut lanes[number];
                lane.frames.extend(stint.0.iter().map(|frames| frames[number % MAX_LANES]));
                due |= u64::from(lane.turn() >= lane.look_at) << number;
            }
            for number in ones(due).take_while(|_| !stop()) {
                let lane = &mut lanes[number];
                let game = &games[lane.game];
                let verdict = match search.look(simd, game, rules, &lane.frames, 0) {
                    Some(verdict) => verdict,
                    None if lane.turn() >= max_turns => Verdict::UNDECIDED,
                    None if lane.turn() >= lane_turns => hand_over(search, game, lane),
                    None => {
                        lane.look_at = next_look(lane.turn()).min(lane_turns);
                        reels.make_room(
                            &mut lane.frames,
                            (lane.look_at as usize).next_multiple_of(STINT),
                        );
                        continue;
                    }
                };
                finish(lane, &verdict);
                busy &= !(1 << number);
            }
        }
        for number in ones(busy) {
            let lane = &mut lanes[number];
            report(lane.game, &hand_over(search, &games[lane.game], lane));
        }
    }
}

impl Lane {
    fn turn(&self) -> u64 {
        self.frames.len() as u64 - 1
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
