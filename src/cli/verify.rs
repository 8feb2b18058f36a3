//! `stackloop verify`

use std::fs::File;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::{Failure, Status, explain, flags, terminal};
use crate::engine::check::{Certificate, Certificates, VerifyError};
use crate::formats;
use crate::formats::text::printable;

/// Check certificates, by replaying each game with a separate copy of the rules
///
/// Every figure that a certificate states is confirmed, and a false one is named.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stackloop prove examples/corridors.txt --cert - | stackloop verify"
)]
pub(super) struct Args {
    /// Files of certificates, one to a line [default: standard input]
    #[arg(value_name = "PATH", default_value = "-", hide_default_value = true)]
    paths: Vec<PathBuf>,
    /// Refuse a proof that needs a later turn than this
    #[arg(long, value_name = "T", default_value_t = Certificate::DEFAULT_MAX_TURNS, value_parser = flags::count)]
    max_turns: u64,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let mut status = Status::Done;
    for path in &args.paths {
        let name = if path == "-" { "stdin".into() } else { path.display().to_string() };
        let unreadable =
            |error: io::Error| Failure::new(format_args!("cannot read {name}: {error}"));
        let mut found = false;
        for read in Certificates::new(open(path).map_err(unreadable)?) {
            let (line, certificate) = read.map_err(unreadable)?;
            found = true;
            let place = format!("{}:{line}", printable(&name));
            status = status.max(match certificate {
                Ok(certificate) => check(&certificate, &place, args.max_turns)?,
                Err(error) => Failure::new(format_args!("{place}: {error}")).report(),
            });
        }
        if !found {
            status = Failure::new(format_args!("{name} holds no certificate")).report();
        }
    }
    Ok(status)
}

/// Checks one certificate, and says what it shows or why it is refused.
fn check(certificate: &Certificate, place: &str, max_turns: u64) -> Result<Status, Failure> {
    let Err(error) = certificate.verify_within(max_turns) else {
        let claim = explain::claim(certificate);
        return Status::Done.after(writeln!(io::stdout(), "{place}: valid: {claim}"));
    };
    let is_too_long = matches!(error, VerifyError::TooLong { .. });
    let advice = if is_too_long { "; --max-turns raises it" } else { "" };
    terminal::error(format_args!("{place}: refused: {error}{advice}"));
    Ok(Status::CheckFailed)
}

fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    Ok(if path == "-" {
        Box::new(formats::decoded(io::stdin(), None)?)
    } else {
        Box::new(formats::decoded(File::open(path)?, None)?)
    })
}
