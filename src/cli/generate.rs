//! `stackloop gen`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::ValueEnum;

use super::flags::{self, EncodingFlag};
use super::{Failure, Status, input, ranges, terminal};
use crate::batch::{Batch, Games, Rows};
use crate::decide::Outcome;
use crate::format::Encoding;
use crate::format::text::{counted, grouped};
use crate::game::{ENDING_HEIGHT, Game, JUDGE_TURN_LIMIT, RandomGames, Rules, Share};
use crate::job::{Control, JobError};
use crate::run::{Output, RunError};

/// `--outcome` gives up after this many games in a row that it cannot keep.
const MOST_MISSES: u64 = 1_000_000;

/// Print random games in the judge's format
///
/// A seed and an index give the same game on every machine, here and in `batch --random` and
/// `sweep`.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stackloop gen --size 4..12 --pieces 4..10 --count 100 --seed 1\n  \
                  stackloop gen --rules 17837 --outcome ends-late --count 5"
)]
pub(super) struct Args {
    #[command(flatten)]
    random: RandomFlags,
    /// The index of the first game, to rebuild one from the middle of a run
    #[arg(long, alias = "index", value_name = "INDEX", default_value_t = 1, value_parser = flags::positive_count)]
    first: u64,
    /// Keep only games with this outcome, until --count are kept; needs --rules
    #[arg(long, value_enum, requires = "rules")]
    outcome: Option<Wanted>,
    /// The problem whose rules decide the outcome
    #[arg(long, short, value_name = "R", requires = "outcome", value_parser = flags::one_rule_set())]
    rules: Option<Rules>,
    #[command(flatten)]
    text: EncodingFlag,
    /// Print one-line game codes instead
    #[arg(long)]
    codes: bool,
    /// Write here [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Wanted {
    /// it ends, however late
    Ends,
    /// it ends by turn 1000, so the judge's answer is not -1
    EndsInTime,
    /// it ends after turn 1000
    EndsLate,
    /// it never ends
    Loops,
}

impl Wanted {
    fn admits(self, outcome: Outcome) -> bool {
        match (self, outcome) {
            (Self::Ends, Outcome::Ends { .. }) | (Self::Loops, Outcome::Loops { .. }) => true,
            (Self::EndsInTime, Outcome::Ends { turn }) => turn <= JUDGE_TURN_LIMIT,
            (Self::EndsLate, Outcome::Ends { turn }) => turn > JUDGE_TURN_LIMIT,
            _ => false,
        }
    }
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
    /// Keep the board of this file or code, and draw only the pieces
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "red", "blue"])]
    pub(super) board: Option<PathBuf>,
    /// How many games
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = flags::count)]
    pub(super) count: u64,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
}

impl RandomFlags {
    pub(super) fn games(&self, seed: u64, encoding: Encoding) -> Result<RandomGames, Failure> {
        let (pieces, red, blue) = (self.pieces.clone(), self.red.to_f64(), self.blue.to_f64());
        Ok(match &self.board {
            Some(file) => {
                RandomGames::on_board(input::read_board(Some(file), encoding)?, pieces, seed)?
            }
            None => RandomGames::new(self.size.clone(), pieces, red, blue, seed)?,
        })
    }
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let (first, count) = (args.first, args.random.count);
    if (first - 1).checked_add(count).is_none() {
        let games = counted(count, "game");
        return Err(Failure::new(format_args!(
            "{games} from --first {first} on go past the last index, 2^64 - 1"
        )));
    }
    let mut output = Output::create(args.output.as_deref(), args.random.board.as_slice())?;
    let supply = args.random.games(flags::seed_or_new(args.random.seed), args.text.encoding)?;

    let mut text = String::new();
    let mut print = |game: &Game| {
        text += &if args.codes { game.code() + "\n" } else { game.to_string() };
        if text.len() > 1 << 16 {
            output.write(std::mem::take(&mut text).as_bytes())
        } else {
            Ok(())
        }
    };
    let status = match args.outcome.zip(args.rules).filter(|_| count > 0) {
        Some((wanted, rules)) => print_wanted(supply, first, count, wanted, rules, print)?,
        None => (0..count)
            .try_for_each(|nth| print(&supply.game(first + nth)))
            .map(|()| Status::Done)?,
    };
    output.write(text.as_bytes())?;
    output.finish()?;
    Ok(status)
}

/// Prints the first `count` games from index `first` on that have the wanted outcome.
fn print_wanted(
    supply: RandomGames,
    first: u64,
    count: u64,
    wanted: Wanted,
    rules: Rules,
    mut print: impl FnMut(&Game) -> Result<(), RunError> + Send,
) -> Result<Status, Failure> {
    if wanted != Wanted::Loops && *supply.pieces.end() < ENDING_HEIGHT.into() {
        return Err(Failure::new("no game with fewer than 4 pieces ends"));
    }
    let admitted = |rows: &Rows| -> Vec<Option<Game>> {
        let is_wanted = |outcome: Outcome| wanted.admits(outcome);
        rows.iter().map(|row| row.game.filter(|_| row.outcome.is_some_and(is_wanted))).collect()
    };
    let (mut kept, mut misses) = (0, 0);
    let keep = |games: Vec<Option<Game>>| {
        for game in games {
            game.iter().try_for_each(&mut print)?;
            (kept, misses) = if game.is_some() { (kept + 1, 0) } else { (kept, misses + 1) };
            if kept == count || misses == MOST_MISSES {
                return Err(JobError::Stopped.into());
            }
        }
        Ok(())
    };
    match Batch::new(&[rules]).stream(
        Games::random(supply, first..=u64::MAX),
        &Control::new(),
        admitted,
        keep,
    ) {
        Ok(()) | Err(RunError::Job(JobError::Stopped)) if kept == count => Ok(Status::Done),
        Ok(()) | Err(RunError::Job(JobError::Stopped)) => {
            terminal::warning(format_args!(
                "kept only {}, and then none of the next {}; other sizes or colours may give more, \
                 and `hunt` finds rare games",
                counted(kept, "game"),
                grouped(misses)
            ));
            Ok(Status::Incomplete)
        }
        Err(error) => Err(error.into()),
    }
}
