//! Undoing one move. Every census that works back from the endings uses this, and nothing else.
//!
//! The pieces are renumbered after each move, so that the first always moves next. Any moment at
//! which they stand on distinct cells is then the start of a game.

use std::hint::select_unpredictable;

use crate::engine::game::{Board, Cell, Colour, ENDING_HEIGHT, Game, Heading, Piece, Rules};

/// The highest stack in a game that has not ended.
const TALLEST: u8 = ENDING_HEIGHT - 1;

/// A set of headings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Headings(u8);

impl Headings {
    pub(super) const ANY: Self = Self(0b1111);

    pub(super) fn only(heading: Heading) -> Self {
        Self(1 << heading.bits())
    }

    /// Every set that is not empty.
    pub(super) fn all_sets() -> impl Iterator<Item = Self> {
        (1..=Self::ANY.0).map(Self)
    }

    fn such_that(test: impl Fn(Heading) -> bool) -> Self {
        Self(Self::ANY.iter().filter(|&heading| test(heading)).map(|h| Self::only(h).0).sum())
    }

    fn reversed(self) -> Self {
        Self(self.0.reverse_bits() >> 4)
    }

    #[inline(always)]
    pub(super) fn len(self) -> u64 {
        // This is a table of four-bit counts, since not every processor can count bits.
        0x4332_3221_3221_2110 >> (4 * self.0) & 7
    }

    #[inline(always)]
    pub(super) fn iter(mut self) -> impl Iterator<Item = Heading> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(Heading::from_bits(first))
        })
    }
}

/// A piece's cell and height, and the headings that it may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PieceState(u16);

impl PieceState {
    #[inline(always)]
    pub(super) fn new(cell: Cell, height: u8, headings: Headings) -> Self {
        Self(u16::from(height) << 12 | u16::from(headings.0) << 8 | u16::from(cell))
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        self.0 as Cell
    }

    #[inline(always)]
    pub(super) fn height(self) -> u8 {
        (self.0 >> 12) as u8
    }

    #[inline(always)]
    pub(super) fn headings(self) -> Headings {
        Headings((self.0 >> 8) as u8 & Headings::ANY.0)
    }

    /// A number below 4096 for the cell and the headings.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % 4096
    }
}

/// A moment between two moves, with the next mover first.
///
/// It stands for one state for each choice of the pieces' headings. Choices that make no difference
/// yet, such as whether a piece has still to bounce, are so undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Moment<const K: usize>(pub(super) [PieceState; K]);

impl<const K: usize> Moment<K> {
    #[inline(always)]
    pub(super) fn is_start(&self) -> bool {
        self.0.iter().fold(0, |all, place| all | place.0) >> 12 == 0
    }

    /// How many states it stands for.
    #[inline(always)]
    pub(super) fn states(&self) -> u64 {
        self.0.iter().map(|place| place.headings().len()).product()
    }

    /// A different number for each moment of up to five pieces on up to four rows.
    #[inline(always)]
    pub(super) fn small_board_key(&self) -> u64 {
        // Such a cell is below 64, which leaves twelve bits for a piece.
        self.0.iter().fold(0, |key, place| key << 12 | u64::from(place.0 >> 8 << 6 | place.0 & 63))
    }

    /// The states that it stands for, each as a moment of its own.
    pub(super) fn each_state(self) -> impl Iterator<Item = Self> {
        (0..self.states()).map(move |mut number| {
            Self(self.0.map(|place| {
                let (headings, choices) = (place.headings(), place.headings().len());
                let heading = headings.iter().nth((number % choices) as usize);
                number /= choices;
                let heading = heading.expect("the set has so many headings");
                PieceState::new(place.cell(), place.height(), Headings::only(heading))
            }))
        })
    }

