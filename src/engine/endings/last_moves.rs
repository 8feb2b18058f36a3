//! A numbering of the ways in which a game can end, so that they can be split into units and sampled.
//!
//! An ending is the moment just after the last move. Its number has these digits, lowest first:
//! the mover's height in the final stack, the other three pieces among the lowest four of that
//! stack, where each remaining piece stands, and the cell and heading with which the mover landed.

use super::undo::{Headings, Moment, PieceState, Rewinder};
use crate::engine::game::{Board, Cell, ENDING_HEIGHT, Heading};

const LOWEST: usize = ENDING_HEIGHT as usize;

/// The endings on one board. Some numbers name an impossible ending, which has no last move.
pub(super) struct LastMoves {
    cells: Vec<Cell>,
    pieces: usize,
}

impl LastMoves {
    pub(super) fn new(board: &Board, pieces: usize) -> Self {
        Self { cells: board.cells().collect(), pieces }
    }

    /// How many numbers there are on so many cells. With fewer than four pieces there are none.
    pub(super) fn count(cells: usize, pieces: usize) -> u128 {
        let Some(remaining) = pieces.checked_sub(LOWEST) else { return 0 };
        let stack = (1..LOWEST).map(|placed| pieces - placed).chain([LOWEST - 1]);
        let elsewhere = (0..remaining).map(|earlier| cells + earlier);
        stack.chain(elsewhere).chain([4 * cells]).map(|radix| radix as u128).product()
    }

    pub(super) fn len(&self) -> u128 {
        Self::count(self.cells.len(), self.pieces)
    }

    /// The cell on which this ending's mover landed, and its heading.
    pub(super) fn landing(&self, number: u128) -> (Cell, Heading) {
        let digit = (number / (self.len() / (4 * self.cells.len()) as u128)) as usize;
        (self.cells[digit / 4], Heading::from_bits(digit as u8))
    }

    /// Visits the moment before the last move of the ending with this number, if there is one.
    pub(super) fn visit<const K: usize>(
        &self,
        rewinder: &Rewinder,
        mut number: u128,
        visit: impl FnMut(Moment<K>),
    ) {
        let (to, heading) = self.landing(number);
        let mut digit = |radix: usize| {
            let digit = number % radix as u128;
            number /= radix as u128;
            digit as usize
        };
        let mut places = [PieceState::default(); K];
        let mut unplaced: Vec<usize> = (0..K - 1).collect();

        // At most three pieces move, so the mover landed on at least one.
        let mover_height = 1 + digit(LOWEST - 1) as u8;
        places[K - 1] = PieceState::new(to, mover_height, Headings::only(heading));
        for height in (0..ENDING_HEIGHT).filter(|&height| height != mover_height) {
            places[unplaced.remove(digit(unplaced.len()))] =
                PieceState::new(to, height, Headings::ANY);
        }

        // Each remaining piece slips in at the foot of a cell, or just above an earlier one.
        for (count, &piece) in unplaced.iter().enumerate() {
            let choice = digit(self.cells.len() + count);
            let (cell, height) = match self.cells.get(choice) {
                Some(&cell) => (cell, if cell == to { ENDING_HEIGHT } else { 0 }),
                None => {
                    let under = places[unplaced[choice - self.cells.len()]];
                    (under.cell(), under.height() + 1)
                }
            };
            for &earlier in &unplaced[..count] {
                let place = &mut places[earlier];
                if place.cell() == cell && place.height() >= height {
                    *place = PieceState::new(cell, place.height() + 1, Headings::ANY);
                }
            }
            places[piece] = PieceState::new(cell, height, Headings::ANY);
        }

        let fits = |place: &PieceState| {
            place.cell() == to || place.height() < rewinder.capacity(place.cell())
        };
        if places.iter().all(fits) {
            rewinder.undo_ending(Moment(places), visit);
        }
    }
}
