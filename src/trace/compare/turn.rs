//! Plays one turn with a wrong move in it, to find the move that explains a logged state.
//!
//! A wrong program plays on past a stack of four, which `Position` cannot do, so the moves are made
//! here on a plain list. No verdict depends on them.

use std::ops::Range;

use crate::game::{Board, Cell, Colour, Direction, Game, Heading, Rules};

/// Where a piece is and where it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placement {
    pub(super) cell: Cell,
    pub(super) heading: Heading,
    pub(super) height: usize,
}

/// A place for each piece, by index.
pub(super) type Placements = Vec<Placement>;

pub(super) fn places(game: &Game, placement: impl Fn(usize) -> (Cell, Heading, u8)) -> Placements {
    let place = |(cell, heading, height)| Placement { cell, heading, height: usize::from(height) };
    (0..game.piece_count()).map(placement).map(place).collect()
}

/// The piece indices on a cell, bottom first.
pub(super) fn stack(places: &[Placement], cell: Cell) -> Vec<usize> {
    let mut pieces: Vec<usize> = (0..places.len()).filter(|&it| places[it].cell == cell).collect();
    pieces.sort_by_key(|&piece| places[piece].height);
    pieces
}

/// Which parts of the rules apply to a move, and so which parts of a program.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Case {
    turns: bool,
    moves: bool,
    ends_on_red: bool,
}

/// One way in which a program might make a move.
#[derive(Clone, Copy)]
struct Choice {
    to: Cell,
    heading: Heading,
    carrying: Carrying,
    landing: Landing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Carrying {
    ThoseAbove,
    /// Those above, which reverse with the mover.
    AllTurned,
    /// Those above, which take the mover's direction.
    AllFacingItsWay,
    Nobody,
    WholeStack,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Landing {
    OnTop,
    Reversed,
    AllReversed,
    Underneath,
}

/// The wrong move that comes nearest to explaining a state.
pub(super) struct WrongMove {
    /// The index of the piece that made it.
    pub(super) mover: usize,
    /// Where it left the pieces, if it explains the state exactly.
    pub(super) result: Option<Placements>,
}

/// A turn that is about to be played.
pub(super) struct Turn<'a> {
    pub(super) board: &'a Board,
    pub(super) rules: Rules,
    pub(super) before: &'a Placements,
}

impl Turn<'_> {
    /// The places after every piece has moved by the rules, however high a stack gets.
    pub(super) fn played_out(&self) -> Placements {
        self.play(self.before.clone(), 0..self.before.len(), |_, right| right)
    }

    /// Changes each move in every likely way, and plays the rest of the turn by the rules or with
    /// the same slip. The best change leaves the fewest `misplaced` pieces, and is the least odd.
    pub(super) fn likeliest_wrong_move(
        &self,
        misplaced: impl Fn(&Placements) -> usize,
    ) -> WrongMove {
        let (count, misplaced) = (self.before.len(), &misplaced);
        let changes = (0..count).flat_map(|mover| {
            let before = self.play(self.before.clone(), 0..mover, |_, right| right);
            let (case, right) = self.right_move(&before, mover);
            let right_result = right.applied(before.clone(), mover);
            self.choices(before[mover].cell).filter_map(move |choice| {
                let result = choice.applied(before.clone(), mover);
                if result == right_result {
                    return None;
                }
                let left = [false, true].map(|slips_again| {
                    misplaced(&self.play(result.clone(), mover + 1..count, |later, right| {
                        let slip = Choice { to: right.to, heading: right.heading, ..choice };
                        if slips_again && later == case { slip } else { right }
                    }))
                });
                Some(((left[0].min(left[1]), choice.oddness(right, case)), mover, result))
            })
        });
        let ((left, _), mover, result) = changes.min_by_key(|it| it.0).expect("a piece can turn");
        WrongMove { mover, result: (left == 0).then_some(result) }
    }

