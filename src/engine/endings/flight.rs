//! Flights: stretches of a game in which every piece is alone, which are most of a large board's.
//!
//! Going back, a lone piece shuttles along its corridor, and has one place at each turn. The only
//! branch is that it may instead have just stepped off the blue cell at the corridor's end, where
//! it must have started. A flight carries that possibility along as a weight, so it never branches,
//! and it stops short of the move that would put two pieces on one cell.

use ahash::AHashMap;

use super::undo::{Headings, Moment, PieceState, Rewinder};
use crate::engine::game::{Board, Cell, Colour};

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
    /// Its cell, and the blue cell on which it may be instead, or else its cell again.
    cells: [Cell; 2],
    /// How many cells and headings that makes.
    states: u32,
}

/// A point of a flight: the number of each piece's stage, with the next mover first.
#[derive(Clone, Copy)]
pub(super) struct Flight<const K: usize>([u16; K]);

/// The cells of the last `K - 1` pieces to have been flown back, four pieces to a word.
struct Others<const K: usize>([u64; 3]);

impl<const K: usize> Others<K> {
    #[inline(always)]
    fn push(&mut self, cells: [Cell; 2]) {
        let ([low, middle, high], cells) = (self.0, u64::from(u16::from_le_bytes(cells)));
        self.0 = [low << 16 | cells, middle << 16 | low >> 48, high << 16 | middle >> 48];
    }

    /// Compares a whole word at once, since a branch for each piece would often be mispredicted.
    #[inline(always)]
    fn is_on_one_of(&self, cells: [Cell; 2]) -> bool {
        let repeated = u64::from(u16::from_le_bytes(cells)) * 0x0001_0001_0001_0001;
        let zero_bytes = (0..3).map(|word| {
            let pieces = (K - 1).saturating_sub(4 * word).min(4) as u32;
            let ones = 0x0101_0101_0101_0101_u64.unbounded_shr(64 - 16 * pieces);
            let difference = self.0[word] ^ repeated;
            difference.wrapping_sub(ones) & !difference & ones << 7
        });
        zero_bytes.fold(0, |all, bytes| all | bytes) != 0
    }
}

/// The stages of lone pieces on one board.
pub(super) struct Flights {
    stages: Box<[Stage; MOST_STAGES]>,
    /// Each stage's place in its corridor, and on blue.
    places: Vec<(PieceState, Option<PieceState>)>,
    /// The stage of a piece that is known to be in one place, by the index of that place.
    stage_at: Box<[u16; 4096]>,
}

/// How many starts had a piece at each stage. A flight keeps a running total of its starts, so a
/// stage's count is the total when a piece leaves it, less the total when the piece came to it.
/// That costs one addition a move, and not one for each piece.
pub(super) struct StageCounts {
    /// The starts that each flight had counted when a piece went back from this stage.
    on_leaving: [u64; MOST_STAGES],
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
                        cells: [place.cell(), on_blue.unwrap_or(place).cell()],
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
        StageCounts { on_leaving: [0; _], on_stopping: zeros }
    }

    #[inline(always)]
    fn stage(&self, number: usize) -> &Stage {
        &self.stages[number % MOST_STAGES]
    }

    #[inline(always)]
    pub(super) fn take_off<const K: usize>(&self, start: Moment<K>) -> Flight<K> {
        Flight(start.0.map(|place| self.stage_at[place.index()]))
    }

    /// Flies back from `moves` before the ending, and no farther than `until`. Tells `leave` of
    /// each point on the way and its moves, save for the last, which it gives.
    #[inline(always)]
    pub(super) fn fly<const K: usize>(
        &self,
        flight: Flight<K>,
        moves: &mut u64,
        until: u64,
        mut leave: impl FnMut([usize; K], u64),
    ) -> Flight<K> {
        // Numbers that are known to be in range need no check at each move.
        let mut numbers = flight.0.map(|number| usize::from(number) % MOST_STAGES);
        let (mut flown, mut others) = (*moves, Others::<K>([0; _]));
        numbers[..K - 1].iter().rev().for_each(|&number| others.push(self.stages[number].cells));
        while flown < until {
            let earlier = usize::from(self.stage(numbers[K - 1]).earlier) % MOST_STAGES;
            let cells = self.stages[earlier].cells;
            if earlier == usize::from(GROUNDED) || others.is_on_one_of(cells) {
                break;
            }
            others.push(cells);
            leave(numbers, flown);
            numbers =
                std::array::from_fn(|index| if index == 0 { earlier } else { numbers[index - 1] });
            flown += 1;
        }
        *moves = flown;
        Flight(numbers.map(|number| number as u16))
    }

    /// Flies as far as it can, and tells `count` the moves and the number of the starts that it
    /// leaves behind.
    #[inline(always)]
    pub(super) fn fly_counting<const K: usize>(
        &self,
        flight: Flight<K>,
        moves: &mut u64,
        counts: &mut StageCounts,
        mut count: impl FnMut(u64, u64),
    ) -> Flight<K> {
        let mut counted = 0;
        let last = self.fly(flight, moves, u64::MAX, |numbers, moves| {
            let starts =
                numbers.iter().map(|&number| u64::from(self.stage(number).states)).product();
            count(moves, starts);
            counted += starts;
            let on_leaving = &mut counts.on_leaving[numbers[K - 1] % MOST_STAGES];
            *on_leaving = on_leaving.wrapping_add(counted);
        });
        last.0.iter().for_each(|&number| counts.on_stopping[usize::from(number)] += counted);
        last
    }

    /// Replaces `starts` with those that a point of a flight stands for.
    #[inline(always)]
    pub(super) fn land<const K: usize>(&self, flight: Flight<K>, starts: &mut Vec<Moment<K>>) {
        starts.clear();
        starts.push(Moment(flight.0.map(|number| self.places[usize::from(number)].0)));
        for (piece, number) in flight.0.into_iter().map(usize::from).enumerate() {
            if let Some(on_blue) = self.places[number].1 {
                for index in 0..starts.len() {
                    let mut moment = starts[index];
                    moment.0[piece] = on_blue;
                    starts.push(moment);
                }
            }
        }
    }

    /// Adds the starts that flights counted to each cell that they have a piece on.
    pub(super) fn add_by_cell(&self, counts: StageCounts, by_cell: &mut [u64; 256]) {
        let mut starts = counts.on_stopping;
        for (number, counted) in counts.on_leaving.into_iter().enumerate().take(starts.len()) {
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
