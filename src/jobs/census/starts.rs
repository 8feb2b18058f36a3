//! The list of the starts that end on some turns.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::error::{CensusError, check_pieces};
use super::list::List;
use crate::engine::endings::BoardSearch;
use crate::engine::game::{Board, Game, Rules};
use crate::jobs::{Control, JobError, SendBlock, blocks_in_order};

const BLOCK_ROWS: u64 = 256;

/// Lists the starts on one board that end on some turns. It undoes moves from the endings, as an
/// [`EndingsCensus`](super::EndingsCensus) does, so it takes a board of any size.
///
/// ```
/// use stackloop::{Control, Game, Outcome, Rules, StartList};
///
/// let game: Game = "n3k1-3ai-11r".parse()?;
/// let list = StartList::new(game.board(), 4, Rules::P17837)?.end_turns(70..=u64::MAX).limit(5);
/// let mut starts = Vec::new();
/// list.run(&Control::new(), |start| starts.push(start))?;
/// let outcome = stackloop::decide(&starts[4].game, Rules::P17837).outcome();
/// assert_eq!(outcome, Outcome::Ends { turn: starts[4].end_turn });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct StartList {
    search: BoardSearch,
    end_turns: RangeInclusive<u64>,
    limit: u64,
}

/// A start that ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EndingStart {
    /// The start.
    pub game: Game,
    /// The turn on which it ends.
    pub end_turn: u64,
}

impl StartList {
    /// Plans the list of all starts of so many pieces that end.
    ///
    /// # Errors
    /// If the pieces do not fit the board.
    pub fn new(board: &Board, pieces: usize, rules: Rules) -> Result<Self, CensusError> {
        check_pieces(board.size(), pieces)?;
        let search = BoardSearch::new(board.clone(), pieces, rules);
        Ok(Self { search, end_turns: 1..=u64::MAX, limit: u64::MAX })
    }

    /// Keeps only the starts that end on these turns.
    pub fn end_turns(self, end_turns: RangeInclusive<u64>) -> Self {
        Self { end_turns, ..self }
    }

    /// Stops after so many starts.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// Roughly how long one core takes to meet every start that ends. A last end turn or a limit
    /// can save most of that.
    pub fn estimate(&self) -> Duration {
        self.search.estimate()
    }

    /// Gives `each` the starts, in the same order on any machine and with any threads.
    ///
    /// # Errors
    /// If it was stopped, or the system refuses the threads.
    pub fn run(
        &self,
        control: &Control<'_>,
        each: impl FnMut(EndingStart) + Send,
    ) -> Result<(), JobError> {
        self.list(self.limit, control, each)
    }
}

/// A unit is a few of the moves that end a game.
impl List for StartList {
    type Item = EndingStart;

    fn units(&self) -> u64 {
        BoardSearch::units(self.search.board.size(), self.search.pieces)
    }

    fn stream<T: Send, E: From<JobError> + Send>(
        &self,
        units: Range<u64>,
        control: &Control<'_>,
        convert: impl Fn(Vec<EndingStart>) -> T + Sync,
        each: impl FnMut(Option<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let block_rows = self.limit.clamp(1, BLOCK_ROWS) as usize;
        let work = |unit: u64, send: SendBlock<'_, T>, stop: &dyn Fn() -> bool| {
            let mut rows = Vec::new();
            let mut keep = |game, end_turn| {
                rows.push(EndingStart { game, end_turn });
                if rows.len() < block_rows {
                    return Some(());
                }
                send(convert(std::mem::replace(&mut rows, Vec::with_capacity(block_rows))))
            };
            self.search.list(unit, &self.end_turns, &mut keep, stop)?;
            if rows.is_empty() { Some(()) } else { send(convert(rows)) }
        };
        blocks_in_order(units, control, work, each)
    }
}
