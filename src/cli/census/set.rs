//! The censuses of a set of boards, as a job: a line for each board and rule set.

use serde::{Deserialize, Serialize};

use super::kind::{CENSUS, CSV_HEADER};
use crate::cli::files::{
    Checksum, FileKind, Identity, JobOutput, Output, Parts, RunError, Shard, Summary,
};
use crate::cli::long_job::{Job, Merging};
use crate::cli::{Failure, terminal};
use crate::engine::game::{Board, Colour, Rules};
use crate::formats::text::{printable_json, spreadsheet_text};
use crate::jobs::census::{BoardError, Census, CensusError, SetCensus};
use crate::jobs::{BoardEntry, BoardSet, Control};

/// A census whose identity has this name is of a set of boards.
pub(super) const IDENTITY_KEY: &str = "the set of boards";

pub(in crate::cli) struct SetJob {
    pub(super) census: SetCensus,
    pub(super) boards: BoardSet,
    pub(super) identity: Identity,
    pub(super) pieces: usize,
    pub(super) json: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(in crate::cli) struct SetProgress {
    boards_done: u64,
    errors: u64,
}

impl Job for SetJob {
    type State = SetProgress;

    const COMMAND: &'static str = "census";
    const UNITS: &'static str = "boards";
    const WRITES: FileKind = CENSUS;

    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn start(&self) -> (Vec<u8>, SetProgress) {
        (if self.json { "" } else { CSV_HEADER }.into(), SetProgress::default())
    }

    fn size(&self, shard: Shard, _: u64) -> Option<u64> {
        Some(shard.count_among(self.boards.count()))
    }

    fn run(
        &self,
        shard: Shard,
        output: &mut JobOutput<'_, SetProgress>,
        control: &Control<'_>,
    ) -> Result<Summary, RunError> {
        let (done, mut is_any_too_large) = (output.state.boards_done, false);
        let boards = shard.positions(done, self.boards.count()).map(|at| self.boards.get(at));
        control.resuming(done, |control| {
            self.census.run(boards, control, |entry, found| {
                for (rules, census) in &found {
                    output.write(&if self.json {
                        json_line(&entry, census)
                    } else {
                        self.row(&entry, *rules, census)
                    })?;
                    output.state.errors += u64::from(census.is_err());
                    is_any_too_large |= matches!(
                        census,
                        Err(BoardError::Refused(
                            CensusError::TooLarge { .. } | CensusError::Memory { .. }
                        ))
                    );
                }
                output.state.boards_done += 1;
                output.checkpoint()
            })
        })?;
        if is_any_too_large {
            terminal::hint("--endings-only takes boards that are too large for a table");
        }
        let SetProgress { boards_done, errors } = output.state;
        let rows = boards_done * self.identity.count("--rules") as u64;
        Ok(Summary { has_no_result: errors == rows, error_rows: errors, ..Summary::default() })
    }

    fn merge(parts: &Parts, merging: &Merging, output: &mut Output) -> Result<(), Failure> {
        if merging.json && parts.identity.get("--json") != Some("true") {
            return Err(Failure::new(
                "these parts hold CSV rows; for JSON, give each shard --json",
            ));
        }
        Ok(parts.interleave(usize::from(!merging.json), parts.identity.count("--rules"), output)?)
    }
}

impl SetJob {
    pub(in crate::cli) fn wrote(parts: &Parts) -> bool {
        parts.identity.get(IDENTITY_KEY).is_some()
    }

    fn row(&self, entry: &BoardEntry, rules: Rules, found: &Result<Census, BoardError>) -> Vec<u8> {
        let (board, census) = (entry.board.as_ref().ok(), found.as_ref().ok());
        let error =
            found.as_ref().err().map(|error| spreadsheet_text(&error.to_string()).into_owned());
        let kind = census.map_or("error", |census| census.kind.name());
        let loops = census.and_then(|census| census.kind.loops());
        let colours = [Colour::Red, Colour::Blue].map(|colour| board.map(|it| it.count(colour)));
        let row = (
            (spreadsheet_text(&entry.source), entry.index, rules, kind),
            (board.map(Board::size), self.pieces, colours),
            census.map_or([None; 5], |it| {
                [it.starts, it.ends, it.ends_late, it.loops, it.longest_game].map(Some)
            }),
            census.and_then(|it| it.witnesses.longest_game.as_ref()),
            loops.map_or([None; 3], |it| {
                [it.cycles, it.longest_tail(), it.longest_period()].map(Some)
            }),
            (board.map(Board::code), error),
        );
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.serialize(row).expect("a row is plain data");
        writer.into_inner().expect("memory takes any row")
    }
}

fn json_line(entry: &BoardEntry, found: &Result<Census, BoardError>) -> Vec<u8> {
    #[derive(Serialize)]
    struct Line<'a> {
        source: &'a str,
        index: u64,
        #[serde(flatten)]
        found: Found<'a>,
    }

    #[derive(Serialize)]
    #[serde(untagged)]
    enum Found<'a> {
        Census(&'a Census),
        Error { kind: &'static str, error: String },
    }

    let failed = |error: &BoardError| Found::Error { kind: "error", error: error.to_string() };
    let found = found.as_ref().map_or_else(failed, Found::Census);
    let json = serde_json::to_string(&Line { source: &entry.source, index: entry.index, found });
    format!("{}\n", printable_json(&json.expect("a census is plain data"))).into()
}

/// The number of boards and a checksum of them, by which a resumed run knows the same set.
pub(super) fn describe(boards: &BoardSet) -> String {
    let mut checksum = Checksum::default();
    for BoardEntry { source, index, board } in boards.iter() {
        checksum.add(format!("{source},{index},").as_bytes());
        checksum.add(board.as_ref().map_or(b"error", |board| board.numbers()));
    }
    format!("{} read ({checksum})", boards.count())
}
