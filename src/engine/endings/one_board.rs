//! The starts that end on one board, counted or listed by walking back from every ending.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use num_integer::gcd;

use super::flight::{Flight, Flights, StageCounts};
use super::last_moves::LastMoves;
use super::undo::Moment;
use super::walk::{Poll, Visitor, Walk, WaysBack, with_pieces};
use crate::engine::game::{Board, Game, Rng, Rules};
use crate::engine::histogram::Histogram;

/// Fewer units than endings keep the cost of merging them small.
const ENDINGS_PER_UNIT: u128 = 8;
const MOST_UNITS: u128 = 1 << 20;
/// An estimate rests on about this many steps.
const SAMPLE_STEPS: u64 = 1 << 21;
/// As measured on one core of an AMD Zen 3.
const SECONDS_PER_STEP: f64 = 30e-9;

/// The numbers of some endings. With fewer than four pieces there are none.
type EndingNumbers<'a> = &'a mut dyn Iterator<Item = u128>;
/// Takes a start and its end turn, and gives `None` to stop.
pub(crate) type EachStart<'a> = &'a mut dyn FnMut(Game, u64) -> Option<()>;

/// How many starts so many pieces have on a board of this size.
pub(crate) fn count_starts(size: usize, pieces: usize) -> u128 {
    (0..pieces).map(|piece| 4 * size.pow(2).saturating_sub(piece) as u128).product()
}

/// How many starts end on each turn, of those that a search met.
pub(crate) struct Ends {
    pub(crate) end_turns: Histogram,
    /// A start that ends on the last of those turns.
    pub(crate) longest: Option<Game>,
}

/// The starts that lead to some of a board's endings.
pub(crate) struct BoardEnds {
    pub(crate) ends: Ends,
    /// How many of them have a piece on each cell, in reading order.
    pub(crate) by_cell: Vec<u64>,
}

/// The search of one board, in units that can run in any order.
pub(crate) struct BoardSearch {
    pub(crate) board: Board,
    pub(crate) pieces: usize,
    pub(crate) rules: Rules,
    ways: WaysBack,
    last_moves: LastMoves,
}

impl BoardSearch {
    pub(crate) fn new(board: Board, pieces: usize, rules: Rules) -> Self {
        let (ways, last_moves) = (WaysBack::new(&board, rules), LastMoves::new(&board, pieces));
        Self { board, pieces, rules, ways, last_moves }
    }

    /// Checkpoints and shards store the units' numbers, so the endings of each must not change.
    pub(crate) fn units(size: usize, pieces: usize) -> u64 {
        LastMoves::count(size.pow(2), pieces).div_ceil(ENDINGS_PER_UNIT).clamp(1, MOST_UNITS) as u64
    }

    /// Counts the starts of one unit. Gives `None` if `stop` returned true.
    pub(crate) fn count(&self, unit: u64, stop: &dyn Fn() -> bool) -> Option<BoardEnds> {
        let units = Self::units(self.board.size(), self.pieces);
        let mut endings = (unit.into()..self.last_moves.len()).step_by(units as usize);
        with_pieces!(self.pieces, count(self, &mut endings, &mut |_| stop()))
    }

    /// Gives `each` the starts of one unit that end on these turns, always in the same order.
    /// Gives `None` if it or `stop` said to stop.
    ///
    /// Neighbouring endings are alike, and very many in a row can be slow or impossible. So a list
    /// takes the units, and the endings of each, in a scattered order.
    pub(crate) fn list(
        &self,
        unit: u64,
        turns: &RangeInclusive<u64>,
        each: EachStart<'_>,
        stop: &dyn Fn() -> bool,
    ) -> Option<()> {
        let units = Self::units(self.board.size(), self.pieces).into();
        let first = u128::from(unit) * scattering_stride(units) % units;
        let count = self.last_moves.len().saturating_sub(first).div_ceil(units);
        let stride = scattering_stride(count);
        let places = std::iter::successors(Some(0), |place| (place + stride).checked_rem(count));
        let endings = &mut (0..count).zip(places).map(|(_, place)| first + place * units);
        with_pieces!(self.pieces, list(self, endings, turns, each, &mut |_| stop()))
    }

    /// About how long all units take on one core, judged from a fixed random sample of endings.
    pub(crate) fn estimate(&self) -> Duration {
        let (endings, mut rng) = (self.last_moves.len(), Rng::new(&[]));
        let (mut sampled, mut steps) = (0, 0);
        let mut sample = (0..endings).map(|_| {
            sampled += 1;
            (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())) % endings
        });
        let mut is_enough = |so_far| {
            steps = so_far;
            steps >= SAMPLE_STEPS
        };
        with_pieces!(self.pieces, count(self, &mut sample, &mut is_enough));
        let seconds = SECONDS_PER_STEP * steps as f64 * endings as f64 / f64::from(sampled.max(1));
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    fn walk<const K: usize>(
        &self,
        endings: EndingNumbers<'_>,
        visitor: &mut impl Visitor<K>,
        stop: Poll<'_>,
    ) -> Option<()> {
        let mut walk = Walk::new(&self.ways);
        for ending in endings {
            self.last_moves.visit(&self.ways.rewinder, ending, |last| walk.add(last, 1));
            walk.run(visitor, stop)?;
        }
        // An estimate needs to hear of the last steps too.
        stop(walk.steps());
        Some(())
    }
}

