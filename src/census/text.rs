//! Censuses in words.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter, Write};

use super::all_boards::AllBoards;
use super::endings::Endings;
use super::summary::Census;
use crate::format::text::{counted, grouped};
use crate::game::{Game, Rules};

const BASINS_IN_WORDS: usize = 3;
const LEFT_OUT: &str =
    "This census finds the starts that end, so it leaves out tails, periods and basins.";

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

fn heading(
    f: &mut Formatter<'_>,
    complete: bool,
    pieces: usize,
    on: &str,
    rules: Rules,
) -> fmt::Result {
    let pieces = counted(pieces, "piece");
    if complete {
        writeln!(f, "Every start of {pieces} on {on}, under {rules}; all counts are exact.\n")
    } else {
        writeln!(f, "PARTIAL census: only some starts of {pieces} on {on}, under {rules}.\n")
    }
}

fn outcomes(
    f: &mut Formatter<'_>,
    [starts, ends, late, loops]: [u64; 4],
    of_loops: &str,
) -> fmt::Result {
    let width = grouped(starts).len();
    writeln!(f, "starts  {}", grouped(starts))?;
    let of_ends = format!("{} after turn 1000", grouped(late));
    for (name, count, remark) in [("ends", ends, &*of_ends), ("loops", loops, of_loops)] {
        let line = format!(
            "{name:8}{:>width$}  {:6.2}%  {remark}",
            grouped(count),
            percent(count, starts)
        );
        writeln!(f, "{}", line.trim_end())?;
    }
    f.write_char('\n')
}

/// Gives the values that a half, nine tenths and 99 hundredths of the starts do not exceed.
fn spread(
    f: &mut Formatter<'_>,
    name: &str,
    counts: impl Iterator<Item = (u64, u64)> + Clone,
) -> fmt::Result {
    let total: u128 = counts.clone().map(|(_, count)| u128::from(count)).sum();
    let percentile = |percent: u128| {
        let mut seen = 0;
        let reached = counts.clone().find(|&(_, count)| {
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

fn cells(
    f: &mut Formatter<'_>,
    board: &[Vec<u8>],
    starts: u64,
    ends_by_cell: &[Vec<u64>],
) -> fmt::Result {
    writeln!(f, "\nOf the starts with a piece on each cell (r red, b blue), the share that ends:")?;
    for (colours, ends) in board.iter().zip(ends_by_cell) {
        let mut line = String::new();
        for (&colour, &ends) in colours.iter().zip(ends) {
            let letter = [' ', 'r', 'b'][usize::from(colour) % 3];
            write!(line, "{:6.1}%{letter}", percent(ends, starts))?;
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

fn bins(counts: &BTreeMap<u64, u64>) -> impl Iterator<Item = (u64, u64)> + Clone {
    counts.iter().map(|(&value, &count)| (value, count))
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        heading(f, self.complete, self.k, &format!("this {0}×{0} board", self.n), self.rules)?;
        let cycles = format!("in {}", counted(self.cycles, "distinct cycle"));
        outcomes(f, [self.starts, self.ends, self.ends_late, self.loops], &cycles)?;
        spread(f, "end turn", bins(&self.end_turns))?;
        spread(f, "tail", bins(&self.tails))?;
        spread(f, "period", bins(&self.periods))?;

        f.write_char('\n')?;
        longest(f, "game", self.longest_game, &self.witnesses.longest_game)?;
        longest(f, "tail", self.longest_tail, &self.witnesses.longest_tail)?;
        longest(f, "period", self.longest_period, &self.witnesses.longest_period)?;

        if !self.basins.is_empty() {
            writeln!(f, "\nThe cycles that the most starts reach:")?;
        }
        let width = grouped(self.starts).len();
        for basin in self.basins.iter().take(BASINS_IN_WORDS) {
            let (starts, period) = (grouped(basin.starts), grouped(basin.period));
            writeln!(f, "  {starts:>width$} starts, period {period:6}  {}", basin.game.code())?;
        }
        cells(f, &self.board, self.starts_per_cell, &self.ends_by_cell)
    }
}

impl fmt::Display for Endings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        heading(f, self.complete, self.k, &format!("this {0}×{0} board", self.n), self.rules)?;
        if self.complete {
            outcomes(f, [self.starts, self.ends, self.ends_late, self.loops], "")?;
        } else {
            writeln!(f, "ends    {} so far; no start is yet known to loop\n", grouped(self.ends))?;
        }
        spread(f, "end turn", self.end_turns.iter())?;
        longest(f, "game", self.longest_game, &self.witness)?;
        if self.complete {
            cells(f, &self.board, self.starts_per_cell, &self.ends_by_cell)?;
        }
        writeln!(f, "\n{LEFT_OUT}")
    }
}

impl fmt::Display for AllBoards {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        heading(f, self.complete, self.k, &format!("all {0}×{0} boards", self.n), self.rules)?;
        writeln!(f, "boards  {}", grouped(self.boards))?;
        outcomes(f, [self.starts, self.ends, self.ends_late, self.loops], "")?;
        spread(f, "end turn", self.end_turns.iter())?;
        longest(f, "game", self.longest_game, &self.witness)?;

        if self.complete {
            let percents = [0, 10, 20, 30, 40, 50];
            writeln!(f, "\nThe share that ends, by the chance that a cell is red or blue:")?;
            writeln!(
                f,
                "{:8}{}",
                "",
                percents.map(|red| format!("{:>9}", format!("red {red}%"))).concat()
            )?;
            for blue in percents {
                let share =
                    |red| self.share_that_ends(f64::from(red) / 100.0, f64::from(blue) / 100.0);
                let shares = percents.map(|red| format!("{:8.2}%", 100.0 * share(red)));
                writeln!(f, "blue {blue:2}%{}", shares.concat())?;
            }
        }
        writeln!(f, "\n{LEFT_OUT}")
    }
}
