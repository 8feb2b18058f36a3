//! Telling a piece, sound or damaged, from a sentence that starts with numbers.

use super::line::Line;
use super::token::{Kind, Token};

const DIRECTIONS: [&str; 18] = [
    "right",
    "left",
    "up",
    "down",
    "r",
    "l",
    "u",
    "d",
    "오른쪽",
    "왼쪽",
    "위",
    "위쪽",
    "아래",
    "아래쪽",
    "우",
    "좌",
    "상",
    "하",
];

/// How a game's lines have been written so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Habit {
    /// More than white space parts the numbers.
    punctuated: bool,
    /// Some piece ran straight into words.
    worded: bool,
}

impl Habit {
    pub(super) const PLAIN: Self = Self { punctuated: false, worded: false };

    /// The habit once this line is part of the game.
    pub(super) fn after(self, line: &Line<'_>, is_piece: bool) -> Self {
        Self {
            punctuated: is_punctuated(line).unwrap_or(self.punctuated),
            worded: self.worded || is_piece && prose(line) > 0,
        }
    }

    /// Whether the line runs into prose, and parts its numbers as the game does not.
    pub(super) fn rules_out(self, line: &Line<'_>) -> bool {
        prose(line) > 0 && is_punctuated(line) == Some(!self.punctuated)
    }

    /// Whether the line runs into prose, as no piece before it did.
    pub(super) fn doubts(self, line: &Line<'_>) -> bool {
        prose(line) > 0 && !self.worded
    }

    /// Whether a line after the game's last piece looks like one more, even a damaged one.
    pub(super) fn sees_piece(self, line: &Line<'_>) -> bool {
        let is_small = |token: &Token<'_>| matches!(token.kind, Kind::Number(-1..=99));
        let content = line.content();
        if content.len() == 3
            && content.iter().filter(|token| is_small(token)).count() == 2
            && content.iter().any(|token| token.is_mistyped_number() && token.text.len() <= 2)
        {
            return true;
        }
        if self.rules_out(line) || self.doubts(line) && prose(line) > 1 {
            return false;
        }
        let numbers = line.numbers();
        match (numbers, line.note()) {
            // The legend of the colours.
            (_, [_, ..]) if numbers.iter().map(|token| token.text).eq(["0", "1", "2"]) => false,
            ([_, _, direction] | [_, _, direction, _], _) => {
                numbers.iter().all(is_small) && direction.number() < Some(10) && !line.is_like_row()
            }
            ([_, _], [arrow]) if arrow.is_one_of("→←↑↓") => true,
            ([_, _], [word, ..]) if is_direction(word) => prose(line) == 0,
            _ => false,
        }
    }
}

/// Whether the line is a piece of the game that this header would start.
pub(super) fn is_piece_under(header: &Line<'_>, line: &Line<'_>) -> bool {
    let is_up_to = |token: &Token<'_>, limit| token.number() > Some(0) && token.number() <= limit;
    let size = header.numbers()[0].number();
    header.style.commented == line.style.commented
        && header.label().last().is_none_or(|last| last.is_one_of(":："))
        && !line.style.labelled
        && prose(header) + prose(line) == 0
        && matches!(line.numbers(), [row, column, direction]
            if is_up_to(row, size) && is_up_to(column, size) && is_up_to(direction, Some(4)))
}

/// How many words follow the numbers with no mark between. A direction's name alone is no prose.
fn prose(line: &Line<'_>) -> usize {
    match line.note().iter().take_while(|token| !token.is_mark()).count() {
        1 if is_direction(&line.note()[0]) => 0,
        words => words,
    }
}

fn is_direction(token: &Token<'_>) -> bool {
    DIRECTIONS.iter().any(|name| name.eq_ignore_ascii_case(token.text))
}

fn is_punctuated(line: &Line<'_>) -> Option<bool> {
    let [first, second, ..] = line.numbers() else { return None };
    Some(line.text[first.span().end..second.span().start].contains([',', ';', '|', '，', '、']))
}
