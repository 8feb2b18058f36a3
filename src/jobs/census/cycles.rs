//! The list of the cycles that a board's starts reach.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::list::List;
use super::space::Space;
use super::state_table::StateTable;
use super::table::TableCensus;
use super::units::Units;
use crate::engine::decide::{Decider, Verdict, Workspace};
use crate::engine::game::{Cell, Game, MAX_PIECES, Position, Rules};
use crate::jobs::{Control, JobError, in_order};

/// A thread looks for cycles among so many states at a time.
const BLOCK_STATES: usize = 1 << 15;

/// Lists the cycles that a [`TableCensus`] counts.
///
/// ```
/// use stackloop::{Board, Colour, Control, CycleList, Rules, TableCensus};
///
/// let board = Board::from_fn(2, |_, _| Colour::White)?;
/// let census = TableCensus::new(&board, 2, Rules::P17837, 1 << 30)?;
/// let mut cycles = Vec::new();
/// CycleList::new(census).run(&Control::new(), |cycle| cycles.push(cycle))?;
/// assert_eq!(cycles.iter().map(|cycle| cycle.starts).sum::<u64>(), 192);
/// assert!(cycles.iter().any(|cycle| cycle.shape == "1p2+1p2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct CycleList(TableCensus);

/// A cycle of states that some starts reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cycle {
    /// Its least state: the one whose code comes first in ASCII order.
    pub game: Game,
    /// How many states it has.
    pub period: u64,
    /// How many starts reach it.
    pub starts: u64,
    /// Its groups, the largest and then the slowest first. In `3p12+1p6`, three pieces are back
    /// every 12 turns, and one every 6.
    pub shape: String,
    /// The most pieces that are ever on one cell, in the middle of a turn too.
    pub tallest_stack: usize,
}

impl CycleList {
    /// Plans the list. It takes the memory of the census.
    pub fn new(census: TableCensus) -> Self {
        Self(census)
    }

    /// Gives `each` the cycles, in the same order on any machine and with any threads.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the memory or the threads.
    pub fn run(
        &self,
        control: &Control<'_>,
        each: impl FnMut(Cycle) + Send,
    ) -> Result<(), JobError> {
        self.list(u64::MAX, control, each)
    }

    /// The cycles that these states lead.
    fn cycles(
        &self,
        workspace: &mut Workspace,
        space: &Space<'_>,
        table: &StateTable,
        states: Range<usize>,
    ) -> Vec<Cycle> {
        let cycle = |leader| {
            let (period, starts) = table.basin(leader)?;
            let (game, tallest_stack) = go_round(&space.game(leader), self.0.rules, period);
            let (period, starts) = (period.into(), starts.into());
            Some(Cycle { game, period, starts, shape: String::new(), tallest_stack })
        };
        let mut cycles: Vec<Cycle> = states.filter_map(cycle).collect();
        let games: Vec<Game> = cycles.iter().map(|cycle| cycle.game.clone()).collect();
        workspace.decide_until(
            &Vec::from_iter(&games),
            self.0.rules,
            &|| false,
            &mut |index, verdict| {
                cycles[index].shape = shape_of(verdict);
            },
        );
        cycles
    }
}

/// A unit is one choice of each piece's axis, as in the census.
impl List for CycleList {
    type Item = Cycle;

    fn units(&self) -> u64 {
        self.0.units()
    }

    fn stream<T: Send, E: From<JobError> + Send>(
        &self,
        units: Range<u64>,
        control: &Control<'_>,
        convert: impl Fn(Vec<Cycle>) -> T + Sync,
        mut each: impl FnMut(Option<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let decider = Decider::new().instructions(self.0.instructions);
        self.0.settle_each(units, control, |_, space, table, _| {
            let mut firsts = (0..table.len()).step_by(BLOCK_STATES);
            in_order(
                control,
                || Workspace::new(decider),
                |_| firsts.next(),
                |workspace, first| {
                    let states = first..table.len().min(first + BLOCK_STATES);
                    Some(convert(self.cycles(workspace, space, table, states)))
                },
                |block| each(Some(block)),
            )?;
            each(None)
        })
    }
}

/// Plays a cycle once, and gives its least state and the height of its tallest stack.
fn go_round(game: &Game, rules: Rules, period: u32) -> (Game, usize) {
    let (mut position, pieces) = (Position::start(game, rules), game.piece_count());
    let (mut least, mut tallest) = ((code_order(&position), position.state()), 0);
    for _ in 0..period {
        for mover in 0..pieces {
            let landed_on = position.play_move(mover).to;
            tallest = tallest.max(position.stack(landed_on).len());
        }
        let order = code_order(&position);
        if order < least.0 {
            least = (order, position.state());
        }
    }
    let least = Game::from_state(game.board().clone(), least.1).expect("it is on this board");
    (least, tallest)
}

/// Sorts states as their codes do, which have the cells and directions first, and then the heights.
fn code_order(position: &Position<'_>) -> ([(Cell, u8); MAX_PIECES], [u8; MAX_PIECES]) {
    let (mut pieces, mut heights) = ([(0, 0); MAX_PIECES], [0; MAX_PIECES]);
    for index in position.in_play().iter() {
        let (cell, heading, height) = position.placement(index);
        (pieces[index], heights[index]) = ((cell, heading.direction().letter()), height);
    }
    (pieces, heights)
}

/// The [shape](Cycle::shape) of a loop.
pub(crate) fn shape_of(verdict: &Verdict) -> String {
    let groups = verdict.groups().map(|group| (group.pieces().count(), group.period()));
    let mut groups: Vec<(usize, u64)> = groups.collect();
    groups.sort_by_key(|&group| Reverse(group));
    Vec::from_iter(groups.iter().map(|(pieces, period)| format!("{pieces}p{period}"))).join("+")
}
