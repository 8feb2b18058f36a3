//! One row of a batch, in a form that sorts the copies of a game, and the games of a board,
//! next to each other.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::decide::{Method, Outcome};
use crate::engine::game::{Colour, Game, JUDGE_TURN_LIMIT, Rules, Share};
use crate::formats::tally::Tally;
use crate::report::counts::Counts;
use crate::report::setting::Setting;
use crate::report::table::{Origin, Supply};

/// A loop's `method` and `proved_at`, if its row has them.
pub(super) type Proof = Option<(Method, u64)>;

/// Rows are ordered by game, then by where they were read, and then by rule set.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Played {
    pub(super) game: GameKey,
    pub(super) origin: Origin,
    pub(super) rules: Rules,
    pub(super) supply: Supply,
    /// The seed and the index that drew the game, unless it was read from a file.
    pub(super) draw: Option<(u64, u64)>,
    /// `None` if the game could not be read.
    pub(super) outcome: Option<Outcome>,
    pub(super) proof: Proof,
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

impl Played {
    /// The outcome, unless the game is undecided or could not be read.
    pub(super) fn decided(&self) -> Option<Outcome> {
        self.outcome.filter(|&outcome| outcome != Outcome::Undecided)
    }

    /// `other` is its row under the other rule set, if the same set has one.
    pub(super) fn counts(&self, other: Option<&Self>) -> Counts {
        let mut counts = Counts { games: 1, ..Counts::default() };
        match self.outcome {
            Some(Outcome::Ends { turn }) => {
                (counts.ends, counts.ends_late) = (1, (turn > JUDGE_TURN_LIMIT).into());
                let other = other.and_then(Self::decided);
                counts.ends_under_both = matches!(other, Some(Outcome::Ends { .. })).into();
            }
            Some(Outcome::Loops { .. }) => counts.loops = 1,
            Some(Outcome::Undecided) => {}
            None => (counts.games, counts.errors) = (0, 1),
        }
        counts.paired = other.and(self.decided()).is_some().into();
        let cells = u32::from(self.game.size).pow(2).max(1);
        counts.coloured(self.game.colours.map(|count| u32::from(count) * Share::WHOLE / cells))
    }

    /// `origins` says where the tally's three longest games were read.
    pub(super) fn add_to(&self, tally: &mut Tally, origins: &mut [Origin; 3]) {
        let Some(outcome) = self.decided() else { return };
        tally.count_lengths(outcome, self.proof, |place, extreme, length| {
            // Few games can take a record, and only those are decoded.
            if extreme.is_within_reach(length)
                && self.game.decode().is_some_and(|game| extreme.offer(length, &game))
            {
                origins[place] = self.origin;
            }
        });
    }
}

impl Ord for Played {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.game, self.origin, self.rules).cmp(&(&other.game, other.origin, other.rules))
    }
}

impl PartialOrd for Played {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
