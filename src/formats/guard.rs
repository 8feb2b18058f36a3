//! Searches the text that the reader skipped for anything that could be a game or a board, so that
//! none is dropped in silence. It goes by the digits alone, whatever language or format holds them.

use std::collections::HashMap;
use std::ops::Range;

use super::cause::{Cause, Hint};
use super::error::ReadError;
use crate::engine::game::{Game, MAX_PIECES, MAX_SIZE};

/// A smaller board cannot be told from the numbers of any program.
const SMALLEST_SIZE: usize = 3;
/// This many cells are a board, however they are cut into rows.
const MANY_CELLS: usize = 16;
/// This many numbers that spell a game are no accident, however small its board.
const MANY_NUMBERS: usize = 12;
/// The most bytes between two numbers of a game, and between two rows of a board.
const NUMBER_GAP: usize = 48;
const ROW_GAP: usize = 200;
/// ASCII's own substitute for a character that is invalid.
const UNDECODED: char = '\x1a';

/// An error for each possible board in a text that starts on this line.
pub(super) fn possible_boards(text: &str, first_line: u64) -> Vec<ReadError> {
    let plain = simplified(text);
    let searches = [boards_of_rows, spelled_games, codes, json_lists, undecoded_rows];
    let mut spans = searches.map(|search| search(&plain)).concat();
    spans.sort_by_key(|span| span.start);
    let mut spans = spans.into_iter().peekable();
    // Finds that share a line are one error.
    let (mut errors, mut line_start, mut found_up_to) = (Vec::new(), 0, 0);
    for ((line, plain_line), number) in text.split('\n').zip(plain.split('\n')).zip(first_line..) {
        let (was_in_find, line_end) = (found_up_to > line_start, line_start + plain_line.len() + 1);
        while let Some(span) = spans.next_if(|span| span.start < line_end) {
            found_up_to = found_up_to.max(span.end);
        }
        let error = |cause| ReadError::new(cause).on_line(number).showing(line, 0..line.len());
        if found_up_to > line_start && !was_in_find {
            errors.push(error(Cause::UnreadBoard).hinting(Hint::Forms));
        } else if !line.is_ascii() && is_garbled(line) {
            errors.push(error(Cause::Garbled).hinting(Hint::MixedEncodings));
        }
        line_start = line_end;
    }
    errors
}

/// The text in ASCII, with plain digits for full-width ones, and without a terminal's colours.
fn simplified(text: &str) -> String {
    let shown = text.split_inclusive("\x1b[").map(|piece| {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        rest.strip_prefix('m').unwrap_or(piece).trim_end_matches("\x1b[")
    });
    let plain = |character: char| match character {
        '０'..='９' => char::from(b'0' + (u32::from(character) - u32::from('０')) as u8),
        _ if character.is_ascii() => character,
        char::REPLACEMENT_CHARACTER => UNDECODED,
        _ => '?',
    };
    shown.flat_map(str::chars).map(plain).collect()
}

/// Whether a line is ASCII that was taken for UTF-16, which has two characters in each unit.
fn is_garbled(line: &str) -> bool {
    let is_in_games = |byte: &u8| {
        matches!(byte, b'0'..=b'9' | b'a'..=b'u') || b" \t\r\n,-\xc2\xa0".contains(byte)
    };
    let units: Vec<[u8; 2]> = line.encode_utf16().map(u16::to_le_bytes).collect();
    (units.split(|unit| !unit.iter().all(is_in_games)))
        .any(|run| run.len() >= 5 && run.as_flattened().iter().any(|&byte| byte < b'0'))
}

/// Three or more of 0, 1 and 2, with the same text between each two.
struct DigitRow<'a> {
    span: Range<usize>,
    width: usize,
    separator: &'a str,
    /// Whether it is all of its list, unlike the zeros of `0, 0, 0, -1`.
    is_whole: bool,
}

fn row_at(text: &str, start: usize) -> Option<DigitRow<'_>> {
    let is_colour = |at: usize| matches!(text.as_bytes().get(at), Some(b'0'..=b'2'));
    let can_start = |at: usize| is_colour(at) && !text[..=at].ends_with("-1");
    let separator_after = |cell: usize, step: usize| text.get(cell + 1..cell + step);
    let goes_on = |cell: usize, step: usize| {
        is_colour(cell + step) && separator_after(cell, step) == separator_after(start, step)
    };
    if !can_start(start) {
        return None;
    }
    let step =
        (1..=NUMBER_GAP).find(|&step| goes_on(start, step) && goes_on(start + step, step))?;
    if start.checked_sub(step).is_some_and(|cell| can_start(cell) && goes_on(cell, step)) {
        return None;
    }
    let cells = (start..).step_by(step).take(MAX_SIZE.pow(2));
    let width = 1 + cells.take_while(|&cell| goes_on(cell, step)).count();
    let (end, separator) = (start + (width - 1) * step + 1, separator_after(start, step)?);
    let (before, row, after) = (&text[..start], &text[start..end], &text[end..]);
    let is_digit = |character: char| character.is_ascii_digit();
    let before = before.strip_suffix(separator).unwrap_or(before);
    let after = after.strip_prefix(separator).unwrap_or(after);
    let is_whole =
        !before.ends_with(is_digit) && !after.trim_start_matches('-').starts_with(is_digit);
    let is_one_line_repeated =
        width > MAX_SIZE && separator.contains('\n') && row.starts_with(&row[step..]);
    (!is_one_line_repeated).then_some(DigitRow { span: start..end, width, separator, is_whole })
}

