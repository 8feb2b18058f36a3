//! The JSON of any kind of census: one object or several, on a line each or indented.

use std::io::{BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::census::{Censuses, Claim, note_errors};
use super::error::Problem;
use super::source::{self, Contents};
use crate::formats::tally::Tally;
use crate::formats::text::{counted, printable};
use crate::jobs::census::Census;
use crate::report::table::{Detail, Origin, Table};

/// No more than this is held at once. It has room for four million different end turns.
const MAX_BYTES: u64 = 64 << 20;

/// What an object is, and for one of a set of boards, where its board was read.
#[derive(Deserialize)]
struct Opening {
    kind: Option<String>,
    starts: Option<IgnoredAny>,
    rules: Option<IgnoredAny>,
    complete: Option<bool>,
    source: Option<String>,
    index: Option<u64>,
}

/// `names_rules` says that the file opens like a census, so that it is not skipped if it is broken.
pub(super) fn read(
    name: &str,
    input: impl Read,
    names_rules: bool,
    table: &mut Table,
    all: &mut Censuses,
) -> Result<Contents, Problem> {
    let (mut input, mut starts, mut errors, mut objects) = (BufReader::new(input), 0_u64, 0, 0);
    loop {
        let mut limited = input.by_ref().take(MAX_BYTES);
        let next = Deserializer::from_reader(&mut limited).into_iter::<Box<RawValue>>().next();
        let Some(object) = next else { break };
        objects += 1;
        let refuse = |why: String| Problem::Census(format!("census {objects} {}", printable(&why)));
        let opened = object.and_then(|it| Ok((serde_json::from_str::<Opening>(it.get())?, it)));
        let (opening, object) = match opened {
            Ok((Opening { kind: Some(kind), .. }, _)) if kind == "error" => {
                errors += 1;
                continue;
            }
            Ok((opening, object)) if objects > 1 || opening.starts.and(opening.rules).is_some() => {
                (opening, object)
            }
            Err(_) if limited.limit() == 0 && names_rules => Err(refuse("is over 64 MiB".into()))?,
            Err(why) if objects > 1 || names_rules => {
                Err(refuse(format!("is broken JSON: {why}")))?
            }
            _ => {
                Err(Problem::NoResults("it is not JSON with the keys `starts` and `rules`".into()))?
            }
        };
        if opening.complete == Some(false) {
            return Err(Problem::Unfinished);
        }
        let census: Census = serde_json::from_slice(object.get().as_bytes())
            .map_err(|why| refuse(format!("cannot be used: {why}")))?;
        starts = starts.saturating_add(census.starts);
        let source = source::number(table, name, opening.source.as_deref());
        all.add(claim(census, Origin { source, index: opening.index }), table).map_err(refuse)?;
    }
    note_errors(table, name, errors);
    Ok((starts, format!("{}, one for each census and rule set", counted(objects, "object"))))
}

fn claim(census: Census, origin: Origin) -> Claim {
    let (board, detail) = match census.kind.cells() {
        None => (None, Detail::AllBoards(census.clone().into())),
        Some(cells) => {
            let (ends, starts) = (cells.ends_by_cell.concat(), cells.starts_per_cell.max(1));
            (Some(cells.board.clone()), Detail::EndsByCell { ends, starts })
        }
    };
    let Census { rules, n: size, k: pieces, end_turns, witnesses, .. } = census;
    let (tails, periods) =
        census.kind.loops().map(|it| (it.tails.clone(), it.periods.clone())).unwrap_or_default();
    let mut tally = Tally { end_turns, tails, periods, ..Tally::default() };
    for (record, length, witness) in [
        (&mut tally.longest_game, tally.end_turns.max(), witnesses.longest_game),
        (&mut tally.longest_tail, tally.tails.max(), witnesses.longest_tail),
        (&mut tally.longest_period, tally.periods.max(), witnesses.longest_period),
    ] {
        length.zip(witness).into_iter().for_each(|(length, game)| _ = record.offer(length, &game));
    }
    let totals = [census.starts, census.ends, census.ends_late, census.loops];
    Claim { origin, rules, size, pieces, board, totals, tally, detail: Some(detail) }
}
