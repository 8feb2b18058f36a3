//! Running totals, for the summary and the exit status.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::batch::{Batch, Notice, Row, Rows};
use crate::decide::Outcome;
use crate::game::JUDGE_TURN_LIMIT;
use crate::tally::Tally;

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
#[derive(Clone, Copy, Default)]
pub(crate) struct Gaps {
    pub(crate) errors: u64,
    pub(crate) undecided: u64,
}

impl Gaps {
    /// Counts a line of a batch's CSV, if it is one of these.
    pub(super) fn add_row(&mut self, line: &[u8]) {
        // An error fills the last cell, and an undecided game leaves several empty. The other
        // rows are nearly all, and are not worth parsing.
        if line.ends_with(b",\n") && memchr::memmem::find(line, b",,,,").is_none() {
            return;
        }
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line);
        for row in reader.deserialize::<Row>().flatten() {
            self.errors += u64::from(row.error.is_some());
            self.undecided += u64::from(row.outcome == Some(Outcome::Undecided));
        }
    }
}

impl Counts {
    pub(super) fn of_rows(batch: &Batch, rows: &Rows, notices: &[Notice]) -> Self {
        let mut counts = Self::default();
        for notice in notices {
            match notice {
                Notice::Broken(_) => counts.broken += 1,
                Notice::WrongAnswer { .. } | Notice::AnswerFile(_) => counts.wrong_answers += 1,
                Notice::Refuted { .. } => counts.refuted += 1,
                _ => {}
            }
        }
        counts.games = rows.places().len() as u64 - counts.broken;
        counts.answers = rows.places().filter(|place| place.expected.is_some()).count() as u64;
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

    pub(super) fn of_tallies(tallies: &[Tally; 2]) -> Self {
        let outcomes = tallies.each_ref().map(|tally| OutcomeCounts {
            ends: tally.ends(),
            ends_late: tally.ends_late(),
            loops: tally.loops(),
            undecided: tally.undecided(),
        });
        Self { games: tallies[0].games(), outcomes, ..Self::default() }
    }

    /// The games, broken ones included.
    pub(super) fn entries(&self) -> u64 {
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
