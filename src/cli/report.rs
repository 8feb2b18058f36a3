//! `stackloop report`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use super::{Failure, Status, terminal};
use crate::format::text::printable;
use crate::report::{Headline, read_study, write_folder};

/// Turn results into a report with statistics and plots
///
/// It reads any mix of batch CSVs, sweep tallies and census JSON, and writes index.html, report.md,
/// summary.csv, and an SVG and a CSV for each plot.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    stackloop sweep --size 4..12 --pieces 4..10 --red 0.2 --blue 0.1 --count 1000 -o grid.csv\n  \
    stackloop report grid.csv -o report")]
pub(super) struct Args {
    /// The folder to write, which is made if need be
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Files or folders of results [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(Args { output, files }: Args) -> Result<Status, Failure> {
    if output.as_os_str() == "-" {
        return Err(Failure::new(
            "a report is several files, so it cannot go to standard output; give -o a folder",
        ));
    }
    if files.is_empty() && std::io::stdin().is_terminal() {
        return Err(Failure::new("name the results of `stackloop batch`, `sweep` or `census`"));
    }
    // Said before the reading, which can be long.
    if let Some(file) = output.ancestors().find(|path| path.exists()).filter(|p| !p.is_dir()) {
        return Err(Failure::new(format!("{} is a file, and -o takes a folder", file.display())));
    }
    let progress = terminal::progress_bar(None, "bytes");
    let read = read_study(&files, &output, |input| Box::new(progress.wrap_read(input)));
    drop(progress);
    let (study, inputs) = read?;
    study.notes.iter().for_each(terminal::warning);
    write_folder(&study, &output, &inputs)?;
    let page = output.join("index.html");
    let page = page.to_string_lossy();
    writeln!(std::io::stdout(), "{}The report is {}", Headline(&study), printable(&page))?;
    Ok(Status::Done)
}
