//! Tables: one kind for people, and one for programs.

use super::setting::{Parameter, Setting};
use crate::formats::text::spreadsheet_text;

/// A page lists this many rows of a table, which is enough for each size and piece count that the
/// judge allows. The CSV files list all.
pub(super) const MAX_LISTED: usize = 64;
/// A cell with nothing to say.
pub(super) const BLANK: &str = "–";

/// A table on a page. Each cell holds one value, so that it pastes into a paper.
pub(super) struct PageTable {
    pub(super) number: usize,
    pub(super) caption: String,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// Which columns hold numbers, which line up on the right and never break.
    pub(super) is_numeric: Vec<bool>,
}

impl PageTable {
    /// Takes the headings between commas. It leaves out the columns that are all blank, and the
    /// rows past the limit, which `file` has. `None` if it has no rows.
    pub(super) fn new(
        caption: &str,
        columns: &str,
        rows: impl IntoIterator<Item = Vec<String>>,
        file: &str,
    ) -> Option<Self> {
        let (columns, mut rows) = (Vec::from_iter(columns.split(',')), rows.into_iter());
        let listed: Vec<_> = rows.by_ref().take(MAX_LISTED).collect();
        let rest = rows.next().map(|_| format!(" The rest is in {file}.")).unwrap_or_default();
        let cells = |at: usize| listed.iter().map(move |row| &row[at]);
        let kept = Vec::from_iter((0..columns.len()).filter(|&at| cells(at).any(|it| it != BLANK)));
        let is_text = |cell: &String| cell.contains(|c: char| c.is_alphabetic() || c == '/');
        let picked = |row: &Vec<String>| kept.iter().map(|&at| row[at].clone()).collect();
        (!listed.is_empty()).then(|| Self {
            number: 0,
            caption: format!("{caption}{rest}"),
            columns: kept.iter().map(|&at| columns[at].into()).collect(),
            rows: listed.iter().map(picked).collect(),
            is_numeric: kept.iter().map(|&at| at > 0 && !cells(at).any(is_text)).collect(),
        })
    }

    /// The least width in rem at which it can be a table, and need not be a card for each row.
    pub(super) fn least_width(&self) -> f64 {
        let width = |(at, name): (usize, &String)| {
            let longest = self.rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
            let cells = if self.is_numeric[at] { longest } else { longest.min(14) };
            name.split(' ').map(|word| word.chars().count()).fold(cells, usize::max)
        };
        self.columns.iter().enumerate().map(|column| 0.58 * width(column) as f64 + 1.0).sum()
    }
}

/// The cell of a value that may be missing.
pub(super) fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or(BLANK.into(), |value| value.to_string())
}

/// A CSV file in the making.
pub(super) struct Csv {
    writer: Box<csv::Writer<Vec<u8>>>,
    pub(super) rows: usize,
}

impl Csv {
    /// Takes the names of the columns between commas.
    pub(super) fn new(header: &str) -> Self {
        let writer = csv::Writer::from_writer(format!("{header}\n").into_bytes());
        Self { writer: Box::new(writer), rows: 0 }
    }

    /// Takes the cells in several lists, one after another.
    pub(super) fn row<const N: usize>(&mut self, lists: [Vec<String>; N]) {
        // Numbers are written as they are. Otherwise a negative one would get the quote that stops a
        // spreadsheet from running a cell as a formula.
        let is_number = |cell: &str| cell.parse().is_ok_and(f64::is_finite);
        let cells = lists.into_iter().flatten().map(|cell| match is_number(&cell) {
            true => cell,
            false => spreadsheet_text(&cell).into_owned(),
        });
        self.writer.write_record(cells).expect("all rows are equally long");
        self.rows += 1;
    }

    pub(super) fn finish(self) -> String {
        let bytes = self.writer.into_inner().expect("memory takes any write");
        String::from_utf8(bytes).expect("the cells were text")
    }
}

/// The cells of a row, from anything that prints.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(super) use cells;

/// A number to nine significant digits, which every machine works out alike.
///
/// It always has a decimal point, since polars takes a column that opens with `0` for integers.
pub(super) fn decimal(number: f64) -> String {
    let rounded: f64 = format!("{number:.8e}").parse().expect("a printed number parses");
    if rounded.fract() == 0.0 { format!("{rounded:.1}") } else { rounded.to_string() }
}

pub(super) fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The cells `n`, `k`, `red` and `blue`, each empty if the setting leaves it open.
pub(super) fn setting_cells(setting: Setting) -> Vec<String> {
    let cell = |of: Parameter| match of.is_colour() {
        true => or_empty(setting.get(of).map(|value| decimal(of.number(value) / 100.0))),
        false => or_empty(setting.get(of)),
    };
    Parameter::ALL.map(cell).into()
}
