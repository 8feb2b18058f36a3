//! Small SVG drawings that fit a phone, and take their colours from `plot.css`.
//!
//! They use no ids, so a page can hold any number.

mod axis;
mod board;
mod chart;
mod drawing;
mod heat;
mod legend;

pub(super) use axis::Axis;
pub(super) use board::{GroupPath, Tile, draw_game, draw_tiles};
pub(super) use chart::{Chart, Whisker, draw_whiskers};
pub(super) use drawing::{Drawing, STYLE};
pub(super) use heat::{HeatCell, HeatMap};
pub(super) use legend::{Mark, Pen};
