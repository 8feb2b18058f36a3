//! What a program with a fault prints.

use crate::engine::game::{ENDING_HEIGHT, Game, JUDGE_TURN_LIMIT, Rules, Travel};
use crate::solutions::trace::{Play, Situation, Slip};

/// The judge's answer for a game that does not end in time.
pub(super) const NO_END: i64 = -1;

/// One exact way for a program to be wrong.
#[derive(Clone, Copy)]
pub(super) enum Fault<'a> {
    /// It makes this slip in each move that passes the test.
    Slips(Slip, &'a dyn Fn(&Situation) -> bool),
    CheckedAfterTurn,
    UncheckedAfterEdge(Watch),
    ExactlyFour(Watch),
    LastTurn(u64),
    /// It plays up to this turn, and prints one less than the turn of the end.
    TurnsFromZero(u64),
}

/// Where a program looks for a stack of four. The choice shows only once it has overlooked one.
#[derive(Clone, Copy)]
pub(super) enum Watch {
    /// Where pieces have just landed.
    Landing,
    /// Where the mover is, even if it was blocked.
    Mover,
    /// On every cell.
    Board,
}

impl Fault<'_> {
    /// What a program with this fault prints.
    pub(super) fn answer(self, game: &Game, rules: Rules) -> i64 {
        self.answer_by(game, rules, u64::MAX)
    }

    /// What the program prints, or -1 if it has seen no end by `last_turn`.
    pub(super) fn answer_by(self, game: &Game, rules: Rules, last_turn: u64) -> i64 {
        let (limit, shortfall) = match self {
            Self::LastTurn(limit) => (limit, 0),
            Self::TurnsFromZero(limit) => (limit, 1),
            _ => (JUDGE_TURN_LIMIT, 0),
        };
        let mut play = Play::start(game, rules);
        let mut earlier = play;
        for turn in 1..=limit.min(last_turn) {
            if (0..game.piece_count()).any(|mover| self.ends_with_move(&mut play, mover)) {
                return turn as i64 - shortfall;
            } else if play.pieces() == earlier.pieces() {
                // The program only repeats itself from here on.
                break;
            } else if turn.is_power_of_two() {
                earlier = play;
            }
        }
        NO_END
    }

    /// Makes the program's move of this piece, and says whether the program then sees an end.
    fn ends_with_move(self, play: &mut Play<'_>, mover: usize) -> bool {
        if let Self::Slips(slip, test) = self {
            play.make_move(mover, test(&play.situation(mover)).then_some(slip));
            return play.is_over();
        }
        let before = *play;
        play.make_move(mover, None);
        play.is_over() && self.sees_end(play, mover, &before.situation(mover))
    }

    /// Whether the program sees a stack of four, just after its move in this situation.
    fn sees_end(self, play: &Play<'_>, mover: usize, situation: &Situation) -> bool {
        let is_high = |piece: usize| match (self, play.height_of(play.pieces()[piece].square)) {
            (Self::ExactlyFour(_), height) => height == ENDING_HEIGHT,
            (_, height) => height >= ENDING_HEIGHT,
        };
        match self {
            Self::CheckedAfterTurn => mover + 1 == play.pieces().len(),
            Self::UncheckedAfterEdge(_) if situation.turns() && situation.ahead.is_none() => false,
            Self::UncheckedAfterEdge(watch) | Self::ExactlyFour(watch) => match watch {
                _ if situation.travel == Travel::Skipped => false,
                Watch::Landing => situation.moves() && is_high(mover),
                Watch::Mover => is_high(mover),
                Watch::Board => (0..play.pieces().len()).any(is_high),
            },
            _ => true,
        }
    }
}
