//! A comparison in words.

use super::Comparison;
use super::blame::Blame;
use super::log::Pace;
use crate::engine::game::JUDGE_TURN_LIMIT;
use crate::formats::text::{counted, grouped};
use crate::solutions::trace::step::Step;
use crate::solutions::trace::text::{BOLD, TextStyle};

impl Comparison<'_> {
    /// What was found. If the program is `known_to_fail`, a log that agrees narrows down where.
    pub(crate) fn text(&self, style: TextStyle, known_to_fail: bool) -> String {
        let departures = self.numbering.departures();
        let mut text: String =
            departures.iter().map(|words| format!("The log seems to {words}.\n")).collect();
        if !departures.is_empty() {
            text += "It is read that way, and all below is counted as in the input.\n\n";
        }
        if self.pace == Pace::EachMove {
            text += "The log has a state for each move, and each is compared.\n";
        } else if self.omits_stays {
            text += "The log seems to have no line for a piece that stays where it is, and is read that way.\n\
                     To see whether those moves are right too, log the state after every move.\n";
        }
        text + &match self.differs().then(|| self.blame()) {
            None => self.agreement(style, known_to_fail),
            Some(Blame::MissedEnd) => self.missed_end(style),
            Some(Blame::Move(moment)) => self.difference(style, Some(moment)),
            Some(Blame::Unknown) => self.difference(style, None),
        }
    }

    /// The turn that the text gives as the first difference, if there is one.
    pub(crate) fn first_wrong_turn(&self) -> Option<usize> {
        if !self.differs() {
            return self.wrong_answer().map(|_| self.next_turn());
        }
        let moment = match self.blame() {
            Blame::MissedEnd => self.end()?,
            Blame::Move(_) | Blame::Unknown => self.lines[self.agreed].0,
        };
        Some(self.turn(moment))
    }

    /// The turn of the first move after the log, or the game's last turn if the log reaches it.
    fn next_turn(&self) -> usize {
        let moment = self.lines.last().map_or(0, |&(due, _)| due) + 1;
        self.turn(moment.min(self.end().unwrap_or(usize::MAX)))
    }

    fn agreement(&self, style: TextStyle, known_to_fail: bool) -> String {
        let (last, end) = (self.last_agreed_turn(), self.end().map(|end| self.turn(end)));
        let (reach, next) = (grouped(last), self.next_turn());
        let headline = match self.wrong_answer() {
            Some((printed, right)) => format!(
                "The log has the right states as far as turn {reach}, but the answer is {right}, not {printed}."
            ),
            None => format!("The log agrees with the game as far as turn {reach}."),
        };
        let text = format!("{}\n{}.\n", style.paint(BOLD, &headline), self.trace.headline());
        let is_complete = last as u64 >= JUDGE_TURN_LIMIT || end.is_some_and(|end| end <= last + 1);
        let whose = match self.answer {
            _ if known_to_fail || self.wrong_answer().is_some() => "So the program's",
            Some(answer) if self.trace.outcome().judge_answer().is_some() => {
                return text + &format!("The log has the right answer too, {answer}.\n");
            }
            _ if is_complete => return text,
            _ => "If the program stopped there, its",
        };
        // A program may stop logging long before it stops playing.
        let may_play_on = |answer: i64| !is_complete && (answer < 0 || answer > next as i64);
        let later = if self.answer.is_some_and(may_play_on) { " or later" } else { "" };
        format!(
            "{text}{whose} mistake is in turn {}{later}, or in how it sees the end or counts turns.\n{}",
            grouped(next),
            self.turn_text(style, next, None)
        )
    }

    fn missed_end(&self, style: TextStyle) -> String {
        let end = self.end().expect("the log goes past it");
        let (turn, piece) = (self.turn(end), self.mover(end - 1) + 1);
        let headline = format!(
            "First difference: turn {}. The move of piece {piece} ends the game, but the log goes on.",
            grouped(turn)
        );
        format!(
            "{}\n{}\nThe rule: the game ends the moment a stack holds four or more, \
             even in the middle of a turn.\n",
            style.paint(BOLD, &headline),
            self.turn_text(style, turn, Some(piece))
        )
    }

    fn difference(&self, style: TextStyle, culprit: Option<usize>) -> String {
        let (due, ref entry) = self.lines[self.agreed];
        let (turn, count) = (self.turn(due), self.trace.game.piece_count());
        let mut text =
            style.paint(BOLD, &format!("First difference: turn {}.", grouped(turn))) + "\n";
        if entry.pieces.len() != count {
            let listed = counted(entry.pieces.len(), "piece");
            text += &format!("The log lists {listed} of {count} there.\n");
        }
        if turn == 0 {
            text += "That is before any move, so look at how the program reads its input.\n";
        } else if let Some(moment) = culprit {
            text += &self.wrong_move_text(style, moment);
        } else {
            if self.last_agreed_turn() + 1 < turn {
                let gap = grouped(self.last_agreed_turn() + 1);
                text += &format!("The log lacks turn {gap}, so the mistake may be that early.\n");
            }
            if let Some(missing) = self.numbering.missing() {
                text += &format!("The log has no {missing}, which may have gone wrong earlier.\n");
            }
            text += &self.turn_text(style, turn, None);
            text += "\nNo move is named, since the log does not single one out.\n";
            if self.pace != Pace::EachMove && entry.pieces.len() == count {
                text += "To see which it is, log the state after every move.\n";
            }
        }
        text + &self.both_states()
    }

    /// The true state beside the logged one, with a mark on each piece that differs.
    fn both_states(&self) -> String {
        let (due, ref entry) = self.lines[self.agreed];
        let moment = self.end().map_or(due, |end| end.min(due));
        let (truth, turn) = (&self.truth[moment], grouped(self.turn(due)));
        let mut text = match self.pace {
            Pace::EachMove if due > 0 => {
                format!("\nAfter the move of piece {} in turn {turn}", self.mover(moment - 1) + 1)
            }
            _ => format!("\nAfter turn {turn}"),
        };
        text += if truth.is_over() { ", which ends the game\n" } else { "\n" };
        text += &format!("{:12}{:33} the log has\n", "", "should be");
        for (index, &placement) in truth.pieces().iter().enumerate() {
            let right: Vec<i64> = self.numbering.numbers(placement).collect();
            let logged = if entry.pieces.len() == truth.pieces().len() {
                Some(&entry.pieces[index])
            } else {
                entry.pieces.iter().find(|&logged| *logged == right)
            };
            let mark = if logged == Some(&right) { ' ' } else { '>' };
            let logged = logged.map_or("no such piece".into(), |it| self.numbering.describe(it));
            let right = self.numbering.describe(&right);
            text += &format!("{mark} piece {:<3} {right:33} {logged}\n", index + 1);
        }
        text
    }

    fn wrong_move_text(&self, style: TextStyle, moment: usize) -> String {
        let (turn, mover) = (self.turn(moment + 1), self.mover(moment));
        let step = &self.steps(turn)[mover];
        let mut text = format!(
            "{}\nThe first wrong move is that of piece {} in turn {}. The rule that applies is `{}`:\n",
            self.turn_text(style, turn, Some(step.piece)),
            step.piece,
            grouped(turn),
            step.rule.name()
        );
        text.extend(step.rule_sentences().map(|sentence| format!("  {sentence}\n")));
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

    /// The turn whose move leads to this moment.
    fn turn(&self, moment: usize) -> usize {
        moment.div_ceil(self.trace.game.piece_count())
    }

    fn last_agreed_turn(&self) -> usize {
        self.lines[..self.agreed].last().map_or(0, |&(due, _)| self.turn(due))
    }
}
