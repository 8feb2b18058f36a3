//! A census in words.

use std::fmt::{self, Formatter, Write};

use super::summary::{Basin, CellCounts, Census, CensusKind, Witnesses};
use crate::engine::game::Game;
use crate::engine::histogram::Histogram;
use crate::formats::text::{counted, grouped};

const BASINS_IN_WORDS: usize = 3;
const LEFT_OUT: &str =
    "This census finds the starts that end, so it leaves out tails, periods and basins.";

impl fmt::Display for Census {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_heading(f)?;
        self.write_outcomes(f)?;
        spread(f, "end turn", &self.end_turns)?;
        let Witnesses { longest_game, longest_tail, longest_period } = &self.witnesses;
        if let CensusKind::Table { cells, loops } = &self.kind {
            spread(f, "tail", &loops.tails)?;
            spread(f, "period", &loops.periods)?;
            f.write_char('\n')?;
            longest(f, "game", self.longest_game, longest_game)?;
            longest(f, "tail", loops.longest_tail(), longest_tail)?;
            longest(f, "period", loops.longest_period(), longest_period)?;
            self.write_basins(f, &loops.basins)?;
            return write_cells(f, cells);
        }
        longest(f, "game", self.longest_game, longest_game)?;
        if self.complete {
            match self.kind.cells() {
                Some(cells) => write_cells(f, cells)?,
                None => self.write_densities(f)?,
            }
        }
        writeln!(f, "\n{LEFT_OUT}")
    }
}

impl Census {
    fn write_heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { n, rules, .. } = self;
        let games = match (counted(self.k, "piece"), self.kind.cells()) {
            (pieces, Some(_)) => format!("{pieces} on this {n}×{n} board"),
            (pieces, None) => format!("{pieces} on all {n}×{n} boards"),
        };
        if self.complete {
            writeln!(f, "Every start of {games}, under {rules}; all counts are exact.\n")
        } else {
            writeln!(f, "PARTIAL census: only some starts of {games}, under {rules}.\n")
        }
    }

    fn write_outcomes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.kind.cells().is_none() {
            writeln!(f, "boards  {}", grouped(self.boards))?;
        } else if self.kind.loops().is_none() && !self.complete {
            let ends = grouped(self.ends);
            return writeln!(f, "ends    {ends} so far; no start is yet known to loop\n");
        }
        let width = grouped(self.starts).len();
        writeln!(f, "starts  {}", grouped(self.starts))?;
        let late = Some(format!("  {} after turn 1000", grouped(self.ends_late)));
        let cycles =
            self.kind.loops().map(|it| format!("  in {}", counted(it.cycles, "distinct cycle")));
        for (name, count, remark) in [("ends", self.ends, late), ("loops", self.loops, cycles)] {
            let (share, remark) = (percent(count, self.starts), remark.unwrap_or_default());
            writeln!(f, "{name:8}{:>width$}  {share:6.2}%{remark}", grouped(count))?;
        }
        f.write_char('\n')
    }

    fn write_basins(&self, f: &mut Formatter<'_>, basins: &[Basin]) -> fmt::Result {
        if !basins.is_empty() {
            writeln!(f, "\nThe cycles that the most starts reach:")?;
        }
        let width = grouped(self.starts).len();
        for basin in basins.iter().take(BASINS_IN_WORDS) {
            let (starts, period) = (grouped(basin.starts), grouped(basin.period));
            writeln!(f, "  {starts:>width$} starts, period {period:6}  {}", basin.game.code())?;
        }
        Ok(())
    }

    fn write_densities(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let percents = [0, 10, 20, 30, 40, 50];
        writeln!(f, "\nThe share that ends, by the chance that a cell is red or blue:")?;
        let reds = percents.map(|red| format!("{:>9}", format!("red {red}%")));
        writeln!(f, "{:8}{}", "", reds.concat())?;
        for blue in percents {
            let share = |red| self.share_that_ends(f64::from(red) / 100.0, f64::from(blue) / 100.0);
            let shares = percents.map(|red| format!("{:8.2}%", 100.0 * share(red)));
            writeln!(f, "blue {blue:2}%{}", shares.concat())?;
        }
        Ok(())
    }
}

fn write_cells(f: &mut Formatter<'_>, cells: &CellCounts) -> fmt::Result {
    writeln!(f, "\nOf the starts with a piece on each cell (r red, b blue), the share that ends:")?;
    for (row, ends) in (1..).zip(&cells.ends_by_cell) {
        let mut line = String::new();
        for (&colour, &ends) in cells.board.row(row).iter().zip(ends) {
            let letter = [' ', 'r', 'b'][usize::from(colour)];
            write!(line, "{:6.1}%{letter}", percent(ends, cells.starts_per_cell))?;
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

fn percent(count: u64, whole: u64) -> f64 {
    100.0 * count as f64 / whole.max(1) as f64
}

/// Gives the values that a half, nine tenths and 99 hundredths of the starts do not exceed.
fn spread(f: &mut Formatter<'_>, name: &str, counts: &Histogram) -> fmt::Result {
    // A `Distribution` would copy the histogram, which can be most of a census's memory.
    let total = u128::from(counts.total());
    let percentile = |percent: u128| {
        let mut seen = 0;
        let reached = counts.iter().find(|&(_, count)| {
            seen += u128::from(count);
            seen * 100 >= total * percent
        });
        reached.map(|(value, _)| grouped(value))
    };
    let [Some(median), Some(p90), Some(p99)] = [50, 90, 99].map(percentile) else { return Ok(()) };
    writeln!(f, "{name:10}median {median}, 90% up to {p90}, 99% up to {p99}")
}

fn longest(f: &mut Formatter<'_>, name: &str, turns: u64, witness: &Option<Game>) -> fmt::Result {
    let Some(game) = witness else { return Ok(()) };
    writeln!(f, "longest {name:8}{:>13}  {}", counted(turns, "turn"), game.code())
}
