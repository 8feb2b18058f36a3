//! The events in a game that can expose a wrong solution, by which a suite picks its games.

use ahash::AHashSet;

use crate::engine::game::{Colour, Game, Rules};
use crate::solutions::trace::{Placement, Play, Situation, Square, neighbour};

/// Something that happens on the way to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Event {
    /// A piece bounces off a blue cell that holds another.
    BouncesOffHeldBlue,
    /// A turn leaves every piece on the cell where it was.
    CellsStandStill,
    /// All but the directions repeats.
    StacksRepeat,
    /// All but the order within stacks repeats.
    CellsAndDirectionsRepeat,
    /// No mover's height changes for 100 turns.
    LongCalm,
}

/// What happened in a game that ends.
pub(super) struct History {
    pub(super) events: AHashSet<Event>,
    /// The distinct situations in which its moves were made.
    pub(super) situations: AHashSet<Situation>,
    /// The number, from 1, of the piece whose move ends the game.
    pub(super) last_piece: usize,
    pub(super) last_move: Situation,
    pub(super) last_square: Square,
    /// Whether all of the last stack has had its move, so that no later check this turn can see it.
    pub(super) rests: bool,
}

impl History {
    /// Replays a game. `None` if it has not ended after so many turns.
    pub(super) fn of(game: &Game, rules: Rules, turns: u64) -> Option<Self> {
        let mut play = Play::start(game, rules);
        let (mut events, mut situations, mut last_change) = (AHashSet::new(), AHashSet::new(), 0);
        // These are what a careless search for loops would compare.
        let (mut squares, mut stacks, mut directions) = (vec![], AHashSet::new(), AHashSet::new());
        for turn in 1..=turns {
            let previous = std::mem::replace(&mut squares, each(&play, |it| it.square));
            let repeats_stacks = !stacks.insert(each(&play, |it| (it.square, it.height)));
            let repeats_ways = !directions.insert(each(&play, |it| (it.square, it.direction)));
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
                situations.insert(last_move);
                play.make_move(mover, None);
                let after = play.pieces()[mover];
                if after.height != before.height {
                    last_change = turn;
                }
                if play.is_over() {
                    let (last_piece, last_square) = (mover + 1, after.square);
                    let rests =
                        play.pieces()[last_piece..].iter().all(|it| it.square != last_square);
                    return Some(Self {
                        events,
                        situations,
                        last_piece,
                        last_move,
                        last_square,
                        rests,
                    });
                }
            }
        }
        None
    }
}

fn each<T>(play: &Play<'_>, detail: impl Fn(&Placement) -> T) -> Vec<T> {
    play.pieces().iter().map(detail).collect()
}
