//! The starts that end on one board.
//!
//! Each state has one successor, so the states that lead to an ending form a tree. A depth-first
//! search meets each of them once, and needs no table.

use super::counts::{EndTurns, Ends};
use super::flight::{Flights, StageCounts};
use super::last_moves::LastMoves;
use super::undo::{Moment, Rewinder};
use crate::game::{Board, Rng, Rules};

/// Fewer parts than endings keep the cost of merging them small.
const ENDINGS_PER_PART: u128 = 8;
const MOST_PARTS: u128 = 1 << 20;
/// A search asks whether to stop after this many steps.
const STEPS_BETWEEN_POLLS: u64 = 1 << 16;
/// An estimate rests on about this many steps.
const SAMPLE_STEPS: u64 = 1 << 21;
/// As measured on one core of an AMD Zen 3.
const SECONDS_PER_STEP: f64 = 35e-9;
/// So many moves of a flight take as long as one step.
const FLOWN_MOVES_PER_STEP: u64 = 8;

/// The starts that lead to some of a board's endings.
pub(crate) struct BoardEnds {
    pub(crate) ends: Ends,
    /// How many of them have a piece on each cell, in reading order.
    pub(crate) by_cell: Vec<u64>,
}

/// The search of one board, in parts that can run in any order.
pub(crate) struct BoardSearch {
    pub(crate) board: Board,
    pub(crate) pieces: usize,
    rewinder: Rewinder,
    last_moves: LastMoves,
    flights: Flights,
}

impl BoardSearch {
    pub(crate) fn new(board: Board, pieces: usize, rules: Rules) -> Self {
        let rewinder = Rewinder::new(&board, rules);
        let (last_moves, flights) =
            (LastMoves::new(&board, pieces), Flights::new(&board, &rewinder));
        Self { board, pieces, rewinder, last_moves, flights }
    }

    /// Checkpoints and shards store part numbers, so the endings of each part must not change.
    pub(crate) fn parts(size: usize, pieces: usize) -> u64 {
        LastMoves::count(size.pow(2), pieces).div_ceil(ENDINGS_PER_PART).clamp(1, MOST_PARTS) as u64
    }

    /// Searches one part. Gives `None` if `stop` returned true.
    pub(crate) fn part(&self, part: u64, stop: &dyn Fn() -> bool) -> Option<BoardEnds> {
        let mut endings = (part.into()..self.last_moves.len())
            .step_by(Self::parts(self.board.size(), self.pieces) as usize);
        self.search(&mut endings, &mut |_| stop())
    }

    /// About how long all parts take on one core, judged from a fixed random sample of endings.
    pub(crate) fn estimate_seconds(&self) -> f64 {
        let (endings, mut rng) = (self.last_moves.len(), Rng::new(&[]));
        let (mut sampled, mut steps) = (0, 0);
        let mut sample = (0..endings).map(|_| {
            sampled += 1;
            (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())) % endings
        });
        self.search(&mut sample, &mut |so_far| {
            steps = so_far;
            steps >= SAMPLE_STEPS
        });
        SECONDS_PER_STEP * steps as f64 * endings as f64 / f64::from(sampled.max(1))
    }

    fn search(
        &self,
        endings: &mut dyn Iterator<Item = u128>,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<BoardEnds> {
        let search = match self.pieces {
            // With fewer than four pieces there are no endings to search from.
            ..=4 => Walk::<4>::run,
            5 => Walk::<5>::run,
            6 => Walk::<6>::run,
            7 => Walk::<7>::run,
            8 => Walk::<8>::run,
            9 => Walk::<9>::run,
            _ => Walk::<10>::run,
        };
        search(self, endings, stop)
    }
}

/// A depth-first search with `K` pieces.
struct Walk<const K: usize> {
    /// Moments still to visit, each with its moves to the ending.
    pending: Vec<(Moment<K>, u64)>,
    by_turn: Vec<u64>,
    by_cell: [u64; 256],
    by_stage: StageCounts,
    longest: (u64, Option<Moment<K>>),
}

impl<const K: usize> Walk<K> {
    /// Searches back from these endings. `stop` is told the steps taken so far.
    fn run(
        search: &BoardSearch,
        endings: &mut dyn Iterator<Item = u128>,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<BoardEnds> {
        let mut walk = Self {
            pending: Vec::new(),
            by_turn: Vec::new(),
            by_cell: [0; 256],
            by_stage: search.flights.no_counts(),
            longest: (0, None),
        };
        let mut starts = Vec::new();
        let (mut steps, mut next_poll) = (0, STEPS_BETWEEN_POLLS);
        for ending in endings {
            search.last_moves.visit(&search.rewinder, ending, |last| walk.pending.push((last, 1)));
            steps += 1;
            loop {
                if steps >= next_poll {
                    if stop(steps) {
                        return None;
                    }
                    next_poll = steps + STEPS_BETWEEN_POLLS;
                }
                let Some((moment, moves)) = walk.pending.pop() else { break };
                steps += 1 + walk.step(search, moment, moves, &mut starts) / FLOWN_MOVES_PER_STEP;
            }
        }
        stop(steps);

        search.flights.add_by_cell(walk.by_stage, &mut walk.by_cell);
        Some(BoardEnds {
            ends: Ends {
                end_turns: EndTurns::new(walk.by_turn),
                longest: walk.longest.1.map(|start| start.game(search.board.clone())),
            },
            by_cell: search.board.cells().map(|cell| walk.by_cell[usize::from(cell)]).collect(),
        })
    }

    /// Counts a moment if it is a start, and goes back from it. Gives the moves that it flew.
    #[inline(always)]
    fn step(
        &mut self,
        search: &BoardSearch,
        moment: Moment<K>,
        mut moves: u64,
        starts: &mut Vec<Moment<K>>,
    ) -> u64 {
        if !moment.is_start() {
            search.rewinder.undo(moment, |before, _| self.pending.push((before, moves + 1)));
            return 0;
        }
        let (by_turn, moves_before) = (&mut self.by_turn, moves);
        let mut count = |moves: u64, starts: u64| {
            let turn = moves.div_ceil(K as u64) as usize;
            match by_turn.get_mut(turn) {
                Some(count) => *count += starts,
                None => add_later_turn(by_turn, turn, starts),
            }
        };
        search.flights.fly(moment, &mut moves, &mut self.by_stage, &mut count, starts);
        if moves > self.longest.0 {
            self.longest = (moves, Some(starts[0]));
        }
        for &start in &*starts {
            let states = start.states();
            count(moves, states);
            start.0.iter().for_each(|place| self.by_cell[usize::from(place.cell())] += states);
            search.rewinder.undo(start, |before, _| self.pending.push((before, moves + 1)));
        }
        moves - moves_before
    }
}

#[cold]
fn add_later_turn(by_turn: &mut Vec<u64>, turn: usize, starts: u64) {
    by_turn.resize(turn + 256, 0);
    by_turn[turn] = starts;
}
