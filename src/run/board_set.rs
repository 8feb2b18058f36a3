//! Many boards, from files or drawn at random.

use std::sync::Arc;

use super::checksum::Checksum;
use crate::format::{self, Encoding, ReadError, Source};
use crate::game::{Board, RandomGames};

/// A board, or what is wrong with it, and where it stands.
#[derive(Clone)]
pub(crate) struct BoardEntry {
    pub(super) source: Arc<str>,
    pub(super) index: u64,
    pub(crate) board: Result<Board, ReadError>,
}

impl BoardEntry {
    /// The boards of a source: those of its games, or those that it holds without pieces.
    pub(crate) fn all_in(source: &Source, encoding: Encoding) -> Vec<Self> {
        let name: Arc<str> = source.name().into();
        let entry = |(index, board)| Self { source: Arc::clone(&name), index, board };
        match format::read_boards(source, encoding) {
            Ok(boards) => (1..).zip(boards).map(entry).collect(),
            Err(error) => vec![entry((1, Err(error)))],
        }
    }
}

/// The boards to count.
pub(crate) enum BoardSet {
    Read(Vec<BoardEntry>),
    Random { games: RandomGames, count: u64 },
}

impl BoardSet {
    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Read(entries) => entries.len() as u64,
            Self::Random { count, .. } => *count,
        }
    }

    /// Whether some board that was read passes this test.
    pub(crate) fn any(&self, test: impl Fn(&Board) -> bool) -> bool {
        matches!(self, Self::Read(entries) if entries.iter().flat_map(|entry| &entry.board).any(test))
    }

    /// Tells this set from any other.
    pub(crate) fn identity(&self) -> String {
        match self {
            Self::Read(entries) => {
                let mut checksum = Checksum::default();
                for BoardEntry { source, index, board } in entries {
                    checksum.add(format!("{source},{index},").as_bytes());
                    checksum.add(board.as_ref().map_or(b"error", |board| board.numbers()));
                }
                format!("{} read ({checksum})", entries.len())
            }
            Self::Random { games: RandomGames { sizes, red, blue, .. }, count } => {
                format!(
                    "{count} of size {}..{}, red {red}, blue {blue}",
                    sizes.start(),
                    sizes.end()
                )
            }
        }
    }

    pub(super) fn get(&self, position: u64) -> BoardEntry {
        match self {
            Self::Read(entries) => entries[position as usize].clone(),
            Self::Random { games, .. } => {
                let (source, index) = (format!("random:{}", games.seed).into(), position + 1);
                BoardEntry { source, index, board: Ok(games.game(index).board().clone()) }
            }
        }
    }
}
