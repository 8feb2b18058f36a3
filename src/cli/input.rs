//! Reading games for a command, and telling the user what is wrong with them.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Failure, Status, terminal};
use crate::cli::files::{FileKind, FileSet, handle_of};
use crate::engine::game::{Board, Game, Rules};
use crate::formats::text::{counted, grouped};
use crate::formats::{self, Encoding, Listing, Source, Wanted};
use crate::jobs::batch::{GameEntry, GameReader, Notice, Place};

/// A game that was read, and where from.
pub(super) struct Input {
    pub(super) place: Place,
    pub(super) game: Game,
}

pub(super) fn reader(files: &[PathBuf], encoding: Encoding) -> Result<GameReader, Failure> {
    Ok(GameReader::of_sources(sources(files, Wanted::Games, encoding)?, encoding))
}

/// Passes each game to `visit`, shows each broken one, and gives the worst status.
pub(super) fn for_each_game(
    reader: GameReader,
    mut visit: impl FnMut(Input) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut status = Status::Done;
    for GameEntry { place, game } in reader {
        place.warnings.iter().for_each(terminal::warning);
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

/// As [`for_each_game`], for a `visit` that compares answers if there is one rule set.
pub(super) fn for_each_checked_game(
    reader: GameReader,
    rule_sets: &[Rules],
    check: bool,
    mut visit: impl FnMut(Input) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let &[rules] = rule_sets else { return for_each_game(reader, visit) };
    let (mut games, mut answered) = (0, 0);
    let status = for_each_game(reader.answers_under(rules), |input| {
        games += 1;
        answered += u64::from(input.place.expected.is_some());
        visit(input)
    })?;
    Ok(status.max(count_answers(games, answered, check)))
}

/// Warns if the source expects another answer than the true one. With `check`, that fails.
pub(super) fn compare_answer(input: &Input, answer: i64, check: bool) -> Status {
    let notices = input.place.check_answer(answer);
    notices.map(|notice| show_answer_notice(&notice, check)).max().unwrap_or(Status::Done)
}

/// Shows a notice about an expected answer, and gives the status that it leads to.
fn show_answer_notice(notice: &Notice, check: bool) -> Status {
    if let (Notice::Undecoded(error), true) = (notice, check) {
        terminal::read_error(error);
        return Status::Trouble;
    }
    show_notice(notice);
    if check { Status::CheckFailed } else { Status::Done }
}

/// Says how many games had an answer, so that silence is not taken for agreement.
pub(super) fn count_answers(games: u64, answered: u64, check: bool) -> Status {
    if answered > 0 {
        let (with, without) = (counted(answered, "game"), grouped(games.saturating_sub(answered)));
        terminal::note(format_args!("{with} had an expected answer, and {without} had none"));
    } else if check {
        terminal::error("--check found no expected answer to compare");
        return Status::CheckFailed;
    }
    Status::Done
}

/// The sources that arguments name. What is passed over in a folder gets a warning.
pub(super) fn sources(
    arguments: &[PathBuf],
    wanted: Wanted,
    encoding: Encoding,
) -> Result<Vec<Source>, Failure> {
    let listing = Listing::new(arguments, wanted, encoding)?;
    listing.warnings.iter().for_each(terminal::warning);
    // A command that read its own output would never end.
    let outputs: Vec<Handle> = ([Handle::stdout(), Handle::stderr()].into_iter().flatten())
        .filter(|output| output.as_file().metadata().is_ok_and(|file| file.is_file()))
        .collect();
    if outputs.is_empty() {
        return Ok(listing.sources);
    }
    let files = FileSet::new(listing.sources.iter().filter_map(Source::path));
    let own_outputs = Vec::from_iter(outputs.iter().flat_map(|output| files.names_of(output)));
    let mut sources = Vec::new();
    for source in listing.sources {
        match source.path().filter(|path| own_outputs.contains(path)) {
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

/// Leaves out an earlier result of this very command, which lies in one of the folders that it reads.
pub(super) fn drop_earlier_result(
    sources: &mut Vec<Source>,
    arguments: &[PathBuf],
    output: Option<&Path>,
    kind: FileKind,
) {
    let is_result = |path: &Path| {
        path.file_name() == output.and_then(Path::file_name)
            && !arguments.iter().any(|named| named == path)
            && handle_of(path) == output.and_then(handle_of)
            && kind.is_kind_of(path)
    };
    // The only file of a folder is its input, whatever else it is.
    if sources.len() > 1 {
        sources.retain(|source| !source.path().is_some_and(is_result));
    }
}

/// The paths of all files that these arguments name, which no output may replace.
pub(super) fn paths(files: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    Ok(Listing::new(files, Wanted::Boards, None)?.sources.iter().flat_map(Source::files).collect())
}

/// The board in a file, a code, or standard input.
pub(super) fn read_board(file: Option<&Path>, encoding: Encoding) -> Result<Board, Failure> {
    Ok(formats::read_board(&one_source(file, Wanted::Boards, encoding)?, encoding)?)
}

/// The game in a file or a code that holds exactly one.
pub(super) fn read_one_game(file: &Path, encoding: Encoding) -> Result<Game, Failure> {
    let source = one_source(Some(file), Wanted::Games, encoding)?;
    let mut games = GameReader::of_sources(vec![source.clone()], encoding).map(|entry| entry.game);
    match (games.next().transpose()?, games.next().transpose()?) {
        (Some(game), None) => Ok(game),
        _ => Err(Failure::new(format_args!("{}: holds more than one game", source.name()))),
    }
}

fn one_source(file: Option<&Path>, wanted: Wanted, encoding: Encoding) -> Result<Source, Failure> {
    let sources = sources(file.map(PathBuf::from).as_slice(), wanted, encoding)?;
    let [source] =
        sources.try_into().map_err(|_| Failure::new("give one file, not a folder of them"))?;
    Ok(source)
}

pub(super) fn show_notice(notice: &Notice) {
    match notice {
        Notice::Undecoded(_) => {
            terminal::warning(format_args!("{notice}; {}", terminal::ENCODING_HINT))
        }
        Notice::Broken(error) => terminal::read_error(error),
        Notice::Refuted { .. } => terminal::error(notice),
        _ => terminal::warning(notice),
    }
}
