//! `stackloop census`

use std::path::{Path, PathBuf};

use super::flags::OneRules;
use super::long_run::LongRun;
use super::{Failure, Status, input, terminal};
use crate::census::{Census, Plan, PlanError, Style};
use crate::format::text::{counted, memory_size};
use crate::run::{self, Control, Output};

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
    #[arg(long, alias = "csv", value_name = "DIR", conflicts_with = "shard")]
    tables: Option<PathBuf>,
    /// The most memory to use, such as 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = memory)]
    memory: u64,
    #[command(flatten)]
    long: LongRun,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let instructions = args.long.instructions()?;
    let output = args.long.output.as_deref();
    run::refuse_overwrite(output, args.file.as_deref())?;
    let board = input::read_board(args.file.as_deref(), args.text.encoding)?;
    let (size, pieces) = (board.size(), args.pieces);
    let plan = Plan::new(board, pieces, args.rules.rules, args.memory).map_err(|error| {
        let more = match error {
            PlanError::Memory { needed, .. } => {
                format!("allow --memory {}M, ", needed.div_ceil(1 << 20))
            }
            PlanError::TooLarge { .. } => String::new(),
            _ => return Failure::from(error),
        };
        Failure::new(format_args!(
            "{error}\n{more}use fewer --pieces, or sample boards of this size: \
             stackloop sweep --size {size} --pieces {pieces} --count 1e6 -o tally.csv"
        ))
    })?;
    let tables = args
        .tables
        .as_deref()
        .map(|folder| Tables::open(folder, args.file.as_slice()))
        .transpose()?;

    let starts = plan.starts(args.long.shard());
    terminal::note(format_args!(
        "{} to decide, in {} of memory",
        counted(starts, "start"),
        memory_size(plan.memory())
    ));
    let style = style(args.json, output);
    let bar = terminal::progress_bar(Some(starts), "starts");
    let finished = args.long.run(&bar, |destination, control| {
        // The census is printed as soon as it is done, and the bar must be gone by then.
        let progress =
            |done| if done < starts { (control.progress)(done) } else { bar.finish_and_clear() };
        plan.run(style, instructions, destination, &Control { progress: &progress, ..*control })
    })?;
    let Some(census) = finished else { return Ok(Status::Interrupted) };

    tables.map(|tables| tables.write(&census)).transpose()?;
    if census.complete {
        return Ok(Status::Done);
    }
    terminal::note("this census is partial; `merge` joins the parts that all shards write with -o");
    Ok(Status::Incomplete)
}

/// JSON if that is asked for, by the flag or by the output's name.
pub(super) fn style(json: bool, output: Option<&Path>) -> Style {
    let is_named = output.and_then(Path::extension).is_some_and(|ending| ending == "json");
    if json || is_named { Style::Json } else { Style::Words }
}

/// The open CSV tables of a census.
pub(super) struct Tables(Vec<Output<'static>>);

impl Tables {
    pub(super) fn open(folder: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        std::fs::create_dir_all(folder).map_err(|error| Failure::cannot_write(folder, error))?;
        let open = |name| Output::create(Some(&folder.join(name)), inputs);
        Ok(Self(Census::TABLE_NAMES.into_iter().map(open).collect::<Result<_, _>>()?))
    }

    pub(super) fn write(self, census: &Census) -> Result<(), Failure> {
        for (mut output, table) in self.0.into_iter().zip(census.tables()) {
            output.write(table.as_bytes())?;
            output.finish()?;
        }
        Ok(())
    }
}

/// Reads `512M`, `1.5GiB` or a number of bytes. All units are powers of 1024.
fn memory(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|&known| unit.trim_end_matches('b').trim_end_matches('i') == known);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number @ 0.0..), Some(power)) if power > 0 || number >= 1e6 => {
            Ok((number * 1024_f64.powi(power as i32)) as u64)
        }
        _ => Err("expected a size like 512M or 8G".into()),
    }
}
