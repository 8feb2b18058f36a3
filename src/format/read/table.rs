//! The `game` column of a batch CSV, also after a spreadsheet has saved it again.

use super::line::Line;
use crate::format::ReadError;
use crate::game::Game;

pub(super) struct Table {
    delimiter: char,
    game: usize,
    rules: Option<usize>,
    /// The columns that tell one game from the next.
    identity: Vec<usize>,
    /// The identity and the rules of a row whose twin may come next.
    single: Option<(Vec<String>, String)>,
}

impl Table {
    /// The table that this line is the header of, if it is one.
    pub(super) fn headed_by(line: &Line<'_>) -> Option<Self> {
        line.tokens.iter().find(|token| token.text.eq_ignore_ascii_case("game"))?;
        if line.codes().next().is_some() || line.numbers().len() > 1 {
            return None;
        }
        [',', ';', '\t'].into_iter().find_map(|delimiter| {
            let names = cells(line.text, delimiter);
            let column = |name: &str| names.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            ["source", "index", "rules", "outcome"].into_iter().find_map(column)?;
            let identity = ["source", "index", "game"].into_iter().filter_map(column).collect();
            Some(Self {
                delimiter,
                game: column("game")?,
                rules: column("rules"),
                identity,
                single: None,
            })
        })
    }

    pub(super) fn has_row(&self, line: &Line<'_>) -> bool {
        line.text.contains(self.delimiter)
    }

    /// The game of a row, unless it is that of the row before under the other rule set.
    pub(super) fn game(&mut self, line: &Line<'_>) -> Option<Result<Game, ReadError>> {
        let cells = cells(line.text, self.delimiter);
        let cell = |column: usize| cells.get(column).copied().unwrap_or_default();
        let identity: Vec<String> =
            self.identity.iter().map(|&column| cell(column).into()).collect();
        let rules = self.rules.map_or("", cell);
        if self.single.take().is_some_and(|last| last.0 == identity && last.1 != rules) {
            return None;
        }
        self.single = Some((identity, rules.into()));
        let code = cell(self.game);
        Some(if code.is_empty() {
            Err(line.error(&line.tokens, "this row has nothing in its `game` column"))
        } else {
            let word = line.tokens.iter().find(|token| token.text == code);
            Game::from_code(code)
                .map_err(|error| line.error(word.map_or(&line.tokens, std::slice::from_ref), error))
        })
    }
}

/// The cells of a line, without the quotes around them. Those inside stay doubled.
fn cells(line: &str, delimiter: char) -> Vec<&str> {
    let mut quoted = false;
    line.split(|character| {
        quoted ^= character == '"';
        character == delimiter && !quoted
    })
    .map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}')))
    .collect()
}
