//! Censuses of every kind, each held to what is true of any census, and each kept once.

use std::collections::BTreeMap;
use std::fmt::Display;

use ahash::AHashMap;

use super::{InputError, Problem};
use crate::format::text::{counted, printable};
use crate::game::{Board, Game, MAX_PIECES, Rules};
use crate::report::results::{Counts, Results};
use crate::report::study::{Kind, Set, Study};
use crate::tally::Tally;

#[derive(Default)]
pub(super) struct Censuses {
    sets: Vec<Set>,
    /// The place of each set by its size, pieces and board, which all boards have not.
    places: AHashMap<(usize, usize, Option<Board>), usize>,
    pub(super) layouts: Vec<Layouts>,
    notes: Vec<String>,
}

/// What the rows of a `layouts.csv` add up to under one rule set.
pub(super) struct Layouts {
    pub(super) file: String,
    pub(super) size: usize,
    pub(super) rules: Rules,
    pub(super) ends: u128,
}

/// Says that a key is altered, unless something holds.
pub(super) fn require(key: &str, holds: bool) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| format!("is altered: `{key}` does not agree with the rest"))
}

/// Takes `starts`, `ends`, `ends_late` and `loops`, if they fit so many boards and each other.
pub(super) fn counts(
    totals: [u64; 4],
    boards: u128,
    size: usize,
    pieces: usize,
) -> Result<Counts, String> {
    let ([games, ends, ends_late, loops], cells) = (totals, size.pow(2));
    require("k", (1..=MAX_PIECES.min(cells)).contains(&pieces))?;
    let per_board: u128 = (0..pieces).map(|placed| 4 * (cells - placed) as u128).product();
    require("starts", per_board.checked_mul(boards) == Some(games.into()))?;
    require("loops", ends.checked_add(loops) == Some(games))?;
    require("ends_late", ends_late <= ends)?;
    Ok(Counts { games, ends, ends_late, loops, is_exact: true, ..Counts::default() })
}

/// Names one board of a set of boards.
pub(super) fn board_source(source: &str, index: impl Display) -> String {
    printable(&format!("{source}, board {index}")).into()
}

impl Kind {
    fn key(&self) -> (usize, usize, Option<Board>) {
        match self {
            Self::Census(one) => (one.board.size(), one.pieces, Some(one.board.clone())),
            Self::EveryBoard(all) => (all.size, all.pieces, None),
            Self::Sample { .. } => unreachable!("a sample is no census"),
        }
    }

    /// Whether this census could have counted a game.
    pub(super) fn covers(&self, game: &Game) -> bool {
        let (size, pieces, board) = self.key();
        (game.board().size(), game.piece_count()) == (size, pieces)
            && board.is_none_or(|board| board == *game.board())
    }
}

impl Censuses {
    /// Of two censuses of the same games, the one that records more is kept.
    pub(super) fn add(
        &mut self,
        file: &str,
        kind: Kind,
        rules: Rules,
        new: Results,
    ) -> Result<(), String> {
        let place = *self.places.entry(kind.key()).or_insert(self.sets.len());
        let Some(set) = self.sets.get_mut(place) else {
            let (name, results) = (format!("census {}", place + 1), BTreeMap::from([(rules, new)]));
            self.sets.push(Set { name, results, kind });
            return Ok(());
        };
        match (&mut set.kind, kind) {
            (Kind::Census(ours), Kind::Census(theirs)) => {
                ours.ends_by_cell.extend(theirs.ends_by_cell)
            }
            (Kind::EveryBoard(ours), Kind::EveryBoard(theirs)) => {
                ours.by_colours.extend(theirs.by_colours)
            }
            _ => unreachable!("the key tells the kinds apart"),
        }
        if let Some(old) = set.results.get(&rules) {
            if old.counts != new.counts || disagree(&old.tally, &new.tally) {
                return Err(
                    "differs from an earlier one of the same board, pieces and rules".into()
                );
            }
            let note =
                format!("A census in {file} repeats {} under {rules}, and counts once.", set.name);
            self.notes.push(note);
            if old.tally.games() >= new.tally.games() {
                return Ok(());
            }
        }
        set.results.insert(rules, new);
        Ok(())
    }

    pub(super) fn note_errors(&mut self, file: &str, errors: u64) {
        if errors > 0 {
            let errors = counted(errors, "error row");
            self.notes.push(format!("Left out {errors} in {file}, whose boards have no census."));
        }
    }

    pub(super) fn add_to(self, study: &mut Study) -> Result<(), InputError> {
        study.notes.extend(self.notes);
        for Layouts { file, size, rules, ends } in self.layouts {
            let whole =
                self.sets.iter().filter(|set| matches!(set.kind.key(), (n, _, None) if n == size));
            let totals: Vec<_> = whole.filter_map(|set| set.results.get(&rules)).collect();
            if totals.is_empty() {
                study.notes.push(format!(
                    "The rows of {file} under {rules} are not used without the JSON of their census."
                ));
            } else if totals.iter().all(|results| ends != results.counts.ends.into()) {
                let why =
                    format!("its rows under {rules} do not add up to the `ends` of the census");
                return Err(InputError::File { name: file, problem: Problem::Census(why) });
            }
        }
        study.censuses = self.sets;
        Ok(())
    }
}

/// Whether some histogram that both have is not the same in both.
fn disagree(a: &Tally, b: &Tally) -> bool {
    let mut pairs = a.histograms().into_iter().zip(b.histograms());
    pairs.any(|((_, a), (_, b))| a != b && a.total() > 0 && b.total() > 0)
}
