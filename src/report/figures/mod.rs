//! Each plot, with its caption and the numbers behind it. One with no data is never made.

mod censuses;
mod extremes;
mod histograms;
mod maps;
mod panel;
mod shares;
mod turns;

pub(super) use censuses::{boards_compared, cell_maps, exact_densities};
pub(super) use extremes::{extreme_games, extremes_csv, longest_of};
pub(super) use histograms::{end_turns, periods, tails};
pub(super) use maps::maps;
pub(super) use panel::Panel;
pub(super) use shares::{set_shares, trend_curves};
pub(super) use turns::{proofs, survival};

use super::svg::{Drawing, Pen};
use super::tables::Csv;
use crate::game::Rules;

pub(super) const EXTREMES_FILE: &str = "extremes.csv";

pub(super) struct Figure {
    pub(super) number: usize,
    /// The name of its files, without the extension.
    pub(super) stem: String,
    pub(super) drawing: Drawing,
    pub(super) caption: String,
    pub(super) source: Source,
}

/// What a figure was drawn from.
pub(super) enum Source {
    Csv(String),
    /// A game, as the command that decides it, which ends with its code.
    Game {
        command: String,
    },
}

impl Figure {
    fn new(stem: String, drawing: Drawing, caption: impl Into<String>, csv: Csv) -> Self {
        Self {
            number: 0,
            stem,
            drawing,
            caption: caption.into(),
            source: Source::Csv(csv.finish()),
        }
    }

    pub(super) fn svg_name(&self) -> String {
        format!("{}.svg", self.stem)
    }

    pub(super) fn csv_name(&self) -> String {
        match self.source {
            Source::Csv(_) => format!("{}.csv", self.stem),
            Source::Game { .. } => EXTREMES_FILE.into(),
        }
    }
}

/// A rule set's pen, and its name in a legend.
fn legend_entry(rules: Rules) -> (Pen, String) {
    let movers = match rules {
        Rules::P17780 => "bottom pieces move",
        Rules::P17837 => "all pieces move",
    };
    (Pen::nth(rules as usize), format!("{rules}: {movers}"))
}

/// Two parts of a subtitle, the second of which may be empty.
fn joined(first: &str, second: &str) -> String {
    if second.is_empty() { first.into() } else { format!("{first}; {second}") }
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
