//! Tallies from CSV, one at a time, each checked against its own totals.

use std::collections::BTreeMap;
use std::io::Read;

use super::{Extreme, MAX_GAMES, Point, Tally, VERSION, VERSION_COLUMN, board_from_code};
use crate::decide::Strategy;
use crate::format::sheet::{Column, Sheet, SheetError, whole_number};
use crate::game::{RandomGames, Share};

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
    /// `None` once finished.
    rows: Option<Result<Rows<R>, TallyError>>,
}

impl<R: Read> TallyReader<R> {
    pub(crate) fn new(input: R) -> Self {
        match Sheet::open(input, &[VERSION_COLUMN]) {
            Ok(sheet) => Self::from_sheet(sheet),
            Err(error) => Self { rows: Some(Err(error.into())) },
        }
    }

    pub(crate) fn from_sheet(sheet: Sheet<R>) -> Self {
        Self { rows: Rows::start(sheet).transpose() }
    }
}

impl<R: Read> Iterator for TallyReader<R> {
    type Item = Result<(Point, Tally), TallyError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.rows.take()?.and_then(|mut rows| {
            let (point, tally, more) = rows.read_tally()?;
            self.rows = more.then_some(Ok(rows));
            Ok((point, tally))
        }))
    }
}

/// A sheet that stands on the first row of a tally.
struct Rows<R> {
    sheet: Sheet<R>,
    version: Column,
    seed: Column,
    rules: Column,
    size: Column,
    pieces: Column,
    red: Column,
    blue: Column,
    method: Column,
    max_turns: Column,
    measure: Column,
    total: Column,
    values: Column,
    counts: Column,
    game: Column,
    board: Option<Column>,
}

impl<R: Read> Rows<R> {
    /// `None` if there is only a header.
    fn start(mut sheet: Sheet<R>) -> Result<Option<Self>, TallyError> {
        let version = sheet.column(VERSION_COLUMN)?;
        if !sheet.advance()? {
            return Ok(None);
        }
        // Another version may have other columns.
        check_version(&sheet, version)?;
        Ok(Some(Self {
            version,
            seed: sheet.column("seed")?,
            rules: sheet.column("rules")?,
            size: sheet.column("n")?,
            pieces: sheet.column("k")?,
            red: sheet.column("red")?,
            blue: sheet.column("blue")?,
            method: sheet.column("method")?,
            max_turns: sheet.column("max_turns")?,
            measure: sheet.column("measure")?,
            total: sheet.column("total")?,
            values: sheet.column("values")?,
            counts: sheet.column("counts")?,
            game: sheet.column("game")?,
            board: sheet.optional_column("board")?,
            sheet,
        }))
    }

    /// Reads up to the next `games` row, and says whether there is one.
    fn read_tally(&mut self) -> Result<(Point, Tally, bool), TallyError> {
        let (point, line) = (self.point()?, self.sheet.line());
        let mut tally = Tally::default();
        let mut totals = BTreeMap::new();
        let mut opens = true;
        let more = loop {
            if self.point()? != point || self.is_games_row() != opens {
                let problem = "a tally opens with its `games` row, and its rows stay together; \
                    were they sorted, or some deleted?";
                return Err(self.sheet.error(problem).into());
            }
            self.read_row(&mut tally, &mut totals)?;
            opens = false;
            if !self.sheet.advance()? {
                break false;
            }
            if self.is_games_row() {
                break true;
            }
        };
        check(&point, &tally, &totals)
            .map_err(|problem| TallyError::Inconsistent { line, problem })?;
        Ok((point, tally, more))
    }

    fn is_games_row(&self) -> bool {
        self.sheet.cell(self.measure).eq_ignore_ascii_case(b"games")
    }

