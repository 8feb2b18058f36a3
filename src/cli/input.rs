//! Reading games for a command, and telling the user what is wrong with them.

use std::path::PathBuf;

use super::{Failure, Status, terminal};
use crate::format::{Reader, Source};
use crate::game::Game;

/// A game that was read, and where from.
pub(super) struct Input<'a> {
    pub(super) source: &'a Source,
    /// Counts from 1 within the source.
    pub(super) index: u64,
    pub(super) game: Game,
    /// The judge's answer that the source gives for this game.
    pub(super) expected: Option<i64>,
}

/// Passes each game of the files to `visit`, shows each broken one, and gives the worst status.
pub(super) fn for_each_game(
    files: &[PathBuf],
    mut visit: impl FnMut(Input<'_>) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut status = Status::Done;
    for source in &Source::expand(files)? {
        for entry in Reader::open(source)? {
            status = status.max(match entry.game {
                Ok(game) => {
                    visit(Input { source, index: entry.index, game, expected: entry.expected })?
                }
                Err(error) => Failure::from(error).report(),
            });
        }
    }
    Ok(status)
}

/// Warns if the source expects another answer than the true one. With `check`, that fails.
pub(super) fn compare_answer(input: &Input<'_>, answer: i64, check: bool) -> Status {
    let Some(expected) = input.expected.filter(|&expected| expected != answer) else {
        return Status::Done;
    };
    let (name, index) = (input.source.name(), input.index);
    terminal::warning(format_args!(
        "{name}: game {index} expects {expected}, but the answer is {answer}"
    ));
    if check { Status::CheckFailed } else { Status::Done }
}
