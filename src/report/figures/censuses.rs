//! What only a census can show: exact shares by cell, by board and by density.

use super::{Figure, legend_entry};
use crate::format::text::counted;
use crate::game::{Colour, Rules};
use crate::report::study::{BoardCensus, EveryBoard, Set};
use crate::report::svg::{Axis, Chart, Drawing, HeatCell, HeatMap, Mark, colour_mark};
use crate::report::tables::{Csv, cells, decimal};
use crate::report::trends::spread_evenly;

/// More dots than this would only make the page large.
const MAX_DRAWN_BOARDS: usize = 1000;

pub(in crate::report) fn cell_maps(set: &Set, census: &BoardCensus) -> Vec<Figure> {
    let size = census.board.size();
    let numbers: Vec<_> = (1..=size).map(|number| number.to_string()).collect();
    let colour = |cell: usize| {
        census.board.colour(cell / size + 1, cell % size + 1).expect("the cell is on the board")
    };
    let mut figures = Vec::new();
    for (rules, shares) in &census.ends_by_cell {
        if shares.iter().all(|share| share.count == 0) {
            continue;
        }
        let values = || shares.iter().map(|share| share.value());
        let heat = HeatMap {
            columns: ("column", numbers.clone()),
            rows: ("row", numbers.clone()),
            range: [values().fold(1.0, f64::min), values().fold(0.0, f64::max)],
            has_square_cells: true,
        };
        let cell = |column: usize, row: usize| {
            let cell = row * size + column;
            let share = shares.get(cell).copied()?;
            Some(HeatCell { share: share.value(), tip: share.in_full(), extra: colour(cell) })
        };
        let mut csv = Csv::new("row,column,colour,starts,ends,share");
        for (cell, share) in shares.iter().enumerate() {
            let (row, column, colour) = (cell / size + 1, cell % size + 1, colour(cell) as u8);
            csv.row(cells![row, column, colour, share.total, share.count, decimal(share.value())]);
        }
        let title = set.title(&format!("ends by cell under {rules}"));
        let drawing = Drawing::new(&title, &format!("Percent, exact; {}", set.describe()));
        let caption = "Of the starts with a piece on a cell, the share that end. The scale spans \
            this map alone. A wedge marks a red cell, and a cross a blue one.";
        let stem = set.file_stem(&format!("cells-{rules}"));
        figures.push(Figure::new(stem, heat.draw(drawing, cell, colour_mark), caption, csv));
    }
    figures
}

/// A dot for each board and rule set, against the board's share of a colour.
pub(in crate::report) fn boards_compared(
    boards: &[(&Set, &BoardCensus)],
    colour: Colour,
) -> Figure {
    let word = if colour == Colour::Red { "red" } else { "blue" };
    let mut csv = Csv::new(&format!("set,rules,n,k,{word},starts,ends,share"));
    let mut dots = Vec::new();
    for &(set, BoardCensus { board, pieces, .. }) in boards {
        let x = board.count(colour) as f64 / board.size().pow(2) as f64;
        for (rules, results) in set.played() {
            let share = results.counts.ending();
            let numbers = cells![decimal(x), share.total, share.count, decimal(share.value())];
            csv.row([cells![set.name, rules, board.size(), pieces], numbers].concat());
            dots.push((rules, (x, share.value()), format!("{}: {share}", set.name)));
        }
    }
    let subtitle =
        format!("The exact share of starts that end, on {}", counted(boards.len(), "board"));
    let mut drawing = Drawing::new(&format!("Censuses: ends by {word} density"), &subtitle);
    let rule_sets = Rules::BOTH.into_iter().filter(|&rules| dots.iter().any(|dot| dot.0 == rules));
    drawing.legend(Mark::Dots, rule_sets.map(legend_entry));
    let (right, top) =
        dots.iter().fold((0.05, 0.0), |(a, b), &(_, (x, y), _)| (x.max(a), y.max(b)));
    let x = Axis::percent(&format!("{word} cells"), right);
    let mut chart = Chart::new(drawing, x, Axis::percent("starts that end", top));
    let mut caption = String::from("Each dot is one board, whatever its size and other colours.");
    if dots.len() > MAX_DRAWN_BOARDS {
        caption += &format!(" Only {MAX_DRAWN_BOARDS} dots are drawn; the CSV has all.");
    }
    dots.sort_by_key(|&(rules, ..)| rules);
    for (rules, point, tip) in spread_evenly(dots, MAX_DRAWN_BOARDS) {
        chart.dot(legend_entry(rules).0, point, &tip);
    }
    Figure::new(format!("boards-by-{word}"), chart.drawing, caption, csv)
}

