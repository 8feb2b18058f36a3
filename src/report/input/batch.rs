//! Reads a batch CSV on all threads.

use std::io::{self, Read};

use serde::Deserialize;

use super::batches::Batches;
use super::error::Problem;
use super::played::{GameKey, Played, Proof};
use super::source::{self, Contents};
use crate::engine::decide::{Method, Outcome, decide};
use crate::engine::game::{Game, MAX_PIECES, MAX_SIZE, Rules};
use crate::formats::sheet::{Block, Sheet, SheetError, is_rounded, whole_number};
use crate::formats::text::counted;
use crate::jobs::{Control, in_order};
use crate::report::table::{Origin, Supply, Table};

/// Without any of the other columns, only the plots that need it are missing.
const NEEDED_COLUMNS: &[&str] = &["rules", "outcome", "end_turn", "tail", "period"];
/// The first capacity of the list of a block's rows. Most blocks have fewer, so it seldom grows.
const USUAL_BLOCK_ROWS: usize = 2048;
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
struct EndCells {
    end_turn: u64,
}

#[derive(Deserialize)]
struct LoopCells<'a> {
    tail: u64,
    /// As it is written, which may be rounded.
    period: &'a str,
    method: Option<Method>,
    proved_at: Option<u64>,
}

#[derive(Deserialize)]
struct Period {
    period: u128,
}

#[derive(Deserialize)]
struct ShapeCells {
    n: Option<usize>,
    k: Option<usize>,
    red: Option<usize>,
    blue: Option<usize>,
}

/// The rows of one block.
#[derive(Default)]
struct Parsed {
    /// Their origins count in `sources`, until those have their numbers in the table.
    rows: Vec<Played>,
    sources: Vec<Option<String>>,
    /// How many rounded periods were put right.
    restored: u64,
}

pub(super) fn read(
    name: &str,
    sheet: Sheet<impl Read + Send>,
    table: &mut Table,
    batches: &mut Batches,
    control: &Control<'_>,
) -> Result<Contents, Problem> {
    sheet.require(NEEDED_COLUMNS).map_err(Problem::other_csv)?;
    let (file, has_codes) = (table.files.len(), sheet.column("game")?.is_some());
    let (mut results, mut restored, sources_before) = (0, 0, table.sources.all.len());
    let mut blocks = sheet.into_blocks()?;
    let work = |_: &mut (), block: io::Result<Block>| {
        Some(block.map_err(SheetError::from).and_then(|block| parse(block, file, has_codes)))
    };
    let absorb = |parsed: Result<Parsed, SheetError>| {
        let parsed = parsed?;
        let number = |source: &Option<String>| source::number(table, name, source.as_deref());
        let numbers = Vec::from_iter(parsed.sources.iter().map(number));
        (results, restored) = (results + parsed.rows.len() as u64, restored + parsed.restored);
        parsed.rows.into_iter().try_for_each(|mut played| {
            played.origin.source = numbers[played.origin.source];
            batches.push(table, played)
        })
    };
    in_order(control, || (), |_| blocks.next(), work, absorb)?;
    if restored > 0 {
        table.notes.push(format!(
            "A spreadsheet may have rounded {} in {name}; those games were played again for the \
             exact values.",
            counted(restored, "period"),
        ));
    }
    if !has_codes && results > 0 {
        batches.without_codes = Some(name.into());
    }
    Ok((results, counted(table.sources.all.len() - sources_before, "source")))
}

