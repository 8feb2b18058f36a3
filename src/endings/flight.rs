//! Flights: stretches of a game in which every piece is alone, which are most of a large board's.
//!
//! Going back, a lone piece shuttles along its corridor, and has one place at each turn. The only
//! branch is that it may instead have just stepped off the blue cell at the corridor's end, where
//! it must have started. A flight carries that possibility along as a weight, so it never branches,
//! and it stops short of the move that would put two pieces on one cell.

use ahash::AHashMap;

use super::undo::{Headings, Moment, PieceState, Rewinder};
use crate::game::{Board, Cell, Colour};

/// More than the stages of any board: 15 sets of headings on each cell, and four with blue.
const MOST_STAGES: usize = 4096;
/// The number of the stage that a piece has if it cannot be flown back.
const GROUNDED: u16 = 0;

/// Where a lone piece may be at one turn.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Stage {
    /// The number of the stage one turn earlier.
    earlier: u16,
    cell: Cell,
    /// The blue cell on which it may be instead, or else `cell` again.
    other_cell: Cell,
    /// How many cells and headings that makes.
    states: u32,
}

/// The stages of lone pieces on one board.
pub(super) struct Flights {
    stages: Box<[Stage; MOST_STAGES]>,
    /// Each stage's place in its corridor, and on blue.
    places: Vec<(PieceState, Option<PieceState>)>,
    /// The stage of a piece that is known to be in one place, by the index of that place.
    stage_at: Box<[u16; 4096]>,
}

/// How many starts had a piece at each stage, in a form that costs one addition a move.
pub(super) struct StageCounts {
    /// The starts that each flight had counted when a piece went back from this stage.
    on_leaving: Vec<u64>,
    /// The starts of the flights that stopped with a piece at this stage.
    on_stopping: Vec<u64>,
}

impl Flights {
    pub(super) fn new(board: &Board, rewinder: &Rewinder) -> Self {
        let mut flights = Self {
            stages: Box::new([Stage::default(); _]),
            places: vec![Default::default()],
            stage_at: Box::new([GROUNDED; _]),
        };
        let is_open = |place: &PieceState| board.at(place.cell()) != Colour::Blue;
        let mut numbers = AHashMap::new();
        let mut number =
            |flights: &mut Self, (place, on_blue): (PieceState, Option<PieceState>)| {
                *numbers.entry((place, on_blue)).or_insert_with(|| {
                    let states =
                        [place].into_iter().chain(on_blue).map(|p| p.headings().len() as u32);
                    flights.stages[flights.places.len()] = Stage {
                        earlier: GROUNDED,
                        cell: place.cell(),
                        other_cell: on_blue.unwrap_or(place).cell(),
                        states: states.sum(),
                    };
                    flights.places.push((place, on_blue));
                    flights.places.len() as u16 - 1
                })
            };
        for cell in board.cells() {
            for place in Headings::all_sets().map(|headings| PieceState::new(cell, 0, headings)) {
                flights.stage_at[place.index()] = number(&mut flights, (place, None));
            }
        }

        let mut stage = 1;
        while let Some(&(place, _)) = flights.places.get(stage) {
            let mut before = Vec::new();
            rewinder.undo(Moment([place]), |Moment([place]), _| before.push(place));
            before.sort_by_key(|place| !is_open(place));
            flights.stages[stage].earlier = match before[..] {
                [only] => number(&mut flights, (only, None)),
                [open, blue] if is_open(&open) && !is_open(&blue) => {
                    number(&mut flights, (open, Some(blue)))
                }
                _ => GROUNDED,
            };
            stage += 1;
        }
        flights
    }

    pub(super) fn no_counts(&self) -> StageCounts {
        let zeros = vec![0; self.places.len()];
        StageCounts { on_leaving: zeros.clone(), on_stopping: zeros }
    }

    /// Flies back from a start that is `moves` before its ending. Passes the moves and the number
    /// of the starts on the way to `count`, save for the earliest, which go to `stop`.
    #[inline(always)]
    pub(super) fn fly<const K: usize>(
        &self,
        start: Moment<K>,
        moves: &mut u64,
        counts: &mut StageCounts,
        mut count: impl FnMut(u64, u64),
        stop: &mut Vec<Moment<K>>,
    ) {
        let stage = |number: u16| &self.stages[usize::from(number) % MOST_STAGES];
        let mut numbers = start.0.map(|place| self.stage_at[place.index()]);
        let mut counted = 0;
        loop {
            let (mover, others) = (numbers[K - 1], &numbers[..K - 1]);
            let earlier = stage(mover).earlier;
            let Stage { cell, other_cell, .. } = *stage(earlier);
            let meets =
                |&other: &u16| stage(other).cell == cell || stage(other).other_cell == other_cell;
            if earlier == GROUNDED || others.iter().any(meets) {
                break;
            }
            let starts = numbers.iter().map(|&number| u64::from(stage(number).states)).product();
            count(*moves, starts);
            counted += starts;
            let on_leaving = &mut counts.on_leaving[usize::from(mover)];
            *on_leaving = on_leaving.wrapping_add(counted);
            numbers =
                std::array::from_fn(|index| if index == 0 { earlier } else { numbers[index - 1] });
            *moves += 1;
        }

        stop.clear();
        stop.push(Moment(numbers.map(|number| self.places[usize::from(number)].0)));
        for (piece, number) in numbers.into_iter().map(usize::from).enumerate() {
            counts.on_stopping[number] += counted;
            if let Some(on_blue) = self.places[number].1 {
                for index in 0..stop.len() {
                    let mut moment = stop[index];
                    moment.0[piece] = on_blue;
                    stop.push(moment);
                }
            }
        }
    }

    /// Adds the starts that flights counted to each cell that they have a piece on.
    pub(super) fn add_by_cell(&self, counts: StageCounts, by_cell: &mut [u64; 256]) {
        let mut starts = counts.on_stopping;
        for (number, counted) in counts.on_leaving.into_iter().enumerate() {
            let earlier = usize::from(self.stages[number].earlier);
            starts[number] = starts[number].wrapping_add(counted);
            starts[earlier] = starts[earlier].wrapping_sub(counted);
        }
        for (number, starts) in starts.into_iter().enumerate().filter(|&(_, starts)| starts > 0) {
            let (place, on_blue) = self.places[number];
            let for_each_heading = starts / u64::from(self.stages[number].states);
            for place in [place].into_iter().chain(on_blue) {
                by_cell[usize::from(place.cell())] += for_each_heading * place.headings().len();
            }
        }
    }
}
