//! `stackloop trace`

use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;

use super::flags::{self, OneRules};
use super::input::{self, Input};
use super::{Failure, Status, terminal};
use crate::decide::Outcome;

use crate::format::text::{grouped, printable};
use crate::game::JUDGE_TURN_LIMIT;
use crate::run::Output;
use crate::trace::{Boards, PAGE_TURNS, TextStyle, Trace, Window, WindowError, in_words};

const TEXT_TURNS: u64 = 200;

/// Show a game move by move
///
/// Each move names the piece, where it went, whom it carried and the rule that applied. Text and
/// the page show the turns that settle the game; JSON shows the judge's 1000.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stackloop trace --rules 17837 examples/corridors.txt -o trace.html"
)]
pub(super) struct Args {
    /// Files, folders or game codes [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: OneRules,
    /// What to write [default: as the output's name ends, or else text]
    #[arg(long, short, value_enum)]
    format: Option<Format>,
    /// The turns to show, both ends included: A..B, A.., ..B or A; also far into a loop
    #[arg(long, short, value_name = "A..B", value_parser = turns)]
    turns: Option<Turns>,
    /// Trace only the game with this index, from 1, of each file
    #[arg(long, short, value_name = "I", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// When text draws the board
    #[arg(long, value_enum, value_name = "WHEN", default_value_t = BoardsFlag::Turn)]
    boards: BoardsFlag,
    #[command(flatten)]
    text: super::flags::EncodingFlag,
    /// Write to this file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// moves and boards, to read
    Text,
    /// an object a move, a line each
    #[value(alias = "jsonl")]
    Json,
    /// one offline page that plays the game
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
enum BoardsFlag {
    /// after each turn
    Turn,
    /// after each move
    Move,
    /// never
    None,
}

#[derive(Clone, Copy)]
struct Turns {
    first: u64,
    last: Option<u64>,
}

fn turns(text: &str) -> Result<Turns, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| (!text.is_empty()).then(|| flags::count(text)).transpose();
    let (first, last) = (end(first)?.unwrap_or(1), end(last.trim_start_matches('='))?);
    // There is no turn 0, but the state before turn 1 is always shown.
    match (first.max(1), last) {
        (_, Some(0)) => Err("turns count from 1".into()),
        (first, Some(last)) if last < first => Err("the range runs backwards".into()),
        (first, last) => Ok(Turns { first, last }),
    }
}

impl Format {
    fn for_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "html" | "htm" => Some(Self::Html),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            _ => None,
        }
    }

    /// How many turns are shown unless the user says.
    fn usual_turns(self) -> u64 {
        match self {
            Self::Text => TEXT_TURNS,
            Self::Json => JUDGE_TURN_LIMIT,
            Self::Html => PAGE_TURNS,
        }
    }
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let path = args.output.as_deref();
    let format = args.format.or_else(|| Format::for_file(path?)).unwrap_or(Format::Text);
    let inputs = input::paths(&args.files)?;
    let mut out = Output::create(path, &inputs)?;
    let (mut traced, mut page) = (0, String::new());

    let status = input::for_each_game(&args.files, args.text.encoding, |input| {
        if args.game.is_some_and(|wanted| wanted != input.index) {
            return Ok(Status::Done);
        }
        if format == Format::Html && traced > 0 {
            return Err(Failure::new(
                "a page plays one game, but there are more; pick one with --game I",
            ));
        }
        let trace = Trace::new(&input.game, args.rules.rules);
        let windows = match windows(&trace, format, args.turns) {
            Ok(windows) => windows,
            Err(error) => return Ok(Failure::new(format!("{}: {error}", name(&input))).report()),
        };
        match format {
            Format::Text => {
                let gap = if traced > 0 { "\n" } else { "" };
                out.write(format!("{gap}{}\n", name(&input)).as_bytes())?;
                trace.write_text(&windows, args.text_style(), |text| out.write(text.as_bytes()))?;
            }
            Format::Json => trace
                .json_lines(input.index, &windows[0])
                .try_for_each(|line| out.write(line.as_bytes()))?,
            Format::Html => page = trace.page(&windows),
        }
        traced += 1;
        say_what_is_left_out(&trace, &windows, args.turns);
        Ok(if trace.outcome() == Outcome::Undecided { Status::Incomplete } else { Status::Done })
    })?;

    match args.game {
        _ if traced > 0 => {
            out.write(page.as_bytes())?;
            out.finish()?;
            Ok(status)
        }
        Some(wanted) if status == Status::Done => {
            Err(Failure::new(format!("there is no game {wanted}")))
        }
        _ => Ok(status),
    }
}

impl Args {
    fn text_style(&self) -> TextStyle {
        let to_stdout = self.output.as_deref().is_none_or(|path| path == "-");
        TextStyle {
            boards: match self.boards {
                BoardsFlag::Turn => Boards::EachTurn,
                BoardsFlag::Move => Boards::EachMove,
                BoardsFlag::None => Boards::Never,
            },
            coloured: to_stdout && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
        }
    }
}

fn name(input: &Input<'_>) -> String {
    format!("{}, game {}", printable(&input.source.name()), input.index)
}

fn windows(
    trace: &Trace<'_>,
    format: Format,
    turns: Option<Turns>,
) -> Result<Vec<Window>, WindowError> {
    let Turns { first, last } = match (turns, format) {
        (Some(turns), _) => turns,
        // A log to compare with has no gaps.
        (None, Format::Json) => Turns { first: 1, last: None },
        (None, _) => return Ok(trace.highlights(format.usual_turns())),
    };
    let usual_last = first.saturating_add(format.usual_turns() - 1);
    let last =
        last.filter(|&last| format != Format::Html || last < usual_last).unwrap_or(usual_last);
    Ok(vec![trace.clip(first..=last)?])
}

fn say_what_is_left_out(trace: &Trace<'_>, windows: &[Window], turns: Option<Turns>) {
    let shown = *windows[windows.len() - 1].end();
    let goes_on = trace.outcome() != Outcome::Ends { turn: shown };
    match turns.and_then(|turns| turns.last) {
        Some(asked) if asked > shown && goes_on => terminal::warning(format_args!(
            "a page holds {} turns, so this one stops after turn {}",
            grouped(PAGE_TURNS),
            grouped(shown)
        )),
        None if windows.len() > 1
            || goes_on && trace.proved_at().is_none_or(|turn| turn > shown) =>
        {
            terminal::note(format_args!(
                "showed turns {}; --turns A..B picks others",
                in_words(windows)
            ));
        }
        _ => {}
    }
}
