//! Running totals, for the summary and the exit status.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::decide::Outcome;
use crate::game::JUDGE_TURN_LIMIT;

/// What a job has found so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) games: u64,
    pub(crate) broken: u64,
    #[serde(default)]
    pub(crate) answers: u64,
    pub(crate) wrong_answers: u64,
    pub(crate) refuted: u64,
    /// In the order of the job's rule sets.
    pub(crate) outcomes: [OutcomeCounts; 2],
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OutcomeCounts {
    pub(crate) ends: u64,
    pub(crate) ends_late: u64,
    pub(crate) loops: u64,
    pub(crate) undecided: u64,
}

/// The outcomes that a merged result lacks.
#[derive(Default)]
pub(crate) struct Gaps {
    pub(crate) errors: u64,
    pub(crate) undecided: u64,
}

impl Gaps {
    /// Only an error row ends in a filled cell. In any other, nothing after `source` is quoted.
    pub(super) fn add_row(&mut self, row: &[u8]) {
        const CELLS_AFTER_OUTCOME: usize = 8;
        if row.ends_with(b",\n") {
            let outcome = row.rsplit(|&byte| byte == b',').nth(CELLS_AFTER_OUTCOME);
            self.undecided += u64::from(outcome == Some(b"undecided"));
        } else if !row.is_empty() {
            self.errors += 1;
        }
    }
}

impl OutcomeCounts {
    #[inline]
    pub(super) fn add(&mut self, outcome: Outcome) {
        self.ends += u64::from(matches!(outcome, Outcome::Ends { .. }));
        self.ends_late +=
            u64::from(matches!(outcome, Outcome::Ends { turn } if turn > JUDGE_TURN_LIMIT));
        self.loops += u64::from(matches!(outcome, Outcome::Loops { .. }));
        self.undecided += u64::from(outcome == Outcome::Undecided);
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

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.broken += other.broken;
        self.answers += other.answers;
        self.wrong_answers += other.wrong_answers;
        self.refuted += other.refuted;
        for (ours, theirs) in self.outcomes.iter_mut().zip(other.outcomes) {
            *ours += theirs;
        }
    }
}
