//! Measurements for the benchmarks that the public API cannot give.

use fearless_simd::{Simd, dispatch};

use super::decider::Decider;
use super::kernel::Kernel;
use super::simd::InstructionSet;
use super::verdict::Verdict;
use super::workspace::Workspace;
use crate::engine::game::{Game, Rules};

/// Each game's verdict, with the last turn that the search played to find it.
pub fn found_at(decider: Decider, games: &[Game], rules: Rules) -> Vec<(Verdict, u64)> {
    let mut found = vec![(Verdict::UNDECIDED, 0); games.len()];
    let games = Vec::from_iter(games);
    Workspace::new(decider).search_until(&games, rules, &|| false, &mut |index, verdict, turn| {
        found[index] = (*verdict, turn);
    });
    found
}

/// Plays a game in every lane of the kernel, with nothing around it, and gives the number of lanes
/// and the turn on which the game ended. `None` if there are no such instructions.
pub fn bare_turns(
    game: &Game,
    rules: Rules,
    instructions: InstructionSet,
    turns: u64,
) -> Option<(usize, Option<u64>)> {
    Some(dispatch!(instructions.level()?, simd => play(simd, game, rules, turns)))
}

/// It plays on after an ending, since the kernel takes the same time whatever its lanes hold.
#[inline(always)]
fn play<S: Simd>(simd: S, game: &Game, rules: Rules, turns: u64) -> (usize, Option<u64>) {
    let mut kernel = Kernel::new(simd, game.board().size());
    for lane in 0..Kernel::<S>::LANES {
        kernel.load(lane, game);
    }
    let mut end_turn = None;
    for turn in 1..=turns {
        if kernel.play_turn(rules, game.piece_count()) != 0 {
            end_turn.get_or_insert(turn);
        }
    }
    (Kernel::<S>::LANES, end_turn)
}
