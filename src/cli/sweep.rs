//! `stackloop sweep`

use super::flags::{self, AnyRules, Deciding};
use super::long_run::{self, LongRun};
use super::ranges::{self, Values};
use super::{Failure, Status};
use crate::batch::{Grid, Sweep};
use crate::game::Share;

/// Tally random games over a grid of parameters, with no row for each game
///
/// Each parameter takes a value, a range A..B with both ends included, a range with a step
/// A..B:STEP, or a list of those split by commas. Both rule sets play the same games.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    stackloop sweep --size 4..12 --pieces 4..10 --blue 0..0.5:0.05 --count 10000 -o tally.csv")]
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
    /// How many games at each point
    #[arg(long, value_name = "C", default_value_t = 10_000, value_parser = flags::positive_count)]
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
    let Args { size, pieces, red, blue, count, seed, rules, deciding, long } = args;
    let decider = deciding.decider().instructions(long.instructions()?);
    let seed = long.seed(seed)?;
    let grid = Grid { sizes: size.0, pieces: pieces.0, reds: red.0, blues: blue.0, seed, count };
    let sweep = Sweep::new(grid, rules.sets(), decider)?;

    let bar = long.games_bar(Some(sweep.extent(long.shard())));
    let finished = long.run(&bar, |destination, control| sweep.run(destination, control))?;
    Ok(finished
        .map_or(Status::Interrupted, |counts| long_run::summarise(&counts, &rules.sets(), &bar)))
}
