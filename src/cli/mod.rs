//! The command line: flags in, a library call, words out. Only this module prints or exits.

mod batch;
mod census;
mod explain;
mod failure;
mod flags;
mod generate;
mod hunt;
mod input;
mod long_run;
mod merge;
mod prove;
mod ranges;
mod report;
mod solve;
mod stress;
mod suite;
mod sweep;
mod terminal;
mod trace;
mod validate;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::{Failure, Status};

#[derive(Parser)]
#[command(version, about, max_term_width = 100)]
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
    Batch(batch::Args),
    Sweep(sweep::Args),
    Census(census::Args),
    Hunt(hunt::Args),
    Merge(merge::Args),
    Report(report::Args),
    Stress(stress::Args),
    Suite(suite::Args),
    Validate(validate::Args),
}

/// Runs the command that this process was started with.
pub fn run_command() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(args) => solve::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Batch(args) => batch::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Census(args) => census::run(args),
        Command::Hunt(args) => hunt::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Report(args) => report::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Suite(args) => suite::run(args),
        Command::Validate(args) => validate::run(args),
    };
    result.unwrap_or_else(Failure::report).into()
}
