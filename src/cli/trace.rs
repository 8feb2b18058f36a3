//! `stackloop trace`

mod compare;
pub(super) mod python;

use std::path::{Path, PathBuf};

use anstream::ColorChoice;

use super::flags::{self, Choice, OneRules};
use super::input::{self, Input};
use super::{Failure, Status, ranges, terminal};
use crate::cli::files::FileKind;
use crate::engine::decide::Outcome;
use crate::engine::game::Game;
use crate::formats::text::{grouped, printable};
use crate::solutions::trace::{
    Format, Selection, TextStyle, Trace, Turns, WhenToDraw, in_words, is_text_line,
};
pub(super) use compare::how_to_log;

/// Text, JSON, a page or codes.
const TRACE: FileKind = FileKind {
    name: "a trace",
    matches: |lines| match lines.first() {
        "<!doctype html>" => {
            let mut page = lines.iter();
            page.any(|line| line.ends_with(" · stackloop trace</title>"))
                && page.last().is_some_and(|line| line == "</html>")
        }
        first if first.starts_with("{\"index\":") => lines.are_json_with(&["\"carried\":"]),
        first if Game::from_code(first).is_ok() => lines.count_games().is_some(),
        first => is_name(first) && lines.iter().all(|line| is_name(&line) || is_text_line(&line)),
    },
};

/// Whether a line is a game's [`name`].
fn is_name(line: &str) -> bool {
    line.rsplit_once(", game ").is_some_and(|(_, index)| index.parse::<u64>().is_ok())
}

/// Show a game move by move
///
/// Each move names the piece, where it went, whom it carried and the rule that applied. Text and
/// the page show the turns that settle the game; JSON and codes show the judge's 1000.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stackloop trace --rules 17837 examples/corridors.txt -o trace.html\n  \
                  stackloop trace --rules 17837 --compare log.txt game.txt"
)]
pub(super) struct Args {
    /// Files, folders or game codes [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: OneRules,
    /// What to write [default: as the output's name ends, or else text]
    #[arg(long, short, value_parser = flags::choice(FORMATS))]
    format: Option<Format>,
    /// The turns to show, both ends included: A..B, A.., ..B or A; also far into a loop
    #[arg(long, short, value_name = "A..B", value_parser = ranges::turns)]
    turns: Option<Turns>,
    /// Show where a program's `state` lines in this log first differ from the game; exit with 1
    /// if they do
    #[arg(long, value_name = "LOG", conflicts_with_all = ["format", "turns"])]
    compare: Option<PathBuf>,
    /// Trace only the game with this index, from 1, of each file
    #[arg(long, short, value_name = "I", value_parser = flags::positive_count)]
    game: Option<u64>,
    /// When text draws the board
    #[arg(long, value_name = "WHEN", default_value = "turn", value_parser = flags::choice(DRAWINGS))]
    boards: WhenToDraw,
    #[command(flatten)]
    text: super::flags::EncodingFlag,
    /// Write to this file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: flags::Overwrite,
}

const FORMATS: &[Choice<Format>] = &[
    ("text", "moves and boards, to read", Format::Text),
    ("json", "an object a move, a line each", Format::Json),
    ("html", "one offline page that plays the game", Format::Html),
    ("codes", "the state after each turn, as a game", Format::Codes),
];

const DRAWINGS: &[Choice<WhenToDraw>] = &[
    ("turn", "after each turn", WhenToDraw::EachTurn),
    ("move", "after each move", WhenToDraw::EachMove),
    ("none", "never", WhenToDraw::Never),
];

fn format_of(path: &Path) -> Option<Format> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "html" | "htm" => Some(Format::Html),
        "json" | "jsonl" | "ndjson" => Some(Format::Json),
        _ => None,
    }
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    if let Some(log) = &args.compare {
        return compare::run(&args, log);
    }
    let path = args.output.as_deref();
    let format = args.format.or_else(|| format_of(path?)).unwrap_or(Format::Text);
    let mut out = args.overwrite.guard(input::paths(&args.files)?).file(path, TRACE)?;
    let (mut traced, mut page) = (0, String::new());

    let status = args.for_each_game(|input| {
        if format == Format::Html && traced > 0 {
            return Err(Failure::new(
                "a page plays one game, but there are more; pick one with --game I",
            ));
        }
        let trace = Trace::new(&input.game, args.rules.rules);
        let selection = match trace.select(format, args.turns) {
            Ok(selection) => selection,
            Err(error) => return Ok(Failure::new(format!("{}: {error}", name(&input))).report()),
        };
        let windows = &selection.windows;
        match format {
            Format::Text => {
                let gap = if traced > 0 { "\n" } else { "" };
                out.write(format!("{gap}{}\n", name(&input)).as_bytes())?;
                trace.write_text(windows, args.text_style(), |text| out.write(text.as_bytes()))?;
            }
            Format::Json => trace
                .json_lines(input.place.index, &windows[0])
                .try_for_each(|line| out.write(line.as_bytes()))?,
            Format::Codes => trace
                .later_games(&windows[0])
                .try_for_each(|later| out.write((later.code() + "\n").as_bytes()))?,
            Format::Html => {
                let (rules, code) = (args.rules.rules, input.game.code());
                let (first, last) = windows[0].clone().into_inner();
                let command = format!(
                    "stackloop trace --rules {rules} --turns {first}..{last} -o trace.html {code}"
                );
                page = trace.page(windows, &command);
            }
        }
        traced += 1;
        say_what_is_left_out(&selection, args.turns);
        Ok(if trace.outcome() == Outcome::Undecided { Status::Incomplete } else { Status::Done })
    })?;

    if traced > 0 {
        out.write(page.as_bytes())?;
        out.finish()?;
    }
    Ok(status)
}

impl Args {
    fn text_style(&self) -> TextStyle {
        let to_stdout = self.output.as_deref().is_none_or(|path| path == "-");
        TextStyle { boards: self.boards, coloured: to_stdout && stdout_takes_colour() }
    }

    /// Passes on each game of the input, or only those with the index of `--game`.
    fn for_each_game(
        &self,
        mut visit: impl FnMut(Input) -> Result<Status, Failure>,
    ) -> Result<Status, Failure> {
        let mut is_found = false;
        let status =
            input::for_each_game(input::reader(&self.files, self.text.encoding)?, |input| {
                let is_wanted = self.game.is_none_or(|wanted| wanted == input.place.index);
                is_found |= is_wanted;
                if is_wanted { visit(input) } else { Ok(Status::Done) }
            })?;
        if !is_found && status == Status::Done {
            return Err(Failure::new(format!("there is no game {}", self.game.unwrap_or(1))));
        }
        Ok(status)
    }
}

/// On Windows, making the stream is also what turns the console's escape codes on.
pub(super) fn stdout_takes_colour() -> bool {
    anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi
}

fn name(input: &Input) -> String {
    format!("{}, game {}", printable(&input.place.source), input.place.index)
}

fn say_what_is_left_out(Selection { windows, is_partial }: &Selection, asked: Option<Turns>) {
    match asked.and_then(|turns| turns.last) {
        _ if !is_partial => {}
        Some(_) => terminal::warning(format_args!(
            "a page holds {} turns, so this one stops after turn {}",
            grouped(Format::Html.usual_turns()),
            grouped(windows[0].end())
        )),
        None => terminal::note(format_args!(
            "showed turns {}; --turns A..B picks others",
            in_words(windows)
        )),
    }
}
