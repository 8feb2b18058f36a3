//! The census of one unit: fill the table, settle every start, and count.

use std::cmp::Reverse;

use fearless_simd::Level;
use rayon::prelude::*;

use super::space::Space;
use super::state_table::{Settled, StateTable};
use super::successors;
use super::summary::{Basin, CellCounts, Census, CensusKind, LISTED_BASINS, LoopCounts};
use crate::engine::endings::Ends;
use crate::engine::game::Rules;
use crate::engine::histogram::Histogram;
use crate::jobs::Control;

/// The rows that a thread takes at a time.
const BLOCK_ROWS: usize = 512;
const PENDING_BITS: u32 = 13;

/// Settles every start of a unit in the table, and counts them. Gives `None` if it was stopped.
pub(super) fn count_unit(
    space: &Space<'_>,
    rules: Rules,
    level: Option<Level>,
    table: &mut StateTable,
    control: &Control<'_>,
) -> Option<Census> {
    let (row_len, rows) = (space.row_len(), table.len() / space.row_len());
    table.reset(BLOCK_ROWS * row_len, |first, block| {
        if !control.is_stopped() {
            successors::fill(space, rules, level, first / row_len, block);
        }
    });
    let table = &*table;
    let blocks = || {
        let blocks =
            (0..rows.div_ceil(BLOCK_ROWS)).into_par_iter().filter(|_| !control.is_stopped());
        blocks.map(|block| block * BLOCK_ROWS..rows.min((block + 1) * BLOCK_ROWS))
    };
    blocks().for_each_init(Vec::new, |path, rows| {
        for row in rows {
            table.look_ahead((row + 1) * row_len..(row + 2) * row_len);
            space.each_start(row, |start, _| table.settle(start, path));
        }
    });
    let starts = blocks()
        .fold(Starts::new, |counts, rows| {
            rows.fold(counts, |counts, row| counts.with_row(space, table, row))
        })
        .map(|counts| counts.flushed(table))
        .reduce(Starts::new, Starts::merged);
    let cycles = blocks()
        .fold(Cycles::default, |cycles, rows| {
            cycles.with_states(table, rows.start * row_len..rows.end * row_len)
        })
        .reduce(Cycles::default, Cycles::merged);
    (!control.is_stopped()).then(|| summarise(space, rules, table, starts, cycles))
}

fn summarise(
    space: &Space<'_>,
    rules: Rules,
    table: &StateTable,
    starts: Starts,
    cycles: Cycles,
) -> Census {
    let start_of = |best: Best| best.and_then(|(_, Reverse(state))| space.start(state));
    let start_reaching = |leader| {
        let start = table.reaching(leader).find_map(|state| space.start(state));
        start.expect("only starts lead the way to a cycle")
    };
    let basin = |&(starts, period, Reverse(leader)): &Ranked| Basin {
        starts: starts.into(),
        period: period.into(),
        game: start_reaching(leader),
    };
    let (looping, basins) = (starts.tails.total(), cycles.largest.par_iter().map(basin).collect());
    let kind = CensusKind::Table {
        cells: CellCounts::new(space.board, &starts.ends_by_digit),
        loops: LoopCounts {
            cycles: cycles.count,
            tails: starts.tails,
            periods: cycles.periods,
            basins,
        },
    };
    let mut census = Census::empty(space.board.size(), space.pieces, rules, kind);
    census.loops = looping;
    census.witnesses.longest_tail = start_of(starts.longest_tail);
    census.witnesses.longest_period =
        cycles.longest.map(|(_, Reverse(leader))| start_reaching(leader as u32));
    census.with_ends(Ends { end_turns: starts.end_turns, longest: start_of(starts.longest_game) })
}

/// The greatest value, and the first state that has it.
type Best = Option<(u32, Reverse<usize>)>;

/// The counts that are taken start by start.
struct Starts {
    end_turns: Histogram,
    tails: Histogram,
    ends_by_digit: Vec<u64>,
    longest_game: Best,
    longest_tail: Best,
    /// A cache of leaders and their starts, which spares most atomic additions to the table.
    pending: Vec<(u32, u32)>,
}

impl Starts {
    fn new() -> Self {
        let (end_turns, tails) = Default::default();
        Self {
            end_turns,
            tails,
            ends_by_digit: vec![0; 256],
            longest_game: None,
            longest_tail: None,
            pending: vec![(0, 0); 1 << PENDING_BITS],
        }
    }

    /// Rows come in order, so a start is a witness only if it has a value that none had before.
    #[inline]
    fn with_row(mut self, space: &Space<'_>, table: &StateTable, row: usize) -> Self {
        let mut ends = 0;
        let others = space.each_start(row, |start, digit| match table.settled(start) {
            Settled::Ends { turn } => {
                if self.end_turns.add_densely(turn, 1) {
                    self.longest_game = Some((turn, Reverse(start)));
                }
                self.ends_by_digit[digit] += 1;
                ends += 1;
            }
            Settled::Loops { leader, tail } => {
                if self.tails.add_densely(tail, 1) {
                    self.longest_tail = Some((tail, Reverse(start)));
                }
                let hash = leader.wrapping_mul(0x9e37_79b1) >> (32 - PENDING_BITS);
                let slot = &mut self.pending[hash as usize];
                if slot.0 != leader {
                    table.add_to_basin(slot.0, slot.1);
                    *slot = (leader, 0);
                }
                slot.1 += 1;
            }
        });
        for &(digit, _) in others.iter().flat_map(|others| &others[..space.pieces - 1]) {
            self.ends_by_digit[digit] += ends;
        }
        self
    }

    fn flushed(mut self, table: &StateTable) -> Self {
        self.pending.drain(..).for_each(|(leader, starts)| table.add_to_basin(leader, starts));
        self
    }

    fn merged(mut self, other: Self) -> Self {
        self.end_turns.merge(&other.end_turns);
        self.tails.merge(&other.tails);
        for (ours, theirs) in self.ends_by_digit.iter_mut().zip(other.ends_by_digit) {
            *ours += theirs;
        }
        self.longest_game = self.longest_game.max(other.longest_game);
        self.longest_tail = self.longest_tail.max(other.longest_tail);
        self
    }
}

/// A basin's starts, period and leader, in the order of rank.
type Ranked = (u32, u32, Reverse<u32>);

/// The counts that are taken cycle by cycle.
#[derive(Default)]
struct Cycles {
    count: u64,
    periods: Histogram,
    longest: Best,
    /// Best first.
    largest: Vec<Ranked>,
}

impl Cycles {
    fn with_states(mut self, table: &StateTable, states: std::ops::Range<usize>) -> Self {
        for state in states {
            let Some((period, starts)) = table.basin(state) else { continue };
            self.count += 1;
            if self.periods.add_densely(period, starts.into()) {
                self.longest = Some((period, Reverse(state)));
            }
            self.rank((starts, period, Reverse(state as u32)));
        }
        self
    }

    fn rank(&mut self, basin: Ranked) {
        if self.largest.get(LISTED_BASINS - 1) < Some(&basin) {
            self.largest.insert(self.largest.partition_point(|&other| other > basin), basin);
            self.largest.truncate(LISTED_BASINS);
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.count += other.count;
        self.periods.merge(&other.periods);
        self.longest = self.longest.max(other.longest);
        other.largest.into_iter().for_each(|basin| self.rank(basin));
        self
    }
}
