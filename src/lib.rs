//! Exact outcomes for the stacking board game of Baekjoon problems 17780 and 17837.
//!
//! A judge's solution plays 1000 turns and prints -1. This crate gives the turn on which a game
//! ends, however late, or a proof that it loops for ever, which a small checker confirms.
//!
//! ```
//! use stackloop::{Game, Outcome, Rules};
//!
//! let game: Game = "4 4
//!     0 0 0 0
//!     0 0 0 0
//!     0 0 0 0
//!     0 0 0 0
//!     1 1 1
//!     1 2 1
//!     1 3 1
//!     1 4 1".parse()?;
//! let verdict = stackloop::decide(&game, Rules::P17837);
//! assert_eq!(verdict.outcome(), Outcome::Ends { turn: 1 });
//!
//! let certificate = verdict.certificate(&game, Rules::P17837).expect("the game is decided");
//! certificate.verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Game`] is a [`Board`] with its [`Piece`]s. Parse one, build one, or draw [`RandomGames`].
//! - [`decide()`] settles a game. A [`Decider`] takes a budget and settles many at once.
//! - A [`Verdict`] holds the [`Outcome`] and makes a [`Certificate`].
//!
//! Jobs over many games take values and give values. They use all cores, and a [`Control`] gives
//! them callbacks for progress and stopping. Their results are serde types.
//!
//! - A [`GameReader`] reads files, folders and streams, and keeps each game's place and error.
//! - A [`Batch`] decides a stream of [`Games`] into [`Row`]s in order, or into a [`Tally`].
//! - A [`Sweep`] tallies random games over a grid. [`Proportion`] and [`Distribution`] sum up.
//! - A [`TableCensus`] decides every start on one small board. An [`EndingsCensus`] finds those
//!   that end on any board, and an [`AllBoardsCensus`] on all boards of a size up to 4. Each gives
//!   a [`Census`], and a [`SetCensus`] gives one for each board of a [`BoardSet`].
//! - A [`StartList`], a [`CycleList`] and a [`BoardList`] list what those count.
//! - [`Game::edits`] gives the games that are one change away, for a batch to decide.
//! - A [`Hunt`] searches for an extreme game.
//!
//! The default feature `cli` builds the command. The library needs none of it.

#[cfg(feature = "cli")]
mod cli;
mod engine;
mod formats;
mod jobs;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "trace")]
mod solutions;

pub use engine::check::{Certificate, ParseCertificateError, VerifyError};
pub use engine::decide::{
    Decider, Group, InstructionSet, Method, Outcome, Strategy, Verdict, decide,
};
pub use engine::game::{
    Board, Colour, Direction, Edit, Game, GameError, JUDGE_TURN_LIMIT, MAX_PIECES, MAX_SIZE,
    ParseRulesError, Piece, RandomGames, RandomGamesError, Rules, State,
};
pub use engine::histogram::Histogram;
pub use formats::ReadError;
pub use formats::tally::{Distribution, Proportion, Tally};
pub use jobs::batch::{
    Batch, GameEntry, GameReader, Games, Notice, Place, Row, Rows, Sweep, SweepError, SweepPoint,
};
pub use jobs::census::{
    AllBoardsCensus, Basin, BoardError, BoardList, CellCounts, Census, CensusError, CensusKind,
    ColourCounts, Cycle, CycleList, EndingStart, EndingsCensus, LayoutCounts, ListedBoard,
    LoopCounts, SetCensus, StartList, TableCensus, Witnesses,
};
pub use jobs::hunt::{Goal, Hunt, HuntError, HuntResult, ParseGoalError};
pub use jobs::{BoardEntry, BoardSet, BoardSetError, Control, JobError};

/// For this package's own command, page, Python package and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::{run_command, trace_lines};
    pub use crate::engine::decide::benchmarks::*;
    #[cfg(all(fuzzing, feature = "cli"))]
    pub use crate::report::fuzz::*;
    #[cfg(feature = "trace")]
    pub use crate::solutions::browser::*;
    #[cfg(fuzzing)]
    pub use crate::{engine::fuzz::*, formats::fuzz::*};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
