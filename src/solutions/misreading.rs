//! The known ways to misread the problem.

use super::fault::Fault::{self, ExactlyFour, Slips, UncheckedAfterEdge};
use super::fault::Watch;
use crate::engine::game::Colour::{Blue, Red};
use crate::engine::game::Direction::{Down, Left, Right, Up};
use crate::engine::game::Rules;
use crate::engine::game::Travel::{Blocked, Bounced};
use crate::solutions::trace::{Landing, Situation, Slip, Veer};

/// The waiting pieces are reversed, and the arriving ones go under them. Red also reverses the
/// arriving ones, so the whole stack ends up reversed.
const UPSIDE_DOWN: Landing =
    Landing { under: true, reverses_waiting: true, ..Landing::BY_THE_RULES };
const ALL_REVERSED: Slip = Slip::Lands(Landing { other_colour: true, ..UPSIDE_DOWN });
const ALONE: Slip = Slip::Carries { below: 0, above: 0 };

const fn with_carried(its_way: bool) -> Slip {
    Slip::TurnsOthers { below: false, itself: true, above: true, its_way }
}

/// These cannot change an answer under 17780. There, no mover has pieces below it, a blocked piece
/// stays at the bottom of its cell for ever, and a stack of four lasts until the end of the turn.
const HARMLESS_UNDER_17780: &[&str] =
    &["lower-pieces-go", "blocked-turns-back", "checked-after-turn"];

/// A mistake as its maker would describe it.
pub(crate) struct Misreading {
    /// The word for it in manifests and audits.
    pub(crate) name: &'static str,
    pub(crate) mistake: &'static str,
    /// The forms that it takes in programs.
    pub(super) forms: &'static [Fault<'static>],
}

impl Misreading {
    pub(super) const ALL: &[Self] = &[
        Self {
            name: "other-rules",
            mistake: "the other problem's rules (17780 moves only bottom pieces, 17837 every piece)",
            forms: &[Slips(Slip::OtherRules, &|_| true)],
        },
        Self {
            name: "lower-pieces-go",
            mistake: "the pieces below the mover go too",
            forms: &[Slips(Slip::Carries { below: 2, above: 2 }, &Situation::moves)],
        },
        Self {
            name: "red-ignored",
            mistake: "red is ignored",
            forms: &[Slips(Slip::OTHER_COLOUR, &|it| it.moves() && it.onto == Some(Red))],
        },
        Self {
            name: "red-ignored-after-bounce",
            mistake: "red is ignored after a bounce",
            forms: &[Slips(Slip::OTHER_COLOUR, &|it| it.travel == Bounced && it.onto == Some(Red))],
        },
        Self {
            name: "red-of-origin",
            mistake: "red is read from the cell that the mover leaves, not the one that it lands on",
            forms: &[Slips(Slip::OTHER_COLOUR, &|it| {
                (it.here == Some(Red)) != (it.onto == Some(Red))
            })],
        },
        Self {
            name: "destination-reversed",
            mistake: "on red the whole destination stack is reversed, not just the arriving pieces",
            forms: &[Slips(Slip::Lands(UPSIDE_DOWN), &|it| it.moves() && it.onto == Some(Red))],
        },
        Self {
            name: "carried-left-behind",
            mistake: "carried pieces are left behind on a bounce",
            forms: &[Slips(ALONE, &|it| it.travel == Bounced)],
        },
        Self {
            name: "moves-alone",
            mistake: "the mover leaves the pieces above it behind",
            forms: &[Slips(ALONE, &Situation::moves)],
        },
        Self {
            name: "carried-turn-too",
            mistake: "carried pieces turn too when the mover bounces",
            forms: &[
                Slips(with_carried(false), &Situation::turns),
                Slips(with_carried(true), &Situation::turns),
            ],
        },
        Self {
            name: "up-down-swapped",
            mistake: "up and down are swapped (3 is up, 4 is down)",
            forms: &[Slips(Slip::Strays([Right, Left, Down, Up]), &|_| true)],
        },
        Self {
            name: "reversed-by-adding-2",
            mistake: "a direction is reversed by `(d + 2) % 4`, but the opposites are 1 and 2, and 3 and 4",
            forms: &[Slips(Slip::Turns(Veer::Across), &Situation::turns)],
        },
        Self {
            name: "new-direction-lost",
            mistake: "the new direction is not kept after a bounce",
            forms: &[Slips(Slip::Faces(Veer::Ahead), &Situation::turns)],
        },
        Self {
            name: "onto-blue",
            mistake: "a piece moves onto blue after a bounce",
            forms: &[
                Slips(Slip::GOES_BACK, &|it| it.turns() && it.behind == Some(Blue)),
                Slips(Slip::GOES_BACK, &|it| {
                    it.turns() && it.ahead.is_none() && it.behind.is_some()
                }),
            ],
        },
        Self {
            name: "blocked-turns-back",
            mistake: "a piece that is blocked both ways turns back again",
            forms: &[Slips(Slip::Faces(Veer::Ahead), &|it| it.travel == Blocked)],
        },
        Self {
            name: "blocked-reverses-on-red",
            mistake: "a piece that is blocked both ways reverses its stack while on red",
            forms: &[
                Slips(Slip::OTHER_COLOUR, &|it| it.travel == Blocked && it.here == Some(Red)),
                Slips(ALL_REVERSED, &|it| it.travel == Blocked && it.here == Some(Red)),
            ],
        },
        Self {
            name: "checked-after-turn",
            mistake: "the height is checked only at the end of a turn",
            forms: &[Fault::CheckedAfterTurn],
        },
        Self {
            name: "unchecked-after-edge",
            mistake: "the height is not checked after an edge bounce",
            forms: &[
                UncheckedAfterEdge(Watch::Landing),
                UncheckedAfterEdge(Watch::Mover),
                UncheckedAfterEdge(Watch::Board),
            ],
        },
        Self {
            name: "exactly-four",
            mistake: "a stack's size is tested with `== 4`, not `>= 4`",
            forms: &[
                ExactlyFour(Watch::Landing),
                ExactlyFour(Watch::Mover),
                ExactlyFour(Watch::Board),
            ],
        },
        Self {
            name: "limit-999",
            mistake: "the limit is off by one: a game that ends on turn 1000 gets -1",
            forms: &[Fault::LastTurn(999)],
        },
        Self {
            name: "limit-1001",
            mistake: "the limit is off by one: a game that ends on turn 1001 does not get -1",
            forms: &[Fault::LastTurn(1001)],
        },
        Self {
            name: "turns-from-0",
            mistake: "turns are counted from 0, so each answer is one too small",
            forms: &[Fault::TurnsFromZero(1000), Fault::TurnsFromZero(1001)],
        },
    ];

    /// The misreadings that can change an answer under these rules.
    pub(super) fn harmful(rules: Rules) -> impl Iterator<Item = &'static Self> {
        let is_harmless = move |name| rules == Rules::P17780 && HARMLESS_UNDER_17780.contains(name);
        Self::ALL.iter().filter(move |known| !is_harmless(&known.name))
    }
}
