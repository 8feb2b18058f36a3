//! `stackloop merge`

use std::path::PathBuf;

use super::flags::{self, ByteOrderMark};
use super::{Failure, Status, census, long_run, terminal};
use crate::format::FolderWalk;
use crate::run::census::Style;
use crate::run::{self, JobKind, Output, Part, Parts};

/// Join the parts that --shard wrote into the bytes of the unsharded run
///
/// The parts may come in any order. One that is missing, doubled, unfinished, damaged or from
/// another run is refused by name.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop merge part-1 part-2 part-3 -o out.csv")]
pub(super) struct Args {
    /// The parts of one batch, sweep or census, or folders that hold them
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// Write here, whole or not at all [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// For a census: write JSON; an OUT that ends in .json implies it
    #[arg(long)]
    json: bool,
    /// For a census: also write its CSV tables in this folder
    #[arg(long, value_name = "DIR", value_parser = flags::folder())]
    tables: Option<PathBuf>,
    #[command(flatten)]
    mark: ByteOrderMark,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let paths = part_files(&args.parts)?;
    let mut output = Output::create(args.output.as_deref(), &paths)?;
    let Parts { kind, identity, parts } = Parts::open(&paths)?;
    if kind == JobKind::Census {
        args.mark.refuse()?;
    } else if args.tables.is_some() {
        return Err(Failure::new(format_args!("--tables is for a census, not a {kind}")));
    }
    output.write(args.mark.opening().as_bytes())?;
    let write = |bytes: &[u8]| output.write(bytes);
    match kind {
        JobKind::Batch => {
            let rule_sets = identity.get("--rules").unwrap_or_default().split(',').count();
            long_run::warn_of(run::batch::merge(&parts, rule_sets, write)?);
        }
        JobKind::Sweep => {
            long_run::warn_of(run::sweep::merge(&parts, identity.has_board(), write)?)
        }
        JobKind::Census => {
            let tables = census::open_tables(args.tables.as_deref(), &paths)?;
            let whole = run::census::merge(&parts)?;
            let style = match identity.get("--json") {
                Some("true") => Style::Json,
                _ => census::style(args.json, args.output.as_deref()),
            };
            output.write(style.render(&whole).as_bytes())?;
            tables.map(|tables| tables.write(whole.tables())).transpose()?;
        }
    }
    output.finish()?;
    Ok(Status::Done)
}

/// The files that were named, and those in the folders that start as parts do.
fn part_files(arguments: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let (mut files, mut walk) = (Vec::new(), FolderWalk::default());
    for path in arguments {
        if path.is_dir() {
            files.extend(walk.files_under(path)?.into_iter().filter(|file| Part::may_be_at(file)));
        } else {
            files.push(path.clone());
        }
    }
    walk.warnings.iter().for_each(terminal::warning);
    Ok(files)
}
