//! A census as words and as CSV tables.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::summary::Census;
use crate::format::text::{counted, grouped};
use crate::tally::Distribution;

const BASINS_IN_WORDS: usize = 3;

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

impl Census {
    /// The names of the [`tables`](Self::tables).
    pub(crate) const TABLE_NAMES: [&str; 5] =
        ["end_turns.csv", "tails.csv", "periods.csv", "basins.csv", "cells.csv"];

    /// The CSV tables, which hold only numbers and codes and so need no quoting.
    pub(crate) fn tables(&self) -> [String; 5] {
        let histogram = |name: &str, counts: &BTreeMap<u64, u64>| {
            let rows = counts.iter().map(|(value, starts)| format!("{value},{starts}\n"));
            format!("{name},starts\n") + &rows.collect::<String>()
        };
        let basins = self
            .basins
            .iter()
            .map(|basin| format!("{},{},{}\n", basin.starts, basin.period, basin.game.code()));
        let cells = (0..self.n * self.n).map(|cell| {
            let (row, column, starts) = (cell / self.n, cell % self.n, self.starts_per_cell);
            let (colour, ends) = (self.board[row][column], self.ends_by_cell[row][column]);
            format!(
                "{},{},{colour},{starts},{ends},{:.6}\n",
                row + 1,
                column + 1,
                percent(ends, starts) / 100.0
            )
        });
        [
            histogram("end_turn", &self.end_turns),
            histogram("tail", &self.tails),
            histogram("period", &self.periods),
            "starts,period,game\n".to_owned() + &basins.collect::<String>(),
            "row,column,colour,starts,ends,share\n".to_owned() + &cells.collect::<String>(),
        ]
    }

    /// The values that a half, nine tenths and 99 hundredths of the starts do not exceed.
    fn spread(counts: &BTreeMap<u64, u64>) -> Option<String> {
        let bins: Vec<_> = counts.iter().map(|(&value, &count)| (value.into(), count)).collect();
        let values = Distribution::of(&bins.into())?;
        let [median, p90, p99] = [50, 90, 99].map(|percent| grouped(values.percentile(percent)));
        Some(format!("median {median}, 90% up to {p90}, 99% up to {p99}"))
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { n, rules, starts, .. } = *self;
        let pieces = counted(self.k, "piece");
        if self.complete {
            writeln!(
                f,
                "Every start of {pieces} on this {n}×{n} board, under {rules}; all counts are exact."
            )?;
        } else {
            writeln!(
                f,
                "PARTIAL census: only some starts of {pieces} on this {n}×{n} board, under {rules}."
            )?;
        }

        let width = grouped(starts).len();
        writeln!(f, "\nstarts  {}", grouped(starts))?;
        let late = format!("{} after turn 1000", grouped(self.ends_late));
        let cycles = format!("in {}", counted(self.cycles, "distinct cycle"));
        for (name, count, remark) in [("ends", self.ends, late), ("loops", self.loops, cycles)] {
            writeln!(
                f,
                "{name:8}{:>width$}  {:6.2}%  {remark}",
                grouped(count),
                percent(count, starts)
            )?;
        }

        f.write_char('\n')?;
        for (name, counts) in
            [("end turn", &self.end_turns), ("tail", &self.tails), ("period", &self.periods)]
        {
            Self::spread(counts).iter().try_for_each(|spread| writeln!(f, "{name:10}{spread}"))?;
        }

        f.write_char('\n')?;
        for (name, turns, witness) in [
            ("game", self.longest_game, &self.witnesses.longest_game),
            ("tail", self.longest_tail, &self.witnesses.longest_tail),
            ("period", self.longest_period, &self.witnesses.longest_period),
        ] {
            if let Some(game) = witness {
                writeln!(f, "longest {name:8}{:>13}  {}", counted(turns, "turn"), game.code())?;
            }
        }

        if !self.basins.is_empty() {
            writeln!(f, "\nThe cycles that the most starts reach:")?;
        }
        for basin in self.basins.iter().take(BASINS_IN_WORDS) {
            let (starts, period) = (grouped(basin.starts), grouped(basin.period));
            writeln!(f, "  {starts:>width$} starts, period {period:6}  {}", basin.game.code())?;
        }

        writeln!(
            f,
            "\nOf the starts with a piece on each cell (r red, b blue), the share that ends:"
        )?;
        for (colours, ends) in self.board.iter().zip(&self.ends_by_cell) {
            let mut line = String::new();
            for (&colour, &ends) in colours.iter().zip(ends) {
                let letter = [' ', 'r', 'b'][usize::from(colour) % 3];
                write!(line, "{:6.1}%{letter}", percent(ends, self.starts_per_cell))?;
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
