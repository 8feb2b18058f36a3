//! Expected answers in notes. A note gives one only if all of it fits one of a few patterns.

use super::line::{Line, rules_numbered};
use super::token::{Token, TokenKind, word_kind};
use crate::engine::game::Rules;
use crate::formats::text::is_undecoded;
use Term::{Arrow, Case, Label, Mark, Number, Problem, Undecoded, Word, Wrong};

const WORDS: [(Term, &str); 4] = [
    (
        Label(Trust::Answer),
        "answer ans expected expect correct 답 답은 답이 정답 정답은 정답이 기댓값 答案 答え",
    ),
    (Label(Trust::Output), "output out result 출력 출력값 예제출력 결과 输出 出力"),
    (Wrong, "wrong wa got actual my mine your 내 제 나의 실제 오답"),
    (Case, "case"),
];
const FILLERS: &str =
    "the is sample copy turn turns boj 백준 예제 복사 입니다 이다 이에요 예요 임 턴";
/// What Korean joins to a number that ends a sentence, outermost first.
const ENDINGS: [&str; 6] = ["입니다", "이다", "이에요", "예요", "임", "턴"];
const COLON: Term = Mark(':');

/// What a word, number or mark of a note means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Term {
    Number(i64),
    /// A problem's number, which names a rule set.
    Problem(Rules),
    Label(Trust),
    /// A word that speaks of a wrong program's output.
    Wrong,
    Case,
    /// Any other word.
    Word,
    Undecoded,
    Arrow,
    Mark(char),
}

/// How far a number is believed to be the expected answer. The greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// It stands under words whose bytes did not decode.
    Unknown,
    /// It is what a wrong program printed.
    Wrong,
    /// It stands under a sentence that speaks of an answer or an output.
    Unclear,
    /// `Answer 2` may also be a heading.
    Likely,
    Output,
    Answer,
}

/// What a note says about the answer.
pub(super) enum Remark {
    /// It is a number and no more, apart from marks before it and a comment after it.
    Number(i64),
    /// It is `-> 7`, which follows its game.
    Arrow(i64),
    /// It is `answer: 7`, which may also stand above its game.
    Labelled(i64, Trust),
    /// It is `Case #1: 7`, with the index of its game.
    Numbered { index: i64, answer: i64 },
    /// It says what a number on a later line is.
    Heading(Trust),
    /// It may give an answer, in bytes that did not decode.
    Undecoded,
}

/// What a note says, and the rule set that it says so of, if it names one.
pub(super) fn remark(line: &Line, note: &[Token]) -> Option<(Remark, Option<Rules>)> {
    let mut terms = terms_of(line, note);
    if let Some(at) = terms.iter().position(|&term| term == Undecoded) {
        let has_digit = note.iter().any(|token| line.text_of(token).contains(char::is_numeric));
        let may_answer = has_digit && !terms[..at].contains(&Word);
        return Some((
            if may_answer { Remark::Undecoded } else { Remark::Heading(Trust::Unknown) },
            None,
        ));
    }
    if let [Mark('#'), Number(index), Number(answer)] = terms[..terms.len().min(3)]
        && note[0].end == note[1].start
        && terms.get(3).is_none_or(opens_comment)
    {
        return Some((Remark::Numbered { index, answer }, None));
    }
    let rules = take_rules(&mut terms);
    let marks = terms.iter().take_while(|term| matches!(term, Mark(mark) if *mark != '=')).count();
    Some((match_terms(&terms[marks..])?, rules))
}

/// Takes out the problem's number of `17837 answer: 5` or `answer: 5 (17837)`.
fn take_rules(terms: &mut Vec<Term>) -> Option<Rules> {
    let (at, rules) = terms.iter().enumerate().find_map(|(at, term)| match term {
        Problem(rules) => Some((at, *rules)),
        _ => None,
    })?;
    if terms[..at].ends_with(&[Mark('(')]) && terms[at + 1..].starts_with(&[Mark(')')]) {
        terms.drain(at - 1..=at + 1);
    } else if !terms[..at].iter().any(|term| matches!(term, Number(_))) {
        terms.remove(at);
    }
    Some(rules)
}

