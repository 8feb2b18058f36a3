//! `stackloop list edits`

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::cli::files::{FileKind, Identity, JobOutput, Output, Parts, RunError, Shard, Summary};
use crate::cli::flags::{Deciding, EncodingFlag, OneRules};
use crate::cli::long_job::{Job, Merging};
use crate::cli::long_run::LongRun;
use crate::cli::{Failure, Status, explain, input, terminal};
use crate::engine::decide::Outcome;
use crate::engine::game::{Edit, Game};
use crate::formats::text::grouped;
use crate::jobs::Control;
use crate::jobs::batch::{Batch, Games, Row, Rows};

const GAME_KEY: &str = "the game";
const OUTCOME_KEY: &str = "the game's outcome";
const LAST_COLUMN: &str = ",edit";
const KINDS: [&str; 4] = ["recolour a cell", "turn a piece", "move a piece", "swap two pieces"];

/// Decide every game that is one edit away from a game
///
/// An edit gives one cell another colour, turns one piece, puts one on a free cell facing any way,
/// or swaps the numbers of two pieces. Each row is that of `batch`, with the edit in words.
/// Standard error says how many edits of each kind change the outcome.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop list edits --rules 17780 examples/late-end.txt")]
pub(super) struct Args {
    /// A file with one game, or a game code [default: standard input]
    #[arg(value_name = "GAME", default_value = "-", hide_default_value = true)]
    game: PathBuf,
    #[command(flatten)]
    rules: OneRules,
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    text: EncodingFlag,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(Args { game, rules, deciding, text, long }: Args) -> Result<Status, Failure> {
    let guard = long.overwrite.guard(input::paths(std::slice::from_ref(&game))?);
    let game = input::read_one_game(&game, text.encoding)?;
    let decider = deciding.decider().instructions(long.simd.instructions);
    let batch = Batch::new(&[rules.rules]).decider(decider);
    let outcome = decider.decide(&game, rules.rules).outcome();
    terminal::note(format_args!("{}: {}", rules.rules, explain::headline(outcome)));
    let identity =
        long.identity_of(&batch).with(GAME_KEY, game.code()).with(OUTCOME_KEY, outcome.name());
    long.drive(&EditsJob { edits: game.edits().collect(), batch, identity }, &guard)
}

pub(in crate::cli) struct EditsJob {
    edits: Vec<(Edit, Game)>,
    batch: Batch,
    identity: Identity,
}

/// The outcomes of the edits so far, for each kind of edit.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::cli) struct Effects(Vec<Outcomes>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Outcomes {
    ends: u64,
    loops: u64,
    undecided: u64,
}

impl Job for EditsJob {
    type State = Effects;

    const COMMAND: &'static str = "list of edits";
    const UNITS: &'static str = "games";
    const WRITES: FileKind =
        FileKind { name: "a list of edits", matches: |lines| lines.are_csv(&header()) };

    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn start(&self) -> (Vec<u8>, Effects) {
        (header().into(), Effects::default())
    }

    fn size(&self, shard: Shard, _: u64) -> Option<u64> {
        Some(shard.count_among(self.edits.len() as u64))
    }

    fn run(
        &self,
        shard: Shard,
        output: &mut JobOutput<'_, Effects>,
        control: &Control<'_>,
    ) -> Result<Summary, RunError> {
        let done = output.state.0.iter().map(Outcomes::total).sum();
        let edited = (shard.positions(done, self.edits.len() as u64))
            .map(|position| (position + 1, self.edits[position as usize].1.clone()));
        let convert = |rows: &Rows| (rows.to_csv(), Vec::from_iter(rows.iter()));
        let each = |(csv, rows): (Vec<u8>, Vec<Row>)| {
            let mut text = String::new();
            for (line, row) in String::from_utf8_lossy(&csv).lines().zip(rows) {
                let (edit, _) = self.edits[row.index as usize - 1];
                output.state.count(edit, row.outcome);
                text += &format!("{line},{edit}\n");
            }
            output.write(text.as_bytes())?;
            output.checkpoint()
        };
        let games = Games::numbered("edits", edited);
        control.resuming(done, |control| self.batch.stream(games, control, convert, each))?;

        output.state.say(&self.identity);
        let undecided = output.state.0.iter().map(|outcomes| outcomes.undecided).sum();
        Ok(Summary { undecided, ..Summary::default() })
    }

    fn merge(parts: &Parts, _: &Merging, output: &mut Output) -> Result<(), Failure> {
        parts.interleave(1, 1, output)?;
        let game = parts.identity.get(GAME_KEY).and_then(|code| Game::from_code(code).ok());
        let edits = Vec::from_iter(game.iter().flat_map(Game::edits).map(|(edit, _)| edit));
        let mut effects = Effects::default();
        for part in &parts.parts {
            for row in csv::Reader::from_reader(part.body()).deserialize() {
                let Row { index, outcome, .. } = row.map_err(|error| part.malformed(error))?;
                let edit = edits.get((index as usize).wrapping_sub(1));
                effects.count(*edit.ok_or_else(|| part.malformed("a row is of no edit"))?, outcome);
            }
        }
        // Stored parts may be from before swaps were edits. Together they still make a whole list.
        let swaps = edits.iter().filter(|edit| matches!(edit, Edit::Swap { .. })).count();
        if effects.0.last().is_some_and(|found| ![0, swaps as u64].contains(&found.total())) {
            let cause = "only some of the parts list swaps; run those of the earlier release again";
            return Err(RunError::CannotMerge(cause.into()).into());
        }
        effects.say(&parts.identity);
        Ok(())
    }
}

fn header() -> String {
    format!("{}{LAST_COLUMN}\n", Rows::CSV_HEADER.trim_end())
}

impl Outcomes {
    fn total(&self) -> u64 {
        self.ends + self.loops + self.undecided
    }
}

impl Effects {
    fn count(&mut self, edit: Edit, outcome: Option<Outcome>) {
        self.0.resize(KINDS.len(), Outcomes::default());
        let outcomes = &mut self.0[match edit {
            Edit::Recolour { .. } => 0,
            Edit::Turn { .. } => 1,
            Edit::Move { .. } => 2,
            Edit::Swap { .. } => 3,
        }];
        match outcome {
            Some(Outcome::Ends { .. }) => outcomes.ends += 1,
            Some(Outcome::Loops { .. }) => outcomes.loops += 1,
            Some(Outcome::Undecided) | None => outcomes.undecided += 1,
        }
    }

    /// Says how many edits of each kind change the outcome of the game.
    fn say(&self, identity: &Identity) {
        for (kind, outcomes) in KINDS.iter().zip(&self.0).filter(|(_, it)| it.total() > 0) {
            let [all, ends, loops] = [outcomes.total(), outcomes.ends, outcomes.loops].map(grouped);
            terminal::note(match identity.get(OUTCOME_KEY) {
                Some("loops") => format!("{kind}: {ends} of {all} make it end"),
                Some("ends") => format!("{kind}: {loops} of {all} make it loop"),
                _ => format!("{kind}: {ends} of {all} end, and {loops} loop"),
            });
        }
    }
}
