//! Counts each game of the batches once, however many rows and tallies hold it.
//!
//! All results are sorted by game, so the copies of a game meet, and so do the games of a board.
//! A tally lists no games, but its seed gives them again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ahash::{AHashMap, RandomState};
use rayon::prelude::*;

use super::error::{InputError, Problem};
use super::played::{Draw, Fate, GameKey, Played};
use super::repeats::Repeats;
use super::sorter::{Sorted, Sorter};
use super::sweep::Swept;
use crate::formats::tally::Tally;
use crate::report::sets::Splitter;
use crate::report::setting::Setting;
use crate::report::table::{PackedTally, Row, Supply, Table};

const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);
const FILTER_WORDS: usize = 1 << 21;
/// Drawing this many games again takes a few minutes of one core.
const MAX_REDRAWN: u64 = 1_000_000_000;
/// So many rows are added to at once. More are closed first, and opened anew if need be.
const MAX_OPEN_ROWS: usize = 2048;

/// The results of all the batches.
#[derive(Default)]
pub(super) struct Results {
    sorter: Sorter<Played>,
    /// A bit for the hash of each game. It only spares sorting a tally's games that no batch has.
    filter: Vec<u64>,
    /// For each size and piece count, and each seed or none, the last index that a batch may have.
    reach: AHashMap<([usize; 2], Option<u64>), u64>,
    /// How many results of each input are decided, which says whose copy of a game is kept.
    decided: BTreeMap<usize, u64>,
    pub(super) settings: BTreeSet<Setting>,
    /// The name of an input that has no column `game`.
    pub(super) without_codes: Option<String>,
}

/// The word and the bit of the filter.
fn slot(game: &GameKey) -> (usize, u64) {
    let hash = HASHER.hash_one(game);
    ((hash / 64) as usize % FILTER_WORDS, 1 << (hash % 64))
}

impl Results {
    pub(super) fn push(&mut self, input: usize, played: Played) -> Result<(), Problem> {
        let (word, bit) = slot(&played.game);
        self.filter.resize(FILTER_WORDS, 0);
        self.filter[word] |= bit;
        let (seed, index) = match played.draw {
            Draw::Seeded { seed, index } => (Some(seed), index),
            Draw::Unknown => (None, u64::MAX),
        };
        let last = self.reach.entry((played.game.shape(), seed)).or_default();
        *last = index.max(*last);
        self.settings.insert(played.game.setting().chosen());
        *self.decided.entry(input).or_default() += u64::from(played.fate.is_decided());
        self.sorter.push(played).map_err(Problem::Spool)
    }

