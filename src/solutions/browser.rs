//! What the page in `web/` needs beyond the public API, as JSON: the command's own words for a
//! verdict, recordings for the player, findings about a log, and errors with their kinds.

use std::fmt::Display;
use std::io::Read;

use serde::Serialize;
use serde_json::{Value, json};

use crate::engine::check::Certificates;
use crate::formats::text::printable;
use crate::solutions::misreading::Misreading;
pub use crate::solutions::trace::Trace;
use crate::solutions::trace::{Comparison, Format, LOGGING_LINES, Log, LoopFacts, Turns, explain};
use crate::{
    Certificate, Game, ParseCertificateError, Place, ReadError, Row, Rules, Verdict, formats,
};

/// An error in English, with the value of the enum `type_name` that it was worded from. The page
/// words that value in Korean.
pub fn message(type_name: &str, error: &(impl Display + Serialize)) -> Value {
    json!({ "english": error.to_string(), "type": type_name, "value": error })
}

/// A reading error as a [`message`], with its hint, and with its line in three parts of which the
/// second is at fault.
pub fn read_error_message(error: &ReadError) -> Value {
    let excerpt = error.excerpt().map(|(text, span)| {
        [&text[..span.start], &text[span.clone()], &text[span.end..]]
            .map(|part| printable(&part.replace('\t', " ")).into_owned())
    });
    json!({
        "english": error.to_string(),
        "type": "Cause",
        "value": error.cause(),
        "line": error.line(),
        "isUndecoded": error.is_undecoded(),
        "excerpt": excerpt,
        "hint": error.hint().map(|hint| message("Hint", &hint)),
    })
}

/// For each language, a line of code that logs a state.
pub fn logging_lines() -> Value {
    json!(LOGGING_LINES.map(|(language, _, line)| [language, line]))
}

/// What a program with each known misreading prints for a game, in each form that it takes.
pub fn misread_answers(game: &Game, rules: Rules) -> Value {
    let answers = |known: &Misreading| {
        let answers = Vec::from_iter(known.forms.iter().map(|form| form.answer(game, rules)));
        json!({ "name": known.name, "mistake": known.mistake, "answers": answers })
    };
    Misreading::harmful(rules).map(answers).collect()
}

/// The methods that can fail give a [`message`].
impl Trace<'_> {
    /// The words of `prove`, and the facts behind them.
    pub fn explanation(&self) -> Value {
        let facts = LoopFacts::new(self.game, self.rules, &self.verdict);
        json!({
            "headline": explain::headline(self.verdict.outcome()),
            "reasons": explain::reasons(&self.verdict, facts.as_ref()),
            "cycle": facts.and_then(|facts| self.cycle(&facts)),
        })
    }

    /// What the player plays: the turns from the first to the last that are given, or else those
    /// that settle the game.
    pub fn recording(&self, turns: Option<(u64, u64)>) -> Result<Value, Value> {
        let turns = turns.map(|(first, last)| Turns { first, last: Some(last) });
        let selection = self.select(Format::Html, turns);
        let selection = selection.map_err(|error| message("WindowError", &error))?;
        Ok(json!(self.record(&selection.windows)))
    }

    /// What `trace --compare` finds in a program's log.
    pub fn comparison(&self, log: &str) -> Result<Value, Value> {
        let log = Log::parse(log, self.game, self.rules);
        let log = log.map_err(|error| message("LogError", &error))?;
        let comparison = Comparison::new(self, &log);
        Ok(json!({
            "departures": comparison.departures(),
            "finding": comparison.finding(),
            "omitsStays": comparison.omits_stays,
            "oddLines": log.odd_lines,
        }))
    }

    /// Whether all of a log is right. This is far quicker than finding where one is wrong.
    pub fn agrees_with(&self, log: &str) -> bool {
        let is_right =
            |log: Log| log.odd_lines.is_empty() && !Comparison::new(self, &log).differs();
        Log::parse(log, self.game, self.rules).is_ok_and(is_right)
    }
}

/// Appends the line that `batch` writes for a game, or for its error.
pub fn push_csv_row(
    csv: &mut Vec<u8>,
    place: &Place,
    rules: Rules,
    result: Result<(&Game, &Verdict), &ReadError>,
) {
    let row = match result {
        Ok((game, verdict)) => Row::decided(place, rules, game, verdict.into()),
        Err(error) => Row::failed(place, rules, None, error.to_string()),
    };
    row.push_csv(csv);
}

/// The text of a file as the reader sees it: unpacked, decoded, and cut after `limit` bytes.
pub fn decoded_text(bytes: &[u8], encoding: &str, limit: u64) -> std::io::Result<String> {
    let encoding = formats::encoding_named(encoding).map_err(std::io::Error::other)?;
    let mut text = Vec::new();
    formats::decoded(bytes, Some(encoding))?.take(limit).read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The certificates of a text as `verify` reads them, each with the line that it starts on.
pub fn certificates(
    text: &str,
) -> impl Iterator<Item = std::io::Result<(u64, Result<Certificate, ParseCertificateError>)>> {
    Certificates::new(text.as_bytes())
}

/// What a certificate claims, in the words of `verify` and as numbers.
pub fn claims(certificate: &Certificate) -> Value {
    json!({
        "game": certificate.game(),
        "rules": certificate.rules(),
        "claim": explain::claim(certificate),
        "endTurn": certificate.0.end_turn.map(|turn| turn.to_string()),
        "tail": certificate.0.tail.map(|turn| turn.to_string()),
        "period": certificate.0.period.map(|turns| turns.to_string()),
    })
}
