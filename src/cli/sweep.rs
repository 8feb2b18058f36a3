//! `stackloop sweep`

use std::path::PathBuf;

use super::flags::{self, AnyRules, Deciding, EncodingFlag};
use super::long_run::{self, LongRun};
use super::ranges::{self, Values};
use super::{Failure, Status, input};
use crate::batch::{Batch, Sweep};
use crate::game::Share;
use crate::run::{self, JobKind};

/// Tally random games over a grid of parameters, with no row for each game
///
/// Each parameter takes a value, a range A..B with both ends included, a range with a step
/// A..B:STEP, or a list of those split by commas. Both rule sets play the same games.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    stackloop sweep --size 4..12 --pieces 4..10 --blue 0..0.5:0.05 --count 10000 -o tally.csv\n  \
    stackloop sweep --board examples/long-period.txt --pieces 4..10 -o tally.csv")]
pub(super) struct Args {
    /// The board sizes
    #[arg(long, short = 'n', value_name = "N", default_value = "12", value_parser = ranges::whole_values)]
    size: Values<usize>,
    /// The numbers of pieces
    #[arg(long, short = 'k', value_name = "K", default_value = "10", value_parser = ranges::whole_values)]
    pieces: Values<usize>,
    /// The chances that a cell is red
    #[arg(long, value_name = "P", default_value = "0.2", value_parser = ranges::share_values)]
    red: Values<Share>,
    /// The chances that a cell is blue
    #[arg(long, value_name = "P", default_value = "0.1", value_parser = ranges::share_values)]
    blue: Values<Share>,
    /// Keep the board of this file or code, and draw only the pieces
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "red", "blue"])]
    board: Option<PathBuf>,
    #[command(flatten)]
    text: EncodingFlag,
    /// How many games at each point
    #[arg(long, value_name = "C", default_value_t = 10_000, value_parser = flags::count)]
    count: u64,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: AnyRules,
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let Args { size, pieces, red, blue, board, text, count, seed, rules, deciding, long } = args;
    let batch =
        Batch::new(&rules.sets()).decider(deciding.decider().instructions(long.instructions()?));
    long.refuse_overwrite(board.as_slice())?;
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
    let identify = || identity.clone();
    if let Some(part) = long.finished_part(JobKind::Sweep, &identify) {
        return Ok(long_run::already_done(run::sweep::merge(
            &[part],
            board.is_some(),
            |_| Ok(()),
        )?));
    }

    let bar = long.games_bar(Some(sweep.points().len() as u64 * long.shard().share_of(count)));
    let finished = long.run(&bar, |destination, control| {
        run::sweep::write(&sweep, &batch, &identify, destination, control)
    })?;
    Ok(finished
        .map_or(Status::Interrupted, |counts| long_run::summarise(&counts, &batch.rules, &bar)))
}
