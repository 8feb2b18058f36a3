//! Plays a game as a faulty program would. It shares no rules with the engine or the checker.

use super::events::is_off;
use super::misreading::{Fault, Misreading, Watch};
use super::sample::{NO_END, Sample};
use crate::game::{
    Board, Cell, Colour, Direction, Game, Heading, JUDGE_TURN_LIMIT, MAX_PIECES, Rules,
};

impl Misreading {
    /// Whether a program with this misreading gets the game wrong, whichever form it takes.
    pub(super) fn shows_on(&self, sample: &Sample, rules: Rules) -> bool {
        self.forms.iter().all(|fault| fault.shows_on(sample, rules))
    }
}

impl Fault {
    /// What a program with this fault prints.
    pub(super) fn answer(self, game: &Game, rules: Rules) -> i64 {
        self.answer_by(game, rules, u64::MAX)
    }

    /// Whether a program with this fault gets the game wrong.
    pub(super) fn shows_on(self, sample: &Sample, rules: Rules) -> bool {
        // Once the true end has passed, the program is wrong whatever it prints.
        let last_turn = u64::try_from(sample.answer()).unwrap_or(u64::MAX);
        self.answer_by(&sample.game, rules, last_turn) != sample.answer()
    }

    /// What the program prints, or -1 if it has seen no end by `last_turn`.
    fn answer_by(self, game: &Game, rules: Rules, last_turn: u64) -> i64 {
        let (limit, shortfall) = match self {
            Self::LastTurn(limit) => (limit, 0),
            Self::TurnsFromZero(limit) => (limit, 1),
            _ => (JUDGE_TURN_LIMIT, 0),
        };
        let mut play = FaultyPlay::new(game, rules, self);
        let end = (1..=limit.min(last_turn)).find(|_| play.turn_ends_game());
        end.map_or(NO_END, |turn| turn as i64 - shortfall)
    }
}

/// An overlooked stack can grow to hold every piece.
#[derive(Clone, Copy, Default)]
struct Stack {
    pieces: [u8; MAX_PIECES],
    len: u8,
}

impl Stack {
    fn pieces(&mut self) -> &mut [u8] {
        &mut self.pieces[..self.len.into()]
    }

    fn push(&mut self, piece: u8) {
        self.pieces[usize::from(self.len)] = piece;
        self.len += 1;
    }
}

struct FaultyPlay<'a> {
    board: &'a Board,
    fault: Fault,
    only_bottom_moves: bool,
    cells: Vec<Cell>,
    headings: Vec<Heading>,
    stacks: [Stack; 256],
}

impl<'a> FaultyPlay<'a> {
    fn new(game: &'a Game, rules: Rules, fault: Fault) -> Self {
        let cells: Vec<Cell> = game.pieces().map(|at| Board::cell(at.row, at.column)).collect();
        let heading = |direction| match (fault, direction) {
            (Fault::UpDownSwapped, Direction::Up | Direction::Down) => {
                Heading::from(direction).reversed()
            }
            _ => Heading::from(direction),
        };
        let headings = game.pieces().map(|piece| heading(piece.direction)).collect();
        let mut stacks = [Stack::default(); 256];
        for (piece, &cell) in (0..).zip(&cells) {
            stacks[usize::from(cell)].push(piece);
        }
        let only_bottom_moves = (rules == Rules::P17780) != (fault == Fault::OtherRules);
        Self { board: game.board(), fault, only_bottom_moves, cells, headings, stacks }
    }

    fn turn_ends_game(&mut self) -> bool {
        (0..self.cells.len()).any(|mover| self.move_ends_game(mover))
            || self.fault == Fault::CheckedAfterTurn
                && self.cells.iter().any(|&cell| self.is_high(cell))
    }

