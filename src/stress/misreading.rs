//! The known ways to misread the problem.

use crate::game::Rules;

/// One exact way for a program to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    OtherRules,
    LowerPiecesGo,
    RedIgnored,
    RedIgnoredAfterBounce,
    RedOfOrigin,
    DestinationReversed,
    CarriedLeftOnBounce,
    CarriedAlwaysLeft,
    CarriedTurn,
    /// The carried pieces take the mover's new direction, and so may change axis.
    CarriedFaceMoversWay,
    UpDownSwapped,
    ReversedByAddingTwo,
    NewDirectionLost,
    /// After a bounce, only the edge blocks.
    OntoBlueAfterBounce,
    /// The same, but only after a bounce off the edge.
    OntoBlueAfterEdge,
    BlockedTurnsBack,
    BlockedReversesCarried,
    BlockedReversesAll,
    CheckedAfterTurn,
    UncheckedAfterEdge(Watch),
    ExactlyFour(Watch),
    LastTurn(u64),
    /// It plays up to this turn, and prints one less than the turn of the end.
    TurnsFromZero(u64),
}

/// Where a program looks for a stack of four. The choice shows only once it has overlooked one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Watch {
    /// Where pieces have just landed.
    Landing,
    /// Where the mover is, even if it was blocked.
    Mover,
    /// On every cell.
    Board,
}

/// A mistake as its maker would describe it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Misreading {
    /// The word for it in manifests and audits.
    pub(crate) name: &'static str,
    pub(crate) mistake: &'static str,
    /// The forms that it takes in programs.
    pub(super) forms: &'static [Fault],
}

impl Misreading {
    pub(super) const ALL: &[Self] = &[
        Self {
            name: "other-rules",
            mistake: "the other problem's rules (17780 moves only bottom pieces, 17837 every piece)",
            forms: &[Fault::OtherRules],
        },
        Self {
            name: "lower-pieces-go",
            mistake: "the pieces below the mover go too",
            forms: &[Fault::LowerPiecesGo],
        },
        Self { name: "red-ignored", mistake: "red is ignored", forms: &[Fault::RedIgnored] },
        Self {
            name: "red-ignored-after-bounce",
            mistake: "red is ignored after a bounce",
            forms: &[Fault::RedIgnoredAfterBounce],
        },
        Self {
            name: "red-of-origin",
            mistake: "red is read from the cell that the mover leaves, not the one that it lands on",
            forms: &[Fault::RedOfOrigin],
        },
        Self {
            name: "destination-reversed",
            mistake: "on red the whole destination stack is reversed, not just the arriving pieces",
            forms: &[Fault::DestinationReversed],
        },
        Self {
            name: "carried-left-behind",
            mistake: "carried pieces are left behind on a bounce",
            forms: &[Fault::CarriedLeftOnBounce],
        },
        Self {
            name: "moves-alone",
            mistake: "the mover leaves the pieces above it behind",
            forms: &[Fault::CarriedAlwaysLeft],
        },
        Self {
            name: "carried-turn-too",
            mistake: "carried pieces turn too when the mover bounces",
            forms: &[Fault::CarriedTurn, Fault::CarriedFaceMoversWay],
        },
        Self {
            name: "up-down-swapped",
            mistake: "up and down are swapped (3 is up, 4 is down)",
            forms: &[Fault::UpDownSwapped],
        },
        Self {
            name: "reversed-by-adding-2",
            mistake: "a direction is reversed by `(d + 2) % 4`, but the opposites are 1 and 2, and 3 and 4",
            forms: &[Fault::ReversedByAddingTwo],
        },
        Self {
            name: "new-direction-lost",
            mistake: "the new direction is not kept after a bounce",
            forms: &[Fault::NewDirectionLost],
        },
        Self {
            name: "onto-blue",
            mistake: "a piece moves onto blue after a bounce",
            forms: &[Fault::OntoBlueAfterBounce, Fault::OntoBlueAfterEdge],
        },
        Self {
            name: "blocked-turns-back",
            mistake: "a piece that is blocked both ways turns back again",
            forms: &[Fault::BlockedTurnsBack],
        },
        Self {
            name: "blocked-reverses-on-red",
            mistake: "a piece that is blocked both ways reverses its stack while on red",
            forms: &[Fault::BlockedReversesCarried, Fault::BlockedReversesAll],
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
                Fault::UncheckedAfterEdge(Watch::Landing),
                Fault::UncheckedAfterEdge(Watch::Mover),
                Fault::UncheckedAfterEdge(Watch::Board),
            ],
        },
        Self {
            name: "exactly-four",
            mistake: "the height is tested with `== 4`, not `>= 4`",
            forms: &[
                Fault::ExactlyFour(Watch::Landing),
                Fault::ExactlyFour(Watch::Mover),
                Fault::ExactlyFour(Watch::Board),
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
        // Under 17780 no mover has pieces below it, a blocked piece stays at the bottom of its
        // cell for ever, and a stack of four lasts until the end of the turn.
        let harmless = [Fault::LowerPiecesGo, Fault::BlockedTurnsBack, Fault::CheckedAfterTurn];
        Self::ALL
            .iter()
            .filter(move |known| rules == Rules::P17837 || !harmless.contains(&known.forms[0]))
    }
}
