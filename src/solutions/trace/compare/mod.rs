//! Finds where the states that a program logged first differ from the game's.
//!
//! A *moment* is a count of moves since the start, skipped ones too.

mod blame;
mod log;
mod log_finding;
mod numbering;
mod play;
mod slip;
#[cfg(test)]
mod tests;
mod text;

use std::rc::Rc;

use super::Trace;
pub(crate) use blame::Evidence;
pub(crate) use log::{Log, LogError};
use log::{LoggedState, Pace};
use numbering::{Departure, Numbering};
pub(crate) use play::{Placement, Play, Situation, Square, neighbour};
pub(crate) use slip::{Landing, Slip, Veer};

/// A log beside the game that it is of.
pub(crate) struct Comparison<'a> {
    trace: &'a Trace<'a>,
    pace: Pace,
    numbering: Numbering,
    /// The game at each moment, as far as the log goes. The turn that ends it is played out.
    truth: Vec<Play<'a>>,
    /// Each entry with its moment.
    lines: Vec<(usize, LoggedState)>,
    /// How many of those agree with the game before one does not.
    agreed: usize,
    /// Whether the log agrees as far as that only if it leaves out the pieces that stay.
    pub(crate) omits_stays: bool,
    /// The answer that the program printed, if that is known.
    answer: Option<i64>,
}

impl<'a> Comparison<'a> {
    /// Compares a log with the game, and guesses from its lines per turn how often the program logs.
    /// A program that writes no line for a piece that stays can mislead that guess. So if reading
    /// the log in that way explains a difference, that reading is used.
    pub(crate) fn new(trace: &'a Trace<'a>, log: &Log) -> Self {
        let apparent = Self::at_pace(trace, log, log.apparent_pace(trace.game.piece_count()));
        if !apparent.differs() && apparent.is_numbered_as_input() {
            return apparent;
        }
        let uneven = Self::at_pace(trace, log, Pace::Uneven);
        let (explained, rest) = log.states.split_at(uneven.states_of_moving_pieces(log));
        let gets_further = match apparent.first_wrong() {
            Some(wrong) => explained.iter().any(|it| Rc::ptr_eq(&it.pieces, &wrong.pieces)),
            None => uneven.is_numbered_as_input(),
        };
        // The uneven pace is lenient, so it must not hide a state that is wrong at any pace.
        let stops_alike =
            rest.first().map(|it| it.moves) == uneven.first_wrong().map(|it| it.moves);
        let counts_alike = uneven.is_numbered_as_input()
            || uneven.numbering.departures() == apparent.numbering.departures();
        let is_cleared = gets_further && stops_alike && counts_alike;
        if is_cleared { Self { omits_stays: true, ..uneven } } else { apparent }
    }

    fn at_pace(trace: &'a Trace<'a>, log: &Log, pace: Pace) -> Self {
        let count = trace.game.piece_count();
        let entries = log.entries(pace, count);
        // The log may count turns from 0, and so reach one turn further than it says.
        let turns = entries.last().map_or(0, |last| last.moves as usize / count) + 2;
        let mut play = Play::start(trace.game, trace.rules);
        let mut truth = vec![play];
        for _ in 0..turns {
            for mover in 0..count {
                play.make_move(mover, None);
                truth.push(play);
            }
            if truth[truth.len() - count..].iter().any(Play::is_over) {
                break;
            }
        }
        let numbering = Numbering::guess(&entries, pace, &truth);
        let lines =
            entries.into_iter().filter_map(|it| Some((numbering.moment(&it)?, it))).collect();
        let answer = log.answer;
        let mut this =
            Self { trace, pace, numbering, truth, lines, agreed: 0, omits_stays: false, answer };
        // A right program may stop at the end, or finish the turn and then see the stack.
        let end = this.end().unwrap_or(usize::MAX);
        let is_in_time = |moment: usize| moment < end || this.truth[moment].is_over();
        let agrees = |line| this.moment_shown(line).is_some_and(is_in_time);
        this.agreed = this.lines.iter().take_while(|&line| agrees(line)).count();
        this
    }

    /// How many of the log's first states a right program would write if it wrote one after each
    /// move, but not always after a move in which the piece stays.
    fn states_of_moving_pieces(&self, log: &Log) -> usize {
        let stays = |moment: usize| !self.truth[moment].situation(self.mover(moment)).moves();
        let (last, mut shown) = (self.end().unwrap_or(self.truth.len() - 1), None);
        let follows = |state: &&LoggedState| {
            let (since, next) = shown.map_or((0, 0), |moment| (moment, moment + 1));
            let due = self.numbering.moment(state).unwrap_or(0);
            shown = (next..=due.min(last))
                .take_while(|&moment| moment < since + 2 || stays(moment - 2))
                .filter(|&moment| Pace::Uneven.may_show(due - moment, &self.truth[moment]))
                .find(|&moment| self.numbering.matches(state, &self.truth[moment]));
            shown.is_some()
        };
        log.states.iter().take_while(follows).count()
    }

    /// Whether the states, the answer and the numbering are all as they should be.
    pub(crate) fn is_right(&self) -> bool {
        !self.differs() && self.wrong_answer().is_none() && self.is_numbered_as_input()
    }

    /// The answer that the program printed and the right one, if they differ.
    fn wrong_answer(&self) -> Option<(i64, i64)> {
        self.answer
            .zip(self.trace.outcome().judge_answer())
            .filter(|(printed, right)| printed != right)
    }

    /// Whether a state of the program differs from the game's, however it numbers things.
    pub(crate) fn differs(&self) -> bool {
        self.first_wrong().is_some()
    }

    fn first_wrong(&self) -> Option<&LoggedState> {
        self.lines.get(self.agreed).map(|(_, entry)| entry)
    }

    /// Whether the log numbers everything as the input does.
    pub(crate) fn is_numbered_as_input(&self) -> bool {
        self.departures().is_empty()
    }

    /// Each way in which the log numbers things otherwise.
    pub(crate) fn departures(&self) -> Vec<Departure> {
        self.numbering.departures()
    }

    /// The moment at which the game ends, if the log gets that far.
    fn end(&self) -> Option<usize> {
        self.truth.iter().position(Play::is_over)
    }

    /// The moment of the game that a line shows, if any.
    fn moment_shown(&self, (due, entry): &(usize, LoggedState)) -> Option<usize> {
        let mut moments = self.pace.moments(*due, &self.truth);
        moments.find(|&moment| self.numbering.matches(entry, &self.truth[moment]))
    }
}
