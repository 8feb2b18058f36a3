//! Tallies, with each game counted once.
//!
//! A sweep plays games 1 to C of a seed and a point, so of two tallies with the same seed and
//! point the larger holds every game of the smaller.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::Read;

use ahash::AHashMap;

use super::error::Problem;
use super::repeats::Repeats;
use super::source::{self, Contents};
use crate::engine::game::{RandomGames, Share};
use crate::formats::sheet::Sheet;
use crate::formats::tally::{MAX_GAMES, Point, TallyReader, board_code};
use crate::formats::text::counted;
use crate::report::counts::Counts;
use crate::report::setting::Setting;
use crate::report::table::{Origin, PackedTally, Row, Supply, Table};

/// A tally, with the supply of its games.
pub(super) type Swept = (RandomGames, Row);

#[derive(Default)]
pub(super) struct Sweeps {
    tallies: Vec<Swept>,
    games: u64,
}

impl Sweeps {
    pub(super) fn read(
        &mut self,
        name: &str,
        sheet: Sheet<impl Read>,
        table: &mut Table,
    ) -> Result<Contents, Problem> {
        let (games_before, mut seeds) = (self.games, BTreeSet::new());
        for read in TallyReader::from_sheet(sheet) {
            let (point, tally) = read?;
            self.games += tally.games();
            if self.games > MAX_GAMES {
                return Err(Problem::TooManyGames);
            }
            let Point { seed, size, pieces, red, blue, rules, ref board, .. } = point;
            let (source, index) = point.origin.as_ref().map(|(name, at)| (&**name, *at)).unzip();
            let origin = Origin { source: source::number(table, name, source), index };
            let (supply, setting) = match board {
                None => (Supply::RandomBoards, Setting::drawn(size, pieces, [red, blue])),
                Some(board) => (Supply::RandomStarts, Setting::of_board(board, pieces)),
            };
            let row = Row {
                board: board.as_ref().map(|board| table.boards.number(board_code(board))),
                counts: Counts::of(&tally).coloured([red, blue].map(Share::millionths)),
                tally: PackedTally::new(&tally),
                ..Row::new(supply, setting, rules, origin)
            };
            self.tallies.push((point.games().expect("the reader checked the point"), row));
            seeds.insert(seed);
        }
        let seeds = match Vec::from_iter(seeds).as_slice() {
            [only] => format!("seed {only}"),
            several => counted(several.len(), "seed"),
        };
        Ok((self.games - games_before, seeds))
    }

    /// The largest tally of each seed, point and rule set; of equals, the better decided.
    pub(super) fn without_repeats(self, table: &Table, repeats: &mut Repeats) -> Vec<Swept> {
        let input = |row: &Row| table.source(row.origin).input;
        // This settles ties, so that both rule sets are taken from one file.
        let mut decided = vec![0; table.inputs.len()];
        for (_, row) in &self.tallies {
            decided[input(row)] += row.counts.ends + row.counts.loops;
        }
        let merit = |row @ Row { counts, .. }: &Row| {
            (counts.games, Reverse(counts.undecided()), counts.paired, decided[input(row)])
        };
        let (mut kept, mut places) = (Vec::<Swept>::new(), AHashMap::new());
        for (games, mut row) in self.tallies {
            let point = (games.seed, row.board, row.setting, row.rules);
            let place = *places.entry(point).or_insert(kept.len());
            let Some((_, held)) = kept.get_mut(place) else {
                kept.push((games, row));
                continue;
            };
            if merit(&row) > merit(held) {
                std::mem::swap(&mut row, held);
            }
            repeats.add(table, [row.origin, held.origin], row.counts.games);
        }
        kept
    }
}
