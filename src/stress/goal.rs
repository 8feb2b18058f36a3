//! What a suite must hold.

use super::events::{Approach, Event, History, LastMove};
use super::misreading::Misreading;
use super::sample::{NO_END, Sample};
use crate::decide::Outcome;
use crate::game::{Colour, Direction, JUDGE_PIECES, JUDGE_SIZES, JUDGE_TURN_LIMIT, Rules};

/// How many cases must catch each form of a misreading.
const CATCHES: usize = 3;

/// A game that may become a case.
pub(super) struct Candidate {
    pub(super) sample: Sample,
    /// Only for a game that ends in time: a program that strays from any other still prints -1.
    history: Option<History>,
}

impl Candidate {
    pub(super) fn new(sample: Sample, rules: Rules) -> Self {
        let turns = u64::try_from(sample.answer()).unwrap_or(0);
        Self { history: History::of(&sample.game, rules, turns), sample }
    }
}

/// A kind of case, and how many are wanted.
pub(super) struct Goal {
    pub(super) name: String,
    pub(super) purpose: String,
    pub(super) wanted: usize,
    pub(super) is_met_by: Box<dyn Fn(&Candidate) -> bool>,
}

/// Every goal, the rare ones first, since their cases meet common goals on the way.
pub(super) fn all(rules: Rules) -> Vec<Goal> {
    let mut goals = Goals(Vec::new());
    goals.outcomes();
    goals.misreadings(rules);
    goals.endings();
    goals.events();
    goals.shapes();
    goals.0
}

struct Goals(Vec<Goal>);

impl Goals {
    fn add(
        &mut self,
        wanted: usize,
        (name, purpose): (&str, &str),
        test: impl Fn(&Candidate) -> bool + 'static,
    ) {
        let (name, purpose) = (name.into(), purpose.into());
        self.0.push(Goal { name, purpose, wanted, is_met_by: Box::new(test) });
    }

    fn add_ending(&mut self, words: (&str, &str), test: impl Fn(&LastMove) -> bool + 'static) {
        self.add(2, words, move |it| {
            it.history.as_ref().is_some_and(|history| test(&history.last))
        });
    }

    fn outcomes(&mut self) {
        for (turn, wanted) in
            [(1000, CATCHES), (1001, CATCHES), (999, 1), (1002, 1), (1, 2), (2, 1)]
        {
            let (name, purpose) = (format!("ends-on-{turn}"), format!("ends on turn {turn}"));
            self.add(wanted, (&name, &purpose), move |it| it.sample.end_turn() == Some(turn));
        }
        self.add(1, ("ends-late", "ends after turn 1002, so the answer is -1"), |it| {
            it.sample.end_turn() > Some(JUDGE_TURN_LIMIT + 2)
        });
        let loops = |it: &Candidate| match it.sample.verdict.outcome() {
            Outcome::Loops { tail, period } => Some((tail, period)),
            _ => None,
        };
        self.add(1, ("long-period", "loops with a period of over a million turns"), move |it| {
            loops(it).is_some_and(|(_, period)| period > 1_000_000)
        });
        self.add(1, ("long-tail", "loops, but only from after turn 1000"), move |it| {
            loops(it).is_some_and(|(tail, _)| tail > JUDGE_TURN_LIMIT)
        });
        self.add(4, ("loops", "never ends"), move |it| loops(it).is_some());
    }

    fn misreadings(&mut self, rules: Rules) {
        for known in Misreading::harmful(rules) {
            let purpose = format!("catches this mistake: {}", known.mistake);
            self.add(CATCHES, (known.name, &purpose), move |it| known.shows_on(&it.sample, rules));
        }
    }

    fn endings(&mut self) {
        let largest = *JUDGE_SIZES.end();
        for height in [6, 5, 4] {
            let purpose = format!("ends with a stack of {height}");
            self.add_ending((&format!("stack-of-{height}"), &purpose), move |last| {
                last.height == height
            });
        }
        for (name, row, column) in [
            ("row-12", Some(largest), None),
            ("column-12", None, Some(largest)),
            ("row-1", Some(1), None),
            ("column-1", None, Some(1)),
        ] {
            let purpose = format!("ends in {}", name.replace('-', " "));
            self.add_ending((&format!("ends-in-{name}"), &purpose), move |last| {
                row == Some(last.row) || column == Some(last.column)
            });
        }
        for piece in [*JUDGE_PIECES.end(), 1] {
            let purpose = format!("piece {piece} makes the last move");
            self.add_ending((&format!("piece-{piece}-ends"), &purpose), move |last| {
                last.piece == piece
            });
        }
        for (colour, paint) in [(Colour::Red, "red"), (Colour::White, "white")] {
            for (approach, name, how) in [
                (Approach::OffEdge, "edge", "a bounce off the edge"),
                (Approach::OffBlue, "blue", "a bounce off blue"),
                (Approach::Straight, "step", "a plain step"),
            ] {
                let purpose = format!("ends with {how} onto {paint}");
                self.add_ending((&format!("{name}-onto-{paint}"), &purpose), move |last| {
                    last.colour == colour && last.approach == approach && last.rests
                });
            }
        }
        for moved in 1..=3 {
            let purpose = format!("the last move brings {moved} of the stack's pieces");
            self.add_ending((&format!("last-move-of-{moved}"), &purpose), move |last| {
                last.moved == moved
            });
        }
    }

