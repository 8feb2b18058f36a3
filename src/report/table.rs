//! The one table that every input becomes.

use std::hash::Hash;

use ahash::AHashMap;
use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::setting::Setting;
use crate::engine::game::{Board, Game, Rules};
use crate::formats::tally::Tally;

#[derive(Default)]
pub(crate) struct Table {
    /// No game is in two rows under one rule set, so any rows can be added up.
    pub(super) rows: Vec<Row>,
    pub(super) sets: Vec<Set>,
    /// Whether each set is one value of a parameter.
    pub(super) is_split_by_parameter: bool,
    pub(super) has_given_names: bool,
    /// The code of a one-piece game on each board.
    pub(super) boards: Numbering<String>,
    pub(super) sources: Numbering<Source>,
    /// The folders that all sources start with, which a page need not repeat.
    pub(super) common_path: String,
    pub(super) inputs: Vec<Input>,
    /// One for each list of cycles. These hold no outcomes of games, so they make no rows.
    pub(super) shapes: Vec<Shapes>,
    /// What was left out, and why.
    pub(crate) notes: Vec<String>,
}

pub(super) struct Row {
    pub(super) set: usize,
    pub(super) pool: Pool,
    pub(super) supply: Supply,
    /// `None` if each game has a board of its own.
    pub(super) board: Option<usize>,
    pub(super) setting: Setting,
    pub(super) rules: Rules,
    pub(super) counts: Counts,
    /// Where the board or the first game was read.
    pub(super) origin: Origin,
    /// Where the games with the longest length, tail and period were read.
    pub(super) record_origins: [Origin; 3],
    pub(super) tally: PackedTally,
    pub(super) detail: Option<Box<Detail>>,
}

/// How some games were chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Supply {
    RandomBoards,
    /// Random starts on a given board.
    RandomStarts,
    /// Read from files, so perhaps not at random.
    Files,
    /// Every start on one board.
    Census,
    /// Every start on every board of one size.
    EveryBoard,
}

/// The row of `summary.csv` that some games count in. The numbers are from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Pool {
    Sample,
    Board(usize),
    Census(usize),
}

/// What only one kind of input records.
pub(super) enum Detail {
    /// Of the starts with a piece on a cell, those that end, for each cell in reading order.
    EndsByCell { ends: Vec<u64>, starts: u64 },
    /// The games that end, by the number of red and of blue cells on their boards.
    EndsByColours(Vec<([usize; 2], u64)>),
}

pub(super) struct Set {
    pub(super) name: String,
    /// The name on a page, which may be shorter.
    pub(super) label: String,
}

/// A list of cycles, added up by shape.
pub(super) struct Shapes {
    pub(super) input: String,
    /// The rule sets under which every example has its period and shape.
    pub(super) rules: Vec<Rules>,
    /// Those that most starts reach come first.
    pub(super) shapes: Vec<Shape>,
}

pub(super) struct Shape {
    pub(super) name: String,
    pub(super) period: u64,
    pub(super) cycles: u64,
    pub(super) starts: u64,
    /// A state of the cycle that most starts reach.
    pub(super) example: Game,
    pub(super) example_starts: u64,
}

/// A file of results.
pub(super) struct Input {
    pub(super) name: String,
    pub(super) kind: InputKind,
    /// Counts a game once for each rule set.
    pub(super) results: u64,
    pub(super) contents: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum InputKind {
    Batch,
    Sweep,
    Census,
    Layouts,
    Cycles,
}

/// Where an input says that some games or boards came from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Source {
    pub(super) input: usize,
    pub(super) name: String,
    /// Whether the name is the path of a file of games or boards, unlike `stdin` or `random:1`.
    pub(super) is_path: bool,
}

/// A source by its number, and the place of a game or a board in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Origin {
    pub(super) source: usize,
    pub(super) index: Option<u64>,
}

/// A tally in a few bytes a bin, since a table may hold a million of them.
#[derive(Default)]
pub(super) struct PackedTally(Box<[u8]>);

/// Numbers things from 0, in the order in which they first come.
pub(super) struct Numbering<T> {
    pub(super) all: Vec<T>,
    numbers: AHashMap<T, usize>,
}

impl Table {
    pub(super) fn source(&self, origin: Origin) -> &Source {
        &self.sources.all[origin.source]
    }

    pub(super) fn sampled_inputs(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter().filter(|input| matches!(input.kind, InputKind::Batch | InputKind::Sweep))
    }

    pub(super) fn board(&self, number: usize) -> Board {
        let game = Game::from_code(&self.boards.all[number]).expect("the code was checked");
        game.board().clone()
    }

    /// A path without the folders that all sources share.
    pub(super) fn shortened<'a>(&self, path: &'a str) -> &'a str {
        path.strip_prefix(&self.common_path).unwrap_or(path)
    }

    /// `own/games.txt, game 7`, `boards.txt, board 2`, or the name of a file with one board.
    pub(super) fn describe(&self, origin: Origin) -> String {
        let Source { input, name, .. } = self.source(origin);
        let is_other = |it: &Origin| it.source == origin.source && it.index > Some(1);
        match origin.index {
            Some(index) if self.inputs[*input].kind == InputKind::Batch => {
                format!("{name}, game {index}")
            }
            Some(index) if index > 1 || self.rows.iter().any(|row| is_other(&row.origin)) => {
                format!("{name}, board {index}")
            }
            _ => name.clone(),
        }
    }
}

impl Row {
    /// An empty row, whose set and pool are not known yet.
    pub(super) fn new(supply: Supply, setting: Setting, rules: Rules, origin: Origin) -> Self {
        Self {
            set: 0,
            pool: Pool::Sample,
            supply,
            board: None,
            setting,
            rules,
            counts: Counts::default(),
            origin,
            record_origins: [origin; 3],
            tally: PackedTally::default(),
            detail: None,
        }
    }
}

impl InputKind {
    pub(super) fn name(self) -> &'static str {
        ["batch", "sweep", "census", "layouts", "cycles"][self as usize]
    }
}

impl Supply {
    pub(super) fn is_census(self) -> bool {
        matches!(self, Self::Census | Self::EveryBoard)
    }
}

impl Pool {
    pub(super) fn name(self) -> String {
        match self {
            Self::Sample => "sample".into(),
            Self::Board(number) => format!("board {number}"),
            Self::Census(number) => format!("census {number}"),
        }
    }
}

impl PackedTally {
    pub(super) fn new(tally: &Tally) -> Self {
        Self(postcard::to_allocvec(tally).expect("a tally serialises").into())
    }

    pub(super) fn unpack(&self) -> Tally {
        postcard::from_bytes(&self.0).expect("the bytes were packed from a tally")
    }
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { all: Vec::new(), numbers: AHashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub(super) fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.all.push(item.clone());
            self.all.len() - 1
        })
    }
}
