//! Undoing one move. Every census that works back from the endings uses this, and nothing else.
//!
//! The pieces are renumbered after each move, so that the first always moves next. Any moment at
//! which they stand on distinct cells is then the start of a game.

use crate::game::{Board, Cell, Colour, ENDING_HEIGHT, Game, Heading, Piece, Rules};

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

    #[inline(always)]
    pub(super) fn stack_height(&self, cell: Cell) -> u8 {
        self.0.iter().map(|place| u8::from(place.cell() == cell)).sum()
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
    room: u8,
    /// The headings with which a piece can land here.
    arrivals: Headings,
    /// The headings with which a piece here has just turned its back on blue or the edge.
    rebounds: Headings,
    /// The headings with which a piece here cannot move either way.
    blocked: Headings,
}

/// A board and a rule set, ready for undoing moves.
pub(super) struct Rewinder {
    squares: [Square; 256],
    only_bottom_moves: bool,
}

impl Rewinder {
    pub(super) fn new(board: &Board, rules: Rules) -> Self {
        let is_blue = |cell| board.at(cell) == Colour::Blue;
        let mut squares = [Square::default(); 256];
        for cell in board.cells() {
            let behind = |heading: Heading| cell.wrapping_sub(heading.step());
            let is_on_board = |cell| {
                let (row, column) = Board::coordinates(cell);
                board.contains(row, column)
            };
            squares[usize::from(cell)] = Square {
                may_be_white: board.at(cell) == Colour::White,
                may_be_red: board.at(cell) == Colour::Red,
                room: if is_blue(cell) { 1 } else { TALLEST },
                arrivals: Headings::such_that(|h| !is_blue(cell) && is_on_board(behind(h))),
                rebounds: Headings::such_that(|h| is_blue(behind(h))),
                blocked: Headings::such_that(|h| {
                    is_blue(behind(h)) && is_blue(behind(h.reversed()))
                }),
            };
        }
        Self { squares, only_bottom_moves: rules == Rules::P17780 }
    }

    /// Lets every white cell be red as well.
    pub(super) fn with_either_colour(mut self) -> Self {
        self.squares.iter_mut().for_each(|square| square.may_be_red |= square.may_be_white);
        self
    }

    /// The most pieces that a cell can hold while the game goes on.
    pub(super) fn room(&self, cell: Cell) -> u8 {
        self.squares[usize::from(cell)].room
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
        let top = after.stack_height(to) - 1;
        // On white, all above the mover came with it. On red, the mover ends on top, and may have
        // brought any number of those below it.
        if height < top && !square.may_be_white {
            return;
        }
        let lowest = if height == top && square.may_be_red { 0 } else { height };

        for heading in Headings(mover.headings().0 & square.arrivals.0).iter() {
            let from = to.wrapping_sub(heading.step());
            let origin = &self.squares[usize::from(from)];
            let stayed = after.stack_height(from);
            if self.only_bottom_moves && stayed > 0 {
                continue;
            }
            let straight = Headings::only(heading);
            let bounced =
                u8::from(origin.rebounds.0 & straight.0 != 0) << heading.reversed().bits();
            let mover = PieceState::new(from, stayed, Headings(straight.0 | bounced));

            if height == top && stayed < origin.room {
                visit(after.with_last_first(mover), None);
            }
            // The piece at height `base` was the lowest of two or more that landed.
            for base in lowest..top.min(height + 1) {
                if stayed + top - base >= origin.room {
                    continue;
                }
                let is_red = height == top;
                let carried_back = after.0.map(|place| {
                    if place.cell() != to || place.height() < base {
                        return place;
                    }
                    let rank = if is_red { top - place.height() } else { place.height() - base };
                    PieceState::new(from, stayed + rank, place.headings())
                });
                let colour = if is_red { Colour::Red } else { Colour::White };
                visit(Moment(carried_back).with_last_first(mover), Some(colour));
            }
        }
    }
}
