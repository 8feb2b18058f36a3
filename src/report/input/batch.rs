//! The rows of a batch CSV, added up as they go by.

use std::collections::BTreeMap;
use std::io::Read;

use ahash::{AHashSet, RandomState};

use super::overlap::Landmarks;
use super::{Contents, listed, span};
use crate::decide::{Outcome, decide};
use crate::format::sheet::{Column, Sheet, SheetError};
use crate::game::{Game, JUDGE_TURN_LIMIT, MAX_PIECES, MAX_SIZE, Rules, Share};
use crate::report::grid::{Colours, Counts, Setting};
use crate::report::study::Sample;
use crate::tally::Extreme;

/// A spreadsheet keeps 15 digits, and writes zeros for the rest.
const FIRST_UNSAFE_NUMBER: u128 = 1_000_000_000_000_000;
const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);

#[derive(Default)]
pub(super) struct Batch {
    pub(super) sample: Sample,
    /// Equal for files with the same games under a rule set, however they were saved or sorted.
    /// Each is a count of rows and the sum of their games' hashes.
    pub(super) fingerprints: BTreeMap<Rules, (u64, u64)>,
    pub(super) landmarks: Landmarks,
    /// How many rounded periods were worked out again.
    pub(super) restored: u64,
    /// The hashes of the head and length of each code that was found whole.
    whole_shapes: AHashSet<u64>,
}

struct Columns {
    rules: Column,
    outcome: Column,
    end_turn: Column,
    tail: Column,
    period: Column,
    // Without any of the rest, only the plots that need it are missing.
    /// `n`, `k`, `red` and `blue`.
    setting: Option<[Column; 4]>,
    /// `method` and `proved_at`.
    proof: Option<(Column, Column)>,
    game: Option<Column>,
    source: Option<Column>,
    index: Option<Column>,
    error: Option<Column>,
}

pub(super) fn read(mut sheet: Sheet<impl Read>) -> Result<Batch, SheetError> {
    let optional = |name| sheet.optional_column(name);
    let columns = Columns {
        rules: sheet.column("rules")?,
        outcome: sheet.column("outcome")?,
        end_turn: sheet.column("end_turn")?,
        tail: sheet.column("tail")?,
        period: sheet.column("period")?,
        setting: match [optional("n")?, optional("k")?, optional("red")?, optional("blue")?] {
            [Some(n), Some(k), Some(red), Some(blue)] => Some([n, k, red, blue]),
            _ => None,
        },
        proof: optional("method")?.zip(optional("proved_at")?),
        game: optional("game")?,
        source: optional("source")?,
        index: optional("index")?,
        error: optional("error")?,
    };
    let mut batch = Batch::default();
    let mut errors_without_rules = 0;
    while sheet.advance()? {
        if !sheet.cell(columns.outcome).eq_ignore_ascii_case(b"error") {
            batch.add(&Row { sheet: &sheet, columns: &columns })?;
        } else if sheet.is_short() && columns.error.is_some_and(|why| sheet.cell(why).is_empty()) {
            return Err(sheet.error("`error` is empty; is the file cut short?"));
        } else if sheet.cell(columns.rules).is_empty() {
            errors_without_rules += 1;
        } else {
            batch.sample.results.entry(sheet.rules(columns.rules)?).or_default().errors += 1;
        }
    }
    // A game that cannot be read is missing under every rule set.
    let results = &mut batch.sample.results;
    if results.is_empty() && errors_without_rules > 0 {
        results.extend(Rules::BOTH.map(|rules| (rules, Default::default())));
    }
    results.values_mut().for_each(|results| results.errors += errors_without_rules);
    Ok(batch)
}

impl Batch {
    pub(super) fn contents(&self) -> Contents {
        let results = self.sample.results.values();
        let settings = self.sample.grid.0.keys().map(|(setting, _)| setting);
        let spans = [
            span("size", settings.clone().map(|setting| setting.size)),
            span("pieces", settings.map(|setting| setting.pieces)),
        ];
        (results.map(|results| results.tally.games() + results.errors).sum(), listed(spans))
    }

    pub(super) fn leave_out(&mut self, rules: Rules) {
        self.sample.results.remove(&rules);
        self.sample.grid.0.retain(|&(_, known), _| known != rules);
        self.landmarks.leave_out(rules);
    }

    /// The code comes after every number, so a row that is cut anywhere has no whole code.
    ///
    /// A code's head, like `n12k10`, fixes its length, so one of each shape is decoded.
    fn require_whole(&mut self, row: &Row<'_, impl Read>) -> Result<(), SheetError> {
        let Row { sheet, columns } = *row;
        let Some(code) = columns.game.map(|game| sheet.cell(game)) else { return Ok(()) };
        let shape = HASHER.hash_one((code.split(|&byte| byte == b'-').next(), code.len()));
        // A file that is joined to a cut row runs on into the next cell.
        let runs_on = columns.error.is_some_and(|why| !sheet.cell(why).is_empty());
        if (self.whole_shapes.insert(shape) || runs_on)
            && let Err(SheetError::Row { problem, .. }) = row.game()
        {
            return Err(sheet.error(format!("{problem}; is the file cut short?")));
        }
        Ok(())
    }

