//! The proof by groups: one look back over the recorded turns of a game.

use fearless_simd::{mask32x16, prelude::*, u8x16, u16x16, u32x16};

use super::frame::Frame;
use super::gcd::gcd;
use super::meeting::{Meetings, suspects};
use super::verdict::Group;
use crate::game::{Game, MAX_PIECES, PieceSet, Rules};

/// A game's pieces split into groups, each with its period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Partition {
    /// The lowest piece of each group, which indexes the other fields.
    leaders: PieceSet,
    members: [PieceSet; MAX_PIECES],
    periods: [u64; MAX_PIECES],
}

impl Partition {
    pub(super) const EMPTY: Self =
        Self { leaders: PieceSet(0), members: [PieceSet(0); MAX_PIECES], periods: [0; MAX_PIECES] };

    /// All pieces in one group.
    pub(super) fn whole(piece_count: usize, period: u64) -> Self {
        let mut partition = Self { leaders: PieceSet::only(0), ..Self::EMPTY };
        partition.members[0] = PieceSet::all(piece_count);
        partition.periods[0] = period;
        partition
    }

    #[inline(always)]
    pub(super) fn groups(&self) -> impl Iterator<Item = Group> + '_ {
        let group = |leader| Group { members: self.members[leader], period: self.periods[leader] };
        self.leaders.iter().map(group)
    }

    /// The least common multiple of the periods. It counts distinct states, so it fits.
    #[inline]
    pub(super) fn period(&self) -> u128 {
        self.groups().fold(1, |multiple: u128, Group { period, .. }| {
            let rest = match u64::try_from(multiple) {
                Ok(small) => small % period,
                Err(_) => (multiple % u128::from(period)) as u64,
            };
            multiple * u128::from(period / gcd(period, rest))
        })
    }

    /// The first of the frames that is on the cycle with which they end.
    #[inline(always)]
    pub(super) fn first_on_cycle<S: Simd>(&self, simd: S, frames: &[Frame]) -> usize {
        let last = frames.len() - 1;
        let (mut first, mut span) = (0, frames.len());
        // Once on the cycle, a game stays there, so this can be a binary search.
        while span > 1 {
            let probe = first + span / 2 - 1;
            let astray = self.astray(simd, &frames[probe], (last - probe) as u32, frames);
            first = std::hint::select_unpredictable(astray, probe + 1, first);
            span -= span / 2;
        }
        first
    }

    /// Whether a frame from so many turns before the last of `frames` is off their cycle.
    #[inline(always)]
    fn astray<S: Simd>(&self, simd: S, frame: &Frame, turns_ago: u32, frames: &[Frame]) -> bool {
        let mut changed = 0;
        for group in self.groups() {
            let in_phase = &frames[frames.len() - 1 - (turns_ago % group.period as u32) as usize];
            changed |= frame.changed(simd, in_phase).0 & group.members.0;
        }
        changed != 0
    }
}

/// Which pieces are known to have shared a cell, a piece to a lane.
struct Links<S: Simd> {
    leaders: u8x16<S>,
    members: u16x16<S>,
}

impl<S: Simd> Links<S> {
    #[inline(always)]
    fn of_stacks(simd: S, frame: &Frame, everyone: PieceSet) -> Self {
        let mut links = Self {
            leaders: u8x16::from_fn(simd, |index| index as u8),
            members: u16x16::from_fn(simd, |index| 1 << index),
        };
        let raised = (frame.marks(simd) & Frame::HEIGHT_BITS).simd_ne(0).to_bitmask() as u16;
        for index in PieceSet(raised & everyone.0).iter() {
            let stack = frame.cells(simd).simd_eq(frame.placement(index).0).to_bitmask() as u16;
            links.join(simd, PieceSet(stack & everyone.0));
        }
        links
    }

    /// Makes one group of these pieces, which must be whole groups.
    #[inline(always)]
    fn join(&mut self, simd: S, group: PieceSet) {
        let inside = (self.members & group.0).simd_ne(0);
        self.members = inside.select(u16x16::splat(simd, group.0), self.members);
        let leader = u8x16::splat(simd, group.0.trailing_zeros() as u8);
        self.leaders = simd.cast_mask16x16_to_mask8x16(inside).select(leader, self.leaders);
    }