    /// One of the games that start here.
    pub(super) fn game(&self, board: Board) -> Game {
        let pieces = self.0.map(|place| {
            let (row, column) = Board::coordinates(place.cell());
            let heading = place.headings().iter().next().expect("a piece has a heading");
            Piece { row, column, direction: heading.direction() }
        });
        Game::new(board, &pieces).expect("a start has its pieces on distinct cells of the board")
    }

    /// How many pieces are on a cell, besides the one that moved last.
    #[inline(always)]
    fn others_on(&self, cell: Cell) -> u8 {
        self.0[..K - 1].iter().map(|place| u8::from(place.cell() == cell)).sum()
    }

    /// The moment before the pieces at heights `base` to `top` moved together, when the mover was
    /// at the place `mover`.
    ///
    /// Few moves are like this, and inlined, its preparations would slow down all the others.
    #[inline(never)]
    fn carried_back(self, mover: PieceState, base: u8, top: u8) -> Self {
        let landed = self.0[K - 1];
        let places = self.0.map(|place| {
            let (above_base, below_top) =
                (place.height().wrapping_sub(base), top.wrapping_sub(place.height()));
            let rank = if landed.height() == top { below_top } else { above_base };
            let back =
                PieceState::new(mover.cell(), mover.height().wrapping_add(rank), place.headings());
            select_unpredictable(
                (place.cell() == landed.cell()) & (place.height() >= base),
                back,
                place,
            )
        });
        Self(places).with_last_first(mover)
    }

    /// Puts the piece that moved last in front, in this place.
    #[inline(always)]
    fn with_last_first(&self, mover: PieceState) -> Self {
        Self(std::array::from_fn(|index| if index == 0 { mover } else { self.0[index - 1] }))
    }
}

/// What undoing a move needs to know about one cell.
#[derive(Clone, Copy, Default)]
struct Square {
    may_be_white: bool,
    may_be_red: bool,
    /// The most pieces that it can hold. Nothing lands on blue, so only a start stands there.
    capacity: u8,
    /// The headings with which a piece here cannot move either way.
    blocked: Headings,
}

/// The places that a piece can have come from, padded with [`NOWHERE`]. Each has its cell's
/// capacity in place of a height.
type Origins = [PieceState; 4];
const NOWHERE: PieceState = PieceState(0);

/// A board and a rule set, ready for undoing moves.
pub(super) struct Rewinder {
    squares: [Square; 256],
    /// By the index of the place where the piece has landed.
    origins: Box<[Origins; 4096]>,
    only_bottom_moves: bool,
}

impl Rewinder {
    pub(super) fn new(board: &Board, rules: Rules) -> Self {
        let is_blue = |cell| board.at(cell) == Colour::Blue;
        let capacity = |cell| if is_blue(cell) { 1 } else { TALLEST };
        let (mut squares, mut origins) = ([Square::default(); 256], Box::new([[NOWHERE; 4]; _]));
        for cell in board.cells() {
            let behind = |heading: Heading| cell.wrapping_sub(heading.step());
            let origin = |heading: Heading| {
                let from = behind(heading);
                let (row, column) = Board::coordinates(from);
                // With blue at its back, the piece may have just bounced.
                let may_bounce = is_blue(from.wrapping_sub(heading.step()));
                let headings =
                    Headings::such_that(|h| h == heading || may_bounce && h == heading.reversed());
                (!is_blue(cell) && board.contains(row, column))
                    .then(|| PieceState::new(from, capacity(from), headings))
            };
            for headings in Headings::all_sets() {
                let slots = &mut origins[PieceState::new(cell, 0, headings).index()];
                slots
                    .iter_mut()
                    .zip(headings.iter().filter_map(origin))
                    .for_each(|(slot, origin)| *slot = origin);
            }
            squares[usize::from(cell)] = Square {
                may_be_white: board.at(cell) == Colour::White,
                may_be_red: board.at(cell) == Colour::Red,
                capacity: capacity(cell),
                blocked: Headings::such_that(|h| {
                    is_blue(behind(h)) && is_blue(behind(h.reversed()))
                }),
            };
        }
        Self { squares, origins, only_bottom_moves: rules == Rules::P17780 }
    }

