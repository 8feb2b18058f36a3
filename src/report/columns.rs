//! Tables with a row for each subset of the games. A column has one meaning, in every CSV and on every page.
//!
//! Columns are listed between commas, each by its name or as `Heading=name`.

use std::cell::LazyCell;

use super::counts::{Measure, Quantity};
use super::output::{BLANK, Csv, PageTable, decimal};
use super::stats::{Basis, Estimate};
use super::subset::Subset;
use super::table::{Pool, Supply, TableRow};
use super::words::fixed;
use crate::formats::text::grouped;

enum Value {
    Text(String),
    Count(u128),
    Real(f64),
    /// A share (0), or the low (1) or the high (2) bound of its interval.
    Share(Estimate, usize),
}

pub(super) fn csv<'a>(columns: &str, subsets: impl IntoIterator<Item = Subset<'a>>) -> Csv {
    let mut csv = Csv::new(&headings(columns).join(","));
    subsets.into_iter().for_each(|games| csv.row([cells(&games, columns)]));
    csv
}

/// `file` names the CSV that has the rows which do not fit on a page.
pub(super) fn page_table<'a>(
    caption: &str,
    columns: &str,
    subsets: impl IntoIterator<Item = Subset<'a>>,
    file: &str,
) -> Option<PageTable> {
    let rows = subsets.into_iter().map(|games| shown(&games, columns));
    PageTable::new(caption, &headings(columns).join(","), rows, file)
}

/// The cells of a subset in a CSV.
pub(super) fn cells(games: &Subset<'_>, columns: &str) -> Vec<String> {
    let cell = |value| match value {
        None => String::new(),
        Some(Value::Text(text)) => text,
        Some(Value::Count(count)) => count.to_string(),
        Some(Value::Real(number)) => decimal(number),
        Some(Value::Share(share, part)) => decimal(share.with_bounds()[part]),
    };
    values(games, columns).into_iter().map(cell).collect()
}

/// The cells of a subset on a page.
pub(super) fn shown(games: &Subset<'_>, columns: &str) -> Vec<String> {
    let cell = |value| match value? {
        Value::Text(text) => Some(text).filter(|text| !text.is_empty()),
        Value::Count(count) => Some(grouped(count)),
        Value::Real(number) => Some(grouped(fixed(number, 1))),
        Value::Share(share, 0) => Some(share.to_string()),
        Value::Share(share, part) => Some(share.bounds()?[part - 1].clone()),
    };
    values(games, columns).into_iter().map(|value| cell(value).unwrap_or(BLANK.into())).collect()
}

fn headings(columns: &str) -> Vec<&str> {
    columns.split(',').map(|column| column.split_once('=').map_or(column, |(own, _)| own)).collect()
}

fn values(games: &Subset<'_>, columns: &str) -> Vec<Option<Value>> {
    let (counts, tally) = (games.counts(), LazyCell::new(|| games.tally()));
    let text = |text: &dyn ToString| Some(Value::Text(text.to_string()));
    let count = |count: u64| Some(Value::Count(count.into()));
    let shape = |at: usize| count(games.common(|row| row.setting.shape()[at] as u64)?);
    let set = || Some(&games.table.sets[games.common(|row| row.set)?]);
    let value = |column: &str| match column {
        "set" => text(&set()?.name),
        "label" => text(&set()?.label),
        "about" => text(&games.describe()),
        "of" => text(&games.rows[0].pool.name()),
        "from" => text(&origin(games)),
        "from_files" => text(&games.has(Supply::Files)),
        "exact" => text(&games.is_census()),
        "rules" => text(&games.rows[0].rules),
        "n" => shape(0),
        "k" => shape(1),
        "red" => Some(Value::Real(counts.colours()[0])),
        "blue" => Some(Value::Real(counts.colours()[1])),
        "board" => text(&games.table.boards.all[games.only_board()?]),
        "name" => text(&games.table.board_names[games.only_board()?].name),
        "boards" => count(games.board_total()),
        "interval_over" => match games.share(Measure::Ends)?.basis {
            Basis::Exact => None,
            Basis::Games => text(&"games"),
            Basis::Boards => text(&"boards"),
        },
        "games" => count(counts.games),
        "errors" => count(counts.errors),
        "any_errors" => count(counts.errors).filter(|_| counts.errors > 0),
        "any_undecided" => count(counts.undecided()).filter(|_| counts.undecided() > 0),
        _ => match (Measure::named(column), column.rsplit_once('_')) {
            (Some(measure), _) => count(counts.fraction(measure).count),
            (None, Some((name, part @ ("share" | "low" | "high")))) => {
                let share = games.share(Measure::named(name).expect("the measure is known"))?;
                Some(Value::Share(
                    share,
                    ["share", "low", "high"].iter().position(|&of| of == part)?,
                ))
            }
            (None, Some((name, statistic))) => {
                let quantity = Quantity::ALL.into_iter().find(|known| known.name() == name);
                let lengths = quantity.expect("the quantity is known").of(&tally, counts)?;
                Some(match statistic {
                    "mean" => Value::Real(lengths.mean),
                    "median" => Value::Count(lengths.percentile(50)),
                    "p90" => Value::Count(lengths.percentile(90)),
                    "p99" => Value::Count(lengths.percentile(99)),
                    _ => Value::Count(lengths.max),
                })
            }
            (None, None) => unreachable!("there is no column {column}"),
        },
    };
    columns.split(',').map(|column| value(column.rsplit('=').next()?)).collect()
}

fn origin(games: &Subset<'_>) -> String {
    let TableRow { pool, setting, .. } = games.rows[0];
    match (pool, games.common(|row| row.pool)) {
        (Pool::Sample, _) => if setting.has_counted_colours { "batch" } else { "sweep" }.into(),
        (_, Some(only)) => only.name(),
        (Pool::Board(_), None) => "boards".into(),
        (Pool::Census(_), None) => "censuses".into(),
    }
}
