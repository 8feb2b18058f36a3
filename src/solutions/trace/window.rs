//! Chooses the turns that a trace shows.

use super::{Trace, Window};
use crate::engine::decide::Outcome;
use crate::engine::game::JUDGE_TURN_LIMIT;
use crate::formats::text::grouped;

/// Like `1 to 50 and 1,021 to 1,170`.
pub(crate) fn in_words(windows: &[Window]) -> String {
    let span =
        |window: &Window| format!("{} to {}", grouped(window.start()), grouped(window.end()));
    windows.iter().map(span).collect::<Vec<_>>().join(" and ")
}

/// What a trace is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Json,
    Html,
    /// The code of the state after each turn.
    Codes,
}

impl Format {
    /// How many turns are shown when no last turn is asked for. A page never holds more.
    pub(crate) fn usual_turns(self) -> u64 {
        match self {
            Self::Text => 200,
            Self::Json | Self::Codes => JUDGE_TURN_LIMIT,
            Self::Html => 2000,
        }
    }
}

/// The turns that a user asks for. Turn 0 has no moves, and the state after it is the start.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    pub(crate) first: u64,
    pub(crate) last: Option<u64>,
}

/// The turns to show.
pub(crate) struct Selection {
    /// In order, and never empty.
    pub(crate) windows: Vec<Window>,
    /// Whether turns are left out that were asked for, or that lead up to the end or the proof.
    pub(crate) is_partial: bool,
}

/// Why a window cannot be shown.
#[derive(Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("the game ends on turn {}, so it has no turn {}", grouped(end), grouped(first))]
    AfterEnd { end: u64, first: u64 },
    #[error("the game is undecided, so there is no jumping to turn {}", grouped(.0))]
    Undecided(u64),
    #[error(
        "the game ends on turn {}, so there is no state after turn {}",
        grouped(end),
        grouped(first)
    )]
    NoState { end: u64, first: u64 },
    #[error("turns count from 1")]
    TurnZero,
}

impl Trace<'_> {
    /// The turns that were asked for, as far as the game and the format allow, or else the usual ones.
    pub(crate) fn select(
        &self,
        format: Format,
        asked: Option<Turns>,
    ) -> Result<Selection, WindowError> {
        let windows = match (asked, format) {
            (_, Format::Codes) => return self.select_states(asked),
            (Some(Turns { last: Some(0), .. }), _) => return Err(WindowError::TurnZero),
            (Some(Turns { first, last }), _) => {
                // The state before turn 1 is always shown.
                let first = first.max(1);
                let usual_last = first.saturating_add(format.usual_turns() - 1);
                let last = last.filter(|&last| format != Format::Html || last < usual_last);
                vec![self.clip(first..=last.unwrap_or(usual_last))?]
            }
            // JSON is for comparing with a solution's own play, so it has no gaps.
            (None, Format::Json) => vec![self.clip(1..=format.usual_turns())?],
            (None, _) => self.highlights(format.usual_turns()),
        };
        let shown = *windows[windows.len() - 1].end();
        let wanted = asked.and_then(|turns| turns.last).or(self.verdict.proved_at());
        let stops_short = self.outcome() != Outcome::Ends { turn: shown }
            && wanted.is_none_or(|wanted| wanted > shown);
        Ok(Selection { is_partial: windows.len() > 1 || stops_short, windows })
    }

    /// The turns after which there is a state to show. The turn that ends the game leaves none.
    fn select_states(&self, asked: Option<Turns>) -> Result<Selection, WindowError> {
        let Turns { first, last } = asked.unwrap_or(Turns { first: 1, last: None });
        let latest = match self.outcome() {
            Outcome::Ends { turn: end } if first >= end => {
                return Err(WindowError::NoState { end, first });
            }
            Outcome::Ends { turn: end } => end - 1,
            Outcome::Undecided if first > 1 => return Err(WindowError::Undecided(first)),
            _ => u64::MAX,
        };
        let usual_last = first.saturating_add(Format::Codes.usual_turns() - 1);
        let shown = last.unwrap_or(usual_last).min(latest);
        Ok(Selection { windows: vec![first..=shown], is_partial: last.is_none() && shown < latest })
    }

    /// The part of `window` that the game reaches.
    pub(super) fn clip(&self, window: Window) -> Result<Window, WindowError> {
        let (first, last) = window.into_inner();
        match self.outcome() {
            Outcome::Ends { turn: end } if first > end => Err(WindowError::AfterEnd { end, first }),
            Outcome::Ends { turn: end } => Ok(first..=last.min(end)),
            Outcome::Undecided if first > 1 => Err(WindowError::Undecided(first)),
            _ => Ok(first..=last),
        }
    }

    /// The turns that settle the game. If they are more than `most`, the opening and then the
    /// end, or the place where the cycle starts.
    pub(super) fn highlights(&self, most: u64) -> Vec<Window> {
        let last = self.verdict.proved_at().unwrap_or(most);
        let opening = most / 4;
        let before_last_part = last.saturating_sub(most - opening);
        let skip_to = match self.tail() {
            Some(tail) => before_last_part.min(tail.saturating_sub(most / 10)),
            None => before_last_part,
        };
        if skip_to <= opening {
            vec![1..=last.min(most)]
        } else {
            vec![1..=opening, skip_to + 1..=last.min(skip_to + most - opening)]
        }
    }
}
