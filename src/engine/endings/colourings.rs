//! The starts that end, summed over every way to colour a layout's open cells red or white.
//!
//! ```text
//! follow(edge, colouring, moves):
//!     add what the edge needs to the colouring, and return if that makes a cell both colours
//!     count the starts of the edge's node, once for each way to colour the unsettled cells
//!     follow each edge of that node
//! ```
//!
//! Done by recursion, that waits on a cache miss and a mispredicted branch at almost every edge.
//! So the edges to follow are kept on a list, and taken in batches that have no branches.

use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};

use super::counts::Ends;
use super::graph::{Colouring, Edge, Graph};
use super::layout::{Layout, MAX_LAYOUT_SIZE};
use crate::engine::game::Rules;
use crate::engine::histogram::Histogram;

/// The numbers of pieces with which all boards can be counted.
pub(crate) const LAYOUT_PIECES: RangeInclusive<usize> = 4..=5;

const BATCH: usize = 512;
const BATCHES_BETWEEN_POLLS: u64 = 1024;
/// End turns are added this many at a time, which is enough for the starts of nearly every node.
const TURNS_AT_ONCE: usize = 8;
const CELLS: usize = MAX_LAYOUT_SIZE.pow(2);

/// Counts over all boards of one layout. None can overflow, since there are under 2^49 games.
pub(crate) struct LayoutEnds {
    pub(crate) ends: Ends,
    /// The starts that end, by the number of red cells on their board.
    pub(crate) by_reds: Vec<u64>,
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
    let mut links = Links::new(&graph);
    let mut counter = Counter::new(&graph, layout);
    for root in &graph.roots {
        let (first, copies) = (links.add_reachable(&root.edges), layout.copies() * root.copies);
        dispatch!(Level::new(), _ => follow(&links.links, first, copies, &mut counter, stop))?;
    }

    let longest = counter.longest.map(|visit| {
        let start = graph.farthest_start(links.nodes[visit.link as usize]);
        start.game(layout.board(visit.colouring.reds()))
    });
    let ends = Ends { end_turns: counter.end_turns(), longest };
    Some(LayoutEnds { ends, by_reds: counter.by_reds() })
}

/// An edge, with all that following it needs to know of its node.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Link {
    needs: Colouring,
    /// The first link of the node, or 0 if it has none.
    onward: u32,
    starts: u32,
    moves: u16,
    /// Whether the next link leaves the same node as this one.
    has_sibling: bool,
}

/// A graph's edges in depth-first order, so that the next link is often in the same cache line.
struct Links<'a, const K: usize> {
    graph: &'a Graph<K>,
    links: Vec<Link>,
    /// The node that each link leads to.
    nodes: Vec<u32>,
    /// The first link of each node that has been added.
    first_links: Vec<Option<u32>>,
}

impl<'a, const K: usize> Links<'a, K> {
    fn new(graph: &'a Graph<K>) -> Self {
        let first_links = vec![None; graph.nodes.len()];
        Self { graph, links: vec![Link::default()], nodes: vec![0], first_links }
    }

    /// Adds these edges and all that they lead to, and gives the link of the first.
    fn add_reachable(&mut self, edges: &[Edge]) -> u32 {
        let mut unfinished = Vec::new();
        let first = self.add(edges, &mut unfinished);
        while let Some(link) = unfinished.pop() {
            let node = self.nodes[link];
            let onward = self.first_links[node as usize]
                .unwrap_or_else(|| self.add(self.graph.edges_from(node), &mut unfinished));
            self.first_links[node as usize] = Some(onward);
            self.links[link].onward = onward;
        }
        first
    }

    fn add(&mut self, edges: &[Edge], unfinished: &mut Vec<usize>) -> u32 {
        let first = self.links.len();
        self.nodes.extend(edges.iter().map(|edge| edge.node));
        self.links.extend(edges.iter().enumerate().map(|(index, edge)| Link {
            needs: edge.needs,
            onward: 0,
            starts: self.graph.nodes[edge.node as usize].starts,
            moves: edge.moves.try_into().expect("an edge spans no more moves than a game"),
            has_sibling: index + 1 < edges.len(),
        }));
        unfinished.extend(first..self.links.len());
        if edges.is_empty() { 0 } else { first as u32 }
    }
}

/// A link, with the colouring and the moves of the way back to it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Visit {
    link: u32,
    colouring: Colouring,
    moves: u32,
    starts: u32,
}

/// Follows every possible way back from a link and its siblings, and counts the starts on the way.
#[inline(always)]
fn follow<const K: usize>(
    links: &[Link],
    first: u32,
    copies: u64,
    counter: &mut Counter<'_, K>,
    stop: &dyn Fn() -> bool,
) -> Option<()> {
    let mut pending = vec![Visit { link: first, ..Visit::default() }];
    let mut fetched = [Link::default(); BATCH];
    let mut next = [Visit::default(); 2 * BATCH];
    let mut with_starts = [Visit::default(); BATCH];
    let mut batches = 0;
    while !pending.is_empty() {
        batches += 1;
        if batches % BATCHES_BETWEEN_POLLS == 0 && stop() {
            return None;
        }
        let kept = pending.len().saturating_sub(BATCH);
        // A loop that does nothing else has many cache misses under way at once.
        for (visit, link) in pending[kept..].iter().zip(&mut fetched) {
            *link = links[visit.link as usize];
        }

        // Each entry is written whether it is wanted or not, and kept only by counting it.
        let (mut next_len, mut with_starts_len) = (0, 0);
        for (&visit, link) in pending[kept..].iter().zip(&fetched) {
            next[next_len % next.len()] = Visit { link: visit.link + 1, ..visit };
            next_len += usize::from(link.has_sibling);

            let colouring = visit.colouring.and(link.needs);
            let moves = visit.moves + u32::from(link.moves);
            next[next_len % next.len()] = Visit { link: link.onward, colouring, moves, starts: 0 };
            next_len += usize::from(colouring.is_possible() & (link.onward != 0));

            with_starts[with_starts_len % BATCH] =
                Visit { link: visit.link, colouring, moves, starts: link.starts };
            with_starts_len += usize::from(colouring.is_possible() & (link.starts != 0));
        }
        pending.truncate(kept);
        pending.extend_from_slice(&next[..next_len]);
        counter.add(&with_starts[..with_starts_len], copies);
    }
    Some(())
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
