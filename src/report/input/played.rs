//! One row of a batch, in a form that sorts the copies of a game, and the games of a board,
//! next to each other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::game::{Colour, Game, JUDGE_TURN_LIMIT, Rules, Share};
use crate::formats::tally::Tally;
use crate::report::counts::Counts;
use crate::report::setting::Setting;
use crate::report::table::{Origin, Supply};

/// The fields are in the order of the sort.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Played {
    pub(super) game: GameKey,
    pub(super) origin: Origin,
    pub(super) rules: Rules,
    pub(super) supply: Supply,
    /// The seed and the index that drew the game, unless it was read from a file.
    pub(super) draw: Option<(u64, u64)>,
    pub(super) outcome: RowOutcome,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct GameKey {
    /// 0 if it is unknown.
    size: u8,
    /// A hash of the board, so that most comparisons need not read the text.
    hash: u32,
    /// The code without its head. A game with no code has `?` and its place instead.
    text: Arc<str>,
    pieces: u8,
    /// The numbers of red and of blue cells.
    colours: [u8; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum RowOutcome {
    Error,
    Undecided,
    Ends { turn: u64 },
    Loops { tail: u64, period: u128, proof: Option<(ProofKind, u64)> },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ProofKind {
    Hash,
    Groups,
}

impl GameKey {
    pub(super) fn of(game: &Game) -> Self {
        let (board, code) = (game.board(), game.code());
        let (_, text) = code.split_once('-').expect("a code has a head");
        let (rows, _) = text.split_once('-').expect("a code has a board");
        Self {
            size: board.size() as u8,
            hash: crc32fast::hash(rows.as_bytes()),
            text: text.into(),
            pieces: game.piece_count() as u8,
            colours: [Colour::Red, Colour::Blue].map(|of| board.count(of) as u8),
        }
    }

    pub(super) fn without_code(place: &str, [size, pieces, red, blue]: [u8; 4]) -> Self {
        Self { size, hash: 0, text: format!("?{place}").into(), pieces, colours: [red, blue] }
    }

    /// The part of the code that gives the board.
    fn rows(&self) -> Option<&str> {
        self.text.split('-').next().filter(|rows| !rows.starts_with('?'))
    }

    pub(super) fn has_board_of(&self, other: &Self) -> bool {
        self.hash == other.hash && self.rows().is_some_and(|rows| Some(rows) == other.rows())
    }

    /// The board as a tally names it.
    pub(super) fn board_code(&self) -> Option<String> {
        Some(format!("n{}k1-{}-11r", self.size, self.rows()?))
    }

    pub(super) fn setting(&self) -> Setting {
        match self.size {
            0 => Setting::default(),
            size => {
                Setting::counted(size.into(), self.pieces.into(), self.colours.map(usize::from))
            }
        }
    }

    fn decode(&self) -> Option<Game> {
        Game::from_code(&format!("n{}k{}-{}", self.size, self.pieces, self.text)).ok()
    }
}

impl RowOutcome {
    /// The end turn, tail and period, of which a decided game has one or two.
    pub(super) fn lengths(self) -> [Option<u128>; 3] {
        match self {
            Self::Ends { turn } => [Some(turn.into()), None, None],
            Self::Loops { tail, period, .. } => [None, Some(tail.into()), Some(period)],
            _ => [None; 3],
        }
    }

    pub(super) fn is_decided(self) -> bool {
        matches!(self, Self::Ends { .. } | Self::Loops { .. })
    }
}

impl Played {
    /// `other` is the outcome under the other rule set, if the same set has it.
    pub(super) fn counts(&self, other: Option<RowOutcome>) -> Counts {
        let mut counts = Counts { games: 1, ..Counts::default() };
        match self.outcome {
            RowOutcome::Ends { turn } => {
                (counts.ends, counts.ends_late) = (1, (turn > JUDGE_TURN_LIMIT).into());
                counts.ends_under_both = matches!(other, Some(RowOutcome::Ends { .. })).into();
            }
            RowOutcome::Loops { .. } => counts.loops = 1,
            RowOutcome::Undecided => {}
            RowOutcome::Error => (counts.games, counts.errors) = (0, 1),
        }
        counts.paired = (other.is_some() && self.outcome.is_decided()).into();
        let cells = u32::from(self.game.size).pow(2).max(1);
        counts.coloured(self.game.colours.map(|count| u32::from(count) * Share::WHOLE / cells))
    }

    /// `origins` says where the tally's three longest games were read.
    pub(super) fn add_to(&self, tally: &mut Tally, origins: &mut [Origin; 3]) {
        match self.outcome {
            RowOutcome::Ends { turn } => tally.end_turns.add(turn.into(), 1),
            RowOutcome::Loops { tail, period, proof } => {
                tally.tails.add(tail.into(), 1);
                tally.periods.add(period, 1);
                match proof {
                    Some((ProofKind::Hash, turn)) => tally.proved_by_hash.add(turn.into(), 1),
                    Some((ProofKind::Groups, turn)) => tally.proved_by_groups.add(turn.into(), 1),
                    None => {}
                }
            }
            RowOutcome::Undecided | RowOutcome::Error => {}
        }
        let records = [&mut tally.longest_game, &mut tally.longest_tail, &mut tally.longest_period];
        for ((record, origin), length) in
            records.into_iter().zip(origins).zip(self.outcome.lengths())
        {
            // Few games can take a record, and only those are decoded.
            if let Some(length) = length.filter(|&length| record.is_within_reach(length))
                && let Some(game) = self.game.decode()
                && record.offer(length, &game)
            {
                *origin = self.origin;
            }
        }
    }
}
