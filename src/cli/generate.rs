//! `stackloop gen`

use std::path::PathBuf;

use clap::ValueEnum;

use super::flags::{self, EncodingFlag, Overwrite, Threads};
use super::random_flags::RandomFlags;
use super::{Failure, Status, long_job, terminal};
use crate::cli::files::{FileKind, RunError};
use crate::engine::decide::Outcome;
use crate::engine::game::{ENDING_HEIGHT, Game, JUDGE_TURN_LIMIT, RandomGames, Rules};
use crate::formats::text::{counted, grouped};
use crate::jobs::batch::{Batch, Games, Rows};
use crate::jobs::{Control, JobError, in_order};

/// Games exactly as they are printed. With a note or an answer among them, the file is the user's.
const GAMES: FileKind = FileKind {
    name: "a file of games as stackloop prints them",
    matches: |lines| lines.count_games().is_some(),
};

/// A worker draws and prints so many games at a time.
const BLOCK_GAMES: usize = 1024;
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
    #[arg(long, value_name = "INDEX", default_value_t = 1, value_parser = flags::positive_count)]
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
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    threads: Threads,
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

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let (first, count) = (args.first, args.random.boards.count);
    if (first - 1).checked_add(count).is_none() {
        let games = counted(count, "game");
        return Err(Failure::new(format_args!(
            "{games} from --first {first} on go past the last index, 2^64 - 1"
        )));
    }
    let mut output =
        args.overwrite.guard(args.random.board.clone()).file(args.output.as_deref(), GAMES)?;
    let supply =
        args.random.games(flags::seed_or_new(args.random.boards.seed), args.text.encoding)?;

    let (control, mut has_result) = (args.threads.control(), false);
    let push = |game: &Game, text: &mut Vec<u8>| {
        if args.codes {
            game.push_code(text);
            text.push(b'\n');
        } else {
            game.push_text(text);
        }
    };
    let write = |text: Vec<u8>| {
        has_result |= !text.is_empty();
        output.write(&text)
    };
    let status = match args.outcome.zip(args.rules).filter(|_| count > 0) {
        Some(wanted) => print_wanted(supply, first, count, wanted, &control, push, write)?,
        None => {
            let mut starts = (0..count).step_by(BLOCK_GAMES);
            let print = |_: &mut (), start: u64| {
                let mut text = Vec::new();
                (start..count)
                    .take(BLOCK_GAMES)
                    .for_each(|nth| push(&supply.game(first + nth), &mut text));
                Some(text)
            };
            in_order(&control, || (), |_| starts.next(), print, write)?;
            Status::Done
        }
    };
    Ok(status.max(long_job::finish(output, has_result)?))
}

/// Prints the first `count` games from index `first` on that have the wanted outcome.
fn print_wanted(
    supply: RandomGames,
    first: u64,
    count: u64,
    (wanted, rules): (Wanted, Rules),
    control: &Control<'_>,
    push: impl Fn(&Game, &mut Vec<u8>) + Sync,
    mut write: impl FnMut(Vec<u8>) -> Result<(), RunError> + Send,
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
        let (mut text, mut is_over) = (Vec::new(), false);
        for game in games {
            game.iter().for_each(|game| push(game, &mut text));
            (kept, misses) = if game.is_some() { (kept + 1, 0) } else { (kept, misses + 1) };
            is_over = kept == count || misses == MOST_MISSES;
            if is_over {
                break;
            }
        }
        write(text)?;
        if is_over { Err(JobError::Stopped.into()) } else { Ok(()) }
    };
    let games = Games::random(supply, first..=u64::MAX);
    match Batch::new(&[rules]).stream(games, control, admitted, keep) {
        Err(RunError::Job(JobError::Stopped)) => {}
        streamed => streamed?,
    }
    if kept == count {
        return Ok(Status::Done);
    }
    let (kept, misses) = (counted(kept, "game"), grouped(misses));
    terminal::warning(format_args!(
        "kept only {kept}, and then none of the next {misses}; other sizes or colours may give more, \
         and `hunt` finds rare games"
    ));
    Ok(Status::Incomplete)
}
