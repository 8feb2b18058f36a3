//! Tallies, with each game counted once.
//!
//! A sweep plays games 1 to C of a seed and a point, so of two tallies with the same seed and
//! point the larger holds every game of the smaller. Which is the largest is known only at the
//! end, so the tallies wait in a temporary file.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Read, Seek};

use ahash::AHashMap;
use tempfile::SpooledTempFile;

use super::{Contents, Problem, listed, span};
use crate::format::sheet::{Sheet, SheetError};
use crate::format::text::grouped;
use crate::game::Rules;
use crate::report::grid::{Colours, Counts, Setting};
use crate::report::study::Study;
use crate::tally::{MAX_GAMES, Point, Tally, TallyError, TallyReader, write_header, write_tally};

/// Tallies up to this size stay in memory.
const SPOOL_BYTES: usize = 1 << 20;

pub(super) struct Sweeps {
    spool: BufWriter<SpooledTempFile>,
    /// What is known of each tally in the spool, in order.
    entries: Vec<Entry>,
    games: u64,
}

struct Entry {
    point: Point,
    games: u64,
    undecided: u64,
    /// The index of its file among the study's inputs.
    input: usize,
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
        sheet: Sheet<impl Read>,
    ) -> Result<Contents, Problem> {
        let (first, games_before) = (self.entries.len(), self.games);
        write_header(&mut self.spool, false).map_err(spool_trouble)?;
        for read in TallyReader::from_sheet(sheet) {
            let (point, tally) = read?;
            let (games, undecided) = (tally.games(), tally.undecided());
            self.games += games;
            if self.games > MAX_GAMES {
                return Err(Problem::TooManyGames);
            }
            write_tally(&mut self.spool, &point, &tally).map_err(spool_trouble)?;
            self.entries.push(Entry { point, games, undecided, input });
        }
        let points = self.entries[first..].iter().map(|entry| &entry.point);
        let spans = [
            span("size", points.clone().map(|point| point.size)),
            span("pieces", points.clone().map(|point| point.pieces)),
            span("red", points.clone().map(|point| point.red)),
            span("blue", points.clone().map(|point| point.blue)),
            span("seed", points.map(|point| point.seed)),
        ];
        Ok((self.games - games_before, listed(spans)))
    }

    pub(super) fn add_to(self, study: &mut Study) -> Result<(), TallyError> {
        if self.entries.is_empty() {
            return Ok(());
        }
        // Of equally large tallies, the one that decided the most, and then the first.
        let merit = |entry: &Entry| (entry.games, entry.games - entry.undecided);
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
        let mut repeats: BTreeMap<(usize, usize), u64> = BTreeMap::new();
        for (entry, read) in self.entries.iter().zip(TallyReader::new(spool)) {
            let (point, tally) = read?;
            let kept = best[&entry.games_key()];
            if std::ptr::eq(kept, entry) {
                add_tally(study, &point, &tally);
            } else {
                *repeats.entry((entry.input, kept.input)).or_default() += entry.games;
            }
        }
        for ((left_out, kept), games) in repeats {
            study.notes.push(format!(
                "Left out {} of the results in {}: they have the same seed and parameters as \
                 results in {}, so they are the same games. Another seed gives new ones.",
                grouped(games),
                study.inputs[left_out].name,
                study.inputs[kept].name,
            ));
        }
        Ok(())
    }
}

impl Entry {
    /// What names its games; the deciders and their budget do not.
    fn games_key(&self) -> (u64, Setting, Rules) {
        (self.point.seed, setting(&self.point), self.point.rules)
    }
}

fn setting(&Point { size, pieces, red, blue, .. }: &Point) -> Setting {
    Setting { size, pieces, colours: Colours::Drawn { red, blue } }
}

fn add_tally(study: &mut Study, point: &Point, tally: &Tally) {
    let games = tally.games();
    if games == 0 {
        return;
    }
    let colour_sums =
        [point.red, point.blue].map(|share| u128::from(share.millionths()) * u128::from(games));
    let (ends, ends_late, loops) = (tally.ends(), tally.ends_late(), tally.loops());
    let counts = Counts { games, ends, ends_late, loops, colour_sums };
    study.sample.grid.add(setting(point), point.rules, &counts);
    study.sample.results.entry(point.rules).or_default().tally.merge(tally);
}

fn spool_trouble(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot keep its tallies in a temporary file: {error}"))
}
