//! `stackloop list`

mod edits;
mod streaming;

use std::path::PathBuf;

use super::census::{LONGEST_SHARD, memory, memory_flag};
use super::flags::{self, EncodingFlag, OneRules};
use super::long_run::LongRun;
use super::{Failure, Status, input, ranges};
use crate::cli::files::{Identity, OutputGuard};
use crate::engine::game::Board;
use crate::jobs::census::{BoardList, CensusError, CycleList, List, StartList, TableCensus};
use crate::solutions::trace::Turns;
pub(super) use {edits::EditsJob, streaming::ListJob};

/// List the starts that end, the cycles, every small board, or the games one edit away, as CSV
///
/// `batch` and `trace` read a list of games by its `game` column, and `census` and `sweep --board`
/// read a list of boards.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    stackloop list starts --rules 17837 --end-turn 1001.. examples/late-end.txt\n  \
    stackloop list cycles --rules 17837 examples/late-end.txt -o cycles.csv\n  \
    stackloop list boards --rules 17837 --size 3 -o boards.csv\n  \
    stackloop list edits --rules 17780 examples/late-end.txt")]
pub(super) struct Args {
    #[command(subcommand)]
    list: Wanted,
}

#[derive(clap::Subcommand)]
enum Wanted {
    Starts(StartsArgs),
    Cycles(CyclesArgs),
    Boards(BoardsArgs),
    Edits(edits::Args),
}

/// List the starts on a board that end on some turns
///
/// It plays backwards from the endings, so it takes a board of any size.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    stackloop list starts --rules 17837 --end-turn 1001.. --limit 10 examples/late-end.txt")]
struct StartsArgs {
    /// The end turns, both ends included: A..B, A.., ..B or A [default: all]
    #[arg(long, value_name = "A..B", value_parser = ranges::turns)]
    end_turn: Option<Turns>,
    /// Stop after this many starts
    #[arg(long, value_name = "C", value_parser = flags::positive_count)]
    limit: Option<u64>,
    #[command(flatten)]
    on: OnBoard,
}

/// List the cycles that the starts on a small board reach
///
/// Each row has one state of a cycle as a game code, the period, how many starts reach the cycle,
/// its shape and its tallest stack. The shape 3p12+1p6 is three pieces with period 12, and one
/// with period 6.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    stackloop list cycles --rules 17837 examples/late-end.txt -o cycles.csv")]
struct CyclesArgs {
    /// The most memory to use for a table of states, such as 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = memory)]
    memory: u64,
    #[command(flatten)]
    on: OnBoard,
}

/// List every board of a small size, with how many of its starts end
///
/// Boards that are turns or flips of each other have one row, and `copies` says how many they are.
/// Size 4 has 5.4 million rows, and takes many minutes.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop list boards --rules 17837 --size 3 -o boards.csv")]
struct BoardsArgs {
    /// The size of the boards: 2, 3 or 4
    #[arg(long, short = 'n', value_name = "N")]
    size: usize,
    #[command(flatten)]
    rules: OneRules,
    /// The number of pieces: 4 or 5
    #[arg(long, short = 'k', value_name = "K", default_value_t = 4)]
    pieces: usize,
    /// The most memory to use, such as 512M or 8G; it limits the threads
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = memory)]
    memory: u64,
    #[command(flatten)]
    long: LongRun,
}

/// The flags of a list of what happens on one board.
#[derive(clap::Args)]
struct OnBoard {
    /// A file or a game code; its pieces play no part [default: standard input]
    #[arg(value_name = "BOARD")]
    board: Option<PathBuf>,
    #[command(flatten)]
    rules: OneRules,
    /// The number of pieces
    #[arg(long, short = 'k', value_name = "K", default_value_t = 4)]
    pieces: usize,
    #[command(flatten)]
    text: EncodingFlag,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    match args.list {
        Wanted::Starts(args) => starts(args),
        Wanted::Cycles(args) => cycles(args),
        Wanted::Boards(args) => boards(args),
        Wanted::Edits(args) => edits::run(args),
    }
}

fn starts(StartsArgs { end_turn, limit, on }: StartsArgs) -> Result<Status, Failure> {
    let (board, identity, guard) = on.read()?;
    let Turns { first, last } = end_turn.unwrap_or(Turns { first: 1, last: None });
    let list = StartList::new(&board, on.pieces, on.rules.rules)?
        .end_turns(first..=last.unwrap_or(u64::MAX))
        .limit(limit.unwrap_or(u64::MAX));
    if last.or(limit).is_none() {
        let units = on.long.shard().run_of(list.units()).count();
        let estimate = list.estimate() / list.units() as u32 * units as u32;
        if estimate > LONGEST_SHARD {
            return Err(Failure::with_hint(
                CensusError::TooLong { estimate, limit: LONGEST_SHARD },
                "give a --limit or a last --end-turn, or split it into more runs with --shard",
            ));
        }
    }
    let identity = identity
        .with("the first end turn", first)
        .with_optional("the last end turn", last)
        .with_optional(streaming::LIMIT_KEY, limit);
    on.long.drive(&ListJob::new(list, identity, on.long.shard()), &guard)
}

fn cycles(CyclesArgs { memory, on }: CyclesArgs) -> Result<Status, Failure> {
    let (board, identity, guard) = on.read()?;
    let refusal = |error| match error {
        CensusError::Memory { needed, .. } => Failure::with_hint(
            error,
            format!("allow {}, or use fewer --pieces", memory_flag(needed)),
        ),
        CensusError::TooLarge { .. } => Failure::with_hint(error, "use fewer --pieces"),
        _ => error.into(),
    };
    let census = TableCensus::new(&board, on.pieces, on.rules.rules, memory).map_err(refusal)?;
    let list = CycleList::new(census.instructions(on.long.simd.instructions));
    on.long.drive(&ListJob::new(list, identity, on.long.shard()), &guard)
}

fn boards(BoardsArgs { size, rules, pieces, memory, long }: BoardsArgs) -> Result<Status, Failure> {
    let list = BoardList::new(size, pieces, rules.rules, memory).map_err(|error| match error {
        CensusError::Memory { needed, .. } => {
            Failure::with_hint(error, format!("allow {}", memory_flag(needed)))
        }
        _ => error.into(),
    })?;
    let identity = (long.mark.identify(Identity::default()))
        .with("--rules", rules.rules)
        .with("--pieces", pieces)
        .with("--size", size);
    long.drive(&ListJob::new(list, identity, long.shard()), &long.overwrite.guard([]))
}

impl OnBoard {
    fn read(&self) -> Result<(Board, Identity, OutputGuard), Failure> {
        let board = input::read_board(self.board.as_deref(), self.text.encoding)?;
        let identity = (self.long.mark.identify(Identity::default()))
            .with("--rules", self.rules.rules)
            .with("--pieces", self.pieces)
            .with_board(Some(&board));
        let guard = self.long.overwrite.guard(input::paths(self.board.as_slice())?);
        Ok((board, identity, guard))
    }
}
