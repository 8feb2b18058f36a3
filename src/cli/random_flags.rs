//! The flags that draw random boards and games.

use std::path::PathBuf;
use std::str::FromStr;

use super::ranges::Span;
use super::{Failure, flags, input};
use crate::engine::game::{RandomGames, Share};
use crate::formats::Encoding;

/// Which random boards to draw. A sweep takes lists of sizes and chances.
#[derive(clap::Args)]
pub(super) struct RandomBoards<Size: FlagValue = Span, Chance: FlagValue = Share> {
    /// The board size, or a range such as 4..12
    #[arg(long, short = 'n', value_name = "N", default_value = "12", value_parser = Size::read)]
    pub(super) size: Size,
    /// The chance that a cell is red: 0.25, 25% or 1/4
    #[arg(long, value_name = "P", default_value = "0.2", value_parser = Chance::read)]
    pub(super) red: Chance,
    /// The chance that a cell is blue
    #[arg(long, value_name = "P", default_value = "0.1", value_parser = Chance::read)]
    pub(super) blue: Chance,
    /// How many to draw
    #[arg(long, value_name = "C", default_value = "1", value_parser = flags::count)]
    pub(super) count: u64,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
}

/// What clap needs of a flag's value.
pub(super) trait FlagValue: Clone + Send + Sync + 'static {
    fn read(text: &str) -> Result<Self, String>;
}

impl<T: FromStr<Err: ToString> + Clone + Send + Sync + 'static> FlagValue for T {
    fn read(text: &str) -> Result<Self, String> {
        text.parse().map_err(|error: T::Err| error.to_string())
    }
}

impl RandomBoards {
    pub(super) fn games(&self, pieces: &Span, seed: u64) -> Result<RandomGames, Failure> {
        let (red, blue) = (self.red.to_f64(), self.blue.to_f64());
        Ok(RandomGames::new(self.size.0.clone(), pieces.0.clone(), red, blue, seed)?)
    }
}

/// Which random games to draw.
#[derive(clap::Args)]
pub(super) struct RandomFlags {
    #[command(flatten)]
    pub(super) boards: RandomBoards,
    /// The number of pieces, or a range such as 4..10
    #[arg(long, short = 'k', value_name = "K", default_value = "10")]
    pub(super) pieces: Span,
    /// Keep the board of this file or code, and draw only the pieces
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "red", "blue"])]
    pub(super) board: Option<PathBuf>,
}

impl RandomFlags {
    pub(super) fn games(&self, seed: u64, encoding: Encoding) -> Result<RandomGames, Failure> {
        let Some(file) = &self.board else { return self.boards.games(&self.pieces, seed) };
        let board = input::read_board(Some(file), encoding)?;
        Ok(RandomGames::on_board(board, self.pieces.0.clone(), seed)?)
    }
}
