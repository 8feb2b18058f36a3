//! The JSON of any kind of census: one object or several, on a line each or indented.

use std::collections::BTreeMap;
use std::io::{self, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::census::{Censuses, board_source, counts, require};
use super::{Contents, Problem};
use crate::census::{Census, Witnesses};
use crate::format::text::printable;
use crate::game::{Board, Colour, MAX_SIZE, Rules};
use crate::report::estimate::Estimate;
use crate::report::results::Results;
use crate::report::study::{BoardCensus, EveryBoard, Kind};
use crate::tally::{Histogram, Tally};

/// No more than this is held at once. It has room for a census with four million different end turns.
const MAX_BYTES: u64 = 64 << 20;

/// The keys that are looked at first, since another version may have changed the rest.
#[derive(Deserialize)]
struct Opening {
    kind: Option<String>,
    starts: Option<IgnoredAny>,
    rules: Option<IgnoredAny>,
    version: Option<u32>,
    complete: Option<bool>,
}

/// The keys of all three kinds of census. One of every board has no `board`, and one that counts
/// back from the endings has no `tails` or `periods`.
#[derive(Deserialize)]
struct Stored {
    source: Option<String>,
    index: Option<u64>,
    rules: Rules,
    n: usize,
    k: usize,
    board: Option<Vec<Vec<u8>>>,
    starts: u64,
    ends: u64,
    ends_late: u64,
    loops: u64,
    witnesses: Witnesses,
    #[serde(default)]
    starts_per_cell: u64,
    #[serde(default)]
    ends_by_cell: Vec<Vec<u64>>,
    #[serde(default)]
    by_colours: Vec<ColourEnds>,
    end_turns: BTreeMap<u64, u64>,
    tails: Option<BTreeMap<u64, u64>>,
    periods: Option<BTreeMap<u64, u64>>,
}

#[derive(Deserialize)]
struct ColourEnds {
    red: u8,
    blue: u8,
    ends: u64,
}

pub(super) fn read(
    name: &str,
    mut input: impl Read,
    all: &mut Censuses,
) -> Result<Contents, Problem> {
    let (mut text, mut start) = (Vec::new(), 0);
    let (mut starts, mut errors, mut shapes) = (0_u64, 0, Vec::new());
    for number in 1.. {
        let Some((opening, object)) = next_object(&mut input, &mut text, &mut start)? else {
            break;
        };
        let place = if number == 1 { "the census".into() } else { format!("census {number}") };
        let refuse = |why: String| Problem::Census(format!("{place} {why}"));
        let is_census = match &opening {
            Ok(Opening { kind: Some(kind), .. }) if kind == "error" => {
                errors += 1;
                continue;
            }
            Ok(opening) => opening.starts.and(opening.rules).is_some(),
            Err(_) => memchr::memmem::find(object, b"\"starts\"").is_some(),
        };
        if number == 1 && !is_census {
            return Err(Problem::NoResults(
                "it is JSON without the keys `starts` and `rules`".into(),
            ));
        }
        if object.len() as u64 == MAX_BYTES {
            let why = "holds over 64 MiB of JSON in one piece";
            return Err(if number == 1 {
                Problem::NoResults(format!("it {why}"))
            } else {
                refuse(why.into())
            });
        }
        let opening = opening.map_err(|error| refuse(format!("is broken JSON: {error}")))?;
        if let Some(version) = opening.version.filter(|&version| version != Census::VERSION) {
            let known = Census::VERSION;
            return Err(refuse(format!("has version {version}, and this stackloop reads {known}")));
        }
        if opening.complete == Some(false) {
            return Err(Problem::Unfinished);
        }
        let census: Stored = serde_json::from_slice(object)
            .map_err(|error| refuse(format!("is altered: {}", printable(&error.to_string()))))?;
        let (kind, results) = census.checked().map_err(refuse)?;
        let shape = kind.shape();
        all.add(name, kind, census.rules, results).map_err(refuse)?;
        starts = starts.saturating_add(census.starts);
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    all.note_errors(name, errors);
    Ok((starts, shapes.join(", ")))
}

/// What an object opens with, and its text. `text[start..]` is what has been read ahead.
fn next_object<'a>(
    input: &mut impl Read,
    text: &'a mut Vec<u8>,
    start: &mut usize,
) -> io::Result<Option<(serde_json::Result<Opening>, &'a [u8])>> {
    loop {
        let mut objects = Deserializer::from_slice(&text[*start..]).into_iter();
        let (opening, length) = (objects.next(), objects.byte_offset());
        if opening.as_ref().is_none_or(|read| read.as_ref().is_err_and(serde_json::Error::is_eof)) {
            text.drain(..std::mem::take(start));
            if input.take(MAX_BYTES - text.len() as u64).read_to_end(text)? > 0 {
                continue;
            }
        }
        let end = if matches!(opening, Some(Ok(_))) { *start + length } else { text.len() };
        let object = &text[std::mem::replace(start, end)..end];
        return Ok(opening.map(|opening| (opening, object)));
    }
}

impl Stored {
    fn checked(&self) -> Result<(Kind, Results), String> {
        require("n", (1..=MAX_SIZE).contains(&self.n))?;
        let all_boards = 3_u128.saturating_pow(self.n.pow(2) as u32);
        let boards = if self.board.is_some() { 1 } else { all_boards };
        let totals = [self.starts, self.ends, self.ends_late, self.loops];
        let counts = counts(totals, boards, self.n, self.k)?;
        let kind =
            self.board.as_ref().map_or_else(|| self.all_boards(), |rows| self.one_board(rows))?;
        let tally = self.tally(&kind)?;
        Ok((kind, Results { counts, tally, errors: 0 }))
    }

    fn is_square<T>(&self, rows: &[Vec<T>]) -> bool {
        rows.len() == self.n && rows.iter().all(|row| row.len() == self.n)
    }

    fn one_board(&self, rows: &[Vec<u8>]) -> Result<Kind, String> {
        require("board", self.is_square(rows) && rows.iter().flatten().all(|&colour| colour < 3))?;
        let colour =
            |row: usize, column: usize| Colour::ALL[usize::from(rows[row - 1][column - 1])];
        let board = Board::from_fn(self.n, colour).expect("the size was checked");
        let (total, ends) = (self.starts_per_cell, self.ends_by_cell.iter().flatten());
        let are_shares = total > 0 && ends.clone().all(|&count| count <= total);
        require("ends_by_cell", self.is_square(&self.ends_by_cell) && are_shares)?;
        let shares = ends.map(|&count| Estimate::exact(count, total)).collect();
        let source = self.source.as_ref().zip(self.index).map(|(name, at)| board_source(name, at));
        let ends_by_cell = BTreeMap::from([(self.rules, shares)]);
        Ok(Kind::Census(Box::new(BoardCensus { board, pieces: self.k, source, ends_by_cell })))
    }

    fn all_boards(&self) -> Result<Kind, String> {
        let of = |at: &ColourEnds| ([at.red, at.blue].map(usize::from), at.ends);
        let ends: Vec<_> = self.by_colours.iter().map(of).collect();
        let sum: u128 = ends.iter().map(|&(_, ends)| u128::from(ends)).sum();
        let fit = ends.iter().all(|([red, blue], _)| red + blue <= self.n.pow(2));
        require("by_colours", fit && sum == self.ends.into())?;
        let by_colours = BTreeMap::from([(self.rules, ends)]);
        Ok(Kind::EveryBoard(EveryBoard { size: self.n, pieces: self.k, by_colours }))
    }

    fn tally(&self, kind: &Kind) -> Result<Tally, String> {
        let histogram = |key, bins: Option<&BTreeMap<u64, u64>>, least: u64, total: u64| {
            let Some(bins) = bins else { return Ok(Histogram::default()) };
            let sum: u128 = bins.values().map(|&count| u128::from(count)).sum();
            require(key, sum == total.into() && bins.keys().all(|&value| value >= least))?;
            let bins: Vec<_> = bins.iter().map(|(&value, &count)| (value.into(), count)).collect();
            Ok::<_, String>(Histogram::from(bins))
        };
        let mut tally = Tally {
            end_turns: histogram("end_turns", Some(&self.end_turns), 1, self.ends)?,
            tails: histogram("tails", self.tails.as_ref(), 0, self.loops)?,
            periods: histogram("periods", self.periods.as_ref(), 1, self.loops)?,
            ..Tally::default()
        };
        require("ends_late", tally.ends_late() == self.ends_late)?;
        for (extreme, histogram, witness) in [
            (&mut tally.longest_game, &tally.end_turns, &self.witnesses.longest_game),
            (&mut tally.longest_tail, &tally.tails, &self.witnesses.longest_tail),
            (&mut tally.longest_period, &tally.periods, &self.witnesses.longest_period),
        ] {
            if let Some((value, game)) = histogram.max().zip(witness.as_ref()) {
                require("witnesses", kind.covers(game))?;
                extreme.offer(value, game);
            }
        }
        Ok(tally)
    }
}
