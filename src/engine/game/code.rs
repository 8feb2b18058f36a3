//! The one-line code of a game. Users store codes, so each keeps its meaning and its bytes.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::engine::game::{
    Board, Direction, ENDING_HEIGHT, Game, GameError, MAX_PIECES, MAX_SIZE, Piece, STRIDE,
};

const DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopq?????";
const CELLS_PER_DIGIT: usize = 3;
const LONGEST_ROW: usize = MAX_SIZE.div_ceil(CELLS_PER_DIGIT);
const LONGEST_CODE: usize = "n14k10---".len() + MAX_SIZE * LONGEST_ROW + 4 * MAX_PIECES;
/// A power of two, so that an index into the buffer, taken modulo this, needs no bounds check.
const CODE_BUFFER: usize = LONGEST_CODE.next_power_of_two();

/// Why some text is not a game code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub(crate) enum CodeError {
    #[error("a game code has three parts, like n2k1-00-11r")]
    Shape,
    #[error("the {part} part of the game code has {found} characters, not {expected}")]
    Length { part: &'static str, found: usize, expected: usize },
    #[error("row {0} of the game code has a character that stands for no colours")]
    Row(usize),
    #[error("piece {0} of the game code is not a row, a column and one of r, l, u, d")]
    Piece(usize),
    #[error("the height of piece {0} in the game code is not 0, 1 or 2")]
    Height(usize),
    #[error(transparent)]
    Game(#[from] GameError),
}

impl Game {
    /// The game as one word, which fits a CSV cell and a shell command and parses back.
    ///
    /// ```
    /// use stackloop::Game;
    ///
    /// let game: Game = "2 1  0 1  2 0  1 1 4".parse()?;
    /// assert_eq!(game.code(), "n2k1-3i-11d");
    /// assert_eq!(game.code().parse::<Game>()?, game);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn code(&self) -> String {
        let mut code = Vec::with_capacity(LONGEST_CODE);
        self.push_code(&mut code);
        String::from_utf8(code).expect("a code is ASCII")
    }

    /// Appends the code, which is ASCII.
    pub(crate) fn push_code(&self, out: &mut Vec<u8>) {
        let size = self.board().size();
        let (mut code, mut len) = ([0; CODE_BUFFER + LONGEST_ROW], 0);
        // Writing more bytes than are kept saves a branch on how many there are.
        let mut push = |bytes: &[u8], kept: usize| {
            code[len % CODE_BUFFER..][..bytes.len()].copy_from_slice(bytes);
            len += kept;
        };
        for (letter, number) in [(b'n', size), (b'k', self.piece_count())] {
            push(&[letter, b'1'], 1 + usize::from(number >= 10));
            push(&[DIGITS[number % 10]], 1);
        }
        push(b"-", 1);
        // Past the last column the board holds blue, and the code white.
        let columns = (1 << (8 * size)) - 1;
        for row in 0..size {
            let cells = self.board().numbers()[row * STRIDE..].first_chunk().expect("a row fits");
            // Every third byte becomes the value of the three cells that end there.
            let values =
                (u128::from_le_bytes(*cells) & columns).wrapping_mul(0x09_03_01).to_le_bytes();
            let digit = |at: usize| DIGITS[usize::from(values[at]) % DIGITS.len()];
            let digits = [digit(2), digit(5), digit(8), digit(11), digit(14)];
            push(&digits, size.div_ceil(CELLS_PER_DIGIT));
        }
        push(b"-", 1);
        for Piece { row, column, direction } in self.pieces() {
            push(&[DIGITS[row], DIGITS[column], direction.letter()], 3);
        }
        if !self.stacks_in_number_order() {
            push(b"-", 1);
            self.heights().for_each(|height| push(&[DIGITS[height]], 1));
        }
        out.extend_from_slice(&code[..len]);
    }

    pub(crate) fn from_code(code: &str) -> Result<Self, CodeError> {
        let (size, count, rest) = split_head(code).ok_or(CodeError::Shape)?;
        let (rows, starts) = rest.split_once('-').ok_or(CodeError::Shape)?;
        let (starts, heights) = match starts.split_once('-') {
            Some((starts, heights)) => (starts, Some(heights)),
            None => (starts, None),
        };
        let mut board = Board::all_blue(size)?;
        if !(1..=MAX_PIECES).contains(&count) {
            return Err(GameError::PieceCount(count).into());
        }
        let row_len = size.div_ceil(CELLS_PER_DIGIT);
        check_length("board", rows, size * row_len)?;
        check_length("piece", starts, 3 * count)?;
        for (row, digits) in (1..=size).zip(rows.as_bytes().chunks(row_len)) {
            decode_row(digits, board.row_mut(row)).ok_or(CodeError::Row(row))?;
        }
        let mut pieces = [Piece { row: 1, column: 1, direction: Direction::Right }; MAX_PIECES];
        for (index, letters) in starts.as_bytes().as_chunks().0.iter().enumerate().take(count) {
            let piece = decode_piece(letters.map(|letter| letter.to_ascii_lowercase()));
            pieces[index] = piece.ok_or(CodeError::Piece(index + 1))?;
        }
        let game = Self::new(board, &pieces[..count])?;
        let Some(heights) = heights else { return Ok(game) };
        check_length("height", heights, count)?;
        let heights = (1..)
            .zip(heights.chars())
            .map(|(number, digit)| decode_height(digit).ok_or(CodeError::Height(number)))
            .collect::<Result<Vec<usize>, CodeError>>()?;
        Ok(game.with_heights(&heights)?)
    }
}

