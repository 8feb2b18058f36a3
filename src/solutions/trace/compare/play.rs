//! Plays moves as a faulty program might.
//!
//! Such a program plays on past a stack of four, or off the board, and `Position` can do neither.
//! No verdict depends on these moves.

use super::slip::{Landing, Slip, Veer};
use crate::engine::game::{
    Board, Colour, Direction, ENDING_HEIGHT, Game, MAX_PIECES, Rules, Travel,
};

/// A row and a column, from 1. It may be off the board.
pub(crate) type Square = (i8, i8);

/// Where a piece is and where it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    pub(crate) square: Square,
    pub(crate) direction: Direction,
    pub(crate) height: u8,
}

/// What a mover has before it. A colour of `None` is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Situation {
    /// How the rules move it.
    pub(crate) travel: Travel,
    pub(crate) direction: Direction,
    pub(crate) here: Option<Colour>,
    pub(crate) ahead: Option<Colour>,
    pub(crate) behind: Option<Colour>,
    /// The colour that the rules leave it on.
    pub(crate) onto: Option<Colour>,
    /// How many pieces lie under it, on it, and where it lands.
    pub(crate) below: u8,
    pub(crate) above: u8,
    pub(crate) waiting: u8,
}

impl Situation {
    #[inline]
    pub(crate) fn moves(&self) -> bool {
        matches!(self.travel, Travel::Straight | Travel::Bounced)
    }

    #[inline]
    pub(crate) fn turns(&self) -> bool {
        matches!(self.travel, Travel::Bounced | Travel::Blocked)
    }
}

/// The pieces of a game between two moves.
#[derive(Clone, Copy)]
pub(crate) struct Play<'a> {
    game: &'a Game,
    rules: Rules,
    placements: [Placement; MAX_PIECES],
}

impl<'a> Play<'a> {
    pub(crate) fn start(game: &'a Game, rules: Rules) -> Self {
        let placements = std::array::from_fn(|index| {
            let (cell, heading, height) = game.placement(index);
            let (row, column) = Board::coordinates(cell);
            Placement { square: (row as i8, column as i8), direction: heading.direction(), height }
        });
        Self { game, rules, placements }
    }

    /// The placement of each piece, by index.
    #[inline]
    pub(crate) fn pieces(&self) -> &[Placement] {
        &self.placements[..self.game.piece_count()]
    }

    /// How many pieces are on a square.
    #[inline]
    pub(crate) fn height_of(&self, square: Square) -> u8 {
        // With `==` on the pairs, each piece would cost a branch that cannot be predicted.
        let is_on = |(row, column): Square| (row == square.0) & (column == square.1);
        self.pieces().iter().fold(0, |height, it| height + u8::from(is_on(it.square)))
    }

