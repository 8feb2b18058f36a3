//! The censuses of a set of boards, a line for each board and rule set, resumable and in shards.

use std::io::BufRead;

use serde::{Deserialize, Serialize};

use super::board_set::{BoardEntry, BoardSet};
use super::census::Style;
use super::checkpoint::{Destination, Identify};
use super::counts::Gaps;
use super::error::RunError;
use super::part::{JobKind, Part};
use crate::census::{Census, CensusError, Endings, EndingsCensus, TableCensus};
use crate::decide::InstructionSet;
use crate::format::text::{printable_json, spreadsheet_text};
use crate::game::{Board, Colour, Direction, Game, Piece, Rules};
use crate::job::Control;

/// A census part whose identity has this name holds rows of boards.
pub(crate) const IDENTITY_KEY: &str = "the set of boards";

const CSV_HEADER: &str = "source,index,rules,kind,n,k,red,blue,starts,ends,ends_late,loops,\
                          longest_game,witness,cycles,longest_tail,longest_period,board,error\n";

/// The census that each board gets.
pub(crate) struct SetCensus {
    pub(crate) rules: Vec<Rules>,
    pub(crate) pieces: usize,
    pub(crate) endings_only: bool,
    pub(crate) memory: u64,
    pub(crate) instructions: InstructionSet,
    pub(crate) style: Style,
}

#[derive(Serialize)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "only one board's results are held at a time")]
enum Counted {
    Table(Census),
    Endings(Endings),
    Error { kind: &'static str, error: String },
}

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    boards_done: u64,
    errors: u64,
}

impl SetCensus {
    /// Writes the lines of a shard's boards, and gives how many are errors.
    pub(crate) fn write(
        &self,
        boards: &BoardSet,
        identify: Identify<'_>,
        destination: &Destination,
        control: &Control<'_>,
    ) -> Result<u64, RunError> {
        let header = if self.style == Style::Json { "" } else { CSV_HEADER };
        let mut output =
            destination.open(JobKind::Census, identify, header.as_bytes(), Progress::default())?;
        let mut positions =
            destination.share().positions(output.progress.boards_done, boards.len());
        let work = positions.try_for_each(|position| {
            control.report(output.progress.boards_done);
            let entry = boards.get(position);
            let count =
                |&rules| Ok((rules, self.count(&entry, rules, &control.on_progress(&|_| {}))?));
            for (rules, counted) in
                self.rules.iter().map(count).collect::<Result<Vec<_>, RunError>>()?
            {
                output.write(&self.line(&entry, rules, &counted))?;
                output.progress.errors += u64::from(matches!(counted, Counted::Error { .. }));
            }
            output.progress.boards_done += 1;
            output.checkpoint()
        });
        output.save_if_stopped(work)?;
        Ok(output.finish()?.errors)
    }

    fn count(
        &self,
        entry: &BoardEntry,
        rules: Rules,
        control: &Control<'_>,
    ) -> Result<Counted, RunError> {
        let failed =
            |error: &dyn ToString| Counted::Error { kind: "error", error: error.to_string() };
        let board = match &entry.board {
            Ok(board) => board,
            Err(error) => return Ok(failed(error)),
        };
        let planned: Result<_, CensusError> = if self.endings_only {
            EndingsCensus::new(board, self.pieces, rules)
                .map(|job| job.run(control).map(Counted::Endings))
        } else {
            let job = TableCensus::new(board, self.pieces, rules, self.memory);
            job.map(|job| job.instructions(self.instructions).run(control).map(Counted::Table))
        };
        Ok(planned.unwrap_or_else(|refusal| Ok(failed(&refusal)))?)
    }

    fn line(&self, entry: &BoardEntry, rules: Rules, counted: &Counted) -> Vec<u8> {
        let BoardEntry { source, index, board } = entry;
        if self.style == Style::Json {
            #[derive(Serialize)]
            struct Line<'a> {
                source: &'a str,
                index: u64,
                #[serde(flatten)]
                counted: &'a Counted,
            }
            let json = serde_json::to_string(&Line { source, index: *index, counted });
            return format!("{}\n", printable_json(&json.expect("a census is plain data"))).into();
        }

        let (kind, counts, witness, of_loops, error) = match counted {
            Counted::Table(c) => (
                "table",
                [c.starts, c.ends, c.ends_late, c.loops, c.longest_game].map(Some),
                &c.witnesses.longest_game,
                [c.cycles, c.longest_tail, c.longest_period].map(Some),
                "",
            ),
            Counted::Endings(c) => {
                let counts = [c.starts, c.ends, c.ends_late, c.loops, c.longest_game].map(Some);
                ("endings-only", counts, &c.witness, [None; 3], "")
            }
            Counted::Error { kind, error } => (*kind, [None; 5], &None, [None; 3], error.as_str()),
        };
        let board = board.as_ref().ok();
        let colours =
            [Colour::Red, Colour::Blue].map(|colour| board.map(|board| board.count(colour)));
        let place = (spreadsheet_text(source), index, rules, kind);
        let shape = (board.map(Board::size), self.pieces, colours);
        let row = (
            place,
            shape,
            counts,
            witness,
            of_loops,
            board.map(with_one_piece),
            spreadsheet_text(error),
        );
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.serialize(row).expect("a row is plain data");
        writer.into_inner().expect("memory takes any row")
    }
}

/// A game whose code stands for a board.
fn with_one_piece(board: &Board) -> Game {
    let piece = Piece { row: 1, column: 1, direction: Direction::Right };
    Game::new(board.clone(), &[piece]).expect("every board has a first cell")
}

/// Joins parts by taking one board's lines from each in turn, as they were dealt.
pub(crate) fn merge(
    parts: &[Part],
    lines_per_board: usize,
    is_json: bool,
    mut write: impl FnMut(&[u8]) -> Result<(), RunError>,
) -> Result<Gaps, RunError> {
    let header_lines = usize::from(!is_json);
    let mut bodies: Vec<_> =
        parts.iter().map(|part| (part, part.body().lines().skip(header_lines))).collect();
    write(CSV_HEADER.repeat(header_lines).as_bytes())?;
    let mut gaps = Gaps::default();
    loop {
        let mut text = String::new();
        for (part, lines) in &mut bodies {
            for line in lines.take(lines_per_board) {
                let line = line.map_err(RunError::reading(&part.path))?;
                // The error comes last, and is text.
                gaps.errors +=
                    u64::from(if is_json { line.ends_with("\"}") } else { !line.ends_with(',') });
                text += &(line + "\n");
            }
        }
        if text.is_empty() {
            return Ok(gaps);
        }
        write(text.as_bytes())?;
    }
}
