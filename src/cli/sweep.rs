//! `stackloop sweep`

use std::collections::HashSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::flags::{AnyRules, Deciding, EncodingFlag};
use super::long_job::{Job, Merging};
use super::long_run::LongRun;
use super::random_flags::RandomBoards;
use super::ranges::Values;
use super::{Failure, Status, input};
use crate::cli::files::{
    Checksum, FileKind, GameCounts, Identity, JobOutput, Output, Parts, RunError, Shard, Summary,
};
use crate::engine::game::{Board, RandomGames, Rules, Share};
use crate::formats::tally::{self, Point, Tally, TallyReader};
use crate::formats::{Encoding, Source, Wanted};
use crate::jobs::batch::{Batch, Games, Rows, Sweep};
use crate::jobs::{BoardSet, Control};

/// Names the boards in an identity, if there are several.
const BOARDS_KEY: &str = "the set of boards";

/// Count the outcomes of random games at several settings, or on your own boards
///
/// --size, --pieces, --red and --blue each take a value, a range A..B with both ends included, a
/// range with a step A..B:STEP, or a list of those split by commas. Each combination of their
/// values is a setting. Both rule sets play the same games, and `report` reads the tallies.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    stackloop sweep --size 4..12 --pieces 4..10 --blue 0..0.5:0.05 --count 10000 -o tally.csv\n  \
    stackloop sweep --board boards/open boards/walled --pieces 4..10 -o tally.csv",
    mut_arg("count", |count| count.default_value("10000").help("How many games at each setting or board")),
)]
pub(super) struct Args {
    #[command(flatten)]
    boards: RandomBoards<Values<usize>, Values<Share>>,
    /// The numbers of pieces
    #[arg(long, short = 'k', value_name = "K", default_value = "10")]
    pieces: Values<usize>,
    /// Keep the boards of these files, folders or codes, and draw only the pieces
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["size", "red", "blue"])]
    board: Vec<PathBuf>,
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
        Batch::new(&rules.sets()).decider(deciding.decider().instructions(long.simd.instructions));
    let mut sources = Vec::new();
    if !board.is_empty() {
        sources = input::sources(&board, Wanted::Boards, text.encoding)?;
        input::drop_earlier_result(&mut sources, &board, long.output.as_deref(), SweepJob::WRITES);
    }
    let guard = long.overwrite.guard(sources.iter().flat_map(Source::files));
    let given = GivenBoards::read(&sources, text.encoding)?;
    let seed = long.seed(seed)?;

    let mut identity = given
        .identify(long.identity_of(&batch))
        .with_list("--pieces", &pieces.0)
        .with("--seed", seed)
        .with("--count", count);
    let sweep = if !board.is_empty() {
        Sweep::on_boards(&given.boards, &pieces.0, count, seed)?
    } else {
        identity = identity
            .with_list("--size", &size.0)
            .with_list("--red", &red.0)
            .with_list("--blue", &blue.0);
        let [reds, blues] =
            [red, blue].map(|shares| Vec::from_iter(shares.0.into_iter().map(Share::to_f64)));
        Sweep::new(&size.0, &pieces.0, &reds, &blues, count, seed)?
    };
    long.drive(&SweepJob { sweep, origins: given.origins, batch, identity }, &guard)
}

/// The boards of `--board`, each with its source and its place there.
#[derive(Default)]
struct GivenBoards {
    boards: Vec<Board>,
    origins: Vec<(String, u64)>,
}

impl GivenBoards {
    /// A tally has no row for an error, so one broken board refuses them all.
    fn read(sources: &[Source], encoding: Encoding) -> Result<Self, Failure> {
        let (mut given, mut seen) = (Self::default(), HashSet::new());
        for entry in BoardSet::read(sources, encoding)?.iter() {
            let board = entry.board?;
            // The games of one file may share a board, which would be given the same starts again.
            if seen.insert((entry.source.clone(), board.clone())) {
                given.boards.push(board);
                given.origins.push((entry.source.to_string(), entry.index));
            }
        }
        Ok(given)
    }

    fn identify(&self, identity: Identity) -> Identity {
        if self.boards.len() <= 1 {
            return identity.with_board(self.boards.first());
        }
        let mut checksum = Checksum::default();
        for (board, (source, index)) in self.boards.iter().zip(&self.origins) {
            checksum.add(format!("{source},{index},").as_bytes());
            checksum.add(board.numbers());
        }
        identity.with(BOARDS_KEY, format!("{} read ({checksum})", self.boards.len()))
    }
}

