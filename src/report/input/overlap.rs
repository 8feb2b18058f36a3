//! Finds the batches that hold the same games, so that none is counted twice.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ahash::AHashMap;

use super::InputError;
use crate::format::text::counted;
use crate::game::Rules;
use crate::report::results::Counts;
use crate::report::study::Study;

/// Past this many rows, only a sample of them is remembered.
const MAX_ROWS: usize = 1 << 20;

/// The hashes of the batches' rows. The hash decides which are kept, so every batch keeps the same.
#[derive(Default)]
pub(super) struct Overlaps {
    rows: Vec<RowHash>,
    /// A hash is kept if it ends in this many zero bits.
    rarity: u32,
}

struct RowHash {
    input: u32,
    rules: Rules,
    hash: u64,
}

/// The games of one batch under one rule set.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) input: usize,
    pub(super) rules: Rules,
    pub(super) counts: Counts,
    /// Under both rule sets. It settles ties, so that both are taken from one file.
    pub(super) decided_in_file: u64,
    /// Equal for runs with the same games, whatever their sources are called.
    pub(super) fingerprint: u64,
}

impl Overlaps {
    pub(super) fn offer(&mut self, input: usize, rules: Rules, hash: u64) {
        if hash.trailing_zeros() >= self.rarity {
            self.rows.push(RowHash { input: input as u32, rules, hash });
        }
        if self.rows.len() == MAX_ROWS {
            self.rarity += 1;
            self.rows.retain(|row| row.hash.trailing_zeros() >= self.rarity);
        }
    }

    /// Gives the runs to leave out, each of whose games a larger or better decided run has too.
    ///
    /// # Errors
    /// If runs share only some games. Their rows have been added up, and cannot be taken out again.
    pub(super) fn settle(
        mut self,
        mut runs: Vec<Run>,
        study: &mut Study,
    ) -> Result<BTreeSet<(usize, Rules)>, InputError> {
        self.rows.sort_unstable_by_key(|row| (row.input, row.rules));
        runs.sort_by_key(|Run { counts, decided_in_file, .. }| {
            (Reverse(counts.games), counts.undecided(), Reverse(*decided_in_file))
        });
        let name = |run: &Run| &study.inputs[run.input].name;
        let (mut by_row, mut by_games) = (AHashMap::new(), AHashMap::new());
        let mut left_out = BTreeSet::new();
        for run in &runs {
            let rows = self.rows_of(run);
            let holders = rows.iter().filter_map(|row| by_row.get(&(run.rules, row.hash)).copied());
            let games = (run.rules, run.counts.games, run.fingerprint);
            let kept: &Run = match (by_games.get(&games), holders.clone().next()) {
                (Some(&same), _) => same,
                (None, Some(holder)) if holders.count() == rows.len() => holder,
                (None, Some(holder)) => {
                    let place = format!("in both {} and {}", name(holder), name(run));
                    return Err(InputError::Overlap(place));
                }
                (None, None) => {
                    by_games.insert(games, run);
                    if rows.iter().any(|row| by_row.insert((run.rules, row.hash), run).is_some()) {
                        return Err(InputError::Overlap(format!(
                            "in {} more than once",
                            name(run)
                        )));
                    }
                    continue;
                }
            };
            left_out.insert((run.input, run.rules));
            study.notes.push(format!(
                "Left out {} under {} in {}: {} has the same games{}.",
                counted(run.counts.games, "result"),
                run.rules,
                name(run),
                name(kept),
                advantage(&kept.counts, &run.counts),
            ));
        }
        Ok(left_out)
    }

    fn rows_of(&self, run: &Run) -> &[RowHash] {
        let (key, of) = ((run.input as u32, run.rules), |row: &RowHash| (row.input, row.rules));
        let start = self.rows.partition_point(|row| of(row) < key);
        &self.rows[start..self.rows.partition_point(|row| of(row) <= key)]
    }
}

/// Ends a sentence with why some results are kept in the place of others of the same games.
pub(super) fn advantage(kept: &Counts, other: &Counts) -> &'static str {
    if kept.games > other.games {
        ", and more"
    } else if kept.undecided() < other.undecided() {
        ", and leaves fewer undecided"
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rng;
    use crate::report::study::Input;

    /// Settles runs of the games with these numbers, which are too many to remember them all.
    fn settle(numbers: [std::ops::Range<u64>; 2]) -> Result<usize, InputError> {
        let (mut overlaps, mut study, mut runs) = (Overlaps::default(), Study::default(), vec![]);
        for (input, numbers) in numbers.into_iter().enumerate() {
            let counts = Counts { games: numbers.end - numbers.start, ..Counts::default() };
            let (rules, fingerprint) = (Rules::P17837, numbers.start);
            numbers.for_each(|number| overlaps.offer(input, rules, Rng::new(&[number]).next_u64()));
            runs.push(Run { input, rules, counts, decided_in_file: 0, fingerprint });
            let (name, contents) = Default::default();
            study.inputs.push(Input { name, kind: "batch", results: 0, contents });
        }
        assert!(overlaps.rarity > 0);
        overlaps.settle(runs, &mut study).map(|left_out| left_out.len())
    }

    #[test]
    fn a_sample_of_the_rows_still_shows_what_runs_share() {
        assert_eq!(settle([0..1000, 0..1_100_000]).unwrap(), 1);
        assert_eq!(settle([0..600_000, 600_000..1_200_000]).unwrap(), 0);
        assert!(settle([0..600_050, 600_000..1_200_000]).is_err());
    }
}
