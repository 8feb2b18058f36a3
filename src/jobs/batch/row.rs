//! One game under one rule set, and the columns that store it.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::entry::Place;
use crate::engine::decide::{Method, Outcome, Verdict};
use crate::engine::game::{Colour, Game, Rules};
use crate::formats::text::spreadsheet_text;

/// What became of one game under one rule set. With serde it has the columns of the batch CSV.
///
/// ```
/// use stackloop::{Batch, Control, Games, Rules};
///
/// let games = Games::new(["n4k4-000io909-13r42r23l43u".parse()?]);
/// Batch::new(&[Rules::P17837]).run(games, &Control::new(), |row| {
///     assert_eq!(row.proved_at, Some(1170));
///     assert_eq!(serde_json::to_value(row).unwrap()["judge_answer"], -1);
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Columns", try_from = "Columns")]
#[non_exhaustive]
pub struct Row {
    /// The name of the game's source.
    pub source: Arc<str>,
    /// The game's place in its source, from 1.
    pub index: u64,
    /// The rule set.
    pub rules: Rules,
    /// The game, or `None` if it is broken.
    pub game: Option<Game>,
    /// The outcome, or `None` if there is an `error`.
    pub outcome: Option<Outcome>,
    /// The kind of proof, if the game is decided.
    pub method: Option<Method>,
    /// The last turn that a checker must replay, if the game is decided.
    pub proved_at: Option<u64>,
    /// Why there is no outcome.
    pub error: Option<String>,
}

/// The parts of a [`Verdict`] that a row shows. A whole verdict is several times larger.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BriefVerdict {
    pub(super) outcome: Outcome,
    pub(super) proof: Option<(Method, u64)>,
}

impl BriefVerdict {
    pub(super) const UNDECIDED: Self = Self { outcome: Outcome::Undecided, proof: None };
}

impl From<&Verdict> for BriefVerdict {
    #[inline]
    fn from(verdict: &Verdict) -> Self {
        Self { outcome: verdict.outcome(), proof: verdict.method().zip(verdict.proved_at()) }
    }
}

impl Row {
    pub(crate) fn decided(place: &Place, rules: Rules, game: &Game, verdict: BriefVerdict) -> Self {
        let (method, proved_at) = verdict.proof.unzip();
        let (source, index, game) = (Arc::clone(&place.source), place.index, Some(game.clone()));
        let outcome = Some(verdict.outcome);
        Self { source, index, rules, game, outcome, method, proved_at, error: None }
    }

    pub(crate) fn failed(place: &Place, rules: Rules, game: Option<&Game>, error: String) -> Self {
        let (source, index, game) = (Arc::clone(&place.source), place.index, game.cloned());
        let error = Some(error);
        Self { source, index, rules, game, outcome: None, method: None, proved_at: None, error }
    }

    /// Appends the row as one line of CSV.
    pub(crate) fn push_csv(&self, out: &mut Vec<u8>) {
        let source = spreadsheet_text(&self.source).into();
        let error = self.error.as_deref().map(|error| spreadsheet_text(error).into());
        push_record(out, Self { source, error, ..self.clone() });
    }
}

pub(super) fn push_record(out: &mut Vec<u8>, record: impl Serialize) {
    let mut writer =
        csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(out);
    writer.serialize(record).expect("a flat record can be written to memory");
}

/// The columns of the CSV. Users store them, so columns are only ever added at the end.
#[derive(Serialize, Deserialize)]
struct Columns {
    source: Arc<str>,
    index: u64,
    rules: Rules,
    n: Option<usize>,
    k: Option<usize>,
    red: Option<usize>,
    blue: Option<usize>,
    outcome: Cow<'static, str>,
    end_turn: Option<u64>,
    judge_answer: Option<i64>,
    tail: Option<u64>,
    period: Option<u128>,
    method: Option<Method>,
    proved_at: Option<u64>,
    game: Option<Game>,
    error: Option<String>,
}

impl From<Row> for Columns {
    fn from(Row { source, index, rules, game, outcome, method, proved_at, error }: Row) -> Self {
        let (end_turn, tail, period) = match outcome {
            Some(Outcome::Ends { turn }) => (Some(turn), None, None),
            Some(Outcome::Loops { tail, period }) => (None, Some(tail), Some(period)),
            Some(Outcome::Undecided) | None => (None, None, None),
        };
        let board = game.as_ref().map(Game::board);
        Self {
            source,
            index,
            rules,
            n: board.map(|board| board.size()),
            k: game.as_ref().map(Game::piece_count),
            red: board.map(|board| board.count(Colour::Red)),
            blue: board.map(|board| board.count(Colour::Blue)),
            outcome: outcome.map_or("error", Outcome::name).into(),
            end_turn,
            judge_answer: outcome.and_then(Outcome::judge_answer),
            tail,
            period,
            method,
            proved_at,
            game,
            error,
        }
    }
}

impl TryFrom<Columns> for Row {
    type Error = &'static str;

    fn try_from(columns: Columns) -> Result<Self, Self::Error> {
        let outcome = match (&*columns.outcome, columns.end_turn, columns.tail, columns.period) {
            ("ends", Some(turn), None, None) => Some(Outcome::Ends { turn }),
            ("loops", None, Some(tail), Some(period)) => Some(Outcome::Loops { tail, period }),
            ("undecided", None, None, None) => Some(Outcome::Undecided),
            ("error", None, None, None) => None,
            _ => return Err("`outcome` does not agree with `end_turn`, `tail` and `period`"),
        };
        let Columns { source, index, rules, game, method, proved_at, error, .. } = columns;
        Ok(Self { source, index, rules, game, outcome, method, proved_at, error })
    }
}

#[test]
fn the_header_names_the_columns() {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let place = Place::new(&"a".into(), 1);
    writer.serialize(Row::failed(&place, Rules::P17780, None, "b".into())).unwrap();
    assert!(writer.into_inner().unwrap().starts_with(super::Rows::CSV_HEADER.as_bytes()));
}
