//! Tables: one kind for people, and one for programs.

use std::fmt::Display;

use crate::format::text::spreadsheet_text;

/// A table on a page. The first cell of each row names it.
pub(super) struct Table {
    pub(super) columns: Vec<&'static str>,
    pub(super) rows: Vec<Vec<Cell>>,
    /// Whether the cells after the first are numbers, which line up on the right.
    pub(super) is_numeric: bool,
}

pub(super) struct Cell {
    pub(super) text: String,
    /// Smaller lines under the text.
    pub(super) details: Vec<String>,
}

impl Cell {
    pub(super) fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), details: Vec::new() }
    }

    pub(super) fn with(mut self, detail: impl Display) -> Self {
        self.details.push(detail.to_string());
        self
    }
}

/// A CSV file in the making.
pub(super) struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    /// Takes the names of the columns between commas.
    pub(super) fn new(header: &str) -> Self {
        let mut csv = Self(csv::Writer::from_writer(Vec::new()));
        csv.row(header.split(',').map(String::from));
        csv
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let cells = cells.into_iter().map(|cell| spreadsheet_text(&cell).into_owned());
        self.0.write_record(cells).expect("each row is as long as the header");
    }

    pub(super) fn finish(self) -> String {
        let bytes = self.0.into_inner().expect("memory takes any write");
        String::from_utf8(bytes).expect("the cells were text")
    }
}

/// The cells of a CSV row, from anything that prints.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(super) use cells;

/// A number to nine significant digits, which every machine works out alike.
pub(super) fn decimal(number: f64) -> String {
    format!("{number:.8e}").parse::<f64>().expect("a printed number parses").to_string()
}
