//! Random games that can be rebuilt from a seed and an index.
//!
//! Users store seeds, so every draw here, and their order, is frozen (see `docs/formats.md`).

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::{Board, Colour, Direction, Game, GameError, MAX_PIECES, MAX_SIZE, Piece, Share};

/// A random stream that is the same on every machine.
#[derive(Clone, Debug)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream named by these numbers, such as a seed and an index.
    pub(crate) fn new(key: &[u64]) -> Self {
        let mix = |mixed: u64, &part: &u64| SplitMix64::seed_from_u64(mixed ^ part).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(key.iter().fold(0, mix)))
    }

    pub(crate) fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, with a bias under `bound / 2^64`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn within(&mut self, range: &RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

/// An endless, numbered supply of random games, the same on every machine.
///
/// Each cell is red or blue with the given chances. Pieces start on distinct cells, blue ones
/// too, facing any way.
///
/// ```
/// use stackloop::RandomGames;
///
/// let games = RandomGames::new(4..=12, 4..=10, 0.2, 0.1, 7)?;
/// assert_eq!(games.game(1_000_000), games.game(1_000_000));
/// assert_ne!(games.game(1), games.game(2));
/// # Ok::<(), stackloop::RandomGamesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RandomGames {
    pub(crate) sizes: RangeInclusive<usize>,
    pub(crate) pieces: RangeInclusive<usize>,
    pub(crate) red: Share,
    pub(crate) blue: Share,
    pub(crate) seed: u64,
    /// The board of every game, if only the pieces are drawn. `red` and `blue` are then its own.
    pub(crate) board: Option<Arc<Board>>,
}

/// Why no games can be drawn with some parameters.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RandomGamesError {
    /// A size or a piece count is past the limits.
    #[error(transparent)]
    Limit(#[from] GameError),
    /// A range runs backwards.
    #[error("the range {0}..{1} is empty")]
    EmptyRange(usize, usize),
    /// The most pieces do not fit on the smallest board.
    #[error("{pieces} pieces do not fit on distinct cells of a {size}×{size} board")]
    Crowded {
        /// The smallest size.
        size: usize,
        /// The largest piece count.
        pieces: usize,
    },
    /// A share is negative, or the two add up to more than 1.
    #[error("red {red} and blue {blue} are not shares that add up to 1 or less")]
    Shares {
        /// The share of red cells.
        red: f64,
        /// The share of blue cells.
        blue: f64,
    },
}

impl RandomGames {
    /// Games whose size and piece count are drawn evenly from the ranges. The shares `red` and
    /// `blue` are rounded to millionths.
    ///
    /// # Errors
    /// If some combination of the parameters is impossible or past the limits.
    pub fn new(
        sizes: RangeInclusive<usize>,
        pieces: RangeInclusive<usize>,
        red: f64,
        blue: f64,
        seed: u64,
    ) -> Result<Self, RandomGamesError> {
        check_range(&sizes, MAX_SIZE, GameError::Size)?;
        check_range(&pieces, MAX_PIECES, GameError::PieceCount)?;
        if *pieces.end() > sizes.start().pow(2) {
            return Err(RandomGamesError::Crowded { size: *sizes.start(), pieces: *pieces.end() });
        }
        let (red, blue) = Share::from_f64(red)
            .zip(Share::from_f64(blue))
            .filter(|(red, blue)| red.millionths() + blue.millionths() <= Share::WHOLE)
            .ok_or(RandomGamesError::Shares { red, blue })?;
        Ok(Self { sizes, pieces, red, blue, seed, board: None })
    }

    /// Games that all have this board, so that only the pieces are drawn.
    ///
    /// # Errors
    /// If some piece count is past the limits, or does not fit the board.
    pub fn on_board(
        board: Board,
        pieces: RangeInclusive<usize>,
        seed: u64,
    ) -> Result<Self, RandomGamesError> {
        let size = board.size();
        let [red, blue] = [Colour::Red, Colour::Blue]
            .map(|colour| Share::rounded(board.count(colour) as f64 / size.pow(2) as f64));
        Ok(Self {
            red,
            blue,
            board: Some(board.into()),
            ..Self::new(size..=size, pieces, 0.0, 0.0, seed)?
        })
    }

    /// The game with this index. The commands count from 1.
    pub fn game(&self, index: u64) -> Game {
        let mut shape = Rng::new(&[self.seed, index]);
        let (size, count) = (shape.within(&self.sizes), shape.within(&self.pieces));
        let (red, blue) = (u64::from(self.red.millionths()), u64::from(self.blue.millionths()));
        // The parameters are part of the key, so that the points of a sweep are independent.
        let parameters = (size as u64) << 56 | (count as u64) << 48 | red << 24 | blue;
        let mut rng = Rng::new(&[self.seed, index, parameters]);

        let board = match &self.board {
            Some(board) => Board::clone(board),
            None => draw_board(size, red, blue, &mut rng),
        };

        let mut taken = [false; 256];
        let mut pieces = [Piece { row: 1, column: 1, direction: Direction::Right }; MAX_PIECES];
        for piece in &mut pieces[..count] {
            loop {
                (piece.row, piece.column) = (rng.below(size) + 1, rng.below(size) + 1);
                let cell = usize::from(Board::cell(piece.row, piece.column));
                if !std::mem::replace(&mut taken[cell], true) {
                    break;
                }
            }
            piece.direction = rng.pick(&Direction::ALL);
        }
        Game::new(board, &pieces[..count]).expect("the pieces are on distinct cells")
    }
}

/// The chances are in millionths.
#[inline]
fn draw_board(size: usize, red: u64, blue: u64, rng: &mut Rng) -> Board {
    let threshold = |millionths: u64| (millionths << 32) / u64::from(Share::WHOLE);
    let (blue_below, coloured_below) = (threshold(blue), threshold(red + blue));
    let colour = |draw: u64| u8::from(draw < blue_below) + u8::from(draw < coloured_below);
    let mut board = Board::all_blue(size).expect("the sizes were checked");
    for row in 1..=size {
        for pair in board.row_mut(row).chunks_mut(2) {
            let draws = rng.next_u64();
            pair[0] = colour(draws & 0xffff_ffff);
            if let Some(second) = pair.get_mut(1) {
                *second = colour(draws >> 32);
            }
        }
    }

    board
}

fn check_range(
    range: &RangeInclusive<usize>,
    limit: usize,
    past_limit: fn(usize) -> GameError,
) -> Result<(), RandomGamesError> {
    let (&first, &last) = (range.start(), range.end());
    match [first, last].into_iter().find(|end| !(1..=limit).contains(end)) {
        Some(end) => Err(past_limit(end).into()),
        None if first > last => Err(RandomGamesError::EmptyRange(first, last)),
        None => Ok(()),
    }
}
