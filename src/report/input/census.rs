//! Censuses of every kind, each held to what is true of any census, and each kept once.

use std::collections::BTreeMap;

use ahash::AHashMap;

use super::error::{InputError, Problem};
use super::repeats::Repeats;
use crate::engine::game::{Board, Colour, Game, MAX_PIECES, Rules, Share};
use crate::formats::tally::{MAX_GAMES, Tally, board_code};
use crate::formats::text::counted;
use crate::report::counts::Counts;
use crate::report::setting::{Parameter, Setting};
use crate::report::table::{Detail, Origin, PackedTally, Row, Supply, Table};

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
    rows: Vec<Row>,
    places: AHashMap<(Option<usize>, Setting, Rules), usize>,
    starts: u64,
    /// Each copy that was left out, what was kept, and their starts.
    repeats: Vec<([Origin; 2], u64)>,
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
    fn checked(self, table: &mut Table) -> Result<Row, String> {
        let Self { origin, rules, size, pieces, board, totals, tally, detail } = self;

        let ([games, ends, ends_late, loops], cells) = (totals, size.pow(2));
        require("k", (1..=MAX_PIECES.min(cells)).contains(&pieces))?;
        let boards = if board.is_some() { 1 } else { 3_u128.saturating_pow(cells as u32) };
        let per_board: u128 = (0..pieces).map(|placed| 4 * (cells - placed) as u128).product();
        require("starts", per_board.checked_mul(boards) == Some(games.into()))?;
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
            Some(_) => (Supply::Census, setting),
            None => (Supply::EveryBoard, setting.chosen()),
        };
        let shares = colours.map_or([Share::WHOLE / 3; 2], |counts| {
            counts.map(|count| count as u32 * Share::WHOLE / cells as u32)
        });
        Ok(Row {
            board: board.map(|board| table.boards.number(board_code(&board))),
            counts: Counts { games, ends, ends_late, loops, ..Counts::default() }.coloured(shares),
            tally: PackedTally::new(&tally),
            detail: detail.map(Box::new),
            ..Row::new(supply, setting, rules, origin)
        })
    }
}

impl Censuses {
    /// Of two censuses of the same games, the one that records more is kept.
    pub(super) fn add(&mut self, claim: Claim, table: &mut Table) -> Result<(), String> {
        let new = claim.checked(table)?;
        let place =
            *self.places.entry((new.board, new.setting, new.rules)).or_insert(self.rows.len());
        let Some(old) = self.rows.get_mut(place) else {
            self.starts = self.starts.saturating_add(new.counts.games);
            self.rows.push(new);
            return if self.starts > MAX_GAMES {
                Err("brings the starts past 10^18".into())
            } else {
                Ok(())
            };
        };
        let [held, offered] = [&*old, &new].map(|row| row.tally.unpack());
        let mut histograms = held.histograms().into_iter().zip(offered.histograms());
        if old.counts != new.counts
            || histograms.any(|((_, a), (_, b))| a != b && a.total() > 0 && b.total() > 0)
        {
            return Err("differs from an earlier one of the same board, pieces and rules".into());
        }
        self.repeats.push(([new.origin, old.origin], new.counts.games));
        if offered.games() > held.games() || old.detail.is_none() && new.detail.is_some() {
            (old.tally, old.detail) = (new.tally, new.detail);
        }
        Ok(())
    }

    pub(super) fn add_to(self, table: &mut Table, repeats: &mut Repeats) -> Result<(), InputError> {
        self.repeats.iter().for_each(|&(origins, starts)| repeats.add(table, origins, starts));
        for ((file, size, rules), ends) in self.layouts {
            let is_whole = |row: &&Row| {
                (row.supply, row.rules) == (Supply::EveryBoard, rules)
                    && row.setting.get(Parameter::Size) == Some(size as u32)
            };
            let totals: Vec<u128> =
                self.rows.iter().filter(is_whole).map(|row| row.counts.ends.into()).collect();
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
        table.rows.extend(self.rows);
        Ok(())
    }
}