    fn play(
        &self,
        places: Placements,
        movers: Range<usize>,
        choose: impl Fn(Case, Choice) -> Choice,
    ) -> Placements {
        movers.fold(places, |places, mover| {
            let (case, right) = self.right_move(&places, mover);
            choose(case, right).applied(places, mover)
        })
    }

    fn right_move(&self, places: &[Placement], mover: usize) -> (Case, Choice) {
        let Placement { cell, heading, height } = places[mover];
        let is_open = |to: &Cell| self.board.at(*to) != Colour::Blue;
        let ahead = |heading: Heading| Some(cell.wrapping_add(heading.step())).filter(is_open);
        let may_move = self.rules == Rules::P17837 || height == 0;
        let turns = may_move && ahead(heading).is_none();
        let heading = if turns { heading.reversed() } else { heading };
        let to = ahead(heading).filter(|_| may_move).unwrap_or(cell);
        let case = Case { turns, moves: to != cell, ends_on_red: self.board.at(to) == Colour::Red };
        let landing =
            if case.moves && case.ends_on_red { Landing::Reversed } else { Landing::OnTop };
        (case, Choice { to, heading, carrying: Carrying::ThoseAbove, landing })
    }

    fn choices(&self, from: Cell) -> impl Iterator<Item = Choice> + use<> {
        use Carrying::{AllFacingItsWay, AllTurned, Nobody, ThoseAbove, WholeStack};
        use Landing::{AllReversed, OnTop, Reversed, Underneath};
        let headings = Direction::ALL.map(Heading::from);
        let neighbours = headings.map(|heading| from.wrapping_add(heading.step()));
        let mut choices = Vec::new();
        for to in self.board.cells().filter(|to| *to == from || neighbours.contains(to)) {
            for heading in headings {
                for carrying in [ThoseAbove, AllTurned, AllFacingItsWay, Nobody, WholeStack] {
                    let choice = |landing| Choice { to, heading, carrying, landing };
                    choices.extend([OnTop, Reversed, AllReversed, Underneath].map(choice));
                }
            }
        }
        choices.into_iter()
    }
}

impl Choice {
    /// How unlikely a program is to make this choice in place of the right one. Most slips are in
    /// the code for bounces and for red, and few are in that for a plain step.
    fn oddness(self, right: Self, case: Case) -> usize {
        let turns_others = matches!(self.carrying, Carrying::AllTurned | Carrying::AllFacingItsWay);
        let slips = [
            (self.to != right.to, case.turns || !case.moves),
            (self.heading != right.heading, case.turns || !case.moves),
            (self.carrying != right.carrying, case.turns || !turns_others),
            (self.landing != right.landing, case.ends_on_red),
        ];
        let weight = |(is_made, is_usual)| usize::from(is_made) * if is_usual { 2 } else { 5 };
        slips.map(weight).iter().sum::<usize>() + usize::from(!case.turns && !case.ends_on_red)
    }

    fn applied(self, mut places: Placements, mover: usize) -> Placements {
        let Placement { cell: from, height, .. } = places[mover];
        let mut left = stack(&places, from);
        let mut moving = match self.carrying {
            Carrying::Nobody => vec![left.remove(height)],
            Carrying::WholeStack => left.split_off(0),
            _ => left.split_off(height),
        };
        for &piece in &moving {
            match self.carrying {
                Carrying::AllTurned => places[piece].heading = places[piece].heading.reversed(),
                Carrying::AllFacingItsWay => places[piece].heading = self.heading,
                _ => {}
            }
        }
        places[mover].heading = self.heading;

        let mut there = if self.to == from { left.split_off(0) } else { stack(&places, self.to) };
        match self.landing {
            Landing::OnTop => there.extend(moving),
            Landing::Reversed => there.extend(moving.into_iter().rev()),
            Landing::AllReversed => there = there.into_iter().chain(moving).rev().collect(),
            Landing::Underneath => there = moving.drain(..).chain(there).collect(),
        }
        for (cell, pieces) in [(from, left), (self.to, there)] {
            for (height, piece) in pieces.into_iter().enumerate() {
                places[piece] = Placement { cell, height, ..places[piece] };
            }
        }
        places
    }
}
