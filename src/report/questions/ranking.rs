//! Boards in the order of their shares that end.

use std::collections::BTreeMap;

use crate::formats::text::counted;
use crate::report::group::{Group, MIN_GAMES};
use crate::report::stats::{Estimate, Fraction};
use crate::report::table::{Origin, Row, Supply};
use crate::report::words::listed;

/// The boards that were played with the same pieces and rules, the highest share first.
pub(super) struct Ranking<'a>(pub Vec<Ranked<'a>>);

pub(super) struct Ranked<'a> {
    pub games: Group<'a>,
    /// Its file, and its place there if the file has other boards too.
    pub name: String,
    pub share: Estimate,
    /// From 1. Boards with equal shares have the same.
    pub rank: usize,
    pub is_tied: bool,
}

impl<'a> Ranking<'a> {
    pub fn all(all: &Group<'a>) -> Vec<Self> {
        let mut given = all.filter(|_| false);
        for set in all.played().by_set() {
            // Among random boards a few come up twice, which is too little to rank them by.
            let (counts, are_given) = (set.board_counts(), set.is_of_given_boards());
            let is_ranked = |row: &Row| are_given || counts[&row.board].games >= 2 * MIN_GAMES;
            given.rows.extend(set.filter(|row| row.board.is_some() && is_ranked(row)).rows);
        }
        let groups = given.split(|row| (row.supply.is_census(), row.setting.shape()[1], row.rules));
        groups.iter().map(Self::new).collect()
    }

    fn new(games: &Group<'a>) -> Self {
        let origin =
            |board: &Group<'_>| board.rows.iter().map(|row| row.origin).min().expect("it has rows");
        let mut boards = games.split(|row| (row.board, row.set));
        boards.sort_by_key(origin);
        let mut in_source = BTreeMap::new();
        boards.iter().for_each(|board| *in_source.entry(origin(board).source).or_insert(0) += 1);
        let mut ranked = Vec::from_iter(boards.into_iter().map(|games| {
            let origin = origin(&games);
            let name = name(&games, origin, in_source[&origin.source] == 1);
            Ranked { name, share: games.ending(), rank: 0, is_tied: false, games }
        }));
        // Shares are compared as fractions, so that a tie is exact.
        let times = |a: Fraction, b: Fraction| u128::from(a.count) * u128::from(b.total);
        let order = |a: &Ranked<'_>, b: &Ranked<'_>| {
            times(b.share.fraction, a.share.fraction)
                .cmp(&times(a.share.fraction, b.share.fraction))
        };
        ranked.sort_by(order);
        let mut rank = 1;
        for tied in ranked.chunk_by_mut(|a, b| order(a, b).is_eq()) {
            let count = tied.len();
            tied.iter_mut().for_each(|board| (board.rank, board.is_tied) = (rank, count > 1));
            rank += count;
        }
        Self(ranked)
    }

    /// A row that has what all its boards share.
    pub fn row(&self) -> &'a Row {
        self.0[0].games.rows[0]
    }

    /// `under 17837 with 10 pieces`.
    pub fn setting(&self) -> String {
        let Row { rules, setting, .. } = self.row();
        format!("under {rules} with {}", counted(setting.shape()[1], "piece"))
    }

    /// Names the first board and the last, and says how far the order can be trusted.
    pub fn sentence(&self) -> Option<String> {
        let boards @ [first, .., last] = self.0.as_slice() else { return None };
        let differ =
            |a: &Ranked<'_>, b: &Ranked<'_>| a.share.differs_among(b.share, boards.len(), 2);
        let opening = format!("Of {} {}", counted(boards.len(), "board"), self.setting());
        if !differ(first, last) {
            return Some(format!(
                "{opening}, the first and the last {}.",
                first.share.why_not_clear(last.share)
            ));
        }
        let tell = |board: &Ranked<'_>| {
            let (tied, others): (Vec<_>, Vec<_>) =
                boards.iter().partition(|it| it.rank == board.rank);
            let names = match tied.len() {
                1 => board.label().into(),
                ..=3 => format!("the tied {}", listed(tied.iter().map(|it| it.label().into()))),
                many => counted(many, "tied board"),
            };
            match others.iter().filter(|other| !differ(board, other)).count() {
                0 => format!("{names} ({})", board.share),
                close => {
                    format!("{names} ({}; too close to call against {close} more)", board.share)
                }
            }
        };
        Some(format!(
            "{opening}, games end most often on {} and least often on {}.",
            tell(first),
            tell(last)
        ))
    }
}

impl Ranked<'_> {
    pub fn label(&self) -> &str {
        self.games.table.shortened(&self.name)
    }
}

fn name(board: &Group<'_>, origin: Origin, is_alone_in_source: bool) -> String {
    let (table, source) = (board.table, board.table.source(origin));
    let file = &table.inputs[source.input].name;
    match (source.is_path, is_alone_in_source) {
        (true, true) => source.name.clone(),
        (true, false) => table.describe(origin),
        (false, true) => file.clone(),
        (false, false) if board.has(Supply::Files) => table.describe(origin),
        (false, false) => format!("{file}, {}", board.rows[0].pool.name()),
    }
}
