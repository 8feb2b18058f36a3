//! Counts a game once in each set, however many rows, tallies and censuses hold it.
//!
//! One set never changes another. Where several have a game, each counts it, and all but one mark
//! it as a copy, which only a sum over sets leaves out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use ahash::{AHashMap, AHashSet};

use super::error::InputError;
use super::played::Played;
use crate::formats::text::counted;
use crate::report::table::{Origin, Table, TableRow};

/// For two files, how many results of the first are in the second too, with one such pair. They
/// are counted apart for copies within a set, which are left out, and for those in other sets.
#[derive(Default)]
pub(super) struct Copies(BTreeMap<(bool, [usize; 2]), (u64, [Origin; 2])>);

/// A result of one game under one rule set, with its set.
#[derive(Clone, Copy)]
pub(super) struct Occurrence<'a> {
    pub(super) set: usize,
    pub(super) played: &'a Played,
    /// Whether it only stands for a game that a tally has counted.
    pub(super) is_tallied: bool,
}

impl Copies {
    /// Takes the origin of the copy, and that of the original.
    fn add(&mut self, table: &Table, is_in_set: bool, origins: [Origin; 2], results: u64) {
        let files = origins.map(|origin| table.source(origin).file);
        let (total, example) = self.0.entry((!is_in_set, files)).or_insert((0, origins));
        (*total, *example) = (total.saturating_add(results), origins.min(*example));
    }

    /// Removes the tallies and censuses whose games a better row of their set has. Rows with the
    /// same `identity` have the same games, or the first games of those that the best of them has.
    pub(super) fn remove_from<K: Eq + Hash, M: Ord>(
        &mut self,
        table: &mut Table,
        rows: Vec<TableRow>,
        identity: impl Fn(&TableRow) -> K,
        merit: impl Fn(&Table, &TableRow) -> M,
    ) {
        let mut rows = rows;
        rows.sort_by_cached_key(|row| Reverse(merit(table, row)));
        let (mut in_set, mut overall) = (AHashMap::new(), AHashMap::new());
        for mut row in rows {
            if let Some(&original) = in_set.get(&(identity(&row), row.set)) {
                self.add(table, true, [row.origin, original], row.counts.games);
                continue;
            }
            in_set.insert((identity(&row), row.set), row.origin);
            if let Some(&original) = overall.get(&identity(&row)) {
                self.add(table, false, [row.origin, original], row.counts.games);
                row.is_copy = true;
            }
            overall.entry(identity(&row)).or_insert(row.origin);
            table.rows.push(row);
        }
    }

    /// Takes all the results of one game under one rule set, the best first. Gives those to count,
    /// and whether each is a copy.
    pub(super) fn choose<'a>(
        &mut self,
        table: &Table,
        all: &[Occurrence<'a>],
    ) -> Result<Vec<(Occurrence<'a>, bool)>, InputError> {
        let mut decided = all.iter().map(|it| it.played).filter(|it| it.decided().is_some());
        if let Some(first) = decided.next()
            && let Some(other) = decided.find(|it| it.outcome != first.outcome)
        {
            let place =
                |origin| format!("{} ({})", table.file(origin).name, table.describe(origin));
            return Err(InputError::Disagreement([first.origin, other.origin].map(place)));
        }
        let mut by_set: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        all.iter().enumerate().for_each(|it| by_set.entry(it.1.set).or_default().push(it.0));
        let mut kept = Vec::new();
        for places in by_set.values() {
            kept.extend(self.originals(table, all, places, true));
        }
        kept.sort_unstable();
        let originals = AHashSet::from_iter(self.originals(table, all, &kept, false));
        let counted = kept.into_iter().filter(|&at| !all[at].is_tallied);
        Ok(counted.map(|at| (all[at], !originals.contains(&at))).collect())
    }

    /// Which of some results of one game are no copies of each other.
    ///
    /// Two draws of a seed, or two places in one source, are different members of a sample even if
    /// they hold the same game. The nth occurrence in one source is a copy of the nth in another.
    fn originals(
        &mut self,
        table: &Table,
        all: &[Occurrence<'_>],
        places: &[usize],
        is_in_set: bool,
    ) -> Vec<usize> {
        let (mut kept, mut ranks, mut seen) =
            (Vec::<usize>::new(), AHashMap::new(), AHashMap::new());
        for &at in places {
            let Played { draw, origin, .. } = *all[at].played;
            // All seeds together are one source, in which each draw is a place.
            let (source, place) =
                (draw.is_none().then_some(origin.source), draw.ok_or(origin.index));
            let count = seen.entry(source).or_insert(0);
            let rank = *ranks.entry((source, place)).or_insert_with(|| {
                *count += 1;
                *count - 1
            });
            match kept.get(rank) {
                Some(&it) if !all[at].is_tallied => {
                    self.add(table, is_in_set, [origin, all[it].played.origin], 1);
                }
                Some(_) => {}
                None => kept.push(at),
            }
        }
        kept
    }

    pub(super) fn into_notes(self, table: &mut Table) {
        for ((is_in_other_set, files), (results, origins)) in self.0 {
            let [ours, theirs] = files.map(|file| &table.files[file].name);
            let results = counted(results, "result");
            let mut note = match is_in_other_set {
                false => format!("Left out {results} in {ours}: {theirs} has the same games."),
                true => format!(
                    "Another set in {theirs} has the same games as {results} in {ours}. Each set \
                     counts them, and a sum over sets counts them once."
                ),
            };
            let [copy, original] = origins.map(|origin| table.describe(origin));
            if origins[0].index.is_some() && copy != original {
                note += &format!(" For one, {copy} is {original}.");
            }
            table.notes.push(note);
        }
    }
}
