//! All that the inputs add up to.

use std::collections::{BTreeMap, BTreeSet};

use super::estimate::{Difference, Estimate};
use super::results::Results;
use super::setting::{Boards, Setting, shape};
use super::trends::Grid;
use crate::format::text::counted;
use crate::game::{Board, Rules};

#[derive(Default)]
pub(crate) struct Study {
    /// The games of batches and sweeps, split into the sets that are compared.
    pub(super) samples: Vec<Set>,
    /// Whether the user said how to split them.
    pub(super) is_split_by_request: bool,
    /// The same games in as few sets as may be pooled: all random boards, and each fixed board.
    pub(super) pools: Vec<Set>,
    /// The same games by their settings.
    pub(super) grid: Grid,
    /// The code of each fixed board, from board 1.
    pub(super) boards: Vec<String>,
    pub(super) censuses: Vec<Set>,
    pub(super) inputs: Vec<Input>,
    /// What was left out, and why.
    pub(crate) notes: Vec<String>,
}

pub(super) struct Input {
    pub(super) name: String,
    pub(super) kind: &'static str,
    /// Counts a game once for each rule set.
    pub(super) results: u64,
    pub(super) contents: String,
}

/// Games whose statistics belong together.
pub(super) struct Set {
    pub(super) name: String,
    pub(super) results: BTreeMap<Rules, Results>,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    /// Games of these settings, from these folders by number.
    Sample {
        settings: BTreeSet<Setting>,
        folders: BTreeSet<usize>,
    },
    Census(Box<BoardCensus>),
    EveryBoard(EveryBoard),
}

/// Every start of some pieces on one board.
pub(super) struct BoardCensus {
    pub(super) board: Board,
    pub(super) pieces: usize,
    /// Where the board was read, if it is one of a set.
    pub(super) source: Option<String>,
    /// Of the starts with a piece on each cell, those that end, in reading order.
    pub(super) ends_by_cell: BTreeMap<Rules, Vec<Estimate>>,
}

/// Every start of some pieces on every board of one size.
pub(super) struct EveryBoard {
    pub(super) size: usize,
    pub(super) pieces: usize,
    /// The games that end, by the number of red and of blue cells on their boards.
    pub(super) by_colours: BTreeMap<Rules, Vec<([usize; 2], u64)>>,
}

/// How the same games fare under the two rule sets.
pub(super) struct Paired {
    pub(super) games: u64,
    /// The games that end under both, under 17780 only, under 17837 only, and under neither.
    pub(super) cases: [u64; 4],
}

impl Study {
    pub(super) fn sets(&self) -> impl Iterator<Item = &Set> + Clone {
        self.samples.iter().chain(&self.censuses)
    }

    /// Whether the sets are mere mixes of settings, whose pooled figures must not lead the report.
    pub(super) fn leads_with_settings(&self) -> bool {
        let is_grid =
            |set: &Set| set.settings().filter(|at| at.boards != Boards::Counted).count() > 1;
        match self.samples.as_slice() {
            [only] => only.settings().count() > 1,
            sets => !self.is_split_by_request && sets.iter().any(is_grid),
        }
    }
}

impl Set {
    pub(super) fn is_exact(&self) -> bool {
        !matches!(self.kind, Kind::Sample { .. })
    }

    /// The rule sets that have games.
    pub(super) fn played(&self) -> impl Iterator<Item = (Rules, &Results)> + Clone {
        let all = self.results.iter().map(|(&rules, results)| (rules, results));
        all.filter(|(_, results)| results.counts.games > 0)
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        let settings = match &self.kind {
            Kind::Sample { settings, .. } => Some(settings),
            _ => None,
        };
        settings.into_iter().flatten().copied()
    }

    /// The number of the one board that its sampled games are on.
    pub(super) fn board(&self) -> Option<usize> {
        self.settings().next()?.board()
    }

    pub(super) fn has_undecided(&self) -> bool {
        self.results.values().any(|results| results.counts.undecided() > 0)
    }

    /// Whether the end turns are known, which the CSV of a census of many boards leaves out.
    pub(super) fn has_lengths(&self) -> bool {
        let has_all = |Results { counts, tally, .. }: &Results| tally.ends() == counts.ends;
        self.results.values().all(has_all) && self.results.values().any(|of| of.tally.games() > 0)
    }

