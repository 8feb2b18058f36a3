//! The events in a game that can expose a wrong solution, by which a suite picks its games.

use ahash::AHashSet;

use crate::engine::game::{Colour, Game, Rules};
use crate::solutions::trace::{Placement, Play, Situation, Square, neighbour};

/// A suite looks for kinds of move only in games of up to so many turns, which keeps its search quick.
pub(super) const SHORT_GAME: u64 = 200;

/// Something that happens on the way to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Event {
    /// A piece bounces off a blue cell that holds another.
    BouncesOffHeldBlue,
    /// A turn leaves every piece on the cell where it was.
    CellsStandStill,
    /// The cells and heights are those of an earlier turn, although the directions differ.
    StacksRepeat,
    /// The cells and directions are those of an earlier turn, although a stack has another order.
    CellsAndDirectionsRepeat,
    /// No mover's height changes for 100 turns.
    LongCalm,
}

/// What happened in a game that ends.
pub(super) struct History {
    pub(super) events: AHashSet<Event>,
    /// The situations in which its moves were made, or none if the game is not short.
    pub(super) situations: Vec<Situation>,
    /// The number, from 1, of the piece whose move ends the game.
    pub(super) last_piece: usize,
    pub(super) last_move: Situation,
    pub(super) last_square: Square,
    /// Whether every piece of the last stack has already moved in this turn. A program that misses
    /// the stack on this move then gets no second look at it within the turn.
    pub(super) stack_has_moved: bool,
}

impl History {
    /// Replays a game. `None` if it has not ended after so many turns.
    pub(super) fn of(game: &Game, rules: Rules, turns: u64) -> Option<Self> {
        let mut play = Play::start(game, rules);
        let (mut events, mut situations, mut last_change) = (AHashSet::new(), Vec::new(), 0);
        // These are what a careless search for loops would compare.
        let (mut squares, mut stacks, mut directions) = (None, AHashSet::new(), AHashSet::new());
        for turn in 1..=turns {
            let previous = squares.replace(packed(&play, |_| 0));
            let repeats_stacks = !stacks.insert(packed(&play, |it| it.height));
            let repeats_ways = !directions.insert(packed(&play, |it| it.direction as u8));
            events.extend((previous == squares).then_some(Event::CellsStandStill));
            events.extend(repeats_stacks.then_some(Event::StacksRepeat));
            events.extend(repeats_ways.then_some(Event::CellsAndDirectionsRepeat));
            events.extend((turn > last_change + 100).then_some(Event::LongCalm));
            for mover in 0..game.piece_count() {
                let (before, last_move) = (play.pieces()[mover], play.situation(mover));
                let is_held = play.height_of(neighbour(before.square, before.direction)) > 0;
                if last_move.moves() && last_move.ahead == Some(Colour::Blue) && is_held {
                    events.insert(Event::BouncesOffHeldBlue);
                }
                if turns <= SHORT_GAME {
                    situations.push(last_move);
                }
                play.make_move(mover, None);
                let after = play.pieces()[mover];
                if after.height != before.height {
                    last_change = turn;
                }
                if play.is_over() {
                    let (last_piece, last_square) = (mover + 1, after.square);
                    let stack_has_moved =
                        play.pieces()[last_piece..].iter().all(|it| it.square != last_square);
                    return Some(Self {
                        events,
                        situations,
                        last_piece,
                        last_move,
                        last_square,
                        stack_has_moved,
                    });
                }
            }
        }
        None
    }
}

/// Each piece's square and one more detail of it, in twelve bits. Under the rules, all three numbers
/// are below 16.
fn packed(play: &Play<'_>, detail: impl Fn(&Placement) -> u8) -> u128 {
    play.pieces().iter().fold(0, |bits, piece| {
        let (row, column) = piece.square;
        bits << 12 | (row as u128) << 8 | (column as u128) << 4 | u128::from(detail(piece))
    })
}
