//! Numbers for people to read, and users' text made harmless.

use std::borrow::Cow;
use std::fmt::Display;

use bytesize::ByteSize;
use thousands::Separable;

/// A whole number with thousands separators: `39,020,520`.
pub(crate) fn grouped(number: impl Display) -> String {
    number.separate_with_commas()
}

/// Reads a count as people type it: `1500000`, `1_500_000`, `1,500,000` or `1.5e6`.
pub(crate) fn parse_count(text: &str) -> Option<u64> {
    // Any other comma may be meant as a decimal mark, or as a list.
    if !text.split(',').skip(1).all(|digits| digits.len() == 3 && digits.parse::<u16>().is_ok()) {
        return None;
    }
    let plain = text.replace(['_', ','], "");
    let (number, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(decimals.len() as u32)?;
    format!("{whole}{decimals}").parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(zeros)?)
}

/// A count with its noun: `1 game`, `3,000 games`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The text on one line, with all that could steer a terminal written as an escape.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, |character| character.escape_default().collect())
}

/// One line of JSON with the same meaning, and nothing in it that could steer a terminal.
#[cfg(feature = "cli")]
pub(crate) fn printable_json(json: &str) -> Cow<'_, str> {
    escaped(json, |character| format!("\\u{:04x}", u32::from(character)))
}

fn escaped(text: &str, escape: fn(char) -> String) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { escape(c) } else { c.into() }).collect()
}

/// Whether some bytes of this text did not decode, so that what they stood for is unknown.
pub(crate) fn is_undecoded(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// The text as a CSV cell that a spreadsheet will not run as a formula.
pub(crate) fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text
    }
}

/// A number of bytes: `48.0 MiB`, `1.7 GiB`.
pub(crate) fn memory_size(bytes: u64) -> String {
    ByteSize(bytes).display().iec().to_string()
}

#[test]
fn a_count_is_read_only_if_it_is_surely_one_whole_number() {
    for text in ["1500000", "1_500_000", "1,500,000", "15e5", "1.5e6", "1.50E6"] {
        assert_eq!(parse_count(text), Some(1_500_000), "{text}");
    }
    for text in ["", "1,5", "1,5e6", "10,20", "1.000", "1.55e1", "1e20", "-1", "1e-1"] {
        assert_eq!(parse_count(text), None, "{text}");
    }
}
