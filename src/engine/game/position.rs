//! The rules, one move at a time. Every faster way to play is tested against this one.

use std::ops::ControlFlow;

use super::{
    Board, Cell, Colour, ENDING_HEIGHT, Game, Heading, MAX_PIECES, PieceSet, Rules, State,
};

/// A game in play.
#[derive(Clone)]
pub(crate) struct Position<'a> {
    board: &'a Board,
    rules: Rules,
    in_play: PieceSet,
    cells: [Cell; MAX_PIECES],
    headings: [Heading; MAX_PIECES],
    heights: [u8; MAX_PIECES],
    stacks: [Stack; 256],
}

/// The piece indices on one cell, bottom first. The last move can stack three on three.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Stack {
    pieces: [u8; 6],
    len: u8,
}

/// How the mover travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    /// It went the way that it faced.
    Straight,
    /// It reversed and went the other way.
    Bounced,
    /// It reversed and could not go that way either.
    Blocked,
    /// It lay on another piece, which under 17780 forfeits its move.
    Skipped,
}

/// What one move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) travel: Travel,
    pub(crate) from: Cell,
    /// Equal to `from` if nothing moved.
    pub(crate) to: Cell,
    /// How many pieces went, the mover included. They are now the top of the stack on `to`.
    pub(crate) moved: u8,
    pub(crate) ends_game: bool,
}

impl Game {
    /// State 0, state 1, and so on. The turn that ends the game leaves no state.
    ///
    /// ```
    /// use stackloop::{Game, Rules};
    ///
    /// let game: Game = "2 1  0 0  0 0  1 1 1".parse()?;
    /// let states: Vec<_> = game.states(Rules::P17837).take(4).collect();
    /// assert_eq!(states[1].piece(1).map(|piece| piece.column), Some(2));
    /// assert_eq!(states[1], states[3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn states(&self, rules: Rules) -> impl Iterator<Item = State> + '_ {
        let mut position = Position::start(self, rules);
        std::iter::successors(Some(self.start()), move |_| {
            position.play_turn().is_continue().then(|| position.state())
        })
    }
}

impl<'a> Position<'a> {
    pub(crate) fn start(game: &'a Game, rules: Rules) -> Self {
        let everyone = PieceSet::all(game.piece_count());
        Self::new(game.board(), rules, everyone, |index| game.placement(index))
    }

    /// Sets up only the pieces `in_play`, which must be whole stacks, each with the cell,
    /// heading and height that `placement` gives for its index.
    #[inline]
    pub(crate) fn new(
        board: &'a Board,
        rules: Rules,
        in_play: PieceSet,
        placement: impl Fn(usize) -> (Cell, Heading, u8),
    ) -> Self {
        let mut position = Self {
            board,
            rules,
            in_play,
            cells: [0; MAX_PIECES],
            headings: [Heading::default(); MAX_PIECES],
            heights: [0; MAX_PIECES],
            stacks: [Stack::default(); 256],
        };
        for index in in_play.iter() {
            let (cell, heading, height) = placement(index);
            position.headings[index] = heading;
            position.put(index as u8, cell, height);
            position.stacks[usize::from(cell)].len += 1;
        }
        position
    }

    /// Plays every piece in order, and breaks if the game ends.
    #[inline]
    pub(crate) fn play_turn(&mut self) -> ControlFlow<()> {
        for mover in self.in_play.iter() {
            if self.play_move(mover).ends_game {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Plays the piece with this index. No move may follow one that ends the game.
    #[inline(always)]
    pub(crate) fn play_move(&mut self, mover: usize) -> Move {
        let (from, heading, height) = self.placement(mover);
        let stay = |travel| Move { travel, from, to: from, moved: 0, ends_game: false };
        if self.rules == Rules::P17780 && height > 0 {
            return stay(Travel::Skipped);
        }

        let mut travel = Travel::Straight;
        let mut to = from.wrapping_add(heading.step());
        if self.board.at(to) == Colour::Blue {
            travel = Travel::Bounced;
            self.headings[mover] = heading.reversed();
            to = from.wrapping_sub(heading.step());
            if self.board.at(to) == Colour::Blue {
                return stay(Travel::Blocked);
            }
        }

        let moved = self.stacks[usize::from(from)].len - height;
        let base = self.stacks[usize::from(to)].len;
        self.stacks[usize::from(from)].len = height;
        self.stacks[usize::from(to)].len = base + moved;
        if moved == 1 {
            self.put(mover as u8, to, base);
        } else {
            let reverses = self.board.at(to) == Colour::Red;
            for rank in 0..moved {
                let piece = self.stacks[usize::from(from)].pieces[usize::from(height + rank)];
                self.put(piece, to, base + if reverses { moved - 1 - rank } else { rank });
            }
        }
        Move { travel, from, to, moved, ends_game: base + moved >= ENDING_HEIGHT }
    }

    #[inline(always)]
    fn put(&mut self, piece: u8, cell: Cell, height: u8) {
        self.stacks[usize::from(cell)].pieces[usize::from(height)] = piece;
        self.cells[usize::from(piece)] = cell;
        self.heights[usize::from(piece)] = height;
    }

    pub(crate) fn in_play(&self) -> PieceSet {
        self.in_play
    }

    /// The cell, heading and height of the piece with this index.
    #[inline(always)]
    pub(crate) fn placement(&self, index: usize) -> (Cell, Heading, u8) {
        (self.cells[index], self.headings[index], self.heights[index])
    }

    /// The piece indices on a cell, bottom first.
    #[inline(always)]
    pub(crate) fn stack(&self, cell: Cell) -> &[u8] {
        let stack = &self.stacks[usize::from(cell)];
        &stack.pieces[..stack.len.into()]
    }

    /// The packed state, for a position with every piece in play that has not ended.
    #[inline]
    pub(crate) fn state(&self) -> State {
        State::pack(self.in_play.0.count_ones() as usize, |index| self.placement(index))
    }
}
