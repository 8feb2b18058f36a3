//! The trace as one offline page. It gets a recording to play, and knows no rules.

use std::collections::HashMap;

use askama::Template;
use serde::Serialize;

use super::step::Step;
use super::{Trace, Window, in_words};
use crate::format::text::counted;
use crate::game::{Board, Colour, Position, Rules};

#[derive(Template)]
#[template(path = "trace/page.html", config = "src/askama.toml")]
struct Page {
    headline: String,
    rules: Rules,
    code: String,
    size: usize,
    piece_count: usize,
    /// The row, column and class of each cell that is not white.
    cells: Vec<(usize, usize, &'static str)>,
    groups: Vec<GroupRow>,
    loops: bool,
    /// The recorded turns, in words.
    windows: String,
    recording: String,
}

impl Page {
    const STYLE: &str = include_str!("page.css");
    const PLAYER: &str = include_str!("player.js");
}

struct GroupRow {
    letter: char,
    pieces: Vec<usize>,
    period: String,
}

/// What `player.js` plays. Turns are strings there, since they can be past 2^53.
#[derive(Serialize)]
struct Recording {
    /// Each distinct move once, since most games repeat a few over and over.
    moves: Vec<Move>,
    clips: Vec<Clip>,
    /// What to say after some turns.
    milestones: Vec<(String, String)>,
    cycle: Option<Cycle>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Move {
    piece: usize,
    from: (usize, usize),
    to: (usize, usize),
    direction: u8,
    stack: Vec<usize>,
    rule: &'static str,
    details: String,
    ends: bool,
}

/// One window: where the pieces are after turn `after`, then indices of moves.
#[derive(Serialize)]
struct Clip {
    after: String,
    places: Vec<Place>,
    moves: Vec<usize>,
}

#[derive(Serialize)]
struct Place {
    cell: (usize, usize),
    height: u8,
    direction: u8,
}

#[derive(Serialize)]
struct Cycle {
    tail: String,
    places: Vec<Place>,
    /// The pieces and the period of each group.
    groups: Vec<(Vec<usize>, u64)>,
}

impl From<Step> for Move {
    fn from(step: Step) -> Self {
        let details = step.details();
        let Step { piece, from, to, direction, stack, rule, ends, .. } = step;
        Self {
            piece,
            from,
            to,
            direction: direction as u8,
            stack,
            rule: rule.name(),
            details,
            ends,
        }
    }
}

impl Trace<'_> {
    /// The page that plays these windows.
    pub(crate) fn page(&self, windows: &[Window]) -> String {
        let board = self.game.board();
        let cells = board.cells().filter_map(|cell| {
            let (row, column) = Board::coordinates(cell);
            match board.at(cell) {
                Colour::White => None,
                Colour::Red => Some((row, column, "red")),
                Colour::Blue => Some((row, column, "blue")),
            }
        });
        let groups = self.groups().map(|(letter, group)| GroupRow {
            letter,
            pieces: group.pieces().collect(),
            period: counted(group.period, "turn"),
        });

        let page = Page {
            headline: self.headline(),
            rules: self.rules,
            code: self.game.code(),
            size: board.size(),
            piece_count: self.game.piece_count(),
            cells: cells.collect(),
            groups: groups.collect(),
            loops: self.tail().is_some(),
            windows: in_words(windows),
            // It holds only numbers and this module's own words, so nothing can close its element.
            recording: serde_json::to_string(&self.record(windows)).expect("it has no maps"),
        };
        page.to_string() + "\n"
    }

    fn record(&self, windows: &[Window]) -> Recording {
        let (mut moves, mut known) = (Vec::new(), HashMap::new());
        let mut index_of = |step: Step| {
            *known.entry(Move::from(step)).or_insert_with_key(|new| {
                moves.push(new.clone());
                moves.len() - 1
            })
        };
        let clip = |window: &Window| {
            let replay = self.replay(window);
            let places = self.places(&replay.position);
            Clip {
                after: (window.start() - 1).to_string(),
                places,
                moves: replay.map(&mut index_of).collect(),
            }
        };
        let clips = windows.iter().map(clip).collect();
        let milestones = (windows.iter().flat_map(|window| window.start() - 1..=*window.end()))
            .filter_map(|turn| Some((turn.to_string(), self.milestone(turn)?)))
            .collect();
        let cycle = self.tail().map(|tail| Cycle {
            tail: tail.to_string(),
            places: self.places(&self.position_after(tail)),
            groups: self
                .verdict
                .groups()
                .map(|group| (group.pieces().collect(), group.period))
                .collect(),
        });
        Recording { moves, clips, milestones, cycle }
    }

    fn places(&self, position: &Position<'_>) -> Vec<Place> {
        let place = |index| {
            let (cell, heading, height) = position.placement(index);
            Place { cell: Board::coordinates(cell), height, direction: heading.direction() as u8 }
        };
        self.indices().map(place).collect()
    }
}
