//! The one table that every input becomes.

use std::hash::Hash;

use ahash::AHashMap;
use serde::{Deserialize, Serialize};

use super::board_list::BoardsSummary;
use super::counts::Counts;
use super::setting::Setting;
use crate::engine::game::{Board, Game, Rules};
use crate::formats::tally::Tally;
use crate::jobs::census::Census;

#[derive(Default)]
pub(crate) struct Table {
    /// Within a set, no game is in two rows under one rule set, so its rows can be added up.
    pub(super) rows: Vec<TableRow>,
    pub(super) lengths: Vec<Lengths>,
    pub(super) sets: Vec<Name>,
    /// Whether each set is one value of a parameter.
    pub(super) is_split_by_parameter: bool,
    pub(super) has_given_names: bool,
    /// The code of a one-piece game on each given board.
    pub(super) boards: Interner<String>,
    pub(super) board_names: Vec<Name>,
    pub(super) sources: Interner<SourceName>,
    /// The folders that all sources start with, which a page need not repeat.
    pub(super) common_path: String,
    pub(super) files: Vec<ResultsFile>,
    /// A list of cycles holds no outcomes of games, so it makes no rows.
    pub(super) cycle_lists: Vec<CyclesByShape>,
    /// A list of boards makes no rows either, since it has too many boards to keep.
    pub(super) board_lists: Vec<BoardsSummary>,
    /// What was left out, and why.
    pub(crate) notes: Vec<String>,
}

/// The counts of some games that have the same set, setting, board and rule set.
pub(super) struct TableRow {
    pub(super) set: usize,
    pub(super) pool: Pool,
    pub(super) supply: Supply,
    /// The given board that all its games are on. Without one, each game has a board of its own,
    /// but for those of `minor_boards`.
    pub(super) board: Option<usize>,
    pub(super) minor_boards: Vec<MinorBoard>,
    pub(super) setting: Setting,
    pub(super) rules: Rules,
    pub(super) counts: Counts,
    /// Whether another row has these games too, so that a sum over several sets must skip it.
    pub(super) is_copy: bool,
    /// Where the board or the first game was read.
    pub(super) origin: Origin,
    /// An index into [`Table::lengths`]. Histograms are large, so rows of a batch share one entry if
    /// they differ only in their counted colours, or in which board of a file they are on.
    pub(super) lengths: usize,
    pub(super) detail: Option<Box<Detail>>,
}

/// A board in a file that has several games, but too few to be named and ranked. Only the test
/// between sets needs it, and there may be millions, so it keeps no more than this.
pub(super) struct MinorBoard {
    pub(super) number: usize,
    /// How many of its games end, how many there are, and how many are undecided.
    pub(super) counts: [u8; 3],
}

/// The histograms and the longest games of some rows.
#[derive(Default)]
pub(super) struct Lengths {
    /// A [`Tally`] in a few bytes a bin, since a table may hold a million of them.
    packed: Box<[u8]>,
    /// Where the games with the longest length, tail and period were read.
    pub(super) origins: [Origin; 3],
}

/// How some games were chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Supply {
    RandomBoards,
    /// Random starts on a given board.
    RandomStarts,
    /// Read from files, so perhaps not at random.
    Files,
    /// Every start on a given board.
    Census,
    /// Every start on a board that was drawn at random.
    RandomCensus,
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
    /// A census of every board, which has its counts by the numbers of red and blue cells.
    AllBoards(Box<Census>),
}

/// What a set or a board is called throughout a report.
#[derive(Clone, Default)]
pub(super) struct Name {
    /// As the CSV files have it.
    pub(super) name: String,
    /// As a page has it, without the folders that all paths start with.
    pub(super) label: String,
}

/// A list of cycles, added up by shape.
pub(super) struct CyclesByShape {
    pub(super) file: String,
    /// The rule sets under which every example has its period and shape.
    pub(super) rules: Vec<Rules>,
    /// Those that most starts reach come first.
    pub(super) shapes: Vec<CycleShape>,
}