fn boards_of_rows(text: &str) -> Vec<Range<usize>> {
    let mut by_separator: HashMap<&str, Vec<DigitRow>> = HashMap::new();
    for row in (0..text.len()).filter_map(|start| row_at(text, start)) {
        by_separator.entry(row.separator).or_default().push(row);
    }
    let is_near = |above: &DigitRow, below: &DigitRow| below.span.start <= above.span.end + ROW_GAP;
    let mut boards = Vec::new();
    for mut rows in by_separator.values().flat_map(|rows| rows.chunk_by(is_near)) {
        while let Some(size) = rows.iter().take(SMALLEST_SIZE).map(|row| row.width).max() {
            // So long a row is a whole board.
            let height = if rows[0].width >= MANY_CELLS { 1 } else { size.min(rows.len()) };
            let is_found = is_board(&rows[..height], text);
            boards.extend(is_found.then(|| rows[0].span.start..rows[height - 1].span.end));
            rows = &rows[if is_found { height } else { 1 }..];
        }
    }
    boards
}

fn is_board(rows: &[DigitRow], text: &str) -> bool {
    let DigitRow { width, separator, .. } = rows[0];
    let alike = rows.iter().take_while(|row| row.is_whole && row.width == width).count();
    if separator.is_empty() {
        // Such rows may be numbers, like 1000 and 2020, so they must make a square.
        let is_square = alike >= width || width >= MANY_CELLS && width.isqrt().pow(2) == width;
        let is_usual = |row: &DigitRow| matches!(&text[row.span.start..][..2], "10" | "20");
        let fewest = if rows.iter().all(is_usual) { MANY_CELLS + 1 } else { SMALLEST_SIZE.pow(2) };
        return is_square && alike * width >= fewest;
    }
    // Few cells count only in a plain list, as programs are full of `piece[0], piece[1], piece[2]`.
    let is_list = !separator.contains(char::is_alphabetic)
        && (alike > 1 || !separator.contains(|c: char| c == '\n' || c.is_ascii_digit()));
    is_list && alike * width >= SMALLEST_SIZE.pow(2)
        || width > SMALLEST_SIZE && rows.iter().map(|row| row.width).sum::<usize>() >= MANY_CELLS
}

/// Where the numbers, whatever stands between them, are a header, its board and its pieces.
fn spelled_games(text: &str) -> Vec<Range<usize>> {
    let offset = |number: &str| number.as_ptr().addr() - text.as_ptr().addr();
    let end = |number: &str| offset(number) + number.len();
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).collect();
    let mut games = Vec::new();
    for near in numbers.chunk_by(|left, right| offset(right) - end(left) <= NUMBER_GAP) {
        for first in 0..near.len() {
            if let Some((size, count)) = leading_game(&near[first..])
                && (size >= SMALLEST_SIZE || count >= MANY_NUMBERS || count == numbers.len())
            {
                games.push(offset(near[first])..end(near[first + count - 1]));
            }
        }
    }
    games
}

/// The size of the game that these numbers start with, and how many of them it takes.
fn leading_game(numbers: &[&str]) -> Option<(usize, usize)> {
    let up_to = |most: usize, at: usize| {
        numbers.get(at)?.parse().ok().filter(|number: &usize| (1..=most).contains(number))
    };
    let (size, pieces) = (up_to(MAX_SIZE, 0)?, up_to(MAX_PIECES, 1)?);
    // A row may be one word, like `0120`.
    let digits = if numbers.get(2)?.len() == size { size } else { 1 };
    let board = numbers.get(2..2 + size * size / digits)?;
    let is_colours = |cells: &&str| cells.len() == digits && cells.bytes().all(|cell| cell <= b'2');
    let count = 2 + board.len() + 3 * pieces;
    let mut limits = [size, size, 4].into_iter().cycle().zip(2 + board.len()..count);
    (board.iter().all(is_colours) && limits.all(|(most, at)| up_to(most, at).is_some()))
        .then_some((size, count))
}

fn codes(text: &str) -> Vec<Range<usize>> {
    let words = text.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let mut end = 0;
    let spans = words.filter_map(|word| {
        end += word.len();
        let code = word.trim_matches(|c: char| !c.is_ascii_alphanumeric());
        (code.contains('-') && Game::from_code(code).is_ok()).then_some(end - word.len()..end)
    });
    spans.collect()
}

/// Where the `board` or the `pieces` of a game in JSON start, as they do in one that lacks its `{`.
fn json_lists(text: &str) -> Vec<Range<usize>> {
    let keys = ["\"board\"", "\"pieces\""].into_iter().flat_map(|key| text.match_indices(key));
    let spans = keys.filter_map(|(start, key)| {
        let value = text[start + key.len()..].trim_start().strip_prefix(':')?;
        let list = value.trim_start().strip_prefix('[')?.trim_start().strip_prefix('[')?;
        let len = list.find(|c: char| !c.is_ascii_digit() && !"[], \t\n".contains(c));
        list.trim_start()
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| start..text.len() - list.len() + len.unwrap_or(list.len()))
    });
    spans.collect()
}

/// The lines of four or more single characters that did not decode, as full-width digits become.
fn undecoded_rows(text: &str) -> Vec<Range<usize>> {
    let is_cell = |word: &str| word.len() <= 2 && word.starts_with(UNDECODED);
    let mut end = 0;
    let spans = text.split_inclusive('\n').filter_map(|line| {
        end += line.len();
        let mut words = line.split_whitespace();
        // The span reaches the next line, so that the rows of a board are one find.
        (words.clone().all(is_cell) && words.nth(3).is_some()).then_some(end - line.len()..end + 1)
    });
    spans.collect()
}
