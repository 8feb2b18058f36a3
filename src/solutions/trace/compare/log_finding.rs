//! What a comparison has found, as values. `text.rs` words them for the terminal, and the page in
//! `web/` words them in its own languages.

use serde::Serialize;

use super::Comparison;
use super::blame::Blame;
use super::log::Pace;
use super::numbering::LoggedPiece;
use crate::engine::game::JUDGE_TURN_LIMIT;
use crate::formats::text::{counted, grouped};

/// The first place where a log and its game part, or that they never do.
#[derive(Serialize)]
pub(crate) enum LogFinding {
    Agrees(Agreement),
    /// This move ends the game, but the log goes on.
    MissedEnd(MoveId),
    Differs(WrongState),
}

/// A log whose states are all right.
#[derive(Serialize)]
pub(crate) struct Agreement {
    pub(super) last_turn: usize,
    /// The turn of the first move after the log, or the game's last turn if the log reaches it.
    pub(super) next_turn: usize,
    /// Whether the log reaches the end of the game, or the judge's limit.
    pub(super) is_complete: bool,
    /// Whether its answer shows that the program may have stopped logging, and played on.
    pub(super) may_play_on: bool,
    /// The answer that the program printed and the right one, if both are known.
    pub(super) answers: Option<(i64, i64)>,
}

/// The move of one piece in one turn. Both count from 1.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct MoveId {
    pub(super) turn: usize,
    pub(super) piece: usize,
}

/// The first state of a log that is not the game's.
#[derive(Serialize)]
pub(crate) struct WrongState {
    pub(super) turn: usize,
    /// The piece whose move the state follows, if the log has a state for each move.
    pub(super) after_piece: Option<usize>,
    /// Whether the game has ended by then.
    pub(super) is_over: bool,
    pub(super) wrong_move: Option<MoveId>,
    pub(super) doubts: Vec<Doubt>,
    pub(super) pieces: Vec<PiecePair>,
}

/// What keeps a log from showing more.
#[derive(Clone, Copy, Debug, Serialize, thiserror::Error)]
pub(super) enum Doubt {
    #[error("The log lists {} of {count} there.", counted(listed, "piece"))]
    PieceCount { listed: usize, count: usize },
    #[error("The log lacks turn {}, so the mistake may be that early.", grouped(turn))]
    Gap { turn: usize },
    #[error(
        "The log has no {}, which may have gone wrong earlier.",
        if !heights { "directions" } else if *directions { "directions or heights" } else { "heights" }
    )]
    Missing { directions: bool, heights: bool },
    #[error("No move is named, since the log does not single one out.")]
    NoMoveNamed,
    #[error("To see which it is, log the state after every move.")]
    LogEachMove,
}

/// One piece as it should be, and as the log has it.
#[derive(Serialize)]
pub(super) struct PiecePair {
    pub(super) right: LoggedPiece,
    pub(super) logged: Option<LoggedPiece>,
}

impl Comparison<'_> {
    pub(crate) fn finding(&self) -> LogFinding {
        match self.differs().then(|| self.blame()) {
            None => LogFinding::Agrees(self.agreement()),
            Some(Blame::MissedEnd) => {
                LogFinding::MissedEnd(self.move_at(self.end().expect("the log goes past it") - 1))
            }
            Some(Blame::Move(moment)) => LogFinding::Differs(self.difference(Some(moment))),
            Some(Blame::Unknown) => LogFinding::Differs(self.difference(None)),
        }
    }

    fn agreement(&self) -> Agreement {
        let (last_turn, end) = (self.last_agreed_turn(), self.end());
        let next_moment = self.lines.last().map_or(0, |&(due, _)| due) + 1;
        let next_turn = self.turn(next_moment.min(end.unwrap_or(usize::MAX)));
        let is_complete = last_turn as u64 >= JUDGE_TURN_LIMIT
            || end.is_some_and(|end| self.turn(end) <= last_turn + 1);
        let is_later = |answer: i64| answer < 0 || answer > next_turn as i64;
        let may_play_on = !is_complete && self.answer.is_some_and(is_later);
        let answers = self.answer.zip(self.trace.outcome().judge_answer());
        Agreement { last_turn, next_turn, is_complete, may_play_on, answers }
    }

    /// The `culprit` is the moment of the wrong move, if one is known.
    fn difference(&self, culprit: Option<usize>) -> WrongState {
        let (due, ref entry) = self.lines[self.agreed];
        let moment = self.end().map_or(due, |end| end.min(due));
        let (truth, turn) = (&self.truth[moment], self.turn(due));
        let (listed, count) = (entry.pieces.len(), truth.pieces().len());

        let mut doubts =
            Vec::from_iter((listed != count).then_some(Doubt::PieceCount { listed, count }));
        if turn > 0 && culprit.is_none() {
            let unlogged = self.last_agreed_turn() + 1;
            doubts.extend((unlogged < turn).then_some(Doubt::Gap { turn: unlogged }));
            let (directions, heights) = self.numbering.missing();
            doubts
                .extend((directions || heights).then_some(Doubt::Missing { directions, heights }));
            doubts.push(Doubt::NoMoveNamed);
            doubts.extend(
                (self.pace != Pace::EachMove && listed == count).then_some(Doubt::LogEachMove),
            );
        }

        let pair = |(index, &placement)| {
            let right: Vec<i64> = self.numbering.numbers(placement).collect();
            let logged = if listed == count {
                entry.pieces.get(index)
            } else {
                entry.pieces.iter().find(|&logged| *logged == right)
            };
            let logged = logged.map(|numbers: &Vec<i64>| self.numbering.read(numbers));
            PiecePair { right: self.numbering.read(&right), logged }
        };
        WrongState {
            turn,
            after_piece: (self.pace == Pace::EachMove && due > 0)
                .then(|| self.mover(moment - 1) + 1),
            is_over: truth.is_over(),
            wrong_move: culprit.map(|moment| self.move_at(moment)),
            doubts,
            pieces: truth.pieces().iter().enumerate().map(pair).collect(),
        }
    }

    /// The move that is made from this moment.
    fn move_at(&self, moment: usize) -> MoveId {
        MoveId { turn: self.turn(moment + 1), piece: self.mover(moment) + 1 }
    }

    /// The turn whose move leads to this moment.
    fn turn(&self, moment: usize) -> usize {
        moment.div_ceil(self.trace.game.piece_count())
    }

    fn last_agreed_turn(&self) -> usize {
        self.lines[..self.agreed].last().map_or(0, |&(due, _)| self.turn(due))
    }
}