    /// Joins each mover of a turn to its support, and gives the pieces whose group grew.
    #[inline(always)]
    fn follow(&mut self, simd: S, frame: &Frame, everyone: PieceSet) -> PieceSet {
        let supports = frame.marks(simd) & Frame::SUPPORT_BITS;
        let apart = self.leaders.swizzle_dyn_within_blocks(supports).simd_ne(self.leaders);
        let mut grown = PieceSet::default();
        for mover in PieceSet(apart.to_bitmask() as u16 & everyone.0).iter() {
            let leader_of = |piece| self.leaders.swizzle_dyn_within_blocks(piece);
            let mover = u8x16::splat(simd, mover as u8);
            let support = supports.swizzle_dyn_within_blocks(mover);
            let joined =
                self.leaders.simd_eq(leader_of(mover)) | self.leaders.simd_eq(leader_of(support));
            let group = PieceSet(joined.to_bitmask() as u16);
            self.join(simd, group);
            grown |= group;
        }
        grown
    }

    /// The largest of the groups that these pieces make up.
    #[inline(always)]
    fn largest(&self, simd: S, pieces: PieceSet) -> u16 {
        let ranks = (self.members.count_ones() << MAX_PIECES as u32) | self.members;
        let ranks = (self.members & pieces.0).simd_ne(0).select(ranks, u16x16::splat(simd, 0));
        ranks.reduce_max() & PieceSet::all(MAX_PIECES).0
    }

    #[inline(always)]
    fn partition(&self, periods: u32x16<S>, everyone: PieceSet) -> Partition {
        let leads = self.leaders.simd_eq(u8x16::from_fn(self.leaders.simd, |index| index as u8));
        let (members, periods) = ((self.members & everyone.0).to_array(), periods.to_array());
        Partition {
            leaders: PieceSet(leads.to_bitmask() as u16 & everyone.0),
            members: std::array::from_fn(|index| PieceSet(members[index])),
            periods: std::array::from_fn(|index| periods[index].into()),
        }
    }
}

/// Tries to prove that the game loops from its last frame.
///
/// It walks back turn by turn, joining pieces that shared a cell, until every group has been seen
/// as it is now. It succeeds whenever the frames hold a whole period of each true group, and it
/// then gives the finest partition, so the result does not depend on when it is called.
#[inline(always)]
pub(super) fn look_back<S: Simd>(
    simd: S,
    game: &Game,
    rules: Rules,
    frames: &[Frame],
    meetings: &mut Meetings,
) -> Option<Partition> {
    let everyone = PieceSet::all(game.piece_count());
    let now = frames.last()?;
    let mut links = Links::of_stacks(simd, now, everyone);
    let mut periods = u32x16::splat(simd, 0);
    let mut open = everyone;
    let mut next_shortcut = 16;
    for (back, pair) in (1..).zip(frames.windows(2).rev()) {
        // Under 17780 a stack never splits, so the stacks are the groups.
        if rules == Rules::P17837 {
            open |= links.follow(simd, &pair[1], everyone);
        }
        if open.is_empty() {
            continue;
        }
        let returned = (links.members & now.changed(simd, &pair[0]).0).simd_eq(0).to_bitmask();
        let closing = mask32x16::from_bitmask(simd, returned & u64::from(open.0));
        periods = closing.select(u32x16::splat(simd, back), periods);
        open = open.without(PieceSet(returned as u16));
        if open.is_empty() {
            let partition = links.partition(periods, everyone);
            let suspects = suspects(simd, frames, links.members, periods, everyone);
            if suspects.is_empty()
                || !meetings.any(game.board(), rules, frames, &partition, suspects)
            {
                return Some(partition);
            }
            // Groups that will meet may have met before, which only 17837 can have undone.
            if rules == Rules::P17780 {
                return None;
            }
        } else if back >= next_shortcut {
            next_shortcut = 4 * back;
            let largest = links.largest(simd, open);
            if !seen_in(simd, &frames[..frames.len() - 1 - back as usize], now, largest) {
                return None;
            }
        }
    }
    None
}

/// Whether some frame has these pieces as they are now. If none has, the look must fail, and this
/// finds that out several times faster.
#[inline(always)]
fn seen_in<S: Simd>(simd: S, frames: &[Frame], now: &Frame, pieces: u16) -> bool {
    let cells = now.cells(simd);
    for frame in frames.iter().rev() {
        let elsewhere = frame.cells(simd).simd_ne(cells).to_bitmask() as u16;
        if elsewhere & pieces == 0 && frame.changed(simd, now).0 & pieces == 0 {
            return true;
        }
    }
    false
}
