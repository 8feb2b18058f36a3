//! Tallies from CSV, one at a time, each checked against its own totals.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;

use super::{Extreme, Histogram, MAX_GAMES, Point, Tally, VERSION, VERSION_COLUMN};
use crate::engine::decide::Strategy;
use crate::engine::game::{Game, RandomGames, RandomGamesError, Rules, Share};
use crate::formats::sheet::{Sheet, SheetError};

/// Why a tally file cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TallyError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("it has tally version {0}, and this stackloop reads version {VERSION}; upgrade it")]
    Version(u32),
    #[error("the tally that starts on line {line} is cut short or altered: {problem}")]
    Inconsistent { line: u64, problem: String },
}

/// The tallies of a file, or of several concatenated. It stops after an error.
pub(crate) struct TallyReader<R> {
    /// Stands on the first row of the next tally; `None` once finished.
    sheet: Option<Result<Sheet<R>, SheetError>>,
}

impl<R: Read> TallyReader<R> {
    pub(crate) fn new(input: R) -> Self {
        match Sheet::open(input, &[VERSION_COLUMN]) {
            Ok(sheet) => Self::from_sheet(sheet),
            Err(error) => Self { sheet: Some(Err(error)) },
        }
    }

    pub(crate) fn from_sheet(mut sheet: Sheet<R>) -> Self {
        Self { sheet: sheet.advance().map(|has_rows| has_rows.then_some(sheet)).transpose() }
    }

    /// Reads up to the next `games` row.
    fn read_tally(&mut self, mut sheet: Sheet<R>) -> Result<(Point, Tally), TallyError> {
        let (point, line) = (read_point(&sheet)?, sheet.line());
        let (mut tally, mut totals) = (Tally::default(), BTreeMap::new());
        loop {
            let (own_point, opens) = (read_point(&sheet)?, totals.is_empty());
            let is_games_row = sheet.read::<Measure>()?.measure.eq_ignore_ascii_case("games");
            if is_games_row && !opens {
                self.sheet = Some(Ok(sheet));
                break;
            }
            if own_point != point || is_games_row != opens {
                let problem = "a tally opens with its `games` row, and its rows stay together; \
                    were they sorted, or some deleted?";
                return Err(sheet.error(problem).into());
            }
            add_row(&sheet, &mut tally, &mut totals)?;
            if !sheet.advance()? {
                break;
            }
        }
        check(&point, &tally, &totals)
            .map_err(|problem| TallyError::Inconsistent { line, problem })?;
        Ok((point, tally))
    }
}

impl<R: Read> Iterator for TallyReader<R> {
    type Item = Result<(Point, Tally), TallyError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.sheet.take()?.map_err(TallyError::from);
        Some(read.and_then(|sheet| self.read_tally(sheet)).inspect_err(|_| self.sheet = None))
    }
}

#[derive(Deserialize)]
struct Version {
    tally_version: u32,
}

#[derive(Deserialize)]
struct PointCells<'a> {
    seed: u64,
    rules: Rules,
    n: usize,
    k: usize,
    red: &'a str,
    blue: &'a str,
    method: &'a str,
    max_turns: u64,
    board: Option<Game>,
    source: Option<&'a str>,
    index: Option<u64>,
}

#[derive(Deserialize)]
struct Measure<'a> {
    measure: &'a str,
    total: u64,
}

#[derive(Deserialize)]
struct Bins {
    values: Vec<u128>,
    counts: Vec<u64>,
}

#[derive(Deserialize)]
struct Record {
    values: u128,
    game: Game,
}

fn read_point<R>(sheet: &Sheet<R>) -> Result<Point, TallyError> {
    // Another version may have other columns, so this one is read first.
    let Version { tally_version } = sheet.read()?;
    if tally_version != VERSION {
        return Err(TallyError::Version(tally_version));
    }
    if sheet.is_short() {
        return Err(sheet.error("the row has too few cells").into());
    }
    let cells: PointCells = sheet.read()?;
    let PointCells { seed, rules, n: size, k: pieces, red, blue, method, max_turns, .. } = cells;
    let share = |name, text: &str| {
        let share = text.replace(',', ".").parse::<Share>();
        share.map_err(|_| sheet.bad_cell(name, "not a share from 0 to 1"))
    };
    let (red, blue) = (share("red", red)?, share("blue", blue)?);
    let strategy =
        Strategy::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(method));
    let strategy = strategy.ok_or_else(|| sheet.bad_cell("method", "not auto, hash or groups"))?;
    let board = cells.board.map(|game| game.board().clone());
    let origin = cells.source.map(String::from).zip(cells.index).filter(|_| board.is_some());
    if board.as_ref().is_some_and(|board| board.size() != size) {
        return Err(sheet.bad_cell("board", "not a board of size `n`").into());
    }
    let point = Point { seed, size, pieces, red, blue, rules, strategy, max_turns, board, origin };
    point.games().map_err(|error| sheet.error(error))?;
    Ok(point)
}