    fn point(&self) -> Result<Point, TallyError> {
        let sheet = &self.sheet;
        check_version(sheet, self.version)?;
        if sheet.is_short() {
            return Err(sheet.error("the row has too few cells; is the file cut short?").into());
        }
        let share = |column| {
            sheet.parse(column, "a share from 0 to 1", |text| {
                text.replace(',', ".").parse::<Share>().ok()
            })
        };
        let point = Point {
            seed: sheet.number(self.seed)?,
            size: sheet.number(self.size)?,
            pieces: sheet.number(self.pieces)?,
            red: share(self.red)?,
            blue: share(self.blue)?,
            rules: sheet.rules(self.rules)?,
            strategy: sheet.parse(self.method, "auto, hash or groups", |text| {
                Strategy::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(text))
            })?,
            max_turns: sheet.number(self.max_turns)?,
            board: (self.board.filter(|&board| !sheet.cell(board).is_empty()))
                .map(|board| sheet.parse(board, "a board's code", board_from_code))
                .transpose()?,
        };
        let Point { size, pieces, red, blue, seed, .. } = point;
        RandomGames::new(size..=size, pieces..=pieces, red.to_f64(), blue.to_f64(), seed)
            .map_err(|error| sheet.error(error.to_string()))?;
        Ok(point)
    }

    /// Adds the row to the tally, and its `total` to those of its measure.
    fn read_row(
        &self,
        tally: &mut Tally,
        totals: &mut BTreeMap<String, u64>,
    ) -> Result<(), SheetError> {
        let sheet = &self.sheet;
        let measure = sheet.parse(self.measure, "a name", |name| {
            (!name.is_empty()).then(|| name.to_ascii_lowercase())
        })?;
        let total: u64 = sheet.number(self.total)?;
        let so_far = totals.entry(measure.clone()).or_default();
        *so_far = so_far.saturating_add(total);
        if *so_far > MAX_GAMES {
            return Err(sheet.error("a tally holds at most 10^18 games"));
        }
        let histogram = match measure.as_str() {
            "end_turn" => &mut tally.end_turns,
            "tail" => &mut tally.tails,
            "period" => &mut tally.periods,
            "proved_at_hash" => &mut tally.proved_by_hash,
            "proved_at_groups" => &mut tally.proved_by_groups,
            "longest_game" => return self.read_extreme(&mut tally.longest_game),
            "longest_tail" => return self.read_extreme(&mut tally.longest_tail),
            "longest_period" => return self.read_extreme(&mut tally.longest_period),
            "undecided" => {
                tally.undecided += total;
                return Ok(());
            }
            "ends_under_both" => {
                tally.ends_under_both = Some(total);
                return Ok(());
            }
            // The other totals are only checked, and a later release may add measures.
            _ => return Ok(()),
        };
        let (values, counts) = (self.list::<u128>(self.values)?, self.list::<u64>(self.counts)?);
        let sum: u128 = counts.iter().map(|&count| u128::from(count)).sum();
        if values.len() != counts.len() || sum != total.into() {
            return Err(sheet.error("`values`, `counts` and `total` do not match"));
        }
        if !values.is_sorted_by(|a, b| a < b) {
            return Err(sheet.error("`values` do not rise"));
        }
        values.into_iter().zip(counts).for_each(|(value, count)| histogram.add(value, count));
        Ok(())
    }

    fn list<T: TryFrom<u128>>(&self, column: Column) -> Result<Vec<T>, SheetError> {
        self.sheet.parse(column, "whole numbers between spaces", |text| {
            text.split_whitespace().map(whole_number).collect()
        })
    }

    fn read_extreme(&self, extreme: &mut Extreme) -> Result<(), SheetError> {
        extreme.offer(self.sheet.number(self.values)?, &self.sheet.game(self.game)?);
        Ok(())
    }
}

fn check_version<R: Read>(sheet: &Sheet<R>, column: Column) -> Result<(), TallyError> {
    match sheet.number(column)? {
        VERSION => Ok(()),
        other => Err(TallyError::Version(other)),
    }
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
        if measure != "tail" && histogram.count_above(0) != histogram.total() {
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