impl fmt::Debug for BoardSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, pieces, rules, .. } = self;
        f.debug_tuple("BoardSearch").field(board).field(pieces).field(rules).finish()
    }
}

/// A long step that meets every number below `count` once, if it wraps round there.
fn scattering_stride(count: u128) -> u128 {
    (count * 618_034 / 1_000_000..).find(|&stride| gcd(stride, count) == 1).expect("count + 1 does")
}

fn count<const K: usize>(
    search: &BoardSearch,
    endings: EndingNumbers<'_>,
    stop: Poll<'_>,
) -> Option<BoardEnds> {
    let flights = &search.ways.flights;
    let mut counter = Counter::<K> {
        by_moves: vec![0],
        by_cell: [0; 256],
        by_stage: flights.no_counts(),
        longest: (0, None),
    };
    search.walk(endings, &mut counter, stop)?;

    flights.add_by_cell(counter.by_stage, &mut counter.by_cell);
    let by_turn = counter.by_moves[1..].chunks(K).map(|moves| moves.iter().sum());
    Some(BoardEnds {
        ends: Ends {
            end_turns: Histogram::new([0].into_iter().chain(by_turn).collect()),
            longest: counter.longest.1.map(|start| start.game(search.board.clone())),
        },
        by_cell: search.board.cells().map(|cell| counter.by_cell[usize::from(cell)]).collect(),
    })
}

struct Counter<const K: usize> {
    /// The starts at each number of moves from the ending.
    by_moves: Vec<u64>,
    by_cell: [u64; 256],
    by_stage: StageCounts,
    longest: (u64, Option<Moment<K>>),
}

impl<const K: usize> Visitor<K> for Counter<K> {
    // On its own, the flight has all the registers.
    #[inline(never)]
    fn fly(&mut self, flights: &Flights, flight: Flight<K>, moves: &mut u64) -> Flight<K> {
        flights.fly_counting(flight, moves, &mut self.by_stage, |moves, starts| {
            add_starts(&mut self.by_moves, moves, starts);
        })
    }

    #[inline(always)]
    fn visit(&mut self, start: Moment<K>, moves: u64) -> Option<()> {
        if moves > self.longest.0 {
            self.longest = (moves, Some(start));
        }
        let states = start.states();
        add_starts(&mut self.by_moves, moves, states);
        start.0.iter().for_each(|piece| self.by_cell[usize::from(piece.cell())] += states);
        Some(())
    }
}

#[inline(always)]
fn add_starts(by_moves: &mut Vec<u64>, moves: u64, starts: u64) {
    match by_moves.get_mut(moves as usize) {
        Some(count) => *count += starts,
        None => add_farther_starts(by_moves, moves as usize, starts),
    }
}

#[cold]
fn add_farther_starts(by_moves: &mut Vec<u64>, moves: usize, starts: u64) {
    by_moves.resize(moves + 1024, 0);
    by_moves[moves] = starts;
}

fn list<const K: usize>(
    search: &BoardSearch,
    endings: EndingNumbers<'_>,
    turns: &RangeInclusive<u64>,
    each: EachStart<'_>,
    stop: Poll<'_>,
) -> Option<()> {
    let moves_in = |turns: u64| turns.saturating_mul(K as u64);
    let first = moves_in(turns.start().saturating_sub(1)).saturating_add(1);
    let mut lister = Lister { board: &search.board, moves: first..=moves_in(*turns.end()), each };
    search.walk::<K>(endings, &mut lister, stop)
}

struct Lister<'a, 'b> {
    board: &'a Board,
    /// How far from the ending the wanted starts are.
    moves: RangeInclusive<u64>,
    each: EachStart<'b>,
}

impl<const K: usize> Visitor<K> for Lister<'_, '_> {
    #[inline(always)]
    fn fly(&mut self, flights: &Flights, flight: Flight<K>, moves: &mut u64) -> Flight<K> {
        flights.fly(flight, moves, *self.moves.start(), |_, _| {})
    }

    #[inline(always)]
    fn visit(&mut self, start: Moment<K>, moves: u64) -> Option<()> {
        if !self.moves.contains(&moves) {
            return Some(());
        }
        let end_turn = moves.div_ceil(K as u64);
        start.each_state().try_for_each(|one| (self.each)(one.game(self.board.clone()), end_turn))
    }

    fn most_moves(&self) -> u64 {
        *self.moves.end()
    }
}
