//! The kinds of test that a suite must hold, such as a game that ends on the last move of turn 1000.

use std::cell::{OnceCell, RefCell};

use super::events::{Event, History, SHORT_GAME};
use super::sample::Sample;
use crate::engine::decide::Outcome;
use crate::engine::game::Colour::{self, Blue, Red, White};
use crate::engine::game::Travel::{Blocked, Bounced, Straight};
use crate::engine::game::{Direction, JUDGE_PIECES, JUDGE_SIZES, JUDGE_TURN_LIMIT, Rules};
use crate::solutions::fault::{Fault, NO_END};
use crate::solutions::misreading::Misreading;
use crate::solutions::trace::{Landing, Situation, Slip, Veer};

/// How many cases must catch each form of a misreading, and each slip at a boundary.
const CATCHES: usize = 3;
/// The ways in which a piece comes to another cell.
const APPROACHES: [(&str, MoveTest); 4] = [
    ("a bounce off the edge", |it| it.travel == Bounced && it.ahead.is_none()),
    ("a bounce off blue", |it| it.travel == Bounced && it.ahead.is_some()),
    ("a plain step", |it| it.travel == Straight),
    ("a move from red", |it| it.moves() && it.here == Some(Red)),
];
const OPEN_COLOURS: [(&str, Option<Colour>); 2] = [("red", Some(Red)), ("white", Some(White))];

type MoveTest = fn(&Situation) -> bool;

/// A game that may become a case.
pub(super) struct CandidateCase {
    pub(super) sample: Sample,
    rules: Rules,
    history: OnceCell<Option<History>>,
    /// Whether it meets each requirement that it has been tested for. A test may replay the game.
    tested: RefCell<Vec<Option<bool>>>,
}

impl CandidateCase {
    pub(super) fn new(sample: Sample, rules: Rules) -> Self {
        Self { sample, rules, history: OnceCell::new(), tested: RefCell::default() }
    }

    /// The history of a game that ends by turn 1001.
    fn history(&self) -> Option<&History> {
        let turns = self.sample.end_turn().filter(|&turn| turn <= JUDGE_TURN_LIMIT + 1)?;
        self.history.get_or_init(|| History::of(&self.sample.game, self.rules, turns)).as_ref()
    }

    /// Whether it meets the requirement with this index. Every call must give the same requirements.
    pub(super) fn meets(&self, requirements: &[Requirement], index: usize) -> bool {
        let mut tested = self.tested.borrow_mut();
        tested.resize(requirements.len(), None);
        *tested[index].get_or_insert_with(|| (requirements[index].is_met_by)(self))
    }

    /// The indices of the requirements that it meets.
    pub(super) fn requirements_met(&self, requirements: &[Requirement]) -> Vec<usize> {
        (0..requirements.len()).filter(|&index| self.meets(requirements, index)).collect()
    }

    /// The history of a game that ends by turn 1000. Other games do not test moves, because their
    /// answer is -1, and a wrong program usually prints -1 too.
    fn in_time(&self) -> Option<&History> {
        self.history().filter(|_| self.sample.answer() != NO_END)
    }
}

/// A kind of test, and how many of that kind a suite must hold.
pub(super) struct Requirement {
    pub(super) name: String,
    pub(super) purpose: String,
    pub(super) wanted: usize,
    pub(super) is_met_by: Box<dyn Fn(&CandidateCase) -> bool>,
}

/// Every requirement, the rare ones first, since their cases meet common requirements on the way.
pub(super) fn all(rules: Rules) -> Vec<Requirement> {
    let mut requirements = Requirements { rules, all: Vec::new() };
    requirements.outcomes();
    for known in Misreading::harmful(rules) {
        let requirement =
            requirements.add(CATCHES, known.name, move |it| known.shows_on(&it.sample, rules));
        requirement.purpose = format!("catches this mistake: {}", known.mistake);
    }
    requirements.endings();
    requirements.obstacles();
    requirements.stacks();
    requirements.shapes();
    requirements.all
}

struct Requirements {
    rules: Rules,
    all: Vec<Requirement>,
}

