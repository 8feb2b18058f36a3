//! Finds the move that made a logged state wrong, by replaying the game with one slip.
//!
//! A bug strikes again, so a replay may repeat its slip in any later move, but makes no other.

use std::collections::HashSet;
use std::ops::Range;

use super::Comparison;
use super::log::Pace;
use super::play::{Play, Situation};
use super::slip::Slip;
use crate::engine::game::MAX_PIECES;

/// No move is named if more than this many lie between a right state and a wrong one.
const MOST_SUSPECTS: usize = 2 * MAX_PIECES;
/// A replay must also match up to this many logged states before and after the first wrong one.
const LINES_AROUND: usize = 100;
/// No move is named if more than this many replays fit the log at once.
const MOST_REPLAYS: usize = 1 << 13;

/// What a log that differs from the game shows.
pub(super) enum Blame {
    /// The move from this moment is wrong.
    Move(usize),
    /// The program plays on after the game has ended.
    MissedEnd,
    Unknown,
}

/// How much a log shows of a mistake, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    RightStates,
    WrongState,
    ReplayedMove,
    LoggedMove,
}

/// A slip, and the moment of the move that makes it first.
type Change = (Slip, usize);

#[derive(Clone, Copy)]
struct Replay<'a> {
    play: Play<'a>,
    first_slip: Option<usize>,
    /// Whether it has given the state of the line that is due next.
    is_shown: bool,
}

impl Comparison<'_> {
    pub(crate) fn evidence(&self) -> Evidence {
        match self.differs().then(|| self.blame()) {
            None => Evidence::RightStates,
            Some(Blame::Move(_)) if self.pace == Pace::EachMove => Evidence::LoggedMove,
            Some(Blame::Move(_) | Blame::MissedEnd) => Evidence::ReplayedMove,
            Some(Blame::Unknown) => Evidence::WrongState,
        }
    }

    /// What made the first wrong state wrong. The log must have one.
    pub(super) fn blame(&self) -> Blame {
        let line @ &(due, _) = &self.lines[self.agreed];
        if due >= self.truth.len() || self.moment_shown(line).is_some() {
            return Blame::MissedEnd;
        }
        // A state without directions or heights can look right long after a wrong move.
        let right =
            self.lines[..self.agreed].last().filter(|_| self.numbering.missing() == (false, false));
        let start = right.and_then(|line| self.moment_shown(line)).unwrap_or(0);
        let culprit = match due - start {
            1 => Some(start),
            2..=MOST_SUSPECTS => self.culprit(start..due),
            _ => None,
        };
        match culprit {
            Some(moment) if self.end().is_some_and(|end| moment >= end) => Blame::MissedEnd,
            Some(moment) => Blame::Move(moment),
            None => Blame::Unknown,
        }
    }

    /// The only one of the suspect moves that a slip can start with and reproduce the log.
    fn culprit(&self, suspects: Range<usize>) -> Option<usize> {
        let last_line = self.agreed + LINES_AROUND;
        let (mut for_the_state, mut for_the_log) = (Vec::new(), Vec::new());
        for slip in Slip::all() {
            for_the_state.extend(self.changes(slip, suspects.start, self.agreed, |_| false)?);
            for_the_log.extend(self.changes(slip, suspects.start, last_line, |_| false)?);
        }
        if for_the_log.is_empty() {
            // The bug is more than one slip. Only a piece that met no other is surely to blame.
            let is_alone = |mover: usize| {
                let mut plays = self.truth[suspects.start..=suspects.end].iter();
                plays.all(|play| play.height_of(play.pieces()[mover].square) == 1)
            };
            return only_move(&for_the_state).filter(|&moment| is_alone(self.mover(moment)));
        }
        only_move(&for_the_log).or_else(|| {
            // A move is cleared if the log shows that the program makes others like it rightly.
            let start = suspects.start.saturating_sub(LINES_AROUND * self.trace.game.piece_count());
            for_the_log.retain(|&(slip, moment)| {
                let suspect = self.truth[moment].situation(self.mover(moment));
                let is_alike =
                    |it: &Situation| (it.travel, it.onto) == (suspect.travel, suspect.onto);
                self.changes(slip, start, last_line, is_alike).is_none_or(|it| !it.is_empty())
            });
            only_move(&for_the_log)
        })
    }

    /// The ways in which a slip, from `moment` on, reproduces the log up to a line. Any move may
    /// make the slip, and some `must`. `None` if there are too many ways to follow.
    fn changes(
        &self,
        slip: Slip,
        mut moment: usize,
        last_line: usize,
        must: impl Fn(&Situation) -> bool,
    ) -> Option<Vec<Change>> {
        let mut replays =
            vec![Replay { play: self.truth[moment], first_slip: None, is_shown: false }];
        let first_line = self.lines.partition_point(|&(due, _)| due <= moment);
        for &(due, ref entry) in self.lines.iter().take(last_line + 1).skip(first_line) {
            while moment < due && !replays.is_empty() {
                let mover = self.mover(moment);
                for mut right in std::mem::take(&mut replays) {
                    let mut wrong =
                        Replay { first_slip: right.first_slip.or(Some(moment)), ..right };
                    let has_no_choice = must(&right.play.situation(mover));
                    right.play.make_move(mover, None);
                    wrong.play.make_move(mover, Some(slip));
                    let differ = wrong.play.pieces() != right.play.pieces();
                    replays.extend((!differ || !has_no_choice).then_some(right));
                    replays.extend(differ.then_some(wrong));
                }
                moment += 1;
                for Replay { play, is_shown, .. } in &mut replays {
                    *is_shown |= self.pace.may_show(due - moment, play)
                        && self.numbering.matches(entry, play);
                }
                if replays.len() > MOST_REPLAYS {
                    return None;
                }
            }
            let mut seen = HashSet::new();
            replays.retain_mut(|it| {
                std::mem::take(&mut it.is_shown)
                    && seen.insert((it.first_slip, it.play.pieces().to_vec()))
            });
        }
        Some(replays.iter().filter_map(|it| Some((slip, it.first_slip?))).collect())
    }

    /// The index of the piece that moves at this moment.
    pub(super) fn mover(&self, moment: usize) -> usize {
        moment % self.trace.game.piece_count()
    }
}

/// The moment of the move that all the changes start with, if there is one.
fn only_move(changes: &[Change]) -> Option<usize> {
    let &(_, moment) = changes.first()?;
    changes.iter().all(|&(_, other)| other == moment).then_some(moment)
}