pub(super) struct CycleShape {
    pub(super) name: String,
    pub(super) period: u64,
    pub(super) cycles: u64,
    pub(super) starts: u64,
    /// A state of the cycle that most starts reach.
    pub(super) example: Game,
    pub(super) example_starts: u64,
}

/// An input of the report.
pub(super) struct ResultsFile {
    pub(super) name: String,
    pub(super) kind: ResultsKind,
    /// Counts a game once for each rule set.
    pub(super) results: u64,
    pub(super) contents: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ResultsKind {
    Batch,
    Sweep,
    Census,
    Layouts,
    Cycles,
    Boards,
}

/// Where a file of results says that some games or boards came from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SourceName {
    /// An index into [`Table::files`].
    pub(super) file: usize,
    pub(super) name: String,
    /// Whether the name is the path of a file of games or boards, unlike `stdin` or `random:1`.
    pub(super) is_path: bool,
}

/// A source by its number, and the place of a game or a board in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Origin {
    pub(super) source: usize,
    pub(super) index: Option<u64>,
}

/// Gives each distinct item a number from 0, in the order in which they first come.
pub(super) struct Interner<T> {
    pub(super) all: Vec<T>,
    numbers: AHashMap<T, usize>,
}

impl Table {
    pub(super) fn has_lists(&self) -> bool {
        self.cycle_lists.len() + self.board_lists.len() > 0
    }

    pub(super) fn source(&self, origin: Origin) -> &SourceName {
        &self.sources.all[origin.source]
    }

    pub(super) fn file(&self, origin: Origin) -> &ResultsFile {
        &self.files[self.source(origin).file]
    }

    /// The batches and the sweeps.
    pub(super) fn sample_files(&self) -> impl Iterator<Item = &ResultsFile> {
        self.files.iter().filter(|it| matches!(it.kind, ResultsKind::Batch | ResultsKind::Sweep))
    }

    pub(super) fn board(&self, number: usize) -> Board {
        let game = Game::from_code(&self.boards.all[number]).expect("the code was checked");
        game.board().clone()
    }

    /// `own/games.txt, game 7`, `boards.txt, board 2`, or the source alone if there is no index.
    pub(super) fn describe(&self, origin: Origin) -> String {
        let noun = if self.file(origin).kind == ResultsKind::Batch { "game" } else { "board" };
        let name = &self.source(origin).name;
        origin.index.map_or(name.clone(), |index| format!("{name}, {noun} {index}"))
    }

    pub(super) fn name(&self, name: String) -> Name {
        Name { label: name.strip_prefix(&self.common_path).unwrap_or(&name).into(), name }
    }

    /// Stores the tally of a row that was read at `origin`, and gives its index.
    pub(super) fn add_lengths(&mut self, tally: &Tally, origin: Origin) -> usize {
        self.lengths.push(Lengths::new(tally, [origin; 3]));
        self.lengths.len() - 1
    }
}

impl TableRow {
    /// An empty row, whose set, pool and lengths are not known yet.
    pub(super) fn new(supply: Supply, setting: Setting, rules: Rules, origin: Origin) -> Self {
        Self {
            set: 0,
            pool: Pool::Sample,
            supply,
            board: None,
            minor_boards: Vec::new(),
            setting,
            rules,
            counts: Counts::default(),
            is_copy: false,
            origin,
            lengths: 0,
            detail: None,
        }
    }
}

impl ResultsKind {
    pub(super) fn name(self) -> &'static str {
        ["batch", "sweep", "census", "layouts", "cycles", "boards"][self as usize]
    }
}

impl Supply {
    pub(super) fn is_census(self) -> bool {
        matches!(self, Self::Census | Self::RandomCensus | Self::EveryBoard)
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

impl Lengths {
    pub(super) fn new(tally: &Tally, origins: [Origin; 3]) -> Self {
        Self { packed: postcard::to_allocvec(tally).expect("a tally serialises").into(), origins }
    }

    pub(super) fn tally(&self) -> Tally {
        postcard::from_bytes(&self.packed).expect("the bytes were packed from a tally")
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { all: Vec::new(), numbers: AHashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub(super) fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.all.push(item.clone());
            self.all.len() - 1
        })
    }
}
