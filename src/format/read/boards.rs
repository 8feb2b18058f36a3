//! The boards of a source: those of its games, or rows with no pieces under them.

use std::collections::VecDeque;
use std::io::{Cursor, Read};

use encoding_rs::UTF_8;

use super::draft::{Draft, header_number};
use super::entries::{Entries, MOST_ERRORS_IN_A_ROW, only, too_many_errors};
use super::line::{Line, Margin};
use super::lines::Lines;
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
    let bare = BareBoards::new(sample.clone())?;
    let lacks_header =
        bare.ahead.front().is_some_and(|line| matches!(width(line), 1 | 3..=MAX_SIZE));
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
    /// Once the lines have ended, this is the error that ended them, if any.
    lines: Result<Lines, Option<ReadError>>,
    /// The next three lines of numbers.
    ahead: VecDeque<Line>,
    /// The least step in line number from row to row so far. A greater one parts two boards.
    spacing: u64,
    errors_in_a_row: usize,
}

impl BareBoards {
    fn new(text: impl Read + Send + 'static) -> Result<Self, ReadError> {
        let lines = Ok(Lines::new(decoded(text, Some(UTF_8)).map_err(ReadError::new)?));
        let mut boards =
            Self { lines, ahead: VecDeque::new(), spacing: u64::MAX, errors_in_a_row: 0 };
        boards.take_line();
        Ok(boards)
    }

    fn take_line(&mut self) -> Option<Line> {
        let taken = self.ahead.pop_front();
        while self.ahead.len() < 3
            && let Ok(lines) = &mut self.lines
        {
            match lines.next() {
                Ok(Some(line)) if is_data(&line) => {
                    lines.gap = 0;
                    self.ahead.push_back(line);
                }
                Ok(Some(_)) => {}
                end => self.lines = Err(end.err()),
            }
        }
        taken
    }

    /// Whether the next line is `N` or `N K`, and no row of a board of size 1 or 2.
    fn is_at_header(&mut self) -> bool {
        let [first, rest @ ..] = &*self.ahead.make_contiguous() else { return false };
        match (first.numbers().first().and_then(Token::number), rest) {
            _ if width(first) > 2 => false,
            // A lone number is a board of one cell only if it is all there is.
            _ if width(first) == 1 => !rest.is_empty() || self.spacing < u64::MAX,
            (Some(2), [row, rest @ ..]) if width(first) == 2 && width(row) == 2 => rest
                .first()
                .is_some_and(|next| next.number - row.number <= row.number - first.number),
            (Some(size @ 0..=2), _) => rest.first().is_some_and(|row| width(row) as i64 == size),
            _ => true,
        }
    }

    /// Takes all the lines of the next board, however broken it is.
    fn take_rows(&mut self, size: usize, has_header: bool) -> Vec<Line> {
        let mut rows = Vec::from_iter((!has_header).then(|| self.take_line()).flatten());
        while rows.len() <= 2 * MAX_SIZE
            && (self.ahead.front().map(width) == Some(size) || !self.is_at_header())
            && let Some(next) = self.ahead.front()
        {
            let step = rows.last().map(|last| next.number - last.number);
            let is_apart = step.is_some_and(|step| step > self.spacing);
            // A full board has a row too many if no other board can start with the next one.
            let is_last =
                self.ahead.get(1).is_none_or(|after| after.number - next.number > self.spacing);
            let is_extra = size > 2 && !is_apart && (has_header || is_last);
            let belongs = if rows.len() < size { has_header || !is_apart } else { is_extra };
            if !belongs {
                break;
            }
            self.spacing = self.spacing.min(step.unwrap_or(u64::MAX));
            rows.extend(self.take_line());
        }
        rows
    }

    fn take_board(&mut self) -> Result<Board, ReadError> {
        let number = self.ahead[0].number;
        let header = self.is_at_header().then(|| self.take_line()).flatten();
        let size = match &header {
            Some(line) => header_number(line, line.content()[0], "size", MAX_SIZE),
            None => Ok(width(&self.ahead[0])),
        };
        let rows = self.take_rows(*size.as_ref().unwrap_or(&usize::MAX), header.is_some());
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
        if self.errors_in_a_row == MOST_ERRORS_IN_A_ROW && !self.ahead.is_empty() {
            (self.lines, self.ahead) = (Err(Some(too_many_errors())), VecDeque::new());
        }
        if self.ahead.is_empty() {
            return self.lines.as_mut().err()?.take().map(Err);
        }
        let board = self.take_board();
        self.errors_in_a_row = if board.is_ok() { 0 } else { self.errors_in_a_row + 1 };
        Some(board)
    }
}

/// Whether a line is a header or a row, even one with a misprint, and not a note.
fn is_data(line: &Line) -> bool {
    let numbers = line.content().iter().filter(|token| token.is_number()).count();
    let is_plain = line.is_bare() || line.numbers().len() > 1 && line.label().is_empty();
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
