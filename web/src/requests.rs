//! What the page can ask. `page/library.js` has the types of the replies.

use std::collections::HashMap;
use std::io::Cursor;

use serde::Deserialize;
use serde_json::{Value, json};
use stackloop::internal::{self, Trace};
use stackloop::{Decider, Game, GameEntry, GameReader, Outcome, Rows, Rules, Verdict};

use crate::layout::Layout;
use crate::problem::{Problem, notice_message, refusal_message};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// The text of a file.
    Decode { encoding: String, limit: u64 },
    /// The first games of a text, or their errors, with the answers that the text expects.
    Read { name: String, limit: usize },
    /// The code of one game of a text, counted from 0.
    Pick { index: usize },
    /// The layout of a game.
    Draw { game: Game },
    /// The text and the code of a drawn game.
    Write { layout: Layout },
    /// The outcomes of all games of a text, and the CSV of them.
    Tabulate { name: String },
    /// A game's outcome in words, and its certificate.
    Explain { game: Game, rules: Rules },
    /// The moves of some turns, or else those that settle the game.
    Record { game: Game, rules: Rules, first: Option<String>, last: Option<String> },
    /// How to write a log, in each language.
    Logging,
    /// Where a log first differs from the game.
    Compare { game: Game, rules: Rules },
    /// The index of the first candidate that all of a log agrees with.
    Identify { candidates: Vec<(Game, Rules)> },
    /// What programs with the known misreadings print. Only the page's build asks this.
    Misread { game: Game, rules: Rules },
    /// Whether the first certificates of a text are true.
    Verify { limit: usize },
}

/// The verdicts of the game that was last asked about, since several requests need each.
#[derive(Default)]
pub struct VerdictCache(HashMap<(Game, Rules), Verdict>);

impl VerdictCache {
    fn decided<'a>(&mut self, game: &'a Game, rules: Rules) -> Trace<'a> {
        self.0.retain(|(known, _), _| known == game);
        let entry = self.0.entry((game.clone(), rules));
        Trace { game, rules, verdict: *entry.or_insert_with(|| stackloop::decide(game, rules)) }
    }
}

/// The `body` is the text or the file that a request is about. An error is a message with its kind.
pub fn answer(
    request: Request,
    body: &[u8],
    verdicts: &mut VerdictCache,
    progress: &dyn Fn(usize),
) -> Result<Value, Value> {
    let reader = |name: &str| GameReader::new(name, Cursor::new(body.to_vec()));
    let text = || String::from_utf8_lossy(body);
    match request {
        Request::Decode { encoding, limit } => internal::decoded_text(body, &encoding, limit)
            .map(Value::from)
            .map_err(|error| Problem::DamagedFile.message(&error)),
        Request::Read { name, limit } => {
            let [under_17780, under_17837] =
                Rules::BOTH.map(|rules| reader(&name).answers_under(rules));
            Ok(under_17780.zip(under_17837).take(limit).map(entry).collect())
        }
        Request::Pick { index } => {
            Ok(json!(reader("").nth(index).and_then(|entry| entry.game.ok())))
        }
        Request::Draw { game } => Ok(json!(Layout::of(&game))),
        Request::Write { layout } => {
            let game = layout.game().map_err(|error| internal::message("GameError", &error))?;
            Ok(json!({ "text": game.to_string(), "game": game }))
        }
        Request::Tabulate { name } => Ok(table(reader(&name), progress)),
        Request::Explain { game, rules } => {
            let decided = verdicts.decided(&game, rules);
            let certificate = decided.verdict.certificate(&game, rules);
            Ok(json!({
                "outcome": outcome(decided.verdict.outcome()),
                "explanation": decided.explanation(),
                "certificate": certificate.map(|certificate| certificate.to_string()),
            }))
        }
        Request::Record { game, rules, first, last } => {
            let [first, last] = [first, last].map(|turn| turn?.parse().ok());
            verdicts.decided(&game, rules).recording(first.zip(last))
        }
        Request::Logging => Ok(internal::logging_lines()),
        Request::Compare { game, rules } => verdicts.decided(&game, rules).comparison(&text()),
        Request::Identify { candidates } => {
            let log = text();
            let fits = |&(ref game, rules): &(Game, Rules)| {
                // Agreement does not depend on the verdict, so no time is spent on one.
                let verdict = Decider::new().max_turns(1).decide(game, rules);
                Trace { game, rules, verdict }.agrees_with(&log)
            };
            Ok(json!(candidates.iter().position(fits)))
        }
        Request::Misread { game, rules } => Ok(internal::misread_answers(&game, rules)),
        Request::Verify { limit } => Ok(verifications(&text(), limit, progress)),
    }
}

/// One game of a text, as it is read under each rule set. Only the expected answer can differ.
fn entry((GameEntry { place, game, .. }, other): (GameEntry, GameEntry)) -> Value {
    // Given the expected answer itself, the check tells only of answers that could not be read.
    let unread_answers = place.check_answer(place.expected.unwrap_or_default());
    let notices = place.warnings.iter().cloned().chain(unread_answers);
    let expected = [place.expected, other.place.expected].map(|answer| Some(answer?.to_string()));
    json!({
        "game": game.as_ref().ok(),
        "error": game.as_ref().err().map(internal::read_error_message),
        "expected": expected,
        "warnings": Vec::from_iter(notices.map(|notice| notice_message(&notice))),
    })
}

fn verifications(text: &str, limit: usize, progress: &dyn Fn(usize)) -> Value {
    let mut all = Vec::new();
    for read in internal::certificates(text).take(limit) {
        all.push(match read {
            Err(error) => json!({ "refusal": Problem::NotCertificate.message(&error) }),
            Ok((line, Err(error))) => {
                json!({ "line": line, "refusal": Problem::NotCertificate.message(&error) })
            }
            Ok((line, Ok(certificate))) => {
                let mut claims = internal::claims(&certificate);
                claims["line"] = line.into();
                claims["refusal"] = json!(certificate.verify().err().as_ref().map(refusal_message));
                claims
            }
        });
        progress(all.len());
    }
    all.into()
}

fn table(reader: GameReader, progress: &dyn Fn(usize)) -> Value {
    let (mut csv, mut rows) = (Vec::from(Rows::CSV_HEADER), Vec::new());
    for GameEntry { place, game, .. } in reader {
        let outcomes = Rules::BOTH.map(|rules| {
            let result = game.as_ref().map(|game| (game, stackloop::decide(game, rules)));
            let result = result.as_ref().map(|(game, verdict)| (*game, verdict)).map_err(|it| *it);
            internal::push_csv_row(&mut csv, &place, rules, result);
            result.ok().map(|(_, verdict)| outcome(verdict.outcome()))
        });
        rows.push(outcomes);
        progress(rows.len());
    }
    json!({ "rows": rows, "csv": String::from_utf8_lossy(&csv) })
}

/// A period can be past 2^53, so numbers are strings.
fn outcome(outcome: Outcome) -> Value {
    let answer = outcome.judge_answer().map(|answer| answer.to_string());
    match outcome {
        Outcome::Ends { turn } => json!({ "answer": answer, "endTurn": turn.to_string() }),
        Outcome::Loops { tail, period } => {
            json!({ "answer": answer, "tail": tail.to_string(), "period": period.to_string() })
        }
        Outcome::Undecided => json!({ "answer": answer }),
    }
}
