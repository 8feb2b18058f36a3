//! Shares that change from turn to turn: the games still going, and the loops proved.

use std::collections::BTreeSet;

use super::{Figure, Panel, joined, log_steps};
use crate::format::text::{counted, grouped};
use crate::game::{JUDGE_TURN_LIMIT, Rules};
use crate::report::estimate::Estimate;
use crate::report::results::Results;
use crate::report::study::Set;
use crate::report::svg::{Axis, Chart, Drawing, Mark, Pen};
use crate::report::tables::{Csv, cells, decimal, share_cells};
use crate::tally::Distribution;

const LIMIT: u128 = JUDGE_TURN_LIMIT as u128;

/// An axis of turns that always has room for the judge's limit.
pub(super) fn turn_axis(name: &str, last: u128) -> Axis {
    Axis::log(name, [1.0, right_edge(last) as f64])
}

fn right_edge(last: u128) -> u128 {
    (last + last / 5).max(2 * LIMIT)
}

pub(in crate::report) fn survival(panel: &Panel<'_>) -> Option<Figure> {
    let last_end = |results: &Results| results.tally.end_turns.max().unwrap_or(0);
    let last = panel.series.iter().map(|series| last_end(series.results)).max()?;
    let subtitle = format!("The share of all {}s that reach each turn", panel.noun());
    let is_unknown = |results: &Results| results.counts.undecided() > 0 && last_end(results) == 0;
    let drawing = panel.drawing(["survival", &subtitle], Mark::Line, is_unknown);
    let mut chart = Chart::new(drawing, turn_axis("turn", last), Axis::percent("still going", 1.0));
    let mut csv = Csv::new("set,rules,turn,reach_it,out_of,share,low,high");
    for series in &panel.series {
        let Results { counts, tally, .. } = series.results;
        let after_last_end = last_end(series.results) + 1;
        // Past the last end that was found, an undecided game may end on any turn.
        let known_to = if counts.undecided() > 0 { after_last_end } else { right_edge(last) };
        let mut turns = BTreeSet::from_iter(log_steps(30, known_to));
        turns.extend([LIMIT + 1, after_last_end, known_to]);
        let ends = Distribution::of(&tally.end_turns);
        let (mut line, mut band) = (Vec::new(), Vec::new());
        for &turn in turns.range(..=known_to) {
            let going = counts.games - ends.as_ref().map_or(0, |ends| ends.below(turn));
            let share = Estimate { undecided: 0, ..counts.share(going) };
            let row = cells![series.set.name, series.rules, turn, going, share.total];
            csv.row(row.into_iter().chain(share_cells(share)));
            line.push((turn as f64, share.value()));
            band.push((turn as f64, share.interval()));
        }
        chart.band(series.pen, &band);
        chart.line(series.pen, &line);
    }
    chart.mark_judge_limit();
    let mut caption = String::from(
        "A curve levels off at the share that loops. All that it falls after turn 1000 is games \
         that end, and that the judge calls −1.",
    );
    if !panel.series[0].set.is_exact() {
        caption += " The bands are 95% intervals, and can be thinner than the lines.";
    }
    let if_undecided = "A curve with undecided games stops at the last end that was found, and \
        its level is unknown.";
    Some(panel.figure("survival", chart.drawing, [&caption, if_undecided], csv))
}

pub(in crate::report) fn proofs(set: &Set, rules: Rules, results: &Results) -> Option<Figure> {
    let Results { counts, tally, .. } = results;
    let deciders = [&tally.proved_by_hash, &tally.proved_by_groups].map(Distribution::of);
    let last = deciders.iter().flatten().map(|turns| turns.max).max()?;
    let loops: u64 = deciders.iter().flatten().map(|turns| turns.total).sum();
    // Any undecided game may be a loop whose proof comes later.
    let (undecided, total) = (counts.undecided(), loops + counts.undecided());
    let proved_by = |turn| {
        let [hash, groups] = deciders.each_ref().map(|d| d.as_ref().map_or(0, |d| d.at_most(turn)));
        [hash + groups, hash, groups]
    };
    let mut csv = Csv::new("turn,proved,by_hash,by_groups,share,share_by_hash,share_by_groups");
    let mut curves = [Vec::new(), Vec::new(), Vec::new()];
    for turn in log_steps(20, if undecided > 0 { last } else { last.max(LIMIT) }) {
        let counts = proved_by(turn);
        let shares = counts.map(|count| count as f64 / total as f64);
        csv.row(
            [cells![turn, counts[0], counts[1], counts[2]], shares.map(decimal).into()].concat(),
        );
        curves.iter_mut().zip(shares).for_each(|(curve, share)| curve.push((turn as f64, share)));
    }
    let title = set.title(&format!("loops proved by each turn under {rules}"));
    let mut drawing = Drawing::new(&title, &joined(&counted(loops, "loop"), &set.describe()));
    let entries = [(5, "either"), (2, "whole state (hash)"), (3, "groups")]
        .map(|(pen, name)| (Pen::nth(pen), name.to_owned()));
    drawing.legend(Mark::Line, entries.clone());
    let y_name = if undecided > 0 { "of loops and undecided games" } else { "share of loops" };
    let mut chart = Chart::new(drawing, turn_axis("turn", last), Axis::percent(y_name, 1.0));
    entries.iter().zip(&curves).for_each(|(&(pen, _), curve)| chart.line(pen, curve));
    chart.mark_judge_limit();
    let [either, hash, groups] = proved_by(LIMIT).map(|count| Estimate::sampled(count, total));
    let caption = match undecided {
        0 => format!(
            "By turn 1000, {either} of the loops are proved: {hash} by a repeat of the whole \
             state, and {groups} by groups, sooner than the whole state repeats."
        ),
        _ => format!(
            "The budget left {} undecided. They count here as loops without a proof, so each \
             curve is a lower bound.",
            grouped(undecided)
        ),
    };
    Some(Figure::new(set.file_stem(&format!("proofs-{rules}")), chart.drawing, caption, csv))
}
