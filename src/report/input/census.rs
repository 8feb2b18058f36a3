//! Census JSON: one object or several, on a line each or pretty-printed.

use std::collections::BTreeMap;
use std::io::{BufReader, Read};

use serde::Deserialize;
use serde_json::Value;

use super::{Contents, Problem};
use crate::census::Census;
use crate::game::{Board, Colour, MAX_PIECES};
use crate::report::study::{BoardCensus, Results, Study, shape};
use crate::tally::Proportion;
use crate::tally::{Histogram, MAX_GAMES, Tally};

pub(super) fn read(name: &str, input: impl Read, study: &mut Study) -> Result<Contents, Problem> {
    let (mut starts, mut shapes) = (0_u64, Vec::new());
    let objects = serde_json::Deserializer::from_reader(BufReader::new(input)).into_iter::<Value>();
    for (number, object) in (1..).zip(objects) {
        let object = object.map_err(|error| Problem::Census(format!("broken JSON: {error}")))?;
        if number == 1 && object.get("starts").is_none() {
            return Err(Problem::OtherJson("it has no key `starts`".into()));
        }
        let place = if number == 1 { "the census".into() } else { format!("census {number}") };
        let census = parse(&object)
            .and_then(|census| add(name, &census, study).map(|()| census))
            .map_err(|problem| Problem::Census(format!("{place} {problem}")))?;
        starts = starts.saturating_add(census.starts);
        let shape = shape(census.n, census.k);
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    Ok((starts, shapes.join(", ")))
}

fn parse(object: &Value) -> Result<Census, String> {
    if let Some(version) = object["version"].as_u64().filter(|&v| v != u64::from(Census::VERSION)) {
        let known = Census::VERSION;
        return Err(format!("has version {version}, and this stackloop reads version {known}"));
    }
    if object["complete"] == false {
        let advice = "finish it with --resume, or join all its shards with `stackloop merge`";
        return Err(format!("covers only some of the starts; {advice}"));
    }
    Census::deserialize(object)
        .map_err(|error| format!("is not as `stackloop census --json` writes it: {error}"))
}

fn add(name: &str, census: &Census, study: &mut Study) -> Result<(), String> {
    let altered = |key| format!("is altered: `{key}` does not agree with the rest");
    let board = board(census).ok_or_else(|| altered("board"))?;
    let results = Results { tally: tally(census, &board).map_err(altered)?, errors: 0 };
    let cells = cells(census).ok_or_else(|| altered("ends_by_cell"))?;

    let is_same = |known: &BoardCensus| known.board == board && known.pieces == census.k;
    let index = study.censuses.iter().position(is_same).unwrap_or_else(|| {
        let (results, ends_by_cell) = Default::default();
        study.censuses.push(BoardCensus { board, pieces: census.k, results, ends_by_cell });
        study.censuses.len() - 1
    });
    let (known, rules) = (&mut study.censuses[index], census.rules);
    match known.results.get(&rules) {
        Some(first) if first.tally.histograms() != results.tally.histograms() => {
            return Err("differs from an earlier one of the same board, pieces and rules".into());
        }
        Some(_) => study.notes.push(format!(
            "Left out a census in {name}: it repeats census {} under {rules}.",
            index + 1
        )),
        None => {
            known.results.insert(rules, results);
            known.ends_by_cell.insert(rules, cells);
        }
    }
    Ok(())
}

fn is_square<T>(rows: &[Vec<T>], size: usize) -> bool {
    rows.len() == size && rows.iter().all(|row| row.len() == size)
}

fn board(census: &Census) -> Option<Board> {
    let rows = &census.board;
    let is_valid = is_square(rows, census.n) && rows.iter().flatten().all(|&colour| colour < 3);
    let colour = |row: usize, column: usize| Colour::ALL[usize::from(rows[row - 1][column - 1])];
    is_valid.then(|| Board::from_fn(census.n, colour).ok()).flatten()
}

/// The census as a tally, or the key that is wrong.
fn tally(census: &Census, board: &Board) -> Result<Tally, &'static str> {
    let require = |key, holds: bool| holds.then_some(()).ok_or(key);
    let cells = board.size().pow(2);
    require("k", (1..=MAX_PIECES.min(cells)).contains(&census.k))?;
    let every_start: u128 = (0..census.k).map(|placed| 4 * (cells - placed) as u128).product();
    require("starts", every_start == census.starts.into() && census.starts <= MAX_GAMES)?;
    require("loops", census.ends.checked_add(census.loops) == Some(census.starts))?;

    let histogram = |key, bins: &BTreeMap<u64, u64>, least: u64, total: u64| {
        let sum: u128 = bins.values().map(|&count| u128::from(count)).sum();
        require(key, sum == total.into() && bins.keys().all(|&value| value >= least))?;
        let bins: Vec<_> = bins.iter().map(|(&value, &count)| (value.into(), count)).collect();
        Ok::<_, &str>(Histogram::from(bins))
    };
    let mut tally = Tally {
        end_turns: histogram("end_turns", &census.end_turns, 1, census.ends)?,
        tails: histogram("tails", &census.tails, 0, census.loops)?,
        periods: histogram("periods", &census.periods, 1, census.loops)?,
        ..Tally::default()
    };
    require("ends_late", tally.ends_late() == census.ends_late)?;
    let witnesses = &census.witnesses;
    for (extreme, histogram, witness) in [
        (&mut tally.longest_game, &tally.end_turns, &witnesses.longest_game),
        (&mut tally.longest_tail, &tally.tails, &witnesses.longest_tail),
        (&mut tally.longest_period, &tally.periods, &witnesses.longest_period),
    ] {
        if let Some((value, game)) = histogram.max().zip(witness.as_ref()) {
            require("witnesses", game.board() == board && game.piece_count() == census.k)?;
            extreme.offer(value, game);
        }
    }
    Ok(tally)
}

fn cells(census: &Census) -> Option<Vec<Proportion>> {
    let total = census.starts_per_cell;
    let counts = is_square(&census.ends_by_cell, census.n).then_some(&census.ends_by_cell)?;
    let share = |&count: &u64| Proportion::new(count, total).filter(|_| count <= total);
    counts.iter().flatten().map(share).collect()
}
