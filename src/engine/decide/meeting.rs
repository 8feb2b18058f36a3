//! Whether groups that each repeat on their own will ever share a cell.
//!
//! Every stack moves once a turn, so a group that holds a cell has landed on it within the last
//! turn. Two groups can therefore meet only where their landings come within a turn of each other,
//! modulo the gcd of their periods. Each such pair is settled by playing that one turn.

use fearless_simd::{prelude::*, u8x16};
use num_integer::gcd;

use super::frame::Frame;
use super::partition::{Group, Partition};
use crate::engine::game::{Board, PieceSet, Position, Rules, STRIDE};

/// The pieces that may meet another group: those whose landings span a rectangle that overlaps
/// that of another group's piece.
#[inline(always)]
pub(super) fn suspects<S: Simd, const BYTES: usize>(
    simd: S,
    frames: &[Frame<BYTES>],
    partition: &Partition,
    everyone: PieceSet,
) -> PieceSet {
    // The first cell of a row stands for the row.
    let (mut top, mut left) = (u8x16::splat(simd, u8::MAX), u8x16::splat(simd, u8::MAX));
    let (mut bottom, mut right) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0));
    for frame in &frames[frames.len() - partition.longest() as usize..] {
        let cells = frame.landings(simd);
        // 16 is 1 modulo the stride, so a cell's hex digits add up to its column.
        let sum = (cells >> 4_u32) + (cells & 15);
        let columns = sum.min(sum - STRIDE as u8);
        (top, bottom) = (top.min(cells - columns), bottom.max(cells - columns));
        (left, right) = (left.min(columns), right.max(columns));
    }
    let mut suspects = 0;
    for piece in everyone.iter() {
        let its =
            |bounds: u8x16<S>| bounds.swizzle_dyn_within_blocks(u8x16::splat(simd, piece as u8));
        let gaps = top.saturating_sub(its(bottom))
            | its(top).saturating_sub(bottom)
            | left.saturating_sub(its(right))
            | its(left).saturating_sub(right);
        suspects |= gaps.simd_eq(0).to_bitmask() as u16 & !partition.members_with(piece).0;
    }
    PieceSet(suspects & everyone.0)
}

/// The search for two groups that meet. Its buffer is kept from game to game.
#[derive(Default)]
pub(super) struct Meetings {
    /// One linked list for each cell, newest first. Links count from 1, and 0 is the end.
    visits: Vec<Visit>,
}

#[derive(Clone, Copy)]
struct Visit {
    landing: Landing,
    next: u32,
    /// The first visit further down the list that is another group's.
    next_foreign: u32,
}

/// The move of one piece in the turn that led to one frame.
#[derive(Clone, Copy)]
struct Landing {
    frame: u32,
    mover: u8,
    group: u8,
}

impl Meetings {
    /// Whether any two groups meet, which takes two of the `suspects`. The frames end with a whole
    /// period of each group.
    pub(super) fn any<const BYTES: usize>(
        &mut self,
        board: &Board,
        rules: Rules,
        frames: &[Frame<BYTES>],
        partition: &Partition,
        suspects: PieceSet,
    ) -> bool {
        let mut groups = [Group { members: Default::default(), period: 0 }; 16];
        let mut count = 0;
        for group in partition.groups() {
            groups[count] = group;
            count += 1;
        }
        // Nothing reads the last group's visits, so they are not kept. That saves most on the longest.
        let longest = groups.iter().position(|group| group.period == partition.longest());
        groups.swap(longest.unwrap_or(0), count - 1);

        let orbits = Orbits { board, rules, frames, groups: &groups };
        let mut heads = [0_u32; 256];
        self.visits.clear();
        for (number, group) in (0..).zip(&groups[..count]) {
            let older = self.visits.len() as u32;
            for mover in PieceSet(group.members.0 & suspects.0).iter() {
                for frame in frames.len() - group.period as usize..frames.len() {
                    let landing =
                        Landing { frame: frame as u32, mover: mover as u8, group: number };
                    let head = &mut heads[usize::from(frames[frame].landing(mover))];
                    let next = *head;
                    let next_foreign = if next > older {
                        self.visits[next as usize - 1].next_foreign
                    } else {
                        next
                    };
                    let mut link = next_foreign;
                    while link != 0 {
                        let other = self.visits[link as usize - 1];
                        if orbits.collide(landing, other.landing) {
                            return true;
                        }
                        link = other.next;
                    }
                    if usize::from(number) + 1 < count {
                        self.visits.push(Visit { landing, next, next_foreign });
                        *head = self.visits.len() as u32;
                    }
                }
            }
        }
        false
    }
}

/// The groups of a game, each going round on its own.
struct Orbits<'a, const BYTES: usize> {
    board: &'a Board,
    rules: Rules,
    frames: &'a [Frame<BYTES>],
    groups: &'a [Group],
}

impl<const BYTES: usize> Orbits<'_, BYTES> {
    /// Whether two landings on one cell bring their groups together.
    fn collide(&self, a: Landing, b: Landing) -> bool {
        let (low, high) = if a.mover < b.mover { (a, b) } else { (b, a) };
        let (low_group, high_group) =
            (self.groups[usize::from(low.group)], self.groups[usize::from(high.group)]);
        let common = gcd(low_group.period, high_group.period) as u32;
        // They land in the same turn, or the lower piece lands in the turn after the higher.
        [high.frame - 1, high.frame].into_iter().any(|high_before| {
            (low.frame - 1).abs_diff(high_before).is_multiple_of(common)
                && self.meet_in_turn([(low_group, low.frame - 1), (high_group, high_before)])
        })
    }

    /// Whether two groups, each as in its own frame, share a cell before the next turn is over.
    fn meet_in_turn(&self, [(a, a_frame), (b, b_frame)]: [(Group, u32); 2]) -> bool {
        let (a, b) = (a.members, b.members);
        // A lone piece stays where it lands until its next move, so the other finds it there.
        if (a | b).0.count_ones() == 2 {
            return true;
        }
        let placement = |index: usize| {
            let frame = if a.contains(index) { a_frame } else { b_frame };
            self.frames[frame as usize].placement(index)
        };
        if a.iter().any(|ours| b.iter().any(|theirs| placement(ours).0 == placement(theirs).0)) {
            return true;
        }
        let mut position = Position::new(self.board, self.rules, a | b, placement);
        (a | b).iter().any(|mover| {
            let to = position.play_move(mover).to;
            a.contains(position.stack(to)[0].into()) != a.contains(mover)
        })
    }
}