impl Requirements {
    fn add(
        &mut self,
        wanted: usize,
        what: &str,
        test: impl Fn(&CandidateCase) -> bool + 'static,
    ) -> &mut Requirement {
        let (name, purpose) = (what.replace(' ', "-"), what.into());
        self.all.push(Requirement { name, purpose, wanted, is_met_by: Box::new(test) });
        self.all.last_mut().expect("one was just added")
    }

    fn add_ending(&mut self, how: &str, test: impl Fn(&History) -> bool + 'static) {
        self.add(2, &format!("ends {how}"), move |it| it.in_time().is_some_and(&test));
    }

    /// It is not enough for a game to hold a kind of move: a slip in it must change the answer.
    /// Only short games that hold such a move are replayed.
    fn add_move(&mut self, what: &str, slip: Slip, test: impl Fn(&Situation) -> bool + 'static) {
        let rules = self.rules;
        let shows = move |it: &CandidateCase| {
            it.sample.end_turn().is_some_and(|turn| turn <= SHORT_GAME)
                && it.in_time().is_some_and(|history| history.situations.iter().any(&test))
                && Fault::Slips(slip, &test).shows_on(&it.sample, rules)
        };
        self.add(CATCHES, what, shows).purpose = format!("the answer depends on this move: {what}");
    }

    fn outcomes(&mut self) {
        for turn in [JUDGE_TURN_LIMIT, JUDGE_TURN_LIMIT + 1] {
            for (which, is_last) in [("first", false), ("last", true)] {
                self.add(2, &format!("ends on the {which} move of turn {turn}"), move |it| {
                    let piece = if is_last { it.sample.game.piece_count() } else { 1 };
                    it.sample.end_turn() == Some(turn)
                        && it.history().is_some_and(|history| history.last_piece == piece)
                });
            }
        }
        for (turn, wanted) in [(999, 1), (1002, 1), (1, 2), (2, 1)] {
            let what = format!("ends on turn {turn}");
            self.add(wanted, &what, move |it| it.sample.end_turn() == Some(turn));
        }
        self.add(1, "ends after turn 1002", |it| it.sample.end_turn() > Some(1002));
        for (wanted, what, least_tail, least_period) in [
            (1, "loops with a period over a million", 0, 1_000_001),
            (1, "loops only after turn 1000", JUDGE_TURN_LIMIT + 1, 1),
            (4, "loops", 0, 1),
        ] {
            self.add(wanted, what, move |it| match it.sample.verdict.outcome() {
                Outcome::Loops { tail, period } => tail >= least_tail && period >= least_period,
                _ => false,
            });
        }
    }

    fn endings(&mut self) {
        for (count, waiting) in [(3, 3), (3, 2), (2, 3), (3, 1), (2, 2), (1, 3)] {
            self.add_ending(&format!("with {count} onto {waiting}"), move |it| {
                (it.last_move.above + 1, it.last_move.waiting) == (count, waiting)
            });
        }
        for line in [*JUDGE_SIZES.end() as i8, 1] {
            self.add_ending(&format!("in row {line}"), move |it| it.last_square.0 == line);
            self.add_ending(&format!("in column {line}"), move |it| it.last_square.1 == line);
        }
        for piece in [*JUDGE_PIECES.end(), 1] {
            self.add_ending(&format!("with piece {piece}"), move |it| it.last_piece == piece);
        }
        for (paint, colour) in OPEN_COLOURS {
            for (how, comes_so) in APPROACHES {
                self.add_ending(&format!("with {how} onto {paint}"), move |it| {
                    it.last_move.onto == colour && comes_so(&it.last_move) && it.stack_has_moved
                });
            }
        }
        for (wanted, event, what) in [
            (CATCHES, Event::CellsStandStill, "ends after a turn that moves nothing"),
            (CATCHES, Event::CellsAndDirectionsRepeat, "ends after all but an order repeats"),
            (CATCHES, Event::StacksRepeat, "ends after all but the directions repeats"),
            (CATCHES, Event::BouncesOffHeldBlue, "ends after a bounce off a piece on blue"),
            (1, Event::LongCalm, "ends after 100 turns that change no stack"),
        ] {
            self.add(wanted, what, move |it| {
                it.in_time().is_some_and(|it| it.events.contains(&event))
            });
        }
    }

