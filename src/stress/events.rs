//! What happens in the course of a game, as far as it can trip a program.

use ahash::AHashSet;

use crate::game::{
    Board, Cell, Colour, Direction, Game, Heading, MAX_PIECES, Move, Position, Rules, Travel,
};

/// Something that happens on the way to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Event {
    /// A piece that faces this way bounces off the edge.
    EdgeBounce(Direction),
    LeavesBlue,
    BlockedOnBlue,
    /// A piece bounces off a blue cell that holds another.
    BouncesOffHeldBlue,
    /// A blocked piece has the edge on one side: ahead if true, else behind.
    BlockedAtEdge(bool),
    BlockedUnderTwo,
    ThreeBounceOntoRed,
    TwoLandOnOneOnRed,
    /// A turn leaves every piece on the cell where it was.
    CellsStandStill,
    /// All but the directions repeats.
    StacksRepeat,
    /// All but the order within stacks repeats.
    CellsAndDirectionsRepeat,
}

/// How a mover came to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Approach {
    Straight,
    OffBlue,
    OffEdge,
}

/// The move that ends a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastMove {
    /// The mover's number, from 1.
    pub(super) piece: usize,
    pub(super) approach: Approach,
    /// Whether all of the stack has had its move, so that no later check this turn can see it.
    pub(super) rests: bool,
    pub(super) colour: Colour,
    pub(super) row: usize,
    pub(super) column: usize,
    /// How many pieces arrived.
    pub(super) moved: usize,
    /// How high the stack then is.
    pub(super) height: usize,
}

/// What happened in a game that ends.
#[derive(Debug)]
pub(super) struct History {
    pub(super) events: AHashSet<Event>,
    /// The most turns in a row in which no mover's height changes.
    pub(super) longest_unchanged: u64,
    pub(super) last: LastMove,
}

impl History {
    /// Replays a game. `None` if it has not ended after so many turns.
    pub(super) fn of(game: &Game, rules: Rules, turns: u64) -> Option<Self> {
        let board = game.board();
        let mut position = Position::start(game, rules);
        let mut events = AHashSet::new();
        let mut earlier = EarlierStates::default();
        let (mut last_change, mut longest_unchanged) = (0, 0);
        for turn in 1..=turns {
            earlier.note(&position, &mut events);
            for mover in 0..game.piece_count() {
                let (_, heading, old_height) = position.placement(mover);
                let made = position.play_move(mover);
                if position.placement(mover).2 != old_height {
                    longest_unchanged = longest_unchanged.max(turn.saturating_sub(last_change + 1));
                    last_change = turn;
                }
                if made.ends_game {
                    let (row, column) = Board::coordinates(made.to);
                    let stack = position.stack(made.to);
                    let approach = match made.travel {
                        Travel::Straight => Approach::Straight,
                        _ if is_off(board, made.from.wrapping_add(heading.step())) => {
                            Approach::OffEdge
                        }
                        _ => Approach::OffBlue,
                    };
                    let last = LastMove {
                        piece: mover + 1,
                        approach,
                        rests: stack.iter().all(|&piece| usize::from(piece) <= mover),
                        colour: board.at(made.to),
                        row,
                        column,
                        moved: made.moved.into(),
                        height: stack.len(),
                    };
                    return Some(Self { events, longest_unchanged, last });
                }
                note_move(board, &position, heading, made, &mut events);
            }
        }
        None
    }
}

pub(super) fn is_off(board: &Board, cell: Cell) -> bool {
    let (row, column) = Board::coordinates(cell);
    !board.contains(row, column)
}

/// Notes the events of a move that was just made by a piece that had this heading.
fn note_move(
    board: &Board,
    position: &Position<'_>,
    heading: Heading,
    made: Move,
    events: &mut AHashSet<Event>,
) {
    let is_edge = |cell| is_off(board, cell);
    let mut note = |event, happened: bool| happened && events.insert(event);
    let ahead = made.from.wrapping_add(heading.step());
    let from_blue = board.at(made.from) == Colour::Blue;
    let onto_red = board.at(made.to) == Colour::Red;
    let height = position.stack(made.to).len();
    note(Event::LeavesBlue, from_blue && made.moved > 0);
    note(Event::TwoLandOnOneOnRed, onto_red && made.moved == 2 && height == 3);
    match made.travel {
        Travel::Bounced => {
            note(Event::EdgeBounce(heading.direction()), is_edge(ahead));
            note(Event::BouncesOffHeldBlue, !position.stack(ahead).is_empty());
            note(Event::ThreeBounceOntoRed, onto_red && made.moved == 3);
        }
        Travel::Blocked => {
            note(Event::BlockedOnBlue, from_blue);
            note(Event::BlockedAtEdge(true), is_edge(ahead));
            note(Event::BlockedAtEdge(false), is_edge(made.from.wrapping_sub(heading.step())));
            note(Event::BlockedUnderTwo, height == 3);
        }
        Travel::Straight | Travel::Skipped => {}
    }
}

type Cells = [Cell; MAX_PIECES];

/// The parts of earlier states that a careless search for loops would compare.
#[derive(Default)]
struct EarlierStates {
    previous: Option<Cells>,
    stacks: AHashSet<(Cells, [u8; MAX_PIECES])>,
    directions: AHashSet<(Cells, [Heading; MAX_PIECES])>,
}

impl EarlierStates {
    fn note(&mut self, position: &Position<'_>, events: &mut AHashSet<Event>) {
        let pieces: [_; MAX_PIECES] = std::array::from_fn(|index| position.placement(index));
        let cells = pieces.map(|(cell, _, _)| cell);
        let headings = pieces.map(|(_, heading, _)| heading);
        let heights = pieces.map(|(_, _, height)| height);
        let repeats = [
            (Event::CellsStandStill, self.previous.replace(cells) == Some(cells)),
            (Event::StacksRepeat, !self.stacks.insert((cells, heights))),
            (Event::CellsAndDirectionsRepeat, !self.directions.insert((cells, headings))),
        ];
        events.extend(repeats.into_iter().filter(|&(_, repeats)| repeats).map(|(event, _)| event));
    }
}
