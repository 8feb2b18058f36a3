//! `stackloop batch`

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};
use std::path::PathBuf;

use clap::ArgGroup;
use serde::{Deserialize, Serialize};

use super::flags::{AnyRules, Deciding, EncodingFlag};
use super::long_job::{Job, Merging};
use super::long_run::LongRun;
use super::random_flags::RandomFlags;
use super::{Failure, Status, input, terminal};
use crate::cli::files::{
    Bookmark, FileKind, GameCounts, Identity, Inputs, JobOutput, Output, Parts, RunError, Shard,
    Summary,
};
use crate::engine::game::RandomGames;
use crate::formats::text::grouped;
use crate::formats::{Source, Wanted};
use crate::jobs::Control;
use crate::jobs::batch::{Batch, Games, Notice, Rows};

/// Decide many games into CSV, a row for each game and rule set
///
/// Rows are in input order. A broken game is an `error` row, and the others go on.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stackloop batch examples -o out.csv\n  \
                  stackloop batch --random --size 12 --pieces 10 --count 1e6 --seed 1 -o out.csv",
    group = ArgGroup::new("drawing").args(["size", "pieces", "red", "blue", "board", "count", "seed"]).multiple(true).requires("random"),
)]
pub(super) struct Args {
    /// Files, folders or game codes [default: standard input]
    #[arg(value_name = "PATH", conflicts_with_all = ["random", "drawing"])]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rules: AnyRules,
    #[command(flatten)]
    deciding: Deciding,
    /// Pass each verdict through the checker
    #[arg(long)]
    verify: bool,
    /// Exit with 1 if an expected answer in or beside a file is wrong, or if there is none;
    /// needs one rule set
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    text: EncodingFlag,
    /// Play random games, as `gen` draws them
    #[arg(long, help_heading = "Random games")]
    random: bool,
    #[command(flatten, next_help_heading = "Random games")]
    drawing: RandomFlags,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let (rules, long) = (args.rules.sets_to_check(args.check)?, &args.long);
    let decider = args.deciding.decider().instructions(long.simd.instructions);
    let batch = Batch::new(&rules).decider(decider).verify(args.verify);
    let (supply, inputs) = if args.random {
        let games = args.drawing.games(long.seed(args.drawing.boards.seed)?, args.text.encoding)?;
        (Supply::Random(games), Vec::from_iter(args.drawing.board.clone()))
    } else {
        let mut sources = input::sources(&args.paths, Wanted::Games, args.text.encoding)?;
        input::drop_earlier_result(
            &mut sources,
            &args.paths,
            long.output.as_deref(),
            BatchJob::WRITES,
        );
        // Finding the answer files takes long, and a new output can be none of them.
        let replaces_file = long.output.as_ref().is_some_and(|output| output.exists());
        let files =
            Vec::from_iter(sources.iter().filter(|_| replaces_file).flat_map(Source::files));
        (Supply::Read(Inputs::new(sources, args.text.encoding)), files)
    };
    let guard = long.overwrite.guard(inputs);
    match long.drive(&BatchJob { args: &args, batch, supply }, &guard) {
        // A check that was cut short has not passed.
        Err(Failure::ClosedPipe) if args.check || args.verify => Ok(Status::Incomplete),
        status => status,
    }
}

pub(super) struct BatchJob<'a> {
    args: &'a Args,
    batch: Batch,
    supply: Supply,
}

enum Supply {
    Read(Inputs),
    Random(RandomGames),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    bookmark: Bookmark,
    counts: GameCounts,
    /// The first few wrong answers and refused verdicts, for a resumed run to say again.
    #[serde(default)]
    faults: Vec<String>,
}