    /// Draws the games of some tallies again, as far as a batch could hold them too.
    pub(super) fn meet(&mut self, tallies: &[Swept], table: &Table) -> Result<(), InputError> {
        let files = Vec::from_iter(table.sampled_inputs().map(|input| input.name.as_str()));
        if let Some(file) = self.without_codes.take().filter(|_| files.len() > 1) {
            return Err(InputError::WithoutCodes(file, files.join(", ")));
        }
        let last = |(games, row): &Swept| {
            let reach = |seed| self.reach.get(&(row.setting.shape(), seed)).copied().unwrap_or(0);
            reach(None).max(reach(Some(games.seed))).min(row.counts.games)
        };
        // A point's two rule sets have the same games.
        let points = tallies.chunk_by(|a, b| a.0 == b.0 && last(a) == last(b));
        if points.clone().map(|point| last(&point[0])).sum::<u64>() > MAX_REDRAWN {
            return Err(InputError::TooManyToCompare(files.join(", ")));
        }
        for point in points {
            let key = |index| GameKey::of(&point[0].0.game(index));
            let may_be_in_a_batch = |&index: &u64| {
                let (word, bit) = slot(&key(index));
                self.filter[word] & bit != 0
            };
            let suspects = (1..=last(&point[0])).into_par_iter().filter(may_be_in_a_batch);
            for index in suspects.collect::<Vec<_>>() {
                for &(ref games, Row { origin, rules, supply, .. }) in point {
                    let (game, draw) = (key(index), Draw::Seeded { seed: games.seed, index });
                    let fate = Fate::Tallied;
                    self.sorter.push(Played { game, draw, origin, rules, supply, fate })?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_to(
        self,
        table: &mut Table,
        splitter: &Splitter,
        repeats: &mut Repeats,
    ) -> Result<(), InputError> {
        let mut sorted = self.sorter.finish()?;
        let (mut open, mut previous) = (AHashMap::new(), None::<GameKey>);
        while let Some(game) = sorted.peek().map(|next| next.game.clone()) {
            let kept = best_copies(&mut sorted, &self.decided, table, repeats)?;
            let kept =
                Vec::from_iter(kept.into_iter().flatten().filter(|it| it.fate != Fate::Tallied));
            let neighbours = [previous.as_ref(), sorted.peek().map(|next| &next.game)];
            let shares_board = neighbours.iter().flatten().any(|other| other.rows() == game.rows());
            let setting = game.setting();
            let set = |played: &Played| splitter.key(played.origin, setting);
            for played @ &Played { origin, rules, supply, fate, .. } in &kept {
                let has_board =
                    supply == Supply::RandomStarts || supply == Supply::Files && shares_board;
                let code = has_board.then(|| game.board_code()).flatten();
                let board = code.map(|code| table.boards.number(code));
                let empty = || {
                    (Row { board, ..Row::new(supply, setting, rules, origin) }, Tally::default())
                };
                let key = (set(played), board, setting, rules, supply);
                let (row, tally) = open.entry(key).or_insert_with(empty);
                played.add_to(row, tally);
                if kept.len() == 2 && set(&kept[0]) == set(&kept[1]) && fate.is_decided() {
                    let both_end = kept.iter().all(|it| matches!(it.fate, Fate::Ends { .. }));
                    row.counts.paired += 1;
                    row.counts.ends_under_both += u64::from(both_end);
                }
            }
            if open.len() > MAX_OPEN_ROWS || sorted.peek().is_none() {
                for (_, (row, tally)) in open.drain() {
                    table.rows.push(Row { tally: PackedTally::new(&tally), ..row });
                }
            }
            previous = Some(game);
        }
        Ok(())
    }
}

/// Takes all the copies of the next game, and gives the one to keep under each rule set.
fn best_copies(
    sorted: &mut Sorted<Played>,
    decided: &BTreeMap<usize, u64>,
    table: &Table,
    repeats: &mut Repeats,
) -> Result<[Option<Played>; 2], InputError> {
    let merit = |&Played { fate, origin, .. }: &Played| {
        let in_file = decided.get(&table.source(origin).input);
        (fate == Fate::Tallied, fate.is_decided(), in_file, Reverse(origin))
    };
    let mut kept: [Option<Played>; 2] = [None, None];
    let is_copy = |kept: &[Option<Played>], next: &Played| {
        let is_same =
            |it: &Played| it.game == next.game && [it.draw, Draw::Unknown].contains(&next.draw);
        kept.iter().flatten().all(is_same)
    };
    while let Some(mut copy) = sorted.next_if(|next| is_copy(&kept, next))? {
        let Some(held) = &mut kept[copy.rules as usize] else {
            kept[copy.rules as usize].replace(copy);
            continue;
        };
        if merit(&copy) > merit(held) {
            std::mem::swap(&mut copy, held);
        }
        let [ours, theirs] = [copy.fate, held.fate];
        if ours.is_decided() && theirs.is_decided() && ours.lengths() != theirs.lengths() {
            let file = |origin| &table.inputs[table.source(origin).input].name;
            let place = |origin| format!("{} ({})", file(origin), table.describe(origin));
            return Err(InputError::Disagreement([held.origin, copy.origin].map(place)));
        }
        repeats.add(table, [copy.origin, held.origin], 1);
    }
    Ok(kept)
}
