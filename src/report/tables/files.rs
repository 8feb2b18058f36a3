//! The CSV files that no one figure owns.

use super::{Csv, PERCENTILES, cells, comparisons, decimal, share_cells};
use crate::report::estimate::{Difference, Estimate};
use crate::report::results::{Counts, Results};
use crate::report::setting::{Boards, Parameter};
use crate::report::study::{Kind, Set, Study};
use crate::tally::{Distribution, board_code};

/// The name and content of each that has rows.
pub(in crate::report) fn all(study: &Study) -> impl Iterator<Item = (&'static str, String)> {
    let files = [
        ("sets.csv", sets(study)),
        ("differences.csv", differences(study)),
        ("paired.csv", paired(study)),
        ("summary.csv", summary(study)),
        ("settings.csv", settings(study)),
        ("inputs.csv", inputs(study)),
    ];
    files.into_iter().filter_map(|(name, csv)| Some((name, csv.finish_unless_empty()?)))
}

const COUNT_COLUMNS: &str = "games,ends,ends_late,loops,undecided";

fn count_cells(counts: &Counts) -> Vec<String> {
    cells![counts.games, counts.ends, counts.ends_late, counts.loops, counts.undecided()]
}

fn share_columns(name: &str) -> String {
    format!("{name}_share,{name}_low,{name}_high")
}

fn statistic_columns() -> String {
    let shares = ["ends", "ends_late", "loops", "undecided"].map(share_columns);
    let lengths = ["end_turn", "tail", "period"]
        .map(|name| format!("{name}_mean,{name}_median,{name}_p90,{name}_p99,{name}_max"));
    format!("{},{}", shares.join(","), lengths.join(","))
}

/// The intervals are those of the counts as they stand; `undecided` has a column of its own.
fn statistic_cells(Results { counts, tally, .. }: &Results) -> Vec<String> {
    let outcomes = [counts.ends, counts.ends_late, counts.loops, counts.undecided()];
    let shares = outcomes.map(|count| match counts.games {
        0 => Default::default(),
        _ => share_cells(Estimate { undecided: 0, ..counts.share(count) }),
    });
    let lengths = [&tally.end_turns, &tally.tails, &tally.periods].map(|histogram| {
        Distribution::of(histogram).map_or(vec![String::new(); 5], |values| {
            let [median, p90, p99] = PERCENTILES.map(|percent| values.percentile(percent));
            cells![decimal(values.mean), median, p90, p99, values.max]
        })
    });
    [shares.concat(), lengths.concat()].concat()
}

fn summary(study: &Study) -> Csv {
    let statistics = statistic_columns();
    let mut csv = Csv::new(&format!("rules,{COUNT_COLUMNS},errors,of,exact,{statistics}"));
    for set in study.pools.iter().chain(&study.censuses) {
        for (rules, results) in &set.results {
            let about = cells![results.errors, set.name, set.is_exact()];
            let counts = count_cells(&results.counts);
            csv.row([cells![rules], counts, about, statistic_cells(results)].concat());
        }
    }
    csv
}

fn sets(study: &Study) -> Csv {
    let (statistics, hidden) = (statistic_columns(), share_columns("minus_one_ends"));
    let header =
        format!("set,rules,{COUNT_COLUMNS},errors,exact,{statistics},{hidden},about,board");
    let mut csv = Csv::new(&header);
    for set in study.sets() {
        let about = cells![set.describe(), board(study, set)];
        for (rules, results) in &set.results {
            let hidden = results.counts.hidden_endings().map(share_cells).unwrap_or_default();
            let mut row = [cells![set.name, rules], count_cells(&results.counts)].concat();
            row.extend(cells![results.errors, set.is_exact()]);
            csv.row([row, statistic_cells(results), hidden.into(), about.clone()].concat());
        }
    }
    csv
}

fn board(study: &Study, set: &Set) -> String {
    match &set.kind {
        Kind::Census(census) => board_code(&census.board),
        _ => set.board().map(|number| study.boards[number - 1].clone()).unwrap_or_default(),
    }
}

fn difference_cells(Difference { value, interval: [low, high] }: Difference) -> Vec<String> {
    [value, low, high].map(decimal).into()
}

fn differences(study: &Study) -> Csv {
    let mut csv = Csv::new(
        "set,minus_set,rules,ends_difference,ends_low,ends_high,ends_late_difference,\
         ends_late_low,ends_late_high",
    );
    for found in comparisons(&study.samples) {
        let [ends, late] = [found.ends, found.ends_late].map(difference_cells);
        csv.row([cells![found.sets[0].name, found.sets[1].name, found.rules], ends, late].concat());
    }
    csv
}

fn paired(study: &Study) -> Csv {
    let mut csv = Csv::new("set,games,both,only_17780,only_17837,neither,difference,low,high");
    for set in &study.samples {
        if let Some(paired) = set.paired() {
            let cases = paired.cases.map(|count| count.to_string()).into();
            let difference = difference_cells(paired.difference());
            csv.row([cells![set.name, paired.games], cases, difference].concat());
        }
    }
    csv
}

/// Every setting, also those that no plot shows.
fn settings(study: &Study) -> Csv {
    let mut csv = Csv::new(&format!("rules,from,n,k,red,blue,{COUNT_COLUMNS}"));
    for ((setting, rules), counts) in &study.grid.0 {
        let from = match setting.boards {
            Boards::Drawn => "sweep".into(),
            Boards::Counted => "batch".into(),
            Boards::Fixed(number) => format!("board {number}"),
        };
        let [size, pieces] =
            [Parameter::Size, Parameter::Pieces].map(|of| setting.get(of).unwrap_or_default());
        let [red, blue] = counts.colours().map(decimal);
        csv.row([cells![rules, from, size, pieces, red, blue], count_cells(counts)].concat());
    }
    csv
}

fn inputs(study: &Study) -> Csv {
    let mut csv = Csv::new("file,kind,results,contents");
    for input in &study.inputs {
        csv.row(cells![input.name, input.kind, input.results, input.contents]);
    }
    csv
}
