//! A comparison in words.

use super::log::Entry;
use super::turn::stack;
use super::{Comparison, Finding};
use crate::format::text::grouped;
use crate::game::{Board, JUDGE_TURN_LIMIT};
use crate::trace::step::{Step, direction_name, listed};
use crate::trace::text::{BOLD, TextStyle};

impl Comparison<'_> {
    /// What was found. If the program is `known_to_fail`, a log that agrees narrows down where.
    pub(crate) fn text(&self, style: TextStyle, known_to_fail: bool) -> String {
        let departures = self.numbering.departures();
        let mut text: String =
            departures.iter().map(|words| format!("The log seems to {words}.\n")).collect();
        if !departures.is_empty() {
            text += "It is read that way, and all below is counted as in the input.\n\n";
        }
        text + &match self.finding {
            Finding::Agrees => self.agreement(style, known_to_fail),
            Finding::Differs(turn, entry) => self.difference(style, turn, entry),
            Finding::MissesEnd(turn) => {
                let last = self.steps(turn).pop().expect("a turn has moves");
                let headline = format!(
                    "First difference: turn {}, piece {}. The game ends there, but the log goes on.",
                    grouped(turn),
                    last.piece
                );
                format!(
                    "{}\n{}\nThe rule: the game ends the moment a stack holds four or more, \
                     even in the middle of a turn.\n",
                    style.paint(BOLD, &headline),
                    self.turn_text(style, turn, Some(last.piece))
                )
            }
        }
    }

    fn agreement(&self, style: TextStyle, known_to_fail: bool) -> String {
        let (last, end) = (self.agreed, self.end_turn());
        let headline = format!("The log agrees with the game as far as turn {}.", grouped(last));
        let mut text = format!("{}\n{}.\n", style.paint(BOLD, &headline), self.trace.headline());
        let is_complete = last as u64 >= JUDGE_TURN_LIMIT || end.is_some_and(|end| end <= last + 1);
        if known_to_fail || !is_complete {
            let next = end.map_or(last + 1, |end| end.min(last + 1));
            text += &format!(
                "{} mistake is in turn {}, or in how it sees the end or counts turns.\n{}",
                if known_to_fail {
                    "So the program's"
                } else {
                    "If the program stopped there, its"
                },
                grouped(next),
                self.turn_text(style, next, None)
            );
        }
        text
    }

    fn difference(&self, style: TextStyle, turn: usize, entry: &Entry) -> String {
        let ends = self.end_turn() == Some(turn);
        let places = if ends { self.after(turn).0 } else { self.states[turn].clone() };
        let differing = self.numbering.differing(entry, &places);
        let (number, first) = (grouped(turn), differing[0] + 1);
        let mut text =
            style.paint(BOLD, &format!("First difference: turn {number}, piece {first}.")) + "\n";
        if turn == 0 {
            text += "That is before any move, so look at how the program reads its input.\n";
        } else {
            if self.agreed + 1 < turn {
                let gap = grouped(self.agreed + 1);
                text += &format!("The log lacks turn {gap}, so the mistake may be that early.\n");
            }
            if let Some(missing) = self.numbering.missing() {
                text += &format!("The log has no {missing}, which may have gone wrong earlier.\n");
            }
            text += &self.wrong_move_text(style, turn, entry);
        }

        let ending = if ends { ", which ends the game" } else { "" };
        text += &format!("\nAfter turn {number}{ending}\n");
        let row =
            |piece: &str, right: &str, logged: &str| format!("  {piece:9} {right:33} {logged}\n");
        text += &row("", "should be", "the log has");
        for index in differing {
            let right: Vec<i64> = self.numbering.numbers(places[index]).collect();
            let [right, logged] =
                [&right, &entry.pieces[index]].map(|it| self.numbering.describe(it));
            text += &row(&format!("piece {}", index + 1), &right, &logged);
        }
        text
    }

    fn wrong_move_text(&self, style: TextStyle, turn: usize, entry: &Entry) -> String {
        let wrong = self.wrong_move(turn, entry);
        let step = &self.steps(turn)[wrong.mover];
        let mut text = format!(
            "{}\nThe likeliest wrong move is that of piece {}. The rule that applies is `{}`:\n",
            self.turn_text(style, turn, Some(step.piece)),
            step.piece,
            step.rule.name()
        );
        text.extend(step.rule_sentences().map(|sentence| format!("  {sentence}\n")));
        if let Some(result) = wrong.result {
            let describe = |(row, column), direction, stack| {
                format!(
                    "on ({row},{column}), facing {}, in stack {stack}",
                    direction_name(direction)
                )
            };
            let place = result[wrong.mover];
            let pieces = listed(stack(&result, place.cell).iter().map(|index| index + 1));
            let right = describe(step.to, step.direction, listed(&step.stack));
            let made = describe(Board::coordinates(place.cell), place.heading.direction(), pieces);
            if made != right {
                text += &format!("It should then be {right}.\nThe log is as if it were {made}.\n");
            }
        }
        text
    }

    /// The board before a turn, and the turn's moves, with a mark on that of one piece.
    fn turn_text(&self, style: TextStyle, turn: usize, marked: Option<usize>) -> String {
        let (number, before) = (grouped(turn), self.trace.position_after(turn as u64 - 1));
        let board = style.board(self.trace.game.board(), &before);
        let mut text = format!("\nBefore turn {number}\n{board}\nTurn {number} should go\n");
        for step in self.steps(turn) {
            let mark = if marked == Some(step.piece) { ">" } else { " " };
            text += &style.step(&step).replacen(' ', mark, 1);
        }
        text
    }

    fn steps(&self, turn: usize) -> Vec<Step> {
        self.trace.replay(&(turn as u64..=turn as u64)).collect()
    }
}
