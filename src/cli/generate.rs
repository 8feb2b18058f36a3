//! `stackloop gen`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::{Failure, Status, flags, ranges};
use crate::game::{RandomGames, Share};
use crate::run::Output;

/// Print random games in the judge's format
///
/// A seed and an index give the same game on every machine, here and in `batch --random` and
/// `sweep`.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stackloop gen --size 4..12 --pieces 4..10 --count 100 --seed 1"
)]
pub(super) struct Args {
    #[command(flatten)]
    random: RandomFlags,
    /// The index of the first game, to rebuild one from the middle of a run
    #[arg(long, alias = "index", value_name = "INDEX", default_value_t = 1, value_parser = flags::positive_count)]
    first: u64,
    /// Print one-line game codes instead
    #[arg(long)]
    codes: bool,
    /// Write here [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
}

/// Which random games to draw.
#[derive(clap::Args)]
pub(super) struct RandomFlags {
    /// The board size, or a range such as 4..12 to draw it from
    #[arg(long, short = 'n', value_name = "N", default_value = "12", value_parser = ranges::range)]
    size: RangeInclusive<usize>,
    /// The number of pieces, or a range such as 4..10 to draw it from
    #[arg(long, short = 'k', value_name = "K", default_value = "10", value_parser = ranges::range)]
    pieces: RangeInclusive<usize>,
    /// The chance that a cell is red: 0.25, 25% or 1/4
    #[arg(long, value_name = "P", default_value = "0.2")]
    red: Share,
    /// The chance that a cell is blue
    #[arg(long, value_name = "P", default_value = "0.1")]
    blue: Share,
    /// How many games
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = flags::count)]
    pub(super) count: u64,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
}

impl RandomFlags {
    pub(super) fn games(&self, seed: u64) -> Result<RandomGames, Failure> {
        Ok(RandomGames::new(
            self.size.clone(),
            self.pieces.clone(),
            self.red.to_f64(),
            self.blue.to_f64(),
            seed,
        )?)
    }
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let games = args.random.games(flags::seed_or_new(args.random.seed))?;
    let mut output = Output::create(args.output.as_deref(), &[])?;
    let mut text = String::new();
    for (index, _) in (args.first..=u64::MAX).zip(0..args.random.count) {
        let game = games.game(index);
        text += &if args.codes { game.code() + "\n" } else { game.to_string() };
        if text.len() > 1 << 16 {
            output.write(std::mem::take(&mut text).as_bytes())?;
        }
    }
    output.write(text.as_bytes())?;
    output.finish()?;
    Ok(Status::Done)
}
