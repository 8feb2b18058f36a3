//! The proof by groups, found by going back over the recorded turns of a game.
//!
//! ```text
//! groups = the stacks as they stand now
//! repeat:
//!     for each new group:
//!         period = how many turns ago it last stood as it does now; fail if it never did
//!     if a piece stepped off a piece of another group within the longest period:
//!         join their groups
//!     else if no two groups will ever meet (meeting.rs):
//!         the game loops
//!     else:
//!         go further back to the next such step, and join those groups; fail if there is none
//! ```
//!
//! It succeeds whenever the frames hold a whole period of each true group, and it then gives the
//! finest partition. So the result does not depend on the turn on which it is tried.

use fearless_simd::{prelude::*, u8x16};

use super::frame::Frame;
use super::meeting::{Meetings, suspects};
use super::partition::Partition;
use super::past::Past;
use crate::engine::game::{Game, MAX_PIECES, PieceSet, Rules};

/// Tries to prove that the game loops from its last frame.
#[inline(always)]
pub(super) fn find_groups<S: Simd, const BYTES: usize>(
    simd: S,
    game: &Game,
    rules: Rules,
    past: &Past<'_, BYTES>,
    meetings: &mut Meetings,
) -> Option<Partition> {
    let frames = past.frames;
    let (everyone, last) = (PieceSet::all(game.piece_count()), frames.len() - 1);
    let mut partition = stacks(simd, &frames[last], everyone);
    let mut new_groups = partition.leaders();
    // A group's period must reach back to the step that joined it, or that step was not part of
    // the loop.
    let mut joined_ago = [1; MAX_PIECES];
    let mut turns_followed = 0;
    loop {
        for leader in std::mem::take(&mut new_groups).iter() {
            let period =
                past.last_seen(simd, partition.members_with(leader), joined_ago[leader])?;
            partition.set_period(leader, period as u64);
        }
        let longest = partition.longest() as usize;
        let mut will_meet = false;
        while new_groups.is_empty() || turns_followed < longest {
            // Under 17780 a stack never splits, so the stacks are the groups.
            if !will_meet && (rules == Rules::P17780 || turns_followed >= longest) {
                let suspects = suspects(simd, frames, &partition, everyone);
                will_meet = !suspects.is_empty()
                    && meetings.any(game.board(), rules, frames, &partition, suspects);
                if !will_meet {
                    return Some(partition);
                }
            }
            if rules == Rules::P17780 || turns_followed == last {
                return None;
            }
            let oldest = if will_meet { 1 } else { last + 1 - longest };
            let turns = &frames[oldest..=last - turns_followed];
            let (count, movers) = next_parting(simd, turns, &partition, everyone);
            turns_followed += count;
            let supports = frames[last + 1 - turns_followed].supports(simd).to_array();
            for mover in movers.iter() {
                let group =
                    partition.members_with(mover) | partition.members_with(supports[mover].into());
                let leader = partition.join(group);
                new_groups = new_groups.without(group) | PieceSet::only(leader);
                joined_ago[leader] = turns_followed;
            }
        }
    }
}

/// The groups of the pieces that touch in these turns, with no periods.
#[inline(always)]
pub(super) fn touching_groups<S: Simd, const BYTES: usize>(
    simd: S,
    rules: Rules,
    mut turns: &[Frame<BYTES>],
    everyone: PieceSet,
) -> Partition {
    let mut partition = stacks(simd, &turns[turns.len() - 1], everyone);
    while rules == Rules::P17837 && partition.members_with(0) != everyone && !turns.is_empty() {
        let (count, movers) = next_parting(simd, turns, &partition, everyone);
        let supports = turns[turns.len() - count].supports(simd).to_array();
        for mover in movers.iter() {
            partition.join(
                partition.members_with(mover) | partition.members_with(supports[mover].into()),
            );
        }
        turns = &turns[..turns.len() - count];
    }
    partition
}

/// A group for each stack.
#[inline(always)]
fn stacks<S: Simd, const BYTES: usize>(
    simd: S,
    frame: &Frame<BYTES>,
    everyone: PieceSet,
) -> Partition {
    let mut partition = Partition::apart(everyone);
    for piece in PieceSet(frame.raised(simd).0 & everyone.0).iter() {
        let stack = frame.cells(simd).simd_eq(frame.placement(piece).0).to_bitmask() as u16;
        partition.join(PieceSet(stack & everyone.0));
    }
    partition
}

/// Goes back to the latest of these turns in which pieces stepped off a piece of another group.
/// It gives the number of turns gone through, and those pieces, if there were any.
#[inline(always)]
fn next_parting<S: Simd, const BYTES: usize>(
    simd: S,
    turns: &[Frame<BYTES>],
    partition: &Partition,
    everyone: PieceSet,
) -> (usize, PieceSet) {
    let leaders = u8x16::from_fn(simd, |piece| {
        partition.members_with(piece.min(MAX_PIECES - 1)).0.trailing_zeros() as u8
    });
    for (count, frame) in (1..).zip(turns.iter().rev()) {
        let apart = leaders.swizzle_dyn_within_blocks(frame.supports(simd)).simd_ne(leaders);
        let movers = PieceSet(apart.to_bitmask() as u16 & everyone.0);
        if !movers.is_empty() {
            return (count, movers);
        }
    }
    (turns.len(), PieceSet::default())
}
