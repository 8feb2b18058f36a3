//! A game move by move, as text, JSON Lines, codes or a page that plays it,
//! or beside a program's log.

mod compare;
pub(crate) mod explain;
mod facts;
mod logging;
#[cfg(feature = "cli")]
mod page;
mod recording;
mod step;
#[cfg(test)]
mod tests;
mod text;
mod window;

use crate::engine::decide::{Group, Outcome, Verdict, decide};
use crate::engine::game::{Game, JUDGE_TURN_LIMIT, PieceSet, Position, Rules};
use crate::formats::text::{counted, grouped};
pub(crate) use compare::{
    Comparison, Evidence, Landing, Log, LogError, Placement, Play, Situation, Slip, Square, Veer,
    neighbour,
};
pub(crate) use facts::{ApartBy, LoopFacts};
pub(crate) use logging::LOGGING_LINES;
use step::Step;
pub(crate) use text::{TextStyle, WhenToDraw, is_text_line};
pub(crate) use window::{Format, Selection, Turns, in_words};

/// Turns to show, both ends included.
type Window = std::ops::RangeInclusive<u64>;

/// A decided game, ready to be replayed from any turn.
pub struct Trace<'a> {
    /// The game.
    pub game: &'a Game,
    /// The rule set.
    pub rules: Rules,
    /// What became of the game.
    pub verdict: Verdict,
}

impl<'a> Trace<'a> {
    pub(crate) fn new(game: &'a Game, rules: Rules) -> Self {
        Self { game, rules, verdict: decide(game, rules) }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        self.verdict.outcome()
    }

    /// The position after a turn that the game outlasts. In a loop this takes no longer than the
    /// proof did, since each group is played alone and for less than its period.
    fn position_after(&self, turn: u64) -> Position<'a> {
        let played = |mut position: Position<'a>, turns: u64| {
            let ended = (0..turns).any(|_| position.play_turn().is_break());
            assert!(!ended, "the window was clipped to the game");
            position
        };
        let (board, start) = (self.game.board(), Position::start(self.game, self.rules));
        let Some(tail) = self.tail().filter(|&tail| turn > tail) else {
            return played(start, turn);
        };
        let at_tail = played(start, tail);
        let mut placements: Vec<_> = self.indices().map(|index| at_tail.placement(index)).collect();
        for group in self.verdict.groups() {
            let alone = Position::new(board, self.rules, group.members, |index| placements[index]);
            let alone = played(alone, (turn - tail) % group.period);
            group.members.iter().for_each(|index| placements[index] = alone.placement(index));
        }
        Position::new(board, self.rules, PieceSet::all(placements.len()), |index| placements[index])
    }

    fn indices(&self) -> std::ops::Range<usize> {
        0..self.game.piece_count()
    }

    fn tail(&self) -> Option<u64> {
        if let Outcome::Loops { tail, .. } = self.outcome() { Some(tail) } else { None }
    }

    /// The moves of a clipped window.
    fn replay(&self, window: &Window) -> Replay<'a> {
        let position = self.position_after(window.start() - 1);
        let next = Some((*window.start(), 0));
        Replay { game: self.game, position, next, last_turn: *window.end() }
    }

    /// A JSON object for each move of the window, a line each.
    pub(crate) fn json_lines(&self, index: u64, window: &Window) -> impl Iterator<Item = String> {
        self.replay(window).map(move |step| step.json(index) + "\n")
    }

    /// The game that goes on after each turn of a window, all of which it outlasts.
    pub(crate) fn later_games(&self, window: &Window) -> impl Iterator<Item = Game> {
        let (first, mut position) = (*window.start(), self.position_after(*window.start()));
        window.clone().map_while(move |turn| {
            if turn > first {
                position.play_turn().continue_value()?;
            }
            Game::from_state(self.game.board().clone(), position.state()).ok()
        })
    }

    /// The outcome in a sentence.
    fn headline(&self) -> String {
        match self.outcome() {
            Outcome::Ends { turn: turn @ ..=JUDGE_TURN_LIMIT } => {
                format!("Ends on turn {}", grouped(turn))
            }
            Outcome::Ends { turn } => {
                format!("Ends on turn {}, which the judge calls -1", grouped(turn))
            }
            Outcome::Loops { tail, period } => {
                format!("Loops every {} after a tail of {}", counted(period, "turn"), grouped(tail))
            }
            Outcome::Undecided => "Undecided".into(),
        }
    }

    /// What the state after this turn means for the proof of a loop.
    fn milestone(&self, turn: u64) -> Option<String> {
        let Outcome::Loops { tail, period } = self.outcome() else { return None };
        let elapsed = turn.checked_sub(tail)?;
        let then =
            if tail == 0 { "at the start".into() } else { format!("after turn {}", grouped(tail)) };
        if elapsed == 0 {
            return Some(format!(
                "The cycle starts here: this state comes again every {}.",
                counted(period, "turn")
            ));
        } else if u128::from(elapsed).is_multiple_of(period) {
            return Some(format!("Every piece is back as it was {then}."));
        }
        let back: Vec<String> = (self.groups())
            .filter(|(_, group)| group.period == elapsed)
            .map(|(letter, _)| letter.into())
            .collect();
        let proof = if self.verdict.proved_at() == Some(turn) {
            " Each group has now come back, and no two ever meet, so the game never ends."
        } else {
            ""
        };
        match &back[..] {
            [] => None,
            [one] => Some(format!("Group {one} is back as it was {then}.{proof}")),
            many => {
                Some(format!("Groups {} are back as they were {then}.{proof}", many.join(", ")))
            }
        }
    }

    /// The groups of a loop, with the letters that name them.
    fn groups(&self) -> impl Iterator<Item = (char, Group)> {
        ('A'..).zip(self.verdict.groups())
    }
}

/// Moves in order, with the position after the latest.
struct Replay<'a> {
    game: &'a Game,
    position: Position<'a>,
    /// The turn and the index of the piece to move.
    next: Option<(u64, usize)>,
    last_turn: u64,
}

impl Iterator for Replay<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (turn, mover) = self.next?;
        let step = Step::play(&mut self.position, self.game.board(), turn, mover);
        self.next = match mover + 1 {
            _ if step.ends => None,
            next if next < self.game.piece_count() => Some((turn, next)),
            _ => (turn < self.last_turn).then(|| (turn + 1, 0)),
        };
        Some(step)
    }
}
