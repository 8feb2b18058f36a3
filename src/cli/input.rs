//! Reading games for a command, and telling the user what is wrong with them.

use std::io::Write;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Failure, Status, terminal};
use crate::format::text::printable;
use crate::format::{self, Encoding, Entry, ReadError, Reader, Source};
use crate::game::{Board, Game};

/// A game that was read, and where from.
pub(super) struct Input<'a> {
    pub(super) source: &'a Source,
    /// Counts from 1 within the source.
    pub(super) index: u64,
    pub(super) game: Game,
    /// The judge's answer that the source gives for this game.
    pub(super) expected: Option<i64>,
    /// Why the answer file beside the source gives no answers from this game on.
    answer_fault: Option<ReadError>,
}

/// Passes each game of the files to `visit`, shows each broken one, and gives the worst status.
pub(super) fn for_each_game(
    files: &[PathBuf],
    encoding: Encoding,
    mut visit: impl FnMut(Input<'_>) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut status = Status::Done;
    let refuse = |error| {
        show(&error);
        Status::Trouble
    };
    for source in &sources(files)? {
        let mut reader = match Reader::open(source, encoding) {
            Ok(reader) => reader,
            Err(error) => {
                status = status.max(refuse(error));
                continue;
            }
        };
        let mut warned = false;
        while let Some(Entry { index, game, expected }) = reader.next() {
            status = status.max(match game {
                Ok(game) => {
                    if game.starts_stacked() && !std::mem::replace(&mut warned, true) {
                        warn_stacked(&source.name(), index);
                    }
                    let answer_fault = reader.take_answer_fault();
                    match visit(Input { source, index, game, expected, answer_fault }) {
                        Err(Failure::ClosedPipe) => return Ok(status),
                        visited => visited?,
                    }
                }
                Err(error) => refuse(error),
            });
        }
    }
    Ok(status)
}

/// As [`for_each_game`], and says so if `check` had no expected answer to fail on.
pub(super) fn for_each_checked_game(
    files: &[PathBuf],
    encoding: Encoding,
    check: bool,
    mut visit: impl FnMut(Input<'_>) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut compared = false;
    let status = for_each_game(files, encoding, |input| {
        compared |= input.expected.is_some();
        visit(input)
    })?;
    if check && !compared {
        warn_no_answers();
    }
    Ok(status)
}

/// Says that pieces start on one cell. Once for each source is enough.
pub(super) fn warn_stacked(source: &str, index: u64) {
    terminal::warning(format_args!(
        "{}: game {index} starts with pieces on one cell, which the judge never does; \
         they stack in number order, the lowest at the bottom",
        printable(source)
    ));
}

/// Warns if the source expects another answer than the true one. With `check`, that fails.
pub(super) fn compare_answer(input: &Input<'_>, answer: i64, check: bool) -> Status {
    let wrong = input.expected.filter(|&expected| expected != answer);
    if let Some(fault) = &input.answer_fault {
        terminal::warning(fault);
    }
    if let Some(expected) = wrong {
        warn_wrong_answer(&input.source.name(), input.index, expected, answer);
    }
    if check && (wrong.is_some() || input.answer_fault.is_some()) {
        Status::CheckFailed
    } else {
        Status::Done
    }
}

/// Says that `--check` had nothing to fail on.
pub(super) fn warn_no_answers() {
    terminal::warning("--check found no expected answer to compare");
}

pub(super) fn warn_wrong_answer(source: &str, index: u64, expected: i64, answer: i64) {
    let source = printable(source);
    terminal::warning(format_args!(
        "{source}: game {index} expects {expected}, but the answer is {answer}"
    ));
}

/// The sources that arguments name. What is passed over in a folder gets a warning.
pub(super) fn sources(arguments: &[PathBuf]) -> Result<Vec<Source>, Failure> {
    let listing = Source::expand(arguments)?;
    listing.warnings.iter().for_each(terminal::warning);
    Ok(listing.sources)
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

/// Prints an error with its line, a pointer to the place, and its hint.
pub(super) fn show(error: &ReadError) {
    let mut report = Group::with_title(Level::ERROR.primary_title(error.to_string()));
    if let Some(((text, span), line)) = error.excerpt().zip(error.line()) {
        let [before, culprit, after] =
            [&text[..span.start], &text[span.clone()], &text[span.end..]]
                .map(|part| printable(&part.replace('\t', " ")).into_owned());
        let pointer = AnnotationKind::Primary.span(before.len()..before.len() + culprit.len());
        let snippet = Snippet::source(before + &culprit + &after)
            .line_start(line as usize)
            .path(error.source_name().map(printable));
        report = report.element(snippet.annotation(pointer));
    }
    let report =
        report.elements(error.hint().map(|hint| Level::HELP.with_name("hint").message(hint)));
    // A closed standard error must not stop the work.
    let _ =
        writeln!(anstream::stderr(), "{}", Renderer::styled().term_width(100).render(&[report]));
}
