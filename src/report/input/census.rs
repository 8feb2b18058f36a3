//! Censuses of every kind, each held to what is true of any census.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};

use super::copies::Copies;
use super::error::{InputError, Problem};
use super::source;
use crate::engine::endings::count_starts;
use crate::engine::game::{Board, Colour, Game, MAX_PIECES, Rules, Share};
use crate::formats::tally::{MAX_GAMES, Tally};
use crate::formats::text::counted;
use crate::report::counts::Counts;
use crate::report::setting::Setting;
use crate::report::table::{Detail, Interner, Origin, Pool, Supply, Table, TableRow};

/// One census under one rule set, as a file gives it.
pub(super) struct Claim {
    pub(super) origin: Origin,
    pub(super) rules: Rules,
    pub(super) size: usize,
    pub(super) pieces: usize,
    /// `None` stands for every board of the size.
    pub(super) board: Option<Board>,
    /// `starts`, `ends`, `ends_late` and `loops`.
    pub(super) totals: [u64; 4],
    pub(super) tally: Tally,
    pub(super) detail: Option<Detail>,
}

#[derive(Default)]
pub(super) struct Censuses {
    /// Each board and piece count, in the order of their pools.
    pools: Interner<(Option<usize>, Setting)>,
    /// The place in the table of the census that records most, for each pool and rule set.
    fullest: AHashMap<(Pool, Rules), usize>,
    starts: u64,
    /// What the rows of each `layouts.csv` add up to, by file, size and rule set.
    pub(super) layouts: BTreeMap<(String, usize, Rules), u128>,
}

/// Says that a key is altered, unless something holds.
fn require(key: &str, holds: bool) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| format!("is altered: `{key}` does not agree with the rest"))
}

pub(super) fn note_errors(table: &mut Table, file: &str, errors: u64) {
    if errors > 0 {
        let errors = counted(errors, "error row");
        table.notes.push(format!("Left out {errors} in {file}, whose boards have no census."));
    }
}

impl Claim {
    fn checked(self, table: &mut Table) -> Result<TableRow, String> {
        let Self { origin, rules, size, pieces, board, totals, tally, detail } = self;
        let ([games, ends, ends_late, loops], cells) = (totals, size.pow(2));
        require("k", (1..=MAX_PIECES.min(cells)).contains(&pieces))?;
        let boards = if board.is_some() { 1 } else { 3_u128.saturating_pow(cells as u32) };
        require("starts", count_starts(size, pieces).checked_mul(boards) == Some(games.into()))?;
        require("loops", ends.checked_add(loops) == Some(games))?;
        require("ends_late", ends_late <= ends)?;
        let covers = |game: &Game| {
            (game.board().size(), game.piece_count()) == (size, pieces)
                && board.as_ref().is_none_or(|board| board == game.board())
        };
        let witnesses = tally.extremes().map(|(_, extreme, _)| extreme.get());
        require("witness", witnesses.iter().flatten().all(|(_, game)| covers(game)))?;

        let colours =
            board.as_ref().map(|board| [Colour::Red, Colour::Blue].map(|of| board.count(of)));
        let setting = Setting::counted(size, pieces, colours.unwrap_or_default());
        let (supply, setting) = match board {
            Some(_) if source::seeded(&table.source(origin).name).is_some() => {
                (Supply::RandomCensus, setting)
            }
            Some(_) => (Supply::Census, setting),
            None => (Supply::EveryBoard, setting.chosen()),
        };
        let shares = colours.map_or([Share::WHOLE / 3; 2], |counts| {
            counts.map(|count| count as u32 * Share::WHOLE / cells as u32)
        });
        Ok(TableRow {
            board: board.map(|board| table.boards.number(board.code())),
            counts: Counts { games, ends, ends_late, loops, ..Counts::default() }.coloured(shares),
            lengths: table.add_lengths(&tally, origin),
            detail: detail.map(Box::new),
            ..TableRow::new(supply, setting, rules, origin)
        })
    }
}

impl Censuses {
    pub(super) fn add(&mut self, claim: Claim, table: &mut Table) -> Result<(), String> {
        let mut new = claim.checked(table)?;
        new.pool = Pool::Census(self.pools.number((new.board, new.setting)) + 1);
        self.starts = self.starts.saturating_add(new.counts.games);
        if self.starts > MAX_GAMES {
            return Err("brings the starts past 10^18".into());
        }
        let place = self.fullest.entry((new.pool, new.rules)).or_insert(table.rows.len());
        if let Some(old) = table.rows.get(*place) {
            let [held, offered] = [old, &new].map(|row| table.lengths[row.lengths].tally());
            let mut histograms = held.histograms().into_iter().zip(offered.histograms());
            if old.counts != new.counts
                || histograms.any(|((_, a), (_, b))| a != b && a.total() > 0 && b.total() > 0)
            {
                return Err(
                    "differs from an earlier one of the same board, pieces and rules".into()
                );
            }
            if offered.games() > held.games() {
                *place = table.rows.len();
            }
        }
        table.rows.push(new);
        Ok(())
    }

    /// Holds each `layouts.csv` to the census of every board that it belongs to.
    pub(super) fn check_layouts(self, table: &mut Table) -> Result<(), InputError> {
        for ((file, size, rules), ends) in self.layouts {
            let is_whole = |row: &&TableRow| {
                (row.supply, row.rules, row.setting.shape()[0]) == (Supply::EveryBoard, rules, size)
            };
            let totals: Vec<u128> =
                table.rows.iter().filter(is_whole).map(|row| row.counts.ends.into()).collect();
            if totals.is_empty() {
                table.notes.push(format!(
                    "The rows of {file} under {rules} are not used without the JSON of their census."
                ));
            } else if !totals.contains(&ends) {
                let why =
                    format!("its rows under {rules} do not add up to the `ends` of the census");
                return Err(InputError::File { name: file, problem: Problem::Census(why) });
            }
        }
        Ok(())
    }
}

/// Of a set's censuses of the same games, keeps the one that records most.
///
/// A seed may draw a board again, and a fair sample keeps both draws. The second is marked as a
/// copy, so that the board's own figures are those of one census.
pub(super) fn remove_copies(table: &mut Table, copies: &mut Copies) {
    let rows = Vec::from_iter(table.rows.extract_if(.., |row| row.supply.is_census()));
    let seeds = Vec::from_iter(table.sources.all.iter().map(|it| source::seeded(&it.name)));
    let identity =
        |row: &TableRow| (row.pool, row.rules, seeds[row.origin.source].zip(row.origin.index));
    let first = table.rows.len();
    copies.remove_from(table, rows, identity, |table, row| {
        (table.lengths[row.lengths].tally().games(), row.detail.is_some())
    });
    let mut seen = AHashSet::new();
    table.rows[first..]
        .iter_mut()
        .for_each(|row| row.is_copy = !seen.insert((row.pool, row.rules)));
}
