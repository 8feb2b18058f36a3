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
        self.end_by(game, rules, u64::MAX).map_or(NO_END, |turn| turn as i64)
    }

    /// Whether a program with this fault gets the game wrong.
    pub(super) fn shows_on(self, sample: &Sample, rules: Rules) -> bool {
        let truth = u64::try_from(sample.answer()).ok();
        self.end_by(&sample.game, rules, truth.unwrap_or(u64::MAX)) != truth
    }

    /// The turn on which the program sees the end, unless that is after turn `patience`.
    fn end_by(self, game: &Game, rules: Rules, patience: u64) -> Option<u64> {
        let limit = if let Self::LastTurn(turn) = self { turn } else { JUDGE_TURN_LIMIT };
        let mut table = Table::new(game, rules, self);
        (1..=limit.min(patience)).find(|_| table.turn_ends_game())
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

struct Table<'a> {
    board: &'a Board,
    fault: Fault,
    only_bottom_moves: bool,
    cells: Vec<Cell>,
    headings: Vec<Heading>,
    stacks: [Stack; 256],
}

impl<'a> Table<'a> {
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
        let bounces = self.board.at(ahead) == Colour::Blue;
        if bounces {
            self.turn_round(mover, height);
        }
        let to = from.wrapping_add(self.headings[mover].step());
        let blocked = self.board.at(to) == Colour::Blue;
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
        let new = self.headings[mover].reversed();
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
        let staying = match self.fault {
            Fault::LowerPiecesGo => 0,
            Fault::CarriedLeftOnBounce if bounced => {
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
        match self.fault {
            _ if self.board.at(to) != Colour::Red => {}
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
mod tests {
    use super::*;
    use crate::stress::sample;

    #[test]
    fn with_no_fault_it_agrees_with_the_decider() {
        for rules in Rules::BOTH {
            for sample in sample::varied(rules, 1).take(1500) {
                let answer = Fault::LastTurn(JUDGE_TURN_LIMIT).answer(&sample.game, rules);
                assert_eq!(answer, sample.answer(), "{:?}", sample.game);
            }
        }
    }

    #[test]
    fn misreadings_called_harmless_change_no_answer() {
        let rules = Rules::P17780;
        let harmful: Vec<_> = Misreading::harmful(rules).collect();
        let harmless = Misreading::ALL.iter().filter(|known| !harmful.contains(known));
        let faults: Vec<_> = harmless.flat_map(|known| known.forms).collect();
        assert_eq!(faults.len(), 3);
        for sample in sample::varied(rules, 2).take(1500) {
            assert!(faults.iter().all(|fault| !fault.shows_on(&sample, rules)));
        }
    }
}