    /// Each obstacle and each pair of them, met in each direction.
    fn obstacles(&mut self) {
        let (edge, blue) = (("the edge", None), ("blue", Some(Blue)));
        let goes_on = Slip::Goes(Some(Veer::Ahead), Veer::Ahead);
        for (way, direction) in ["right", "left", "up", "down"].into_iter().zip(Direction::ALL) {
            for (first, ahead) in [edge, blue] {
                self.add_move(&format!("{way} into {first}"), goes_on, move |it| {
                    (it.travel, it.direction, it.ahead) == (Bounced, direction, ahead)
                });
            }
            for ((first, ahead), (second, behind)) in [(edge, blue), (blue, edge), (blue, blue)] {
                let what = format!("{way} into {first} and back into {second}");
                let is_so = move |it: &Situation| {
                    it.turns() && (it.direction, it.ahead, it.behind) == (direction, ahead, behind)
                };
                self.add_move(&what, Slip::GOES_BACK, is_so);
                // At the edge, and under 17780, it hardly matters which way a blocked piece faces.
                if self.rules == Rules::P17837 && ahead == behind {
                    self.add_move(&format!("turning {what}"), Slip::Faces(Veer::Ahead), is_so);
                }
            }
        }
        let stays = Slip::Goes(None, Veer::Ahead);
        self.add_move("leaving blue", stays, |it| it.here == Some(Blue) && it.moves());
        self.add_move("staying on blue", goes_on, |it| it.onto == Some(Blue));
    }

    /// Each height that a mover can have, and each load that it can put down on each colour.
    fn stacks(&mut self) {
        self.add_move("from height 1", Slip::OtherRules, |it| it.below == 1);
        self.add_move("from height 2", Slip::OtherRules, |it| it.below == 2);
        let block: (_, MoveTest) = ("a block", |it| it.travel == Blocked);
        let under = Slip::Lands(Landing { under: true, ..Landing::BY_THE_RULES });
        for (paint, colour) in OPEN_COLOURS {
            for (how, comes_so) in APPROACHES.into_iter().chain([block]) {
                for count in [2, 3] {
                    let what = format!("{count} on {paint} after {how}");
                    self.add_move(&what, Slip::OTHER_COLOUR, move |it| {
                        it.onto == colour && it.above + 1 == count && comes_so(it)
                    });
                }
            }
            for (count, waiting) in [(1, 1), (1, 2), (2, 1)] {
                self.add_move(&format!("{count} onto {waiting} on {paint}"), under, move |it| {
                    (it.onto, it.above + 1, it.waiting) == (colour, count, waiting)
                });
            }
        }
    }

    fn shapes(&mut self) {
        let shape = |it: &CandidateCase| {
            it.in_time().map(|_| (it.sample.game.board().size(), it.sample.game.piece_count()))
        };
        for size in [*JUDGE_SIZES.start(), *JUDGE_SIZES.end()] {
            for count in [*JUDGE_PIECES.start(), *JUDGE_PIECES.end()] {
                let what = format!("size {size} with {count} pieces");
                self.add(1, &what, move |it| shape(it) == Some((size, count)));
            }
        }
        for size in JUDGE_SIZES {
            self.add(1, &format!("size {size}"), move |it| shape(it).unzip().0 == Some(size));
        }
        for count in JUDGE_PIECES {
            self.add(1, &format!("{count} pieces"), move |it| shape(it).unzip().1 == Some(count));
        }
        for (colour, paint) in Colour::ALL.into_iter().zip(["white", "red", "blue"]) {
            self.add(1, &format!("all {paint}"), move |it| {
                let board = it.sample.game.board();
                board.count(colour) == board.size().pow(2)
                    && (colour == Blue || it.in_time().is_some())
            });
        }
        // Any slip in a long game moves its end, so these catch what nobody has thought of.
        self.add(12, "long game in three colours", |it| {
            let has = |&colour: &Colour| it.sample.game.board().count(colour) >= 3;
            (50..999).contains(&it.sample.answer()) && Colour::ALL.iter().all(has)
        });
    }
}
