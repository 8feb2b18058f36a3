//! Making a game longer at its front: finding a start from farther back that joins its course.

use super::flight::{Flight, Flights};
use super::undo::{Headings, Moment, PieceState};
use super::walk::{Poll, Visitor, Walk, WaysBack, with_pieces};
use crate::engine::game::{ENDING_HEIGHT, Game, Position, Rules};

/// How far to look for an earlier start.
#[derive(Clone, Copy)]
pub(crate) struct Extension {
    /// The start joins the game within so many turns. After them the game must still be going,
    /// and not yet in its cycle.
    pub(crate) joins_within: u64,
    /// It is at most so many turns farther back than the game's own.
    pub(crate) most_turns: u64,
}

impl Extension {
    /// Searches for about `most_steps`, or until `stop` returns true, and gives the earliest start
    /// that it found, if that is earlier than the game's own. Going back by part of a turn makes
    /// another piece move first, so the pieces may be renumbered.
    pub(crate) fn of(
        self,
        game: &Game,
        rules: Rules,
        most_steps: u64,
        stop: &dyn Fn() -> bool,
    ) -> Option<Game> {
        if game.piece_count() < ENDING_HEIGHT.into() {
            return None;
        }
        let stop = &mut |steps| steps >= most_steps || stop();
        with_pieces!(game.piece_count(), extend(self, game, rules, stop))
    }
}

/// Walks back from the start, and then up each branch that joins the game, the earliest first.
fn extend<const K: usize>(
    extension: Extension,
    game: &Game,
    rules: Rules,
    stop: Poll<'_>,
) -> Option<Game> {
    let ways = WaysBack::new(game.board(), rules);
    let (mut walk, mut position) = (Walk::<K>::new(&ways), Position::start(game, rules));
    let own_moves = extension.joins_within * K as u64;
    let most_moves = own_moves.saturating_add(extension.most_turns.saturating_mul(K as u64));
    let mut farthest = Farthest { start: None, moves: own_moves, most_moves };

    let mut before = moment(&position, 0);
    walk.add(before, own_moves);
    let mut course = (0..K).cycle().zip((1..=own_moves).rev());
    while walk.run(&mut farthest, stop).is_some()
        && let Some((mover, moves)) = course.next()
    {
        position.play_move(mover);
        let after = moment(&position, mover + 1);
        ways.rewinder.undo(after, |others, _| {
            let branches = others.each_state().filter(|&other| other != before);
            branches.for_each(|branch| walk.add(branch, moves));
        });
        before = after;
    }
    farthest.start.map(|start| start.game(game.board().clone()))
}

fn moment<const K: usize>(position: &Position<'_>, next_mover: usize) -> Moment<K> {
    Moment(std::array::from_fn(|index| {
        let (cell, heading, height) = position.placement((next_mover + index) % K);
        PieceState::new(cell, height, Headings::only(heading))
    }))
}

struct Farthest<const K: usize> {
    start: Option<Moment<K>>,
    moves: u64,
    most_moves: u64,
}

impl<const K: usize> Visitor<K> for Farthest<K> {
    #[inline(always)]
    fn fly(&mut self, flights: &Flights, flight: Flight<K>, moves: &mut u64) -> Flight<K> {
        flights.fly(flight, moves, self.most_moves, |_, _| {})
    }

    #[inline(always)]
    fn visit(&mut self, start: Moment<K>, moves: u64) -> Option<()> {
        if moves > self.moves {
            (self.start, self.moves) = (Some(start), moves);
        }
        (moves < self.most_moves).then_some(())
    }

    fn most_moves(&self) -> u64 {
        self.most_moves
    }
}
