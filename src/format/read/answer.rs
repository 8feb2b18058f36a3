//! Expected answers in notes. A note gives one only if all of it fits one of a few patterns.

use super::line::Line;
use super::token::{Kind, Token, word_kind};
use crate::game::Rules;

/// A pattern has `N` for a number, `P` for a problem's number, `?` for a word that is not below,
/// and these letters for the words that are.
const WORDS: [(&str, &str); 5] = [
    ("A", "answer ans expected expect correct 답 답은 답이 정답 정답은 정답이 기댓값 答案 答え"),
    ("O", "output out result 출력 출력값 예제출력 결과 输出 出力"),
    ("W", "wrong wa got actual my mine your 내 제 나의 실제 오답"),
    ("C", "case"),
    ("", "the is sample copy turn turns 예제 복사 입니다 이다 이에요 예요 임 턴"),
];
/// What Korean joins to a number that ends a sentence, outermost first.
const ENDINGS: [&str; 6] = ["입니다", "이다", "이에요", "예요", "임", "턴"];

/// How far a number is believed to be the expected answer. The greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// It is what a wrong program printed, or it holds under one rule set only.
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
}

pub(super) fn is_problem_number(value: i64) -> bool {
    u16::try_from(value).is_ok_and(|value| Rules::try_from(value).is_ok())
}

pub(super) fn remark(line: &Line, note: &[Token]) -> Option<Remark> {
    let (whole, numbers) = pattern_of(line, note);
    let is_numbered =
        matches!(note, [hash, index, ..] if hash.is_one_of("#") && hash.end == index.start);
    // Marks may come first, and a comment may follow the number, as in `// answer: 7 (got 5)`.
    let pattern = whole.trim_start_matches(|c: char| !c.is_ascii_uppercase() && !"?→=".contains(c));
    let opens_comment = |at: usize| pattern[at..].starts_with(['(', '/', '#', '<', '←', 'W']);
    let cut = pattern.match_indices('N').map(|(at, _)| at + 1).find(|&at| opens_comment(at));
    let (pattern, comment) = pattern.split_at(cut.unwrap_or(pattern.len()));
    let is_wrong = whole.contains('P') || comment.contains('W') && !comment.contains('N');
    let trust = if pattern.contains('A') { Trust::Answer } else { Trust::Output };
    // From here on, `L` is a label of one word or several, like `expected output`.
    let rest = pattern.trim_start_matches(['A', 'O']);
    let label = if rest.len() < pattern.len() { "L" } else { "" };
    let form = label.to_owned() + rest.trim_end_matches([')', '>', '/', '→']);
    Some(match (&*form, &numbers[..pattern.matches('N').count()]) {
        ("CN:N" | "C#N:N", &[index, answer]) => Remark::Numbered { index, answer },
        ("NN", &[index, answer]) if is_numbered => Remark::Numbered { index, answer },
        _ if is_wrong && (form == "N" || !whole.contains(['A', 'O', 'W'])) => return None,
        _ if is_wrong => Remark::Heading(Trust::Wrong),
        ("→N" | "=N", &[answer]) => Remark::Arrow(answer),
        ("N", &[answer]) if comment == "(O)" => Remark::Labelled(answer, Trust::Output),
        ("N", &[answer]) if comment == "(A)" => Remark::Labelled(answer, Trust::Answer),
        ("N", &[number]) => Remark::Number(number),
        ("L:N" | "L→N" | "L:→N", &[answer]) => Remark::Labelled(answer, trust),
        ("LN:N" | "L#N:N" | "WNAN" | "W:NA:N", &[_, answer]) => Remark::Labelled(answer, trust),
        ("LN", &[answer]) if trust == Trust::Answer || answer == -1 => {
            Remark::Labelled(answer, Trust::Likely)
        }
        ("L" | "L:" | "LN" | "LN:" | "L#N" | "L#N:", _) => Remark::Heading(trust),
        // A note that has its own number after a colon is no heading.
        _ if pattern.ends_with(":N") || !pattern.contains(['A', 'O', 'W']) => return None,
        _ if pattern.contains('W') && !pattern.contains('?') => Remark::Heading(Trust::Wrong),
        _ => Remark::Heading(Trust::Unclear),
    })
}

/// The pattern of a note, and the value of each `N` in it.
fn pattern_of(line: &Line, note: &[Token]) -> (String, Vec<i64>) {
    let (mut pattern, mut numbers) = (String::new(), Vec::new());
    for token in note {
        let text = line.text_of(token);
        let stem = ENDINGS.iter().fold(text, |text, end| text.strip_suffix(end).unwrap_or(text));
        match if stem.is_empty() || stem == text { token.kind } else { word_kind(stem) } {
            Kind::Number(value) if is_problem_number(value) => pattern.push('P'),
            Kind::Number(value) => {
                pattern.push('N');
                numbers.push(value);
            }
            Kind::Word => {
                let lists =
                    |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(text));
                pattern +=
                    WORDS.iter().find(|(_, words)| lists(words)).map_or("?", |(sign, _)| sign);
            }
            Kind::Mark('>') if pattern.ends_with(['-', '=']) => {
                pattern = format!("{}→", pattern.trim_end_matches(['-', '=']));
            }
            Kind::Mark('⇒' | '➡') => pattern.push('→'),
            Kind::Mark('：') => pattern.push(':'),
            Kind::Mark('[') => pattern.push('('),
            Kind::Mark(']') => pattern.push(')'),
            Kind::Mark('*' | '_' | '.' | '!' | '。') => {}
            Kind::Mark(mark) => pattern.push(mark),
        }
    }
    (pattern, numbers)
}
