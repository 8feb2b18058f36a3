//! The share that ends, with its interval: set by set, and against a parameter.

use std::collections::BTreeSet;

use super::{Figure, Panel, joined, legend_entry};
use crate::format::text::counted;
use crate::game::Rules;
use crate::report::results::Counts;
use crate::report::setting::{Boards, Parameter, Setting};
use crate::report::svg::{Axis, Chart, Drawing, Mark, Pen, Whisker, draw_whiskers};
use crate::report::tables::{Csv, cells, decimal, share_cells};
use crate::report::trends::{MIN_GAMES, Slice, Trend};

pub(in crate::report) fn set_shares(panel: &Panel<'_>) -> Option<Figure> {
    let mut csv = Csv::new("set,rules,games,ends,undecided,share,low,high");
    let mut whiskers = Vec::new();
    for series in &panel.series {
        let share = series.results.counts.ending();
        let row = cells![series.set.name, series.rules, share.total, share.count, share.undecided];
        csv.row(row.into_iter().chain(share_cells(share)));
        let (value, interval, label) = (share.value(), share.interval(), share.to_string());
        whiskers.push(Whisker {
            name: series.name.clone(),
            pen: series.pen,
            value,
            interval,
            label,
        });
    }
    let drawing = panel.heading(["games that end", "The share of each set, with its 95% interval"]);
    // The plots of the two rule sets share their axis.
    let both = panel.series.iter().flat_map(|series| series.set.played());
    let highest = both.map(|(_, of)| of.counts.ending().interval()[1]).fold(0.0, f64::max);
    let drawing = draw_whiskers(drawing, &Axis::percent("games that end", highest), &whiskers);
    let captions = [
        "A game counts however late it ends.",
        "An interval allows for any outcome of the undecided games.",
    ];
    Some(panel.figure("shares", drawing, captions, csv))
}

/// One line of a plot.
struct Curve<'a> {
    slice: &'a Slice<1>,
    rules: Rules,
    legend: (Pen, String),
}

/// One plot with both rule sets for a lone curve, and otherwise a plot for each rule set.
pub(in crate::report) fn trend_curves(trend: &Trend) -> Vec<Figure> {
    if let [slice] = trend.curves.as_slice() {
        let curve = |rules| Curve { slice, rules, legend: legend_entry(rules) };
        let curves: Vec<_> = slice.rule_sets().into_iter().map(curve).collect();
        return vec![plot(trend, None, &slice.held.describe(), &curves)];
    }
    let held = trend.curves.iter().map(|slice| slice.held);
    let varying = Setting::varying(held.clone());
    let shared: Vec<_> = Parameter::ALL.into_iter().filter(|of| !varying.contains(of)).collect();
    let is_one_kind = held.clone().all(|setting| setting.boards == trend.curves[0].held.boards);
    let (shared, subtitle) = match is_one_kind {
        true => (shared, trend.curves[0].held.without(&varying).describe()),
        false => (Vec::new(), String::new()),
    };
    let rule_sets: BTreeSet<_> = trend.curves.iter().flat_map(Slice::rule_sets).collect();
    let figure = |rules| {
        let curve = |(place, slice): (usize, _)| {
            let &Slice { held, .. } = slice;
            Curve { slice, rules, legend: (Pen::nth(place), held.without(&shared).describe()) }
        };
        let mut curves: Vec<_> = trend.curves.iter().enumerate().map(curve).collect();
        curves.retain(|curve| curve.slice.rule_sets().contains(&rules));
        plot(trend, Some(rules), &subtitle, &curves)
    };
    rule_sets.into_iter().map(figure).collect()
}

fn plot(trend: &Trend, rules: Option<Rules>, held: &str, curves: &[Curve<'_>]) -> Figure {
    let parameter = trend.parameter;
    // A batch's point stands at the mean share of the boards in its group.
    let x = |value: u32, counts: &Counts| match parameter {
        Parameter::Red => counts.colours()[0],
        Parameter::Blue => counts.colours()[1],
        _ => value.into(),
    };
    let points = curves.iter().flat_map(|curve| curve.slice.under(curve.rules));
    let xs = points.map(|([value], counts)| x(value, counts));
    let (first, last) = (xs.clone().fold(f64::MAX, f64::min), xs.fold(0.0, f64::max));
    let x_axis = match parameter.is_colour() {
        true => Axis::percent(&format!("{} cells", parameter.word()), last),
        false => Axis::whole(parameter.name(), first as u32, last as u32),
    };
    let both = trend.curves.iter().flat_map(|slice| slice.points.values());
    let highest = both.map(|counts| counts.ending().interval()[1]).fold(0.0, f64::max);

    let under = rules.map(|rules| format!(" under {rules}")).unwrap_or_default();
    let title = format!("Sample: ends by {}{under}", parameter.name());
    let mut drawing = Drawing::new(&title, &joined("The share of games that end", held));
    drawing.legend(Mark::Points, curves.iter().map(|curve| curve.legend.clone()));
    let mut chart = Chart::new(drawing, x_axis, Axis::percent("games that end", highest));
    let mut csv = Csv::new("rules,n,k,red,blue,games,ends,undecided,share,low,high");
    for &Curve { slice, rules, legend: (pen, _) } in curves {
        let points = slice.under(rules).map(|([value], counts)| (x(value, counts), value, counts));
        let band: Vec<_> = points.clone().map(|(x, _, at)| (x, at.ending().interval())).collect();
        let line: Vec<_> = points.clone().map(|(x, _, at)| (x, at.ending().value())).collect();
        chart.band(pen, &band);
        chart.line(pen, &line);
        for (x, value, counts) in points {
            let share = counts.ending();
            chart.dot(pen, (x, share.value()), &share.in_full());
            let [size, pieces] =
                [Parameter::Size, Parameter::Pieces].map(|of| slice.held.get(of).unwrap_or(value));
            let [red, blue] = counts.colours().map(decimal);
            let row =
                cells![rules, size, pieces, red, blue, share.total, share.count, share.undecided];
            csv.row(row.into_iter().chain(share_cells(share)));
        }
    }
    let mut caption =
        String::from("The bands are 95% intervals, and can be thinner than the lines.");
    caption += &caveats(curves.iter().map(|curve| curve.slice), &[parameter]);
    if trend.undrawn > 0 {
        let more = counted(trend.undrawn, "more curve");
        caption += &format!(" There is no room for {more}; settings.csv has every point.");
    }
    let stem = parameter.name().replace(' ', "-") + &under.replace(" under ", "-");
    Figure::new(stem, chart.drawing, caption, csv)
}

/// The sentences that a caption owes its reader about some slices, each after a space.
pub(super) fn caveats<'a, const N: usize>(
    slices: impl Iterator<Item = &'a Slice<N>> + Clone,
    varied: &[Parameter],
) -> String {
    let any = |holds: &dyn Fn(&Slice<N>) -> bool| slices.clone().any(holds);
    let rare = format!(" Points with fewer than {MIN_GAMES} games are only in settings.csv.");
    let sentences = [
        (
            any(&|slice| slice.held.boards == Boards::Counted) && varied[0].is_colour(),
            " A batch's boards are grouped by their share of a colour, to the nearest 5%.",
        ),
        (
            any(&|slice| slice.is_confounded(varied)),
            " The boards differ in a colour that is not shown, which may explain the change.",
        ),
        (any(&|slice| slice.has_rare_points), &rare),
        (
            any(&|slice| slice.points.values().any(|counts| counts.undecided() > 0)),
            " With undecided games a share is a lower bound, and its interval allows for any \
             outcome of theirs.",
        ),
    ];
    sentences.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence)).collect()
}
