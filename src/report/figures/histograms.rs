//! How end turns, tails and periods are spread. All run over many powers of ten.

use std::iter::successors;

use super::figure::Figure;
use super::panel::{Panel, Series};
use super::turns::{log_steps, turn_axis};
use crate::formats::tally::Distribution;
use crate::report::counts::Quantity;
use crate::report::output::{Csv, cells, decimal};
use crate::report::svg::{Axis, Chart, Mark};

const IF_UNDECIDED: &str =
    "Undecided games are missing, and they are the longest, so the right end is too low.";

/// The two edges and the height of each bar.
type Bars = Vec<([f64; 2], f64)>;

/// The distribution of each series that has one; `None` if none has.
fn distributions<'a>(
    panel: &'a Panel<'a>,
    quantity: Quantity,
) -> Option<Vec<(&'a Series<'a>, Distribution)>> {
    let of = |series: &'a Series| Some((series, series.lengths(quantity)?));
    Some(panel.series.iter().filter_map(of).collect::<Vec<_>>()).filter(|all| !all.is_empty())
}

fn chart(
    panel: &Panel<'_>,
    quantity: Quantity,
    titles: [&str; 2],
    (x, y_name): (Axis, &str),
    all: &[(&Series<'_>, Bars)],
) -> Chart {
    let heights = all.iter().flat_map(|(_, bars)| bars).map(|&(_, height)| height);
    let least = heights.clone().filter(|&height| height > 0.0).fold(1.0, f64::min);
    let most = heights.fold(0.0, f64::max);
    // Many fills on top of each other would hide the outlines.
    let is_filled = all.len() <= 2;
    let mark = if is_filled { Mark::Bars } else { Mark::Line };
    let drawing = panel.drawing(titles, mark, quantity);
    // The lowest bar must rise clear of the axis.
    let y = Axis::log(y_name, [(least / 2.0).min(0.09), most * 1.5]);
    let mut chart = Chart::new(drawing, x, y);
    all.iter().for_each(|(series, bars)| chart.bars(series.pen, bars, is_filled));
    chart
}

pub fn end_turns(panel: &Panel<'_>) -> Option<Figure> {
    let mut csv = Csv::new("set,rules,first_turn,last_turn,games,games_per_turn,share_per_turn");
    let (mut all, mut right_edge) = (Vec::new(), 0);
    // Many outlines are easier to tell apart with wider bars.
    let bars_per_decade = if panel.series.len() > 2 { 4 } else { 10 };
    for (series, turns) in distributions(panel, Quantity::EndTurn)? {
        let (mut bars, mut first) = (Bars::new(), 1);
        for last in log_steps(bars_per_decade, turns.max) {
            let games = turns.between(first, last);
            let per_turn = games as f64 / (last - first + 1) as f64;
            let share = per_turn / series.counts.games as f64;
            let numbers = cells![first, last, games, decimal(per_turn), decimal(share)];
            csv.row([cells![series.games.set().name, series.rules], numbers]);
            bars.push(([first as f64, last as f64 + 1.0], share));
            first = last + 1;
        }
        right_edge = right_edge.max(first);
        all.push((series, bars));
    }
    let titles = ["when games end", "The share of all games that end on each turn"];
    let axes = (turn_axis("end turn", right_edge), "share per turn");
    let mut chart = chart(panel, Quantity::EndTurn, titles, axes, &all);
    chart.mark_judge_limit();
    let caption = "Each bar is the mean over the turns that it spans. The judge answers −1 for all \
        that lies right of turn 1000.";
    Some(panel.figure("end-turns", chart.drawing, [caption, IF_UNDECIDED], csv))
}

pub fn tails(panel: &Panel<'_>) -> Option<Figure> {
    loop_lengths(panel, Quantity::Tail, "How many turns pass before the cycle starts")
}

pub fn periods(panel: &Panel<'_>) -> Option<Figure> {
    loop_lengths(panel, Quantity::Period, "How many turns the whole state takes to come back")
}

/// A histogram whose bins double, so that all are equally wide on a log axis.
fn loop_lengths(panel: &Panel<'_>, quantity: Quantity, subtitle: &str) -> Option<Figure> {
    let (name, distributions) = (quantity.name(), distributions(panel, quantity)?);
    let longest = distributions.iter().map(|(_, values)| values.max).max()? as f64;
    let mut x = Axis::log(&format!("{name} in turns"), [1.0, 2.0 * (longest + 1.0)]);
    let has_zero = distributions.iter().any(|(_, values)| values.at_most(0) > 0);
    let zero = if has_zero { x.add_zero() } else { 1.0 };
    let mut csv = Csv::new(&format!("set,rules,first_{name},last_{name},loops,share_of_loops"));
    let mut all = Vec::new();
    for (series, values) in distributions {
        let doubling = successors(Some(1_u128), |first| first.checked_mul(2));
        let bins = doubling.map(|first| (first, first + (first - 1)));
        let bins = has_zero.then_some((0, 0)).into_iter().chain(bins);
        let bar = |(first, last)| {
            let loops = values.between(first, last);
            let share = loops as f64 / values.total as f64;
            csv.row([cells![
                series.games.set().name,
                series.rules,
                first,
                last,
                loops,
                decimal(share)
            ]]);
            ([(first as f64).max(zero), last as f64 + 1.0], share)
        };
        all.push((series, bins.take_while(|&(first, _)| first <= values.max).map(bar).collect()));
    }
    let title = format!("the {name}s of loops");
    let chart = chart(panel, quantity, [&title, subtitle], (x, "share of loops"), &all);
    let caption = format!("Loops by {name}, in bins that double: 1, 2–3, 4–7 and so on.");
    let if_undecided = "Undecided games are missing, so the longest loops may be.";
    Some(panel.figure(&format!("{name}s"), chart.drawing, [&caption, if_undecided], csv))
}
