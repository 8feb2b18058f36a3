//! Takes the rows of all the batches to the [`Counter`], by one of two ways.
//!
//! The rows of a seed, in the order in which `batch --random` writes them, hold no copies and
//! need no board's games together, so they are counted as they come. Any other rows are sorted by
//! game first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};

use super::copies::{Copies, Occurrence};
use super::counter::Counter;
use super::error::{InputError, Problem};
use super::played::Played;
use super::sorter::Sorter;
use super::sweep::Draws;
use crate::engine::game::Rules;
use crate::report::sets::{By, Splitter};
use crate::report::setting::Setting;
use crate::report::table::Table;

pub(super) struct Batches {
    counter: Counter,
    /// `None` while rows are counted as they come.
    sorter: Option<Sorter<Played>>,
    /// The settings of the games in the sorter.
    pub(super) waiting: AHashSet<Setting>,
    /// How many results of each file are decided, which says whose copy of a game is kept.
    decided: AHashMap<usize, u64>,
    /// The last index and rule set of each seed whose rows were counted as they came.
    last_rows: AHashMap<u64, (u64, Rules)>,
    /// The last such row, while its game's row under the other rule set may follow.
    unpaired: Option<Played>,
    /// The name of a file that has no column `game`.
    pub(super) without_codes: Option<String>,
}

impl Batches {
    pub(super) fn new(by: Option<By>, is_sorted: bool) -> Self {
        let (counter, sorter) = (Counter::new(by), is_sorted.then(Sorter::default));
        let (waiting, decided, last_rows, unpaired, without_codes) = Default::default();
        Self { counter, sorter, waiting, decided, last_rows, unpaired, without_codes }
    }

    pub(super) fn push(&mut self, table: &mut Table, played: Played) -> Result<(), Problem> {
        if let Some(sorter) = &mut self.sorter {
            self.waiting.insert(played.game.setting());
            *self.decided.entry(table.files.len()).or_default() +=
                u64::from(played.decided().is_some());
            return sorter.push(played).map_err(Problem::Spool);
        }
        let (seed, index) = played.draw.ok_or(Problem::NeedsSorting)?;
        if self.last_rows.insert(seed, (index, played.rules)) >= Some((index, played.rules)) {
            return Err(Problem::NeedsSorting);
        }
        // The sets are not known yet, so the source's number stands in for the set. That is safe
        // because games of one source and one setting are always in the same set.
        match self.unpaired.take() {
            Some(first) if (first.origin, &first.game) == (played.origin, &played.game) => {
                self.counter.add(table, first.origin.source, &[(&first, false), (&played, false)]);
            }
            first => {
                first.inspect(|it| self.counter.add(table, it.origin.source, &[(it, false)]));
                self.unpaired = Some(played);
            }
        }
        Ok(())
    }

    /// Moves the rows that were counted as they came into the table. It is false if a tally may
    /// have their games too, so that they must be read again and sorted.
    pub(super) fn close_unsorted(&mut self, table: &mut Table, tallies: &Draws) -> bool {
        if let Some(last) = self.unpaired.take() {
            self.counter.add(table, last.origin.source, &[(&last, false)]);
        }
        self.counter.close(table);
        !tallies.seeds().any(|seed| self.last_rows.contains_key(&seed))
    }

    /// Counts the sorted rows, game by game.
    pub(super) fn add_sorted(
        mut self,
        table: &mut Table,
        splitter: &Splitter<'_>,
        tallies: &Draws,
        copies: &mut Copies,
    ) -> Result<(), InputError> {
        let Some(sorter) = self.sorter.take() else { return Ok(()) };
        let set_of = |played: &Played| splitter.set_of(played.origin, played.game.setting());
        let add_game = |rows: &[Played]| {
            let tallied = tallies.holding(table, rows);
            // Nearly every game was read in one place only, and needs no search for copies.
            if let ([only], []) = (rows, &tallied[..]) {
                self.counter.add(table, set_of(only), &[(only, false)]);
            } else if let ([a, b], []) = (rows, &tallied[..])
                && (a.origin == b.origin && a.rules != b.rules)
            {
                self.counter.add(table, set_of(a), &[(a, false), (b, false)]);
            } else {
                let read = rows.iter().map(|it| (set_of(it), it, false));
                let all = read.chain(tallied.iter().map(|(set, it)| (*set, it, true)));
                let all =
                    all.map(|(set, played, is_tallied)| Occurrence { set, played, is_tallied });
                self.add_copies(table, all.collect(), copies)?;
            }
            Ok::<(), InputError>(())
        };
        sorter.visit_groups(|a, b| a.game == b.game, add_game)?;
        self.counter.close(table);
        Ok(())
    }

    /// Counts a game that was read in several places.
    fn add_copies(
        &mut self,
        table: &mut Table,
        mut all: Vec<Occurrence<'_>>,
        copies: &mut Copies,
    ) -> Result<(), InputError> {
        // A tally comes first, because a game cannot be removed from its histograms. Among equals,
        // the file with the most decided results wins, so that both rule sets come from one file.
        all.sort_by_key(|&Occurrence { played, is_tallied, .. }| {
            let in_file = self.decided.get(&table.source(played.origin).file);
            (played.rules, Reverse((is_tallied, played.decided().is_some(), in_file)))
        });
        let mut sets: BTreeMap<usize, [Vec<_>; 2]> = BTreeMap::new();
        for under_rules in all.chunk_by(|a, b| a.played.rules == b.played.rules) {
            for (Occurrence { set, played, .. }, is_copy) in copies.choose(table, under_rules)? {
                sets.entry(set).or_default()[played.rules as usize].push((played, is_copy));
            }
        }
        for (set, both) in sets {
            for nth in 0..both[0].len().max(both[1].len()) {
                let results = both.iter().filter_map(|results| results.get(nth).copied());
                self.counter.add(table, set, &Vec::from_iter(results));
            }
        }
        Ok(())
    }
}
