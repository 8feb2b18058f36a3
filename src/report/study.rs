//! All that the inputs add up to.

use std::collections::BTreeMap;

use super::grid::Grid;
use crate::format::text::counted;
use crate::game::{Board, Rules};
use crate::tally::Proportion;
use crate::tally::Tally;

#[derive(Default)]
pub(crate) struct Study {
    /// The games of batches and sweeps together.
    pub(super) sample: Sample,
    /// Kept apart from the sample and from each other, since each is exact for its own board.
    pub(super) censuses: Vec<BoardCensus>,
    pub(super) inputs: Vec<Input>,
    /// What was left out, and why.
    pub(crate) notes: Vec<String>,
}

#[derive(Default)]
pub(super) struct Sample {
    pub(super) results: BTreeMap<Rules, Results>,
    pub(super) grid: Grid,
}

/// What became of some games under one rule set.
#[derive(Default, PartialEq)]
pub(super) struct Results {
    pub(super) tally: Tally,
    /// The games that could not be read, which the tally leaves out.
    pub(super) errors: u64,
}

/// Every start of some pieces on one board, under either rule set or both.
pub(super) struct BoardCensus {
    pub(super) board: Board,
    pub(super) pieces: usize,
    pub(super) results: BTreeMap<Rules, Results>,
    /// Of the starts with a piece on each cell, those that end, in reading order.
    pub(super) ends_by_cell: BTreeMap<Rules, Vec<Proportion>>,
}

pub(super) struct Input {
    pub(super) name: String,
    pub(super) kind: &'static str,
    /// Counts a game once for each rule set.
    pub(super) results: u64,
    pub(super) contents: String,
}

/// The sample or one census: games whose statistics belong together.
#[derive(Clone, Copy)]
pub(super) struct Population<'a> {
    pub(super) results: &'a BTreeMap<Rules, Results>,
    /// The census with its number, from 1.
    pub(super) census: Option<(usize, &'a BoardCensus)>,
}

impl Study {
    pub(super) fn sample(&self) -> Population<'_> {
        Population { results: &self.sample.results, census: None }
    }

    /// The sample, if there is one, then each census.
    pub(super) fn populations(&self) -> impl Iterator<Item = Population<'_>> {
        let censuses = (1..).zip(&self.censuses).map(|(number, census)| Population {
            results: &census.results,
            census: Some((number, census)),
        });
        [self.sample()].into_iter().chain(censuses).filter(|games| !games.results.is_empty())
    }
}

impl Sample {
    pub(super) fn merge(&mut self, other: &Self) {
        for (&rules, theirs) in &other.results {
            let ours = self.results.entry(rules).or_default();
            ours.tally.merge(&theirs.tally);
            ours.errors += theirs.errors;
        }
        self.grid.merge(&other.grid);
    }
}

impl Results {
    /// The four outcomes, each with its name, which add up to all games.
    pub(super) fn outcomes(&self) -> [(&'static str, u64); 4] {
        let tally = &self.tally;
        [
            ("Ends by turn 1000", tally.ends() - tally.ends_late()),
            ("Ends later (judge: −1)", tally.ends_late()),
            ("Loops", tally.loops()),
            ("Undecided", tally.undecided()),
        ]
    }
}

impl<'a> Population<'a> {
    pub(super) fn is_exact(self) -> bool {
        self.census.is_some()
    }

    /// The rule sets that have games.
    pub(super) fn tallies(self) -> impl Iterator<Item = (Rules, &'a Tally)> {
        let tallies = self.results.iter().map(|(&rules, results)| (rules, &results.tally));
        tallies.filter(|(_, tally)| tally.games() > 0)
    }

    pub(super) fn name(self) -> String {
        self.census.map_or("sample".into(), |(number, _)| format!("census {number}"))
    }

    /// What one of its games is called.
    pub(super) fn noun(self) -> &'static str {
        if self.is_exact() { "start" } else { "game" }
    }

    /// The name of one of its files, without the extension.
    pub(super) fn file_stem(self, topic: &str) -> String {
        self.census.map_or(topic.into(), |(number, _)| format!("census-{number}-{topic}"))
    }
}

/// `10 pieces on a 12×12 board`.
pub(super) fn shape(size: usize, pieces: usize) -> String {
    let article = if matches!(size, 8 | 11) { "an" } else { "a" };
    format!("{} on {article} {size}×{size} board", counted(pieces, "piece"))
}
