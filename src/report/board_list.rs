//! A list of boards, summed up as it is read, since one of size 4 has millions of rows.

use crate::engine::endings::ListedBoard;
use crate::engine::game::{Colour, Rules};

/// The shares of starts that end are counted in this many equal bins.
pub(super) const BINS: usize = 100;
/// How many boards each ranking keeps.
const KEPT: usize = 6;

/// One way in which a board can stand out.
pub(super) struct Ranking {
    /// Its name in files.
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    /// Higher comes first, and a board with `None` has no place.
    score: fn(&ListedBoard) -> Option<i64>,
}

pub(super) const RANKINGS: [Ranking; 4] = [
    Ranking {
        name: "most-ends",
        title: "Most starts end",
        score: |row| (row.ends > 0).then_some(row.ends as i64),
    },
    Ranking {
        name: "fewest-ends",
        title: "Fewest starts end, but some do",
        score: |row| (row.ends > 0).then_some(-(row.ends as i64)),
    },
    Ranking {
        name: "no-ending",
        title: "No start ends, with fewest blue cells",
        score: |row| (row.ends == 0).then(|| -(row.board.count(Colour::Blue) as i64)),
    },
    Ranking {
        name: "most-late",
        title: "Most starts end after turn 1000",
        score: |row| (row.ends_late > 0).then_some(row.ends_late as i64),
    },
];

/// The rows of one file that have the same size, pieces and rule set. Each row counts for its copies.
pub(super) struct BoardsSummary {
    pub(super) file: String,
    pub(super) rules: Rules,
    pub(super) size: usize,
    pub(super) pieces: usize,
    pub(super) boards: u64,
    pub(super) starts: u64,
    pub(super) ends: u64,
    pub(super) with_no_ending: u64,
    pub(super) with_late_ending: u64,
    /// How many boards have a share that ends in each bin.
    pub(super) by_share: [u64; BINS],
    /// The first rows of each of the [`RANKINGS`]. Of equals, the earliest is first.
    pub(super) ranked: [Vec<ListedBoard>; RANKINGS.len()],
}

impl BoardsSummary {
    pub(super) fn new(file: &str, first: &ListedBoard) -> Self {
        Self {
            file: file.into(),
            rules: first.rules,
            size: first.board.size(),
            pieces: first.k,
            boards: 0,
            starts: 0,
            ends: 0,
            with_no_ending: 0,
            with_late_ending: 0,
            by_share: [0; _],
            ranked: Default::default(),
        }
    }

    pub(super) fn add(&mut self, row: &ListedBoard) {
        let ListedBoard { copies, starts, ends, ends_late, .. } = *row;
        self.boards += copies;
        self.starts += copies * starts;
        self.ends += copies * ends;
        self.with_no_ending += copies * u64::from(ends == 0);
        self.with_late_ending += copies * u64::from(ends_late > 0);
        self.by_share[((BINS as u64 * ends / starts) as usize).min(BINS - 1)] += copies;
        for (Ranking { score, .. }, kept) in RANKINGS.iter().zip(&mut self.ranked) {
            let own = score(row);
            if own > kept.get(KEPT - 1).and_then(score) {
                kept.insert(kept.partition_point(|other| score(other) >= own), row.clone());
                kept.truncate(KEPT);
            }
        }
    }
}
