//! The results of some consecutive games.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::Place;
use super::fast_row::FastRowWriter;
use super::games::Chunk;
use super::notice::Notice;
use super::row::{BriefVerdict, Row};
use crate::engine::check::VerifyError;
use crate::engine::decide::Outcome;
use crate::engine::game::{Game, Rules};
use crate::formats::ReadError;
use crate::formats::tally::Tally;

/// The results of some consecutive games of a [`Batch`](super::Batch).
///
/// ```
/// use std::io::Write;
/// use stackloop::{Batch, Control, Games, Rows, Rules};
///
/// let games = Games::new(["n2k1-3i-11d".parse()?]);
/// let mut file = Rows::CSV_HEADER.as_bytes().to_vec();
/// Batch::new(&[Rules::P17837]).stream(games, &Control::new(), Rows::to_csv, |csv| {
///     Ok::<(), Box<dyn std::error::Error + Send + Sync>>(file.write_all(&csv)?)
/// })?;
/// assert!(file.ends_with(b"\ngames,1,17837,2,1,1,1,loops,,-1,0,2,hash,2,n2k1-3i-11d,\n"));
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
pub struct Rows {
    pub(super) chunk: Chunk,
    /// Each rule set, with a verdict for each of the chunk's games.
    pub(super) verdicts: Vec<(Rules, Vec<BriefVerdict>)>,
    /// The verdicts that the checker refused, by the game's place among the chunk's games.
    pub(super) refusals: BTreeMap<(usize, Rules), VerifyError>,
}

/// What became of one game under one rule set.
enum RowResult<'a> {
    Decided(&'a Game, BriefVerdict),
    Refused(&'a Game, &'a VerifyError),
    Broken(&'a ReadError),
}

impl Rows {
    /// The first line of the CSV. Columns are only ever added at its end.
    pub const CSV_HEADER: &str = "source,index,rules,n,k,red,blue,outcome,end_turn,judge_answer,\
                                  tail,period,method,proved_at,game,error\n";

    pub(super) fn new(rule_sets: &[Rules]) -> Self {
        let verdicts = rule_sets.iter().map(|&rules| (rules, Vec::new())).collect();
        Self { chunk: Chunk::default(), verdicts, refusals: BTreeMap::new() }
    }

    /// Visits the rows in order. As an iterator, this would make a batch of short games 4% slower.
    #[inline]
    fn for_each_result(&self, mut visit: impl FnMut(&Place, Rules, RowResult<'_>)) {
        let mut number = 0;
        for (place, error) in &self.chunk.entries.places {
            for &(rules, ref verdicts) in &self.verdicts {
                let game = || &self.chunk.entries.games[number];
                let result = match (error, self.refusals.get(&(number, rules))) {
                    (Some(error), _) => RowResult::Broken(error),
                    (None, Some(error)) => RowResult::Refused(game(), error),
                    (None, None) => RowResult::Decided(game(), verdicts[number]),
                };
                visit(place, rules, result);
            }
            number += usize::from(error.is_none());
        }
    }

    /// A row for each game and rule set, in order.
    pub fn iter(&self) -> impl Iterator<Item = Row> {
        let mut rows = Vec::new();
        self.for_each_result(|place, rules, result| rows.push(result.row(place, rules)));
        rows.into_iter()
    }

    /// Where each game came from, broken ones too.
    pub fn places(&self) -> impl ExactSizeIterator<Item = &Place> {
        self.chunk.entries.places.iter().map(|(place, _)| place)
    }

    /// The rule set and the outcome of each row that has one. It is quicker than [`iter`](Self::iter).
    pub fn outcomes(&self) -> impl Iterator<Item = (Rules, Outcome)> {
        let mut outcomes = Vec::with_capacity(self.chunk.entries.games.len() * self.verdicts.len());
        self.for_each_result(|_, rules, result| {
            if let RowResult::Decided(_, verdict) = result {
                outcomes.push((rules, verdict.outcome));
            }
        });
        outcomes.into_iter()
    }

    /// The rows as the command writes them, without the [header](Self::CSV_HEADER).
    pub fn to_csv(&self) -> Vec<u8> {
        const USUAL_ROW_BYTES: usize = 160;
        let rows = self.chunk.entries.places.len() * self.verdicts.len();
        let (mut csv, mut fast) =
            (Vec::with_capacity(rows * USUAL_ROW_BYTES), FastRowWriter::default());
        self.for_each_result(|place, rules, result| match result {
            RowResult::Decided(game, verdict) => fast.push(&mut csv, place, rules, game, verdict),
            _ => result.row(place, rules).push_csv(&mut csv),
        });
        csv
    }

    /// A tally for each rule set, of the rows that have an outcome.
    pub fn tallies(&self) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.verdicts.len()];
        for ((rules, verdicts), tally) in self.verdicts.iter().zip(&mut tallies) {
            for (number, (game, verdict)) in
                self.chunk.entries.games.iter().zip(verdicts).enumerate()
            {
                if !self.refusals.contains_key(&(number, *rules)) {
                    tally.count(game, verdict.outcome, verdict.proof);
                }
            }
        }
        if let [(_, first), (_, second)] = &self.verdicts[..]
            && self.refusals.is_empty()
        {
            let ends = |verdict: &BriefVerdict| matches!(verdict.outcome, Outcome::Ends { .. });
            let both = first.iter().zip(second).filter(|(a, b)| ends(a) && ends(b)).count();
            tallies.iter_mut().for_each(|tally| tally.ends_under_both = Some(both as u64));
        }
        tallies
    }

    /// The warnings and errors about these games, in order. Expected answers are compared only if
    /// the batch has one rule set, since a source does not say whose they are.
    pub fn notices(&self) -> Vec<Notice> {
        let mut notices = Vec::new();
        self.for_each_result(|place, rules, result| {
            if rules == self.verdicts[0].0 {
                notices.extend_from_slice(&place.warnings);
                if let RowResult::Broken(error) = result {
                    notices.push(Notice::Broken(error.clone()));
                }
            }
            if let RowResult::Refused(_, error) = result {
                let (source, index) = (Arc::clone(&place.source), place.index);
                notices.push(Notice::Refuted { source, index, rules, error: error.clone() });
            }
            if self.verdicts.len() == 1 {
                match result.judge_answer().filter(|_| place.expected.is_some()) {
                    Some(answer) => notices.extend(place.check_answer(answer)),
                    None => notices.extend(place.answer_fault()),
                }
            }
        });
        notices
    }
}

impl RowResult<'_> {
    fn judge_answer(&self) -> Option<i64> {
        if let Self::Decided(_, verdict) = self { verdict.outcome.judge_answer() } else { None }
    }

    fn row(&self, place: &Place, rules: Rules) -> Row {
        match *self {
            Self::Decided(game, verdict) => Row::decided(place, rules, game, verdict),
            Self::Refused(game, error) => {
                let cause = format!("the checker refused the verdict: {error}");
                Row::failed(place, rules, Some(game), cause)
            }
            Self::Broken(error) => Row::failed(place, rules, None, error.to_string()),
        }
    }
}