impl Job for BatchJob<'_> {
    type State = State;

    const COMMAND: &'static str = "batch";
    const UNITS: &'static str = "games";
    const WRITES: FileKind =
        FileKind { name: "the CSV of a batch", matches: |lines| lines.are_csv(Rows::CSV_HEADER) };

    fn identity(&self) -> Identity {
        let Args { long, verify, text, drawing, .. } = self.args;
        let identity = long.identity_of(&self.batch).with("--verify", verify);
        match &self.supply {
            Supply::Read(inputs) => {
                inputs.identify(text.identify(identity), long.threads.control().thread_count())
            }
            Supply::Random(games) => {
                let [sizes, pieces] = [&games.sizes, &games.pieces]
                    .map(|range| format!("{}..{}", range.start(), range.end()));
                identity
                    .with("--size", sizes)
                    .with("--pieces", pieces)
                    .with("--red", games.red)
                    .with("--blue", games.blue)
                    .with("--seed", games.seed)
                    .with("--count", drawing.boards.count)
                    .with_board(games.board.as_deref())
            }
        }
    }

    fn start(&self) -> (Vec<u8>, State) {
        (Rows::CSV_HEADER.into(), State::default())
    }

    fn size(&self, shard: Shard, done: u64) -> Option<u64> {
        match &self.supply {
            Supply::Read(inputs) => inputs.extrapolate(done),
            Supply::Random(_) => Some(shard.count_among(self.args.drawing.boards.count)),
        }
    }

    fn run(
        &self,
        shard: Shard,
        output: &mut JobOutput<'_, State>,
        control: &Control<'_>,
    ) -> Result<Summary, RunError> {
        let State { bookmark: start, counts: before, .. } = output.state;
        output.state.faults.iter().for_each(terminal::warning);
        let games = match &self.supply {
            Supply::Read(inputs) => inputs.games(&self.batch.rules, shard, start)?,
            Supply::Random(games) => {
                let positions = shard.positions(start.entries, self.args.drawing.boards.count);
                Games::random(games.clone(), positions.map(|position| position + 1))
            }
        };
        let convert = |rows: &Rows| {
            let (csv, notices) = (rows.to_csv(), rows.notices());
            (csv, GameCounts::of_rows(&self.batch, rows, &notices), notices)
        };
        let mut notice_counts = NoticeCounts::default();
        let each = |(csv, more, notices): (Vec<u8>, GameCounts, Vec<Notice>)| {
            output.write(&csv)?;
            let State { bookmark, counts, faults } = &mut output.state;
            notices.iter().for_each(|notice| notice_counts.show(notice, faults));
            *counts += more;
            match &self.supply {
                Supply::Read(inputs) => {
                    *bookmark = inputs.bookmark(shard, counts.entries(), more.entries())
                }
                Supply::Random(_) => bookmark.entries = counts.entries(),
            }
            output.checkpoint()
        };
        control
            .resuming(before.games, |control| self.batch.stream(games, control, convert, each))?;

        notice_counts.say_how_many_more();
        let State { counts, faults, .. } = std::mem::take(&mut output.state);
        if let Supply::Read(inputs) = &self.supply {
            inputs.finish();
            if counts.games == 0 && counts.broken > 0 && inputs.first_file_has_board() {
                terminal::hint("for boards without pieces, use `sweep --board` or `census`");
            }
        }
        Ok(Summary {
            checks_answers: self.args.check,
            faults,
            ..Summary::of_games(counts, &self.batch.rules)
        })
    }

    fn merge(parts: &Parts, _: &Merging, output: &mut Output) -> Result<(), Failure> {
        Ok(parts.interleave(1, parts.identity.count("--rules"), output)?)
    }

    fn is_done_by(&self, summary: &Summary) -> bool {
        summary.checks_answers == self.args.check
    }
}

/// How many notices there have been of each kind. Only the first few are shown, since the CSV has
/// every error.
#[derive(Default)]
struct NoticeCounts(HashMap<Discriminant<Notice>, usize>);

impl NoticeCounts {
    fn show(&mut self, notice: &Notice, faults: &mut Vec<String>) {
        let times = self.0.entry(discriminant(notice)).or_default();
        *times += 1;
        if *times <= Summary::MOST_FAULTS {
            input::show_notice(notice);
        }
        if let Notice::WrongAnswer { .. }
        | Notice::AnswerFile(_)
        | Notice::Undecoded(_)
        | Notice::Refuted { .. } = notice
            && faults.len() < Summary::MOST_FAULTS
        {
            faults.push(notice.to_string());
        }
    }

    fn say_how_many_more(&self) {
        let unshown: usize =
            self.0.values().map(|times| times.saturating_sub(Summary::MOST_FAULTS)).sum();
        if unshown > 0 {
            terminal::note(format_args!("and {} more like those", grouped(unshown)));
        }
    }
}
