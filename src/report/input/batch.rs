//! The rows of batch CSVs, added up as they go by.

use std::collections::BTreeMap;
use std::io::Read;

use ahash::{AHashMap, AHashSet, RandomState};

use super::batch_row::{self, NEEDED_COLUMNS, Row, Word};
use super::overlap::{Overlaps, Run};
use super::{Contents, InputError, Names, Problem, listed, span};
use crate::format::sheet::{Sheet, SheetError, whole_number};
use crate::format::text::{counted, printable};
use crate::game::{Game, Rules};
use crate::report::results::{Counts, Results};
use crate::report::sets::{By, Origin, Splitter};
use crate::report::setting::{Boards, Parameter, Setting};
use crate::report::study::Study;

const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);
/// A game's two rows are neighbours unless the file was sorted, so few wait for each other.
const MAX_UNPAIRED: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Batches {
    files: Vec<Batch>,
    overlaps: Overlaps,
    notes: Vec<String>,
}

#[derive(Default)]
struct Batch {
    input: usize,
    groups: AHashMap<Origin, Group>,
    grid: AHashMap<(Setting, Rules), Counts>,
    /// The sum of the hashes of each rule set's games, which no order of the rows changes.
    fingerprints: BTreeMap<Rules, u64>,
    /// Whether each game ends under the one rule set that it has been seen under, by its hash.
    unpaired: AHashMap<(u64, Rules), bool>,
    /// The hashes of the head and length of each code that was found whole.
    whole_shapes: AHashSet<u64>,
    restored_periods: u64,
}

/// The rows of one origin.
#[derive(Default)]
struct Group {
    results: BTreeMap<Rules, Results>,
    /// The games that were seen under both rule sets, and those of them that end under both.
    pairs: u64,
    ends_under_both: u64,
    /// The games that could not be read, and name no rule set.
    errors: u64,
}

impl Batches {
    pub(super) fn read(
        &mut self,
        input: usize,
        name: &str,
        mut sheet: Sheet<impl Read>,
        names: &mut Names,
        by: Option<By>,
    ) -> Result<Contents, Problem> {
        sheet.require(NEEDED_COLUMNS).map_err(Problem::other_csv)?;
        let mut batch = Batch { input, ..Batch::default() };
        let (mut last_source, mut folder) = (None::<String>, 0);
        while sheet.advance()? {
            let row: Row = sheet.read()?;
            let source = row.source.unwrap_or(name);
            if last_source.as_deref() != Some(source) {
                let place = if by == Some(By::Source) || row.source.is_none() {
                    source
                } else {
                    folder_of(source)
                };
                folder = names.folders.number(&printable(place));
                last_source = Some(source.into());
            }
            let boards = match source.starts_with("board:") {
                true => Boards::Fixed(names.boards.number(&board_of(&row)) + 1),
                false => Boards::Counted,
            };
            let origin = Origin { input, folder, setting: Setting::unknown(boards) };
            match row.outcome {
                Word::Error => batch.add_error(&row, &sheet, origin)?,
                _ => batch.add(&row, &sheet, origin, by, &mut self.overlaps)?,
            }
        }
        if batch.restored_periods > 0 {
            self.notes.push(format!(
                "A spreadsheet may have rounded {} in {name}; those games were played again for \
                 the exact values.",
                counted(batch.restored_periods, "period"),
            ));
        }
        let contents = batch.close();
        self.files.push(batch);
        Ok(contents)
    }

    pub(super) fn origins(&self) -> impl Iterator<Item = Origin> {
        self.files.iter().flat_map(|batch| batch.groups.keys().copied())
    }

    pub(super) fn add_to(self, study: &mut Study, sets: &mut Splitter) -> Result<(), InputError> {
        study.notes.extend(self.notes);
        let runs: Vec<Run> = self.files.iter().flat_map(Batch::runs).collect();
        let left_out = self.overlaps.settle(runs, study)?;
        for batch in &self.files {
            let is_kept = |rules| !left_out.contains(&(batch.input, rules));
            for (origin, group) in &batch.groups {
                let kept = group.results.iter().filter(|&(&rules, _)| is_kept(rules));
                kept.for_each(|(&rules, results)| sets.add(origin, rules, results));
            }
            let kept = batch.grid.iter().filter(|&(&(_, rules), _)| is_kept(rules));
            kept.for_each(|(&(setting, rules), counts)| study.grid.add(setting, rules, counts));
        }
        Ok(())
    }
}

/// The folder of a file. A source such as `stdin` or `random:1` stands for itself.
fn folder_of(source: &str) -> &str {
    let is_file = !matches!(source.split(':').next(), Some("stdin" | "code" | "random" | "board"));
    source.rsplit_once(['/', '\\']).map_or(if is_file { "." } else { source }, |(folder, _)| folder)
}

/// The game's board as a tally names it. Decoding every game would take longer.
fn board_of(row: &Row<'_>) -> String {
    let code = row.game.or(row.source).unwrap_or_default().to_ascii_lowercase();
    let (size, rest) = code.split_once('k').unwrap_or((&code, ""));
    printable(&format!("{size}k1-{}-11r", rest.split('-').nth(1).unwrap_or_default())).into()
}

