//! The share that ends, with its interval: set by set, and against a parameter.

use super::figure::{Figure, Numbers, legend_entry};
use super::panel::Panel;
use crate::engine::game::Rules;
use crate::report::columns;
use crate::report::setting::{Parameter, Setting};
use crate::report::slices::{Slice, spread_evenly};
use crate::report::subset::Subset;
use crate::report::svg::{Axis, Chart, Drawing, Mark, Pen, Whisker, draw_whiskers};
use crate::report::words::joined;

/// More rings than this would only make the page large.
const MAX_RINGS: usize = 200;
const SHARES: &str = "games,ends,undecided,share=ends_share,low=ends_low,high=ends_high";

/// The share of each board of a set that has several, in order.
fn spread(set: &Subset<'_>) -> Vec<f64> {
    let mut shares = Vec::from_iter(set.board_shares().boards.iter().map(|board| board.value()));
    shares.sort_by(f64::total_cmp);
    let has_several = shares.len() > 1 && set.is_of_given_boards();
    if has_several { spread_evenly(shares, MAX_RINGS) } else { Vec::new() }
}

pub fn set_shares(panel: &Panel<'_>) -> Figure {
    let whiskers = Vec::from_iter(panel.series.iter().map(|series| Whisker {
        name: series.name.clone(),
        pen: series.pen,
        share: series.games.ending(),
        spread: spread(&series.games),
    }));
    // The plots of the two rule sets have the same axis.
    let reach = |set: &Subset<'_>| spread(set).into_iter().chain(set.ending().interval);
    let highest = panel.games.by_set_and_rules().iter().flat_map(reach).fold(0.0, f64::max);
    let drawing = panel.heading(["games that end", "The share of each set"]);
    let drawing = draw_whiskers(drawing, &Axis::percent("games that end", highest), &whiskers);
    let caption = match whiskers.iter().any(|whisker| !whisker.spread.is_empty()) {
        true => "Each circle is one board. The dot is the whole set, with any 95% interval.",
        false => "A game counts however late it ends. Any bar is a 95% interval.",
    };
    let groups = panel.series.iter().map(|series| series.games.clone());
    let csv = columns::csv(&format!("set,rules,{SHARES}"), groups);
    panel.figure(
        "shares",
        drawing,
        [caption, "An interval holds whatever the undecided games do."],
        csv,
    )
}

/// One plot with both rule sets for a lone curve, and otherwise a plot for each rule set.
pub fn curves(slices: &[&Slice<'_, 1>], undrawn: usize) -> Vec<Figure> {
    let is_played = |rules: &Rules| slices.iter().any(|slice| slice.rule_sets().contains(rules));
    let rule_sets = Rules::BOTH.into_iter().filter(is_played);
    let plots = if slices.len() == 1 { vec![None] } else { rule_sets.map(Some).collect() };
    plots.into_iter().map(|rules| plot(slices, undrawn, rules)).collect()
}

fn plot(slices: &[&Slice<'_, 1>], undrawn: usize, only_rules: Option<Rules>) -> Figure {
    // What tells the curves apart goes in the legend, and the rest in the subtitle.
    let varying = Setting::varying(slices.iter().map(|slice| slice.held));
    let has_one_set = slices.iter().all(|slice| slice.label == slices[0].label);
    let mut curves = Vec::new();
    for (place, slice) in slices.iter().enumerate() {
        let set = if has_one_set { "" } else { slice.label };
        let name = joined(&[set, &slice.held.only(&varying).describe()], ", ");
        let board = slice.points.values().find_map(|it| it.table.board_names.get(it.only_board()?));
        let name = board.filter(|_| name.is_empty()).map_or(name.clone(), |it| it.label.clone());
        for rules in
            slice.rule_sets().into_iter().filter(|&own| only_rules.is_none_or(|it| it == own))
        {
            let legend =
                only_rules.map_or(legend_entry(rules), |_| (Pen::nth(place), name.clone()));
            curves.push((legend, Vec::from_iter(slice.under(rules))));
        }
    }
    let [parameter] = slices[0].varied;
    // A point of counted colours stands at the mean share of its boards.
    let x = |[value]: [u32; 1], point: &Subset<'_>| match parameter {
        Parameter::Red => point.counts().colours()[0],
        Parameter::Blue => point.counts().colours()[1],
        _ => value.into(),
    };
    // The plots of the two rule sets have the same axes.
    let points = slices.iter().flat_map(|slice| &slice.points);
    let xs = points.clone().map(|(&(_, value), point)| x(value, point));
    let (first, last) = (xs.clone().fold(f64::MAX, f64::min), xs.fold(0.0, f64::max));
    let x_axis = match parameter.is_colour() {
        true => Axis::percent(&format!("{} cells", parameter.word()), last),
        false => Axis::whole(parameter.name(), first as u32, last as u32),
    };
    let highest = points.map(|(_, point)| point.ending().interval[1]).fold(0.0, f64::max);

    let under = only_rules.map(|rules| format!(" under {rules}")).unwrap_or_default();
    let (set, held) =
        (if has_one_set { slices[0].label } else { "" }, slices[0].held.without(&varying));
    let subtitle = joined(&["The share of games that end", set, &held.describe()], "; ");
    let mut drawing = Drawing::new(&format!("Ends by {}{under}", parameter.name()), &subtitle);
    drawing.legend(Mark::Points, curves.iter().map(|(legend, _)| legend.clone()));
    let mut chart = Chart::new(drawing, x_axis, Axis::percent("games that end", highest));
    for &((pen, _), ref points) in &curves {
        let shares =
            Vec::from_iter(points.iter().map(|&(at, point)| (x(at, point), point.ending())));
        chart.curve(pen, &shares, true);
        shares.iter().for_each(|&(x, share)| chart.dot(pen, (x, share.value()), &share.in_full()));
    }
    let groups = curves.iter().flat_map(|(_, points)| points).map(|&(_, point)| point.clone());
    let csv = columns::csv(&format!("rules,n,k,red,blue,{SHARES},set"), groups);
    let bands = "The bands are 95% intervals, and can be thinner than the lines.";
    let caption = joined(&[bands, &Slice::caveats(slices, undrawn)], " ");
    let stem = parameter.name().replace(' ', "-") + &under.replace(" under ", "-");
    Figure::new(stem, chart.drawing, &caption, Numbers::Own(csv))
}
