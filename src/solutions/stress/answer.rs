//! Finds the answer in what a program printed.

use std::collections::BTreeSet;

/// What a program prints besides its answer, which is enough for a judge to reject it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clutter {
    Lines,
    Words,
    /// Characters that a terminal does not show. The escape stands for its whole code.
    Unseen(BTreeSet<char>),
}

/// The last word, if it is an integer. The judge compares text, so `+7` and `07` are not 7.
pub(super) fn find(output: &str) -> Option<(i64, Option<Clutter>)> {
    let unseen: BTreeSet<char> = output.chars().filter(|&it| is_unseen(it)).collect();
    let seen = anstream::adapter::strip_str(output).to_string().replace(is_unseen, "");
    let text = seen.trim_ascii();
    let word = text.split_ascii_whitespace().next_back()?;
    let answer = word.parse().ok().filter(|number: &i64| number.to_string() == word)?;
    let clutter = if text.contains('\n') {
        Some(Clutter::Lines)
    } else if text != word {
        Some(Clutter::Words)
    } else {
        (!unseen.is_empty()).then_some(Clutter::Unseen(unseen))
    };
    Some((answer, clutter))
}

/// Whether a terminal hides or misshows a character.
pub(crate) fn is_unseen(character: char) -> bool {
    let is_plain = character.is_ascii_graphic() || character.is_ascii_whitespace();
    !is_plain && character.escape_debug().len() > 1 || character == char::REPLACEMENT_CHARACTER
}

#[test]
fn an_answer_is_one_plain_integer() {
    assert_eq!(["7", "-1\r\n", " 7 \n\n"].map(find), [7, -1, 7].map(|it| Some((it, None))));
    for output in ["", "+7", "07", "7.0", "7 turns", "99999999999999999999"] {
        assert_eq!(find(output), None, "{output:?}");
    }
}
