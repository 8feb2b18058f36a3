//! Heat maps of a sample over two parameters.

use super::shares::caveats;
use super::{Figure, joined};
use crate::format::text::counted;
use crate::game::Rules;
use crate::report::results::Counts;
use crate::report::setting::Parameter;
use crate::report::svg::{Drawing, HeatCell, HeatMap};
use crate::report::tables::{Csv, cells, decimal, share_cells};
use crate::report::trends::{Map, spread_evenly};

/// More columns or rows than these would leave no room for their numbers.
const MAX_VALUES: [usize; 2] = [14, 21];

/// What a map shows.
struct Measure {
    /// Its column in a CSV.
    name: &'static str,
    title: &'static str,
    count: fn(&Counts) -> u64,
}

const ENDS: Measure = Measure { name: "ends", title: "games that end", count: |cell| cell.ends };
const ENDS_LATE: Measure =
    Measure { name: "ends_late", title: "ends after turn 1000", count: |cell| cell.ends_late };

pub(in crate::report) fn maps(map: &Map) -> Vec<Figure> {
    let has_late_ends = map.slice.points.values().any(|cell| cell.ends_late > 0);
    let measures = [Some(ENDS), has_late_ends.then_some(ENDS_LATE)];
    let figures =
        |measure| map.slice.rule_sets().into_iter().map(move |rules| plot(map, rules, measure));
    measures.iter().flatten().flat_map(figures).collect()
}

fn plot(Map { parameters, slice, undrawn }: &Map, rules: Rules, measure: &Measure) -> Figure {
    let share = |cell: &Counts| cell.share((measure.count)(cell));
    let all_values = [0, 1].map(|axis| Vec::from_iter(slice.values(axis)));
    let mut drawn = [0, 1].map(|axis| spread_evenly(all_values[axis].clone(), MAX_VALUES[axis]));
    let is_thinned = drawn != all_values;
    drawn[1].reverse();
    let names = parameters.map(|parameter| match parameter.is_colour() {
        true => format!("{} cells (%)", parameter.word()),
        false => parameter.name().into(),
    });
    let [columns, rows] = [0, 1].map(|axis| {
        let labels = drawn[axis].iter().map(|&value| parameters[axis].number(value).to_string());
        (names[axis].as_str(), labels.collect())
    });
    let highest = slice.points.values().map(|cell| share(cell).value()).fold(0.0, f64::max);
    let heat = HeatMap { columns, rows, range: [0.0, highest], has_square_cells: false };
    let cell = |column: usize, row: usize| {
        let share = share(slice.points.get(&(rules, [drawn[0][column], drawn[1][row]]))?);
        Some(HeatCell { share: share.value(), tip: share.in_full(), extra: () })
    };
    let has_undecided = slice.under(rules).any(|(_, cell)| cell.undecided() > 0);
    let unit = if has_undecided { "Percent of games, at least" } else { "Percent of games" };
    let title = format!("Sample: {} under {rules}", measure.title);
    let drawing = Drawing::new(&title, &joined(unit, &slice.held.describe()));

    let mut csv =
        Csv::new(&format!("n,k,red,blue,games,{},undecided,share,low,high", measure.name));
    let (mut fewest, mut widest) = (u64::MAX, 0.0_f64);
    for (values, cell) in slice.under(rules) {
        let [size, pieces] = [Parameter::Size, Parameter::Pieces]
            .map(|of| slice.held.get(of).unwrap_or(values[usize::from(parameters[1] == of)]));
        let ([red, blue], share) = (cell.colours().map(decimal), share(cell));
        let row = cells![size, pieces, red, blue, cell.games, share.count, share.undecided];
        csv.row(row.into_iter().chain(share_cells(share)));
        let [low, high] = share.interval();
        (fewest, widest) = (fewest.min(cell.games), widest.max(high - low));
    }
    let digits = if widest < 0.01 { 3 } else { 1 };
    let mut caption = format!(
        "At least {} a cell; the widest 95% interval spans {:.digits$} percentage points.{}",
        counted(fewest, "game"),
        100.0 * widest,
        caveats([slice].into_iter(), parameters)
    );
    if is_thinned {
        caption += " Only some of the values fit; the CSV has all.";
    }
    if *undrawn > 0 {
        let more = counted(undrawn, "more map");
        caption += &format!(" settings.csv has the points of {more}, at other settings.");
    }
    let over = match parameters {
        [Parameter::Size, Parameter::Pieces] => "size".into(),
        _ => parameters.map(Parameter::word).join("-and-"),
    };
    let stem = format!("{}-by-{over}-{rules}", measure.name.replace('_', "-"));
    Figure::new(stem, heat.draw(drawing, cell, |_, (), _, _| {}), caption, csv)
}