    /// Says whether it is a sample or a census: `Sample`, `Census 1` or `4×4 census`.
    pub(super) fn scope(&self) -> String {
        match &self.kind {
            Kind::Sample { .. } => "Sample".into(),
            Kind::Census(_) => self.name.replacen('c', "C", 1),
            Kind::EveryBoard(EveryBoard { size, .. }) => format!("{size}×{size} census"),
        }
    }

    pub(super) fn title(&self, topic: &str) -> String {
        format!("{}: {topic}", self.scope())
    }

    /// The name of a file about a pool or a census, whose names are never the user's.
    pub(super) fn file_stem(&self, topic: &str) -> String {
        match self.name.as_str() {
            "sample" => topic.into(),
            name => format!("{}-{topic}", name.replace(' ', "-")),
        }
    }

    /// `63 settings` or `3 sources`, if it pools unlike games.
    pub(super) fn mix(&self) -> Option<String> {
        let Kind::Sample { settings, folders } = &self.kind else { return None };
        let kinds = [(settings.len(), "setting"), (folders.len(), "source")];
        kinds.into_iter().find(|&(count, _)| count > 1).map(|(count, noun)| counted(count, noun))
    }

    /// Which games it has, in a few words.
    pub(super) fn describe(&self) -> String {
        match (&self.kind, self.mix()) {
            (_, Some(mix)) => format!("pooled over {mix}"),
            (Kind::Sample { .. }, _) => self.settings().map(Setting::describe).collect(),
            (Kind::Census(census), _) => match &census.source {
                Some(source) => format!("{} from {source}", self.kind.shape()),
                None => self.kind.shape(),
            },
            (census, _) => census.shape(),
        }
    }

    /// What one of its games is called.
    pub(super) fn noun(&self) -> &'static str {
        if matches!(self.kind, Kind::Census(_)) { "start" } else { "game" }
    }

    /// `None` unless each game is known to be decided under both rule sets.
    pub(super) fn paired(&self) -> Option<Paired> {
        let [first, second] = Rules::BOTH.map(|rules| self.results.get(&rules));
        let (first, second) = (first?, second?);
        let both =
            first.tally.ends_under_both.filter(|&n| second.tally.ends_under_both == Some(n))?;
        let (first, second) = (first.counts, second.counts);
        let neither = (first.games + both).checked_sub(first.ends + second.ends)?;
        let cases = [both, first.ends - both, second.ends - both, neither];
        let is_whole = first.games == second.games && first.undecided() + second.undecided() == 0;
        (is_whole && first.games > 0).then_some(Paired { games: first.games, cases })
    }
}

impl Kind {
    /// The pieces and boards of a census.
    pub(super) fn shape(&self) -> String {
        match self {
            Self::Sample { .. } => String::new(),
            Self::Census(census) => shape(census.board.size(), census.pieces),
            Self::EveryBoard(EveryBoard { size, pieces, .. }) => {
                format!("{} on every {size}×{size} board", counted(pieces, "piece"))
            }
        }
    }
}

impl Paired {
    pub(super) fn shares(&self) -> [Estimate; 4] {
        self.cases.map(|count| Estimate::sampled(count, self.games))
    }

    /// The share that ends under 17837, less that under 17780.
    pub(super) fn difference(&self) -> Difference {
        Difference::paired(self.cases[2], self.cases[1], self.games)
    }
}

impl EveryBoard {
    /// The exact chance that a random game ends, if each cell is red or blue with these chances.
    pub(super) fn chance_of_ending(&self, rules: Rules, red: f64, blue: f64) -> f64 {
        let cells = self.size.pow(2);
        let starts: f64 = (0..self.pieces).map(|placed| 4.0 * (cells - placed) as f64).product();
        let white = (1.0 - red - blue).max(0.0);
        let weighted = |&([reds, blues], ends): &([usize; 2], u64)| {
            let powers = [(red, reds), (blue, blues), (white, cells - reds - blues)];
            let board: f64 =
                powers.map(|(chance, count)| chance.powi(count as i32)).iter().product();
            board * ends as f64 / starts
        };
        self.by_colours[&rules].iter().map(weighted).sum()
    }
}
