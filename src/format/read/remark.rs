//! Expected answers in notes: `-> 7`, `정답: 7`, or a heading over the number.

use super::token::{Kind, Token};
use crate::game::Rules;

/// How far a number is believed to be the expected answer. The greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// It is what a wrong program printed, or holds under one rule set only.
    None,
    /// `Answer 2` may also be a heading.
    Guess,
    Output,
    Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Remark {
    Answer(i64, Trust),
    /// It says what a number on the next line is.
    Heading(Trust),
}

const WRONG: [&str; 12] =
    ["wrong", "wa", "got", "actual", "my", "mine", "your", "내", "제", "나의", "실제", "오답"];
const ANSWER: [&str; 12] = [
    "answer",
    "ans",
    "expected",
    "expect",
    "correct",
    "답",
    "답은",
    "정답",
    "정답은",
    "기댓값",
    "答案",
    "答え",
];
const OUTPUT: [&str; 9] =
    ["output", "out", "result", "출력", "출력값", "예제출력", "결과", "输出", "出力"];
const TURNS: [&str; 3] = ["turn", "turns", "턴"];

fn is_in(words: &[&str], token: &Token<'_>) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(token.text))
}

fn trust_in(token: &Token<'_>) -> Option<Trust> {
    [(&WRONG[..], Trust::None), (&ANSWER, Trust::Answer), (&OUTPUT, Trust::Output)]
        .into_iter()
        .find_map(|(words, trust)| is_in(words, token).then_some(trust))
}

pub(super) fn is_problem_number(value: i64) -> bool {
    u16::try_from(value).is_ok_and(|value| Rules::try_from(value).is_ok())
}

/// What a note says about the answer, if anything.
pub(super) fn remark(note: &[Token<'_>]) -> Option<Remark> {
    let mut label = None;
    for (index, token) in note.iter().enumerate() {
        let (before, after) = (&note[..index], &note[index + 1..]);
        let Some(value) = token.number() else {
            if label != Some(Trust::None) {
                label = trust_in(token).map(|new| stronger(label, new)).or(label);
            }
            continue;
        };
        let stands_alone = after.first().is_none_or(|next| next.is_mark() || is_in(&TURNS, next));
        let follows = |marks| before.last().is_some_and(|last| last.is_one_of(marks));
        let follows_label =
            before.last().is_some_and(|last| trust_in(last).is_some() || last.text == "is");
        let ends_phrase = after.first().is_none_or(|next| trust_in(next).is_some());
        match label {
            // After a label, a problem's number says whose answer it is.
            _ if is_problem_number(value) => {
                let says_answer = note.iter().any(|token| trust_in(token).is_some());
                return says_answer.then_some(Remark::Heading(Trust::None));
            }
            Some(Trust::None) if after.iter().any(|next| next.kind == Kind::Word) => label = None,
            Some(Trust::None) if follows(":：=") => return None,
            Some(Trust::None) => {}
            Some(trust) if follows(":：=>→⇒") && (stands_alone || ends_phrase) => {
                return Some(Remark::Answer(value, trust));
            }
            Some(trust)
                if follows_label && ends_phrase && (trust == Trust::Answer || value == -1) =>
            {
                return Some(Remark::Answer(value, Trust::Guess));
            }
            None if stands_alone && is_arrow(before) => {
                return Some(Remark::Answer(value, Trust::Output));
            }
            _ => {}
        }
    }
    label.map(Remark::Heading)
}

/// `Expected output` is an answer, and `wrong answer` none.
fn stronger(label: Option<Trust>, new: Trust) -> Trust {
    if new == Trust::None { new } else { label.map_or(new, |old| old.max(new)) }
}

fn is_arrow(marks: &[Token<'_>]) -> bool {
    marks.iter().all(Token::is_mark)
        && match marks {
            [.., shaft, head] if head.is_one_of(">") => shaft.is_one_of("-="),
            [.., head] if head.is_one_of("→⇒➡") => true,
            [only] => only.is_one_of("="),
            _ => false,
        }
}
