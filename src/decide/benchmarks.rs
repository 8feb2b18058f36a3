//! The kernel with nothing around it, which is the ceiling that benchmarks measure jobs against.

use fearless_simd::{Simd, dispatch};

use super::frame::Frame;
use super::kernel::Kernel;
use super::simd::InstructionSet;
use crate::game::{Game, Rules};

/// Plays a game in every lane for up to `turns` turns, and gives the number of lanes and the
/// turn on which it ended. `None` if there are no such instructions.
pub fn bare_turns(
    game: &Game,
    rules: Rules,
    instructions: InstructionSet,
    turns: u64,
) -> Option<(usize, Option<u64>)> {
    Some(dispatch!(instructions.level()?, simd => play(simd, game, rules, turns)))
}

/// It plays on after an ending, since nonsense costs the kernel the same.
#[inline(always)]
fn play<S: Simd>(simd: S, game: &Game, rules: Rules, turns: u64) -> (usize, Option<u64>) {
    let mut kernel = Kernel::new(simd);
    for lane in 0..Kernel::<S>::LANES {
        kernel.load_board(lane, game.board());
        kernel.load_pieces(lane, &Frame::start(game), game.piece_count());
    }
    let mut end_turn = None;
    for turn in 1..=turns {
        // Hidden from the optimiser, the kernel stays in memory as it does in a job.
        if std::hint::black_box(&mut kernel).play_turn(rules, game.piece_count()) != 0 {
            end_turn.get_or_insert(turn);
        }
    }
    (Kernel::<S>::LANES, end_turn)
}
