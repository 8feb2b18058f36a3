//! What the page in `web/` needs beyond the public API: the command's own words and replays.

use std::io::Read;

use serde_json::{Value, json};

use crate::engine::check::Certificates;
use crate::formats::text::printable;
use crate::solutions::misreading::Misreading;
use crate::solutions::trace::{
    Comparison, Format, LOGGING_LINES, Log, LoopFacts, TextStyle, Trace, Turns, WhenToDraw, explain,
};
use crate::{Game, Place, ReadError, Row, Rules, Verdict, formats};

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

/// A game with its verdict under one rule set.
pub struct Decided<'a> {
    /// The game.
    pub game: &'a Game,
    /// The rule set.
    pub rules: Rules,
    /// What became of the game.
    pub verdict: Verdict,
}

impl Decided<'_> {
    fn trace(&self) -> Trace<'_> {
        Trace::decided(self.game, self.rules, self.verdict)
    }

    /// The words of `prove`, and the facts behind them.
    pub fn explanation(&self) -> Value {
        let facts = LoopFacts::new(self.game, self.rules, &self.verdict);
        json!({
            "headline": explain::headline(self.verdict.outcome()),
            "reasons": explain::reasons(&self.verdict, facts.as_ref()),
            "cycle": facts.and_then(|facts| self.trace().cycle(&facts)),
        })
    }

    /// What the player plays: the turns from `first` on, or else those that settle the game.
    pub fn recording(&self, first: Option<u64>) -> Result<Value, String> {
        let (trace, turns) = (self.trace(), first.map(|first| Turns { first, last: None }));
        let selection = trace.select(Format::Html, turns).map_err(|error| error.to_string())?;
        Ok(json!(trace.record(&selection.windows)))
    }

    /// What `trace` says of a program's log.
    pub fn comparison(&self, log: &str) -> Result<Value, String> {
        let log = Log::parse(log, self.game, self.rules).map_err(|error| error.to_string())?;
        let trace = self.trace();
        let comparison = Comparison::new(&trace, &log);
        let style = TextStyle { boards: WhenToDraw::EachTurn, coloured: false };
        Ok(json!({
            "text": comparison.text(style, false),
            "wrongTurn": comparison.first_wrong_turn(),
            "isNumberedAsInput": comparison.is_numbered_as_input(),
            "oddLines": log.odd_lines,
        }))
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

/// An error with its hint, and its line in three pieces of which the second is at fault.
pub fn read_error_details(error: &ReadError) -> Value {
    let excerpt = error.excerpt().map(|(text, span)| {
        [&text[..span.start], &text[span.clone()], &text[span.end..]]
            .map(|piece| printable(&piece.replace('\t', " ")).into_owned())
    });
    json!({
        "message": error.to_string(),
        "line": error.line(),
        "excerpt": excerpt,
        "hint": error.hint().map(|hint| hint.to_string()),
    })
}

/// The start of a file as the reader sees it, up to `limit` bytes.
pub fn decoded_text(bytes: &[u8], encoding: Option<&str>, limit: u64) -> Result<String, String> {
    let encoding = encoding.map(formats::encoding_named).transpose();
    let mut text = Vec::new();
    formats::decoded(bytes, encoding.map_err(|error| error.to_string())?)
        .and_then(|decoded| decoded.take(limit).read_to_end(&mut text))
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// What `verify` says of each certificate in a text. Each is checked when its turn comes.
pub fn verifications(text: &str) -> impl Iterator<Item = Value> {
    Certificates::new(text.as_bytes()).map(|read| match read {
        Err(error) => json!({ "error": error.to_string() }),
        Ok((line, Err(error))) => json!({ "line": line, "error": error.to_string() }),
        Ok((line, Ok(certificate))) => json!({
            "line": line,
            "game": certificate.game(),
            "rules": certificate.rules(),
            "claim": explain::claim(&certificate),
            "endTurn": certificate.0.end_turn.map(|turn| turn.to_string()),
            "tail": certificate.0.tail.map(|turn| turn.to_string()),
            "period": certificate.0.period.map(|turns| turns.to_string()),
            "refusal": certificate.verify().err().map(|error| error.to_string()),
        }),
    })
}
