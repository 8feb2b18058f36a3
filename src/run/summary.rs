//! What a job found that decides its exit status.

use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

/// A part stores this, so that a merge ends as the unsharded run would.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Summary {
    /// True if there was nothing to work on, or all of it was broken.
    pub(crate) has_no_result: bool,
    /// The rows with an error, those of `refuted` included.
    pub(crate) error_rows: u64,
    pub(crate) undecided: u64,
    /// The verdicts that the checker refused.
    pub(crate) refuted: u64,
    /// Whether a wrong expected answer fails the run.
    pub(crate) checks_answers: bool,
    pub(crate) games: u64,
    /// The games that have an expected answer.
    pub(crate) answers: u64,
    pub(crate) wrong_answers: u64,
    /// The sources that may give answers in bytes that do not decode.
    pub(crate) undecoded: u64,
    /// The first few wrong answers and refused verdicts, in words.
    pub(crate) faults: Vec<String>,
    /// Totals to show on a terminal.
    #[serde(skip)]
    pub(crate) remarks: Vec<String>,
}

impl Summary {
    /// More would scroll away all else.
    pub(crate) const MOST_FAULTS: usize = 10;

    pub(super) fn plus(mut self, other: Self) -> Self {
        self.has_no_result &= other.has_no_result;
        self.error_rows += other.error_rows;
        self.undecided += other.undecided;
        self.refuted += other.refuted;
        self.checks_answers |= other.checks_answers;
        self.games += other.games;
        self.answers += other.answers;
        self.wrong_answers += other.wrong_answers;
        self.undecoded += other.undecoded;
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