/// The chance that a random game ends: a curve for each colour, and a map for each rule set.
pub(in crate::report) fn exact_densities(set: &Set, all: &EveryBoard) -> Vec<Figure> {
    let curves = [("blue", "20% red", 0.2), ("red", "10% blue", 0.1)].map(|(word, held, other)| {
        let mut csv = Csv::new("rules,red,blue,share");
        let mut lines = Vec::new();
        for &rules in all.by_colours.keys() {
            let chances = (0..=100).map(|percent| f64::from(percent) / 100.0);
            let point = |chance: f64| {
                let (red, blue) = if word == "red" { (chance, other) } else { (other, chance) };
                let share = all.chance_of_ending(rules, red, blue);
                csv.row(cells![rules, decimal(red), decimal(blue), decimal(share)]);
                (chance, share)
            };
            let line: Vec<_> = chances.filter(|chance| chance + other < 1.001).map(point).collect();
            lines.push((legend_entry(rules), line));
        }
        let subtitle = format!("The exact chance that a game ends; {held}");
        let mut drawing = Drawing::new(&set.title(&format!("ends by {word} density")), &subtitle);
        drawing.legend(Mark::Line, lines.iter().map(|(entry, _)| entry.clone()));
        let top = lines.iter().flat_map(|(_, line)| line).map(|&(_, y)| y).fold(0.0, f64::max);
        let x = Axis::percent(&format!("chance that a cell is {word}"), 1.0 - other);
        let mut chart = Chart::new(drawing, x, Axis::percent("games that end", top));
        lines.iter().for_each(|((pen, _), line)| chart.line(*pen, line));
        let caption = "Each board counts by its chance of being drawn, as a sweep draws boards.";
        Figure::new(set.file_stem(&format!("{word}-density")), chart.drawing, caption, csv)
    });
    curves
        .into_iter()
        .chain(all.by_colours.keys().map(|&rules| density_map(set, all, rules)))
        .collect()
}

fn density_map(set: &Set, all: &EveryBoard, rules: Rules) -> Figure {
    let chance = |tenths: usize| tenths as f64 / 10.0;
    let share = |rules, (red, blue)| all.chance_of_ending(rules, chance(red), chance(blue));
    let places = || (0..=10).flat_map(|red| (0..=10 - red).map(move |blue| (red, blue)));
    let mut csv = Csv::new("red,blue,share");
    for (red, blue) in places() {
        csv.row([chance(red), chance(blue), share(rules, (red, blue))].map(decimal));
    }
    let labels = || (0..=10).map(|tenths| (10 * tenths).to_string());
    let shares = all.by_colours.keys().flat_map(|&rules| places().map(move |at| share(rules, at)));
    let heat = HeatMap {
        columns: ("chance of red (%)", labels().collect()),
        rows: ("chance of blue (%)", labels().rev().collect()),
        range: [0.0, shares.fold(0.0, f64::max)],
        has_square_cells: false,
    };
    let cell = |red, row: usize| {
        let share = (red <= row).then(|| share(rules, (red, 10 - row)))?;
        Some(HeatCell { share, tip: decimal(share), extra: () })
    };
    let title = set.title(&format!("games that end under {rules}"));
    let drawing = Drawing::new(&title, &format!("Percent, exact; {}", set.describe()));
    let caption = "The chance that a game ends, if each cell is red or blue with these chances.";
    let stem = set.file_stem(&format!("densities-{rules}"));
    Figure::new(stem, heat.draw(drawing, cell, |_, (), _, _| {}), caption, csv)
}