    /// Notes which game the row is, so that it is known if it comes again.
    fn remember(&mut self, row: &Row<'_, impl Read>, rules: Rules) {
        let Row { sheet, columns } = *row;
        let Some(code) = columns.game.map(|game| sheet.cell(game)) else { return };
        let (rows, fingerprint) = self.fingerprints.entry(rules).or_default();
        *fingerprint = fingerprint.wrapping_add(HASHER.hash_one(code));
        *rows += 1;
        let index = columns.index.and_then(|index| sheet.number(index).ok());
        let index = index.unwrap_or(*rows);
        let source = columns.source.map(|source| sheet.cell(source));
        self.landmarks.offer(rules, index, || HASHER.hash_one((source, index, code)));
    }

    fn add(&mut self, row: &Row<'_, impl Read>) -> Result<(), SheetError> {
        let Row { sheet, columns } = *row;
        self.require_whole(row)?;
        let rules = sheet.rules(columns.rules)?;
        self.remember(row, rules);
        let tally = &mut self.sample.results.entry(rules).or_default().tally;
        let mut counts = Counts { games: 1, ..Counts::default() };
        let outcome = sheet.cell(columns.outcome);
        if outcome.eq_ignore_ascii_case(b"ends") {
            let turn = row.turn(columns.end_turn)?;
            tally.end_turns.add(turn.into(), 1);
            row.offer(&mut tally.longest_game, turn.into())?;
            (counts.ends, counts.ends_late) = (1, u64::from(turn > JUDGE_TURN_LIMIT));
        } else if outcome.eq_ignore_ascii_case(b"loops") {
            let tail: u64 = sheet.number(columns.tail)?;
            let period = row.period(rules, tail, &mut self.restored)?;
            tally.tails.add(tail.into(), 1);
            tally.periods.add(period, 1);
            row.offer(&mut tally.longest_tail, tail.into())?;
            row.offer(&mut tally.longest_period, period)?;
            if let Some((method, proved_at)) = columns.proof {
                let proofs = match sheet.cell(method) {
                    name if name.eq_ignore_ascii_case(b"hash") => &mut tally.proved_by_hash,
                    name if name.eq_ignore_ascii_case(b"groups") => &mut tally.proved_by_groups,
                    _ => return Err(sheet.unexpected(method, "hash or groups")),
                };
                proofs.add(row.turn(proved_at)?.into(), 1);
            }
            counts.loops = 1;
        } else if outcome.eq_ignore_ascii_case(b"undecided") {
            tally.undecided += 1;
        } else {
            return Err(sheet.unexpected(columns.outcome, "ends, loops, undecided or error"));
        }
        if let Some(setting) = columns.setting {
            let (setting, colour_sums) = row.setting(setting)?;
            self.sample.grid.add(setting, rules, &Counts { colour_sums, ..counts });
        }
        Ok(())
    }
}

struct Row<'a, R> {
    sheet: &'a Sheet<R>,
    columns: &'a Columns,
}

impl<R: Read> Row<'_, R> {
    fn turn(&self, column: Column) -> Result<u64, SheetError> {
        self.sheet.number_in(column, "a turn from 1", 1..)
    }

    fn game(&self) -> Result<Option<Game>, SheetError> {
        self.columns.game.map(|column| self.sheet.game(column)).transpose()
    }

    /// Decodes the game only if it may take the record.
    fn offer(&self, extreme: &mut Extreme, value: u128) -> Result<(), SheetError> {
        if extreme.is_within_reach(value)
            && let Some(game) = self.game()?
        {
            extreme.offer(value, &game);
        }
        Ok(())
    }

    /// The exact period. One that a spreadsheet has rounded comes from playing the game again.
    fn period(&self, rules: Rules, tail: u64, restored: &mut u64) -> Result<u128, SheetError> {
        let (sheet, column) = (self.sheet, self.columns.period);
        let written = sheet.number_in(column, "a period from 1", 1..);
        let is_suspect = match written {
            Ok(period) => period >= FIRST_UNSAFE_NUMBER,
            Err(_) => sheet.is_rounded(column),
        };
        let Some(game) = is_suspect.then(|| self.game()).transpose()?.flatten() else {
            return written;
        };
        match decide(&game, rules).outcome() {
            Outcome::Loops { tail: true_tail, period } if true_tail == tail => {
                *restored += u64::from(written.ok() != Some(period));
                Ok(period)
            }
            _ => Err(sheet.error("the row's game does not have the loop that the row gives it")),
        }
    }

    /// The setting, and the shares of red and of blue cells in millionths.
    fn setting(&self, [n, k, red, blue]: [Column; 4]) -> Result<(Setting, [u128; 2]), SheetError> {
        let sheet = self.sheet;
        let size: usize = sheet.number_in(n, "a board size", 1..=MAX_SIZE as u128)?;
        let pieces = sheet.number_in(k, "a piece count", 1..=MAX_PIECES as u128)?;
        let cells = size.pow(2) as u128;
        let red: u128 = sheet.number_in(red, "a count of cells on this board", ..=cells)?;
        let blue: u128 = sheet.number_in(blue, "a count of cells on this board", ..=cells - red)?;
        let shares = [red, blue].map(|count| count * u128::from(Share::WHOLE) / cells);
        Ok((
            Setting { size, pieces, colours: Colours::counted(blue as usize, size.pow(2)) },
            shares,
        ))
    }
}
