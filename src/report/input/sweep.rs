//! The tallies of sweeps.
//!
//! A sweep plays games 1 to C of a seed and a point, so of two tallies with the same seed and
//! point the larger holds every game of the smaller.

use std::cmp::Reverse;
use std::io::Read;

use ahash::{AHashMap, AHashSet};

use super::copies::Copies;
use super::error::Problem;
use super::played::{GameKey, Played};
use super::source::{self, Contents};
use crate::engine::game::{RandomGames, Share};
use crate::formats::sheet::Sheet;
use crate::formats::tally::{MAX_GAMES, Point, TallyReader};
use crate::formats::text::counted;
use crate::report::counts::Counts;
use crate::report::setting::Setting;
use crate::report::table::{Origin, Supply, Table, TableRow};

/// The games of each tally that has been read.
#[derive(Default)]
pub(super) struct Draws {
    /// By the index of the tally's lengths.
    games: AHashMap<usize, RandomGames>,
    total: u64,
    /// The places in the table of the tallies of each size, piece count and given board.
    by_shape: AHashMap<([usize; 2], Option<String>), Vec<usize>>,
}

impl Draws {
    pub(super) fn read(
        &mut self,
        name: &str,
        sheet: Sheet<impl Read>,
        table: &mut Table,
    ) -> Result<Contents, Problem> {
        let (total_before, mut seeds) = (self.total, AHashSet::new());
        for read in TallyReader::from_sheet(sheet) {
            let (point, tally) = read?;
            self.total += tally.games();
            if self.total > MAX_GAMES {
                return Err(Problem::TooManyGames);
            }
            let Point { seed, size, pieces, red, blue, rules, ref board, .. } = point;
            let (source, index) = point.origin.as_ref().map(|(name, at)| (&**name, *at)).unzip();
            let origin = Origin { source: source::number(table, name, source), index };
            let (supply, setting) = match board {
                None => (Supply::RandomBoards, Setting::drawn(size, pieces, [red, blue])),
                Some(board) => (Supply::RandomStarts, Setting::of_board(board, pieces)),
            };
            let row = TableRow {
                board: board.as_ref().map(|board| table.boards.number(board.code())),
                counts: Counts::of(&tally).coloured([red, blue].map(Share::millionths)),
                lengths: table.add_lengths(&tally, origin),
                ..TableRow::new(supply, setting, rules, origin)
            };
            self.games.insert(row.lengths, point.games().expect("the reader checked the point"));
            table.rows.extend((row.counts.games > 0).then_some(row));
            seeds.insert(seed);
        }
        let seeds = match Vec::from_iter(seeds).as_slice() {
            [only] => format!("seed {only}"),
            several => counted(several.len(), "seed"),
        };
        Ok((self.total - total_before, seeds))
    }

    pub(super) fn seeds(&self) -> impl Iterator<Item = u64> {
        self.games.values().map(|games| games.seed)
    }

    /// Keeps each set's largest tally of a seed, point and rule set; of equals, the better decided.
    pub(super) fn remove_copies(&mut self, table: &mut Table, copies: &mut Copies) {
        let is_tally = |row: &mut TableRow| self.games.contains_key(&row.lengths);
        let rows = Vec::from_iter(table.rows.extract_if(.., is_tally));
        // This settles ties, so that both rule sets are taken from one file.
        let mut decided = vec![0; table.files.len()];
        for TableRow { origin, counts, .. } in &rows {
            decided[table.source(*origin).file] += counts.ends + counts.loops;
        }
        let identity =
            |it: &TableRow| (self.games[&it.lengths].seed, it.board, it.setting, it.rules);
        let first = table.rows.len();
        copies.remove_from(table, rows, identity, |table, TableRow { counts, origin, .. }| {
            let in_file = decided[table.source(*origin).file];
            (counts.games, Reverse(counts.undecided()), counts.paired, in_file)
        });
        for (place, row) in table.rows.iter().enumerate().skip(first) {
            let board = row.board.map(|board| table.boards.all[board].clone());
            self.by_shape.entry((row.setting.shape(), board)).or_default().push(place);
        }
    }

    /// Takes the batches' rows of one game. For each tally whose seed draws that game at a row's
    /// index, it gives the tally's set, and a row that stands for the tally's copy.
    pub(super) fn holding(&self, table: &Table, rows: &[Played]) -> Vec<(usize, Played)> {
        let (game, mut found) = (&rows[0].game, Vec::new());
        if self.by_shape.is_empty() {
            return found;
        }
        let boards = std::iter::once(None).chain(game.board_code().map(Some));
        let shape = game.setting().shape();
        for tally in boards.filter_map(|board| self.by_shape.get(&(shape, board))).flatten() {
            let TableRow { set, origin, rules, counts, lengths, .. } = table.rows[*tally];
            let games = &self.games[&lengths];
            for row in rows.iter().filter(|row| row.rules == rules) {
                if let Some(index) = row.origin.index.filter(|it| (1..=counts.games).contains(it))
                    && row.draw.is_none_or(|(seed, _)| seed == games.seed)
                    && GameKey::of(&games.game(index)) == *game
                {
                    let (draw, outcome) = (Some((games.seed, index)), None);
                    found.push((set, Played { origin, draw, outcome, ..row.clone() }));
                }
            }
        }
        found
    }
}
