//! `stackloop merge`

use std::path::PathBuf;

use super::census::{self, Tables};
use super::{Failure, Status, terminal};
use crate::batch::{Batch, Gaps, Sweep};
use crate::census::Plan;
use crate::format::text::counted;
use crate::run::{JobKind, Output, Parts};

/// Join the parts that --shard wrote into the bytes of the unsharded run
///
/// The parts may come in any order. One that is missing, doubled, unfinished, damaged or from
/// another run is refused by name.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop merge part-1 part-2 part-3 -o out.csv")]
pub(super) struct Args {
    /// The parts of one batch, sweep or census
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// Write here, whole or not at all [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// For a census: write JSON; an OUT that ends in .json implies it
    #[arg(long)]
    json: bool,
    /// For a census: also write its CSV tables in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let mut output = Output::create(args.output.as_deref(), &args.parts)?;
    let parts = Parts::open(&args.parts)?;
    match (parts.kind, args.tables) {
        (JobKind::Batch, None) => warn_of(Batch::merge(&parts, &mut output)?),
        (JobKind::Sweep, None) => warn_of(Sweep::merge(&parts, &mut output)?),
        (JobKind::Census, folder) => {
            let tables = folder.map(|folder| Tables::open(&folder, &args.parts)).transpose()?;
            let style = census::style(args.json, args.output.as_deref());
            if let (Some(census), Some(tables)) = (Plan::merge(&parts, style, &mut output)?, tables)
            {
                tables.write(&census)?;
            }
        }
        (kind, Some(_)) => {
            return Err(Failure::new(format_args!("--tables is for a census, not a {kind}")));
        }
    }
    output.finish()?;
    Ok(Status::Done)
}

fn warn_of(gaps: Gaps) {
    for (count, noun) in [(gaps.errors, "error row"), (gaps.undecided, "undecided outcome")] {
        if count > 0 {
            terminal::warning(format_args!("the result has {}", counted(count, noun)));
        }
    }
}
