//! `stackloop trace --compare`

use std::fs::File;
use std::io;
use std::path::Path;

use super::Args;
use crate::cli::files::FileKind;
use crate::cli::{Failure, Status, input, terminal};
use crate::engine::game::{Game, Rules};
use crate::formats::text::{counted, printable};
use crate::solutions::trace::{Comparison, LOGGING_LINES, Log, LogError, Trace};

const COMPARISON: FileKind = FileKind {
    name: "a comparison with a log",
    matches: |lines| {
        let openings = [
            "First difference: ",
            "The log ",
            "It is read ",
            "Ends on ",
            "Loops every ",
            "Undecided",
            "If the program ",
            "So the program's ",
            "That is before ",
            "Before turn ",
            "Turn ",
            "> piece ",
            "The rule",
            "The first wrong move ",
            "No move is named",
            "To see which ",
            "After t",
        ];
        lines.are_prose(&openings[..2], &openings)
    },
};

/// What to add to the program that this command runs. If its language is unclear, all are shown.
pub(in crate::cli) fn how_to_log(command: &str) -> String {
    let is_clear = LOGGING_LINES.iter().any(|(_, word, _)| command.contains(word));
    let lines = LOGGING_LINES.iter().filter(|(_, word, _)| !is_clear || command.contains(word));
    let lines: String = lines.map(|(name, _, line)| format!("\n  {name}: {line}")).collect();
    format!(
        "After each turn, write to standard error `state`, the turn, and each piece's row, column\n\
         and direction as in the input, then its height, which is 0 at the bottom.\n\
         With your own names, that is:{lines}"
    )
}

pub(super) fn run(args: &Args, path: &Path) -> Result<Status, Failure> {
    if path == "-" && (args.files.is_empty() || args.files.iter().any(|file| file == "-")) {
        return Err(Failure::new("the log and the game cannot both be on standard input"));
    }
    let mut inputs = input::paths(&args.files)?;
    inputs.push(path.into());
    let mut out = args.overwrite.guard(inputs).file(args.output.as_deref(), COMPARISON)?;
    let mut game = None;
    let status = args.for_each_game(|input| match game.replace(input.game) {
        None => Ok(Status::Done),
        Some(_) => {
            Err(Failure::new("a log is of one game, but there are more; pick one with --game I"))
        }
    })?;
    let (Some(game), Status::Done) = (game, status) else { return Ok(Status::Trouble) };
    let Some(log) = read_log(path, &game, args.rules.rules)? else { return Ok(Status::Trouble) };

    let trace = Trace::new(&game, args.rules.rules);
    let comparison = Comparison::new(&trace, &log);
    let status = if comparison.is_right() { Status::Done } else { Status::CheckFailed };
    let text = comparison.text(args.text_style(), false);
    match out.write(text.as_bytes()).and_then(|()| out.finish()).map_err(Failure::from) {
        Ok(_) | Err(Failure::ClosedPipe) => Ok(status),
        Err(failure) => Err(failure),
    }
}

/// `None` if the log is of no use, which has then been reported.
fn read_log(path: &Path, game: &Game, rules: Rules) -> Result<Option<Log>, Failure> {
    let (name, text) = if path == "-" {
        ("stdin".into(), Log::read_text(io::stdin()))
    } else {
        (printable(&path.to_string_lossy()).into_owned(), File::open(path).and_then(Log::read_text))
    };
    let text = text.map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?;
    let log = match Log::parse(&text, game, rules) {
        Ok(log) => log,
        Err(error) => {
            terminal::error(format_args!("{name}: {error}"));
            if !matches!(error, LogError::GoesBack { .. }) {
                how_to_log("").lines().for_each(terminal::note);
            }
            return Ok(None);
        }
    };
    if let Some(first) = log.odd_lines.first() {
        terminal::warning(format_args!(
            "{name}: passed over {} with too few or too many numbers, the first on line {first}",
            counted(log.odd_lines.len(), "`state` line")
        ));
    }
    Ok(Some(log))
}
