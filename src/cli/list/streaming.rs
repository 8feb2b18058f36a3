//! The list of starts, of cycles or of boards, as a job.
//!
//! A unit has any number of rows, so a shard takes consecutive units, and `merge` joins the parts
//! end to end.

use std::io::{self, Write};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::cli::Failure;
use crate::cli::files::{FileKind, Identity, JobOutput, Output, Parts, RunError, Shard, Summary};
use crate::cli::long_job::{Job, Merging};
use crate::engine::game::Colour;
use crate::formats::text::counted;
use crate::jobs::census::{BoardList, Cycle, CycleList, EndingStart, List, ListedBoard, StartList};
use crate::jobs::{Control, JobError};

pub(super) const LIMIT_KEY: &str = "--limit";

/// A list that the command writes as CSV.
pub(in crate::cli) trait CsvList: List {
    /// Parts and checkpoints store this name.
    const COMMAND: &str;
    /// Completes "the file is not …".
    const FILE: &str;
    /// Columns are only ever added at the end.
    const HEADER: &str;

    fn write_row(item: &Self::Item, csv: &mut Vec<u8>) -> io::Result<()>;
}

impl CsvList for StartList {
    const COMMAND: &'static str = "list of starts";
    const FILE: &'static str = "a list of starts";
    const HEADER: &'static str = "game,end_turn\n";

    fn write_row(start: &EndingStart, csv: &mut Vec<u8>) -> io::Result<()> {
        start.game.push_code(csv);
        csv.push(b',');
        csv.extend_from_slice(itoa::Buffer::new().format(start.end_turn).as_bytes());
        csv.write_all(b"\n")
    }
}

impl CsvList for CycleList {
    const COMMAND: &'static str = "list of cycles";
    const FILE: &'static str = "a list of cycles";
    const HEADER: &'static str = "game,period,starts,shape,tallest_stack\n";

    fn write_row(cycle: &Cycle, csv: &mut Vec<u8>) -> io::Result<()> {
        let Cycle { game, period, starts, shape, tallest_stack } = cycle;
        game.push_code(csv);
        writeln!(csv, ",{period},{starts},{shape},{tallest_stack}")
    }
}

impl CsvList for BoardList {
    const COMMAND: &'static str = "list of boards";
    const FILE: &'static str = "a list of boards";
    const HEADER: &'static str =
        "board,rules,n,k,red,blue,copies,starts,ends,ends_late,longest_game\n";

    fn write_row(row: &ListedBoard, csv: &mut Vec<u8>) -> io::Result<()> {
        let ListedBoard { board, rules, k, copies, starts, ends, ends_late, longest_game } = row;
        let (n, red, blue) = (board.size(), board.count(Colour::Red), board.count(Colour::Blue));
        write!(csv, "{},{rules},{n},{k},{red},{blue},", board.code())?;
        writeln!(csv, "{copies},{starts},{ends},{ends_late},{longest_game}")
    }
}

pub(in crate::cli) struct ListJob<L> {
    pub(super) list: L,
    /// The units of this shard.
    pub(super) units: Range<u64>,
    pub(super) identity: Identity,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(in crate::cli) struct ListProgress {
    units_done: u64,
    /// The rows that are written of the next unit, which can be long.
    rows_of_unit: u64,
    rows: u64,
}

impl<L: CsvList> ListJob<L> {
    pub(super) fn new(list: L, identity: Identity, shard: Shard) -> Self {
        let costs = || (0..list.units()).map(|unit| list.cost(unit));
        let units_that_start_before = |cost: u64| {
            let starts = costs().scan(0, |sum, cost| Some(std::mem::replace(sum, *sum + cost)));
            starts.take_while(|&start| start < cost).count() as u64
        };
        let Range { start, end } = shard.run_of(costs().sum());
        let units = units_that_start_before(start)..units_that_start_before(end);
        Self { units, list, identity }
    }
}

impl<L: CsvList> Job for ListJob<L> {
    type State = ListProgress;

    const COMMAND: &'static str = L::COMMAND;
    const UNITS: &'static str = "units";
    const WRITES: FileKind = FileKind { name: L::FILE, matches: |lines| lines.are_csv(L::HEADER) };

    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn start(&self) -> (Vec<u8>, ListProgress) {
        (L::HEADER.into(), ListProgress::default())
    }

    fn size(&self, _: Shard, _: u64) -> Option<u64> {
        Some(self.units.end - self.units.start)
    }

    fn run(
        &self,
        _: Shard,
        output: &mut JobOutput<'_, ListProgress>,
        control: &Control<'_>,
    ) -> Result<Summary, RunError> {
        let (limit, mut units) = (limit(&self.identity), self.units.clone());
        let ListProgress { units_done, rows_of_unit: mut to_skip, .. } = output.state;
        units.start += units_done;
        control.report(units_done);
        let to_csv = |rows: Vec<L::Item>| {
            let mut csv = Vec::new();
            let written = rows.iter().try_for_each(|row| L::write_row(row, &mut csv));
            written.expect("memory can be written");
            csv
        };
        let each = |block: Option<Vec<u8>>| {
            let state = &mut output.state;
            let Some(csv) = block else {
                (state.units_done, state.rows_of_unit) = (state.units_done + 1, 0);
                control.report(state.units_done);
                return output.checkpoint();
            };
            let (skipped, skipped_bytes) = first_lines(&csv, to_skip);
            let (rows, bytes) = first_lines(&csv[skipped_bytes..], limit - state.rows);
            to_skip -= skipped;
            state.rows_of_unit += rows;
            state.rows += rows;
            output.write(&csv[skipped_bytes..][..bytes])?;
            if output.state.rows == limit {
                return Err(JobError::Stopped.into());
            }
            output.checkpoint()
        };
        match self.list.stream(units, &control.on_progress(&|_| {}), to_csv, each) {
            Err(RunError::Job(JobError::Stopped)) if output.state.rows == limit => {}
            result => result?,
        }
        Ok(Summary { remarks: vec![counted(output.state.rows, "row")], ..Summary::default() })
    }

    fn merge(parts: &Parts, _: &Merging, output: &mut Output) -> Result<(), Failure> {
        output.write(L::HEADER.as_bytes())?;
        Ok(parts.concatenate(1, limit(&parts.identity), output)?)
    }
}

fn limit(identity: &Identity) -> u64 {
    identity.get(LIMIT_KEY).and_then(|limit| limit.parse().ok()).unwrap_or(u64::MAX)
}

/// The number and the length of the first lines of a text, up to `most` of them.
fn first_lines(text: &[u8], most: u64) -> (u64, usize) {
    let ends = (1..=most).zip(memchr::memchr_iter(b'\n', text));
    ends.last().map_or((0, 0), |(lines, end)| (lines, end + 1))
}