    fn move_ends_game(&mut self, mover: usize) -> bool {
        let from = self.cells[mover];
        let below = |&&piece: &&u8| usize::from(piece) != mover;
        let height = self.stacks[usize::from(from)].pieces.iter().take_while(below).count();
        if self.only_bottom_moves && height > 0 {
            return false;
        }

        let ahead = from.wrapping_add(self.headings[mover].step());
        let (bounces, old_heading) = (self.board.at(ahead) == Colour::Blue, self.headings[mover]);
        if bounces {
            self.turn_round(mover, height);
        }
        let to = from.wrapping_add(self.headings[mover].step());
        let blocked = match self.fault {
            Fault::OntoBlueAfterBounce => is_off(self.board, to),
            Fault::OntoBlueAfterEdge if is_off(self.board, ahead) => is_off(self.board, to),
            _ => self.board.at(to) == Colour::Blue,
        };
        if self.fault == Fault::NewDirectionLost {
            self.headings[mover] = old_heading;
        }
        if blocked {
            self.stay(mover, height);
        } else {
            self.carry(from, height, to, bounces);
        }

        let watch = match self.fault {
            Fault::CheckedAfterTurn => return false,
            Fault::UncheckedAfterEdge(_) if bounces && is_off(self.board, ahead) => return false,
            Fault::UncheckedAfterEdge(watch) | Fault::ExactlyFour(watch) => watch,
            _ => Watch::Landing,
        };
        match watch {
            Watch::Landing => !blocked && self.is_high(to),
            Watch::Mover => self.is_high(self.cells[mover]),
            Watch::Board => self.cells.iter().any(|&cell| self.is_high(cell)),
        }
    }

    fn turn_round(&mut self, mover: usize, height: usize) {
        let old = self.headings[mover];
        let new = match self.fault {
            Fault::ReversedByAddingTwo => {
                Direction::ALL[(old.direction() as usize - 1 + 2) % 4].into()
            }
            _ => old.reversed(),
        };
        self.headings[mover] = new;
        for &carried in &self.stacks[usize::from(self.cells[mover])].pieces()[height + 1..] {
            let heading = &mut self.headings[usize::from(carried)];
            match self.fault {
                Fault::CarriedTurn => *heading = heading.reversed(),
                Fault::CarriedFaceMoversWay => *heading = new,
                _ => {}
            }
        }
    }

    fn stay(&mut self, mover: usize, height: usize) {
        let on_red = self.board.at(self.cells[mover]) == Colour::Red;
        let stack = self.stacks[usize::from(self.cells[mover])].pieces();
        match self.fault {
            Fault::BlockedTurnsBack => self.headings[mover] = self.headings[mover].reversed(),
            Fault::BlockedReversesCarried if on_red => stack[height..].reverse(),
            Fault::BlockedReversesAll if on_red => stack.reverse(),
            _ => {}
        }
    }

    fn carry(&mut self, from: Cell, height: usize, to: Cell, bounced: bool) {
        let mut source = self.stacks[usize::from(from)];
        let goes_alone = self.fault == Fault::CarriedAlwaysLeft
            || self.fault == Fault::CarriedLeftOnBounce && bounced;
        let staying = match self.fault {
            Fault::LowerPiecesGo => 0,
            _ if goes_alone => {
                source.pieces()[height..].rotate_left(1);
                source.pieces().len() - 1
            }
            _ => height,
        };
        let destination = &mut self.stacks[usize::from(to)];
        let base = destination.pieces().len();
        for &piece in &source.pieces()[staying..] {
            destination.push(piece);
            self.cells[usize::from(piece)] = to;
        }
        let coloured = if self.fault == Fault::RedOfOrigin { from } else { to };
        match self.fault {
            _ if self.board.at(coloured) != Colour::Red => {}
            Fault::RedIgnored => {}
            Fault::RedIgnoredAfterBounce if bounced => {}
            Fault::DestinationReversed => destination.pieces().reverse(),
            _ => destination.pieces()[base..].reverse(),
        }
        self.stacks[usize::from(from)] = Stack { len: staying as u8, ..source };
    }

    fn is_high(&self, cell: Cell) -> bool {
        let height = self.stacks[usize::from(cell)].len;
        if matches!(self.fault, Fault::ExactlyFour(_)) { height == 4 } else { height >= 4 }
    }
}

#[cfg(test)]
mod tests;
