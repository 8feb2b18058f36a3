//! `stackloop batch`

use std::path::PathBuf;

use clap::ArgGroup;

use super::flags::{AnyRules, Deciding};
use super::generate::RandomFlags;
use super::long_run::{self, LongRun};
use super::{Failure, Status, input, terminal};
use crate::batch::{Batch, Notice, Supply};
use crate::format::text::{counted, grouped, printable};

/// More of one kind would scroll away all else; the CSV has every error.
const NOTICES_SHOWN: u64 = 10;

/// Decide many games into CSV, a row for each game and rule set
///
/// Rows are in input order. A broken game is an `error` row, and the others go on.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stackloop batch examples -o out.csv\n  \
                  stackloop batch --random --size 12 --pieces 10 --count 1e6 --seed 1 -o out.csv",
    group = ArgGroup::new("drawing").args(["size", "pieces", "red", "blue", "count", "seed"]).multiple(true).requires("random"),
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
    /// Play random games, as `gen` draws them
    #[arg(long, help_heading = "Random games")]
    random: bool,
    #[command(flatten, next_help_heading = "Random games")]
    drawing: RandomFlags,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.sets_to_check(args.check)?;
    let decider = args.deciding.decider().instructions(args.long.instructions()?);
    let supply = if args.random {
        let games = args.drawing.games(args.long.seed(args.drawing.seed)?)?;
        Supply::Random { games, count: args.drawing.count }
    } else {
        Supply::Sources(input::sources(&args.paths)?)
    };
    let bar = args.long.games_bar(supply.expected_games(args.long.shard()));
    let batch = Batch { supply, rules, decider, verify: args.verify };

    let mut heard = [0; 4];
    let finished = args.long.run(&bar, |destination, control| {
        batch.run(destination, control, |games, notices| {
            games.into_iter().for_each(|games| bar.set_length(games));
            for notice in notices {
                let heard = &mut heard[kind(&notice)];
                *heard += 1;
                if *heard <= NOTICES_SHOWN {
                    bar.suspend(|| show(notice));
                }
            }
        })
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

    let unshown: u64 = heard.iter().map(|heard| heard.saturating_sub(NOTICES_SHOWN)).sum();
    if unshown > 0 {
        terminal::note(format_args!("and {} more like those", grouped(unshown)));
    }
    let mut status = long_run::summarise(&counts, &batch.rules, &bar);
    if counts.refuted > 0 || (args.check && counts.wrong_answers > 0) {
        status = Status::CheckFailed;
    }
    if counts.broken > 0 {
        terminal::error(format_args!(
            "{} could not be read; see the error column",
            counted(counts.broken, "game")
        ));
        status = Status::Trouble;
    }
    Ok(status)
}

fn kind(notice: &Notice<'_>) -> usize {
    match notice {
        Notice::Broken(_) => 0,
        Notice::Stacked { .. } => 1,
        Notice::WrongAnswer { .. } | Notice::AnswerFault(_) => 2,
        Notice::Refuted { .. } => 3,
    }
}

fn show(notice: Notice<'_>) {
    match notice {
        Notice::Broken(error) => input::show(&error),
        Notice::AnswerFault(fault) => terminal::warning(fault),
        Notice::Stacked { source, index } => input::warn_stacked(source, index),
        Notice::WrongAnswer { source, index, expected, answer } => {
            input::warn_wrong_answer(source, index, expected, answer);
        }
        Notice::Refuted { source, index, rules, error } => {
            terminal::error(format_args!(
                "{}: game {index} under {rules}: {error}",
                printable(source)
            ));
        }
    }
}
