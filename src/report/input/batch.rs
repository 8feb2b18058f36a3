//! The rows of a batch CSV.

use std::io::Read;

use serde::Deserialize;

use super::error::Problem;
use super::once::Results;
use super::played::{Draw, Fate, GameKey, Played, ProofKind};
use super::source::{self, Contents};
use crate::engine::decide::{Outcome, decide};
use crate::engine::game::{Game, MAX_PIECES, MAX_SIZE, Rules};
use crate::formats::sheet::{Sheet, SheetError, is_rounded, whole_number};
use crate::formats::text::counted;
use crate::report::table::{Origin, Supply, Table};

/// Without any of the other columns, only the plots that need it are missing.
const NEEDED_COLUMNS: &[&str] = &["rules", "outcome", "end_turn", "tail", "period"];
/// A spreadsheet keeps 15 digits, and writes zeros for the rest.
const FIRST_UNSAFE_NUMBER: u128 = 1_000_000_000_000_000;

/// The cells that every row has.
#[derive(Deserialize)]
struct Cells<'a> {
    outcome: Word,
    rules: Option<Rules>,
    source: Option<&'a str>,
    index: Option<&'a str>,
    game: Option<&'a str>,
    error: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Word {
    Ends,
    Loops,
    Undecided,
    Error,
}

#[derive(Deserialize)]
struct Ending {
    end_turn: u64,
}

#[derive(Deserialize)]
struct Loop<'a> {
    tail: u64,
    /// As it is written, which may be rounded.
    period: &'a str,
    method: Option<ProofKind>,
    proved_at: Option<u64>,
}

#[derive(Deserialize)]
struct Period {
    period: u128,
}

#[derive(Deserialize)]
struct Shape {
    n: Option<usize>,
    k: Option<usize>,
    red: Option<usize>,
    blue: Option<usize>,
}

pub(super) fn read(
    name: &str,
    mut sheet: Sheet<impl Read>,
    table: &mut Table,
    results: &mut Results,
) -> Result<Contents, Problem> {
    sheet.require(NEEDED_COLUMNS).map_err(Problem::other_csv)?;
    let (input, has_codes) = (table.inputs.len(), sheet.column("game")?.is_some());
    let (mut rows, mut restored, sources) = (0, 0, table.sources.all.len());
    // A game's two rows are neighbours, and a source's many.
    let (mut last_source, mut last_game) = (None::<(String, usize)>, None::<(String, GameKey)>);
    while sheet.advance()? {
        let cells: Cells = sheet.read()?;
        let text = cells.source.unwrap_or_default();
        let source = match &last_source {
            Some((last, number)) if last == text => *number,
            _ => last_source.insert((text.into(), source::number(table, name, cells.source))).1,
        };
        let origin = Origin { source, index: cells.index.and_then(whole_number) };
        let game = match (cells.game, &last_game) {
            _ if cells.outcome == Word::Error => {
                if cells.error.is_none() && sheet.is_short() && sheet.column("error")?.is_some() {
                    return Err(sheet.bad_cell("error", "").into());
                }
                GameKey::without_code(&place(table, origin, rows), [0; 4])
            }
            (Some(code), Some((last, key))) if code == last => key.clone(),
            (Some(code), _) => {
                last_game.insert((code.into(), GameKey::of(&decode(&sheet, code)?))).1.clone()
            }
            (None, _) if has_codes => return Err(sheet.bad_cell("game", "").into()),
            (None, _) => GameKey::without_code(&place(table, origin, rows), shape(&sheet)?),
        };
        let rule_sets = match (&cells.rules, cells.outcome) {
            (Some(rules), _) => std::slice::from_ref(rules),
            (None, Word::Error) => &Rules::BOTH,
            (None, _) => return Err(sheet.bad_cell("rules", "").into()),
        };
        let (supply, draw) = supply(text, origin.index);
        for &rules in rule_sets {
            let fate = cells.fate(&sheet, rules, &mut restored)?;
            results
                .push(input, Played { game: game.clone(), draw, origin, rules, supply, fate })?;
            rows += 1;
        }
    }
    if restored > 0 {
        table.notes.push(format!(
            "A spreadsheet may have rounded {} in {name}; those games were played again for the \
             exact values.",
            counted(restored, "period"),
        ));
    }
    if !has_codes && rows > 0 {
        results.without_codes = Some(name.into());
    }
    Ok((rows, counted(table.sources.all.len() - sources, "source")))
}

