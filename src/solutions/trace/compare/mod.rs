//! Finds where the states that a program logged first differ from the game's.
//!
//! A *moment* is a count of moves since the start, skipped ones too.

mod blame;
mod log;
mod numbering;
mod play;
mod slip;
#[cfg(test)]
mod tests;
mod text;

use super::Trace;
use blame::Blame;
use log::{Entry, Pace};
pub(crate) use log::{Log, LogError};
use numbering::Numbering;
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
    lines: Vec<(usize, &'a Entry)>,
    /// How many of those agree with the game before one does not.
    agreed: usize,
}

/// How much a log shows of a mistake, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    RightStates,
    WrongState,
    ReplayedMove,
    LoggedMove,
}

impl<'a> Comparison<'a> {
    pub(crate) fn new(trace: &'a Trace<'a>, log: &'a Log) -> Self {
        let count = trace.game.piece_count();
        // The log may count turns from 0, and so reach one turn further than it says.
        let turns = log.entries.last().map_or(0, |last| last.moves as usize / count) + 2;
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
        let numbering = Numbering::guess(log, &truth);
        let lines = log.entries.iter().filter_map(|it| Some((numbering.moment(it)?, it))).collect();
        let mut this = Self { trace, pace: log.pace, numbering, truth, lines, agreed: 0 };
        // A right program may stop at the end, or finish the turn and then see the stack.
        let end = this.end().unwrap_or(usize::MAX);
        let is_in_time = |moment: usize| moment < end || this.truth[moment].is_over();
        let agrees = |line| this.moment_shown(line).is_some_and(is_in_time);
        this.agreed = this.lines.iter().take_while(|&&line| agrees(line)).count();
        this
    }

    /// Whether the program strays from the game, however it numbers things.
    pub(crate) fn differs(&self) -> bool {
        self.agreed < self.lines.len()
    }

    /// Whether the log numbers everything as the input does.
    pub(crate) fn is_numbered_as_input(&self) -> bool {
        self.numbering.departures().is_empty()
    }

    pub(crate) fn evidence(&self) -> Evidence {
        match self.differs().then(|| self.blame()) {
            None => Evidence::RightStates,
            Some(Blame::Move(_)) if self.pace == Pace::EachMove => Evidence::LoggedMove,
            Some(Blame::Move(_) | Blame::MissedEnd) => Evidence::ReplayedMove,
            Some(Blame::Unknown) => Evidence::WrongState,
        }
    }

    /// The moment at which the game ends, if the log gets that far.
    fn end(&self) -> Option<usize> {
        self.truth.iter().position(Play::is_over)
    }

    /// The moment of the game that a line shows, if any.
    fn moment_shown(&self, (due, entry): (usize, &Entry)) -> Option<usize> {
        let mut moments = self.pace.moments(due, &self.truth);
        moments.find(|&moment| self.numbering.matches(entry, &self.truth[moment]))
    }
}