    /// Lets every white cell be red as well.
    pub(super) fn with_either_colour(mut self) -> Self {
        self.squares.iter_mut().for_each(|square| square.may_be_red |= square.may_be_white);
        self
    }

    /// The most pieces that a cell can hold while the game goes on.
    pub(super) fn capacity(&self, cell: Cell) -> u8 {
        self.squares[usize::from(cell)].capacity
    }

    /// Visits every moment that is one move before `after`. If two or more pieces moved, `visit`
    /// also gets the colour that they must have landed on.
    #[inline(always)]
    pub(super) fn undo<const K: usize>(
        &self,
        after: Moment<K>,
        mut visit: impl FnMut(Moment<K>, Option<Colour>),
    ) {
        let mover = after.0[K - 1];
        let square = self.squares[usize::from(mover.cell())];
        let blocked = Headings(mover.headings().0 & square.blocked.0);
        if self.only_bottom_moves && mover.height() > 0 {
            visit(after.with_last_first(mover), None);
        } else if blocked.0 != 0 {
            let mover = PieceState::new(mover.cell(), mover.height(), blocked.reversed());
            visit(after.with_last_first(mover), None);
        }
        self.undo_landing(after, square, visit);
    }

    /// Whether no move leads to this moment.
    #[inline(always)]
    pub(super) fn is_unreachable<const K: usize>(&self, moment: Moment<K>) -> bool {
        let mut is_unreachable = true;
        self.undo(moment, |_, _| is_unreachable = false);
        is_unreachable
    }

    /// Visits every moment from which one move builds the stack that has ended the game in `after`.
    ///
    /// The order within that stack no longer matters, so it is taken to have landed on white.
    pub(super) fn undo_ending<const K: usize>(
        &self,
        after: Moment<K>,
        mut visit: impl FnMut(Moment<K>),
    ) {
        let square = self.squares[usize::from(after.0[K - 1].cell())];
        let white = Square { may_be_white: true, may_be_red: false, ..square };
        self.undo_landing(after, white, |before, _| visit(before));
    }

    #[inline(always)]
    fn undo_landing<const K: usize>(
        &self,
        after: Moment<K>,
        square: Square,
        mut visit: impl FnMut(Moment<K>, Option<Colour>),
    ) {
        let mover = after.0[K - 1];
        let (to, height) = (mover.cell(), mover.height());
        let top = after.others_on(to);
        // On white, all above the mover came with it. On red, the mover ends on top, and may have
        // brought any number of those below it.
        if height < top && !square.may_be_white {
            return;
        }

        let origins = self.origins[mover.index()].iter().take_while(|&&origin| origin != NOWHERE);
        let origins = origins.filter_map(|origin| {
            let (stayed, capacity) = (after.others_on(origin.cell()), origin.height());
            let mover = PieceState::new(origin.cell(), stayed, origin.headings());
            (!self.only_bottom_moves || stayed == 0).then_some((mover, stayed, capacity))
        });
        // Most movers are alone, and a loop of their own spares them the tests for stacks.
        if top == 0 {
            for (mover, ..) in origins.filter(|&(_, stayed, capacity)| stayed < capacity) {
                visit(after.with_last_first(mover), None);
            }
            return;
        }
        for (mover, stayed, capacity) in origins {
            if height == top && stayed < capacity {
                visit(after.with_last_first(mover), None);
            }
            // The piece at height `base` was the lowest of two or more that landed.
            let lowest = if height == top && square.may_be_red { 0 } else { height };
            for base in lowest..top.min(height + 1) {
                if stayed + top - base >= capacity {
                    continue;
                }
                let before = after.carried_back(mover, base, top);
                let colour = if height == top { Colour::Red } else { Colour::White };
                visit(before, Some(colour));
            }
        }
    }
}
