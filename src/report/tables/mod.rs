//! Tables: one kind for people, and one for programs.

pub(super) mod files;
pub(super) mod shown;

use std::fmt::Display;

use super::estimate::{Difference, Estimate};
use super::study::Set;
use crate::format::text::{grouped, spreadsheet_text};
use crate::game::Rules;

const PERCENTILES: [u8; 3] = [50, 90, 99];
/// With more sets than this, each is compared with the first alone.
const MAX_SETS_IN_ALL_PAIRS: usize = 5;

/// A table on a page. The first cell of each row names it.
pub(super) struct PageTable {
    pub(super) number: usize,
    pub(super) caption: String,
    pub(super) columns: Vec<&'static str>,
    pub(super) rows: Vec<Vec<Cell>>,
    /// Whether the cells after the first are numbers, which line up on the right.
    pub(super) is_numeric: bool,
}

impl PageTable {
    /// A table of numbers, without the columns that are all zero; `None` if it has no rows.
    fn new(caption: String, columns: &[&'static str], mut rows: Vec<Vec<Cell>>) -> Option<Self> {
        let mut columns = columns.to_vec();
        for column in (1..columns.len()).rev() {
            if rows.iter().all(|row| row[column].is_zero) {
                columns.remove(column);
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        (!rows.is_empty()).then_some(Self { number: 0, caption, columns, rows, is_numeric: true })
    }

    /// Whether its numbers need more room than a tablet has.
    pub(super) fn is_wide(&self) -> bool {
        let lines = |cell: &Cell| {
            cell.details.iter().chain([&cell.text]).map(|line| line.chars().count()).max()
        };
        let width = |column: usize| self.rows.iter().filter_map(|row| lines(&row[column])).max();
        self.is_numeric
            && (1..self.columns.len())
                .filter_map(width)
                .map(|width| width.max(8) + 2)
                .sum::<usize>()
                > 80
    }
}

pub(super) struct Cell {
    pub(super) text: String,
    /// Smaller lines under the text.
    pub(super) details: Vec<String>,
    is_zero: bool,
}

impl Cell {
    fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), details: Vec::new(), is_zero: false }
    }

    fn blank() -> Self {
        Self { is_zero: true, ..Self::new("–") }
    }

    fn count(count: u64) -> Self {
        Self { is_zero: count == 0, ..Self::new(grouped(count)) }
    }

    fn share(share: Estimate) -> Self {
        let cell = Self::new(share).with(grouped(share.count)).with(share.bounds());
        Self { is_zero: share.count == 0, ..cell }
    }

    fn difference(difference: Difference) -> Self {
        let [value, interval] = difference.in_points();
        Self::new(value).with(interval)
    }

    fn with(mut self, detail: impl Display) -> Self {
        self.details.extend(Some(detail.to_string()).filter(|detail| !detail.is_empty()));
        self
    }
}

/// Two sets under one rule set, and the first's shares less the second's.
struct Comparison<'a> {
    sets: [&'a Set; 2],
    rules: Rules,
    ends: Difference,
    ends_late: Difference,
    has_late_ends: bool,
}

fn comparisons(sets: &[Set]) -> Vec<Comparison<'_>> {
    let bases = if sets.len() > MAX_SETS_IN_ALL_PAIRS { 1 } else { sets.len() };
    let mut all = Vec::new();
    for (place, base) in sets.iter().enumerate().take(bases) {
        for set in &sets[place + 1..] {
            for (rules, ours) in set.played() {
                let Some((_, theirs)) = base.played().find(|&(same, _)| same == rules) else {
                    continue;
                };
                let (ours, theirs) = (ours.counts, theirs.counts);
                all.push(Comparison {
                    sets: [set, base],
                    rules,
                    ends: ours.ending().minus(theirs.ending()),
                    ends_late: ours.share(ours.ends_late).minus(theirs.share(theirs.ends_late)),
                    has_late_ends: ours.ends_late + theirs.ends_late > 0,
                });
            }
        }
    }
    all
}

/// A CSV file in the making.
pub(super) struct Csv {
    writer: csv::Writer<Vec<u8>>,
    rows: usize,
}

impl Csv {
    /// Takes the names of the columns between commas.
    pub(super) fn new(header: &str) -> Self {
        let writer = csv::Writer::from_writer(format!("{header}\n").into_bytes());
        Self { writer, rows: 0 }
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        // A negative number is no formula.
        let is_number = |cell: &str| cell.parse().is_ok_and(f64::is_finite);
        let cells = cells.into_iter().map(|cell| match is_number(&cell) {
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

    pub(super) fn finish_unless_empty(self) -> Option<String> {
        (self.rows > 0).then(|| self.finish())
    }
}

/// The cells of a CSV row, from anything that prints.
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

/// A share and the bounds of its interval. An exact share is its own bounds.
pub(super) fn share_cells(share: Estimate) -> [String; 3] {
    let [low, high] = share.interval();
    [share.value(), low, high].map(decimal)
}
