//! Numbers for people to read, and users' text made harmless.

use std::borrow::Cow;
use std::fmt::Display;

use bytesize::ByteSize;
use thousands::Separable;

/// A whole number with thousands separators: `39,020,520`.
pub(crate) fn grouped(number: impl Display) -> String {
    number.separate_with_commas()
}

/// Reads a count as people type it: `1000000`, `1_000_000`, `1,000,000` or `1e6`.
pub(crate) fn parse_count(text: &str) -> Option<u64> {
    let plain = text.replace(['_', ','], "");
    let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(exponent.parse().ok()?)?)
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
