//! A comparison in words.

use std::fmt::{self, Display};

use super::Comparison;
use super::log::Pace;
use super::log_finding::{Agreement, Doubt, LogFinding, MoveId, PiecePair, WrongState};
use super::numbering::{Departure, LoggedDirection, LoggedPiece};
use crate::engine::game::Direction;
use crate::formats::text::grouped;
use crate::solutions::trace::step::Step;
use crate::solutions::trace::text::{BOLD, TextStyle};

impl Comparison<'_> {
    /// What was found. If the program is `known_to_fail`, a log that agrees narrows down where.
    pub(crate) fn text(&self, style: TextStyle, known_to_fail: bool) -> String {
        let departures = self.departures();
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
        text + &match self.finding() {
            LogFinding::Agrees(agreement) => self.agreement_text(style, agreement, known_to_fail),
            LogFinding::MissedEnd(ending) => self.missed_end_text(style, ending),
            LogFinding::Differs(difference) => self.difference_text(style, &difference),
        }
    }

    fn agreement_text(
        &self,
        style: TextStyle,
        agreement: Agreement,
        known_to_fail: bool,
    ) -> String {
        let Agreement { last_turn, next_turn, is_complete, may_play_on, answers } = agreement;
        let (reach, wrong_answer) = (grouped(last_turn), self.wrong_answer());
        let headline = match wrong_answer {
            Some((printed, right)) => format!(
                "The log has the right states as far as turn {reach}, but the answer is {right}, not {printed}."
            ),
            None => format!("The log agrees with the game as far as turn {reach}."),
        };
        let text = format!("{}\n{}.\n", style.paint(BOLD, &headline), self.trace.headline());
        let whose = match answers {
            _ if known_to_fail || wrong_answer.is_some() => "So the program's",
            Some((answer, _)) => {
                return text + &format!("The log has the right answer too, {answer}.\n");
            }
            None if is_complete => return text,
            None => "If the program stopped there, its",
        };
        let later = if may_play_on { " or later" } else { "" };
        format!(
            "{text}{whose} mistake is in turn {}{later}, or in how it sees the end or counts turns.\n{}",
            grouped(next_turn),
            self.turn_text(style, next_turn, None)
        )
    }

    fn missed_end_text(&self, style: TextStyle, MoveId { turn, piece }: MoveId) -> String {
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

    fn difference_text(&self, style: TextStyle, difference: &WrongState) -> String {
        let turn = difference.turn;
        let mut text =
            style.paint(BOLD, &format!("First difference: turn {}.", grouped(turn))) + "\n";
        for doubt in &difference.doubts {
            if let Doubt::NoMoveNamed = doubt {
                text += &(self.turn_text(style, turn, None) + "\n");
            }
            text += &format!("{doubt}\n");
        }
        if turn == 0 {
            text += "That is before any move, so look at how the program reads its input.\n";
        } else if let Some(wrong_move) = difference.wrong_move {
            text += &self.wrong_move_text(style, wrong_move);
        }
        text + &both_states(difference)
    }

    fn wrong_move_text(&self, style: TextStyle, MoveId { turn, piece }: MoveId) -> String {
        let step = &self.steps(turn)[piece - 1];
        let mut text = format!(
            "{}\nThe first wrong move is that of piece {piece} in turn {}. The rule that applies is `{}`:\n",
            self.turn_text(style, turn, Some(piece)),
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
}

/// The true state beside the logged one, with a mark on each piece that differs.
fn both_states(WrongState { turn, after_piece, is_over, pieces, .. }: &WrongState) -> String {
    let mut text = match after_piece {
        Some(piece) => format!("\nAfter the move of piece {piece} in turn {}", grouped(turn)),
        None => format!("\nAfter turn {}", grouped(turn)),
    };
    text += if *is_over { ", which ends the game\n" } else { "\n" };
    text += &format!("{:12}{:33} the log has\n", "", "should be");
    for (number, PiecePair { right, logged }) in (1..).zip(pieces) {
        let mark = if logged.as_ref() == Some(right) { ' ' } else { '>' };
        let logged = logged.as_ref().map_or("no such piece".into(), LoggedPiece::to_string);
        text += &format!("{mark} piece {number:<3} {:33} {logged}\n", right.to_string());
    }
    text
}

/// The name of the direction with this number in the input.
fn name_of(number: usize) -> &'static str {
    Direction::ALL[number - 1].name()
}

impl Display for LoggedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.cell.0, self.cell.1)?;
        match self.direction {
            Some(LoggedDirection::Known(number)) => write!(f, ", facing {}", name_of(number))?,
            Some(LoggedDirection::Unknown(number)) => write!(f, ", direction {number}")?,
            None => {}
        }
        self.height.map_or(Ok(()), |height| write!(f, ", height {height}"))
    }
}

/// The words go on from "The log seems to".
impl Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TurnsFromZero => "count turns from 0",
            Self::Early => "give each state the number of the turn or move that follows it",
            Self::CellsFromZero => "count rows and columns from 0",
            Self::ColumnFirst => "give the column before the row",
            Self::HeightsFromOne => "count heights from 1",
            Self::DirectionsFromZero => "count directions from 0",
            Self::Directions(known) => {
                let entry = |&(logged, number)| format!("{logged} is {}", name_of(number));
                let known = Vec::from_iter(known.iter().map(entry));
                return write!(f, "number its directions differently: {}", known.join(", "));
            }
        })
    }
}
