//! Heat maps: over size and pieces, and over the cells of a census's board.

use std::collections::BTreeSet;

use super::{Figure, Source, chance};
use crate::format::text::{counted, grouped};
use crate::game::Rules;
use crate::report::grid::{Counts, ShapeMap};
use crate::report::study::{BoardCensus, shape};
use crate::report::svg::{HeatCell, HeatMap, colour_mark};
use crate::report::table::{Csv, cells, decimal};
use crate::report::tables::share_cells;

/// What a map over size and pieces shows.
struct Measure {
    /// Its column in a CSV.
    name: &'static str,
    title: &'static str,
    count: fn(&Counts) -> u64,
}

const ENDS: Measure = Measure { name: "ends", title: "Games that end", count: |cell| cell.ends };
const ENDS_LATE: Measure =
    Measure { name: "ends_late", title: "Ends after turn 1000", count: |cell| cell.ends_late };

pub(in crate::report) fn shape_maps(map: &ShapeMap) -> Vec<Figure> {
    let has_late_ends = map.cells.values().any(|cell| cell.ends_late > 0);
    let measures = [Some(ENDS), has_late_ends.then_some(ENDS_LATE)];
    let rule_sets: BTreeSet<Rules> = map.cells.keys().map(|&(rules, ..)| rules).collect();
    let figures = |measure| rule_sets.iter().map(move |&rules| shape_map(map, rules, measure));
    measures.iter().flatten().flat_map(figures).collect()
}

fn shape_map(map: &ShapeMap, rules: Rules, measure: &Measure) -> Figure {
    let share = |cell: &Counts| cell.share((measure.count)(cell));
    let (sizes, pieces): (BTreeSet<_>, BTreeSet<_>) = map.shapes().into_iter().unzip();
    let colours = match map.chances {
        Some((red, blue)) => format!("cells {} red and {} blue", chance(red), chance(blue)),
        None => {
            let sum = |colour: usize| map.cells.values().map(|c| c.colours()[colour]).sum::<f64>();
            let [red, blue] = [0, 1].map(|colour| 100.0 * sum(colour) / map.cells.len() as f64);
            format!("cells average {red:.0}% red and {blue:.0}% blue")
        }
    };
    let heat = HeatMap {
        title: &format!("{} under {rules}", measure.title),
        subtitle: &format!("Percent of games; {colours}"),
        columns: ("board size", &Vec::from_iter(sizes)),
        rows: ("pieces", &Vec::from_iter(pieces.into_iter().rev())),
        range: [0.0, map.cells.values().map(|cell| share(cell).value()).fold(0.0, f64::max)],
        has_square_cells: false,
    };
    let cell = |size, pieces| {
        let cell = map.cells.get(&(rules, size, pieces))?;
        let [percent, interval] = share(cell).percent_with_interval();
        let tip = format!("{percent} ({interval}) of {}", counted(cell.games, "game"));
        Some(HeatCell { share: share(cell).value(), tip, extra: () })
    };

    let mut csv =
        Csv::new(&format!("n,k,red,blue,games,{},undecided,share,low,high", measure.name));
    let (mut fewest, mut widest) = (u64::MAX, 0.0_f64);
    for (&(_, size, pieces), cell) in map.cells.iter().filter(|(key, _)| key.0 == rules) {
        let ([red, blue], share) = (cell.colours(), share(cell));
        let row = cells![size, pieces, red, blue, cell.games, share.count, cell.undecided()];
        csv.row(row.into_iter().chain(share_cells(Some(share), false)));
        let [low, high] = share.interval();
        (fewest, widest) = (fewest.min(cell.games), widest.max(high - low));
    }
    let digits = if widest < 0.01 { 3 } else { 1 };
    let mut caption = format!(
        "At least {} a cell; the widest 95% interval spans {:.digits$} percentage points.",
        counted(fewest, "game"),
        100.0 * widest
    );
    if map.dropped_unlike {
        caption += " Cells whose boards are coloured unlike the rest are left out.";
    }
    Figure {
        stem: format!("{}-by-size-{rules}", measure.name.replace('_', "-")),
        drawing: heat.draw(cell, |_, (), _, _| {}),
        caption,
        source: Source::Csv(csv.finish()),
    }
}

pub(in crate::report) fn census_maps(number: usize, census: &BoardCensus) -> Vec<Figure> {
    let size = census.board.size();
    let numbers = Vec::from_iter(1..=size);
    let colour = |row, column| census.board.colour(row, column).expect("the cell is on the board");
    let mut figures = Vec::new();
    for (rules, shares) in &census.ends_by_cell {
        if shares.iter().all(|share| share.count == 0) {
            continue;
        }
        let share = |row: usize, column: usize| shares[(row - 1) * size + column - 1];
        let values = || shares.iter().map(|share| share.value());
        let heat = HeatMap {
            title: &format!("Starts that end under {rules}, by cell"),
            subtitle: &format!("Percent, exact; {}", shape(size, census.pieces)),
            columns: ("column", &numbers),
            rows: ("row", &numbers),
            range: [values().fold(1.0, f64::min), values().fold(0.0, f64::max)],
            has_square_cells: true,
        };
        let cell = |column, row| {
            let share = share(row, column);
            let tip = format!("{} of {}", grouped(share.count), counted(share.total, "start"));
            Some(HeatCell { share: share.value(), tip, extra: colour(row, column) })
        };
        let mut csv = Csv::new("row,column,colour,starts,ends,share");
        for (&row, &column) in numbers.iter().flat_map(|r| numbers.iter().map(move |c| (r, c))) {
            let (share, colour) = (share(row, column), colour(row, column) as u8);
            csv.row(cells![row, column, colour, share.total, share.count, decimal(share.value())]);
        }
        figures.push(Figure {
            stem: format!("census-{number}-cells-{rules}"),
            drawing: heat.draw(cell, colour_mark),
            caption: "Of the starts with a piece on a cell, the share that end. The scale spans \
                this map alone. A wedge marks a red cell, and a cross a blue one."
                .into(),
            source: Source::Csv(csv.finish()),
        });
    }
    figures
}
