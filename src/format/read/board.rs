//! A board, with or without pieces on it.

use std::io::Read;

use super::draft::Draft;
use super::line::{Line, Style};
use super::lines::Lines;
use super::{Stream, only_game};
use crate::format::{Encoding, ReadError, Source, decoded};
use crate::game::{Board, MAX_SIZE};

const LONGEST_FILE: usize = 1 << 20;

/// The board of a source that holds one game, or only rows: alone, or under `N` or `N K`.
pub(crate) fn read_board(source: &Source, encoding: Encoding) -> Result<Board, ReadError> {
    let read = || {
        let mut text = Vec::new();
        let whole = decoded(source.open()?, encoding);
        whole
            .and_then(|all| all.take(LONGEST_FILE as u64 + 1).read_to_end(&mut text))
            .map_err(ReadError::new)?;
        if text.len() > LONGEST_FILE {
            return Err(ReadError::new("is past the limit of 1 MiB for a file of one board"));
        }
        board_in(&text)
    };
    read().map_err(|error| error.in_source(source.name()))
}

pub(super) fn board_in(text: &[u8]) -> Result<Board, ReadError> {
    let open = || decoded(text, None).map_err(ReadError::new);
    let not_a_game = match only_game(Stream::new(open()?)) {
        Ok(game) => return Ok(game.board().clone()),
        Err(error) => error,
    };
    let (mut lines, mut data) = (Lines::new(open()?), Vec::new());
    while let Some(line) = lines.next()? {
        let is_data = line.numbers().len() > 1 || line.numbers().len() == 1 && line.is_bare();
        if line.codes().next().is_some() {
            return Err(not_a_game);
        } else if is_data && line.style == Style::PLAIN {
            data.push((line.number, line.text.to_owned()));
        }
    }
    let data: Vec<Line<'_>> = data.iter().map(|(number, text)| Line::new(*number, text)).collect();
    let Some((first, rest)) = data.split_first() else { return Err(not_a_game) };
    let square = |size| rows(Draft::of_size(size)?, first, &data);
    match first.numbers() {
        [word]
            if word.text.len() == data.len() && word.characters().all(|cell| cell.is_colour()) =>
        {
            square(data.len())
        }
        [left, right] if data.len() == 2 && left.is_colour() && right.is_colour() => {
            rows(Draft::of_size(1)?, first, rest).or_else(|_| square(2))
        }
        [size] | [size, _] => match Draft::of_board(first, size)? {
            draft if rest.len() <= draft.board.size() => rows(draft, first, rest),
            _ => Err(not_a_game),
        },
        cells if cells.len() <= MAX_SIZE => square(cells.len()),
        _ => Err(not_a_game),
    }
}

fn rows(mut draft: Draft, first: &Line<'_>, lines: &[Line<'_>]) -> Result<Board, ReadError> {
    let size = draft.board.size();
    for line in lines {
        if !draft.wants_row() {
            return Err(line.error(line.numbers(), format!("the board has more than {size} rows")));
        }
        draft.push(line, &line.cells(size))?;
    }
    if draft.wants_row() {
        let cause = format!("the board ends after {} of {size} rows", lines.len());
        return Err(lines.last().unwrap_or(first).error(&[], cause));
    }
    Ok(draft.board)
}
