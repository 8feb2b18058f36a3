//! The boards of a source: those of its games, or rows with no pieces under them.

use std::io::{Cursor, Read};

use encoding_rs::UTF_8;

use super::draft::{Draft, header_number};
use super::entries::Entries;
use super::line::{Line, Margin};
use super::lines::{Lines, MOST_ERRORS_IN_A_ROW};
use super::only;
use super::token::Token;
use crate::format::{Encoding, ReadError, Source, decoded};
use crate::game::{Board, MAX_SIZE};

/// How much of a source is read both ways, to see whether it holds games or bare boards.
const SAMPLE: u64 = 1 << 16;

type Boards = Box<dyn Iterator<Item = Result<Board, ReadError>> + Send>;

/// The boards of a source that holds games, or rows alone or under `N` or `N K`. A broken board
/// is one error, and reading goes on. There is always at least one item.
pub(crate) fn read_boards(
    source: &Source,
    encoding: Encoding,
) -> Result<impl Iterator<Item = Result<Board, ReadError>> + Send + use<>, ReadError> {
    let name = source.name();
    let boards = boards_in(source.open()?, encoding).map_err(|error| error.in_source(&name))?;
    Ok(boards.map(move |board| board.map_err(|error| error.in_source(&name))))
}

/// The board of a source that holds exactly one.
pub(crate) fn read_board(source: &Source, encoding: Encoding) -> Result<Board, ReadError> {
    read_board_from(source, source.open()?, encoding)
}

/// As [`read_board`], from bytes that the caller has opened.
pub(crate) fn read_board_from(
    source: &Source,
    bytes: Box<dyn Read + Send>,
    encoding: Encoding,
) -> Result<Board, ReadError> {
    let board = boards_in(bytes, encoding).and_then(|boards| only(boards, "board"));
    board.map_err(|error| error.in_source(source.name()))
}

pub(in crate::format) fn boards_in(
    bytes: impl Read + Send + 'static,
    encoding: Encoding,
) -> Result<Boards, ReadError> {
    let (mut text, mut sample) = (decoded(bytes, encoding).map_err(ReadError::new)?, Vec::new());
    text.by_ref().take(SAMPLE).read_to_end(&mut sample).map_err(ReadError::new)?;
    let sample = Cursor::new(sample);
    let cells = |boards: Boards| boards.flatten().map(|board| board.size().pow(2)).sum::<usize>();
    let mut bare = BareBoards::new(sample.clone())?;
    let lacks_header =
        bare.lines.upcoming(1).iter().any(|line| matches!(width(line), 1 | 3..=MAX_SIZE));
    let (in_games, in_bare) = (cells(of_games(sample.clone())?), cells(Box::new(bare)));
    if in_bare > in_games || in_games == 0 && lacks_header {
        return Ok(Box::new(BareBoards::new(sample.chain(text))?));
    }
    of_games(sample.chain(text))
}

fn of_games(text: impl Read + Send + 'static) -> Result<Boards, ReadError> {
    let games = Entries::new(text, Some(UTF_8))?.map(|entry| entry.game);
    Ok(Box::new(games.map(|game| game.map(|game| game.board().clone()))))
}

struct BareBoards {
    lines: Lines,
    /// The least step in line number from row to row so far. A greater one parts two boards.
    spacing: u64,
    errors_in_a_row: usize,
}

impl BareBoards {
    fn new(text: impl Read + Send + 'static) -> Result<Self, ReadError> {
        let mut lines = Lines::new(text, Some(UTF_8))?;
        lines.keeps = Some(is_data);
        Ok(Self { lines, spacing: u64::MAX, errors_in_a_row: 0 })
    }