    fn events(&mut self) {
        use Direction::{Down, Left, Right, Up};
        for (event, name, happening) in [
            (Event::CellsStandStill, "still-turn", "a turn leaves every piece on its cell"),
            (Event::CellsAndDirectionsRepeat, "order-differs", "all but a stack's order repeats"),
            (Event::StacksRepeat, "directions-differ", "all but the directions repeats"),
            (Event::BlockedOnBlue, "blocked-on-blue", "a piece starts on blue and is blocked"),
            (Event::BouncesOffHeldBlue, "held-blue", "a piece bounces off one that is on blue"),
            (Event::LeavesBlue, "starts-on-blue", "a piece starts on blue and moves off"),
            (Event::BlockedUnderTwo, "blocked-stack", "a piece in a stack of three is blocked"),
            (Event::BlockedAtEdge(true), "edge-then-blue", "the edge and then blue block a piece"),
            (Event::BlockedAtEdge(false), "blue-then-edge", "blue and then the edge block a piece"),
            (Event::ThreeBounceOntoRed, "three-onto-red", "three pieces bounce onto red"),
            (Event::TwoLandOnOneOnRed, "two-onto-one", "two pieces land on a third on red"),
            (Event::EdgeBounce(Right), "right-edge", "a piece bounces in the last column"),
            (Event::EdgeBounce(Down), "bottom-edge", "a piece bounces in the last row"),
            (Event::EdgeBounce(Left), "left-edge", "a piece bounces in column 1"),
            (Event::EdgeBounce(Up), "top-edge", "a piece bounces in row 1"),
        ] {
            self.add(3, (name, &format!("{happening}, and the game ends later")), move |it| {
                it.history.as_ref().is_some_and(|history| history.events.contains(&event))
            });
        }
        self.add(1, ("long-calm", "ends after 100 turns on which no stack changes"), |it| {
            it.history.as_ref().is_some_and(|history| history.longest_unchanged >= 100)
        });
    }

    fn shapes(&mut self) {
        let shape = |it: &Candidate| {
            let game = &it.sample.game;
            (it.sample.answer() != NO_END).then(|| (game.board().size(), game.piece_count()))
        };
        for size in [*JUDGE_SIZES.start(), *JUDGE_SIZES.end()] {
            for count in [*JUDGE_PIECES.start(), *JUDGE_PIECES.end()] {
                let purpose = format!("ends, at the limits N = {size} and K = {count}");
                self.add(1, (&format!("n{size}-k{count}"), &purpose), move |it| {
                    shape(it) == Some((size, count))
                });
            }
        }
        for size in JUDGE_SIZES {
            self.add(1, (&format!("n{size}"), &format!("ends, with N = {size}")), move |it| {
                shape(it).is_some_and(|(n, _)| n == size)
            });
        }
        for count in JUDGE_PIECES {
            self.add(1, (&format!("k{count}"), &format!("ends, with K = {count}")), move |it| {
                shape(it).is_some_and(|(_, k)| k == count)
            });
        }
        for (colour, paint) in Colour::ALL.into_iter().zip(["white", "red", "blue"]) {
            self.add(1, (&format!("all-{paint}"), &format!("every cell is {paint}")), move |it| {
                let board = it.sample.game.board();
                board.count(colour) == board.size().pow(2)
                    && (colour == Colour::Blue || it.history.is_some())
            });
        }
        // Any slip in a long game moves its end, so these catch what nobody has thought of.
        self.add(12, ("long-game", "has all three colours and ends on turn 50 to 998"), |it| {
            let has = |&colour: &Colour| it.sample.game.board().count(colour) >= 3;
            (50..999).contains(&it.sample.answer()) && Colour::ALL.iter().all(has)
        });
    }
}
