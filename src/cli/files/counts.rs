//! The running totals of a batch or a sweep, which its checkpoints store.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::engine::decide::Outcome;
use crate::engine::game::JUDGE_TURN_LIMIT;
use crate::formats::tally::Tally;
use crate::jobs::batch::{Batch, Notice, Rows};

/// How many games a job has done so far, by what became of them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GameCounts {
    pub(crate) games: u64,
    pub(crate) broken: u64,
    #[serde(default)]
    pub(crate) answers: u64,
    pub(crate) wrong_answers: u64,
    #[serde(default)]
    pub(crate) undecoded: u64,
    pub(crate) refuted: u64,
    /// In the order of the job's rule sets.
    pub(crate) outcomes: [OutcomeCounts; 2],
}

/// The outcomes under one rule set. `ends` includes `ends_late`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OutcomeCounts {
    pub(crate) ends: u64,
    pub(crate) ends_late: u64,
    pub(crate) loops: u64,
    pub(crate) undecided: u64,
}

impl GameCounts {
    pub(crate) fn of_rows(batch: &Batch, rows: &Rows, notices: &[Notice]) -> Self {
        let mut counts = Self::default();
        for notice in notices {
            match notice {
                Notice::Broken(_) => counts.broken += 1,
                Notice::WrongAnswer { .. } | Notice::AnswerFile(_) => counts.wrong_answers += 1,
                Notice::Undecoded(_) => counts.undecoded += 1,
                Notice::Refuted { .. } => counts.refuted += 1,
                _ => {}
            }
        }
        counts.games = rows.places().len() as u64 - counts.broken;
        // Under two rule sets, no answer is compared.
        if batch.rules.len() == 1 {
            counts.answers = rows.places().filter(|place| place.expected.is_some()).count() as u64;
        }
        rows.outcomes().for_each(|(rules, outcome)| {
            let found = &mut counts.outcomes[usize::from(rules != batch.rules[0])];
            found.ends += u64::from(matches!(outcome, Outcome::Ends { .. }));
            found.ends_late +=
                u64::from(matches!(outcome, Outcome::Ends { turn } if turn > JUDGE_TURN_LIMIT));
            found.loops += u64::from(matches!(outcome, Outcome::Loops { .. }));
            found.undecided += u64::from(outcome == Outcome::Undecided);
        });
        counts
    }

    pub(crate) fn of_tallies(tallies: &[Tally; 2]) -> Self {
        let outcomes = tallies.each_ref().map(|tally| OutcomeCounts {
            ends: tally.ends(),
            ends_late: tally.ends_late(),
            loops: tally.loops(),
            undecided: tally.undecided(),
        });
        Self { games: tallies[0].games(), outcomes, ..Self::default() }
    }

    /// The games, broken ones included.
    pub(crate) fn entries(&self) -> u64 {
        self.games + self.broken
    }
}

impl AddAssign for OutcomeCounts {
    fn add_assign(&mut self, other: Self) {
        self.ends += other.ends;
        self.ends_late += other.ends_late;
        self.loops += other.loops;
        self.undecided += other.undecided;
    }
}

impl AddAssign for GameCounts {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.broken += other.broken;
        self.answers += other.answers;
        self.wrong_answers += other.wrong_answers;
        self.undecoded += other.undecoded;
        self.refuted += other.refuted;
        for (ours, theirs) in self.outcomes.iter_mut().zip(other.outcomes) {
            *ours += theirs;
        }
    }
}
