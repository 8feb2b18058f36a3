//! The headline table and a small histogram, as plain text.

use std::fmt::{self, Display, Formatter};

use crate::format::text::{counted, grouped};
use crate::report::study::{Results, Study, shape};
use crate::tally::{Distribution, Proportion};

const BAR_WIDTH: f64 = 30.0;

pub(crate) struct Headline<'a>(pub(crate) &'a Study);

impl Display for Headline<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for population in self.0.populations() {
            for (rules, results) in population.results {
                let games = counted(results.tally.games(), population.noun());
                match population.census {
                    None => writeln!(f, "Rules {rules}: {games}, with 95% intervals")?,
                    Some((number, census)) => {
                        let shape = shape(census.board.size(), census.pieces);
                        writeln!(f, "Rules {rules}, census {number}: {games} of {shape}, exact")?;
                    }
                }
                let width = grouped(results.tally.games().max(results.errors)).len();
                outcomes(f, results, population.is_exact(), width)?;
                if let Some(turns) = Distribution::of(&results.tally.end_turns) {
                    histogram(f, &turns, width)?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

fn row(f: &mut Formatter<'_>, name: &str, count: u64, width: usize, rest: &str) -> fmt::Result {
    let line = format!("  {name:<22}  {:>width$}  {rest}", grouped(count));
    writeln!(f, "{}", line.trim_end())
}

fn outcomes(f: &mut Formatter<'_>, results: &Results, is_exact: bool, width: usize) -> fmt::Result {
    for (name, count) in results.outcomes() {
        let share = Proportion::new(count, results.tally.games()).map(|share| {
            let [percent, interval] = share.percent_with_interval();
            if is_exact { share.percent() } else { format!("{percent:<9} ({interval})") }
        });
        row(f, name, count, width, &share.unwrap_or_default())?;
    }
    row(f, "Errors", results.errors, width, "")
}

/// A bar for each power of ten.
fn histogram(f: &mut Formatter<'_>, turns: &Distribution, width: usize) -> fmt::Result {
    let [median, p90, p99] = [50, 90, 99].map(|percent| grouped(turns.percentile(percent)));
    let (mean, max) = (turns.mean, grouped(turns.max));
    writeln!(f, "  End turn: mean {mean:.1}, median {median}, 90% {p90}, 99% {p99}, max {max}")?;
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
