//! Tallies to CSV.

use super::{Point, Tally, VERSION, VERSION_COLUMN};
use crate::engine::game::Share;
use crate::formats::text::spreadsheet_text;

/// Few enough that a cell stays under a spreadsheet's limit of 32,767 characters.
const BINS_PER_ROW: usize = 500;
const TOOL: &str = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));

/// Only a sweep of given boards has the column `board`, and after it their origin.
pub(crate) fn header(has_board: bool, has_origin: bool) -> String {
    let board = match (has_board, has_origin) {
        (false, _) => "",
        (true, false) => ",board",
        (true, true) => ",board,source,index",
    };
    format!(
        "{VERSION_COLUMN},seed,rules,n,k,red,blue,method,max_turns,measure,total,values,counts,game,tool{board}\n"
    )
}

/// The rows of one tally. Only a source may need quotes.
pub(crate) fn rows(point: &Point, tally: &Tally) -> String {
    let Point { seed, size, pieces, red, blue, rules, strategy, max_turns, board, origin } = point;
    let [red, blue] = [*red, *blue].map(decimal);
    let mut end = board.as_ref().map_or(TOOL.into(), |board| format!("{TOOL},{}", board.code()));
    if let Some((source, index)) = origin {
        let source = spreadsheet_text(source);
        end += &match source.contains([',', '"']) {
            true => format!(",\"{}\",{index}", source.replace('"', "\"\"")),
            false => format!(",{source},{index}"),
        };
    }
    let method = strategy.name();
    let key = format!("{VERSION},{seed},{rules},{size},{pieces},{red},{blue},{method},{max_turns}");
    let mut csv = String::new();
    let paired = tally.ends_under_both.map(|games| ("ends_under_both", games));
    for (measure, total) in tally.totals().into_iter().chain(paired) {
        csv += &format!("{key},{measure},{total},,,,{end}\n");
    }
    for (measure, histogram) in tally.histograms() {
        for bins in histogram.bins().chunks(BINS_PER_ROW) {
            let total: u64 = bins.iter().map(|&(_, count)| count).sum();
            let values = spaced(bins.iter().map(|&(value, _)| value));
            let counts = spaced(bins.iter().map(|&(_, count)| count));
            csv += &format!("{key},{measure},{total},{values},{counts},,{end}\n");
        }
    }
    for (measure, extreme, _) in tally.extremes() {
        if let Some((value, game)) = extreme.get() {
            csv += &format!("{key},{measure},1,{value},1,{},{end}\n", game.code());
        }
    }
    csv
}

/// Always has a decimal point, since polars takes a column that opens with `0` for whole numbers.
fn decimal(share: Share) -> String {
    let is_whole = share.millionths().is_multiple_of(Share::WHOLE);
    format!("{share}{}", if is_whole { ".0" } else { "" })
}

/// A lone number keeps the space after it, since polars takes a column that opens with many lone
/// numbers for integers.
fn spaced(numbers: impl ExactSizeIterator<Item = impl itoa::Integer>) -> String {
    let (mut text, is_lone) = (String::new(), numbers.len() == 1);
    for number in numbers {
        text.push_str(itoa::Buffer::new().format(number));
        text.push(' ');
    }
    if !is_lone {
        text.pop();
    }
    text
}
