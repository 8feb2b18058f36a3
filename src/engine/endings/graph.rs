//! The ways back from the endings of one layout, whichever of its open cells are red.
//!
//! Red matters only when two or more pieces land together. The moments before such a landing are
//! the nodes of a graph. From a node, undoing the moves of single pieces meets some starts, and
//! then earlier landings. Each of those is an edge, which needs its cell to have one colour.

use ahash::AHashMap;

use super::last_moves::LastMoves;
use super::layout::Layout;
use super::undo::{Moment, Rewinder};
use crate::engine::game::{Colour, Rules};

/// Cells whose colour is settled: the bits of the white ones, and above them those of the red.
#[derive(Clone, Copy, Default)]
pub(super) struct Colouring(u32);

impl Colouring {
    fn of(bit: u16, colour: Colour) -> Self {
        Self(u32::from(bit) << if colour == Colour::Red { 16 } else { 0 })
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether no cell is both white and red.
    #[inline(always)]
    pub(super) fn is_possible(self) -> bool {
        self.whites() & self.reds() == 0
    }

    #[inline(always)]
    pub(super) fn whites(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub(super) fn reds(self) -> u16 {
        (self.0 >> 16) as u16
    }
}

/// A way back to an earlier node.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) node: u32,
    pub(super) moves: u32,
    pub(super) needs: Colouring,
}

pub(super) struct Node<const K: usize> {
    pub(super) moment: Moment<K>,
    /// The number of its list in [`Graph::starts`].
    pub(super) starts: u32,
    edges: std::ops::Range<u32>,
}

/// The last moves that land on one cell from one side.
pub(super) struct Root {
    pub(super) edges: Vec<Edge>,
    /// How many such landings the layout's own symmetries make of it. The others are left out.
    pub(super) copies: u64,
}

pub(super) struct Graph<const K: usize> {
    pub(super) roots: Vec<Root>,
    pub(super) nodes: Vec<Node<K>>,
    edges: Vec<Edge>,
    /// Lists of how many starts reach a node in 0, 1, 2... moves. The first list is empty.
    pub(super) starts: Vec<Vec<u32>>,
    rewinder: Rewinder,
}

impl<const K: usize> Graph<K> {
    /// Gives `None` if `stop` returned true.
    pub(super) fn new(layout: Layout, rules: Rules, stop: &dyn Fn() -> bool) -> Option<Self> {
        let rewinder = Rewinder::new(&layout.board(0), rules).with_either_colour();
        let mut nodes = Numbering::default();
        let roots = roots(layout, &rewinder, &mut nodes);
        let mut graph =
            Self { roots, nodes: Vec::new(), edges: Vec::new(), starts: Vec::new(), rewinder };

        let mut bits = [0; 256];
        layout.board(0).cells().for_each(|cell| bits[usize::from(cell)] = layout.bit(cell));
        let mut lists = AHashMap::from([(Vec::new(), 0)]);
        graph.starts.push(Vec::new());
        let (mut starts, mut pending, mut unnumbered) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(&moment) = nodes.moments.get(graph.nodes.len()) {
            if graph.nodes.len().is_multiple_of(1 << 16) && stop() {
                return None;
            }
            let first_edge = graph.edges.len() as u32;
            starts.clear();
            pending.push((moment, 0));
            while let Some((after, moves)) = pending.pop() {
                if after.is_start() {
                    starts.resize(starts.len().max(moves as usize + 1), 0);
                    starts[moves as usize] += after.states() as u32;
                }
                graph.rewinder.undo(after, |before, colour| match colour {
                    None => pending.push((before, moves + 1)),
                    Some(_) if graph.rewinder.is_unreachable(before) => {}
                    Some(colour) => {
                        let bit = bits[usize::from(after.0[K - 1].cell())];
                        let needs = Colouring::of(bit, colour);
                        graph.edges.push(Edge { node: 0, moves: moves + 1, needs });
                        unnumbered.push(before);
                    }
                });
            }
            let list = lists.get(&starts).copied().unwrap_or_else(|| {
                lists.insert(starts.clone(), graph.starts.len() as u32);
                graph.starts.push(starts.clone());
                graph.starts.len() as u32 - 1
            });
            graph.nodes.push(Node {
                moment,
                starts: list,
                edges: first_edge..graph.edges.len() as u32,
            });
            // Numbering many at once lets their cache misses overlap.
            if unnumbered.len() >= 256 || graph.nodes.len() == nodes.moments.len() {
                let first = graph.edges.len() - unnumbered.len();
                for (edge, moment) in graph.edges[first..].iter_mut().zip(unnumbered.drain(..)) {
                    edge.node = nodes.number(moment);
                }
            }
        }
        graph.simplify();
        Some(graph)
    }

