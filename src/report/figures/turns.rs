//! Shares that change from turn to turn: the games still going, and the loops proved.

use std::collections::BTreeSet;

use super::figure::{Figure, Numbers};
use super::panel::Panel;
use crate::engine::game::JUDGE_TURN_LIMIT;
use crate::formats::tally::Distribution;
use crate::formats::text::{counted, grouped};
use crate::report::counts::Quantity;
use crate::report::output::{Csv, cells, decimal};
use crate::report::stats::{Estimate, Fraction};
use crate::report::subset::Subset;
use crate::report::svg::{Axis, Chart, Drawing, Mark, Pen};

const LIMIT: u128 = JUDGE_TURN_LIMIT as u128;

/// An axis of turns that always has room for the judge's limit.
pub(super) fn turn_axis(name: &str, last: u128) -> Axis {
    Axis::log(name, [1.0, right_edge(last) as f64])
}

fn right_edge(last: u128) -> u128 {
    (last + last / 5).max(2 * LIMIT)
}

/// Whole numbers from 1, evenly spread on a log scale, up to the first that reaches `last`.
pub(super) fn log_steps(per_decade: u32, last: u128) -> Vec<u128> {
    let mut steps = vec![1];
    for index in 1.. {
        let reached = steps[steps.len() - 1];
        if reached >= last {
            break;
        }
        let step = 10_f64.powf(f64::from(index) / f64::from(per_decade)).round() as u128;
        steps.extend((step > reached).then_some(step));
    }
    steps
}

pub fn survival(panel: &Panel<'_>) -> Option<Figure> {
    let all_ends =
        Vec::from_iter(panel.series.iter().map(|series| series.lengths(Quantity::EndTurn)));
    let last = all_ends.iter().flatten().map(|ends| ends.max).max()?;
    let titles = ["survival", "The share of all games that reach each turn"];
    let drawing = panel.drawing(titles, Mark::Line, Quantity::EndTurn);
    let mut chart = Chart::new(drawing, turn_axis("turn", last), Axis::percent("still going", 1.0));
    let (mut csv, mut has_bands) =
        (Csv::new("set,rules,turn,reach_it,out_of,share,low,high"), false);
    for (series, ends) in panel.series.iter().zip(&all_ends) {
        let (counts, is_sample) = (series.counts, !series.games.is_census());
        if ends.is_none() && counts.ends > 0 {
            continue;
        }
        let after_last_end = ends.as_ref().map_or(0, |ends| ends.max) + 1;
        // Past the last end that was found, an undecided game may end on any turn.
        let known_to = if counts.undecided() > 0 { after_last_end } else { right_edge(last) };
        let mut turns = BTreeSet::from_iter(log_steps(30, known_to));
        turns.extend([LIMIT + 1, after_last_end, known_to]);
        let mut shares = Vec::new();
        for &turn in turns.range(..=known_to) {
            let going = counts.games - ends.as_ref().map_or(0, |ends| ends.below(turn));
            let going = Fraction::new(going, counts.games);
            let share =
                if is_sample { Estimate::over_games(going) } else { Estimate::exact(going) };
            let numbers = share.with_bounds().map(decimal);
            let name = &series.games.set().name;
            csv.row([cells![name, series.rules, turn, going.count, counts.games], numbers.into()]);
            shares.push((turn as f64, share));
        }
        chart.curve(series.pen, &shares, is_sample);
        has_bands |= is_sample;
    }
    chart.mark_judge_limit();
    let mut caption = String::from(
        "A curve levels off at the share that loops. All that it falls after turn 1000 is games \
         that end, and that the judge calls −1.",
    );
    if has_bands {
        caption += " The bands are 95% intervals, and can be thinner than the lines.";
    }
    let if_undecided = "A curve with undecided games stops at the last end that was found, and \
        its level is unknown.";
    Some(panel.figure("survival", chart.drawing, [&caption, if_undecided], csv))
}

pub fn proofs(games: &Subset<'_>) -> Option<Figure> {
    let (rules, counts, tally) = (games.rows[0].rules, games.counts(), games.tally());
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
        csv.row([cells![turn, counts[0], counts[1], counts[2]], shares.map(decimal).into()]);
        curves.iter_mut().zip(shares).for_each(|(curve, share)| curve.push((turn as f64, share)));
    }
    let title = format!("Loops proved by each turn under {rules}");
    let mut drawing = Drawing::new(&title, &format!("{} in all", counted(loops, "loop")));
    let entries = [(5, "either"), (2, "whole state (hash)"), (3, "groups")]
        .map(|(pen, name)| (Pen::nth(pen), name.to_owned()));
    drawing.legend(Mark::Line, entries.clone());
    let y_name = if undecided > 0 { "of loops and undecided games" } else { "share of loops" };
    let mut chart = Chart::new(drawing, turn_axis("turn", last), Axis::percent(y_name, 1.0));
    entries.iter().zip(&curves).for_each(|(&(pen, _), curve)| chart.line(pen, curve));
    chart.mark_judge_limit();
    let [either, hash, groups] =
        proved_by(LIMIT).map(|count| Estimate::over_games(Fraction::new(count, total)));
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
    Some(Figure::new(format!("proofs-{rules}"), chart.drawing, &caption, Numbers::Own(csv)))
}
