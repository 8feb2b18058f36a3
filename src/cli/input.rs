//! Reading games for a command, and telling the user what is wrong with them.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Failure, Status, terminal};
use crate::batch::{GameEntry, GameReader, Notice, Place};
use crate::format::{self, Encoding, Reader, Source};
use crate::game::{Board, Game};

/// A game that was read, and where from.
pub(super) struct Input {
    pub(super) place: Place,
    pub(super) game: Game,
}

/// Passes each game of the files to `visit`, shows each broken one, and gives the worst status.
pub(super) fn for_each_game(
    files: &[PathBuf],
    encoding: Encoding,
    mut visit: impl FnMut(Input) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut status = Status::Done;
    for GameEntry { place, game } in GameReader::of_sources(sources(files)?, encoding) {
        place.warnings.iter().for_each(show_notice);
        let Ok(game) = game.inspect_err(terminal::read_error) else {
            status = status.max(Status::Trouble);
            continue;
        };
        match visit(Input { place, game }) {
            Err(Failure::ClosedPipe) => break,
            visited => status = status.max(visited?),
        }
    }
    Ok(status)
}

/// As [`for_each_game`], and says so if `check` had no expected answer to fail on.
pub(super) fn for_each_checked_game(
    files: &[PathBuf],
    encoding: Encoding,
    check: bool,
    mut visit: impl FnMut(Input) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut compared = false;
    let status = for_each_game(files, encoding, |input| {
        compared |= input.place.expected.is_some();
        visit(input)
    })?;
    if check && !compared {
        warn_no_answers();
    }
    Ok(status)
}

/// Warns if the source expects another answer than the true one. With `check`, that fails.
pub(super) fn compare_answer(input: &Input, answer: i64, check: bool) -> Status {
    let faults = input.place.check_answer(answer).inspect(show_notice).count();
    if check && faults > 0 { Status::CheckFailed } else { Status::Done }
}

/// Says that `--check` had nothing to fail on.
pub(super) fn warn_no_answers() {
    terminal::warning("--check found no expected answer to compare");
}

/// The sources that arguments name. What is passed over in a folder gets a warning.
pub(super) fn sources(arguments: &[PathBuf]) -> Result<Vec<Source>, Failure> {
    let listing = Source::expand(arguments)?;
    listing.warnings.iter().for_each(terminal::warning);
    // A command that read its own output would never end.
    let outputs: Vec<Handle> = ([Handle::stdout(), Handle::stderr()].into_iter().flatten())
        .filter(|output| output.as_file().metadata().is_ok_and(|file| file.is_file()))
        .collect();
    let is_output = |path: &&Path| {
        !outputs.is_empty()
            && path.is_file()
            && Handle::from_path(path).is_ok_and(|file| outputs.contains(&file))
    };
    let mut sources = Vec::new();
    for source in listing.sources {
        match source.path().filter(is_output) {
            Some(path) if arguments.iter().any(|named| named == path) => {
                let cause = "is both an input and this command's output";
                return Err(Failure::new(format_args!("{}: {cause}", source.name())));
            }
            Some(_) => terminal::warning(format_args!(
                "{}: skipped this command's own output",
                source.name()
            )),
            None => sources.push(source),
        }
    }
    if sources.is_empty() {
        return Err(Failure::new("there is no other file of games"));
    }
    Ok(sources)
}

/// The paths of all files that these arguments name, which no output may replace.
pub(super) fn paths(files: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    Ok(Source::expand(files)?.sources.iter().flat_map(Source::files).collect())
}

/// The board in a file, a code, or standard input.
pub(super) fn read_board(file: Option<&Path>, encoding: Encoding) -> Result<Board, Failure> {
    Ok(format::read_board(&one_source(file)?, encoding)?)
}

/// The game in a file or a code that holds exactly one.
pub(super) fn read_one_game(file: &Path, encoding: Encoding) -> Result<Game, Failure> {
    let source = one_source(Some(file))?;
    let mut games = Reader::open(&source, encoding)?.map(|entry| entry.game);
    match (games.next().transpose()?, games.next().transpose()?) {
        (Some(game), None) => Ok(game),
        _ => Err(Failure::new(format_args!("{}: holds more than one game", source.name()))),
    }
}

fn one_source(file: Option<&Path>) -> Result<Source, Failure> {
    let sources = sources(file.map(PathBuf::from).as_slice())?;
    let [source] =
        sources.try_into().map_err(|_| Failure::new("give one file, not a folder of them"))?;
    Ok(source)
}

pub(super) fn show_notice(notice: &Notice) {
    match notice {
        Notice::Broken(error) => terminal::read_error(error),
        Notice::Refuted { .. } => terminal::error(notice),
        _ => terminal::warning(notice),
    }
}
