//! The starts that end, summed over every way to colour a layout's open cells red or white.
//!
//! A way back that settles the colours of j of the m open cells exists on 2^(m − j) boards.

use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};

use super::graph::Graph;
use super::layout::{Layout, MAX_LAYOUT_SIZE};
use super::links::{BATCH, Visit, follow_all};
use super::one_board::Ends;
use crate::engine::game::Rules;
use crate::engine::histogram::Histogram;

/// The numbers of pieces with which all boards can be counted.
pub(crate) const LAYOUT_PIECES: RangeInclusive<usize> = 4..=5;

/// End turns are added this many at a time, which is enough for the starts of nearly every node.
const TURNS_AT_ONCE: usize = 8;
const CELLS: usize = MAX_LAYOUT_SIZE.pow(2);

/// Counts over all boards of one layout. None can overflow, since there are under 2^49 games.
pub(crate) struct LayoutEnds {
    pub(crate) ends: Ends,
    /// The starts that end, by the number of red cells on their board.
    pub(crate) by_reds: Vec<u64>,
}

/// At most how much memory the search of a layout takes, as measured on the largest layouts.
pub(crate) fn search_bytes(layout: Layout, pieces: usize) -> u64 {
    match (pieces, layout.size) {
        // The graph grows with the ways to place four pieces on the open cells.
        (4, _) => (8 << 20) + 3000 * layout.open_cells().pow(4) as u64,
        (_, 3) => 512 << 20,
        _ => 12 << 30,
    }
}

/// Counts the games that end on a layout and its copies. Gives `None` if `stop` returned true.
pub(crate) fn search_layout(
    layout: Layout,
    pieces: usize,
    rules: Rules,
    stop: &dyn Fn() -> bool,
) -> Option<LayoutEnds> {
    match pieces {
        4 => search::<4>(layout, rules, stop),
        5 => search::<5>(layout, rules, stop),
        _ => unreachable!("a census checks its number of pieces"),
    }
}

fn search<const K: usize>(
    layout: Layout,
    rules: Rules,
    stop: &dyn Fn() -> bool,
) -> Option<LayoutEnds> {
    let graph = Graph::<K>::new(layout, rules, stop)?;
    let (mut counter, level) = (Counter::new(&graph, layout), Level::new());
    let layout_copies = layout.copies();
    let mut add = |visits: &[Visit], copies: u64| {
        dispatch!(level, _ => counter.add(visits, layout_copies * copies));
    };
    let nodes = follow_all(&graph, &mut add, stop)?;

    let longest = counter.longest.map(|visit| {
        let start = graph.farthest_start(nodes[visit.link as usize]);
        start.game(layout.board(visit.colouring.reds()))
    });
    let ends = Ends { end_turns: counter.end_turns(), longest };
    Some(LayoutEnds { ends, by_reds: counter.by_reds() })
}

/// The starts of a node by end turn, for one remainder of the node's own moves to the ending.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct StartsByTurn {
    first_turns: [u16; TURNS_AT_ONCE],
    /// How many of the turns `first_turns` holds. It stops at a count that is too large for it.
    turns_held: u32,
    total: u32,
    turns: u32,
}

impl StartsByTurn {
    fn new<const K: usize>(by_moves: &[u32], remainder: usize) -> Self {
        let mut first_turns = [0_u32; TURNS_AT_ONCE];
        for (moves, count) in (remainder..TURNS_AT_ONCE * K).zip(by_moves) {
            first_turns[moves / K] += count;
        }
        let held = first_turns.iter().take_while(|&&count| count <= u16::MAX.into()).count();
        first_turns[held..].fill(0);
        Self {
            first_turns: first_turns.map(|count| count as u16),
            turns_held: held as u32,
            total: by_moves.iter().sum(),
            turns: (remainder + by_moves.len()).div_ceil(K) as u32,
        }
    }
}

struct Counter<'a, const K: usize> {
    graph: &'a Graph<K>,
    open_cells: u32,
    starts: Vec<[StartsByTurn; K]>,
    fetched: [StartsByTurn; BATCH],
    /// Row `t` has starts that end on turns `t + 1`, `t + 2`... Adding to overlapping stretches of
    /// one array would make each addition wait for the last.
    by_turn: Vec<[u64; TURNS_AT_ONCE]>,
    /// Starts by how many white and red cells their games depend on.
    by_settled: [[u64; CELLS + 1]; CELLS + 1],
    longest: Option<Visit>,
}

impl<'a, const K: usize> Counter<'a, K> {
    fn new(graph: &'a Graph<K>, layout: Layout) -> Self {
        let by_remainder = |list: &Vec<u32>| {
            std::array::from_fn(|remainder| StartsByTurn::new::<K>(list, remainder))
        };
        Self {
            graph,
            open_cells: layout.open_cells() as u32,
            starts: graph.starts.iter().map(by_remainder).collect(),
            fetched: [StartsByTurn::default(); _],
            by_turn: Vec::new(),
            by_settled: [[0; _]; _],
            longest: None,
        }
    }

    #[inline(always)]
    fn add(&mut self, visits: &[Visit], copies: u64) {
        for (visit, starts) in visits.iter().zip(&mut self.fetched) {
            *starts = self.starts[visit.starts as usize][(visit.moves as usize - 1) % K];
        }
        for (visit, starts) in visits.iter().zip(&self.fetched) {
            let moves = visit.moves as usize - 1;
            let last_turn = moves / K + starts.turns as usize;
            if last_turn > self.by_turn.len() {
                self.by_turn.resize(last_turn, [0; _]);
                self.longest = Some(*visit);
            }

            let whites = visit.colouring.whites().count_ones();
            let reds = visit.colouring.reds().count_ones();
            self.by_settled[whites as usize][reds as usize] += copies * u64::from(starts.total);

            let boards = u64::from((copies as u32) << (self.open_cells - whites - reds));
            let row = &mut self.by_turn[moves / K];
            *row = std::array::from_fn(|turn| {
                row[turn] + boards * u64::from(starts.first_turns[turn])
            });
            if starts.turns > starts.turns_held {
                let all = (moves..).zip(&self.graph.starts[visit.starts as usize]);
                for (moves, &count) in
                    all.skip((starts.turns_held as usize * K).saturating_sub(moves % K))
                {
                    self.by_turn[moves / K][0] += boards * u64::from(count);
                }
            }
        }
    }

    fn end_turns(&self) -> Histogram {
        let mut by_turn = vec![0; self.by_turn.len() + TURNS_AT_ONCE];
        for (before, row) in self.by_turn.iter().enumerate() {
            (before + 1..).zip(row).for_each(|(turn, count)| by_turn[turn] += count);
        }
        Histogram::new(by_turn)
    }

    /// Spreads each count over the ways to make some of the unsettled cells red.
    fn by_reds(&self) -> Vec<u64> {
        let open = self.open_cells as usize;
        let mut by_reds = vec![0; open + 1];
        for whites in 0..=open {
            for reds in 0..=open - whites {
                let unsettled = open - whites - reds;
                for more in 0..=unsettled {
                    let ways = num_integer::binomial(unsettled, more) as u64;
                    by_reds[reds + more] += ways * self.by_settled[whites][reds];
                }
            }
        }
        by_reds
    }
}
