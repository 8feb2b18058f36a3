//! `stackloop sweep`

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::drawing::RandomBoards;
use super::flags::{AnyRules, Deciding, EncodingFlag};
use super::job::{Job, Merging};
use super::long_run::LongRun;
use super::ranges::Values;
use super::{Failure, Status, input};
use crate::batch::{Batch, Games, Rows, Sweep};
use crate::game::{RandomGames, Rules, Share};
use crate::job::Control;
use crate::run::{Counts, FileKind, Identity, JobOutput, Output, Parts, RunError, Shard, Summary};
use crate::tally::{self, Point, Tally, TallyReader, VERSION_COLUMN};

/// Tally random games over a grid of parameters, with no row for each game
///
/// Each parameter takes a value, a range A..B with both ends included, a range with a step
/// A..B:STEP, or a list of those split by commas. Both rule sets play the same games.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    stackloop sweep --size 4..12 --pieces 4..10 --blue 0..0.5:0.05 --count 10000 -o tally.csv\n  \
    stackloop sweep --board examples/long-period.txt --pieces 4..10 -o tally.csv",
    mut_arg("count", |count| count.default_value("10000").help("How many games at each point")),
)]
pub(super) struct Args {
    #[command(flatten)]
    boards: RandomBoards<Values<usize>, Values<Share>>,
    /// The numbers of pieces
    #[arg(long, short = 'k', value_name = "K", default_value = "10")]
    pieces: Values<usize>,
    /// Keep the board of this file or code, and draw only the pieces
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "red", "blue"])]
    board: Option<PathBuf>,
    #[command(flatten)]
    text: EncodingFlag,
    #[command(flatten)]
    rules: AnyRules,
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let Args { boards, pieces, board, text, rules, deciding, long } = args;
    let RandomBoards { size, red, blue, count, seed } = boards;
    let batch =
        Batch::new(&rules.sets()).decider(deciding.decider().instructions(long.instructions()?));
    let guard = long.overwrite.guard(board.clone());
    let board = board.map(|file| input::read_board(Some(&file), text.encoding)).transpose()?;
    let seed = long.seed(seed)?;

    let mut identity = long
        .identity_of(&batch)
        .with_board(board.as_ref())
        .with_list("--pieces", &pieces.0)
        .with("--seed", seed)
        .with("--count", count);
    let sweep = if let Some(board) = &board {
        Sweep::on_board(board, &pieces.0, count, seed)?
    } else {
        identity = identity
            .with_list("--size", &size.0)
            .with_list("--red", &red.0)
            .with_list("--blue", &blue.0);
        let [reds, blues] =
            [red, blue].map(|shares| Vec::from_iter(shares.0.into_iter().map(Share::to_f64)));
        Sweep::new(&size.0, &pieces.0, &reds, &blues, count, seed)?
    };
    long.drive(&SweepJob { sweep, batch, identity }, &guard)
}

pub(super) struct SweepJob {
    sweep: Sweep,
    batch: Batch,
    identity: Identity,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    /// The games of this shard that are done, over all points.
    done: u64,
    /// Of the point in hand, in the order of the batch's rule sets.
    tallies: [Tally; 2],
    /// Of the points before it.
    counts: Counts,
}

impl Job for SweepJob {
    type State = State;

    const COMMAND: &'static str = "sweep";
    const UNITS: &'static str = "games";
    const WRITES: FileKind =
        FileKind { name: "the tally of a sweep", opens: |text| text.starts_with(VERSION_COLUMN) };

    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn start(&self) -> (Vec<u8>, State) {
        (header(&self.identity), State::default())
    }

    fn size(&self, shard: Shard, _: u64) -> Option<u64> {
        Some(self.sweep.points().len() as u64 * shard.share_of(self.sweep.count()))
    }

    /// Writes each tally as soon as its point is done.
    fn run(
        &self,
        shard: Shard,
        output: &mut JobOutput<'_, State>,
        control: &Control<'_>,
    ) -> Result<Summary, RunError> {
        let Self { sweep, batch, .. } = self;
        let (done, per_point) = (output.state.done, shard.share_of(sweep.count()));
        let streams = (0..).zip(sweep.points()).map(|(number, supply)| {
            let positions = shard.positions(done.saturating_sub(number * per_point), sweep.count());
            Games::random(supply.clone(), positions.map(|position| position + 1))
        });
        let games_left = self.size(shard, done).map(|all| all.saturating_sub(done));
        let games = Games::chain(streams).estimated_by(move |_| games_left);
        let convert = |rows: &Rows| (rows.places().len() as u64, rows.tallies());
        let each = |(games, tallies): (u64, Vec<Tally>)| {
            let state = &mut output.state;
            let supply = &sweep.points()[(state.done / per_point) as usize];
            state.tallies.iter_mut().zip(&tallies).for_each(|(sum, tally)| sum.merge(tally));
            state.done += games;
            if state.done.is_multiple_of(per_point) {
                let tallies = std::mem::take(&mut state.tallies);
                state.counts += Counts::of_tallies(&tallies);
                for (&rules, tally) in batch.rules.iter().zip(&tallies) {
                    output.write(&rows(&point(supply, rules, batch), tally))?;
                }
            }
            output.checkpoint()
        };
        control.resuming(done, |control| batch.stream(games, control, convert, each))?;
        Ok(output.state.counts.summary(&batch.rules))
    }

    /// Adds up the tallies. Each part has every point, or none if it got no games.
    fn merge(parts: &Parts, _: &Merging, output: &mut Output) -> Result<(), Failure> {
        let readers =
            parts.parts.iter().map(|part| (part, TallyReader::new(part.body()).peekable()));
        let mut readers = Vec::from_iter(readers);
        readers.retain_mut(|(_, reader)| reader.peek().is_some());
        output.write(&header(&parts.identity))?;
        let Some(((first, points), others)) = readers.split_first_mut() else { return Ok(()) };
        for read in points {
            let (point, mut sum) = read.map_err(|error| first.malformed(error))?;
            for (part, reader) in &mut *others {
                match reader.next().transpose().map_err(|error| part.malformed(error))? {
                    Some((same, tally)) if same == point => sum.merge(&tally),
                    _ => Err(part.malformed("its points differ from those of the first part"))?,
                }
            }
            output.write(&rows(&point, &sum))?;
        }
        Ok(())
    }
}

fn point(supply: &RandomGames, rules: Rules, batch: &Batch) -> Point {
    Point {
        seed: supply.seed,
        size: *supply.sizes.start(),
        pieces: *supply.pieces.start(),
        red: supply.red,
        blue: supply.blue,
        board: supply.board.as_deref().cloned(),
        rules,
        strategy: batch.decider.strategy,
        max_turns: batch.decider.max_turns,
    }
}

fn header(identity: &Identity) -> Vec<u8> {
    let mut csv = Vec::new();
    tally::write_header(&mut csv, identity.has_board()).expect("memory can be written");
    csv
}

fn rows(point: &Point, tally: &Tally) -> Vec<u8> {
    let mut csv = Vec::new();
    tally::write_tally(&mut csv, point, tally).expect("memory can be written");
    csv
}
