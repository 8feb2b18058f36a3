//! Finds where the states that a program logged first differ from the game's.

mod log;
mod numbering;
#[cfg(test)]
mod tests;
mod text;
mod turn;

use super::Trace;
use crate::decide::Outcome;
use crate::game::ENDING_HEIGHT;
use log::Entry;
pub(crate) use log::{Log, LogError};
use numbering::Numbering;
use turn::{Placements, Turn, WrongMove};

/// A log beside the game that it is of.
pub(crate) struct Comparison<'a> {
    trace: &'a Trace<'a>,
    numbering: Numbering,
    /// The true states, as far as the log goes. The turn that ends the game is played out.
    states: Vec<Placements>,
    /// The last logged turn before any difference, or 0.
    agreed: usize,
    finding: Finding<'a>,
}

enum Finding<'a> {
    Agrees,
    /// The state after this turn is not as the entry has it.
    Differs(usize, &'a Entry),
    /// The game ends in this turn, and the program played on.
    MissesEnd(usize),
}

impl<'a> Comparison<'a> {
    /// Compares a log that was parsed for the game's number of pieces.
    pub(crate) fn new(trace: &'a Trace<'a>, log: &'a Log) -> Self {
        let game = trace.game;
        // The log may count turns from 0, and so reach one turn further than it says.
        let wanted = log.entries.last().map_or(0, |last| last.turn as usize) + 2;
        let states = game.states(trace.rules).take(wanted);
        let mut states: Vec<Placements> =
            states.map(|state| turn::places(game, |index| state.placement(index))).collect();
        let end = (states.len() < wanted).then_some(states.len());
        if let Some(end) = end {
            states.push(trace.turn_from(&states[end - 1]).played_out());
        }
        let numbering = Numbering::guess(log, &states);
        let mut comparison = Self { trace, numbering, states, agreed: 0, finding: Finding::Agrees };
        for entry in &log.entries {
            let Some(turn) = comparison.numbering.turn(entry) else { continue };
            comparison.finding = match end {
                Some(end) if turn > end => Finding::MissesEnd(end),
                Some(end) if turn == end => comparison.judge_ending(end, entry),
                _ if comparison.matches(entry, &comparison.states[turn]) => Finding::Agrees,
                _ => Finding::Differs(turn, entry),
            };
            if comparison.differs() {
                break;
            }
            comparison.agreed = turn;
        }
        comparison
    }

    /// Whether the program strays from the game, however it numbers things.
    pub(crate) fn differs(&self) -> bool {
        !matches!(self.finding, Finding::Agrees)
    }

    /// Whether the log numbers everything as the input does.
    pub(crate) fn is_numbered_as_input(&self) -> bool {
        self.numbering.departures().is_empty()
    }

    /// The turn of the first difference, and the number of the piece whose move likely made it.
    #[cfg(test)]
    pub(crate) fn blame(&self) -> Option<(usize, usize)> {
        let Finding::Differs(turn @ 1.., entry) = self.finding else { return None };
        Some((turn, self.wrong_move(turn, entry).mover + 1))
    }

    fn matches(&self, entry: &Entry, places: &Placements) -> bool {
        self.numbering.differing(entry, places).is_empty()
    }

    /// A right program may log the last turn as it stops, or finish the turn and then see the stack.
    fn judge_ending(&self, end: usize, entry: &'a Entry) -> Finding<'a> {
        let (at_the_end, last_mover) = self.after(end);
        let played_out = &self.states[end];
        if self.matches(entry, &at_the_end) {
            Finding::Agrees
        } else if self.matches(entry, played_out) {
            let stack_lasts = played_out.iter().any(|it| it.height + 1 >= ENDING_HEIGHT.into());
            if stack_lasts { Finding::Agrees } else { Finding::MissesEnd(end) }
        } else if self.wrong_move(end, entry).mover > last_mover {
            Finding::MissesEnd(end)
        } else {
            Finding::Differs(end, entry)
        }
    }

    /// The places after a turn, or at the moment that it ends the game, and the index of its last mover.
    fn after(&self, turn: usize) -> (Placements, usize) {
        let mut replay = self.trace.replay(&(turn as u64..=turn as u64));
        let last_mover = replay.by_ref().count() - 1;
        (turn::places(self.trace.game, |index| replay.position.placement(index)), last_mover)
    }

    fn wrong_move(&self, turn: usize, entry: &Entry) -> WrongMove {
        let misplaced = |places: &Placements| self.numbering.differing(entry, places).len();
        self.trace.turn_from(&self.states[turn - 1]).likeliest_wrong_move(misplaced)
    }

    fn end_turn(&self) -> Option<usize> {
        let Outcome::Ends { turn } = self.trace.outcome() else { return None };
        turn.try_into().ok()
    }
}

impl<'a> Trace<'a> {
    fn turn_from(&self, before: &'a Placements) -> Turn<'a> {
        Turn { board: self.game.board(), rules: self.rules, before }
    }
}
