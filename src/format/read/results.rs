//! The `game` column of a batch's results, also after a spreadsheet has saved them again.

use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};

use super::line::Line;
use crate::format::ReadError;
use crate::game::Game;

/// A header has `game`, and at least one of the others.
const COLUMNS: [&str; 5] = ["game", "source", "index", "rules", "outcome"];

pub(super) struct Results {
    delimiter: u8,
    /// It is given one line at a time, since notes and other games may stand between the rows.
    csv: csv::Reader<Cursor<Vec<u8>>>,
    columns: [Option<usize>; COLUMNS.len()],
    /// The row before, if the same game under the other rule set may come next.
    unpaired: Option<StringRecord>,
}

impl Results {
    /// The results that this line is the header of, if it is one.
    pub(super) fn headed_by(line: &Line) -> Option<Self> {
        let has =
            |name| line.tokens.iter().any(|word| line.text_of(word).eq_ignore_ascii_case(name));
        if line.numbers().len() > 1 || !has("game") || line.codes().next().is_some() {
            return None;
        }
        let is_used = |&delimiter: &u8| line.text.as_bytes().contains(&delimiter);
        (*b",;\t").into_iter().filter(is_used).find_map(|delimiter| {
            let mut builder = ReaderBuilder::new();
            let csv = builder
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(Cursor::default());
            let mut results = Self { delimiter, csv, columns: Default::default(), unpaired: None };
            let names = results.cells(line)?;
            results.columns = COLUMNS
                .map(|name| names.iter().position(|cell| trimmed(cell).eq_ignore_ascii_case(name)));
            let [game, others @ ..] = results.columns;
            game.and(others.into_iter().flatten().next()).map(|_| results)
        })
    }

    /// The cells of a line, if it has more than one.
    pub(super) fn cells(&mut self, line: &Line) -> Option<StringRecord> {
        line.text.as_bytes().contains(&self.delimiter).then_some(())?;
        line.text.as_bytes().clone_into(self.csv.get_mut().get_mut());
        self.csv.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        self.csv.records().next()?.ok()
    }

    /// The game of a row, unless it is that of the row before under the other rule set.
    pub(super) fn game(
        &mut self,
        line: &Line,
        row: StringRecord,
    ) -> Option<Result<Game, ReadError>> {
        let named = |row| {
            self.columns.map(|column| column.and_then(|at| StringRecord::get(row, at)).map(trimmed))
        };
        let (before, now) = (self.unpaired.take(), named(&row));
        // The first three columns tell one game from the next, and the fourth is its rule set.
        if before.as_ref().map(named).is_some_and(|was| was[..3] == now[..3] && was[3] != now[3]) {
            return None;
        }
        let game = match now[0].unwrap_or_default() {
            "" => Err(line.error(&[], "this row has nothing in its `game` column")),
            code => Game::from_code(code).map_err(|error| line.error(&[], error)),
        };
        self.unpaired = Some(row);
        Some(game)
    }
}

fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}'))
}
