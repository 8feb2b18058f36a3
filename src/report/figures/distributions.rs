//! How end turns, tails, periods and proofs are spread. All run over many powers of ten.

use std::collections::BTreeSet;
use std::iter::successors;

use super::{Figure, Source, class, in_short, legend_entry};
use crate::format::text::counted;
use crate::game::{JUDGE_TURN_LIMIT, Rules};
use crate::report::study::Population;
use crate::report::svg::{Axis, Chart};
use crate::report::table::{Csv, cells, decimal};
use crate::tally::{Distribution, Proportion};
use crate::tally::{Histogram, Tally};

const LIMIT: u128 = JUDGE_TURN_LIMIT as u128;

/// The distribution under each rule set that has one; `None` if neither has.
fn by_rules(
    population: Population<'_>,
    histogram: fn(&Tally) -> &Histogram,
) -> Option<Vec<(Rules, Distribution)>> {
    let of = |(rules, tally)| Some((rules, Distribution::of(histogram(tally))?));
    let all: Vec<_> = population.tallies().filter_map(of).collect();
    (!all.is_empty()).then_some(all)
}

/// Whole numbers from 1, evenly spread on a log scale, up to the first that reaches `last`.
fn log_steps(per_decade: u32, last: u128) -> Vec<u128> {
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

/// An axis of turns that always has room for the judge's limit.
fn turn_axis(name: &str, last: f64) -> Axis {
    Axis::log(name, [1.0, (1.2 * last).max(2.0 * LIMIT as f64)])
}

/// The least and the greatest of the values above 0.
fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let widen = |[least, most]: [f64; 2], value: f64| [least.min(value), most.max(value)];
    values.filter(|&value| value > 0.0).fold([f64::MAX, 0.0], widen)
}

type Bars = Vec<([f64; 2], f64)>;

fn histogram_chart(title: &str, subtitle: &str, x: Axis, y: &str, all: &[(Rules, Bars)]) -> Chart {
    let [least, most] = extent(all.iter().flat_map(|(_, bars)| bars).map(|&(_, height)| height));
    // The lowest bar must rise clear of the axis.
    let mut chart = Chart::new(title, subtitle, x, Axis::log(y, [least / 2.0, most * 1.5]));
    all.iter().for_each(|(rules, bars)| chart.bars(&class(*rules), bars));
    chart.drawing.legend(all.iter().map(|&(rules, _)| legend_entry(rules)));
    chart
}

pub(in crate::report) fn end_turns(population: Population<'_>) -> Option<Figure> {
    let mut csv = Csv::new("rules,first_turn,last_turn,games,games_per_turn");
    let mut all = Vec::new();
    for (rules, turns) in by_rules(population, |tally| &tally.end_turns)? {
        let (mut bars, mut first) = (Bars::new(), 1);
        for last in log_steps(10, turns.max) {
            let games = turns.between(first, last);
            let per_turn = games as f64 / (last - first + 1) as f64;
            csv.row(cells![rules, first, last, games, decimal(per_turn)]);
            bars.push(([first as f64, last as f64 + 1.0], per_turn));
            first = last + 1;
        }
        all.push((rules, bars));
    }
    let noun = population.noun();
    let x = turn_axis("end turn", right_edge(&all));
    let subtitle = format!("How many {noun}s end on each turn");
    let y = format!("{noun}s per turn");
    let mut chart = histogram_chart(&format!("When {noun}s end"), &subtitle, x, &y, &all);
    chart.mark_judge_limit();
    Some(Figure {
        stem: population.file_stem("end-turns"),
        drawing: chart.drawing,
        caption: "Each bar is the mean over the turns that it spans. The judge answers −1 for \
            all that lies right of turn 1000."
            .into(),
        source: Source::Csv(csv.finish()),
    })
}

fn right_edge(all: &[(Rules, Bars)]) -> f64 {
    extent(all.iter().flat_map(|(_, bars)| bars).map(|&([_, right], _)| right))[1]
}

/// Points of a curve: a turn and a share.
type Curve = Vec<(f64, f64)>;

/// The share that reach each turn up to the last end: of the games that end, or of all decided ones.
fn reaching(population: Population<'_>, with_loops: bool) -> Option<(Vec<(Rules, Curve)>, String)> {
    let mut csv = Csv::new("rules,turn,reach_it,out_of,share");
    let mut curves = Vec::new();
    for (rules, turns) in by_rules(population, |tally| &tally.end_turns)? {
        let loops = if with_loops { population.results[&rules].tally.loops() } else { 0 };
        // Once the last game has ended, only loops are left.
        let last = turns.max + u128::from(with_loops);
        let mut steps = BTreeSet::from_iter(log_steps(40, last));
        steps.extend([LIMIT + 1, turns.max, last]);
        let point = |&turn| {
            let total = turns.total + loops;
            let share = Proportion { count: total - turns.below(turn), total };
            csv.row(cells![rules, turn, share.count, total, decimal(share.value())]);
            (turn as f64, share.value())
        };
        curves.push((rules, steps.range(..=last).map(point).collect()));
    }
    Some((curves, csv.finish()))
}

fn survival_chart(title: &str, subtitle: &str, y: Axis, curves: &[(Rules, Curve)]) -> Chart {
    let last = extent(curves.iter().flat_map(|(_, points)| points).map(|&(turn, _)| turn))[1];
    let mut chart = Chart::new(title, subtitle, turn_axis("turn", last), y);
    for (rules, points) in curves {
        chart.line(&class(*rules), points);
        chart.dot(&class(*rules), points[points.len() - 1], &format!("The last end under {rules}"));
    }
    chart.drawing.legend(curves.iter().map(|&(rules, _)| legend_entry(rules)));
    chart.mark_judge_limit();
    chart
}

