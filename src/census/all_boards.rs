//! The census of every board of one size. Users store its JSON, so version 1 only gains keys.

use serde::{Deserialize, Serialize};

use super::error::{CensusError, check_pieces};
use super::parts::{in_any_order, keep_longer, witnesses};
use super::summary::{Census, count_starts};
use crate::endings::{EndTurns, LAYOUT_PIECES, Layout, MAX_LAYOUT_SIZE, search_layout};
use crate::game::{Game, JUDGE_TURN_LIMIT, Rules};
use crate::job::{Control, JobError};

/// Counts every game of four pieces at one size: all boards, with all their starts.
///
/// ```
/// use stackloop::{AllBoardsCensus, Control, Rules};
///
/// let all = AllBoardsCensus::new(2, Rules::P17837)?.run(&Control::new())?;
/// assert_eq!((all.boards, all.starts, all.layouts.len()), (81, 81 * 6144, 6));
/// assert_eq!(all.share_that_ends(0.0, 1.0), 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct AllBoardsCensus {
    size: usize,
    rules: Rules,
    layouts: Vec<Layout>,
}

/// Exact counts over all games of one size, from an [`AllBoardsCensus`]. It prints as a summary in
/// words. No count can overflow, since there are fewer than 2^49 games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AllBoards {
    pub(crate) version: u32,
    kind: Kind,
    /// False if the counts cover only some of the boards.
    pub complete: bool,
    /// The rule set.
    pub rules: Rules,
    /// The size of the boards.
    pub n: usize,
    /// The number of pieces.
    pub k: usize,
    /// How many boards were counted.
    pub boards: u64,
    /// How many starts they have together.
    pub starts: u64,
    /// The starts that end, however late.
    pub ends: u64,
    /// The starts that end after turn 1000, which `ends` includes.
    pub ends_late: u64,
    /// The starts that loop.
    pub loops: u64,
    /// The latest end turn, or 0 if no start ends.
    pub longest_game: u64,
    /// A game that ends on that turn.
    #[serde(rename = "witnesses", with = "witnesses")]
    pub witness: Option<Game>,
    /// The counts for each number of blue cells, and within that for each number of red ones.
    pub by_colours: Vec<ColourCounts>,
    /// Starts by end turn.
    pub end_turns: EndTurns,
    /// The counts for each layout, in alphabetical order. The command's JSON leaves these to its
    /// `layouts.csv`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layouts: Vec<LayoutCounts>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    AllBoards,
}

/// The boards of an [`AllBoards`] that have so many red and blue cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColourCounts {
    /// The number of red cells.
    pub red: usize,
    /// The number of blue cells.
    pub blue: usize,
    /// How many such boards there are.
    pub boards: u64,
    /// How many starts they have together.
    pub starts: u64,
    /// How many of those end.
    pub ends: u64,
}

/// The boards of an [`AllBoards`] that have one layout of blue cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayoutCounts {
    /// The cells in reading order: `b` for blue, and `.` for red or white.
    pub layout: String,
    /// How many layouts are turns or flips of this one, itself included. All have the same counts.
    pub copies: u64,
    /// The starts that end, over all the boards of one copy.
    pub ends: u64,
    /// The latest end turn, or 0 if no start ends.
    pub longest_game: u64,
}

impl AllBoardsCensus {
    /// Plans the census of this size.
    ///
    /// # Errors
    /// If the size is not 2, 3 or 4.
    pub fn new(size: usize, rules: Rules) -> Result<Self, CensusError> {
        if size > MAX_LAYOUT_SIZE {
            return Err(CensusError::TooManyBoards { size });
        }
        check_pieces(size, LAYOUT_PIECES)?;
        Ok(Self { size, rules, layouts: Layout::up_to_symmetry(size) })
    }

    /// How many starts the whole census decides.
    pub fn starts(&self) -> u64 {
        3_u64.pow(self.size.pow(2) as u32) * count_starts(self.size, LAYOUT_PIECES) as u64
    }

    /// How many parts the census has: one for each layout. Progress is reported in parts.
    pub fn parts(&self) -> u64 {
        self.layouts.len() as u64
    }

