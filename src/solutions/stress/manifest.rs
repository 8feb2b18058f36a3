//! The CSV that says what each test of a suite is for.

use std::io;

use serde::Serialize;

use super::suite::Suite;
use crate::engine::game::{Game, Rules};

/// Written out, since a suite of no tests has no row to take the names from.
const HEADER: &str = "name,rules,n,k,judge_answer,outcome,end_turn,purpose,catches,covers,game";

/// How a judge names its files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    OnlineJudgeTools,
    Kattis,
}

/// A row for each test.
pub(super) struct Manifest(Vec<Row>);

#[derive(Serialize)]
struct Row {
    name: String,
    rules: Rules,
    n: usize,
    k: usize,
    judge_answer: i64,
    outcome: String,
    end_turn: Option<u64>,
    purpose: String,
    catches: String,
    covers: String,
    game: Game,
}

impl Manifest {
    pub(super) fn new(suite: &Suite) -> Self {
        let rows = suite.cases.iter().map(|case| Row {
            name: case.name.clone(),
            rules: suite.rules,
            n: case.sample.game.board().size(),
            k: case.sample.game.piece_count(),
            judge_answer: case.sample.answer(),
            outcome: case.sample.verdict.outcome().name().into(),
            end_turn: case.sample.end_turn(),
            purpose: case.purpose.clone(),
            catches: case.catches.join(" "),
            covers: case.covers.join(" "),
            game: case.sample.game.clone(),
        });
        Self(rows.collect())
    }

    pub(super) fn to_csv(&self) -> io::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.write_record(HEADER.split(','))?;
        self.0.iter().try_for_each(|row| writer.serialize(row))?;
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    /// The name and content of each file of the suite.
    pub(super) fn files(&self, layout: Layout) -> impl Iterator<Item = (String, String)> {
        let ending = match layout {
            Layout::OnlineJudgeTools => "out",
            Layout::Kattis => "ans",
        };
        self.0.iter().flat_map(move |Row { name, game, judge_answer, .. }| {
            let answer = (format!("{name}.{ending}"), format!("{judge_answer}\n"));
            [(format!("{name}.in"), game.to_string()), answer]
        })
    }
}