    /// Whether some stack is high enough to end the game.
    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.pieces().iter().any(|it| it.height + 1 >= ENDING_HEIGHT)
    }

    pub(crate) fn situation(&self, mover: usize) -> Situation {
        let Placement { square, direction, height } = self.placements[mover];
        let is_skipped = self.rules == Rules::P17780 && height > 0;
        let ways = [direction, Veer::Back.of(direction)];
        let (travel, to) =
            if is_skipped { (Travel::Skipped, square) } else { self.route(square, ways) };
        Situation {
            travel,
            direction,
            here: self.colour(square),
            ahead: self.colour(neighbour(square, ways[0])),
            behind: self.colour(neighbour(square, ways[1])),
            onto: self.colour(to),
            below: height,
            above: self.height_of(square) - height - 1,
            waiting: if to == square { 0 } else { self.height_of(to) },
        }
    }

    /// Moves the piece with this index by the rules, except for any `slip`.
    pub(crate) fn make_move(&mut self, mover: usize, slip: Option<Slip>) {
        let Placement { square: from, direction, height } = self.placements[mover];
        let only_bottom_moves = (self.rules == Rules::P17780) != (slip == Some(Slip::OtherRules));
        let ways = [direction, Veer::Back.of(direction)];
        let by_the_rules = |ways| match self.route(from, ways) {
            (Travel::Straight, to) => (to, Veer::Ahead),
            (_, to) => (to, Veer::Back),
        };
        let (to, faces) = match slip {
            Some(Slip::Goes(None, faces)) => (from, faces),
            Some(Slip::Goes(Some(way), faces)) => (neighbour(from, way.of(direction)), faces),
            _ if only_bottom_moves && height > 0 => return,
            Some(Slip::Turns(way)) => {
                let to = neighbour(from, way.of(direction));
                (if self.is_open(to) { to } else { from }, way)
            }
            Some(Slip::Strays(table)) => by_the_rules(ways.map(|way| table[way as usize - 1])),
            Some(Slip::Faces(way)) => (by_the_rules(ways).0, way),
            _ => by_the_rules(ways),
        };
        let new_direction = faces.of(direction);
        if let Some(Slip::TurnsOthers { below, itself, above, its_way }) = slip {
            for it in self.placements.iter_mut().filter(|it| it.square == from) {
                let is_other = below && it.height < height || above && it.height > height;
                if is_other || itself && it.height == height {
                    it.direction = if its_way { new_direction } else { faces.of(it.direction) };
                }
            }
        } else {
            self.placements[mover].direction = new_direction;
        }
        self.carry(mover, to, slip);
        if slip == Some(Slip::MovesTwice) {
            self.make_move(mover, None);
        }
    }

    /// Lifts the mover with its load, and puts them on a square, which may be their own.
    fn carry(&mut self, mover: usize, to: Square, slip: Option<Slip>) {
        let Placement { square: from, height, .. } = self.placements[mover];
        let top = self.height_of(from);
        if top == 1 && slip.is_none() && to != from {
            // Most moves are of a lone piece, which needs none of what follows.
            let height = self.height_of(to);
            self.placements[mover] = Placement { square: to, height, ..self.placements[mover] };
            return;
        }
        let load = match slip {
            Some(Slip::Carries { below, above }) => {
                height.saturating_sub(below)..top.min(height + 1 + above)
            }
            _ => height..top,
        };
        let landing =
            if let Some(Slip::Lands(landing)) = slip { landing } else { Landing::BY_THE_RULES };
        let on_red = to != from && self.colour(to) == Some(Colour::Red);
        let lifted = load.end - load.start;
        let waiting = if to == from { top - lifted } else { self.height_of(to) };

        for piece in &mut self.placements[..self.game.piece_count()] {
            if piece.square == from && load.contains(&piece.height) {
                let rank = (piece.height - load.start + landing.rotation) % lifted;
                let rank = if on_red != landing.other_colour { lifted - 1 - rank } else { rank };
                (piece.square, piece.height) = (to, rank + if landing.under { 0 } else { waiting });
                continue;
            }
            if piece.square == from && piece.height >= load.end {
                piece.height -= lifted;
            }
            if piece.square == from && slip == Some(Slip::ReversesRest) {
                piece.height = top - lifted - 1 - piece.height;
            }
            if piece.square == to && landing.reverses_waiting {
                piece.height = waiting - 1 - piece.height;
            }
            if piece.square == to && landing.under {
                piece.height += lifted;
            }
        }
    }

    /// How and where a piece that may move goes by the rules.
    #[inline(always)]
    fn route(&self, from: Square, [ahead, back]: [Direction; 2]) -> (Travel, Square) {
        let (ahead, back) = (neighbour(from, ahead), neighbour(from, back));
        if self.is_open(ahead) {
            (Travel::Straight, ahead)
        } else if self.is_open(back) {
            (Travel::Bounced, back)
        } else {
            (Travel::Blocked, from)
        }
    }

    /// Whether a piece may land on a square.
    #[inline]
    fn is_open(&self, square: Square) -> bool {
        matches!(self.colour(square), Some(Colour::White | Colour::Red))
    }

    #[inline]
    fn colour(&self, (row, column): Square) -> Option<Colour> {
        self.game.board().colour(row.try_into().ok()?, column.try_into().ok()?)
    }
}

#[inline]
pub(crate) fn neighbour((row, column): Square, direction: Direction) -> Square {
    static STEPS: [(i8, i8); 4] = [(0, 1), (0, -1), (-1, 0), (1, 0)];
    let (down, right) = STEPS[direction as usize - 1];
    (row.wrapping_add(down), column.wrapping_add(right))
}
