//! A verdict in plain words.

use crate::decide::{Group, Outcome, Verdict};
use crate::format::text::{counted, grouped};
use crate::game::JUDGE_TURN_LIMIT;

/// The outcome, in one phrase.
pub(super) fn headline(outcome: Outcome) -> String {
    match outcome {
        Outcome::Ends { turn } => format!("ends on turn {turn}"),
        Outcome::Loops { tail, period } => {
            format!("loops for ever, with tail {tail} and period {period}")
        }
        Outcome::Undecided => "undecided".into(),
    }
}

/// The judge's answer and the reason for the outcome, a line each.
pub(super) fn reasons(verdict: &Verdict, max_turns: u64) -> Vec<String> {
    match verdict.outcome() {
        Outcome::Ends { turn: turn @ ..=JUDGE_TURN_LIMIT } => {
            vec![format!("The judge's answer is {turn}: on that turn a stack reaches four pieces.")]
        }
        Outcome::Ends { turn } => vec![format!(
            "The judge's answer is -1, which hides this later ending, {} past its limit of {JUDGE_TURN_LIMIT}.",
            counted(turn - JUDGE_TURN_LIMIT, "turn")
        )],
        Outcome::Loops { tail, period } => {
            let groups: Vec<Group> = verdict.groups().collect();
            let proved = format!(
                "The judge's answer is -1. Proved by turn {}:",
                verdict.proved_at().unwrap_or(0)
            );
            if groups.len() == 1 {
                return vec![format!("{proved} the state after that turn equals state {tail}.")];
            }
            let mut lines =
                vec![format!("{proved} from state {tail} on, these groups never meet.")];
            lines.extend(groups.iter().map(describe));
            lines.push(format!("They are all back together every {} turns.", grouped(period)));
            lines
        }
        Outcome::Undecided => vec![format!(
            "No ending or proof was found by turn {max_turns}; a larger --max-turns looks further."
        )],
    }
}

fn describe(group: &Group) -> String {
    let numbers: Vec<String> = group.pieces().map(|number| number.to_string()).collect();
    let period = counted(group.period(), "turn");
    match &numbers[..] {
        [alone] => format!("  piece {alone} repeats every {period}"),
        several => format!("  pieces {} repeat every {period}", several.join(", ")),
    }
}
