//! The trace as one offline page. It gets a recording to play, and knows no rules.

use std::collections::{BTreeSet, HashMap};

use askama::Template;
use serde::Serialize;

use super::step::Step;
use super::{LoopFacts, Trace, Window, in_words};
use crate::decide::Outcome;
use crate::format::text::{counted, grouped};
use crate::game::{Board, Colour, Position, Rules};

#[derive(Template)]
#[template(path = "trace/page.html", config = "src/askama.toml")]
struct Page<'a> {
    headline: String,
    rules: Rules,
    size: usize,
    piece_count: usize,
    /// The row, column and class of each cell that is not white.
    cells: Vec<(usize, usize, &'static str)>,
    explanation: Option<Explanation>,
    /// The recorded turns, in words.
    windows: String,
    command: &'a str,
    recording: String,
}

impl Page<'_> {
    const STYLE: &'static str = include_str!("page.css");
    const PLAYER: &'static str = include_str!("player.js");
}

/// Why a game loops.
struct Explanation {
    tail: u64,
    period: String,
    groups: Vec<GroupRow>,
    /// The different periods of the groups, as a list in words.
    periods: String,
    /// The row and column of each cell where tracks overlap.
    shared_cells: Vec<(usize, usize)>,
    facts: Vec<String>,
}

struct GroupRow {
    letter: char,
    pieces: Vec<usize>,
    period: String,
    /// The data of an SVG path.
    track: String,
    /// The row and column of each piece when the cycle starts.
    homes: Vec<(usize, usize)>,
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
    places: Vec<Placement>,
    moves: Vec<usize>,
}

#[derive(Serialize)]
struct Placement {
    cell: (usize, usize),
    height: u8,
    direction: u8,
}

#[derive(Serialize)]
struct Cycle {
    tail: String,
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
    /// The page that plays these windows. It shows the `command` that makes it again.
    pub(crate) fn page(&self, windows: &[Window], command: &str) -> String {
        let board = self.game.board();
        let cells = board.cells().filter_map(|cell| {
            let (row, column) = Board::coordinates(cell);
            match board.at(cell) {
                Colour::White => None,
                Colour::Red => Some((row, column, "red")),
                Colour::Blue => Some((row, column, "blue")),
            }
        });
        let page = Page {
            headline: self.headline(),
            rules: self.rules,
            size: board.size(),
            piece_count: self.game.piece_count(),
            cells: cells.collect(),
            explanation: self.explanation(),
            command,
            windows: in_words(windows),
            // It holds only numbers and this module's own words, so nothing can close its element.
            recording: serde_json::to_string(&self.record(windows)).expect("it has no maps"),
        };
        page.to_string() + "\n"
    }

    fn explanation(&self) -> Option<Explanation> {
        let Outcome::Loops { tail, period } = self.outcome() else { return None };
        let facts = LoopFacts::new(self.game, self.rules, &self.verdict)?;
        let at_tail = self.position_after(tail);
        let centre = |cell| {
            let (row, column) = Board::coordinates(cell);
            format!("{column}.5 {row}.5")
        };
        let line = |&(from, to): &_| format!("M{}L{}", centre(from), centre(to));
        let home = |index| Board::coordinates(at_tail.placement(index).0);
        let groups = self.groups().zip(&facts.tracks).map(|((letter, group), track)| GroupRow {
            letter,
            pieces: group.pieces().collect(),
            period: counted(group.period, "turn"),
            track: track.moves.iter().map(line).collect(),
            homes: group.members.iter().map(home).collect(),
        });
        let periods: BTreeSet<u64> = self.verdict.groups().map(|group| group.period).collect();
        let mut periods: Vec<String> = periods.into_iter().map(grouped).collect();
        let last = periods.pop()?;
        Some(Explanation {
            tail,
            period: counted(period, "turn"),
            groups: groups.collect(),
            periods: if periods.is_empty() { last } else { periods.join(", ") + " and " + &last },
            shared_cells: facts.shared_cells.iter().copied().map(Board::coordinates).collect(),
            facts: facts.sentences(),
        })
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
            groups: self
                .verdict
                .groups()
                .map(|group| (group.pieces().collect(), group.period))
                .collect(),
        });
        Recording { moves, clips, milestones, cycle }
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
