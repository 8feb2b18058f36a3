//! Keeps the kernel's lanes full, records their turns, and tries the proof on each game in time.

use fearless_simd::Simd;

use super::decider::Decider;
use super::frame::{Frame, NARROW};
use super::kernel::{Kernel, MAX_LANES};
use super::past::Care;
use super::recorder::Recorder;
use super::rooms::{RoomTurns, Rooms};
use super::schedule::{Schedule, TURNS_AT_A_TIME};
use super::search::Search;
use super::verdict::Verdict;
use crate::engine::game::{Game, JUDGE_TURN_LIMIT, MAX_PIECES, Rules};

const LANES_PER_SPARE_ROOM: usize = 16;

/// Takes a game's place in the slice, its verdict, and the last turn that was played to find it.
pub(super) type ReportFound<'a> = &'a mut dyn FnMut(usize, &Verdict, u64);

/// Games to decide in lanes, and what that takes.
pub(super) struct Lanes<'a> {
    pub(super) games: &'a [&'a Game],
    pub(super) rules: Rules,
    pub(super) search: &'a mut Search,
    pub(super) memory: &'a mut Vec<u8>,
    pub(super) stop: &'a dyn Fn() -> bool,
    pub(super) report: ReportFound<'a>,
}

#[derive(Clone, Copy, Default)]
struct Lane {
    game: usize,
    turn: usize,
    attempt_at: usize,
}

impl Lanes<'_> {
    /// Decides the games at these places, and gives back those too long for lanes.
    ///
    /// The lanes share a fixed memory. The games that outlast their rooms start again in rooms four
    /// times as large, in fewer lanes if need be.
    #[inline(always)]
    pub(super) fn decide<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        mut queue: Vec<usize>,
    ) -> Vec<usize> {
        let Decider { lane_bytes, memory_turns, max_turns, .. } = self.search.settings;
        // A few games start with little memory, since clearing it all would take longer than they.
        let bytes = self.memory.len().max(queue.len() << 12).max(1 << 20);
        let mut turns = (1 << (bytes.min(lane_bytes) / BYTES / Kernel::<S>::LANES).ilog2()) as u64;
        let room = |turns: u64| {
            let turns = turns.min(max_turns).min(memory_turns).max(1);
            turns.next_multiple_of(TURNS_AT_A_TIME as u64) as usize
        };
        loop {
            let room = RoomTurns { own: room(turns), spare: room(4 * turns) };
            let count = (lane_bytes / BYTES / room.own).min(Kernel::<S>::LANES).min(queue.len());
            // The plain rules play one game as fast as the kernel does.
            if count < 2 || turns > memory_turns || (self.stop)() {
                return queue;
            }
            queue = self.play::<S, BYTES>(simd, &queue, count, room);
            turns *= 4;
        }
    }

    /// Plays games in `count` lanes, and gives back those that outlast their rooms.
    #[inline(always)]
    fn play<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        queue: &[usize],
        count: usize,
        room: RoomTurns,
    ) -> Vec<usize> {
        let (games, rules, max_turns) = (self.games, self.rules, self.search.settings.max_turns);
        let spares =
            if self.search.settings.has_spare_rooms { count / LANES_PER_SPARE_ROOM } else { 0 };
        let mut rooms = Rooms::<BYTES>::new(self.memory, count, spares, room);
        let largest = queue.iter().map(|&index| games[index].board().size()).max();
        let mut kernel = Kernel::new(simd, largest.unwrap_or(1));
        let mut recorder = Recorder::new(simd);
        // A turn of few pieces is quick, so an attempt takes as long as more of them.
        let turns_per_attempt = if BYTES == NARROW { 32 } else { 12 };
        let mut schedule = Schedule::new(turns_per_attempt);
        let mut lanes = [Lane::default(); MAX_LANES];
        let mut playing_with = [0_u8; MAX_PIECES + 1];
        let (mut waiting, mut too_long, mut busy) = (queue.iter(), Vec::new(), 0);
        loop {
            for (number, &index) in ones(u64::MAX >> (MAX_LANES - count) & !busy).zip(&mut waiting)
            {
                kernel.load(number, games[index]);
                rooms.move_in(number, Frame::start(games[index]));
                let attempt_at = room.own.min(schedule.next(0) as usize);
                lanes[number] = Lane { game: index, turn: 0, attempt_at };
                playing_with[games[index].piece_count()] += 1;
                busy |= 1 << number;
            }
            if busy == 0 || (self.stop)() {
                return too_long;
            }

            let pieces = playing_with.iter().rposition(|&count| count > 0).unwrap_or(0);
            let endings = recorder.play(&mut kernel, rules, pieces);
            for (turns, ended) in (1..).zip(endings) {
                for Lane { game, turn, .. } in ones(ended & busy).map(|number| lanes[number]) {
                    let turn = turn as u64 + turns;
                    playing_with[games[game].piece_count()] -= 1;
                    (self.report)(game, &Verdict::ends(turn).within(max_turns), turn);
                }
                busy &= !ended;
            }

            let mut due = 0;
            for number in ones(busy) {
                let lane = &mut lanes[number];
                recorder.copy_lane(number, rooms.frames(number, lane.turn + 1));
                lane.turn += TURNS_AT_A_TIME;
                due |= u64::from(lane.turn >= lane.attempt_at) << number;
            }
            for number in ones(due).take_while(|_| !(self.stop)()) {
                let lane = &mut lanes[number];
                let (game, turn) = (games[lane.game], lane.turn as u64);
                if lane.turn == room.own && turn < max_turns {
                    rooms.move_to_spare(number, busy);
                }
                let room = rooms.turns(number);
                let frames = &rooms.frames(number, 0)[..=lane.turn];
                let must_know = turn == JUDGE_TURN_LIMIT || turn >= max_turns || lane.turn >= room;
                let care = if must_know { Care::Thorough } else { Care::Quick };
                let proof = self.search.attempt(simd, game, rules, frames, 0, care);
                schedule.record(turn, proof.is_some());
                match &proof {
                    Some(verdict) => (self.report)(lane.game, verdict, turn),
                    None if turn >= max_turns => {
                        (self.report)(lane.game, &Verdict::UNDECIDED, turn)
                    }
                    None if lane.turn >= room => too_long.push(lane.game),
                    None => {
                        lane.attempt_at = room.min(schedule.next(turn) as usize);
                        continue;
                    }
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
