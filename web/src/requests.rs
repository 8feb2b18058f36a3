//! What the page can ask. `page/library.js` has the types of the replies.

use std::collections::HashMap;
use std::io::Cursor;

use serde::Deserialize;
use serde_json::{Value, json};
use stackloop::internal::{self, Decided};
use stackloop::{Game, GameEntry, GameReader, Outcome, Rows, Rules, Verdict};

use crate::layout::Layout;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// The text of a file.
    Decode { encoding: Option<String>, limit: u64 },
    /// The first games of a text, or their errors, with the answers expected under these rules.
    Read { name: String, rules: Rules, limit: usize },
    /// The outcomes of all games of a text, and the CSV of them.
    Tabulate { name: String, rules: Rules },
    /// The text and the code of a drawn game.
    Write { layout: Layout },
    /// A game's outcome in words, and its certificate.
    Explain { game: Game, rules: Rules },
    /// The moves from a turn on, or else those that settle the game.
    Record { game: Game, rules: Rules, first: Option<String> },
    /// How to write a log, in each language.
    Logging,
    /// Where a log first differs from the game.
    Compare { game: Game, rules: Rules },
    /// Whether the first certificates of a text are true.
    Verify { limit: usize },
}

/// The verdicts of the game that was last asked about, since several requests need each.
#[derive(Default)]
pub struct Verdicts(HashMap<(Game, Rules), Verdict>);

impl Verdicts {
    fn decided<'a>(&mut self, game: &'a Game, rules: Rules) -> Decided<'a> {
        self.0.retain(|(known, _), _| known == game);
        let entry = self.0.entry((game.clone(), rules));
        Decided { game, rules, verdict: *entry.or_insert_with(|| stackloop::decide(game, rules)) }
    }
}

/// The `body` is the text or the file that a request is about.
pub fn answer(
    request: Request,
    body: &[u8],
    verdicts: &mut Verdicts,
    progress: &dyn Fn(usize),
) -> Result<Value, String> {
    let reader =
        |name: &str, rules| GameReader::new(name, Cursor::new(body.to_vec())).answers_under(rules);
    match request {
        Request::Decode { encoding, limit } => {
            internal::decoded_text(body, encoding.as_deref(), limit).map(Value::from)
        }
        Request::Read { name, rules, limit } => {
            Ok(reader(&name, rules).take(limit).map(entry).collect())
        }
        Request::Tabulate { name, rules } => Ok(table(reader(&name, rules), progress)),
        Request::Write { layout } => {
            let game = layout.game().map_err(|error| error.to_string())?;
            Ok(json!({ "text": game.to_string(), "game": game }))
        }
        Request::Explain { game, rules } => {
            let decided = verdicts.decided(&game, rules);
            let certificate = decided.verdict.certificate(&game, rules);
            Ok(json!({
                "layout": Layout::of(&game),
                "outcome": outcome(decided.verdict.outcome()),
                "explanation": decided.explanation(),
                "certificate": certificate.map(|certificate| certificate.to_string()),
            }))
        }
        Request::Record { game, rules, first } => {
            let first = first.map(|turn| turn.parse::<u64>()).transpose();
            verdicts.decided(&game, rules).recording(first.map_err(|error| error.to_string())?)
        }
        Request::Logging => Ok(internal::logging_lines()),
        Request::Compare { game, rules } => {
            verdicts.decided(&game, rules).comparison(&String::from_utf8_lossy(body))
        }
        Request::Verify { limit } => {
            let text = String::from_utf8_lossy(body);
            let checks = internal::verifications(&text).take(limit).zip(1..);
            Ok(checks.inspect(|&(_, done)| progress(done)).map(|(check, _)| check).collect())
        }
    }
}

fn entry(GameEntry { place, game, .. }: GameEntry) -> Value {
    // Given the expected answer itself, the check tells only of answers that could not be read.
    let unread_answers = place.check_answer(place.expected.unwrap_or_default());
    let notices = place.warnings.iter().cloned().chain(unread_answers);
    json!({
        "game": game.as_ref().ok(),
        "error": game.as_ref().err().map(internal::read_error_details),
        "expected": place.expected.map(|answer| answer.to_string()),
        "warnings": Vec::from_iter(notices.map(|notice| notice.to_string())),
    })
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
