//! A verdict in plain words.

use super::facts::{ApartBy, LoopFacts, Track};
use crate::engine::check::Certificate;
use crate::engine::decide::{Outcome, Verdict};
use crate::engine::game::JUDGE_TURN_LIMIT;
use crate::formats::text::counted;

/// The outcome, in one phrase.
pub(crate) fn headline(outcome: Outcome) -> String {
    match outcome {
        Outcome::Ends { turn } => format!("ends on turn {turn}"),
        Outcome::Loops { tail, period } => {
            format!("loops for ever, with tail {tail} and period {period}")
        }
        Outcome::Undecided => "undecided".into(),
    }
}

/// The judge's answer and the reason for the outcome, a line each. A loop comes with its `facts`.
/// An undecided game has no lines.
pub(crate) fn reasons(verdict: &Verdict, facts: Option<&LoopFacts>) -> Vec<String> {
    match (verdict.outcome(), facts) {
        (Outcome::Ends { turn: turn @ ..=JUDGE_TURN_LIMIT }, _) => {
            vec![format!("The judge's answer is {turn}: on that turn a stack reaches four pieces.")]
        }
        (Outcome::Ends { turn }, _) => vec![format!(
            "The judge's answer is -1, which hides this later ending, {} past its limit of {JUDGE_TURN_LIMIT}.",
            counted(turn - JUDGE_TURN_LIMIT, "turn")
        )],
        (Outcome::Loops { tail, period }, Some(facts)) => {
            let proved = format!(
                "The judge's answer is -1. Proved by turn {}:",
                verdict.proved_at().unwrap_or(0)
            );
            let mut lines = Vec::new();
            if facts.tracks.len() == 1 {
                lines.push(format!("{proved} the state after that turn equals state {tail}."));
            } else {
                lines.push(format!("{proved} from state {tail} on, these groups never meet."));
                lines.extend(facts.tracks.iter().map(|track| describe(track, facts)));
                lines
                    .push(format!("They are all back together every {}.", counted(period, "turn")));
            }
            lines.extend(facts.sentences());
            lines
        }
        _ => Vec::new(),
    }
}

/// What a certificate says, in one phrase.
pub(crate) fn claim(Certificate(claims): &Certificate) -> String {
    let ends = claims.end_turn.map(|turn| Outcome::Ends { turn });
    let loops =
        claims.tail.zip(claims.period).map(|(tail, period)| Outcome::Loops { tail, period });
    let outcome = ends.or(loops).unwrap_or(Outcome::Undecided);
    format!("under {} the game {}", claims.rules, headline(outcome))
}

fn describe(track: &Track, facts: &LoopFacts) -> String {
    let numbers: Vec<String> = track.group.pieces().map(|number| number.to_string()).collect();
    let period = counted(track.group.period(), "turn");
    let stands_out = facts.apart_by() == Some(ApartBy::Timing) && facts.is_private(track);
    let cells = if stands_out { ", on cells that no other group uses" } else { "" };
    match &numbers[..] {
        [alone] => format!("  piece {alone} repeats every {period}{cells}"),
        several => format!("  pieces {} repeat every {period}{cells}", several.join(", ")),
    }
}
