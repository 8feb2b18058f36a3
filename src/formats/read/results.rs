//! The `game` column of a batch's results, also after a spreadsheet has saved or sorted them.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use serde::Deserialize;

use super::line::Line;
use super::lines::Lines;
use crate::engine::game::Game;
use crate::formats::ReadError;
use crate::formats::cause::{Cause, Hint};
use crate::formats::sheet::{Sheet, SheetError};

/// A header has `game`, and at least one of these.
const OTHER_COLUMNS: [&str; 6] = ["source", "index", "rules", "outcome", "end_turn", "period"];
const MOST_UNPAIRED: usize = 100_000;

/// The cells of a row that tell which game it is about.
#[derive(Deserialize)]
struct GameCells<'a> {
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
        let sheet = Sheet::open(lines.take_rest(), &["game"]);
        let sheet = sheet.map_err(|error| read_error(error, lines_above))?;
        Ok(Self { sheet, lines_above, unpaired: Unpaired::default() })
    }

    /// The next game, whose two rows give it once. The outer error ends the results.
    pub(super) fn next(&mut self) -> Result<Option<Result<Game, ReadError>>, ReadError> {
        let placed = |error| read_error(error, self.lines_above);
        let mut last_remark = None;
        while self.sheet.advance().map_err(placed)? {
            let row: GameCells = self.sheet.read().map_err(placed)?;
            let line = self.lines_above + self.sheet.line();
            // A fence or a remark fills only the first cell, and has no game if it has no digit.
            let is_note = self.sheet.is_short()
                && [row.game, row.index, row.rules] == [None; 3]
                && row.source.is_some_and(|text| !text.contains(char::is_numeric));
            last_remark = (is_note && row.source != Some("```")).then_some(line);
            if !is_note
                && let Some(game) = self.unpaired.game_of(&row).map_err(|it| it.on_line(line))?
            {
                return Ok(Some(game.map_err(|cause| ReadError::new(cause).on_line(line))));
            }
        }
        // A row that is cut in its first cell looks like a remark.
        match last_remark.filter(|_| self.sheet.ends_in_mid_line()) {
            Some(line) => Err(ReadError::new(Cause::MayBeCut).on_line(line)),
            None => Ok(None),
        }
    }
}

fn read_error(error: SheetError, lines_above: u64) -> ReadError {
    let at = |line, cause| ReadError::new(cause).on_line(lines_above + line);
    match error {
        SheetError::Io(error) => ReadError::new(error),
        SheetError::JoinedRows { line } => at(line, Cause::JoinedRows),
        SheetError::Row { line, problem } => at(line, Cause::Csv(problem)),
        _ => ReadError::new(Cause::Csv(error.to_string())),
    }
}

/// The cells `game`, `source` and `index`, on which the two rows of a game agree.
type Key = [String; 3];

/// The rows that wait for their game's row under the other rule set.
#[derive(Default)]
struct Unpaired {
    /// For each game and its place, the rule set of its rows, and how many they are.
    rows: HashMap<Key, (String, u64)>,
    /// The rule sets of the rows that were let go at the limit.
    forgotten: HashSet<String>,
    /// The row above, if it is under 17780 and has not found its pair.
    above: Option<Key>,
}

impl Unpaired {
    /// The game of a row, or `None` if an earlier row has given it. The outer error ends the results.
    fn game_of(&mut self, row: &GameCells) -> Result<Option<Result<Game, Cause>>, ReadError> {
        let [game, source, index, rules] =
            [row.game, row.source, row.index, row.rules].map(|cell| cell.unwrap_or("").to_owned());
        // Without a column of rules, the index alone shows that a game comes again.
        let is_other = |known: &String| *known != rules || rules.is_empty() && !index.is_empty();
        let (key, above) = ([game, source, index.clone()], self.above.take());
        let (known, count) = self.rows.remove(&key).unwrap_or_default();
        if count > 0 && is_other(&known) {
            self.rows.extend((count > 1).then_some((key, (known, count - 1))));
            return Ok(None);
        }
        if self.rows.len() == MOST_UNPAIRED {
            self.forgotten.extend(self.rows.drain().map(|(_, (rules, _))| rules));
        }
        if !rules.is_empty() && self.forgotten.iter().any(is_other) {
            return Err(ReadError::new(Cause::RowsFarApart).hinting(Hint::SortRows));
        }
        let above = above.filter(|above| rules == "17837" && [&above[1], &key[1]] != [""; 2]);
        let damaged = above.and_then(|above| only_difference(&above, &key));
        self.above = (rules == "17780").then(|| key.clone());
        self.rows.insert(key, (rules, count + 1));
        Ok(Some(match (damaged, row.game) {
            (_, None) => Err(Cause::NoGameCell),
            (Some(column), _) => Err(Cause::RowsDisagree { column }),
            (_, Some(code)) => Game::from_code(code).map_err(Cause::from),
        }))
    }
}

/// The one cell in which two rows differ, if they are otherwise the two rows of a game.
fn only_difference(above: &Key, below: &Key) -> Option<&'static str> {
    let mut different = (0..above.len()).filter(|&at| above[at] != below[at]);
    different
        .next()
        .filter(|_| different.next().is_none())
        .map(|at| ["game", "source", "index"][at])
}
