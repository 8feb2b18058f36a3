//! What the player in `player/` is given. Numbers that can be past 2^53 are strings.

use std::collections::HashMap;

use serde::Serialize;

use super::facts::{LoopFacts, Track};
use super::step::Step;
use super::{Trace, Window};
use crate::engine::decide::Outcome;
use crate::engine::game::{Board, Position};

/// A row and a column, from 1.
type Coordinates = (usize, usize);

#[derive(Serialize)]
pub(crate) struct Recording {
    /// The judge's number for each cell's colour, row by row.
    colours: Vec<Vec<u8>>,
    /// Each distinct move once, since most games repeat a few over and over.
    moves: Vec<Move>,
    clips: Vec<Clip>,
    /// What to say after some turns.
    milestones: Vec<(String, String)>,
    cycle: Option<RecordedCycle>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct Move {
    piece: usize,
    from: Coordinates,
    to: Coordinates,
    direction: u8,
    carried: Vec<usize>,
    stack: Vec<usize>,
    rule: &'static str,
    on_red: bool,
    details: String,
    ends: bool,
}

/// One window: where the pieces are after turn `after`, then indices of moves up to turn `last`.
#[derive(Serialize)]
struct Clip {
    after: String,
    last: String,
    places: Vec<Placement>,
    moves: Vec<usize>,
}

#[derive(Serialize)]
struct Placement {
    cell: Coordinates,
    height: u8,
    direction: u8,
}

/// Why a game loops.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RecordedCycle {
    tail: String,
    period: String,
    proved_at: String,
    groups: Vec<Route>,
    /// The cells where tracks overlap.
    shared_cells: Vec<Coordinates>,
    tallest_stack: usize,
    facts: Vec<String>,
}

/// A group's way round its cycle.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Route {
    pieces: Vec<usize>,
    period: u64,
    /// The two ends of each move.
    track: Vec<[Coordinates; 2]>,
    /// Where each piece is when the cycle starts.
    homes: Vec<Coordinates>,
    /// Whether no other group ever comes onto the track.
    is_private: bool,
}

impl From<Step> for Move {
    fn from(step: Step) -> Self {
        let details = step.details();
        let Step { piece, from, to, direction, carried, stack, rule, on_red, ends, .. } = step;
        let (direction, rule) = (direction as u8, rule.name());
        Self { piece, from, to, direction, carried, stack, rule, on_red, details, ends }
    }
}

impl Trace<'_> {
    pub(crate) fn record(&self, windows: &[Window]) -> Recording {
        let (mut moves, mut known) = (Vec::new(), HashMap::new());
        let mut index_of = |step: Step| {
            *known.entry(Move::from(step)).or_insert_with_key(|new| {
                moves.push(new.clone());
                moves.len() - 1
            })
        };
        let clip = |window: &Window| {
            let replay = self.replay(window);
            Clip {
                after: (window.start() - 1).to_string(),
                last: window.end().to_string(),
                places: self.places(&replay.position),
                moves: replay.map(&mut index_of).collect(),
            }
        };
        let clips = windows.iter().map(clip).collect();
        let milestones = (windows.iter().flat_map(|window| window.start() - 1..=*window.end()))
            .filter_map(|turn| Some((turn.to_string(), self.milestone(turn)?)))
            .collect();
        let board = self.game.board();
        let colours: Vec<u8> = board.cells().map(|cell| board.at(cell) as u8).collect();
        let colours = colours.chunks(board.size()).map(Vec::from).collect();
        let facts = LoopFacts::new(self.game, self.rules, &self.verdict);
        let cycle = facts.and_then(|facts| self.cycle(&facts));
        Recording { colours, moves, clips, milestones, cycle }
    }

    /// `None` unless the game loops.
    pub(crate) fn cycle(&self, facts: &LoopFacts) -> Option<RecordedCycle> {
        let Outcome::Loops { tail, period } = self.outcome() else { return None };
        let at_tail = self.position_after(tail);
        let home = |index| Board::coordinates(at_tail.placement(index).0);
        let ends = |&(from, to): &_| [from, to].map(Board::coordinates);
        let route = |track: &Track| Route {
            pieces: track.group.pieces().collect(),
            period: track.group.period,
            track: track.moves.iter().map(ends).collect(),
            homes: track.group.members.iter().map(home).collect(),
            is_private: facts.is_private(track),
        };
        Some(RecordedCycle {
            tail: tail.to_string(),
            period: period.to_string(),
            proved_at: self.verdict.proved_at()?.to_string(),
            groups: facts.tracks.iter().map(route).collect(),
            shared_cells: facts.shared_cells.iter().copied().map(Board::coordinates).collect(),
            tallest_stack: facts.tallest_stack,
            facts: facts.sentences(),
        })
    }

    fn places(&self, position: &Position<'_>) -> Vec<Placement> {
        let place = |index| {
            let (cell, heading, height) = position.placement(index);
            Placement {
                cell: Board::coordinates(cell),
                height,
                direction: heading.direction() as u8,
            }
        };
        self.indices().map(place).collect()
    }
}
