//! Expected answers in notes: `-> 7`, `정답: 7`, or a heading over the number.

use super::line::Line;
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
const ANSWER: [&str; 14] = [
    "answer",
    "ans",
    "expected",
    "expect",
    "correct",
    "답",
    "답은",
    "정답",
    "정답은",
    "답이",
    "정답이",
    "기댓값",
    "答案",
    "答え",
];
const OUTPUT: [&str; 9] =
    ["output", "out", "result", "출력", "출력값", "예제출력", "결과", "输出", "出力"];
const TURNS: [&str; 3] = ["turn", "turns", "턴"];
/// What Korean joins to a number that ends a sentence, outermost first.
const ENDINGS: [&str; 6] = ["입니다", "이다", "이에요", "예요", "임", "턴"];
const FILLERS: [&str; 4] = ["the", "is", "sample", "예제"];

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

/// Whether some word says what kind of number the note holds.
pub(super) fn has_label(note: &[Token<'_>]) -> bool {
    note.iter().any(|token| trust_in(token).is_some())
}

/// Whether the note is a label with no prose around it.
pub(super) fn is_only_label(note: &[Token<'_>]) -> bool {
    (essence(note).iter().filter(|token| token.kind == Kind::Word))
        .all(|word| trust_in(word).is_some() || is_in(&FILLERS, word) || is_in(&TURNS, word))
}

/// The case's number and the answer of `Case #1: 7` or `#1 7`.
pub(super) fn numbered_answer(line: &Line<'_>) -> Option<(u64, i64)> {
    let (case, answer) = match (&line.tokens[..], line.body()) {
        ([hash, case, answer], _)
            if hash.is_one_of("#") && hash.span().end == case.span().start =>
        {
            (case, answer)
        }
        (_, [word, .., case, colon, answer])
            if is_in(&["case"], word) && colon.is_one_of(":") && line.body().len() <= 5 =>
        {
            (case, answer)
        }
        _ => return None,
    };
    Some((case.number()?.try_into().ok()?, answer.number()?))
}

/// The note without emphasis and without the endings of its numbers.
fn essence<'a>(note: &[Token<'a>]) -> Vec<Token<'a>> {
    (note.iter().filter(|token| !token.is_one_of("*_") && !is_in(&ENDINGS, token)))
        .map(|token| token.without_endings(&ENDINGS))
        .collect()
}

/// What a note says about the answer, if anything.
pub(super) fn remark(note: &[Token<'_>]) -> Option<Remark> {
    let note = &essence(note)[..];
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
        let ends_phrase = after.iter().all(|next| next.is_one_of(".!。/"))
            || after.first().is_some_and(|next| trust_in(next).is_some());
        match label {
            // After a label, a problem's number says whose answer it is.
            _ if is_problem_number(value) => {
                return has_label(note).then_some(Remark::Heading(Trust::None));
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
            None if before.iter().all(Token::is_mark) && label_in_brackets(after).is_some() => {
                let trust = label_in_brackets(after).filter(|&trust| trust != Trust::None)?;
                return Some(Remark::Answer(value, trust));
            }
            None if stands_alone && is_arrow(before) => {
                return Some(Remark::Answer(value, Trust::Output));
            }
            _ => {}
        }
    }
    label.map(Remark::Heading)
}

/// The trust in a number that stands before `(정답)`.
fn label_in_brackets(after: &[Token<'_>]) -> Option<Trust> {
    let [open, words @ .., close] = after else { return None };
    if !open.is_one_of("([") || !close.is_one_of(")]") {
        return None;
    }
    words.iter().try_fold(None, |label, word| {
        let new = trust_in(word)?;
        Some(if label == Some(Trust::None) { label } else { Some(stronger(label, new)) })
    })?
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
