//! Numbers and phrases for captions and tables.

/// A number that is not negative, to so many decimals. A half rounds up, as people round it, even
/// if its nearest float lies just below.
pub(super) fn fixed(number: f64, decimals: usize) -> String {
    let scale = 10_f64.powi(decimals as i32);
    format!("{:.decimals$}", (number * scale * (1.0 + 4.0 * f64::EPSILON)).round() / scale)
}

/// The decimal place of the first digit of a share written in percent.
pub(super) fn first_decimal(share: f64) -> usize {
    (-(100.0 * share).log10()).ceil().clamp(0.0, 16.0) as usize
}

/// The phrases that are not empty, with a separator between them.
pub(super) fn joined(phrases: &[&str], separator: &str) -> String {
    Vec::from_iter(phrases.iter().copied().filter(|phrase| !phrase.is_empty())).join(separator)
}

/// The sentences that apply, as one paragraph.
pub(super) fn sentences<const N: usize>(all: [(bool, &str); N]) -> String {
    joined(&all.map(|(applies, sentence)| if applies { sentence } else { "" }), " ")
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[test]
fn halves_round_up() {
    let rounded = [6.25, 18.75, 0.15, 100.0 * (29.0 / 2000.0)].map(|half| fixed(half, 1));
    assert_eq!(rounded, ["6.3", "18.8", "0.2", "1.5"]);
}
