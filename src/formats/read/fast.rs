//! The fast path: a game as a program prints it, read straight off the buffer.
//!
//! It only ever accepts. On anything odd it gives up, and the general path reads the same bytes.

use std::hint::select_unpredictable;

use crate::engine::game::{Board, Direction, Game, Piece};

/// With this much text in the buffer, no game is missed for lying across the end of it.
pub(super) const WINDOW: usize = 1024;
/// Beyond these, the general path counts blank lines towards its limit.
const MOST_BLANK_LINES: usize = 8;

/// How much of the text some games took.
#[derive(Default)]
pub(super) struct Extent {
    pub(super) bytes: usize,
    pub(super) lines: usize,
    /// Whether the last game was a code, and not in the judge's format.
    pub(super) ends_in_code: bool,
}

/// Reads a game in the judge's format, or a line that is a code, from the start of the text.
pub(super) fn game(text: &[u8]) -> Option<(Game, Extent)> {
    let mut games = Vec::new();
    let extent = push_game(text, &mut games)?;
    Some((games.pop()?, extent))
}

/// As [`game`], but adds the game to a list.
#[inline(always)]
fn push_game(text: &[u8], games: &mut Vec<Game>) -> Option<Extent> {
    // Rows are loaded many bytes at a time, so a text's last games need some padding after them.
    let mut padded;
    let text = if text.len() < WINDOW && starts_game(text) {
        padded = [0; 2 * WINDOW];
        padded[..text.len()].copy_from_slice(text);
        &padded
    } else {
        text
    };
    let (size, count, rest, is_code) = head(text)?;
    let rest = Game::push_filled(games, size, count, |board, pieces| {
        // With the size as a constant, a row compiles to a few vector instructions.
        macro_rules! by_size {
            ($($size:literal)*) => {
                match (size, is_code) {
                    $(($size, false) => rows::<$size>(rest, board),)*
                    $(($size, true) => code_rows::<$size>(rest, board),)*
                    _ => None,
                }
            };
        }
        let rest = by_size!(1 2 3 4 5 6 7 8 9 10 11 12 13 14)?;
        if is_code { code_pieces(rest, pieces) } else { piece_lines(rest, pieces) }
    })?;
    let lines = if is_code { 1 } else { 1 + size + count };
    Some(Extent { bytes: text.len() - rest.len(), lines, ends_in_code: is_code })
}

/// Adds the games that start the text to a list, up to `most` of them. It takes a game only if the
/// start of another follows it, since otherwise a note or a piece too many may.
pub(super) fn push_games(text: &[u8], games: &mut Vec<Game>, most: usize) -> Extent {
    let mut all = Extent::default();
    for _ in 0..most {
        let Some(extent) = push_game(&text[all.bytes..], games) else { break };
        let (mut rest, mut blank_lines) = (&text[all.bytes + extent.bytes..], 0);
        while blank_lines < MOST_BLANK_LINES
            && let Some(below) = line_end(rest)
        {
            (rest, blank_lines) = (below, blank_lines + 1);
        }
        if !starts_game(rest) {
            games.pop();
            break;
        }
        all.ends_in_code = extent.ends_in_code;
        all.bytes = text.len() - rest.len();
        all.lines += extent.lines + blank_lines;
    }
    all
}

/// Whether the text starts with a header or a code, so that it adds nothing to the game before.
#[inline]
pub(super) fn starts_game(text: &[u8]) -> bool {
    head(text).is_some()
}

/// The size, the piece count, the text after them, and whether they start a code.
#[inline(always)]
fn head(text: &[u8]) -> Option<(usize, usize, &[u8], bool)> {
    if let Some(text) = text.strip_prefix(b"n") {
        let (size, rest) = number(text)?;
        let (count, rest) = number(rest.strip_prefix(b"k")?)?;
        let rest = rest.strip_prefix(b"-")?;
        rest.first()?.is_ascii_alphanumeric().then_some((size, count, rest, true))
    } else {
        let (size, rest) = number(text)?;
        let (count, rest) = number(rest.strip_prefix(b" ")?)?;
        Some((size, count, line_end(rest)?, false))
    }
}

#[inline(always)]
fn number(text: &[u8]) -> Option<(usize, &[u8])> {
    match text {
        [b'1', ones @ b'0'..=b'9', rest @ ..] => Some((usize::from(10 + ones - b'0'), rest)),
        [ones @ b'1'..=b'9', rest @ ..] => Some((usize::from(ones - b'0'), rest)),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn line_end(text: &[u8]) -> Option<&[u8]> {
    line_break(text).or_else(|| line_break(text.strip_prefix(b" ")?))
}

#[inline(always)]
fn line_break(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))
}

