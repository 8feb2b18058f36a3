//! `stackloop census`

use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use super::flags::{self, OneRules};
use super::long_run::LongRun;
use super::{Failure, Status, input, terminal};
use crate::census::{Census, CensusError, TableCensus};
use crate::format::text::{counted, memory_size};
use crate::run::census::Style;
use crate::run::{self, Identity, JobKind, OutputFolder};

/// Decide every start on one board
///
/// A start is an ordered choice of distinct cells, blue ones too, with any directions. The pieces
/// in the file play no part, and may be left out.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop census --rules 17837 examples/late-end.txt")]
pub(super) struct Args {
    /// A file with one board or game, or a game code [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: OneRules,
    #[command(flatten)]
    text: super::flags::EncodingFlag,
    /// The number of pieces
    #[arg(long, short = 'k', value_name = "K", default_value_t = 4)]
    pieces: usize,
    /// Write JSON, which `report` reads; an OUT that ends in .json implies it
    #[arg(long)]
    json: bool,
    /// Also write the histograms, basins and cells as CSV files in this folder
    #[arg(long, alias = "csv", value_name = "DIR", value_parser = flags::folder(), conflicts_with = "shard")]
    tables: Option<PathBuf>,
    /// The most memory to use, such as 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = memory)]
    memory: u64,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let (long, rules, instructions) = (&args.long, args.rules.rules, args.long.instructions()?);
    long.mark.refuse()?;
    long.refuse_overwrite(args.file.as_slice())?;
    let board = input::read_board(args.file.as_deref(), args.text.encoding)?;
    let job = TableCensus::new(&board, args.pieces, rules, args.memory)
        .map_err(|error| args.refusal(error))?;
    let job = job.instructions(instructions);
    let tables = open_tables(args.tables.as_deref(), args.file.as_slice())?;

    let style = style(args.json, long.output.as_deref());
    let identify = || {
        Identity::default()
            .with_board(Some(&board))
            .with("--pieces", args.pieces)
            .with("--rules", rules)
            .with("--json", style == Style::Json)
    };
    let census = if let Some(part) = long.finished_part(JobKind::Census, &identify) {
        terminal::note("this shard is already done");
        run::census::merge(&[part])?
    } else {
        let starts = job.starts() / job.parts() * long.shard().share_of(job.parts());
        let memory = memory_size(job.memory());
        terminal::note(format_args!(
            "{} to decide, in {memory} of memory",
            counted(starts, "start")
        ));
        let bar = terminal::progress_bar(Some(starts), "starts");
        let finished = long.run(&bar, |destination, control| {
            // The census is printed as soon as it is done, and the bar must be gone by then.
            let progress =
                |done| if done < starts { control.report(done) } else { bar.finish_and_clear() };
            run::census::write(&job, style, &identify, destination, &control.on_progress(&progress))
        })?;
        let Some(census) = finished else { return Ok(Status::Interrupted) };
        census
    };

    tables.map(|tables| tables.write(census.tables())).transpose()?;
    if census.complete {
        return Ok(Status::Done);
    }
    terminal::note("this census is partial; `merge` joins the parts that all shards write with -o");
    Ok(Status::Incomplete)
}

impl Args {
    /// Says what to do instead of a census that does not fit.
    fn refusal(&self, error: CensusError) -> Failure {
        let more = match error {
            CensusError::Memory { needed, .. } => {
                format!("allow --memory {}M, ", needed.div_ceil(1 << 20))
            }
            CensusError::TooLarge { .. } => String::new(),
            _ => return error.into(),
        };
        let hint = format_args!(
            "{more}use fewer --pieces, or sample the starts on this board: \
             stackloop sweep --board FILE --pieces {} --count 1e6 -o tally.csv",
            self.pieces
        );
        Failure::with_hint(error, hint)
    }
}

/// JSON if that is asked for, by the flag or by the output's name.
pub(super) fn style(json: bool, output: Option<&Path>) -> Style {
    let is_named = output.and_then(Path::extension).is_some_and(|ending| ending == "json");
    if json || is_named { Style::Json } else { Style::Words }
}

pub(super) fn open_tables(
    folder: Option<&Path>,
    inputs: &[PathBuf],
) -> Result<Option<OutputFolder>, Failure> {
    Ok(folder
        .map(|folder| OutputFolder::create(folder, &Census::TABLE_NAMES, inputs))
        .transpose()?)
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
