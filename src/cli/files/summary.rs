//! What a job found that decides its exit status.

use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

use super::counts::{GameCounts, OutcomeCounts};
use crate::engine::game::Rules;
use crate::formats::text::grouped;

/// The totals that decide a job's exit status. A part stores them, so that a merge ends as the unsharded run would.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Summary {
    /// True if there was nothing to work on, or all of it was broken.
    pub(crate) has_no_result: bool,
    /// The rows with an error, refused verdicts included.
    pub(crate) error_rows: u64,
    pub(crate) undecided: u64,
    /// Whether a wrong expected answer fails the run.
    pub(crate) checks_answers: bool,
    /// Of a batch or a sweep.
    pub(crate) counts: GameCounts,
    /// The first few wrong answers and refused verdicts, in words.
    pub(crate) faults: Vec<String>,
    /// Totals to show on a terminal.
    #[serde(skip)]
    pub(crate) remarks: Vec<String>,
}

impl Summary {
    /// How many faults are shown. More would scroll all else off the screen.
    pub(crate) const MOST_FAULTS: usize = 10;

    pub(crate) fn of_games(counts: GameCounts, rule_sets: &[Rules]) -> Self {
        let remark = |(rules, found): (&Rules, &OutcomeCounts)| {
            let [ends, late, loops] = [found.ends, found.ends_late, found.loops].map(grouped);
            format!("{rules}: {ends} end ({late} after turn 1000), {loops} loop")
        };
        Self {
            has_no_result: counts.games == 0,
            error_rows: counts.broken * rule_sets.len() as u64 + counts.refuted,
            undecided: counts.outcomes.iter().map(|found| found.undecided).sum(),
            remarks: rule_sets.iter().zip(&counts.outcomes).map(remark).collect(),
            counts,
            ..Self::default()
        }
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        self.has_no_result &= other.has_no_result;
        self.error_rows += other.error_rows;
        self.undecided += other.undecided;
        self.checks_answers |= other.checks_answers;
        self.counts += other.counts;
        self.faults.extend(other.faults);
        self.faults.truncate(Self::MOST_FAULTS);
        self
    }

    /// Counts the CSV rows or JSON lines of a part that was stored with no summary.
    pub(super) fn of_body(mut body: impl BufRead) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Cells {
            /// A census has a `kind` where a batch has an `outcome`.
            #[serde(alias = "kind")]
            outcome: Option<String>,
            /// A tally has a row for each `measure`, with its `total`.
            measure: Option<String>,
            total: Option<u64>,
        }

        let mut summary = Self { has_no_result: true, ..Self::default() };
        let mut count = |Cells { outcome, measure, total }| {
            let name = outcome.or(measure).unwrap_or_default();
            summary.has_no_result &= name == "error";
            summary.error_rows += u64::from(name == "error");
            summary.undecided += if name == "undecided" { total.unwrap_or(1) } else { 0 };
        };
        if body.fill_buf()?.starts_with(b"{") {
            let mut lines = serde_json::Deserializer::from_reader(body).into_iter();
            lines.try_for_each(|line| line.map(&mut count))?;
        } else {
            csv::Reader::from_reader(body).deserialize().try_for_each(|row| row.map(&mut count))?;
        }
        Ok(summary)
    }
}