fn rows<'a, const SIZE: usize>(mut text: &'a [u8], board: &mut Board) -> Option<&'a [u8]> {
    // Past this check the compiler knows the length of every row.
    assert!(board.size() == SIZE);
    // A cell and the space after it are one 16-bit lane, which is the colour once `0 ` is taken
    // out of it. The mask hides the line's end after the last cell, and all that follows.
    let used: [u16; 16] = std::array::from_fn(|lane| match lane + 1 {
        column if column < SIZE => 0xffff,
        column if column == SIZE => 0x00ff,
        _ => 0,
    });
    let mut excess = [0_u16; 16];
    for row in 0..SIZE {
        let pairs = text.first_chunk::<32>()?.as_chunks().0;
        let mut colours = [0; 16];
        for lane in 0..16 {
            let colour =
                (u16::from_le_bytes(pairs[lane]) ^ u16::from_le_bytes(*b"0 ")) & used[lane];
            excess[lane] |= colour.saturating_sub(2);
            colours[lane] = colour as u8;
        }
        board.row_mut(row + 1)[..SIZE].copy_from_slice(&colours[..SIZE]);
        text = line_end(&text[2 * SIZE - 1..])?;
    }
    (excess == [0; 16]).then_some(text)
}

#[inline(always)]
fn piece_lines<'a>(mut text: &'a [u8], pieces: &mut [Piece]) -> Option<&'a [u8]> {
    for piece in pieces {
        let line = u64::from_le_bytes(*text.first_chunk::<16>()?.first_chunk()?);
        // Digits and spaces have bit 5 set, and line ends do not. Finding the end in this way
        // lets the processor start on the next line before this one is parsed.
        let end = (!line & 0x2020_2020_2020_2020).trailing_zeros() as usize / 8;
        let len;
        (*piece, len) = piece_line(line)?;
        if end != len + usize::from(text[len] == b' ') {
            return None;
        }
        text = line_break(&text[end..])?;
    }
    Some(text)
}

/// The piece that starts these eight bytes, and its length.
///
/// On a large board a processor cannot predict whether a row or a column has one digit or two,
/// and parsing them with branches makes all reading a fifth slower. So the bytes are shifted to
/// pad both to two digits, as in `rr cc d`, and then all seven are checked at once.
#[inline(always)]
fn piece_line(line: u64) -> Option<(Piece, usize)> {
    const ZERO: u64 = b'0' as u64;
    let short_row = (line >> 8) as u8 == b' ';
    let line = select_unpredictable(short_row, line << 8 | ZERO, line);
    let short_column = (line >> 32) as u8 == b' ';
    let padded = (line >> 24) << 32 | ZERO << 24 | line & 0xff_ffff;
    let line = select_unpredictable(short_column, padded, line);

    let digits = line ^ u64::from_le_bytes(*b"00 00 0\0");
    // The first mask leaves nothing if the spaces are spaces, the tens are 0 or 1, and the other
    // digits are below 16. Adding 6 to the ones sets their bit 4 if they are past 9.
    let spoiled =
        digits & 0x00f0_fff0_feff_f0fe | digits.wrapping_add(0x06_0000_0600) & 0x10_0000_1000;
    let [row_tens, row, _, column_tens, column, _, direction, _] =
        digits.to_le_bytes().map(usize::from);
    let direction = *Direction::ALL.get(direction.wrapping_sub(1)).filter(|_| spoiled == 0)?;
    let piece = Piece { row: 10 * row_tens + row, column: 10 * column_tens + column, direction };
    Some((piece, 7 - usize::from(short_row) - usize::from(short_column)))
}

/// For each byte, the three colours that it stands for in a code and its value; all ones if none.
const DIGITS: [[u8; 4]; 256] = {
    let mut digits = [[u8::MAX; 4]; 256];
    let mut value = 0;
    while value < 27 {
        let digit = if value < 10 { b'0' + value } else { b'a' + value - 10 };
        digits[digit as usize] = [value / 9, value / 3 % 3, value % 3, value];
        value += 1;
    }
    digits
};

const DIRECTIONS: [Option<Direction>; 256] = {
    let mut directions = [None; 256];
    directions[b'r' as usize] = Some(Direction::Right);
    directions[b'l' as usize] = Some(Direction::Left);
    directions[b'u' as usize] = Some(Direction::Up);
    directions[b'd' as usize] = Some(Direction::Down);
    directions
};

fn code_rows<'a, const SIZE: usize>(text: &'a [u8], board: &mut Board) -> Option<&'a [u8]> {
    assert!(board.size() == SIZE);
    let row_len = SIZE.div_ceil(3);
    let (rows, text) = text.split_at_checked(SIZE * row_len)?;
    let (mut values, mut padding) = (0, 0);
    for (row, digits) in rows.chunks_exact(row_len).enumerate() {
        for (cells, &digit) in board.row_mut(row + 1)[..SIZE].chunks_mut(3).zip(digits) {
            let [colours @ .., value] = &DIGITS[usize::from(digit)];
            let (used, unused) = colours.split_at(cells.len());
            cells.copy_from_slice(used);
            padding |= unused.iter().fold(0, |all, colour| all | colour);
            values |= value;
        }
    }
    text.strip_prefix(b"-").filter(|_| values != u8::MAX && padding == 0)
}

#[inline(always)]
fn code_pieces<'a>(text: &'a [u8], pieces: &mut [Piece]) -> Option<&'a [u8]> {
    let (starts, text) = text.split_at_checked(3 * pieces.len())?;
    for (piece, letters) in pieces.iter_mut().zip(starts.as_chunks().0) {
        let [row, column, letter] = letters.map(usize::from);
        let (row, column) = (DIGITS[row][3].into(), DIGITS[column][3].into());
        *piece = Piece { row, column, direction: DIRECTIONS[letter]? };
    }
    line_end(text)
}
