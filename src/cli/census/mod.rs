//! `stackloop census`

mod kind;
mod set;
mod sum;

use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use clap::ArgGroup;

use super::flags::{self, EncodingFlag, RuleSets};
use super::long_run::LongRun;
use super::random_flags::RandomBoards;
use super::ranges::Span;
use super::{Failure, Status, input, terminal};
use crate::cli::files::{Identity, OutputFolder, OutputGuard, RunError, Summary};
use crate::engine::game::{Board, RandomGames};
use crate::formats::text::{counted, memory_size};
use crate::formats::{Source, Wanted};
use crate::jobs::BoardSet;
use crate::jobs::census::{
    self, AllBoardsCensus, CensusError, EndingsCensus, SetCensus, TableCensus, Units,
};
pub(super) use {kind::refuse_words_as_csv, set::SetJob, sum::SumJob};

/// One shard is refused if one core is expected to need longer for it than this.
pub(super) const LONGEST_SHARD: Duration = Duration::from_hours(30 * 24);

/// Decide every start on one board, on several boards, or on all boards of a size
///
/// A start is an ordered choice of distinct cells, blue ones too, with any directions. The pieces
/// in a file play no part, and may be left out. Several boards, or one under both rule sets, give
/// CSV with a row for each board and rule set.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stackloop census --rules 17837 examples/late-end.txt\n  \
                  stackloop census --rules both --endings-only --random --size 6 --count 20 --seed 1\n  \
                  stackloop census --rules 17837 --all-boards --size 3",
    group = ArgGroup::new("drawing").args(["red", "blue", "count", "seed"]).multiple(true).requires("random"),
    group = ArgGroup::new("unread").args(["random", "all_boards"]).conflicts_with("paths"),
    mut_arg("size", |size| size.requires("unread")),
)]
pub(super) struct Args {
    /// Files of boards or games, folders, or game codes [default: standard input]
    #[arg(value_name = "PATH", conflicts_with_all = ["size", "drawing"])]
    paths: Vec<PathBuf>,
    /// The problem whose rules apply
    #[arg(long, short, value_name = "R", value_parser = flags::rule_sets())]
    rules: RuleSets,
    #[command(flatten)]
    text: EncodingFlag,
    /// The number of pieces
    #[arg(long, short = 'k', value_name = "K", default_value_t = 4)]
    pieces: usize,
    /// Find only the starts that end, on a board of any size; leaves out tails, periods and basins
    #[arg(long)]
    endings_only: bool,
    /// Count every game of 4 or 5 pieces on every board of this --size, which is at most 4
    #[arg(long, requires = "size", conflicts_with = "drawing")]
    all_boards: bool,
    /// Write JSON, which `report` reads; an OUT that ends in .json implies it
    #[arg(long)]
    json: bool,
    /// Also write the histograms and other tables as CSV files in this folder
    #[arg(long, value_name = "DIR", value_parser = flags::folder(), conflicts_with = "shard")]
    tables: Option<PathBuf>,
    /// The most memory to use for a table of states or for all boards with 5 pieces, such as 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = memory)]
    memory: u64,
    /// Take the boards of random games, as `gen` draws them
    #[arg(long, help_heading = "Random boards")]
    random: bool,
    #[command(flatten, next_help_heading = "Random boards")]
    boards: RandomBoards,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    if args.all_boards {
        return args.all_boards();
    } else if args.random {
        return args.random_boards();
    }
    let mut sources = input::sources(&args.paths, Wanted::Boards, args.text.encoding)?;
    input::drop_earlier_result(
        &mut sources,
        &args.paths,
        args.long.output.as_deref(),
        kind::CENSUS,
    );
    let guard = args.long.overwrite.guard(sources.iter().flat_map(Source::files));
    let boards = BoardSet::read(&sources, args.text.encoding)?;
    if boards.count() == 1
        && args.rules.0.len() == 1
        && !args.paths.iter().any(|path| path.is_dir())
    {
        return args.one_board(&boards.get(0).board?, &guard);
    }
    let errors = boards.iter().filter_map(|entry| entry.board.err());
    errors.take(Summary::MOST_FAULTS).for_each(|error| terminal::read_error(&error));
    let identity = args.identity().with(set::IDENTITY_KEY, set::describe(&boards));
    args.set_of_boards(boards, identity, &guard)
}

