//! `stackloop export`

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf, is_separator};

use super::flags::{self, EncodingFlag, Overwrite};
use super::input::{self, Input};
use super::{Failure, Status, long_job, terminal};
use crate::cli::files::{FileKind, OutputFolder, OutputGuard};
use crate::engine::decide::Decider;
use crate::engine::game::{Game, GameError, JUDGE_TURN_LIMIT, Rules};
use crate::formats::text::{counted, grouped, printable};
use crate::jobs::batch::Place;

/// The files of a folder are held in memory until all are ready.
const MOST_FILES: usize = 100_000;
const GAMES: FileKind = FileKind {
    name: "a file of games as stackloop prints them",
    matches: |lines| match lines.first().starts_with('{') {
        true => lines.are_json_with(&["\"pieces\":"]),
        false => lines.count_games().is_some(),
    },
};

/// Write games in the judge's format, as codes or as JSON
///
/// It takes whatever the other commands read, such as a code, a list or the results of a batch.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  stackloop export n4k4-00002020-22r21u42d33d\n  \
    stackloop export examples --rules 17837 -o test/")]
pub(super) struct Args {
    /// Files, folders or game codes [default: standard input]
    #[arg(value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// How to write each game
    #[arg(long, short, value_enum, default_value_t = Format::Judge)]
    format: Format,
    /// Write here; a folder, or a name that ends in a slash, gets NAME.in for each game [default:
    /// standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// In a folder, also write the judge's answer under these rules as NAME.out
    #[arg(long, short, value_name = "R", value_parser = flags::one_rule_set())]
    rules: Option<Rules>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    text: EncodingFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// the input that a solution reads
    Judge,
    /// a one-line code
    Codes,
    /// a line of JSON with `board` and `pieces`
    Json,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let guard = args.overwrite.guard(input::paths(&args.files)?);
    let is_folder = |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(is_separator);
    if let Some(folder) = args.output.as_deref().filter(is_folder) {
        return args.write_folder(folder, &guard);
    } else if args.rules.is_some() {
        return Err(Failure::new("--rules writes a file for each answer, so it needs -o DIR/"));
    }
    let mut output = guard.file(args.output.as_deref(), GAMES)?;
    let status = args.for_each_text(|_, text| Ok(output.write(text.as_bytes())?))?;
    // An export that lacks a game must not take the place of a whole one.
    Ok(status.max(long_job::finish(output, status == Status::Done)?))
}

impl Args {
    /// Gives `each` every game that the format can hold, with its text.
    fn for_each_text(
        &self,
        mut each: impl FnMut(Input, String) -> Result<(), Failure>,
    ) -> Result<Status, Failure> {
        input::for_each_game(input::reader(&self.files, self.text.encoding)?, |input| {
            match self.format.text_of(&input.game) {
                Ok(text) => each(input, text).map(|()| Status::Done),
                Err(error) => {
                    let (source, index) = (printable(&input.place.source), input.place.index);
                    terminal::error(format_args!("{source}, game {index}: {error}"));
                    terminal::hint("--format codes holds any game");
                    Ok(Status::Trouble)
                }
            }
        })
    }

    fn write_folder(&self, path: &Path, guard: &OutputGuard) -> Result<Status, Failure> {
        let mut games = Vec::new();
        let status = self.for_each_text(|input, text| {
            if games.len() == MOST_FILES {
                let limit = format!("a folder takes at most {} games", grouped(MOST_FILES));
                return Err(Failure::with_hint(limit, "write them to one file with -o FILE"));
            }
            games.push((input, text));
            Ok(())
        })?;
        if games.is_empty() {
            return Ok(status);
        }

        let folder = OutputFolder::open(path, "export", guard)?;
        let replaces = folder.has_own_files()?;
        if replaces && status != Status::Done {
            terminal::warning(
                "some games cannot be written, so the earlier export is left as it was",
            );
            return Ok(status);
        }

        let decider = Decider::new().max_turns(JUDGE_TURN_LIMIT);
        let mut files = Vec::new();
        for (name, (input, text)) in names(&games).into_iter().zip(&games) {
            files.push((format!("{name}.in"), text.clone()));
            if let Some(rules) = self.rules {
                // A game that is undecided after the judge's last turn has not ended by then.
                let answer = decider.decide(&input.game, rules).outcome().judge_answer();
                files.push((format!("{name}.out"), format!("{}\n", answer.unwrap_or(-1))));
            }
        }
        folder.write(&files)?;
        let (games, path) = (counted(games.len(), "game"), path.to_string_lossy());
        let earlier = if replaces { ", in place of the earlier export" } else { "" };
        terminal::note(format_args!("wrote {games} to {}{earlier}", printable(&path)));
        Ok(status)
    }
}

/// Names each game after its file, with its index if the file has several. No two names are the
/// same, even where case makes no difference.
fn names(games: &[(Input, String)]) -> Vec<String> {
    let places = games.iter().map(|(input, _)| &input.place);
    let last_index: HashMap<_, _> = places.clone().map(|it| (&it.source, it.index)).collect();
    let is_plain = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    let (mut taken, mut copies) = (HashSet::new(), HashMap::new());
    let name = |place: &Place| {
        let stem = Path::new(&*place.source).file_stem().unwrap_or_default().to_string_lossy();
        let stem = String::from_iter(stem.trim_start_matches('-').chars().filter(is_plain));
        let stem = if stem.is_empty() { "game" } else { &stem };
        let (index, last) = (place.index, last_index[&place.source]);
        let width = last.to_string().len();
        let name = if last == 1 { stem.into() } else { format!("{stem}-{index:0width$}") };
        let (copy, mut unique) = (copies.entry(name.clone()).or_insert(1_u32), name.clone());
        while !taken.insert(unique.to_lowercase()) {
            *copy += 1;
            unique = format!("{name}_{copy}");
        }
        unique
    };
    places.map(name).collect()
}

impl Format {
    fn text_of(self, game: &Game) -> Result<String, GameError> {
        match self {
            Self::Judge => game.judge_text(),
            Self::Codes => Ok(game.code() + "\n"),
            // Like the judge's format, the JSON has no way to give a stack's order.
            Self::Json => game.judge_text().map(|_| {
                let board = game.board();
                let rows = Vec::from_iter((1..=board.size()).map(|row| board.row(row)));
                let pieces = game.pieces().map(|it| [it.row, it.column, it.direction as usize]);
                format!(
                    "{}\n",
                    serde_json::json!({"board": rows, "pieces": Vec::from_iter(pieces)})
                )
            }),
        }
    }
}