    pub(super) fn edges_from(&self, node: u32) -> &[Edge] {
        let edges = &self.nodes[node as usize].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    /// One of the starts that take longest to reach a node.
    pub(super) fn farthest_start(&self, node: u32) -> Moment<K> {
        let (mut moments, mut farthest) = (vec![self.nodes[node as usize].moment], None);
        while !moments.is_empty() {
            farthest = moments.iter().copied().find(Moment::is_start).or(farthest);
            for after in std::mem::take(&mut moments) {
                self.rewinder.undo(after, |before, colour| {
                    moments.extend(colour.is_none().then_some(before))
                });
            }
        }
        farthest.expect("the node has starts")
    }

    /// Drops the edges that lead to no start, and steps over nodes with no starts and one edge.
    /// Most edges lead to later nodes, so one pass from the last node does nearly all of that.
    fn simplify(&mut self) {
        for index in (0..self.nodes.len()).rev() {
            let edges = self.nodes[index].edges.clone();
            let mut end = edges.start;
            for edge in edges {
                if let Some(edge) = self.shortened(self.edges[edge as usize]) {
                    self.edges[end as usize] = edge;
                    end += 1;
                }
            }
            self.nodes[index].edges.end = end;
        }
    }

    fn shortened(&self, edge: Edge) -> Option<Edge> {
        let node = &self.nodes[edge.node as usize];
        match self.edges_from(edge.node) {
            [] if node.starts == 0 => None,
            [next] if node.starts == 0 => {
                let needs = edge.needs.and(next.needs);
                needs.is_possible().then_some(Edge {
                    node: next.node,
                    moves: edge.moves + next.moves,
                    needs,
                })
            }
            _ => Some(edge),
        }
    }
}

/// Numbers moments in the order in which they are first met.
#[derive(Default)]
struct Numbering<const K: usize> {
    numbers: AHashMap<u64, u32>,
    moments: Vec<Moment<K>>,
}

impl<const K: usize> Numbering<K> {
    #[inline]
    fn number(&mut self, moment: Moment<K>) -> u32 {
        *self.numbers.entry(moment.small_board_key()).or_insert_with(|| {
            self.moments.push(moment);
            self.moments.len() as u32 - 1
        })
    }
}

fn roots<const K: usize>(
    layout: Layout,
    rewinder: &Rewinder,
    nodes: &mut Numbering<K>,
) -> Vec<Root> {
    let last_moves = LastMoves::new(&layout.board(0), K);
    let symmetries = layout.symmetries();
    let mut roots = std::collections::BTreeMap::new();
    for ending in 0..last_moves.len() {
        let (to, _) = last_moves.landing(ending);
        last_moves.visit(rewinder, ending, |last: Moment<K>| {
            let landing = [last.0[0].cell(), to];
            let images =
                symmetries.iter().map(|way| landing.map(|cell| way.apply(layout.size, cell)));
            if images.clone().all(|image| landing <= image) {
                let copies =
                    (symmetries.len() / images.filter(|&image| image == landing).count()) as u64;
                let root = roots.entry(landing).or_insert(Root { edges: Vec::new(), copies });
                root.edges.push(Edge { node: nodes.number(last), moves: 1, ..Edge::default() });
            }
        });
    }
    roots.into_values().collect()
}
