//! A batch's rows as Python lists, one for each column of the CSV.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use stackloop::{Colour, Method, Outcome, Row, Rows};

/// Some rows, made ready on a worker thread so that little is left to do under the GIL.
pub(crate) struct RowBlock {
    rows: Vec<Cells>,
    notices: Vec<String>,
}

struct Cells {
    source: Arc<str>,
    index: u64,
    rules: u16,
    /// The size, the pieces, the red cells and the blue ones.
    shape: Option<[u8; 4]>,
    outcome: Option<Outcome>,
    method: Option<Method>,
    proved_at: Option<u64>,
    code: Option<String>,
    error: Option<String>,
}

impl RowBlock {
    pub(crate) fn new(rows: &Rows) -> Self {
        let cells =
            |Row { source, index, rules, game, outcome, method, proved_at, error, .. }| {
                let shape = game.as_ref().map(|game| {
                    let board = game.board();
                    [
                        board.size(),
                        game.piece_count(),
                        board.count(Colour::Red),
                        board.count(Colour::Blue),
                    ]
                    .map(|number| number as u8)
                });
                let (rules, code) = (rules.into(), game.map(|game| game.code()));
                Cells { source, index, rules, shape, outcome, method, proved_at, code, error }
            };
        let notices = rows.notices().iter().map(ToString::to_string).collect();
        Self { rows: rows.iter().map(cells).collect(), notices }
    }
}

/// Becomes a tuple of the names, the lists, and what the command would warn of.
#[derive(IntoPyObject)]
pub(crate) struct Columns<'py>(Vec<&'static str>, Vec<Bound<'py, PyList>>, Vec<String>);

impl<'py> Columns<'py> {
    pub(crate) fn new(py: Python<'py>) -> Self {
        let names: Vec<_> = Rows::CSV_HEADER.trim_end().split(',').collect();
        let lists = names.iter().map(|_| PyList::empty(py)).collect();
        Self(names, lists, Vec::new())
    }

    pub(crate) fn extend(&mut self, RowBlock { rows, notices }: RowBlock) -> PyResult<()> {
        let Self(names, lists, all_notices) = self;
        all_notices.extend(notices);
        for (&name, list) in names.iter().zip(&*lists) {
            let py = list.py();
            let text = |text: &str| PyString::new(py, text);
            let word = |word: &str| PyString::intern(py, word);
            match name {
                "source" => share(list, &rows, |row| &*row.source, text),
                "index" => share(list, &rows, |row| row.index, |index| index),
                "rules" => share(list, &rows, |row| row.rules, |rules| rules),
                "n" => append(list, &rows, |row| row.shape.map(|shape| shape[0])),
                "k" => append(list, &rows, |row| row.shape.map(|shape| shape[1])),
                "red" => append(list, &rows, |row| row.shape.map(|shape| shape[2])),
                "blue" => append(list, &rows, |row| row.shape.map(|shape| shape[3])),
                "outcome" => share(list, &rows, Cells::outcome_name, word),
                "end_turn" => append(list, &rows, Cells::end_turn),
                "judge_answer" => append(list, &rows, |row| row.outcome?.judge_answer()),
                "tail" => append(list, &rows, |row| row.tail_and_period().map(|(tail, _)| tail)),
                "period" => {
                    append(list, &rows, |row| row.tail_and_period().map(|(_, period)| period))
                }
                "method" => share(
                    list,
                    &rows,
                    |row| row.method,
                    |method| method.map(|method| word(&method.to_string())),
                ),
                "proved_at" => append(list, &rows, |row| row.proved_at),
                "game" => share(list, &rows, |row| row.code.as_deref(), |code| code.map(text)),
                "error" => append(list, &rows, |row| row.error.as_deref()),
                _ => unreachable!("the column {name} has no Python value"),
            }?;
        }
        Ok(())
    }
}

impl Cells {
    fn outcome_name(&self) -> &'static str {
        match self.outcome {
            Some(Outcome::Ends { .. }) => "ends",
            Some(Outcome::Loops { .. }) => "loops",
            Some(Outcome::Undecided) => "undecided",
            None => "error",
        }
    }

    fn end_turn(&self) -> Option<u64> {
        if let Outcome::Ends { turn } = self.outcome? { Some(turn) } else { None }
    }

    fn tail_and_period(&self) -> Option<(u64, u128)> {
        if let Outcome::Loops { tail, period } = self.outcome? {
            Some((tail, period))
        } else {
            None
        }
    }
}

fn append<'py, 'a, Value: IntoPyObject<'py>>(
    list: &Bound<'py, PyList>,
    rows: &'a [Cells],
    value: impl Fn(&'a Cells) -> Value,
) -> PyResult<()> {
    list.as_sequence()
        .in_place_concat(PyList::new(list.py(), rows.iter().map(value))?.as_sequence())
        .map(drop)
}

/// As [`append`], for a column whose values repeat. Rows with one of the last few keys share its
/// Python object, which saves both time and memory.
fn share<'py, 'a, Key: PartialEq + Copy, Value: IntoPyObject<'py>>(
    list: &Bound<'py, PyList>,
    rows: &'a [Cells],
    key: impl Fn(&'a Cells) -> Key,
    value: impl Fn(Key) -> Value,
) -> PyResult<()> {
    const REMEMBERED: usize = 4;
    let mut recent = std::collections::VecDeque::<(Key, Bound<'py, PyAny>)>::new();
    for key in rows.iter().map(key) {
        if let Some((_, object)) = recent.iter().find(|(known, _)| *known == key) {
            list.append(object)?;
            continue;
        }
        let object = pyo3::IntoPyObjectExt::into_bound_py_any(value(key), list.py())?;
        list.append(&object)?;
        recent.truncate(REMEMBERED - 1);
        recent.push_front((key, object));
    }
    Ok(())
}