fn parse(mut sheet: Block, file: usize, has_codes: bool) -> Result<Parsed, SheetError> {
    let mut parsed = Parsed { rows: Vec::with_capacity(USUAL_BLOCK_ROWS), ..Parsed::default() };
    // A game's two rows are neighbours, and a source's many.
    let (mut last_code, mut last_game, mut seeded) = (String::new(), None, None);
    while sheet.advance()? {
        let cells: Cells = sheet.read()?;
        if parsed.sources.last().is_none_or(|last| last.as_deref() != cells.source) {
            parsed.sources.push(cells.source.map(String::from));
            seeded = cells.source.and_then(source::seeded);
        }
        let index = cells.index.and_then(whole_number);
        // This tells a row without a code from other games. Only a path means the same in two files.
        let place = || match (index, cells.source.and_then(source::path)) {
            (Some(index), Some(path)) => format!("{index} of path {path}"),
            (Some(index), None) => format!("{index} of {:?} in file {file}", cells.source),
            (None, _) => format!("line {} of file {file}", sheet.line()),
        };
        let game = match (cells.game, &last_game) {
            _ if cells.outcome == Word::Error => {
                if cells.error.is_none() && sheet.is_short() && sheet.column("error")?.is_some() {
                    return Err(sheet.bad_cell("error", ""));
                }
                GameKey::without_code(&place(), [0; 4])
            }
            (Some(code), Some(key)) if code == last_code => GameKey::clone(key),
            (Some(code), _) => {
                code.clone_into(&mut last_code);
                last_game.insert(GameKey::of(&decode(&sheet, code)?)).clone()
            }
            (None, _) if has_codes => return Err(sheet.bad_cell("game", "")),
            (None, _) => GameKey::without_code(&place(), shape(&sheet)?),
        };
        let rule_sets = match (&cells.rules, cells.outcome) {
            (Some(rules), _) => std::slice::from_ref(rules),
            (None, Word::Error) => &Rules::BOTH,
            (None, _) => return Err(sheet.bad_cell("rules", "")),
        };
        let origin = Origin { source: parsed.sources.len() - 1, index };
        let (supply, draw) = match seeded.zip(index) {
            Some(((supply, seed), index)) => (supply, Some((seed, index))),
            None => (Supply::Files, None),
        };
        for &rules in rule_sets {
            let (outcome, proof) = cells.outcome(&sheet, rules, &mut parsed.restored)?;
            let game = game.clone();
            parsed.rows.push(Played { game, origin, rules, supply, draw, outcome, proof });
        }
    }
    Ok(parsed)
}

/// The code comes after every number, so a row that is cut anywhere has no whole code.
fn decode(sheet: &Block, code: &str) -> Result<Game, SheetError> {
    let doubt = if sheet.is_short() { "" } else { "; is the file cut short?" };
    Game::from_code(code).map_err(|why| sheet.bad_cell("game", format_args!("{why}{doubt}")))
}

/// The size, the pieces and the red and blue cells, from their own columns; zeros without those.
fn shape(sheet: &Block) -> Result<[u8; 4], SheetError> {
    let ShapeCells { n: Some(size), k: Some(pieces), red: Some(red), blue: Some(blue) } =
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
    /// The outcome, unless the row is an error, and the proof of a loop.
    fn outcome(
        &self,
        sheet: &Block,
        rules: Rules,
        restored: &mut u64,
    ) -> Result<(Option<Outcome>, Proof), SheetError> {
        let from_one = |name, is_zero: bool| match is_zero {
            true => Err(sheet.bad_cell(name, "turns count from 1")),
            false => Ok(()),
        };
        Ok(match self.outcome {
            Word::Error => (None, None),
            Word::Undecided => (Some(Outcome::Undecided), None),
            Word::Ends => {
                let EndCells { end_turn } = sheet.read()?;
                from_one("end_turn", end_turn == 0)?;
                (Some(Outcome::Ends { turn: end_turn }), None)
            }
            Word::Loops => {
                let cells: LoopCells = sheet.read()?;
                let period = self.period(sheet, &cells, rules, restored)?;
                from_one("period", period == 0)?;
                from_one("proved_at", cells.proved_at == Some(0))?;
                if cells.method == Some(Method::Play) {
                    return Err(sheet.bad_cell("method", "not hash or groups"));
                }
                (
                    Some(Outcome::Loops { tail: cells.tail, period }),
                    cells.method.zip(cells.proved_at),
                )
            }
        })
    }

    /// The exact period. One that may be rounded comes from playing the game again.
    fn period(
        &self,
        sheet: &Block,
        cells: &LoopCells<'_>,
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
