//! One result of a batch, in the form in which results are sorted to bring equal games together.

use serde::{Deserialize, Serialize};

use crate::engine::game::{Colour, Game, JUDGE_TURN_LIMIT, Rules, Share};
use crate::formats::tally::Tally;
use crate::report::counts::Counts;
use crate::report::setting::Setting;
use crate::report::table::{Origin, Row, Supply};

/// The fields are in the order of the sort.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Played {
    pub(super) game: GameKey,
    pub(super) draw: Draw,
    pub(super) origin: Origin,
    pub(super) rules: Rules,
    pub(super) supply: Supply,
    pub(super) fate: Fate,
}

/// Sorts games by their boards, and boards of like colours together.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct GameKey {
    /// The size and the numbers of red and of blue cells; zeros if they are unknown.
    board: [u8; 3],
    /// The code without its head. A game with no code has `?` and its place instead.
    text: String,
    pieces: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Draw {
    Seeded {
        seed: u64,
        index: u64,
    },
    /// The game was read from a file, and may be a copy of any draw.
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Fate {
    Error,
    Undecided,
    Ends {
        turn: u64,
    },
    Loops {
        tail: u64,
        period: u128,
        proof: Option<(ProofKind, u64)>,
    },
    /// A sweep's tally has counted it.
    Tallied,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ProofKind {
    Hash,
    Groups,
}

impl GameKey {
    pub(super) fn of(game: &Game) -> Self {
        let (board, mut text) = (game.board(), game.code());
        text.drain(..=text.find('-').expect("a code has a head"));
        let board = [board.size(), board.count(Colour::Red), board.count(Colour::Blue)];
        Self { board: board.map(|count| count as u8), text, pieces: game.piece_count() as u8 }
    }

    pub(super) fn without_code(place: &str, [size, pieces, red, blue]: [u8; 4]) -> Self {
        Self { board: [size, red, blue], text: format!("?{place}"), pieces }
    }

    pub(super) fn shape(&self) -> [usize; 2] {
        [self.board[0], self.pieces].map(usize::from)
    }

    /// The part of the code that gives the board.
    pub(super) fn rows(&self) -> Option<&str> {
        self.text.split('-').next().filter(|rows| !rows.starts_with('?'))
    }

    /// The board as a tally names it.
    pub(super) fn board_code(&self) -> Option<String> {
        Some(format!("n{}k1-{}-11r", self.board[0], self.rows()?))
    }

    pub(super) fn setting(&self) -> Setting {
        match self.board.map(usize::from) {
            [0, ..] => Setting::default(),
            [size, red, blue] => Setting::counted(size, self.pieces.into(), [red, blue]),
        }
    }

    fn decode(&self) -> Option<Game> {
        Game::from_code(&format!("n{}k{}-{}", self.board[0], self.pieces, self.text)).ok()
    }
}

impl Fate {
    /// The end turn, tail and period, of which a decided game has one or two.
    pub(super) fn lengths(self) -> [Option<u128>; 3] {
        match self {
            Self::Ends { turn } => [Some(turn.into()), None, None],
            Self::Loops { tail, period, .. } => [None, Some(tail.into()), Some(period)],
            _ => [None; 3],
        }
    }

    pub(super) fn is_decided(self) -> bool {
        self.lengths() != [None; 3]
    }
}

impl Played {
    /// Counts it in a row and in that row's tally.
    pub(super) fn add_to(&self, row: &mut Row, tally: &mut Tally) {
        let mut counts = Counts { games: 1, ..Counts::default() };
        match self.fate {
            Fate::Ends { turn } => {
                tally.end_turns.add(turn.into(), 1);
                (counts.ends, counts.ends_late) = (1, (turn > JUDGE_TURN_LIMIT).into());
            }
            Fate::Loops { tail, period, proof } => {
                tally.tails.add(tail.into(), 1);
                tally.periods.add(period, 1);
                match proof {
                    Some((ProofKind::Hash, turn)) => tally.proved_by_hash.add(turn.into(), 1),
                    Some((ProofKind::Groups, turn)) => tally.proved_by_groups.add(turn.into(), 1),
                    None => {}
                }
                counts.loops = 1;
            }
            Fate::Undecided => tally.undecided += 1,
            Fate::Error | Fate::Tallied => (counts.games, counts.errors) = (0, 1),
        }
        let [size, red, blue] = self.game.board.map(u32::from);
        row.counts +=
            counts.coloured([red, blue].map(|cells| cells * Share::WHOLE / size.pow(2).max(1)));
        row.origin = row.origin.min(self.origin);

        let records = [&mut tally.longest_game, &mut tally.longest_tail, &mut tally.longest_period];
        for ((record, origin), length) in
            records.into_iter().zip(&mut row.record_origins).zip(self.fate.lengths())
        {
            // Few games can take a record, and only those are decoded.
            if let Some(length) = length.filter(|&length| record.is_within_reach(length))
                && let Some(game) = self.game.decode()
            {
                record.offer(length, &game);
                if record.get() == Some((length, &game)) {
                    *origin = self.origin;
                }
            }
        }
    }
}
