//! Many boards, from files or drawn at random.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::game::{Board, Game, RandomGames};
use crate::formats::{self, Encoding, Listing, ReadError, Source, Wanted};

/// Numbered boards for a job such as a [`SetCensus`](crate::SetCensus).
#[derive(Clone, Debug)]
pub struct BoardSet {
    members: Members,
    skipped: Vec<ReadError>,
}

#[derive(Clone, Debug)]
enum Members {
    Read(Vec<HeldBoard>),
    Random { games: RandomGames, count: u64 },
}

/// A compact [`BoardEntry`]. A [`Board`] takes 256 bytes at any size, so this holds only its code.
#[derive(Clone, Debug)]
struct HeldBoard {
    source: Arc<str>,
    index: u64,
    code: Result<Box<str>, ReadError>,
}

/// One board of a [`BoardSet`], or what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardEntry {
    /// The name of the file, or `random:SEED`.
    pub source: Arc<str>,
    /// Counts from 1 within the source, broken boards included.
    pub index: u64,
    /// The board, unless it is broken.
    pub board: Result<Board, ReadError>,
}

/// Why a set of boards cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardSetError {
    /// A path does not exist, or a folder holds no file of boards.
    #[error(transparent)]
    Path(#[from] ReadError),
    /// There are more than [`BoardSet::MOST_READ`] boards.
    #[error("there are more than a million boards, which is the most that one run reads")]
    TooMany,
}

impl BoardSet {
    /// The most boards that are read into one set, since all are held in memory.
    pub const MOST_READ: usize = 1_000_000;

    /// Reads files, folders and game codes: the boards of their games, or boards with no pieces.
    ///
    /// # Errors
    /// If a path does not exist, or there are too many boards. A broken board is only an entry.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, BoardSetError> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        if paths.is_empty() {
            return Self::read(&[], None);
        }
        let listing = Listing::new(&paths, Wanted::Boards, None)?;
        Ok(Self { skipped: listing.warnings, ..Self::read(&listing.sources, None)? })
    }

    pub(crate) fn read(sources: &[Source], encoding: Encoding) -> Result<Self, BoardSetError> {
        let mut held = Vec::new();
        for source in sources {
            let name: Arc<str> = source.name().into();
            let boards = formats::read_boards(source, encoding, sources.len() > 1);
            let unopened = boards.as_ref().err().cloned().map(Err);
            for (index, board) in (1..).zip(boards.into_iter().flatten().chain(unopened)) {
                if held.len() == Self::MOST_READ {
                    return Err(BoardSetError::TooMany);
                }
                let code = board.map(|board| board.code().into());
                held.push(HeldBoard { source: Arc::clone(&name), index, code });
            }
        }
        Ok(Self { members: Members::Read(held), skipped: Vec::new() })
    }

    /// The boards of games 1 to `count` of this supply.
    pub fn random(games: RandomGames, count: u64) -> Self {
        Self { members: Members::Random { games, count }, skipped: Vec::new() }
    }

    /// How many boards there are, broken ones included.
    pub fn count(&self) -> u64 {
        match &self.members {
            Members::Read(held) => held.len() as u64,
            Members::Random { count, .. } => *count,
        }
    }

    /// What was passed over in folders.
    pub fn skipped(&self) -> &[ReadError] {
        &self.skipped
    }

    /// Every board, in order.
    pub fn iter(&self) -> impl Iterator<Item = BoardEntry> {
        (0..self.count()).map(|position| self.get(position))
    }

    /// The board at this position, from 0.
    pub(crate) fn get(&self, position: u64) -> BoardEntry {
        match &self.members {
            Members::Read(held) => {
                let HeldBoard { source, index, code } = held[position as usize].clone();
                let game = code.map(|code| Game::from_code(&code).expect("a board wrote it"));
                BoardEntry { source, index, board: game.map(|game| game.board().clone()) }
            }
            Members::Random { games, .. } => {
                let (source, index) = (format!("random:{}", games.seed).into(), position + 1);
                BoardEntry { source, index, board: Ok(games.game(index).board().clone()) }
            }
        }
    }
}