impl Point {
    /// The supply of its games.
    pub(crate) fn games(&self) -> Result<RandomGames, RandomGamesError> {
        let &Self { seed, size, pieces, red, blue, .. } = self;
        match &self.board {
            Some(board) => RandomGames::on_board(board.clone(), pieces..=pieces, seed),
            None => {
                RandomGames::new(size..=size, pieces..=pieces, red.to_f64(), blue.to_f64(), seed)
            }
        }
    }
}

/// Adds the row to the tally, and its `total` to those of its measure.
fn add_row<R>(
    sheet: &Sheet<R>,
    tally: &mut Tally,
    totals: &mut BTreeMap<String, u64>,
) -> Result<(), SheetError> {
    let Measure { measure, total } = sheet.read()?;
    let measure = measure.to_ascii_lowercase();
    let so_far = totals.entry(measure.clone()).or_default();
    *so_far = so_far.saturating_add(total);
    if *so_far > MAX_GAMES {
        return Err(sheet.error("a tally holds at most 10^18 games"));
    }
    let offer = |extreme: &mut Extreme| {
        sheet.read().map(|Record { values, game }| _ = extreme.offer(values, &game))
    };
    match measure.as_str() {
        "end_turn" => add_bins(sheet, &mut tally.end_turns, total)?,
        "tail" => add_bins(sheet, &mut tally.tails, total)?,
        "period" => add_bins(sheet, &mut tally.periods, total)?,
        "proved_at_hash" => add_bins(sheet, &mut tally.proved_by_hash, total)?,
        "proved_at_groups" => add_bins(sheet, &mut tally.proved_by_groups, total)?,
        "longest_game" => offer(&mut tally.longest_game)?,
        "longest_tail" => offer(&mut tally.longest_tail)?,
        "longest_period" => offer(&mut tally.longest_period)?,
        "undecided" => tally.undecided += total,
        "ends_under_both" => tally.ends_under_both = Some(total),
        // The other totals are only checked, and a later release may add measures.
        _ => {}
    }
    Ok(())
}

fn add_bins<R>(sheet: &Sheet<R>, histogram: &mut Histogram, total: u64) -> Result<(), SheetError> {
    let Bins { values, counts } = sheet.read()?;
    let sum: u128 = counts.iter().map(|&count| u128::from(count)).sum();
    if values.len() != counts.len() || sum != total.into() {
        sheet.require(&["values", "counts"])?;
        return Err(sheet.error("`values`, `counts` and `total` do not match"));
    }
    if !values.is_sorted_by(|a, b| a < b) {
        return Err(sheet.error("`values` do not rise"));
    }
    values.into_iter().zip(counts).for_each(|(value, count)| histogram.add(value, count));
    Ok(())
}

/// Holds a tally to the totals that its rows state, and to what is true of any tally.
fn check(point: &Point, tally: &Tally, totals: &BTreeMap<String, u64>) -> Result<(), String> {
    for (measure, found) in tally.totals() {
        match totals.get(measure) {
            None => return Err(format!("it has no `{measure}` row")),
            Some(&stated) if stated != found => {
                return Err(format!("`{measure}` is {stated}, but its histograms hold {found}"));
            }
            Some(_) => {}
        }
    }
    if tally.ends_under_both > Some(tally.ends()) {
        return Err("`ends_under_both` is more than `ends`".into());
    }
    let proofs = tally.proved_by_hash.total() + tally.proved_by_groups.total();
    if [tally.tails.total(), proofs] != [tally.loops(); 2] {
        return Err("it does not have a tail and a proof for each loop".into());
    }
    for (measure, histogram) in tally.histograms() {
        if measure != "tail" && histogram.after(0) != histogram.total() {
            return Err(format!("`{measure}` has the value 0"));
        }
        if measure != "period" && histogram.max() > Some(point.max_turns.into()) {
            return Err(format!("`{measure}` has a value past `max_turns`"));
        }
    }
    for (measure, extreme, histogram) in tally.extremes() {
        let expected = histogram.max().map(|value| (value, point.size, point.pieces));
        let found =
            extreme.get().map(|(value, game)| (value, game.board().size(), game.piece_count()));
        if found != expected {
            return Err(format!("`{measure}` is missing, or does not match the other rows"));
        }
    }
    Ok(())
}