fn supply(source: &str, index: Option<u64>) -> (Supply, Draw) {
    let seeded =
        |kind| Some(Draw::Seeded { seed: source.strip_prefix(kind)?.parse().ok()?, index: index? });
    match (seeded("random:"), seeded("board:")) {
        (Some(draw), _) => (Supply::RandomBoards, draw),
        (_, Some(draw)) => (Supply::RandomStarts, draw),
        _ => (Supply::Files, Draw::Unknown),
    }
}

/// What tells a row without a code from other games. Only a path means the same in two inputs.
fn place(table: &Table, origin: Origin, row: u64) -> String {
    match (table.source(origin), origin.index) {
        (source, Some(index)) if source.is_path => format!("{index} of path {}", source.name),
        (_, Some(index)) => format!("{index} of source {}", origin.source),
        (source, None) => format!("row {row} of input {}", source.input),
    }
}

/// The code comes after every number, so a row that is cut anywhere has no whole code.
fn decode<R>(sheet: &Sheet<R>, code: &str) -> Result<Game, SheetError> {
    let doubt = if sheet.is_short() { "" } else { "; is the file cut short?" };
    Game::from_code(code).map_err(|why| sheet.bad_cell("game", format_args!("{why}{doubt}")))
}

/// The size, the pieces and the red and blue cells, from their own columns; zeros without those.
fn shape<R>(sheet: &Sheet<R>) -> Result<[u8; 4], SheetError> {
    let Shape { n: Some(size), k: Some(pieces), red: Some(red), blue: Some(blue) } =
        sheet.read()?
    else {
        return Ok([0; 4]);
    };
    let require = |name, holds: bool| match holds {
        true => Ok(()),
        false => Err(sheet.bad_cell(name, "not possible on this board, or past the limits")),
    };
    require("n", (1..=MAX_SIZE).contains(&size))?;
    require("k", (1..=MAX_PIECES).contains(&pieces))?;
    require("red", red <= size.pow(2))?;
    require("blue", blue <= size.pow(2) - red)?;
    Ok([size, pieces, red, blue].map(|count| count as u8))
}

impl Cells<'_> {
    fn fate<R>(
        &self,
        sheet: &Sheet<R>,
        rules: Rules,
        restored: &mut u64,
    ) -> Result<Fate, SheetError> {
        let fate = match self.outcome {
            Word::Error => Fate::Error,
            Word::Undecided => Fate::Undecided,
            Word::Ends => Fate::Ends { turn: sheet.read::<Ending>()?.end_turn },
            Word::Loops => {
                let cells: Loop = sheet.read()?;
                let period = self.period(sheet, &cells, rules, restored)?;
                Fate::Loops { tail: cells.tail, period, proof: cells.method.zip(cells.proved_at) }
            }
        };
        let zero = match fate {
            Fate::Ends { turn: 0 } => "end_turn",
            Fate::Loops { period: 0, .. } => "period",
            Fate::Loops { proof: Some((_, 0)), .. } => "proved_at",
            _ => return Ok(fate),
        };
        Err(sheet.bad_cell(zero, "turns count from 1"))
    }

    /// The exact period. One that may be rounded comes from playing the game again.
    fn period<R>(
        &self,
        sheet: &Sheet<R>,
        cells: &Loop<'_>,
        rules: Rules,
        restored: &mut u64,
    ) -> Result<u128, SheetError> {
        let written = sheet.read().map(|Period { period }| period);
        let is_suspect = match written {
            Ok(period) => period >= FIRST_UNSAFE_NUMBER || is_rounded(cells.period),
            Err(_) => is_rounded(cells.period),
        };
        let Some(code) = self.game.filter(|_| is_suspect) else { return written };
        match decide(&decode(sheet, code)?, rules).outcome() {
            Outcome::Loops { tail, period } if tail == cells.tail => {
                *restored += u64::from(written.ok() != Some(period));
                Ok(period)
            }
            _ => Err(sheet.error("the row's game does not have the loop that the row gives it")),
        }
    }
}