impl Batch {
    fn add_error<R>(
        &mut self,
        row: &Row<'_>,
        sheet: &Sheet<R>,
        at: Origin,
    ) -> Result<(), SheetError> {
        if row.error.is_none() && sheet.is_short() && sheet.column("error")?.is_some() {
            return Err(sheet.bad_cell("error", ""));
        }
        let group = self.groups.entry(at).or_default();
        match row.rules {
            Some(rules) => group.results.entry(rules).or_default().errors += 1,
            None => group.errors += 1,
        }
        Ok(())
    }

    fn add<R>(
        &mut self,
        row: &Row<'_>,
        sheet: &Sheet<R>,
        origin: Origin,
        by: Option<By>,
        overlaps: &mut Overlaps,
    ) -> Result<(), SheetError> {
        self.require_whole(row, sheet)?;
        let rules = row.rules.ok_or_else(|| sheet.bad_cell("rules", ""))?;
        let (setting, colour_sums) = batch_row::setting(sheet, origin.setting.boards)?;
        // Each group has histograms of its own, so colours only part groups if they part sets.
        let shared = match by {
            Some(By::Parameter(Parameter::Red)) => setting.without(&[Parameter::Blue]),
            Some(By::Parameter(Parameter::Blue)) => setting.without(&[Parameter::Red]),
            _ => setting.chosen(),
        };
        let group = self.groups.entry(Origin { setting: shared, ..origin }).or_default();
        let results = group.results.entry(rules).or_default();
        let counts = row.add_to(&mut results.tally, sheet, rules, &mut self.restored_periods)?;
        results.counts.merge(&counts);
        self.grid.entry((setting, rules)).or_default().merge(&Counts { colour_sums, ..counts });

        let index = row.index.and_then(whole_number::<u64>);
        let identity = HASHER.hash_one((row.source, index, row.game));
        if let Some(code) = row.game {
            let fingerprint = self.fingerprints.entry(rules).or_default();
            *fingerprint = fingerprint.wrapping_add(HASHER.hash_one(code));
            if index.is_some() {
                overlaps.offer(self.input, rules, identity);
            }
        } else if index.is_none() {
            return Ok(());
        }
        let (other, ends) = (Rules::BOTH[1 - rules as usize], row.outcome == Word::Ends);
        if let Some(ends_too) = self.unpaired.remove(&(identity, other)) {
            group.pairs += 1;
            group.ends_under_both += u64::from(ends && ends_too);
        } else if self.unpaired.len() < MAX_UNPAIRED {
            self.unpaired.insert((identity, rules), ends);
        }
        Ok(())
    }

    /// The code comes after every number, so a row that is cut anywhere has no whole code.
    ///
    /// A code's head, like `n12k10`, fixes its length, so one of each shape is decoded.
    fn require_whole<R>(&mut self, row: &Row<'_>, sheet: &Sheet<R>) -> Result<(), SheetError> {
        let Some(code) = row.game else {
            return sheet.column("game")?.map_or(Ok(()), |_| Err(sheet.bad_cell("game", "")));
        };
        let shape = HASHER.hash_one((code.split('-').next(), code.len()));
        // A file that is joined to a cut row runs on into the next cell.
        if self.whole_shapes.insert(shape) || row.error.is_some() {
            let decoded = Game::from_code(code);
            let doubt = if sheet.is_short() { "" } else { "; is the file cut short?" };
            decoded.map_err(|why| sheet.bad_cell("game", format_args!("{why}{doubt}")))?;
        }
        Ok(())
    }

    /// Settles what only the whole file shows.
    fn close(&mut self) -> Contents {
        let groups = self.groups.values();
        let mut rule_sets: AHashSet<_> = groups.flat_map(|g| g.results.keys().copied()).collect();
        if rule_sets.is_empty() {
            rule_sets.extend(Rules::BOTH);
        }
        let mut total = 0;
        for Group { results, pairs, ends_under_both, errors } in self.groups.values_mut() {
            // A game that cannot be read is missing under every rule set.
            for &rules in rule_sets.iter().filter(|_| *errors > 0) {
                results.entry(rules).or_default().errors += *errors;
            }
            for Results { counts, tally, errors } in results.values_mut() {
                tally.ends_under_both = (counts.games == *pairs).then_some(*ends_under_both);
                total += counts.games + *errors;
            }
        }
        self.unpaired = AHashMap::new();
        let values = |parameter| self.grid.keys().filter_map(move |(at, _)| at.get(parameter));
        (total, listed([Parameter::Size, Parameter::Pieces].map(|p| span(p.word(), values(p)))))
    }

    fn runs(&self) -> impl Iterator<Item = Run> {
        let total = |rules| {
            let results = self.groups.values().filter_map(|group| group.results.get(&rules));
            results.fold(Counts::default(), |mut sum, results| {
                sum.merge(&results.counts);
                sum
            })
        };
        let totals = Rules::BOTH.map(total);
        let decided_in_file = totals.iter().map(|counts| counts.ends + counts.loops).sum();
        self.fingerprints.iter().map(move |(&rules, &fingerprint)| {
            let counts = totals[rules as usize];
            Run { input: self.input, rules, counts, decided_in_file, fingerprint }
        })
    }
}
