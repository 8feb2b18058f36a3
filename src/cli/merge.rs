//! `stackloop merge`

use std::path::PathBuf;

use super::batch::BatchJob;
use super::census::{self, SetJob, SumJob};
use super::flags::{self, ByteOrderMark, Overwrite};
use super::list::{EditsJob, ListJob};
use super::long_job::{self, Job, Merging};
use super::sweep::SweepJob;
use super::{Failure, Status, terminal};
use crate::cli::files::{Part, Parts};
use crate::formats::FolderWalk;
use crate::jobs::census::{BoardList, CycleList, StartList, TableCensus};

/// Join the parts that shards wrote into the whole result
///
/// The parts may come in any order. One that is missing, doubled, unfinished, damaged or from
/// another run is refused by name. The exit status is that of the unsharded run.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop merge part-1 part-2 part-3 -o out.csv")]
pub(super) struct Args {
    /// The parts of one run, or folders that hold them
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
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let parts = Parts::open(&part_files(&args.parts)?)?;
    match &*parts.command {
        BatchJob::COMMAND => join::<BatchJob<'_>>(&args, &parts),
        SweepJob::COMMAND => join::<SweepJob>(&args, &parts),
        SetJob::COMMAND if SetJob::wrote(&parts) => join::<SetJob>(&args, &parts),
        // All kinds of census add up alike.
        SetJob::COMMAND => join::<SumJob<TableCensus>>(&args, &parts),
        ListJob::<StartList>::COMMAND => join::<ListJob<StartList>>(&args, &parts),
        ListJob::<CycleList>::COMMAND => join::<ListJob<CycleList>>(&args, &parts),
        ListJob::<BoardList>::COMMAND => join::<ListJob<BoardList>>(&args, &parts),
        EditsJob::COMMAND => join::<EditsJob>(&args, &parts),
        other => Err(Failure::new(format_args!("cannot merge: this release has no job `{other}`"))),
    }
}

fn join<J: Job>(args: &Args, parts: &Parts) -> Result<Status, Failure> {
    let has_json = parts.identity.get("--json") == Some("true");
    if J::WRITES_SUM || has_json {
        args.mark.refuse()?;
    }
    if args.tables.is_some() && !J::WRITES_SUM {
        return Err(Failure::new("--tables is for the census of one board, or of all boards"));
    }
    let json = has_json || census::wants_json(args.json, args.output.as_deref());
    census::refuse_words_as_csv(args.output.as_deref().filter(|_| J::WRITES_SUM && !json))?;
    let guard = args.overwrite.guard(parts.parts.iter().map(|part| part.path.clone()));
    let mut output = guard.file(args.output.as_deref(), J::WRITES)?;
    let merging = Merging { json, tables: census::open_tables(args.tables.as_deref(), &guard)? };
    let summary = parts.summary()?;
    output.write(args.mark.opening().as_bytes())?;
    J::merge(parts, &merging, &mut output)?;

    let status = long_job::finish(output, !summary.has_no_result)?;
    summary.faults.iter().for_each(terminal::warning);
    Ok(status.max(long_job::conclude(&summary, false)))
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
