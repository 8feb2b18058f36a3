//! What only a census can show: exact shares by cell and by density.

use super::figure::{Figure, Numbers, stem, title};
use crate::report::output::{Csv, cells, decimal};
use crate::report::setting::shape;
use crate::report::stats::{Estimate, Fraction};
use crate::report::subset::Subset;
use crate::report::svg::{Drawing, HeatCell, HeatMap};
use crate::report::table::{Detail, TableRow};

pub fn cell_map(census: Subset<'_>) -> Option<Figure> {
    let TableRow { board, rules, setting, detail, counts, .. } = census.rows[0];
    let Detail::EndsByCell { ends, starts } = detail.as_deref().filter(|_| counts.ends > 0)? else {
        return None;
    };
    let name = &census.table.board_names[(*board)?].label;
    let (board, [size, pieces]) = (census.table.board((*board)?), setting.shape());
    let colour = |cell: usize| {
        board.colour(cell / size + 1, cell % size + 1).expect("the cell is on the board")
    };
    let shares =
        Vec::from_iter(ends.iter().map(|&count| Estimate::exact(Fraction::new(count, *starts))));
    let (values, numbers) = (
        shares.iter().map(|share| share.value()),
        Vec::from_iter((1..=size).map(|at| at.to_string())),
    );
    let heat = HeatMap {
        columns: ("column".into(), numbers.clone()),
        rows: ("row".into(), numbers),
        range: [values.clone().fold(1.0, f64::min), values.fold(0.0, f64::max)],
        has_square_cells: true,
    };
    let cell = |column: usize, row: usize| {
        let cell = row * size + column;
        Some(HeatCell {
            share: shares[cell].value(),
            tip: shares[cell].in_full(),
            colour: Some(colour(cell)),
        })
    };
    let set = &census.set().name;
    let mut csv = Csv::new("row,column,colour,starts,ends,share,set");
    for (cell, share) in shares.iter().enumerate() {
        let (row, column, colour) = (cell / size + 1, cell % size + 1, colour(cell) as u8);
        csv.row([cells![row, column, colour, starts, ends[cell], decimal(share.value()), set]]);
    }
    let subtitle = format!("Percent, exact; {name}: {}", shape(size, pieces));
    let drawing = Drawing::new(&title(&census, &format!("ends by cell under {rules}")), &subtitle);
    let caption = "Of the starts with a piece on a cell, the share that end. The scale spans this \
        map alone. A wedge marks a red cell, and a cross a blue one.";
    let stem = stem(&census, &format!("cells-{rules}"));
    Some(Figure::new(stem, heat.draw(drawing, cell), caption, Numbers::Own(csv)))
}

/// From a census of every board, the exact chance that a random game ends, if each cell is red or
/// blue with these chances.
pub fn chance_of_ending(census: &TableRow, red: f64, blue: f64) -> f64 {
    match census.detail.as_deref() {
        Some(Detail::AllBoards(census)) => census.share_that_ends(red, blue),
        _ => unreachable!("a census of every board is kept whole"),
    }
}

/// The chance that a random game ends, under the rule set of one of the census's rows.
pub fn density_map(census: &Subset<'_>, row: &TableRow) -> Figure {
    let chance = |tenths: usize| tenths as f64 / 10.0;
    let share = |row, (red, blue)| chance_of_ending(row, chance(red), chance(blue));
    let places = || (0..=10).flat_map(|red| (0..=10 - red).map(move |blue| (red, blue)));
    let mut csv = Csv::new("red,blue,share,set");
    for (red, blue) in places() {
        csv.row([
            [chance(red), chance(blue), share(row, (red, blue))].map(decimal).into(),
            cells![census.set().name],
        ]);
    }
    let labels = || (0..=10).map(|tenths| (10 * tenths).to_string());
    let shares = census.rows.iter().flat_map(|&row| places().map(move |at| share(row, at)));
    let heat = HeatMap {
        columns: ("chance of red (%)".into(), labels().collect()),
        rows: ("chance of blue (%)".into(), labels().rev().collect()),
        range: [0.0, shares.fold(0.0, f64::max)],
        has_square_cells: false,
    };
    let cell = |red, down: usize| {
        let share = (red <= down).then(|| share(row, (red, 10 - down)))?;
        Some(HeatCell { share, tip: decimal(share), colour: None })
    };
    let title = title(census, &format!("games that end under {}", row.rules));
    let drawing = Drawing::new(&title, &format!("Percent, exact; {}", census.describe()));
    let caption = "The chance that a game ends, if each cell is red or blue with these chances.";
    let stem = stem(census, &format!("densities-{}", row.rules));
    Figure::new(stem, heat.draw(drawing, cell), caption, Numbers::Own(csv))
}
