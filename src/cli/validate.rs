//! `stackloop validate`

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use super::{Failure, Status, input, terminal};
use crate::engine::game::Game;
use crate::formats::text::{counted, grouped, printable};
use crate::formats::{Source, Wanted};
use crate::solutions::stress::{Breach, breaches};

/// Check that files follow the judge's exact format and limits
///
/// An input is one game with 4 ≤ N ≤ 12 and 4 ≤ K ≤ 10 on distinct cells, with single spaces
/// between numbers and a line feed after every line. Each breach is printed with its line, and
/// makes the exit status 1.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop validate examples/late-end.txt")]
pub(super) struct Args {
    /// Files, folders or game codes [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let mut out = io::stdout().lock();
    let (mut status, mut shown, mut valid) = (Status::Done, Ok(()), 0_u64);
    let sources = input::sources(&args.files, Wanted::Games, None)?;
    for source in &sources {
        let name = printable(&source.name()).into_owned();
        match check(source) {
            Ok(found) if found.is_empty() => valid += 1,
            Ok(found) => {
                status = status.max(Status::CheckFailed);
                for Breach { line, cause } in found {
                    shown = shown.and_then(|()| writeln!(out, "{name}:{line}: {cause}"));
                }
            }
            Err(error) => {
                terminal::error(format_args!("cannot read {name}: {error}"));
                status = Status::Trouble;
            }
        }
    }
    let (valid, inputs) = (grouped(valid), counted(sources.len(), "input"));
    status.after(shown.and_then(|()| writeln!(out, "{valid} of {inputs} valid")))
}

fn check(source: &Source) -> io::Result<Vec<Breach>> {
    match source {
        Source::Stdin | Source::Named(_) => breaches(io::stdin().lock()),
        Source::File { path, .. } => breaches(File::open(path)?),
        Source::Code(code) => match Game::from_code(code).and_then(|game| Ok(game.judge_text()?)) {
            Ok(text) => breaches(text.as_bytes()),
            Err(error) => Ok(vec![Breach { line: 1, cause: error.to_string() }]),
        },
    }
}
