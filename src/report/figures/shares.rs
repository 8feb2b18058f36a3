//! Sampled shares with their intervals: by rule set, and against blue density.

use super::{Figure, Source, chance, class, legend_entry};
use crate::format::text::counted;
use crate::report::grid::{BlueCurve, Counts};
use crate::report::study::{Population, Results, shape};
use crate::report::svg::{Axis, Chart, Drawing, MARGIN, WIDTH};
use crate::report::table::{Csv, cells};
use crate::report::tables::share_cells;
use crate::tally::Proportion;

pub(in crate::report) fn rule_sets(sample: Population<'_>) -> Option<Figure> {
    const LEFT: f64 = MARGIN + 42.0;
    const LENGTH: f64 = WIDTH - LEFT - 66.0;
    let games: Vec<u64> = sample.tallies().map(|(_, tally)| tally.games()).collect();
    let &[first_games, second_games] = games.as_slice() else { return None };
    let subtitle = "Share of games with each outcome, with 95% intervals";
    let mut drawing = Drawing::new("The two rule sets side by side", subtitle, 320.0);
    drawing.legend(sample.tallies().map(|(rules, _)| legend_entry(rules)));
    let mut csv = Csv::new("rules,result,count,games,share,low,high");
    for (index, (name, _)) in (0_u8..).zip(Results::default().outcomes()) {
        let top = 88.0 + 58.0 * f64::from(index);
        drawing.text("bold", (MARGIN, top), name);
        for ((&rules, results), y) in sample.results.iter().zip([top + 6.0, top + 22.0]) {
            let count = results.outcomes()[usize::from(index)].1;
            let share = Proportion { count, total: results.tally.games() };
            let row = cells![rules, name, count, share.total];
            csv.row(row.into_iter().chain(share_cells(Some(share), false)));
            let [low, high] = share.interval().map(|bound| LEFT + LENGTH * bound);
            let paint = format!("class=\"solid {}\"", class(rules));
            drawing.text("soft", (MARGIN, y + 10.5), &rules.to_string());
            drawing.rect(&paint, (LEFT, y), (LENGTH * share.value(), 13.0));
            let cap = |x| [(x, y + 6.5), (x, y + 3.0), (x, y + 10.0), (x, y + 6.5)];
            drawing.path("whisker", cap(low).into_iter().chain(cap(high)));
            drawing.text("", (high + 6.0, y + 10.5), &share.percent());
        }
    }
    let caption = if first_games == second_games {
        format!("{} under each rule set.", counted(first_games, "game"))
    } else {
        format!(
            "The rule sets did not play the same games ({} and {}), so the games may explain a \
             difference as well as the rules.",
            counted(first_games, "game"),
            counted(second_games, "game")
        )
    };
    Some(Figure { stem: "rule-sets".into(), drawing, caption, source: Source::Csv(csv.finish()) })
}

/// `10 pieces on a 12×12 board, 20% red`.
pub(in crate::report) fn describe_curve(curve: &BlueCurve) -> String {
    let red = curve.red.map_or("any share of".into(), chance);
    format!("{}, {red} red", shape(curve.size, curve.pieces))
}

/// The curve with this number, from 1.
pub(in crate::report) fn blue_curve(number: usize, curve: &BlueCurve) -> Figure {
    let blue = |counts: &Counts| counts.colours()[1];
    let ends = |counts: &Counts| counts.share(counts.ends);
    let all = || curve.points.values().flatten();
    let x = Axis::percent("blue cells", all().map(blue).fold(0.0, f64::max));
    let highest = all().map(|counts| ends(counts).interval()[1]).fold(0.0, f64::max);
    let y = Axis::percent("games that end", highest);
    let mut chart = Chart::new("Games that end, by blue density", &describe_curve(curve), x, y);
    let mut csv = Csv::new("rules,n,k,red,blue,games,ends,undecided,share,low,high");
    for (&rules, points) in &curve.points {
        let class = class(rules);
        let bounds: Vec<_> = points.iter().map(|at| (blue(at), ends(at).interval())).collect();
        let line: Vec<_> = points.iter().map(|at| (blue(at), ends(at).value())).collect();
        chart.band(&class, &bounds);
        chart.line(&class, &line);
        for (at, point) in points.iter().zip(line) {
            let [percent, interval] = ends(at).percent_with_interval();
            let tip = format!("{percent} ({interval}) of {}", counted(at.games, "game"));
            chart.dot(&class, point, &tip);
            let mut row = cells![rules, curve.size, curve.pieces, at.colours()[0], blue(at)];
            row.extend(cells![at.games, at.ends, at.undecided()]);
            csv.row(row.into_iter().chain(share_cells(Some(ends(at)), false)));
        }
    }
    chart.drawing.legend(curve.points.keys().copied().map(legend_entry));
    let caption = match curve.red {
        Some(_) => {
            "Only the chance of blue changes along a curve. The bands are 95% intervals, and can \
             be thinner than the lines."
        }
        None => {
            "A batch's boards, grouped by their share of blue cells to the nearest 5%. Their red \
             cells are not held fixed. The bands are 95% intervals."
        }
    };
    Figure {
        stem: if number == 1 { "blue-density".into() } else { format!("blue-density-{number}") },
        drawing: chart.drawing,
        caption: caption.into(),
        source: Source::Csv(csv.finish()),
    }
}
