//! `stackloop batch`

use std::collections::HashMap;
use std::mem::discriminant;
use std::path::PathBuf;

use clap::ArgGroup;

use super::flags::{AnyRules, Deciding, EncodingFlag};
use super::generate::RandomFlags;
use super::long_run::{self, LongRun};
use super::{Failure, Status, input, terminal};
use crate::batch::{Batch, Notice};
use crate::format::text::{counted, grouped};
use crate::run::batch::Supply;
use crate::run::{self, Identity, Inputs, JobKind};

/// More of one kind would scroll away all else; the CSV has every error.
const NOTICES_SHOWN: u64 = 10;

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
    /// Exit with 1 if an expected answer in or beside a file is wrong; needs one rule set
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
    let decider = args.deciding.decider().instructions(long.instructions()?);
    let batch = Batch::new(&rules).decider(decider).verify(args.verify);
    let supply = args.supply()?;

    let identify = || args.identity(&batch, &supply);
    // A part does not record whether the expected answers were right.
    if let Some(part) = long.finished_part(JobKind::Batch, &identify).filter(|_| !args.check) {
        let gaps = run::batch::merge(&[part], rules.len(), |_| Ok(()))?;
        return Ok(long_run::already_done(gaps));
    }

    let games_in_all = |done| supply.games_in_all(long.shard(), done);
    let bar = long.games_bar(games_in_all(0));
    let mut heard = HashMap::new();
    let hear = |notice: Notice| {
        let times = heard.entry(discriminant(&notice)).or_insert(0);
        *times += 1;
        if *times <= NOTICES_SHOWN {
            bar.suspend(|| input::show_notice(&notice));
        }
    };
    let finished = long.run(&bar, |destination, control| {
        let progress = |done| {
            games_in_all(done).inspect(|&games| terminal::set_total(&bar, games));
            control.report(done);
        };
        let control = control.on_progress(&progress);
        run::batch::write(&batch, &supply, &identify, destination, &control, hear)
    });
    let counts = match finished {
        // A check that was cut short has not passed.
        Err(Failure::ClosedPipe) if args.check || args.verify => return Ok(Status::Incomplete),
        Ok(None) => return Ok(Status::Interrupted),
        Ok(Some(counts)) => counts,
        Err(failure) => return Err(failure),
    };
    if args.check && counts.answers == 0 {
        input::warn_no_answers();
    }

    let unshown: u64 = heard.values().map(|times| times.saturating_sub(NOTICES_SHOWN)).sum();
    if unshown > 0 {
        terminal::note(format_args!("and {} more like those", grouped(unshown)));
    }
    let mut status = long_run::summarise(&counts, &rules, &bar);
    if counts.refuted > 0 || (args.check && counts.wrong_answers > 0) {
        status = Status::CheckFailed;
    }
    if counts.broken > 0 {
        let games = counted(counts.broken, "game");
        terminal::error(format_args!("{games} could not be read; see the error column"));
        status = Status::Trouble;
    }
    Ok(status)
}

impl Args {
    fn supply(&self) -> Result<Supply, Failure> {
        if self.random {
            self.long.refuse_overwrite(self.drawing.board.as_slice())?;
            let games =
                self.drawing.games(self.long.seed(self.drawing.seed)?, self.text.encoding)?;
            return Ok(Supply::Random { games, count: self.drawing.count });
        }
        let inputs = Inputs::new(input::sources(&self.paths)?, self.text.encoding);
        self.long.refuse_overwrite(&inputs.files())?;
        Ok(Supply::Read(inputs))
    }

    fn identity(&self, batch: &Batch, supply: &Supply) -> Identity {
        let identity = self.long.identity_of(batch).with("--verify", self.verify);
        match supply {
            Supply::Read(inputs) => inputs.identify(self.text.identify(identity)),
            Supply::Random { games, count } => {
                let [sizes, pieces] = [&games.sizes, &games.pieces]
                    .map(|range| format!("{}..{}", range.start(), range.end()));
                identity
                    .with("--size", sizes)
                    .with("--pieces", pieces)
                    .with("--red", games.red)
                    .with("--blue", games.blue)
                    .with("--seed", games.seed)
                    .with("--count", count)
                    .with_board(games.board.as_deref())
            }
        }
    }
}
