//! The opening of a report as plain text.

use std::fmt::{self, Display, Formatter};

use super::columns;
use super::counts::{Measure, Quantity};
use super::document::Document;
use super::output::{MAX_LISTED, cells};
use super::stats::Basis;
use super::subset::Subset;
use super::table::Table;
use super::words::fixed;
use crate::engine::game::Rules;
use crate::formats::tally::Distribution;
use crate::formats::text::{counted, grouped};

const BAR_WIDTH: f64 = 30.0;

pub(crate) struct Headline<'a>(pub(crate) &'a Table, pub(crate) &'a Document);

impl Display for Headline<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Self(table, document), all) = (self, Subset::all(self.0));
        if table.sets.len() > 1 || table.has_lists() || all.settings().len() > 1 {
            for (finding, number) in document.findings() {
                let command = finding.command.as_ref().map(|command| format!("\n  {command}"));
                writeln!(f, "{} (Table {number}){}\n", finding.text, command.unwrap_or_default())?;
            }
        }
        if table.sets.len() > 1 {
            side_by_side(f, &all)?;
        } else {
            all.by_rules().iter().try_for_each(|(&rules, games)| in_full(f, rules, games))?;
        }
        document.caveats.iter().try_for_each(|caveat| writeln!(f, "{caveat}\n"))
    }
}

/// A line for each set and rule set. The name comes last, since it may be of any width.
fn side_by_side(f: &mut Formatter<'_>, all: &Subset<'_>) -> fmt::Result {
    let mut rows = vec![cells!["Rules", "Games", "End", "Low", "High", "After 1000", "Set"]];
    let sets = all.played().by_set_and_rules();
    let columns = "rules,games,ends_share,ends_low,ends_high,ends_late_share,label";
    rows.extend(sets.iter().take(MAX_LISTED).map(|games| columns::shown(games, columns)));
    for (name, numbers) in rows.iter().filter_map(|row| row.split_last()) {
        for (column, cell) in numbers.iter().enumerate() {
            let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
            write!(f, "{cell:>width$}  ")?;
        }
        writeln!(f, "{name}")?;
    }
    if let more @ 1.. = sets.len().saturating_sub(MAX_LISTED) {
        writeln!(f, "sets.csv has {}.", counted(more, "more row"))?;
    }
    writeln!(f)
}

fn in_full(f: &mut Formatter<'_>, rules: Rules, games: &Subset<'_>) -> fmt::Result {
    let counts = games.counts();
    let about = match games.share(Measure::Ends).map(|share| share.basis) {
        Some(Basis::Exact) => format!(" of {}, exact", games.describe()),
        Some(Basis::Boards) => {
            format!(" of {}, with 95% intervals for all such boards", games.describe())
        }
        _ if games.settings().len() > 1 => format!(" {}, with 95% intervals", games.describe()),
        _ => ", with 95% intervals".into(),
    };
    writeln!(f, "Rules {rules}: {}{about}", counted(counts.games, "game"))?;
    let width = grouped(counts.games.max(counts.errors)).len();
    for (name, measure) in [
        ("Ends by turn 1000", Measure::EndsInTime),
        ("Ends later (judge: −1)", Measure::EndsLate),
        ("Loops", Measure::Loops),
    ] {
        let Some(share) = games.share(measure) else { continue };
        let bounds = share.bounds().map(|_| format!("({})", share.span())).unwrap_or_default();
        row(f, name, share.fraction.count, width, &format!("{share:<9} {bounds}"))?;
    }
    for (name, count) in [("Undecided", counts.undecided()), ("Errors", counts.errors)] {
        if count > 0 {
            row(f, name, count, width, "")?;
        }
    }
    if let Some(share) = games.share(Measure::MinusOneEnds).filter(|_| counts.ends_late > 0) {
        writeln!(f, "  Of the judge's answers of −1, {share} ({}) really end.", share.span())?;
    }
    if let Some(turns) = Quantity::EndTurn.of(&games.tally(), counts) {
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
    let (mean, max) = (fixed(turns.mean, 1), grouped(turns.max));
    writeln!(f, "  {name}: mean {mean}, median {median}, 90% {p90}, 99% {p99}, max {max}")?;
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
