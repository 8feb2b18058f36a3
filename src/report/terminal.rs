//! The opening of a report as plain text.

use std::fmt::{self, Display, Formatter};

use super::document::Document;
use super::results::Results;
use super::study::{Set, Study};
use super::tables::shown::MAX_LISTED;
use crate::format::text::{counted, grouped};
use crate::game::Rules;
use crate::tally::Distribution;

const BAR_WIDTH: f64 = 30.0;

pub(crate) struct Headline<'a>(pub(crate) &'a Study, pub(crate) &'a Document);

impl Display for Headline<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(study, document) = self;
        if study.leads_with_settings() {
            document.findings().iter().try_for_each(|finding| writeln!(f, "{finding}\n"))?;
        }
        match study.sets().collect::<Vec<_>>().as_slice() {
            [only] => only.results.iter().try_for_each(|(&rules, of)| in_full(f, only, rules, of)),
            sets => side_by_side(f, sets),
        }
    }
}

/// A line for each set and rule set. The name comes last, since it may be of any width.
fn side_by_side(f: &mut Formatter<'_>, sets: &[&Set]) -> fmt::Result {
    let mut rows =
        vec![["Rules", "Games", "End", "95% interval", "After 1000", "Set"].map(String::from)];
    for set in sets.iter().take(MAX_LISTED) {
        let mix = set.mix().map(|mix| format!(" (pooled over {mix})")).unwrap_or_default();
        for (rules, Results { counts, .. }) in set.played() {
            let (ends, late) = (counts.ending(), counts.share(counts.ends_late).to_string());
            let (games, name) = (grouped(counts.games), format!("{}{mix}", set.name));
            rows.push([rules.to_string(), games, ends.to_string(), ends.bounds(), late, name]);
        }
    }
    for [numbers @ .., name] in &rows {
        for (column, cell) in numbers.iter().enumerate() {
            let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
            write!(f, "{cell:>width$}  ")?;
        }
        writeln!(f, "{name}")?;
    }
    if let more @ 1.. = sets.len().saturating_sub(MAX_LISTED) {
        writeln!(f, "sets.csv has {}.", counted(more, "more set"))?;
    }
    writeln!(f)
}

fn in_full(f: &mut Formatter<'_>, set: &Set, rules: Rules, results: &Results) -> fmt::Result {
    let Results { counts, tally, errors } = results;
    let games = counted(counts.games, set.noun());
    if set.is_exact() {
        writeln!(f, "Rules {rules}, {}: {games} of {}, exact", set.name, set.describe())?;
    } else {
        let mix = set.mix().map(|mix| format!(" pooled over {mix}")).unwrap_or_default();
        writeln!(f, "Rules {rules}: {games}{mix}, with 95% intervals")?;
    }
    let width = grouped(counts.games.max(*errors)).len();
    let outcomes = [
        ("Ends by turn 1000", counts.ends - counts.ends_late),
        ("Ends later (judge: −1)", counts.ends_late),
        ("Loops", counts.loops),
    ];
    for (name, count) in outcomes.into_iter().filter(|_| counts.games > 0) {
        let share = counts.share(count);
        let bounds = if share.is_exact { String::new() } else { format!("({})", share.bounds()) };
        row(f, name, count, width, &format!("{share:<9} {bounds}"))?;
    }
    for (name, count) in [("Undecided", counts.undecided()), ("Errors", *errors)] {
        if count > 0 {
            row(f, name, count, width, "")?;
        }
    }
    if let Some(turns) = Distribution::of(&tally.end_turns) {
        let name = if counts.undecided() > 0 { "End turn of decided games" } else { "End turn" };
        histogram(f, name, &turns, width)?;
    }
    writeln!(f)
}

fn row(f: &mut Formatter<'_>, name: &str, count: u64, width: usize, rest: &str) -> fmt::Result {
    let line = format!("  {name:<22}  {:>width$}  {rest}", grouped(count));
    writeln!(f, "{}", line.trim_end())
}

/// A bar for each power of ten.
fn histogram(f: &mut Formatter<'_>, name: &str, turns: &Distribution, width: usize) -> fmt::Result {
    let [median, p90, p99] = [50, 90, 99].map(|percent| grouped(turns.percentile(percent)));
    let (mean, max) = (turns.mean, grouped(turns.max));
    writeln!(f, "  {name}: mean {mean:.1}, median {median}, 90% {p90}, 99% {p99}, max {max}")?;
    let (mut first, mut last) = (1, 10);
    while first <= turns.max {
        let count = turns.between(first, last);
        let eighths = (8.0 * BAR_WIDTH * count as f64 / turns.total as f64).ceil() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        row(f, &format!("  {}–{}", grouped(first), grouped(last)), count, width, &bar)?;
        (first, last) = (last + 1, 10 * last);
    }
    Ok(())
}
