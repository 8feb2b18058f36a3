//! `census`: the parts of a board, one after another, each on all threads.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::count::count_part;
use super::space::Space;
use super::summary::Census;
use super::table::{BYTES_PER_STATE, MAX_STATES, Table};
use crate::decide::InstructionSet;
use crate::format::text::{counted, grouped, memory_size};
use crate::game::{Board, GameError, MAX_PIECES, Rules};
use crate::run::{Control, Destination, Identity, JobKind, Output, Parts, RunError, Shard};

/// What a run needs besides its table.
const OTHER_MEMORY: u64 = 16 << 20;

/// How a census is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Words,
    Json,
}

/// A census that is known to fit.
pub(crate) struct Plan {
    board: Board,
    pieces: usize,
    rules: Rules,
    states: usize,
}

/// Why a census is refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PlanError {
    #[error(transparent)]
    Limit(#[from] GameError),
    #[error("{pieces} pieces do not fit on distinct cells of a {size}×{size} board")]
    Crowded { size: usize, pieces: usize },
    #[error(
        "a census of {} starts is past the limit: a part would have {} states, and a table holds {}",
        grouped(starts),
        grouped(states),
        grouped(MAX_STATES)
    )]
    TooLarge { starts: u128, states: u128 },
    #[error("a census of {} needs {} of memory, and --memory allows {}",
        counted(starts, "start"), memory_size(*needed), memory_size(*allowed))]
    Memory { starts: u128, needed: u64, allowed: u64 },
}

#[derive(Serialize, Deserialize)]
struct State {
    parts_done: u64,
    census: Census,
}

fn count_starts(board: &Board, pieces: usize) -> u128 {
    (0..pieces).map(|piece| 4 * (board.size().pow(2) - piece) as u128).product()
}

impl Plan {
    pub(crate) fn new(
        board: Board,
        pieces: usize,
        rules: Rules,
        allowed: u64,
    ) -> Result<Self, PlanError> {
        if !(1..=MAX_PIECES).contains(&pieces) {
            return Err(GameError::PieceCount(pieces).into());
        }
        if pieces > board.size().pow(2) {
            return Err(PlanError::Crowded { size: board.size(), pieces });
        }
        let (starts, states) = (count_starts(&board, pieces), Space::size_for(&board, pieces));
        if states > MAX_STATES.into() {
            return Err(PlanError::TooLarge { starts, states });
        }
        let plan = Self { board, pieces, rules, states: states as usize };
        match plan.memory() {
            needed if needed > allowed => Err(PlanError::Memory { starts, needed, allowed }),
            _ => Ok(plan),
        }
    }

    /// The bytes that the run needs, however many threads it has.
    pub(crate) fn memory(&self) -> u64 {
        self.states as u64 * BYTES_PER_STATE + OTHER_MEMORY
    }

    /// The starts that a shard decides.
    pub(crate) fn starts(&self, shard: Shard) -> u64 {
        (count_starts(&self.board, self.pieces) >> self.pieces) as u64 * self.parts(shard)
    }

    fn parts(&self, shard: Shard) -> u64 {
        shard.share_of(1 << self.pieces)
    }

    /// A shard that goes to a file is a part for `merge`, whatever the style.
    pub(crate) fn run(
        &self,
        style: Style,
        instructions: InstructionSet,
        destination: &Destination,
        control: &Control<'_>,
    ) -> Result<Census, RunError> {
        let shard = destination.shard.unwrap_or(Shard::WHOLE);
        let part = destination.shard.filter(|_| destination.path.is_some());
        let identify = || Ok(self.identity(style));
        let destination = Destination { shard: part, ..destination.clone() };
        let (mut output, resumed) = Output::for_job(&destination, JobKind::Census, &identify)?;
        let empty =
            || State { parts_done: 0, census: Census::empty(&self.board, self.pieces, self.rules) };
        let mut state = resumed.unwrap_or_else(empty);

        let work = control.pool.install(|| {
            let mut table = Table::new(self.states).map_err(RunError::NoMemory)?;
            while state.parts_done < self.parts(shard) {
                (control.progress)(state.census.starts);
                let space = Space::new(&self.board, self.pieces, shard.position(state.parts_done));
                let part =
                    count_part(&space, self.rules, instructions.level(), &mut table, control);
                state.census.merge(part.ok_or(RunError::Interrupted)?);
                state.parts_done += 1;
                output.reached(&state)?;
            }
            Ok(())
        });
        output.settle(work, &state)?;
        (control.progress)(state.census.starts);

        let census =
            Census { complete: state.census.starts == self.starts(Shard::WHOLE), ..state.census };
        output.write(census.render(if part.is_some() { Style::Json } else { style }).as_bytes())?;
        output.finish()?;
        Ok(census)
    }

    fn identity(&self, style: Style) -> Identity {
        let row = |row| self.board.row(row).iter().map(u8::to_string).collect::<String>();
        Identity::default()
            .with_list("the board", &(1..=self.board.size()).map(row).collect::<Vec<_>>())
            .with("--pieces", self.pieces)
            .with("--rules", self.rules)
            .with("--json", style == Style::Json)
    }

    /// Joins parts into the census that one run would have written. It is JSON if the shards were
    /// asked for that, and else in this style.
    pub(crate) fn merge(
        parts: &Parts,
        style: Style,
        output: &mut Output<'_>,
    ) -> Result<Option<Census>, RunError> {
        let mut whole: Option<Census> = None;
        for part in &parts.parts {
            let mut json = String::new();
            part.body().read_to_string(&mut json).map_err(RunError::reading(&part.path))?;
            let census = serde_json::from_str(&json).map_err(|error| part.malformed(error))?;
            match &mut whole {
                Some(whole) => whole.merge(census),
                None => whole = Some(Census { complete: true, ..census }),
            }
        }
        let style = if parts.identity.get("--json") == Some("true") { Style::Json } else { style };
        whole.iter().try_for_each(|census| output.write(census.render(style).as_bytes()))?;
        Ok(whole)
    }
}
