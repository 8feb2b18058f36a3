//! The state that follows each state of a unit, on the plain rules or in vector lanes.

use fearless_simd::{Level, dispatch, prelude::*};

use super::space::Space;
use crate::engine::decide::{Kernel, MAX_LANES};
use crate::engine::game::{ENDING_HEIGHT, MAX_PIECES, PieceSet, Position, Rules, STRIDE};

/// Stands for the successor of a state whose turn ends the game.
pub(super) const GAME_OVER: u32 = u32::MAX;

/// Writes the successors of whole rows, from `first_row` on. What is written for a state with a
/// stack of four means nothing; no start reaches it.
pub(super) fn fill(
    space: &Space<'_>,
    rules: Rules,
    level: Option<Level>,
    first_row: usize,
    out: &mut [u32],
) {
    match level {
        Some(level) => dispatch!(level, simd => fill_in_lanes(simd, space, rules, first_row, out)),
        None => {
            for (state, successor) in (first_row * space.row_len()..).zip(out) {
                *successor = plain_successor(space, rules, state).unwrap_or(GAME_OVER);
            }
        }
    }
}

fn plain_successor(space: &Space<'_>, rules: Rules, state: usize) -> Option<u32> {
    let placements = space.placements(state);
    if placements.iter().any(|&(_, _, height)| height + 1 >= ENDING_HEIGHT) {
        return None;
    }
    let mut position =
        Position::new(space.board, rules, PieceSet::all(space.pieces), |piece| placements[piece]);
    position.play_turn().continue_value()?;
    Some(space.number(|piece| position.placement(piece)) as u32)
}

/// A piece's digit as a lane holds it: its cell, or this plus the piece that it lies on.
const ON_PIECE: u8 = 0xf0;

#[inline(always)]
fn fill_in_lanes<S: Simd>(
    simd: S,
    space: &Space<'_>,
    rules: Rules,
    first_row: usize,
    out: &mut [u32],
) {
    let (last, lanes) = (space.pieces - 1, Kernel::<S>::LANES);
    let slot = |digit: usize| match digit.checked_sub(space.cells.len()) {
        None => space.cells[digit],
        Some(under) => ON_PIECE + under as u8,
    };
    let last_slots: Vec<u8> = (0..space.row_len().next_multiple_of(lanes))
        .map(|offset| slot(offset % space.row_len() / 2))
        .collect();
    let last_steps = S::u8s::from_fn(simd, |lane| space.heading(last, lane % 2 == 1).step());

    let mut kernel = Kernel::new(simd, space.board.size());
    for lane in 0..lanes {
        kernel.load_board(lane, space.board);
    }
    let (mut slots, mut steps) = ([last_steps; MAX_PIECES], [last_steps; MAX_PIECES]);
    for (row, out) in (first_row..).zip(out.chunks_mut(space.row_len())) {
        for (piece, &(digit, backwards)) in space.digits(row, last)[..last].iter().enumerate() {
            slots[piece] = S::u8s::splat(simd, slot(digit));
            steps[piece] = S::u8s::splat(simd, space.heading(piece, backwards).step());
        }
        for (out, last_slots) in out.chunks_mut(lanes).zip(last_slots.chunks_exact(lanes)) {
            slots[last] = S::u8s::from_slice(simd, last_slots);
            stack_up(simd, &mut kernel, &slots[..=last], &steps);
            let ended = kernel.play_turn(rules, space.pieces);
            out.copy_from_slice(&numbers(simd, &kernel, space, ended)[..out.len()]);
        }
    }
}

/// [`Space::placements`], in every lane.
#[inline(always)]
fn stack_up<S: Simd>(simd: S, kernel: &mut Kernel<S>, slots: &[S::u8s], steps: &[S::u8s]) {
    let zero = S::u8s::splat(simd, 0);
    let (mut cells, mut heights) = ([zero; MAX_PIECES], [zero; MAX_PIECES]);
    for (piece, &slot) in slots.iter().enumerate() {
        let (mut cell, mut height) = (slot, zero);
        for under in 0..piece {
            let lies_on = slot.simd_eq(zero + (ON_PIECE + under as u8));
            cell = lies_on.select(cells[under], cell);
            height = lies_on.select(heights[under] + 1, height);
        }
        for earlier in 0..piece {
            let is_lifted = cells[earlier].simd_eq(cell) & heights[earlier].simd_ge(height);
            heights[earlier] = is_lifted.select(heights[earlier] + 1, heights[earlier]);
        }
        (cells[piece], heights[piece]) = (cell, height);
    }
    for piece in 0..slots.len() {
        kernel.place(piece, cells[piece], steps[piece], heights[piece]);
    }
}

/// [`Space::number`], in every lane.
#[inline(always)]
fn numbers<S: Simd>(
    simd: S,
    kernel: &Kernel<S>,
    space: &Space<'_>,
    ended: u64,
) -> [u32; MAX_LANES] {
    let (zero, margin) = (S::u8s::splat(simd, 0), (STRIDE - space.board.size()) as u8);
    let mut quarters = [S::u32s::splat(simd, 0); 4];
    for piece in 0..space.pieces {
        let (cell, step, height) = kernel.placement(piece);
        let mut digit = cell - rows_above::<S>(cell) * margin;
        let mut nearest = zero;
        for earlier in 0..piece {
            let (its_cell, _, its_height) = kernel.placement(earlier);
            let is_nearer =
                its_cell.simd_eq(cell) & its_height.simd_lt(height) & its_height.simd_ge(nearest);
            nearest = is_nearer.select(its_height, nearest);
            digit = is_nearer.select(zero + (space.cells.len() + earlier) as u8, digit);
        }
        let (digits, backwards) = (widened::<S>(digit), widened::<S>(step >> 7_u32));
        for quarter in 0..4 {
            let own = digits[quarter] + digits[quarter] + backwards[quarter];
            quarters[quarter] = quarters[quarter] * space.radix(piece) as u32 + own;
        }
    }
    let (mut numbers, len) = ([0; MAX_LANES], S::u32s::LEN);
    for quarter in 0..4 {
        let has_ended = S::mask32s::from_bitmask(simd, ended >> (quarter * len));
        let found = has_ended.select(S::u32s::splat(simd, GAME_OVER), quarters[quarter]);
        found.store_slice(&mut numbers[quarter * len..][..len]);
    }
    numbers
}

/// Each cell divided by [`STRIDE`]. Vectors cannot divide, but a fifteenth is close to 17/256.
#[inline(always)]
fn rows_above<S: Simd>(cell: S::u8s) -> S::u8s {
    const { assert!(STRIDE == 15) };
    let next = cell + 1;
    (next + (next >> 4_u32)) >> 4_u32
}

/// The lanes of a vector of bytes, in order, as four vectors of 32-bit numbers.
#[inline(always)]
fn widened<S: Simd>(bytes: S::u8s) -> [S::u32s; 4] {
    let (low, high) = bytes.widen();
    let ((first, second), (third, fourth)) = (low.widen(), high.widen());
    [first, second, third, fourth]
}
