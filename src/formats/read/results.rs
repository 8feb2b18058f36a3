//! The `game` column of a batch's results, also after a spreadsheet has saved or sorted them.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use serde::Deserialize;

use super::line::Line;
use super::lines::Lines;
use crate::engine::game::Game;
use crate::formats::ReadError;
use crate::formats::sheet::Sheet;

/// A header has `game`, and at least one of these.
const OTHER_COLUMNS: [&str; 6] = ["source", "index", "rules", "outcome", "end_turn", "period"];
const MOST_UNPAIRED: usize = 100_000;

#[derive(Deserialize)]
struct Row<'a> {
    game: Option<&'a str>,
    source: Option<&'a str>,
    index: Option<&'a str>,
    rules: Option<&'a str>,
}

pub(super) struct Results {
    sheet: Sheet<Box<dyn Read + Send>>,
    lines_above: u64,
    unpaired: Unpaired,
}

impl Results {
    pub(super) fn is_header(line: &Line) -> bool {
        let has =
            |name| line.tokens.iter().any(|word| line.text_of(word).eq_ignore_ascii_case(name));
        let has_others = |sheet: Sheet<_>| {
            OTHER_COLUMNS.iter().any(|&name| matches!(sheet.column(name), Ok(Some(_))))
        };
        (has("game") && OTHER_COLUMNS.into_iter().any(has) && !line.text.contains('|'))
            && (line.numbers().len() < 2 && line.codes.is_empty())
            && Sheet::open(line.text.as_bytes(), &["game"]).is_ok_and(has_others)
    }

    /// Takes the rest of the text as the rows under this header.
    pub(super) fn under(header: Line, lines: &mut Lines) -> Result<Self, ReadError> {
        let lines_above = header.number - 1;
        lines.put_back(header);
        let sheet = Sheet::open(lines.take_rest(), &["game"]).map_err(ReadError::new)?;
        Ok(Self { sheet, lines_above, unpaired: Unpaired::default() })
    }

    /// The next game, whose two rows give it once. The outer error ends the results.
    pub(super) fn next(&mut self) -> Result<Option<Result<Game, ReadError>>, ReadError> {
        while self.sheet.advance().map_err(ReadError::new)? {
            let row: Row = self.sheet.read().map_err(ReadError::new)?;
            let line = self.lines_above + self.sheet.line();
            // A fence or a remark fills only the first cell, and has no game if it has no digit.
            let is_note = self.sheet.is_short()
                && [row.game, row.index, row.rules] == [None; 3]
                && row.source.is_some_and(|text| !text.contains(char::is_numeric));
            if !is_note
                && !self.unpaired.completes_pair(&row).map_err(|error| error.on_line(line))?
            {
                let game = match row.game {
                    Some(code) => Game::from_code(code).map_err(ReadError::new),
                    None => Err(ReadError::new("this row has nothing in its `game` column")),
                };
                return Ok(Some(game.map_err(|error| error.on_line(line))));
            }
        }
        Ok(None)
    }
}

/// The rows that wait for their game's row under the other rule set.
#[derive(Default)]
struct Unpaired {
    /// For each game and its place, the rule set of its rows, and how many they are.
    rows: HashMap<[String; 3], (String, u64)>,
    /// The rule sets of the rows that were let go at the limit.
    forgotten: HashSet<String>,
}

impl Unpaired {
    fn completes_pair(&mut self, row: &Row) -> Result<bool, ReadError> {
        let [game, source, index, rules] =
            [row.game, row.source, row.index, row.rules].map(|cell| cell.unwrap_or("").to_owned());
        // Without a column of rules, the index alone shows that a game comes again.
        let is_other = |known: &String| *known != rules || rules.is_empty() && !index.is_empty();
        let key = [game, source, index.clone()];
        let (known, count) = self.rows.remove(&key).unwrap_or_default();
        if count > 0 && is_other(&known) {
            self.rows.extend((count > 1).then_some((key, (known, count - 1))));
            return Ok(true);
        }
        if self.rows.len() == MOST_UNPAIRED {
            self.forgotten.extend(self.rows.drain().map(|(_, (rules, _))| rules));
        }
        if !rules.is_empty() && self.forgotten.iter().any(is_other) {
            let error = ReadError::new("this game may have had a row over 100,000 rows above");
            return Err(error.hinting("sort the rows by `source` and `index`"));
        }
        self.rows.insert(key, (rules, count + 1));
        Ok(false)
    }
}