fn opens_comment(term: &Term) -> bool {
    matches!(term, Wrong | Mark('(' | '/' | '#' | '<' | '←'))
}

fn match_terms(terms: &[Term]) -> Option<Remark> {
    // A comment may follow the number, as in `answer: 7 (got 5)`.
    let cut =
        terms.windows(2).position(|pair| matches!(pair[0], Number(_)) && opens_comment(&pair[1]));
    let (claim, comment) = terms.split_at(cut.map_or(terms.len(), |number| number + 1));
    let is_disowned = terms.iter().any(|term| matches!(term, Problem(_)))
        || comment.contains(&Wrong) && !comment.iter().any(|term| matches!(term, Number(_)));
    let has_label = claim.iter().any(|term| matches!(term, Label(_) | Wrong));
    let trust = if claim.contains(&Label(Trust::Answer)) { Trust::Answer } else { Trust::Output };
    // A label may have several words, like `expected output`.
    let labels = claim.iter().take_while(|term| matches!(term, Label(_))).count();
    let mut rest: Vec<Term> =
        claim[labels..].iter().copied().filter(|&term| term != Mark('#')).collect();
    while rest.pop_if(|term| matches!(term, Arrow | Mark(')' | '>' | '/'))).is_some() {}

    Some(match (labels > 0, &rest[..]) {
        (false, &[Case, Number(index), COLON, Number(answer)]) => {
            Remark::Numbered { index, answer }
        }
        _ if is_disowned => return has_label.then_some(Remark::Heading(Trust::Wrong)),
        (false, &[Arrow | Mark('='), Number(answer)]) => Remark::Arrow(answer),
        (false, &[Number(number)]) => match *comment {
            [Mark('('), Label(trust), Mark(')')] => Remark::Labelled(number, trust),
            _ => Remark::Number(number),
        },
        (true, &[COLON | Arrow, Number(answer)] | &[COLON, Arrow, Number(answer)])
        | (true, &[Number(_), COLON, Number(answer)]) => Remark::Labelled(answer, trust),
        (true, &[Number(answer)]) if trust == Trust::Answer || answer == -1 => {
            Remark::Labelled(answer, Trust::Likely)
        }
        (true, [] | [COLON] | [Number(_)] | [Number(_), COLON]) => Remark::Heading(trust),
        // A note that has its own number after a colon is no heading.
        (_, [.., COLON, Number(_)]) => return None,
        _ if !has_label => return None,
        _ if claim.contains(&Wrong) && !claim.contains(&Word) => Remark::Heading(Trust::Wrong),
        _ => Remark::Heading(Trust::Unclear),
    })
}

fn terms_of(line: &Line, note: &[Token]) -> Vec<Term> {
    let mut terms = Vec::new();
    for token in note {
        let text = line.text_of(token);
        let stem = ENDINGS.iter().fold(text, |text, end| text.strip_suffix(end).unwrap_or(text));
        let is_in = |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(text));
        let problem = text.trim_end_matches('번').parse().ok().and_then(rules_numbered);
        let kind = if stem.is_empty() || stem == text { token.kind } else { word_kind(stem) };
        let term = problem.map(Problem).unwrap_or(match kind {
            TokenKind::Number(value) => Number(value),
            TokenKind::Word if is_undecoded(text) => Undecoded,
            TokenKind::Word if is_in(FILLERS) => continue,
            TokenKind::Word => {
                WORDS.iter().find(|(_, words)| is_in(words)).map_or(Word, |found| found.0)
            }
            TokenKind::Mark('>') if matches!(terms.last(), Some(Mark('-' | '='))) => {
                while terms.pop_if(|term| matches!(term, Mark('-' | '='))).is_some() {}
                Arrow
            }
            TokenKind::Mark('→' | '⇒' | '➡') => Arrow,
            TokenKind::Mark('：') => COLON,
            TokenKind::Mark('[') => Mark('('),
            TokenKind::Mark(']') => Mark(')'),
            TokenKind::Mark('*' | '_' | '.' | '!' | '。') => continue,
            TokenKind::Mark(mark) => Mark(mark),
        });
        terms.push(term);
    }
    terms
}
