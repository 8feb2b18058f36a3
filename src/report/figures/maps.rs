//! Heat maps over two parameters.

use super::figure::{Figure, Numbers};
use crate::engine::game::Rules;
use crate::formats::text::counted;
use crate::report::columns;
use crate::report::counts::Measure;
use crate::report::setting::Parameter;
use crate::report::slices::{Slice, spread_evenly};
use crate::report::svg::{Drawing, HeatCell, HeatMap};
use crate::report::words::{fixed, joined};

/// More columns or rows than these would leave no room for their numbers.
const MAX_VALUES: [usize; 2] = [12, 21];
/// What a map shows, its title, and its unit.
type Topic = (Measure, &'static str, &'static str);
const TOPICS: [Topic; 3] = [
    (Measure::Ends, "Games that end", "Percent of games"),
    (Measure::EndsLate, "Ends after turn 1000", "Percent of games"),
    (Measure::MissedByCap, "Endings that the cap misses", "Percent of the games that end"),
];

pub fn maps(slice: &Slice<'_, 2>, undrawn: usize) -> Vec<Figure> {
    let plots = TOPICS.into_iter().flat_map(|topic| Rules::BOTH.map(|rules| (topic, rules)));
    plots.filter_map(|(topic, rules)| plot(slice, undrawn, rules, topic)).collect()
}

fn plot(
    slice: &Slice<'_, 2>,
    undrawn: usize,
    rules: Rules,
    (measure, title, unit): Topic,
) -> Option<Figure> {
    let shares = Vec::from_iter(slice.under(rules).filter_map(|(_, cell)| cell.share(measure)));
    shares.iter().find(|share| share.fraction.count > 0)?;
    let parameters = slice.varied;
    let mut drawn =
        [0, 1].map(|axis| spread_evenly(Vec::from_iter(slice.values(axis)), MAX_VALUES[axis]));
    drawn[1].reverse();
    let [columns, rows] = [0, 1].map(|axis| {
        let unit = if parameters[axis].is_colour() { " (%)" } else { "" };
        let labels = drawn[axis].iter().map(|&value| parameters[axis].number(value).to_string());
        (format!("{}{unit}", parameters[axis].name()), labels.collect())
    });
    let both = slice.points.values().filter_map(|cell| cell.share(measure));
    let range = [0.0, both.map(|share| share.value()).fold(0.0, f64::max)];
    let cell = |column: usize, row: usize| {
        let share =
            slice.points.get(&(rules, [drawn[0][column], drawn[1][row]]))?.share(measure)?;
        Some(HeatCell { share: share.value(), tip: share.in_full(), colour: None })
    };
    let subtitle = joined(&[unit, slice.label, &slice.held.describe()], "; ");
    let drawing = Drawing::new(&format!("{title} under {rules}"), &subtitle);
    let drawing = HeatMap { columns, rows, range, has_square_cells: false }.draw(drawing, cell);

    let fewest = counted(shares.iter().map(|share| share.fraction.total).min()?, "game");
    let widest =
        shares.iter().map(|share| share.interval[1] - share.interval[0]).fold(0.0, f64::max);
    let caption = format!(
        "At least {fewest} a cell; the widest 95% interval spans {} percentage points. Both rule \
         sets have the same scale, and the CSV has every value.",
        fixed(100.0 * widest, if widest < 0.01 { 3 } else { 1 })
    );
    let name = measure.name();
    let header = format!(
        "n,k,red,blue,games,{name},undecided,share={name}_share,low={name}_low,high={name}_high,set"
    );
    let csv = columns::csv(&header, slice.under(rules).map(|(_, cell)| cell.clone()));
    let over = parameters.map(Parameter::word).join("-and-").replace("size-and-pieces", "size");
    let stem = format!("{}-by-{over}-{rules}", name.replace('_', "-"));
    let caption = joined(&[&caption, &Slice::caveats(&[slice], undrawn)], " ");
    Some(Figure::new(stem, drawing, &caption, Numbers::Own(csv)))
}
