//! The tables of a report.

use super::study::{Population, Results, Study};
use super::table::{Cell, Csv, Table, cells, decimal};
use crate::format::text::grouped;
use crate::game::Rules;
use crate::tally::Histogram;
use crate::tally::{Distribution, Proportion};

/// A page lists this many inputs; `inputs.csv` lists all.
const MAX_LISTED_INPUTS: usize = 30;
const PERCENTILES: [u8; 3] = [50, 90, 99];

/// Each rule set of each population, in the order of the rows.
fn rows(study: &Study) -> impl Iterator<Item = (Population<'_>, Rules, &Results)> {
    study.populations().flat_map(|population| {
        population.results.iter().map(move |(&rules, results)| (population, rules, results))
    })
}

pub(super) fn headline(study: &Study) -> Table {
    let row = |(population, rules, results): (Population<'_>, Rules, &Results)| {
        let games = results.tally.games();
        let outcome = |(_, count)| match Proportion::new(count, games) {
            None => Cell::new(0),
            Some(share) if population.is_exact() => {
                Cell::new(share.percent()).with(grouped(count)).with("exact")
            }
            Some(share) => {
                let [percent, interval] = share.percent_with_interval();
                Cell::new(percent).with(grouped(count)).with(interval)
            }
        };
        let mut row = vec![Cell::new(rules).with(population.name()), Cell::new(grouped(games))];
        row.extend(results.outcomes().map(outcome));
        row.push(Cell::new(grouped(results.errors)));
        row
    };
    let outcomes = Results::default().outcomes().map(|(name, _)| name);
    let columns = [&["Rules", "Games"][..], &outcomes, &["Errors"]].concat();
    Table { columns, rows: rows(study).map(row).collect(), is_numeric: true }
}

/// The mean, percentiles and maximum of some histograms; `None` if all are empty.
pub(super) fn spread<'a>(
    histograms: impl Iterator<Item = (Rules, &'static str, &'a Histogram)>,
) -> Option<Table> {
    let row = |(rules, name, histogram)| {
        let values = Distribution::of(histogram)?;
        let tenths = (values.mean * 10.0).round() as u128;
        let mean = format!("{}.{}", grouped(tenths / 10), tenths % 10);
        let mut row = vec![Cell::new(format!("{name} under {rules}")), Cell::new(mean)];
        row.extend(PERCENTILES.map(|percent| Cell::new(grouped(values.percentile(percent)))));
        row.push(Cell::new(grouped(values.max)));
        Some(row)
    };
    let rows: Vec<_> = histograms.filter_map(row).collect();
    let columns =
        vec!["In turns", "Mean", "Median", "90th percentile", "99th percentile", "Maximum"];
    (!rows.is_empty()).then_some(Table { columns, rows, is_numeric: true })
}

pub(super) fn inputs(study: &Study) -> Table {
    let listed = study.inputs.iter().take(MAX_LISTED_INPUTS);
    let mut rows: Vec<Vec<Cell>> = listed
        .map(|input| cells![input.name, input.kind, grouped(input.results), input.contents])
        .map(|row| row.into_iter().map(Cell::new).collect())
        .collect();
    if let more @ 1.. = study.inputs.len() - rows.len() {
        let row = [&format!("and {} more", grouped(more)), "", "", "see inputs.csv"];
        rows.push(row.map(Cell::new).into());
    }
    Table { columns: vec!["File", "Kind", "Results", "Contents"], rows, is_numeric: false }
}

pub(super) fn inputs_csv(study: &Study) -> String {
    let mut csv = Csv::new("file,kind,results,contents");
    for input in &study.inputs {
        csv.row(cells![input.name, input.kind, input.results, input.contents]);
    }
    csv.finish()
}

/// A share and its interval as three cells. An exact share is its own bounds.
pub(super) fn share_cells(share: Option<Proportion>, is_exact: bool) -> [String; 3] {
    share.map_or_else(Default::default, |share| {
        let [low, high] = if is_exact { [share.value(); 2] } else { share.interval() };
        [share.value(), low, high].map(decimal)
    })
}

pub(super) fn summary_csv(study: &Study) -> String {
    let mut header = String::from("rules,games,ends,ends_late,loops,undecided,errors,of,exact");
    for count in ["ends", "ends_late", "loops", "undecided"] {
        header += &format!(",{count}_share,{count}_low,{count}_high");
    }
    for value in ["end_turn", "tail", "period"] {
        header += &format!(",{value}_mean,{value}_median,{value}_p90,{value}_p99,{value}_max");
    }
    let mut csv = Csv::new(&header);
    for (population, rules, Results { tally, errors }) in rows(study) {
        let [games, counts @ ..] = tally.totals().map(|(_, total)| total);
        let mut row = cells![rules, games];
        row.extend(counts.map(|count| count.to_string()));
        row.extend(cells![errors, population.name(), population.is_exact()]);
        for count in counts {
            row.extend(share_cells(Proportion::new(count, games), population.is_exact()));
        }
        for histogram in [&tally.end_turns, &tally.tails, &tally.periods] {
            row.extend(Distribution::of(histogram).map_or(vec![String::new(); 5], |values| {
                let [median, p90, p99] = PERCENTILES.map(|percent| values.percentile(percent));
                cells![decimal(values.mean), median, p90, p99, values.max]
            }));
        }
        csv.row(row);
    }
    csv.finish()
}

/// Every setting, also those that no plot shows; `None` if no input gave one.
pub(super) fn settings_csv(study: &Study) -> Option<String> {
    let grid = &study.sample.grid.0;
    let mut csv = Csv::new("rules,from,n,k,red,blue,games,ends,ends_late,loops,undecided");
    for ((setting, rules), counts) in grid {
        let from = if setting.colours.chances().is_some() { "sweep" } else { "batch" };
        let [red, blue] = counts.colours();
        let mut row = cells![rules, from, setting.size, setting.pieces, red, blue, counts.games];
        row.extend(cells![counts.ends, counts.ends_late, counts.loops, counts.undecided()]);
        csv.row(row);
    }
    (!grid.is_empty()).then(|| csv.finish())
}
