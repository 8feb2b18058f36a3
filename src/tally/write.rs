//! Tallies to CSV.

use std::io::{self, Write};

use super::{Point, Tally, VERSION, VERSION_COLUMN};

/// Few enough that a cell stays under a spreadsheet's limit of 32,767 characters.
const BINS_PER_ROW: usize = 500;
const TOOL: &str = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));

pub(crate) fn write_header(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{VERSION_COLUMN},seed,rules,n,k,red,blue,method,max_turns,measure,total,values,counts,game,tool"
    )
}

/// Writes the rows of one tally. No cell ever needs quotes.
pub(crate) fn write_tally(out: &mut impl Write, point: &Point, tally: &Tally) -> io::Result<()> {
    let Point { seed, size, pieces, red, blue, rules, strategy, max_turns } = point;
    let method = strategy.name();
    let key = format!("{VERSION},{seed},{rules},{size},{pieces},{red},{blue},{method},{max_turns}");
    for (measure, total) in tally.totals() {
        writeln!(out, "{key},{measure},{total},,,,{TOOL}")?;
    }
    for (measure, histogram) in tally.histograms() {
        for bins in histogram.bins().chunks(BINS_PER_ROW) {
            let total: u64 = bins.iter().map(|&(_, count)| count).sum();
            let values = spaced(bins.iter().map(|&(value, _)| value));
            let counts = spaced(bins.iter().map(|&(_, count)| count));
            writeln!(out, "{key},{measure},{total},{values},{counts},,{TOOL}")?;
        }
    }
    for (measure, extreme, _) in tally.extremes() {
        if let Some((value, game)) = extreme.get() {
            writeln!(out, "{key},{measure},1,{value},1,{},{TOOL}", game.code())?;
        }
    }
    Ok(())
}

fn spaced(numbers: impl Iterator<Item = impl itoa::Integer>) -> String {
    let mut text = String::new();
    for number in numbers {
        text.push_str(itoa::Buffer::new().format(number));
        text.push(' ');
    }
    text.pop();
    text
}