impl Args {
    fn wants_json(&self) -> bool {
        wants_json(self.json, self.long.output.as_deref())
    }

    /// Checkpoints and parts store these names.
    fn identity(&self) -> Identity {
        Identity::default()
            .with("--pieces", self.pieces)
            .with_list("--rules", &self.rules.0)
            .with("--json", self.wants_json())
            .with_optional(
                "--endings-only",
                (self.endings_only && !self.all_boards).then_some(true),
            )
    }

    fn one_board(&self, board: &Board, guard: &OutputGuard) -> Result<Status, Failure> {
        let identity = self.identity().with_board(Some(board));
        if self.endings_only {
            let (census, estimate) = self.plan_endings(board)?;
            let (starts, time) = (counted(census.starts(), "start"), census::rough_time(estimate));
            let plan =
                format!("{starts} in all; by a sample, this run takes roughly {time} of one core");
            return self.sum(vec![census], identity, plan, guard);
        }
        let census = self.plan_table(board)?;
        let starts =
            census.starts() / census.units() * self.long.shard().count_among(census.units());
        let (starts, memory) = (counted(starts, "start"), memory_size(census.memory()));
        self.sum(
            vec![census],
            identity,
            format!("{starts} to decide, in {memory} of memory"),
            guard,
        )
    }

    fn all_boards(&self) -> Result<Status, Failure> {
        let (size, largest) = self.boards.size.0.clone().into_inner();
        if size != largest {
            return Err(Failure::new("--all-boards takes one --size"));
        }
        let plan = |&rules| {
            AllBoardsCensus::with_pieces(size, self.pieces, rules, self.memory)
                .map_err(|error| self.refusal(error))
        };
        let censuses = self.rules.0.iter().map(plan).collect::<Result<Vec<_>, _>>()?;
        let (starts, layouts) =
            (counted(censuses[0].starts(), "start"), counted(censuses[0].units(), "layout"));
        let plan = format!("{starts} in all, on {layouts} of blue cells");
        let identity = self.identity().with("--all-boards", true).with("--size", size);
        self.sum(censuses, identity, plan, &self.long.overwrite.guard([]))
    }

    /// Runs a census for each rule set.
    fn sum<C: Units>(
        &self,
        censuses: Vec<C>,
        identity: Identity,
        plan: String,
        guard: &OutputGuard,
    ) -> Result<Status, Failure> {
        self.long.mark.refuse()?;
        let (json, is_part) = (self.wants_json(), self.long.writes_part::<SumJob<C>>());
        refuse_words_as_csv(self.long.output.as_deref().filter(|_| !json && !is_part))?;
        let tables = open_tables(self.tables.as_deref(), guard)?;
        if let Some(folder) = &tables {
            folder.reserve(
                census::tables(&[censuses[0].empty()]).into_iter().map(|(name, _)| name),
            )?;
        }
        self.long.drive(&SumJob { censuses, identity, plan, json, is_part, tables }, guard)
    }

    /// Refuses at once if the largest of the boards would be refused.
    fn random_boards(&self) -> Result<Status, Failure> {
        let (seed, count) = (self.long.seed(self.boards.seed)?, self.boards.count);
        let games = self.boards.games(&Span(self.pieces..=self.pieces), seed)?;
        let RandomGames { sizes, red, blue, .. } = &games;
        let (least, most) = (*sizes.start(), *sizes.end());
        let largest =
            RandomGames::new(most..=most, games.pieces.clone(), red.to_f64(), blue.to_f64(), seed)?
                .game(1);
        if self.endings_only {
            drop(self.plan_endings(largest.board())?);
        } else {
            drop(self.plan_table(largest.board())?);
        }
        let drawn = format!("{count} of size {least}..{most}, red {red}, blue {blue}");
        let identity = self.identity().with(set::IDENTITY_KEY, drawn).with("--seed", seed);
        self.set_of_boards(BoardSet::random(games, count), identity, &self.long.overwrite.guard([]))
    }