    /// Takes the rows of a board, however broken it is, after those that it has.
    fn take_rows(&mut self, mut rows: Vec<Line>, size: usize) -> Vec<Line> {
        let has_header = rows.is_empty();
        while rows.len() <= 2 * MAX_SIZE
            && let [next, below @ ..] = self.lines.upcoming(3)
            && (width(next) == size || !is_header(next, below, false))
        {
            let step = rows.last().map(|last| next.number - last.number);
            let is_apart = step.is_some_and(|step| step > self.spacing);
            // A full board has a row too many if no other board can start with the next one.
            let is_last =
                below.first().is_none_or(|after| after.number - next.number > self.spacing);
            let is_extra = size > 2 && !is_apart && (has_header || is_last);
            let belongs = if rows.len() < size { has_header || !is_apart } else { is_extra };
            if !belongs {
                break;
            }
            self.spacing = self.spacing.min(step.unwrap_or(u64::MAX));
            rows.extend(self.lines.next());
        }
        rows
    }

    fn take_board(&mut self, first: Line) -> Result<Board, ReadError> {
        let has_header = is_header(&first, self.lines.upcoming(2), self.spacing == u64::MAX);
        let size = match has_header {
            true => header_number(&first, first.content()[0], "size", MAX_SIZE),
            false => Ok(width(&first)),
        };
        let number = first.number;
        let (header, rows) = if has_header { (Some(first), vec![]) } else { (None, vec![first]) };
        let rows = self.take_rows(rows, *size.as_ref().unwrap_or(&usize::MAX));
        let mut draft = Draft::of_size(size?).map_err(|error| error.on_line(number))?;
        let size = draft.board.size();
        for row in &rows {
            if !draft.wants_row() {
                return Err(row.error(&[], format!("the board has more than {size} rows")));
            } else if let Some(word) =
                row.content().iter().take(size).find(|cell| !cell.is_number())
            {
                return Err(row.not_a_number(word));
            }
            draft.push(row, &row.cells(size))?;
        }
        match rows.last().or(header.as_ref()) {
            Some(last) if draft.wants_row() => Err(last.error(&[], draft.shortfall())),
            _ => Ok(draft.board),
        }
    }
}

impl Iterator for BareBoards {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(first) = self.lines.next() else { return self.lines.failure.take().map(Err) };
        if self.errors_in_a_row == MOST_ERRORS_IN_A_ROW {
            self.lines.give_up(&first);
            return self.next();
        }
        self.lines.gap = 0;
        let board = self.take_board(first);
        self.errors_in_a_row = if board.is_ok() { 0 } else { self.errors_in_a_row + 1 };
        Some(board)
    }
}

/// Whether a line is `N` or `N K`, and no row of a board of size 1 or 2.
fn is_header(line: &Line, below: &[Line], is_first: bool) -> bool {
    match (line.numbers().first().and_then(Token::number), below) {
        _ if width(line) > 2 => false,
        // A lone number is a board of one cell only if it is all there is.
        _ if width(line) == 1 => !below.is_empty() || !is_first,
        (Some(2), [row, rest @ ..]) if width(row) == 2 => {
            rest.first().is_some_and(|next| next.number - row.number <= row.number - line.number)
        }
        (Some(size @ 0..=2), _) => below.first().is_some_and(|row| width(row) as i64 == size),
        _ => true,
    }
}

/// Whether a line is a header or a row, even one with a misprint, and not a note.
fn is_data(line: &Line) -> bool {
    let numbers = line.content().iter().filter(|token| token.is_number()).count();
    let is_plain = line.is_bare() || line.numbers().len() > 1 && !line.has_label();
    line.margin != Margin::Comment
        && numbers > 0
        && (is_plain || numbers > 1 && numbers + 1 == line.content().len())
}

/// How many cells a line has if it is a row, which may be one word, like `0120`.
fn width(line: &Line) -> usize {
    match line.content() {
        [word] if line.text_of(word).len() > 2 || line.text_of(word).starts_with('0') => {
            word.end - word.start
        }
        cells => cells.iter().rposition(Token::is_number).map_or(0, |last| last + 1),
    }
}
