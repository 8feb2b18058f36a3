//! Tallies, with each game counted once.
//!
//! A sweep plays games 1 to C of a seed and a point, so of two tallies with the same seed and
//! point the larger holds every game of the smaller. Which is the largest is known only at the
//! end, so the tallies wait in a temporary file.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Read, Seek};

use ahash::AHashMap;
use tempfile::SpooledTempFile;

use super::overlap::advantage;
use super::{Contents, Names, Problem, listed, span};
use crate::format::sheet::{Sheet, SheetError};
use crate::format::text::counted;
use crate::game::{Colour, Rules};
use crate::report::results::{Counts, Results};
use crate::report::sets::{Origin, Splitter};
use crate::report::setting::{Boards, Setting};
use crate::report::study::Study;
use crate::tally::{
    MAX_GAMES, Point, TallyError, TallyReader, board_code, write_header, write_tally,
};

/// Tallies up to this size stay in memory.
const SPOOL_BYTES: usize = 1 << 20;

pub(super) struct Sweeps {
    spool: BufWriter<SpooledTempFile>,
    /// What is known of each tally in the spool, in order.
    entries: Vec<Entry>,
    games: u64,
}

struct Entry {
    origin: Origin,
    seed: u64,
    rules: Rules,
    counts: Counts,
    is_paired: bool,
}

impl Default for Sweeps {
    fn default() -> Self {
        let spool = BufWriter::new(SpooledTempFile::new(SPOOL_BYTES));
        Self { spool, entries: Vec::new(), games: 0 }
    }
}

impl Sweeps {
    pub(super) fn read(
        &mut self,
        input: usize,
        name: &str,
        sheet: Sheet<impl Read>,
        names: &mut Names,
    ) -> Result<Contents, Problem> {
        let (first, games_before) = (self.entries.len(), self.games);
        let folder = names.folders.number(name);
        let (mut has_board, mut points) = (None, Vec::new());
        for read in TallyReader::from_sheet(sheet) {
            let (point, tally) = read?;
            let Point { seed, rules, red, blue, .. } = point;
            self.games += tally.games();
            if self.games > MAX_GAMES {
                return Err(Problem::TooManyGames);
            }
            if has_board.replace(point.board.is_some()) != has_board {
                write_header(&mut self.spool, point.board.is_some()).map_err(spool_trouble)?;
            }
            write_tally(&mut self.spool, &point, &tally).map_err(spool_trouble)?;
            let games = u128::from(tally.games());
            let colour_sums = [red, blue].map(|share| u128::from(share.millionths()) * games);
            let counts = Counts { colour_sums, ..Counts::of(&tally) };
            let origin = Origin { input, folder, setting: setting(&point, names) };
            let is_paired = tally.ends_under_both.is_some();
            self.entries.push(Entry { origin, seed, rules, counts, is_paired });
            points.push((point.size, point.pieces, red, blue));
        }
        let spans = [
            span("size", points.iter().map(|point| point.0)),
            span("pieces", points.iter().map(|point| point.1)),
            span("red", points.iter().map(|point| point.2)),
            span("blue", points.iter().map(|point| point.3)),
            span("seed", self.entries[first..].iter().map(|entry| entry.seed)),
        ];
        Ok((self.games - games_before, listed(spans)))
    }

    pub(super) fn origins(&self) -> impl Iterator<Item = Origin> {
        self.entries.iter().map(|entry| entry.origin)
    }

    pub(super) fn add_to(self, study: &mut Study, sets: &mut Splitter) -> Result<(), TallyError> {
        if self.entries.is_empty() {
            return Ok(());
        }
        let mut decided_in_file = vec![0; study.inputs.len()];
        for Entry { origin, counts, .. } in &self.entries {
            decided_in_file[origin.input] += counts.ends + counts.loops;
        }
        let merit = |Entry { origin, counts, is_paired, .. }: &Entry| {
            (counts.games, Reverse(counts.undecided()), *is_paired, decided_in_file[origin.input])
        };
        let mut best: AHashMap<_, &Entry> = AHashMap::new();
        for entry in &self.entries {
            let holder = best.entry(entry.games_key()).or_insert(entry);
            if merit(entry) > merit(holder) {
                *holder = entry;
            }
        }
        let mut spool =
            self.spool.into_inner().map_err(|error| SheetError::Io(error.into_error()))?;
        spool.rewind().map_err(SheetError::Io)?;
        let mut repeats: BTreeMap<_, u64> = BTreeMap::new();
        for (entry, read) in self.entries.iter().zip(TallyReader::new(spool)) {
            let (Entry { origin, rules, counts, .. }, (_, tally)) = (entry, read?);
            let kept = best[&entry.games_key()];
            if std::ptr::eq(kept, entry) {
                study.grid.add(origin.setting, *rules, counts);
                sets.add(origin, *rules, &Results { counts: *counts, tally, errors: 0 });
            } else {
                let files = [origin.input, kept.origin.input];
                *repeats.entry((files, advantage(&kept.counts, counts))).or_default() +=
                    counts.games;
            }
        }
        for ((files, advantage), games) in repeats {
            let [ours, theirs] = files.map(|input| &study.inputs[input].name);
            study.notes.push(format!(
                "Left out {} in {ours}: with the same seed and parameters, {theirs} has the same \
                 games{advantage}. Another seed gives new ones.",
                counted(games, "result"),
            ));
        }
        Ok(())
    }
}

impl Entry {
    /// What names its games; the deciders and their budget do not.
    fn games_key(&self) -> (u64, Setting, Rules) {
        (self.seed, self.origin.setting, self.rules)
    }
}

fn setting(point: &Point, names: &mut Names) -> Setting {
    let &Point { size, pieces, red, blue, .. } = point;
    let Some(board) = &point.board else { return Setting::drawn(size, pieces, [red, blue]) };
    let boards = Boards::Fixed(names.boards.number(&board_code(board)) + 1);
    Setting::counted(boards, size, pieces, [Colour::Red, Colour::Blue].map(|c| board.count(c)))
}

fn spool_trouble(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot keep its tallies in a temporary file: {error}"))
}
