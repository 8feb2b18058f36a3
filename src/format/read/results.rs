//! The `game` column of a batch's results, also after a spreadsheet has saved them again.

use super::line::Line;
use super::lines::Lines;
use crate::format::ReadError;
use crate::game::Game;

/// A header has `game`, and at least one of the others.
const COLUMNS: [&str; 5] = ["game", "source", "index", "rules", "outcome"];

pub(super) struct Results {
    delimiter: char,
    columns: [Option<usize>; COLUMNS.len()],
}

impl Results {
    /// The results that this line is the header of, if it is one.
    pub(super) fn headed_by(line: &Line) -> Option<Self> {
        line.tokens.iter().find(|word| line.text_of(word).eq_ignore_ascii_case("game"))?;
        if line.numbers().len() > 1 || !line.codes.is_empty() {
            return None;
        }
        [',', ';', '\t'].into_iter().find_map(|delimiter| {
            let columns = COLUMNS.map(|name| {
                cells(line, delimiter).position(|cell| cell.eq_ignore_ascii_case(name))
            });
            let [game, others @ ..] = columns;
            game.and(others.into_iter().flatten().next()).map(|_| Self { delimiter, columns })
        })
    }

    pub(super) fn has_row(&self, line: &Line) -> bool {
        line.text.contains(self.delimiter)
    }

    /// The game of a row. The row below goes with it if it is the same under the other rule set.
    pub(super) fn game(&self, row: &Line, below: &mut Lines) -> Result<Game, ReadError> {
        let this = self.named_cells(row);
        // The first three columns tell one game from the next, and the fourth is its rule set.
        let next = below.upcoming(1).first().map(|next| self.named_cells(next));
        if next.is_some_and(|next| next[..3] == this[..3] && next[3] != this[3]) {
            below.next();
        }
        match this[0] {
            "" => Err(row.error(&[], "this row has nothing in its `game` column")),
            code => Game::from_code(code).map_err(|error| row.error(&[], error)),
        }
    }

    fn named_cells<'a>(&self, row: &'a Line) -> [&'a str; COLUMNS.len()] {
        let cells: Vec<&str> = cells(row, self.delimiter).collect();
        self.columns.map(|column| column.and_then(|at| cells.get(at).copied()).unwrap_or_default())
    }
}

/// The cells of one line, without the quotes around them.
fn cells(line: &Line, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let cells = line.text.split(move |character| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    });
    cells.map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || "\"\u{feff}".contains(c)))
}
