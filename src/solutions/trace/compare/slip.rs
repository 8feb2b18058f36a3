//! The ways in which one move can go wrong.

use crate::engine::game::Direction;

/// One thing that a program does wrongly in a move. The rest of the move follows the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    /// The mover follows the other problem's rules.
    OtherRules,
    /// The mover steps in the first direction even onto blue or off the board, or stays if that is
    /// `None`. It then faces the second direction.
    Goes(Option<Veer>, Veer),
    /// It turns this way, and steps if it can.
    Turns(Veer),
    /// The program's table of steps is in the wrong order. These are the ways that a piece really
    /// goes when it faces right, left, up and down.
    Strays([Direction; 4]),
    /// It goes where it should, and then faces this way.
    Faces(Veer),
    /// When the mover should turn, the chosen pieces of its stack turn instead. With `its_way` they
    /// take the mover's new direction, and otherwise each turns from its own.
    TurnsOthers { below: bool, itself: bool, above: bool, its_way: bool },
    /// It takes up to so many pieces from under it and from on top of it.
    Carries { below: u8, above: u8 },
    /// It puts them down like this.
    Lands(Landing),
    /// The pieces that it leaves behind are reversed.
    ReversesRest,
    /// It makes a second move.
    MovesTwice,
}

/// A direction relative to the one that the mover faced before its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Veer {
    Ahead,
    Back,
    /// Up for right and down for left, and the other way round.
    Across,
    BackAcross,
}

/// How the pieces that move are put down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Landing {
    /// They are reversed when they should not be, and not when they should.
    pub(crate) other_colour: bool,
    /// How many go from their top to their bottom first.
    pub(crate) rotation: u8,
    /// They go under the pieces that were there.
    pub(crate) under: bool,
    pub(crate) reverses_waiting: bool,
}

impl Veer {
    #[inline]
    pub(crate) fn of(self, direction: Direction) -> Direction {
        Direction::ALL[(direction as usize - 1) ^ self as usize]
    }
}

impl Landing {
    pub(crate) const BY_THE_RULES: Self =
        Self { other_colour: false, rotation: 0, under: false, reverses_waiting: false };
}

impl Slip {
    /// Red is taken for white, or white for red.
    pub(crate) const OTHER_COLOUR: Self =
        Self::Lands(Landing { other_colour: true, ..Landing::BY_THE_RULES });

    /// The mover turns, and steps that way whatever is there.
    pub(crate) const GOES_BACK: Self = Self::Goes(Some(Veer::Back), Veer::Back);

    pub(super) fn all() -> Vec<Self> {
        use Veer::{Across, Ahead, Back, BackAcross};
        let mut all = vec![Self::OtherRules, Self::ReversesRest, Self::MovesTwice];
        all.extend(
            [(0, 0), (0, 1), (2, 0), (2, 2)].map(|(below, above)| Self::Carries { below, above }),
        );
        for faces in [Ahead, Back] {
            all.extend([None, Some(Ahead), Some(Back)].map(|way| Self::Goes(way, faces)));
        }
        for way in [Ahead, Back, Across, BackAcross] {
            all.extend([Self::Turns(way), Self::Faces(way)]);
        }
        all.extend(direction_orders().skip(1).map(Self::Strays));
        let choices = (0..16).map(|bits| [1, 2, 4, 8].map(|bit| bits & bit != 0));
        for [other_colour, under, reverses_waiting, _] in choices.clone().take(8) {
            let landing = Landing { other_colour, rotation: 0, under, reverses_waiting };
            let rotations = 0..if under || reverses_waiting { 1 } else { 3 };
            all.extend(rotations.map(|rotation| Self::Lands(Landing { rotation, ..landing })));
        }
        for [below, itself, above, its_way] in choices {
            all.push(Self::TurnsOthers { below, itself, above, its_way });
        }
        all
    }
}

/// Every order of the four directions. The input's comes first.
pub(super) fn direction_orders() -> impl Iterator<Item = [Direction; 4]> {
    let lists =
        (0..256).map(|code: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[code >> shift & 3]));
    lists.filter(|list| Direction::ALL.iter().all(|way| list.contains(way)))
}
