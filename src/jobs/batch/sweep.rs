//! Tallies of random games over a grid of parameters.

use serde::{Deserialize, Serialize};

use super::decide::Batch;
use super::games::Games;
use super::rows::Rows;
use crate::engine::game::{Board, RandomGames, RandomGamesError, Rules};
use crate::formats::tally::{MAX_GAMES, Tally};
use crate::jobs::{Control, JobError};

const MAX_POINTS: u64 = 1_000_000;

/// Random games at every combination of some sizes, piece counts and chances of red and blue.
///
/// ```
/// use stackloop::{Batch, Control, Rules, Sweep};
///
/// let sweep = Sweep::new(&[4, 5], &[4], &[0.2], &[0.0, 0.5], 1000, 7)?;
/// let points = sweep.run(&Batch::new(&[Rules::P17837]), &Control::new())?;
/// assert_eq!((points.len(), points[1].size, points[1].blue), (4, 4, 0.5));
/// assert!(points[0].tally.ends() > points[1].tally.ends());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    points: Vec<RandomGames>,
    count: u64,
}

/// The tally of one point of a [`Sweep`] under one rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The size of the boards.
    pub size: usize,
    /// The number of pieces.
    pub pieces: usize,
    /// The chance that a cell is red, or on a fixed board, its share of red cells.
    pub red: f64,
    /// The chance that a cell is blue, or on a fixed board, its share of blue cells.
    pub blue: f64,
    /// The rule set.
    pub rules: Rules,
    /// What became of the games.
    pub tally: Tally,
}

/// Why a grid cannot be swept.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// No game can be drawn at some point.
    #[error(transparent)]
    Impossible(#[from] RandomGamesError),
    /// There are too many points or games.
    #[error("a sweep has at most {MAX_POINTS} settings and 10^18 games")]
    TooLarge,
}

impl Sweep {
    /// Games 1 to `count` of a seed, at each point. Blue changes fastest, and size slowest.
    ///
    /// # Errors
    /// If a point is impossible, or there are over a million points or 10^18 games.
    pub fn new(
        sizes: &[usize],
        pieces: &[usize],
        reds: &[f64],
        blues: &[f64],
        count: u64,
        seed: u64,
    ) -> Result<Self, SweepError> {
        let mut sweep =
            Self::with_room(&[sizes.len(), pieces.len(), reds.len(), blues.len()], count)?;
        for &size in sizes {
            for &pieces in pieces {
                for &red in reds {
                    for &blue in blues {
                        sweep.points.push(RandomGames::new(
                            size..=size,
                            pieces..=pieces,
                            red,
                            blue,
                            seed,
                        )?);
                    }
                }
            }
        }
        Ok(sweep)
    }

    /// Random starts on each of several boards, with a point for each board and number of pieces.
    ///
    /// ```
    /// use stackloop::{Batch, Board, Control, Rules, Sweep};
    ///
    /// let boards: [Board; 2] = ["n3k1-000-11r".parse()?, "n3k1-3ai-11r".parse()?];
    /// let sweep = Sweep::on_boards(&boards, &[4, 5], 100, 7)?;
    /// let points = sweep.run(&Batch::new(&[Rules::P17837]), &Control::new())?;
    /// assert_eq!((points.len(), points[2].pieces, points[1].red), (4, 4, 0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn on_boards(
        boards: &[Board],
        pieces: &[usize],
        count: u64,
        seed: u64,
    ) -> Result<Self, SweepError> {
        let mut sweep = Self::with_room(&[boards.len(), pieces.len()], count)?;
        for board in boards {
            for &pieces in pieces {
                sweep.points.push(RandomGames::on_board(board.clone(), pieces..=pieces, seed)?);
            }
        }
        Ok(sweep)
    }

    fn with_room(values: &[usize], count: u64) -> Result<Self, SweepError> {
        let points = values.iter().fold(1, |points: u64, &more| points.saturating_mul(more as u64));
        if points > MAX_POINTS || points.saturating_mul(count) > MAX_GAMES {
            return Err(SweepError::TooLarge);
        }
        Ok(Self { points: Vec::with_capacity(points as usize), count })
    }

    /// The random games of each point, in order.
    pub fn points(&self) -> &[RandomGames] {
        &self.points
    }

    /// How many games each point has.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// A tally for each point and each of the batch's rule sets, which play the same games.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn run(&self, batch: &Batch, control: &Control<'_>) -> Result<Vec<SweepPoint>, JobError> {
        let mut points = Vec::new();
        for supply in &self.points {
            points.extend(batch.rules.iter().map(|&rules| SweepPoint {
                size: *supply.sizes.start(),
                pieces: *supply.pieces.start(),
                red: supply.red.to_f64(),
                blue: supply.blue.to_f64(),
                rules,
                tally: Tally::default(),
            }));
        }
        let streams =
            self.points.iter().map(|supply| Games::random(supply.clone(), 1..=self.count));
        let mut done = 0;
        let convert = |rows: &Rows| (rows.places().len() as u64, rows.tallies());
        batch.stream(Games::chain(streams), control, convert, |(games, tallies)| {
            let first = (done / self.count) as usize * batch.rules.len();
            points[first..]
                .iter_mut()
                .zip(&tallies)
                .for_each(|(point, more)| point.tally.merge(more));
            done += games;
            Ok::<(), JobError>(())
        })?;
        Ok(points)
    }
}