    /// The result of no parts, to [`merge`](AllBoards::merge) parts into.
    pub fn empty(&self) -> AllBoards {
        let cells = self.size.pow(2);
        let with_blue = |blue| {
            (0..=cells - blue).map(move |red| ColourCounts {
                red,
                blue,
                boards: 0,
                starts: 0,
                ends: 0,
            })
        };
        AllBoards {
            version: Census::VERSION,
            kind: Kind::AllBoards,
            complete: false,
            rules: self.rules,
            n: self.size,
            k: LAYOUT_PIECES,
            boards: 0,
            starts: 0,
            ends: 0,
            ends_late: 0,
            loops: 0,
            longest_game: 0,
            witness: None,
            by_colours: (0..=cells).flat_map(with_blue).collect(),
            end_turns: EndTurns::default(),
            layouts: Vec::new(),
        }
    }

    /// Counts every game.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the threads.
    pub fn run(&self, control: &Control<'_>) -> Result<AllBoards, JobError> {
        let mut all = self.empty();
        self.stream(0..self.parts(), control, |_, part| {
            all.merge(part);
            Ok::<(), JobError>(())
        })?;
        Ok(all)
    }

    /// Gives `each` the number and the result of each of these parts, in no fixed order.
    ///
    /// # Errors
    /// An error of `each`, or as for [`run`](Self::run).
    ///
    /// # Panics
    /// If there is no such part. They count from 0.
    pub fn stream<E: From<JobError> + Send>(
        &self,
        parts: impl Iterator<Item = u64> + Send,
        control: &Control<'_>,
        each: impl FnMut(u64, AllBoards) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        in_any_order(
            parts,
            control,
            |part, stop| self.part(self.layouts[part as usize], stop),
            each,
        )
    }

    fn part(&self, layout: Layout, stop: &dyn Fn() -> bool) -> Option<AllBoards> {
        let found = search_layout(layout, self.rules, stop)?;
        let (end_turns, copies) = (found.ends.end_turns, layout.copies());
        let (ends, longest_game) = (end_turns.after(0), end_turns.last());
        let starts_per_board = count_starts(self.size, LAYOUT_PIECES) as u64;
        let boards = copies << layout.open_cells();
        let mut all = AllBoards {
            boards,
            starts: boards * starts_per_board,
            ends,
            ends_late: end_turns.after(JUDGE_TURN_LIMIT),
            loops: (boards * starts_per_board).strict_sub(ends),
            longest_game,
            witness: found.ends.longest,
            end_turns,
            layouts: vec![LayoutCounts {
                layout: layout.to_string(),
                copies,
                ends: ends / copies,
                longest_game,
            }],
            ..self.empty()
        };
        for counts in all.by_colours.iter_mut().filter(|counts| counts.blue == layout.blue_cells())
        {
            counts.boards = copies * num_integer::binomial(layout.open_cells(), counts.red) as u64;
            counts.starts = counts.boards * starts_per_board;
            counts.ends = found.by_reds[counts.red];
        }
        Some(all)
    }
}

impl AllBoards {
    /// Adds the result of other parts of the same census. The order makes no difference.
    pub fn merge(&mut self, other: Self) {
        self.boards += other.boards;
        self.complete = 3_u64.checked_pow(self.n.pow(2) as u32) == Some(self.boards);
        self.starts += other.starts;
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        self.end_turns.merge(other.end_turns);
        keep_longer(
            (&mut self.longest_game, &mut self.witness),
            (other.longest_game, other.witness),
        );
        for (ours, theirs) in self.by_colours.iter_mut().zip(other.by_colours) {
            ours.boards += theirs.boards;
            ours.starts += theirs.starts;
            ours.ends += theirs.ends;
        }
        for counts in other.layouts {
            let place = self.layouts.partition_point(|ours| ours.layout < counts.layout);
            self.layouts.insert(place, counts);
        }
    }

    /// The chance that a random game ends, if each cell is red or blue with these chances.
    pub fn share_that_ends(&self, red: f64, blue: f64) -> f64 {
        let white = (1.0 - red - blue).max(0.0);
        let weighted_ends = |counts: &ColourCounts| {
            let whites = self.n.pow(2).saturating_sub(counts.red + counts.blue);
            let chances = [(red, counts.red), (blue, counts.blue), (white, whites)];
            let of_one_board: f64 =
                chances.iter().map(|&(chance, cells)| chance.powi(cells as i32)).product();
            of_one_board * counts.ends as f64
        };
        self.by_colours.iter().map(weighted_ends).sum::<f64>() / count_starts(self.n, self.k) as f64
    }
}
