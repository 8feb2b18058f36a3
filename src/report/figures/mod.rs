//! Each plot, with its caption and the numbers behind it. One with no data is never made.

mod distributions;
mod extremes;
mod maps;
mod shares;

pub(super) use distributions::{end_turns, periods, proofs, still_going, survival, tails};
pub(super) use extremes::{extreme_games, extremes_csv};
pub(super) use maps::{census_maps, shape_maps};
pub(super) use shares::{blue_curve, describe_curve, rule_sets};

use super::svg::Drawing;
use crate::game::{Rules, Share};

pub(super) const EXTREMES_FILE: &str = "extremes.csv";

pub(super) struct Figure {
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

/// The class that gives a rule set its colour.
fn class(rules: Rules) -> String {
    format!("r{rules}")
}

fn legend_entry(rules: Rules) -> (String, String) {
    (class(rules), format!("{rules}: {}", in_short(rules)))
}

fn in_short(rules: Rules) -> &'static str {
    match rules {
        Rules::P17780 => "bottom pieces move",
        Rules::P17837 => "all pieces move",
    }
}

/// `20%`, or `12.5%`.
fn chance(share: Share) -> String {
    format!("{}%", f64::from(share.millionths()) / 1e4)
}
