//! `stackloop census`

mod plan;
mod set;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use clap::ArgGroup;

use super::flags::{self, EncodingFlag, RuleSets};
use super::long_run::LongRun;
use super::{Failure, Status, input, ranges, terminal};
use crate::census::{AllBoardsCensus, Tables, rough_time};
use crate::endings::LAYOUT_PIECES;
use crate::format::Source;
use crate::format::text::{counted, memory_size};
use crate::game::{Board, Share};
use crate::run::census::{CensusJob, Mergeable, Style};
use crate::run::{self, BoardEntry, BoardSet, Identity, JobKind, OutputFolder};

/// More would scroll away all else; the rows have every error.
const ERRORS_SHOWN: usize = 10;

/// Decide every start on one board, on a set of boards, or on all boards of a size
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
    /// Count every game on every board of this --size, which is at most 4
    #[arg(long, requires = "size", conflicts_with = "drawing")]
    all_boards: bool,
    /// Write JSON, which `report` reads; an OUT that ends in .json implies it
    #[arg(long)]
    json: bool,
    /// Also write the histograms and other tables as CSV files in this folder
    #[arg(long, alias = "csv", value_name = "DIR", value_parser = flags::folder(), conflicts_with = "shard")]
    tables: Option<PathBuf>,
    /// The most memory to use for a table of states, such as 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = memory)]
    memory: u64,
    /// Take the boards of random games, as `gen` draws them
    #[arg(long, help_heading = "Random boards")]
    random: bool,
    /// The board size, or a range such as 4..6 to draw it from
    #[arg(long, short = 'n', value_name = "N", default_value = "12", requires = "unread",
        value_parser = ranges::range, help_heading = "Random boards")]
    size: RangeInclusive<usize>,
    /// The chance that a cell is red: 0.25, 25% or 1/4
    #[arg(long, value_name = "P", default_value = "0.2", help_heading = "Random boards")]
    red: Share,
    /// The chance that a cell is blue
    #[arg(long, value_name = "P", default_value = "0.1", help_heading = "Random boards")]
    blue: Share,
    /// How many boards
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = flags::count, help_heading = "Random boards")]
    count: u64,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "S", help_heading = "Random boards")]
    seed: Option<u64>,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    args.long.instructions()?;
    if args.all_boards {
        return args.all_boards();
    } else if args.random {
        return args.set_of_boards(&args.random_boards()?);
    }
    let sources = input::sources(&args.paths)?;
    args.long.refuse_overwrite(&Vec::from_iter(sources.iter().flat_map(Source::files)))?;
    let read = |source| BoardEntry::all_in(source, args.text.encoding);
    let entries: Vec<_> = sources.iter().flat_map(read).collect();
    match (&entries[..], &args.rules.0[..]) {
        ([only], [_]) if !args.paths.iter().any(|path| path.is_dir()) => {
            args.one_board(&only.board.clone()?)
        }
        _ => {
            let errors = entries.iter().filter_map(|entry| entry.board.as_ref().err());
            errors.take(ERRORS_SHOWN).for_each(terminal::read_error);
            args.set_of_boards(&BoardSet::Read(entries))
        }
    }
}

impl Args {
    fn style(&self) -> Style {
        style(self.json, self.long.output.as_deref())
    }

    /// Checkpoints and parts store these names.
    fn identity(&self) -> Identity {
        Identity::default()
            .with("--pieces", self.pieces)
            .with_list("--rules", &self.rules.0)
            .with("--json", self.style() == Style::Json)
            .with_optional(
                "--endings-only",
                (self.endings_only && !self.all_boards).then_some(true),
            )
    }

    fn one_board(&self, board: &Board) -> Result<Status, Failure> {
        let identity = self.identity().with_board(Some(board));
        if self.endings_only {
            let (job, estimate) = self.plan_endings(board)?;
            let starts = counted(job.starts(), "start");
            let work = format!(
                "{starts} in all; by a sample, this run takes roughly {} of one core",
                rough_time(estimate)
            );
            return self.count(&[job], &identity, &work);
        }
        let job = self.plan_table(board)?;
        let starts = job.starts() / job.parts() * self.long.shard().share_of(job.parts());
        let work = format!(
            "{} to decide, in {} of memory",
            counted(starts, "start"),
            memory_size(job.memory())
        );
        self.count(&[job], &identity, &work)
    }

    fn all_boards(&self) -> Result<Status, Failure> {
        let size = *self.size.start();
        if size != *self.size.end() || self.pieces != LAYOUT_PIECES {
            return Err(Failure::new("--all-boards takes one --size, and 4 pieces"));
        }
        let plan = |&rules| AllBoardsCensus::new(size, rules).map_err(|error| self.refusal(error));
        let jobs = self.rules.0.iter().map(plan).collect::<Result<Vec<_>, _>>()?;
        let (starts, layouts) =
            (counted(jobs[0].starts(), "start"), counted(jobs[0].parts(), "layout"));
        let work = format!("{starts} in all, on {layouts} of blue cells");
        self.count(&jobs, &self.identity().with("--all-boards", true).with("--size", size), &work)
    }

    /// Runs a job for each rule set, after saying what `work` that is.
    fn count<J: CensusJob>(
        &self,
        jobs: &[J],
        identity: &Identity,
        work: &str,
    ) -> Result<Status, Failure> {
        let (long, identify) = (&self.long, || identity.clone());
        long.mark.refuse()?;
        let tables = open_tables::<J::Counts>(self.tables.as_deref(), &self.paths)?;
        let censuses = if let Some(part) = long.finished_part(JobKind::Census, &identify) {
            terminal::note("this shard is already done");
            run::census::merge(&[part])?
        } else {
            terminal::note(work);
            let parts = jobs.len() as u64 * long.shard().share_of(jobs[0].parts());
            let bar = terminal::progress_bar(Some(parts), "parts");
            let finished = long.run(&bar, |destination, control| {
                // The census is printed as soon as it is done, and the bar must be gone by then.
                let progress =
                    |done| if done < parts { control.report(done) } else { bar.finish_and_clear() };
                run::census::write(
                    jobs,
                    self.style(),
                    &identify,
                    destination,
                    &control.on_progress(&progress),
                )
            })?;
            let Some(censuses) = finished else { return Ok(Status::Interrupted) };
            censuses
        };

        tables.map(|tables| tables.write(J::Counts::tables(&censuses))).transpose()?;
        if censuses.iter().all(Mergeable::is_complete) {
            return Ok(Status::Done);
        }
        terminal::note(
            "this census is partial; `merge` joins the parts that all shards write with -o",
        );
        Ok(Status::Incomplete)
    }
}

/// JSON if that is asked for, by the flag or by the output's name.
pub(super) fn style(json: bool, output: Option<&Path>) -> Style {
    let is_named = output.and_then(Path::extension).is_some_and(|ending| ending == "json");
    if json || is_named { Style::Json } else { Style::Plain }
}

pub(super) fn open_tables<C: Tables>(
    folder: Option<&Path>,
    inputs: &[PathBuf],
) -> Result<Option<OutputFolder>, Failure> {
    Ok(folder.map(|folder| OutputFolder::create(folder, C::TABLE_NAMES, inputs)).transpose()?)
}

/// Reads `512M`, `1.5GiB` or a number of bytes. All units are powers of 1024.
fn memory(text: &str) -> Result<u64, &'static str> {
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
