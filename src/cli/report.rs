//! `stackloop report`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use super::{Failure, Status, flags, terminal};
use crate::cli::files::OutputFolder;
use crate::formats::text::printable;
use crate::report::{
    By, Document, Headline, InputError, NamingError, Parameter, Problem, Request, read_table,
};

/// Turn results into a report that compares sets of games, with statistics and plots
///
/// It reads any mix of batch CSVs, sweep tallies and censuses, and writes index.html, report.md,
/// sets.csv, summary.csv, and an SVG and a CSV for each plot.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    stackloop sweep --board families --pieces 4..10 --seed 1 -o tally.csv\n  \
    stackloop report tally.csv -o report\n  \
    stackloop report a.csv b.csv --name open --name sparse -o report")]
pub(super) struct Args {
    /// The folder to write, which is made if need be
    #[arg(long, short, value_name = "DIR", value_parser = flags::folder())]
    output: PathBuf,
    /// How to split the games into the sets that are compared [default: by folder if there are
    /// several, or else by file, or else by the one of size, pieces, red and blue that varies]
    #[arg(long, value_name = "WHAT", value_parser = flags::choice(SPLITS))]
    by: Option<By>,
    /// Name the sets, once for each in order; sets with the same name are pooled
    #[arg(long = "name", value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    names: Vec<String>,
    #[command(flatten)]
    text: flags::EncodingFlag,
    #[command(flatten)]
    overwrite: flags::Overwrite,
    #[command(flatten)]
    threads: flags::Threads,
    /// Files or folders of results [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

const SPLITS: &[flags::Choice<By>] = &[
    ("file", "The file of results", By::File),
    ("folder", "The folder that the games or boards came from", By::Folder),
    ("source", "The file that they came from", By::Source),
    ("size", "The size of the board", By::Parameter(Parameter::Size)),
    ("pieces", "The number of pieces", By::Parameter(Parameter::Pieces)),
    (
        "red",
        "A sweep's chance of red, or a board's share of red cells to the nearest 5%",
        By::Parameter(Parameter::Red),
    ),
    ("blue", "The same for blue", By::Parameter(Parameter::Blue)),
];

pub(super) fn run(
    Args { output, by, names, text, overwrite, threads, files }: Args,
) -> Result<Status, Failure> {
    if files.is_empty() && std::io::stdin().is_terminal() {
        return Err(Failure::new("name the results of `stackloop batch`, `sweep` or `census`"));
    }
    // Said before the reading, which can be long.
    if let Some(file) = output.ancestors().find(|path| path.exists()).filter(|p| !p.is_dir()) {
        return Err(Failure::new(format!("{} is a file, and -o takes a folder", file.display())));
    }
    let names = names.iter().map(|name| printable(name).into()).collect();
    let request = Request { by, names };
    let progress = terminal::progress_bar(None, "bytes");
    let read = read_table(&files, &output, text.encoding, &request, &threads.control(), |input| {
        Box::new(progress.wrap_read(input))
    });
    drop(progress);
    let (table, inputs) = read.map_err(with_advice)?;
    table.notes.iter().for_each(terminal::warning);
    let document = Document::new(&table);
    let headline = Headline(&table, &document).to_string();
    OutputFolder::open(&output, "report", &overwrite.guard(inputs))?.write(&document.files())?;
    let page = output.join("index.html");
    writeln!(std::io::stdout(), "{headline}The report is {}", printable(&page.to_string_lossy()))?;
    Ok(Status::Done)
}

fn with_advice(error: InputError) -> Failure {
    let advice = match error {
        InputError::File { problem: Problem::Shard, .. } => {
            "join all the shards with `stackloop merge` first"
        }
        InputError::File { problem: Problem::Unfinished, .. } => {
            "finish it with --resume, or join all its shards with `stackloop merge`"
        }
        InputError::File { problem: Problem::NoResults(_), .. } => {
            "give it what `stackloop batch`, `sweep` or `census --json` wrote"
        }
        InputError::Naming(NamingError::Count(_)) => "give --name once for each set",
        InputError::Naming(NamingError::Ambiguous) => "add --by file or --by folder",
        InputError::Naming(NamingError::Undecoded(..)) => {
            "name the file's encoding with --encoding, give --name once for each set, or split \
             it --by file"
        }
        _ => return error.into(),
    };
    Failure::with_hint(error, advice)
}
