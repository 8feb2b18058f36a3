//! The tables on a report's pages. Each is `None` if it would have no rows.

use super::{Cell, Comparison, PERCENTILES, PageTable, comparisons};
use crate::format::text::grouped;
use crate::game::Rules;
use crate::report::estimate::Estimate;
use crate::report::results::Results;
use crate::report::study::{Set, Study};
use crate::tally::{Distribution, Histogram, Tally};

/// A page lists this many sets or inputs; the CSV files list all.
pub(in crate::report) const MAX_LISTED: usize = 24;

/// A histogram of a tally, and what its values are called.
pub(in crate::report) type Quantity = (&'static str, fn(&Tally) -> &Histogram);

pub(in crate::report) const END_TURN: Quantity = ("End turn", |tally| &tally.end_turns);
pub(in crate::report) const TAIL: Quantity = ("Tail", |tally| &tally.tails);
pub(in crate::report) const PERIOD: Quantity = ("Period", |tally| &tally.periods);

/// Ends a caption with where the rest of a long table is.
fn rest(all: usize, file: &str) -> String {
    match all.saturating_sub(MAX_LISTED) {
        0 => String::new(),
        more => format!(" There are {} more in {file}.", grouped(more)),
    }
}

pub(in crate::report) fn outcomes(study: &Study) -> Option<PageTable> {
    let row = |set: &Set, rules: Rules, Results { counts, errors, .. }: &Results| {
        let share =
            |share: Estimate| if counts.games > 0 { Cell::share(share) } else { Cell::blank() };
        let hidden = counts.hidden_endings().map_or_else(Cell::blank, |share| Cell {
            details: vec![format!("of {}", grouped(share.total)), share.bounds()],
            ..Cell::share(share)
        });
        vec![
            Cell::new(&set.name).with(set.describe()),
            Cell::new(rules),
            Cell::new(grouped(counts.games)),
            share(counts.ending()),
            share(counts.share(counts.ends_late)),
            share(counts.share(counts.loops)),
            hidden,
            Cell::count(counts.undecided()),
            Cell::count(*errors),
        ]
    };
    let rows = study
        .sets()
        .take(MAX_LISTED)
        .flat_map(|set| set.results.iter().map(move |(&rules, results)| row(set, rules, results)));
    let mut caption = String::from("What becomes of the games of each set.");
    if !study.samples.is_empty() {
        caption += " Under a sampled share are its count and its 95% Wilson interval, which takes \
            the games to be drawn at random.";
    }
    if study.samples.iter().any(Set::has_undecided) {
        caption += " With undecided games a share is a lower bound, and its interval allows for \
            any outcome of theirs.";
    }
    if study.samples.iter().any(|set| set.mix().is_some()) {
        caption += " A pooled figure describes its mix, and no single setting or source.";
    }
    if !study.censuses.is_empty() {
        caption += " A census counts every game, so its figures are exact.";
    }
    let columns = [
        "Set",
        "Rules",
        "Games",
        "End",
        "End after turn 1000",
        "Loop",
        "−1 answers that really end",
        "Undecided",
        "Errors",
    ];
    PageTable::new(caption + &rest(study.sets().count(), "sets.csv"), &columns, rows.collect())
}

pub(in crate::report) fn differences(sets: &[Set]) -> Option<PageTable> {
    let all = comparisons(sets);
    let row =
        |Comparison { sets: [set, base], rules, ends, ends_late, has_late_ends }: &Comparison| {
            let late = Cell { is_zero: !has_late_ends, ..Cell::difference(*ends_late) };
            let name = Cell::new(&set.name).with(format_args!("minus {}", base.name));
            vec![name, Cell::new(rules), Cell::difference(*ends), late]
        };
    let caption = format!(
        "Differences between the sets, in percentage points, with 95% Newcombe intervals. Each \
         interval stands alone: none is adjusted for the number of comparisons.{}",
        rest(all.len(), "differences.csv")
    );
    let rows = all.iter().take(MAX_LISTED).map(row).collect();
    PageTable::new(caption, &["Sets", "Rules", "End", "End after turn 1000"], rows)
}

pub(in crate::report) fn paired(sets: &[Set]) -> Option<PageTable> {
    let row = |set: &Set| {
        let paired = set.paired()?;
        let mut row = vec![Cell::new(&set.name).with(set.describe())];
        row.extend(paired.shares().map(|share| Cell { is_zero: false, ..Cell::share(share) }));
        row.push(Cell::difference(paired.difference()));
        Some(row)
    };
    let mut rows: Vec<_> = sets.iter().filter_map(row).collect();
    let caption = format!(
        "The games that end under both rule sets, one, or neither. The last column is the share \
         that ends under 17837 less that under 17780, in percentage points, with the 95% paired \
         interval of Agresti and Min.{}",
        rest(rows.len(), "paired.csv")
    );
    rows.truncate(MAX_LISTED);
    let columns = ["Set", "Both", "17780 only", "17837 only", "Neither", "Difference"];
    PageTable::new(caption, &columns, rows)
}

/// The mean, percentiles and maximum of a quantity.
pub(in crate::report) fn lengths(sets: &[Set], (name, histogram): Quantity) -> Option<PageTable> {
    let row = |set: &Set, rules: Rules, results: &Results| {
        let undecided = if results.counts.undecided() > 0 { "decided games only" } else { "" };
        let mut row = vec![Cell::new(&set.name).with(undecided), Cell::new(rules)];
        if let Some(values) = Distribution::of(histogram(&results.tally)) {
            let tenths = (values.mean * 10.0).round() as u128;
            row.push(Cell::new(format_args!("{}.{}", grouped(tenths / 10), tenths % 10)));
            row.extend(PERCENTILES.map(|percent| Cell::new(grouped(values.percentile(percent)))));
            row.push(Cell::new(grouped(values.max)));
        }
        row.resize_with(7, Cell::blank);
        row
    };
    let rows = sets
        .iter()
        .take(MAX_LISTED)
        .flat_map(|set| set.played().map(move |(rules, results)| row(set, rules, results)));
    let games = if name == END_TURN.0 { "end" } else { "loop" };
    let caption = format!("{name}s of the games that {games}.{}", rest(sets.len(), "sets.csv"));
    let columns =
        ["Set", "Rules", "Mean", "Median", "90th percentile", "99th percentile", "Maximum"];
    PageTable::new(caption, &columns, rows.collect()).filter(|table| table.columns.len() > 2)
}

pub(in crate::report) fn inputs(study: &Study) -> Option<PageTable> {
    let rows = study.inputs.iter().take(MAX_LISTED).map(|input| {
        [&input.name, input.kind, &grouped(input.results), &input.contents].map(Cell::new).into()
    });
    let caption = format!(
        "The files that were read. A result is one game under one rule set.{}",
        rest(study.inputs.len(), "inputs.csv")
    );
    let table = PageTable::new(caption, &["File", "Kind", "Results", "Contents"], rows.collect())?;
    Some(PageTable { is_numeric: false, ..table })
}
