//! `stackloop merge`

use std::path::{Path, PathBuf};

use super::flags::{self, ByteOrderMark};
use super::{Failure, Status, census, long_run, terminal};
use crate::census::{AllBoards, Census, Endings};
use crate::format::FolderWalk;
use crate::run::census::{Mergeable, Style};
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
    let is_set_of_boards = identity.get(run::boards::IDENTITY_KEY).is_some();
    if kind == JobKind::Census && !is_set_of_boards {
        args.mark.refuse()?;
    } else if args.tables.is_some() {
        let what = if is_set_of_boards { "set of boards".into() } else { kind.to_string() };
        return Err(Failure::new(format_args!("--tables is for a census, not a {what}")));
    }
    output.write(args.mark.opening().as_bytes())?;
    let write = |bytes: &[u8]| output.write(bytes);
    let rule_sets = identity.get("--rules").unwrap_or_default().split(',').count();
    match kind {
        JobKind::Batch => {
            long_run::warn_of(run::batch::merge(&parts, rule_sets, write)?);
        }
        JobKind::Sweep => {
            long_run::warn_of(run::sweep::merge(&parts, identity.has_board(), write)?)
        }
        JobKind::Census if is_set_of_boards => {
            let is_json = identity.get("--json") == Some("true");
            if !is_json && census::style(args.json, args.output.as_deref()) == Style::Json {
                return Err(Failure::new(
                    "these parts hold CSV rows; for JSON, give each shard --json",
                ));
            }
            long_run::warn_of(run::boards::merge(&parts, rule_sets, is_json, write)?);
        }
        JobKind::Census => {
            let style = match identity.get("--json") {
                Some("true") => Style::Json,
                _ => census::style(args.json, args.output.as_deref()),
            };
            let join = match ["--endings-only", "--all-boards"].map(|flag| identity.get(flag)) {
                [Some(_), _] => join::<Endings>,
                [_, Some(_)] => join::<AllBoards>,
                _ => join::<Census>,
            };
            join(&parts, style, args.tables.as_deref(), &mut output)?;
        }
    }
    output.finish()?;
    Ok(Status::Done)
}

/// Writes the sum of a census's parts, and its tables if they are wanted.
fn join<C: Mergeable>(
    parts: &[Part],
    style: Style,
    tables: Option<&Path>,
    output: &mut Output,
) -> Result<(), Failure> {
    let paths: Vec<PathBuf> = parts.iter().map(|part| part.path.clone()).collect();
    let tables = census::open_tables::<C>(tables, &paths)?;
    let whole = run::census::merge::<C>(parts)?;
    style.write(&whole, |bytes| output.write(bytes))?;
    tables.map(|tables| tables.write(C::tables(&whole))).transpose()?;
    Ok(())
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