    fn set_of_boards(
        &self,
        boards: BoardSet,
        identity: Identity,
        guard: &OutputGuard,
    ) -> Result<Status, Failure> {
        let Self { long, rules: RuleSets(rules), pieces, memory, .. } = self;
        if self.tables.is_some() {
            return Err(Failure::new(
                "--tables is for one board under one rule set, or for --all-boards",
            ));
        } else if self.wants_json() {
            long.mark.refuse()?;
        }
        let (census, identity) = match self.endings_only {
            true => (SetCensus::endings_only(rules, *pieces), identity),
            false => {
                (SetCensus::tables(rules, *pieces, *memory), identity.with("--memory", memory))
            }
        };
        let (census, identity) =
            (census.instructions(long.simd.instructions), long.mark.identify(identity));
        long.drive(
            &SetJob { census, boards, identity, pieces: *pieces, json: self.wants_json() },
            guard,
        )
    }

    fn plan_table(&self, board: &Board) -> Result<TableCensus, Failure> {
        let census = TableCensus::new(board, self.pieces, self.rules.0[0], self.memory);
        Ok(census.map_err(|error| self.refusal(error))?.instructions(self.long.simd.instructions))
    }

    /// Also gives the time that one core needs for this shard.
    fn plan_endings(&self, board: &Board) -> Result<(EndingsCensus, Duration), Failure> {
        let census = EndingsCensus::new(board, self.pieces, self.rules.0[0])
            .map_err(|error| self.refusal(error))?;
        let share = self.long.shard().count_among(census.units()) as f64 / census.units() as f64;
        match census.estimate().mul_f64(share) {
            estimate if estimate <= LONGEST_SHARD => Ok((census, estimate)),
            estimate => Err(Failure::with_hint(
                CensusError::TooLong { estimate, limit: LONGEST_SHARD },
                format_args!("split it into more runs with --shard, {}", self.smaller_jobs()),
            )),
        }
    }

    /// Says what to do instead of a census that does not fit.
    fn refusal(&self, error: CensusError) -> Failure {
        let (endings, smaller) =
            ("find the starts that end with --endings-only", self.smaller_jobs());
        let hint = match error {
            CensusError::Memory { needed, .. } if self.all_boards => {
                format!("allow {} for each thread", memory_flag(needed))
            }
            CensusError::Memory { needed, .. } => {
                format!("allow {}, {endings}, {smaller}", memory_flag(needed))
            }
            CensusError::TooLarge { .. } => format!("{endings}, {smaller}"),
            CensusError::TooLong { .. } | CensusError::TooManyStarts { .. } => smaller,
            CensusError::TooManyBoards { size } => format!(
                "count some of them: \
                 stackloop census --endings-only --random --size {size} --count 100 --rules both"
            ),
            _ => return error.into(),
        };
        Failure::with_hint(error, hint)
    }

    fn smaller_jobs(&self) -> String {
        format!(
            "use fewer --pieces, or sample the starts on this board: \
             stackloop sweep --board FILE --pieces {} --count 1e6 -o tally.csv",
            self.pieces
        )
    }
}

/// Whether JSON is asked for, by the flag or by the output's name.
pub(super) fn wants_json(json: bool, output: Option<&Path>) -> bool {
    json || output.and_then(Path::extension).is_some_and(|ending| ending == "json")
}

pub(super) fn open_tables(
    folder: Option<&Path>,
    guard: &OutputGuard,
) -> Result<Option<OutputFolder>, RunError> {
    folder.map(|folder| OutputFolder::open(folder, "census", guard)).transpose()
}

/// The flag that allows so many bytes.
pub(super) fn memory_flag(bytes: u64) -> String {
    format!("--memory {}M", bytes.div_ceil(1 << 20))
}

/// Reads `512M`, `1.5GiB` or a number of bytes. All units are powers of 1024.
pub(super) fn memory(text: &str) -> Result<u64, &'static str> {
    let size = text.trim_end_matches(['b', 'B']).trim_end_matches(['i', 'I']);
    let bytes = match size.ends_with(char::is_alphabetic) {
        true => format!("{size}iB").parse().ok().map(|ByteSize(bytes)| bytes),
        // A small number with no unit was meant to have one.
        false => size.parse().ok().map(|ByteSize(bytes)| bytes).filter(|&bytes| bytes >= 1_000_000),
    };
    bytes.ok_or("expected a size like 512M or 8G")
}

#[test]
fn every_unit_of_memory_is_a_power_of_1024() {
    for text in ["1.5G", "1.5gb", "1.5 GiB", "1536M", "1610612736", "1610612736B"] {
        assert_eq!(memory(text), Ok(3 << 29), "{text}");
    }
    assert!(["512", "G", "-1G", "2X"].into_iter().all(|text| memory(text).is_err()));
}
