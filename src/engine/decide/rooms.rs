//! The memory in which lanes keep the frames of their games.

use super::frame::Frame;
use super::kernel::MAX_LANES;
use super::recorder::CACHE_LINE;

/// A room has this many frames beyond its turns. One holds the start, and the rest keep the lanes
/// from falling on the same lines of the cache.
const EXTRA_FRAMES: usize = 36;

/// How many turns each kind of room holds. Both are multiples of the turns played at a time.
#[derive(Clone, Copy)]
pub(super) struct RoomTurns {
    pub(super) own: usize,
    pub(super) spare: usize,
}

/// A room for each lane, and after them a few larger ones.
///
/// The spare rooms let the rare long game go on. Starting it again would cost a pass of the kernel
/// with most lanes empty.
pub(super) struct Rooms<'a, const BYTES: usize> {
    frames: &'a mut [Frame<BYTES>],
    lanes: usize,
    spares: usize,
    turns: RoomTurns,
    /// Where the room of each lane's game starts.
    starts: [usize; MAX_LANES],
}

impl<'a, const BYTES: usize> Rooms<'a, BYTES> {
    pub(super) fn new(
        memory: &'a mut Vec<u8>,
        lanes: usize,
        spares: usize,
        turns: RoomTurns,
    ) -> Self {
        let spare_frames = spares * (turns.spare + EXTRA_FRAMES);
        let bytes = (lanes * (turns.own + EXTRA_FRAMES) + spare_frames) * BYTES + CACHE_LINE;
        if memory.len() < bytes {
            // Fresh zeroes cost nothing until they are touched, and most never are.
            *memory = vec![0; bytes];
        }
        // The frame of each game's first turn starts a line of the cache.
        let skipped = (memory.as_ptr().addr() + BYTES).wrapping_neg() % CACHE_LINE;
        let frames = Frame::over(&mut memory[skipped..bytes]);
        Self { frames, lanes, spares, turns, starts: [0; MAX_LANES] }
    }

    /// Gives a lane's new game the lane's own room.
    #[inline(always)]
    pub(super) fn move_in(&mut self, lane: usize, start: Frame<BYTES>) {
        self.starts[lane] = self.own_start(lane);
        self.frames[self.starts[lane]] = start;
    }

    /// Moves a lane's game from its own room to a spare one, if the `busy` lanes leave one free.
    #[cold]
    pub(super) fn move_to_spare(&mut self, lane: usize, busy: u64) {
        let is_taken = |start| {
            (0..self.lanes).any(|other| busy >> other & 1 == 1 && self.starts[other] == start)
        };
        let free = (0..self.spares)
            .map(|spare| self.own_start(self.lanes) + spare * (self.turns.spare + EXTRA_FRAMES))
            .find(|&start| !is_taken(start));
        if let Some(start) = free {
            let own = std::mem::replace(&mut self.starts[lane], start);
            self.frames.copy_within(own..=own + self.turns.own, start);
        }
    }

    /// How many turns the room of a lane's game holds.
    #[inline(always)]
    pub(super) fn turns(&self, lane: usize) -> usize {
        if self.starts[lane] == self.own_start(lane) { self.turns.own } else { self.turns.spare }
    }

    /// The frames of a lane's game from this turn on, and whatever lies after them.
    #[inline(always)]
    pub(super) fn frames(&mut self, lane: usize, turn: usize) -> &mut [Frame<BYTES>] {
        &mut self.frames[self.starts[lane] + turn..]
    }

    #[inline(always)]
    fn own_start(&self, lane: usize) -> usize {
        lane * (self.turns.own + EXTRA_FRAMES)
    }
}

#[test]
fn a_spare_room_takes_a_games_frames_and_is_free_once_that_game_is_over() {
    let mut memory = Vec::new();
    let mut rooms = Rooms::<16>::new(&mut memory, 32, 2, RoomTurns { own: 8, spare: 32 });
    for lane in 0..32 {
        rooms.move_in(lane, Frame::over(&mut [0; 16])[0]);
        Frame::bytes_mut(&mut rooms.frames(lane, 0)[..=8]).fill(lane as u8);
    }
    for lane in [31, 5, 9] {
        rooms.move_to_spare(lane, u64::MAX);
    }
    assert_eq!([31, 5, 9].map(|lane| rooms.turns(lane)), [32, 32, 8]);

    rooms.move_to_spare(9, !(1 << 31));
    assert_eq!(rooms.turns(9), 32);
    for lane in [5, 9] {
        Frame::bytes_mut(&mut rooms.frames(lane, 9)[..24]).fill(lane as u8);
    }
    for lane in 0..31 {
        let turns = rooms.turns(lane);
        let bytes = Frame::bytes_mut(&mut rooms.frames(lane, 0)[..=turns]);
        assert!(bytes.iter().all(|&byte| byte == lane as u8), "lane {lane}");
    }
}