pub(super) struct SweepJob {
    sweep: Sweep,
    /// One for each given board.
    origins: Vec<(String, u64)>,
    batch: Batch,
    identity: Identity,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SweepState {
    /// The games of this shard that are done, over all points.
    done: u64,
    /// The tallies of the point that is being played, one for each rule set.
    tallies: [Tally; 2],
    /// The totals of the points that are done.
    counts: GameCounts,
    /// Whether the header has columns for a board's origin. An older checkpoint's has none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_origins: bool,
}

impl Job for SweepJob {
    type State = SweepState;

    const COMMAND: &'static str = "sweep";
    const UNITS: &'static str = "games";
    const WRITES: FileKind = FileKind {
        name: "the tally of a sweep",
        matches: |lines| {
            let has = |column| lines.first().split(',').any(|name| name == column);
            let header = tally::header(has("board"), has("source"));
            lines.are_csv(&header)
        },
    };

    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn start(&self) -> (Vec<u8>, SweepState) {
        let has_origins = !self.origins.is_empty();
        (
            tally::header(has_board(&self.identity), has_origins).into(),
            SweepState { has_origins, ..SweepState::default() },
        )
    }

    fn size(&self, shard: Shard, _: u64) -> Option<u64> {
        Some(self.sweep.points().len() as u64 * shard.count_among(self.sweep.count()))
    }

    /// Writes each tally as soon as its point is done.
    fn run(
        &self,
        shard: Shard,
        output: &mut JobOutput<'_, SweepState>,
        control: &Control<'_>,
    ) -> Result<Summary, RunError> {
        let Self { sweep, batch, .. } = self;
        let (done, per_point) = (output.state.done, shard.count_among(sweep.count()));
        let streams = (0..).zip(sweep.points()).map(|(number, supply)| {
            let positions = shard.positions(done.saturating_sub(number * per_point), sweep.count());
            Games::random(supply.clone(), positions.map(|position| position + 1))
        });
        let games_left = self.size(shard, done).map(|all| all.saturating_sub(done));
        let games = Games::chain(streams).estimated_by(move |_| games_left);
        let convert = |rows: &Rows| (rows.places().len() as u64, rows.tallies());
        let each = |(games, tallies): (u64, Vec<Tally>)| {
            let state = &mut output.state;
            let number = (state.done / per_point) as usize;
            state.tallies.iter_mut().zip(&tallies).for_each(|(sum, tally)| sum.merge(tally));
            state.done += games;
            if state.done.is_multiple_of(per_point) {
                let tallies = std::mem::take(&mut state.tallies);
                state.counts += GameCounts::of_tallies(&tallies);
                let board = number * self.origins.len() / sweep.points().len();
                let origin = self.origins.get(board).filter(|_| state.has_origins);
                for (&rules, tally) in batch.rules.iter().zip(&tallies) {
                    let point = point(&sweep.points()[number], rules, batch);
                    let point = Point { origin: origin.cloned(), ..point };
                    output.write(tally::rows(&point, tally).as_bytes())?;
                }
            }
            output.checkpoint()
        };
        control.resuming(done, |control| batch.stream(games, control, convert, each))?;
        Ok(Summary::of_games(output.state.counts, &batch.rules))
    }

    /// Adds up the tallies. Each part has every point, or none if it got no games.
    fn merge(parts: &Parts, _: &Merging, output: &mut Output) -> Result<(), Failure> {
        let readers =
            parts.parts.iter().map(|part| (part, TallyReader::new(part.body()).peekable()));
        let mut readers = Vec::from_iter(readers);
        readers.retain_mut(|(_, reader)| reader.peek().is_some());
        // Older parts name no origin. The first part's columns are those of the result.
        let first = readers.first_mut().and_then(|(_, reader)| reader.peek()?.as_ref().ok());
        let has_origins = first.is_none_or(|(point, _)| point.origin.is_some());
        output.write(tally::header(has_board(&parts.identity), has_origins).as_bytes())?;
        let Some(((first, points), others)) = readers.split_first_mut() else { return Ok(()) };
        for read in points {
            let (point, mut sum) = read.map_err(|error| first.malformed(error))?;
            for (part, reader) in &mut *others {
                match reader.next().transpose().map_err(|error| part.malformed(error))? {
                    Some((same, tally))
                        if point == Point { origin: point.origin.clone(), ..same.clone() } =>
                    {
                        sum.merge(&tally)
                    }
                    _ => Err(part.malformed("its settings differ from those of the first part"))?,
                }
            }
            output.write(tally::rows(&point, &sum).as_bytes())?;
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
        origin: None,
        rules,
        strategy: batch.decider.strategy,
        max_turns: batch.decider.max_turns,
    }
}

fn has_board(identity: &Identity) -> bool {
    identity.has_board() || identity.get(BOARDS_KEY).is_some()
}
