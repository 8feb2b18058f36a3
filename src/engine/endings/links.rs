//! Following every way back through a layout's [graph](super::graph), on all its boards at once.
//!
//! ```text
//! follow(edge, colouring, moves):
//!     add what the edge needs to the colouring, and return if that makes a cell both colours
//!     report the starts of the edge's node, with the colouring and the moves
//!     follow each edge of that node
//! ```
//!
//! Done by recursion, that waits on a cache miss and a mispredicted branch at almost every edge.
//! So the edges to follow are kept on a list, and taken in batches that have no branches.

use super::graph::{Colouring, Edge, Graph};

/// The most visits that are reported at a time.
pub(super) const BATCH: usize = 512;
const BATCHES_BETWEEN_POLLS: u64 = 1024;

/// Takes a batch of visits, and the [copies](super::graph::Root::copies) of their last move.
type EachBatch<'a> = &'a mut dyn FnMut(&[Visit], u64);

/// Reports every way back that meets some starts, and then gives the node that each link leads to.
/// Gives `None` if `stop` returned true.
pub(super) fn follow_all<const K: usize>(
    graph: &Graph<K>,
    each: EachBatch<'_>,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<u32>> {
    let mut links = Links::new(graph);
    for root in &graph.roots {
        let first = links.add_reachable(&root.edges);
        follow(&links.links, first, root.copies, each, stop)?;
    }
    Some(links.nodes)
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
pub(super) struct Visit {
    pub(super) link: u32,
    pub(super) colouring: Colouring,
    pub(super) moves: u32,
    /// The position in [`Graph::starts`] of the starts that reach the link's node.
    pub(super) starts: u32,
}

/// Follows every possible way back from a link and its siblings, and reports those with starts.
fn follow(
    links: &[Link],
    first: u32,
    copies: u64,
    each: EachBatch<'_>,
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
        each(&with_starts[..with_starts_len], copies);
    }
    Some(())
}
