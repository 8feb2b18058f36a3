//! Each plot, with its caption and the numbers behind it. One with no data is never made.

mod censuses;
mod extremes;
mod figure;
mod histograms;
mod maps;
mod panel;
mod shares;
mod turns;

pub(super) use censuses::{cell_map, chance_of_ending, density_map};
pub(super) use extremes::{EXTREMES_FILE, Record};
pub(super) use figure::{Figure, Numbers};
pub(super) use histograms::{end_turns, periods, tails};
pub(super) use maps::maps;
pub(super) use panel::Panel;
pub(super) use shares::{curves, set_shares};
pub(super) use turns::{proofs, survival};
