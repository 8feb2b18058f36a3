//! The calls that decide one game or many, and the buffers that they reuse.

use std::cmp::Reverse;

use fearless_simd::dispatch;

use super::decider::{Decider, Strategy};
use super::frame::{Frame, NARROW, WIDE};
use super::kernel::MAX_LANES;
use super::lane::Lane;
use super::lanes::{Lanes, OnFound};
use super::search::Search;
use super::verdict::Verdict;
use crate::engine::game::{Game, Rules};

/// Decides a game with the default [`Decider`].
pub fn decide(game: &Game, rules: Rules) -> Verdict {
    Decider::new().decide(game, rules)
}

impl Decider {
    /// Decides one game, on the plain rules.
    pub fn decide(&self, game: &Game, rules: Rules) -> Verdict {
        self.decide_until(game, rules, &|| false).expect("nothing stops it")
    }

    /// As [`decide`](Self::decide), but gives `None` soon after `stop` turns true.
    pub fn decide_until(
        &self,
        game: &Game,
        rules: Rules,
        stop: &dyn Fn() -> bool,
    ) -> Option<Verdict> {
        Some(Search::new(*self).run(game, rules, self.strategy, stop)?.0)
    }

    /// Decides many games in vector lanes, on the calling thread, and gives the verdicts in order.
    pub fn decide_all(&self, games: &[Game], rules: Rules) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::UNDECIDED; games.len()];
        let keep: OnVerdict<'_> = &mut |index, verdict| verdicts[index] = *verdict;
        Workspace::new(*self).decide_until(&Vec::from_iter(games), rules, &|| false, keep);
        verdicts
    }
}

/// Takes a game's index, and its verdict.
pub(crate) type OnVerdict<'a> = &'a mut dyn FnMut(usize, &Verdict);

/// A [`Decider`] with buffers that last from call to call. Each thread needs its own.
pub(crate) struct Workspace {
    search: Search,
    lanes: [Lane; MAX_LANES],
}

impl Workspace {
    pub(crate) fn new(settings: Decider) -> Self {
        Self { search: Search::new(settings), lanes: std::array::from_fn(|_| Lane::default()) }
    }

    /// Reports the verdict of every game, in no fixed order, unless `stop` turns true first.
    pub(crate) fn decide_until(
        &mut self,
        games: &[&Game],
        rules: Rules,
        stop: &dyn Fn() -> bool,
        report: OnVerdict<'_>,
    ) {
        self.search_until(games, rules, stop, &mut |index, verdict, _| report(index, verdict));
    }

    /// As [`decide_until`](Self::decide_until), and tells how far each game was played.
    pub(super) fn search_until(
        &mut self,
        games: &[&Game],
        rules: Rules,
        stop: &dyn Fn() -> bool,
        report: OnFound<'_>,
    ) {
        let Self { search, lanes } = self;
        let mut strategy = search.settings.strategy;
        let mut left: Vec<usize> = (0..games.len()).collect();
        if let Some(level) = search.settings.lanes() {
            // A turn costs what the game with the most pieces costs, so equal counts go together.
            left.sort_by_cached_key(|&index| Reverse(games[index].piece_count()));
            let narrow =
                left.split_off(left.partition_point(|&index| {
                    games[index].piece_count() > Frame::<NARROW>::PIECES
                }));
            let mut lanes = Lanes { games, rules, search, lanes, stop, report };
            left = dispatch!(level, simd => lanes.decide::<_, WIDE>(simd, left));
            left.extend(dispatch!(level, simd => lanes.decide::<_, NARROW>(simd, narrow)));
            // The games that are left are nearly all long, so a table of states would be large and slow.
            strategy = Strategy::Groups;
        }
        for index in left.into_iter().take_while(|_| !stop()) {
            if let Some((verdict, turn)) = search.run(games[index], rules, strategy, stop) {
                report(index, &verdict, turn);
            }
        }
    }
}