fn check_length(part: &'static str, text: &str, expected: usize) -> Result<(), CodeError> {
    match text.chars().count() {
        found if found == expected => Ok(()),
        found => Err(CodeError::Length { part, found, expected }),
    }
}

/// Whether a word starts like a game code, so that it is one or else a damaged one.
pub(crate) fn looks_like_code(word: &str) -> bool {
    split_head(word).is_some()
}

/// Whether a word is the head of a code, like `n12k10`, and no more.
pub(crate) fn is_code_head(word: &str) -> bool {
    let numbers = word.strip_prefix(['n', 'N']).and_then(|head| head.split_once(['k', 'K']));
    numbers.is_some_and(|(size, count)| size.parse::<u8>().and(count.parse::<u8>()).is_ok())
}

/// Whether a word ends in at least this many pieces of a code, with or without their heights.
pub(crate) fn ends_like_code(word: &str, fewest: usize) -> bool {
    let is_heights = |part: &&str| part.chars().all(|digit| decode_height(digit).is_some());
    let mut parts = word.rsplit(|c: char| !c.is_alphanumeric()).peekable();
    parts.next_if(|part| !part.is_empty() && is_heights(part));
    let (pieces, rest) = parts.next().unwrap_or_default().as_bytes().as_chunks();
    let is_place = |place| (1..=MAX_SIZE).contains(&place);
    let is_piece =
        |&letters| decode_piece(letters).is_some_and(|at| is_place(at.row) && is_place(at.column));
    pieces.len() >= fewest && rest.is_empty() && pieces.iter().all(is_piece)
}

/// Splits `n12k10-REST` into 12, 10 and `REST`.
fn split_head(code: &str) -> Option<(usize, usize, &str)> {
    let (head, rest) = code.strip_prefix(['n', 'N'])?.split_once('-')?;
    let (size, count) = head.split_once(['k', 'K'])?;
    let number = |text: &str| text.parse().ok().filter(|_| !text.starts_with('+'));
    Some((number(size)?, number(count)?, rest))
}

fn digit_value(digit: u8) -> Option<u8> {
    // A table has no branch on whether it is a letter, which a board's digits make unpredictable.
    const VALUES: [Option<u8>; 256] = {
        let (mut values, mut value) = ([None; 256], 0);
        while value < 27 {
            values[DIGITS[value] as usize] = Some(value as u8);
            values[DIGITS[value].to_ascii_uppercase() as usize] = Some(value as u8);
            value += 1;
        }
        values
    };
    VALUES[usize::from(digit)]
}

fn decode_row(digits: &[u8], row: &mut [u8]) -> Option<()> {
    let mut colours = [[0; CELLS_PER_DIGIT]; LONGEST_ROW];
    for (cells, &digit) in colours.iter_mut().zip(digits) {
        let value = digit_value(digit)?;
        *cells = [value / 9, value / 3 % 3, value % 3];
    }
    let (used, padding) = colours.as_flattened().split_at(row.len());
    row.copy_from_slice(used);
    padding.iter().all(|&colour| colour == 0).then_some(())
}

fn decode_piece([row, column, letter]: [u8; 3]) -> Option<Piece> {
    Some(Piece {
        row: digit_value(row)?.into(),
        column: digit_value(column)?.into(),
        direction: Direction::ALL.into_iter().find(|direction| direction.letter() == letter)?,
    })
}

fn decode_height(digit: char) -> Option<usize> {
    digit.to_digit(u32::from(ENDING_HEIGHT) - 1).map(|height| height as usize)
}

impl Board {
    /// The board as one word that every command takes: the code of a game on it with one piece.
    pub fn code(&self) -> String {
        let piece = Piece { row: 1, column: 1, direction: Direction::Right };
        Game::new(self.clone(), &[piece]).expect("one piece fits any board").code()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({})", self.code())
    }
}

/// A game is stored as its code.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.code())
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_code(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A board is stored as its code.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.code())
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Game::deserialize(deserializer).map(|game| game.board().clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heights_are_written_only_where_a_stack_is_out_of_number_order() {
        let rewritten = |code| Game::from_code(code).unwrap().code();
        assert_eq!(rewritten("n2k3-00-11r22l11D-100"), "n2k3-00-11r22l11d-100");
        assert_eq!(rewritten("n2k3-00-11r22l11d-001"), "n2k3-00-11r22l11d");
    }

    #[test]
    fn heights_that_no_stack_can_have_are_refused() {
        let error = |heights| Game::from_code(&format!("n2k3-00-11r22l11d-{heights}")).unwrap_err();
        assert_eq!(error("000"), GameError::Height(3).into());
        assert_eq!(error("110"), GameError::Height(2).into());
        assert_eq!(error("200"), GameError::Height(1).into());
        assert_eq!(error("103"), CodeError::Height(3));
        for heights in ["", "10", "1000", "100-"] {
            assert!(matches!(error(heights), CodeError::Length { part: "height", .. }));
        }
    }
}
