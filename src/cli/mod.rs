//! The command line. Each command has a file that reads its flags, calls the library, and words the
//! result. Only this tier prints, exits or names a flag.
//!
//! [`files`] opens outputs safely and holds the formats of checkpoints and parts. A command that can
//! resume and shard implements [`long_job::Job`], and [`long_run`] drives it.

mod batch;
mod census;
mod export;
mod failure;
mod files;
mod flags;
mod generate;
mod hunt;
mod input;
mod list;
mod long_job;
mod long_run;
mod manual;
mod merge;
mod prove;
mod random_flags;
mod ranges;
mod report;
mod signals;
mod solve;
mod stress;
mod suite;
mod sweep;
mod terminal;
mod trace;
mod validate;
mod verify;

use std::ffi::OsString;

use clap::{FromArgMatches, Parser, Subcommand};

use crate::formats::text::printable;
use crate::solutions::trace::explain;
use failure::{Failure, Status};
pub use trace::python::trace_lines;

/// Exact outcomes and checkable loop proofs for the stacking game of Baekjoon 17780 and 17837
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Example:
  stackloop gen --size 6 --pieces 5 | stackloop prove

`stackloop COMMAND --help` has each command's flags and an example.
Exit status: 0 done, 1 a check failed, 2 bad input, usage or I/O, 3 undecided or incomplete.
An interrupted command ends by its signal, which a shell shows as 130 for Ctrl-C."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Prove(prove::Args),
    Verify(verify::Args),
    Trace(trace::Args),
    Gen(generate::Args),
    Export(export::Args),
    Batch(batch::Args),
    Sweep(sweep::Args),
    Census(census::Args),
    List(list::Args),
    Hunt(hunt::Args),
    Merge(merge::Args),
    Report(report::Args),
    Stress(stress::Args),
    Suite(suite::Args),
    Validate(validate::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Parses a command line, or exits with the usage error or the help.
fn parse(words: &[OsString]) -> Cli {
    let parse =
        |words: &[OsString]| Cli::from_arg_matches(&manual::command().try_get_matches_from(words)?);
    parse(words).unwrap_or_else(|error| {
        // A usage error quotes the words, so it is made again from words that are only text.
        let as_text = |word: &OsString| printable(&word.to_string_lossy()).as_ref().into();
        parse(&words.iter().map(as_text).collect::<Vec<_>>()).err().unwrap_or(error).exit()
    })
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn run_command(words: impl IntoIterator<Item = OsString>) -> u8 {
    let result = match parse(&Vec::from_iter(words)).command {
        Command::Solve(args) => solve::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Export(args) => export::run(args),
        Command::Batch(args) => batch::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Census(args) => census::run(args),
        Command::List(args) => list::run(args),
        Command::Hunt(args) => hunt::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Report(args) => report::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Suite(args) => suite::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Man(args) => manual::man(args),
    };
    let status = result.unwrap_or_else(Failure::report);
    signals::pass_on_interrupt();
    status.code()
}