pub(in crate::report) fn survival(population: Population<'_>) -> Option<Figure> {
    let (curves, csv) = reaching(population, false)?;
    let least = extent(curves.iter().flat_map(|(_, points)| points).map(|&(_, share)| share))[0];
    let y = Axis::log("share", [(least / 2.0).min(0.09), 1.0]);
    let subtitle =
        format!("Of the {}s that end, the share that reach each turn", population.noun());
    Some(Figure {
        stem: population.file_stem("survival"),
        drawing: survival_chart("Survival curve", &subtitle, y, &curves).drawing,
        caption: "Loops are left out, as they reach every turn. The dot is the longest game."
            .into(),
        source: Source::Csv(csv),
    })
}

pub(in crate::report) fn still_going(sample: Population<'_>) -> Option<Figure> {
    let (curves, csv) = reaching(sample, true)?;
    let subtitle = "Of all decided games, the share that reach each turn";
    let y = Axis::percent("share of games", 1.0);
    Some(Figure {
        stem: "still-going".into(),
        drawing: survival_chart("Games still going", subtitle, y, &curves).drawing,
        caption: "Each curve settles at the share that loop. All that it falls after turn 1000 is \
            games that end, and that the judge calls −1."
            .into(),
        source: Source::Csv(csv),
    })
}

pub(in crate::report) fn tails(population: Population<'_>) -> Option<Figure> {
    let all = by_rules(population, |tally| &tally.tails)?;
    let subtitle = "How many turns pass before the cycle starts";
    Some(loop_lengths(population.file_stem("tails"), "tail", subtitle, &all))
}

pub(in crate::report) fn periods(population: Population<'_>) -> Option<Figure> {
    let all = by_rules(population, |tally| &tally.periods)?;
    let subtitle = "How many turns the whole state takes to come back";
    Some(loop_lengths(population.file_stem("periods"), "period", subtitle, &all))
}

/// A histogram whose bins double, so that all are equally wide on a log axis.
fn loop_lengths(
    stem: String,
    name: &str,
    subtitle: &str,
    distributions: &[(Rules, Distribution)],
) -> Figure {
    let longest = extent(distributions.iter().map(|(_, values)| values.max as f64))[1];
    let mut x = Axis::log(&format!("{name} in turns"), [1.0, 2.0 * (longest + 1.0)]);
    let has_zero = distributions.iter().any(|(_, values)| values.at_most(0) > 0);
    let zero = if has_zero { x.add_zero() } else { 1.0 };
    let mut csv = Csv::new(&format!("rules,first_{name},last_{name},loops,share_of_loops"));
    let mut all = Vec::new();
    for (rules, values) in distributions {
        let doubling = successors(Some(1_u128), |first| first.checked_mul(2));
        let bins = doubling.map(|first| (first, first + (first - 1)));
        let bins = has_zero.then_some((0, 0)).into_iter().chain(bins);
        let bar = |(first, last)| {
            let loops = values.between(first, last);
            csv.row(cells![rules, first, last, loops, decimal(loops as f64 / values.total as f64)]);
            ([(first as f64).max(zero), last as f64 + 1.0], loops as f64)
        };
        all.push((*rules, bins.take_while(|&(first, _)| first <= values.max).map(bar).collect()));
    }
    Figure {
        stem,
        drawing: histogram_chart(&format!("The {name}s of loops"), subtitle, x, "loops", &all)
            .drawing,
        caption: format!("Loops by {name}, in bins that double: 1, 2–3, 4–7 and so on."),
        source: Source::Csv(csv.finish()),
    }
}

pub(in crate::report) fn proofs(rules: Rules, tally: &Tally) -> Option<Figure> {
    let deciders = [&tally.proved_by_hash, &tally.proved_by_groups].map(Distribution::of);
    let last = deciders.iter().flatten().map(|turns| turns.max).max()?;
    let loops: u64 = deciders.iter().flatten().map(|turns| turns.total).sum();
    let proved_by = |turn| {
        let [hash, groups] = deciders.each_ref().map(|d| d.as_ref().map_or(0, |d| d.at_most(turn)));
        [hash + groups, hash, groups]
    };
    let mut csv = Csv::new("turn,proved,by_hash,by_groups,share,share_by_hash,share_by_groups");
    let mut curves = [Vec::new(), Vec::new(), Vec::new()];
    for turn in log_steps(20, last.max(LIMIT)) {
        let counts = proved_by(turn);
        let shares = counts.map(|count| count as f64 / loops as f64);
        csv.row(
            [cells![turn, counts[0], counts[1], counts[2]], shares.map(decimal).into()].concat(),
        );
        curves.iter_mut().zip(shares).for_each(|(curve, share)| curve.push((turn as f64, share)));
    }
    let title = format!("Loops proved by each turn under {rules}");
    let subtitle = format!("{}; {}", counted(loops, "loop"), in_short(rules));
    let y = Axis::percent("share of loops proved", 1.0);
    let mut chart = Chart::new(&title, &subtitle, turn_axis("turn", last as f64), y);
    let names = [("either", "either"), ("hash", "whole state (hash)"), ("groups", "groups")];
    names.iter().zip(&curves).for_each(|((class, _), curve)| chart.line(class, curve));
    chart.drawing.legend(names.map(|(class, name)| (class, name.into())));
    chart.mark_judge_limit();
    let [either, hash, groups] =
        proved_by(LIMIT).map(|count| Proportion { count, total: loops }.percent());
    Some(Figure {
        stem: format!("proofs-{rules}"),
        drawing: chart.drawing,
        caption: format!(
            "By turn 1000, {either} of the loops are proved: {hash} by a repeat of the whole \
             state, and {groups} by groups, sooner than the whole state repeats."
        ),
        source: Source::Csv(csv.finish()),
    })
}
