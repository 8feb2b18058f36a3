//! A grid of shares, each shown by its colour and written out in percent.

use super::board::colour_mark;
use super::drawing::{Drawing, MARGIN, Spot, WIDTH, text_width};
use crate::engine::game::Colour;
use crate::report::words::fixed;

/// Pale yellow through green to deep blue. It darkens steadily, so it needs no colour vision.
const RAMP: [[f64; 3]; 5] = [
    [250.0, 247.0, 208.0],
    [165.0, 217.0, 170.0],
    [72.0, 168.0, 176.0],
    [38.0, 100.0, 158.0],
    [24.0, 38.0, 96.0],
];
/// From here along the ramp, white text has the better contrast.
const DARK_FROM: f64 = 0.62;
const LEFT: f64 = 44.0;
const SCALE_STEPS: u8 = 24;

pub struct HeatMap {
    /// The name of the axis, and the label of each column.
    pub columns: (String, Vec<String>),
    /// The same for the rows, from the top.
    pub rows: (String, Vec<String>),
    /// The shares at the two ends of the colour scale.
    pub range: [f64; 2],
    pub has_square_cells: bool,
}

pub struct HeatCell {
    pub share: f64,
    pub tip: String,
    /// The colour to mark it with, if it is a cell of a board.
    pub colour: Option<Colour>,
}

impl HeatMap {
    /// Asks `cell` for each column and row from 0.
    pub fn draw(
        &self,
        mut drawing: Drawing,
        cell: impl Fn(usize, usize) -> Option<HeatCell>,
    ) -> Drawing {
        let ((x_name, columns), (y_name, rows)) = (&self.columns, &self.rows);
        let width = (WIDTH - MARGIN - LEFT) / columns.len() as f64;
        let height = if self.has_square_cells { width } else { 24.0 };
        let top = drawing.height + 10.0;
        let bottom = top + height * rows.len() as f64;
        drawing.height = (bottom + 66.0).round();
        let [least, most] = self.range;
        // A narrow range needs more digits to show a difference.
        let is_narrow = most - least < 0.2;
        for (down, row) in rows.iter().enumerate() {
            let y = top + height * down as f64;
            drawing.text("soft end", (LEFT - 6.0, y + height / 2.0 + 4.0), row);
            for (along, column) in columns.iter().enumerate() {
                let x = LEFT + width * along as f64;
                if down == 0 {
                    let below = (x + width / 2.0, bottom + 14.0);
                    drawing.text("soft middle", below, column);
                }
                let size = (width - 1.0, height - 1.0);
                let Some(HeatCell { share, tip, colour }) = cell(along, down) else {
                    drawing.rect("class=\"blank\"", (x, y), size);
                    continue;
                };
                let level = if most > least { (share - least) / (most - least) } else { 0.0 };
                let ink = if level < DARK_FROM { "on-light" } else { "on-dark" };
                drawing.with_tip(&tip, |drawing| {
                    drawing.rect(&fill(level), (x, y), size);
                    colour_mark(drawing, colour.unwrap_or(Colour::White), (x, y), width - 1.0);
                    let centre = (x + size.0 / 2.0, y + size.1 / 2.0 + 4.0);
                    let label = short_percent(share, is_narrow);
                    // On the largest boards, only the tooltip and the CSV have a long number.
                    if text_width(&label) <= width + 1.0 {
                        drawing.text(&format!("middle {ink}"), centre, &label);
                    }
                });
            }
        }
        let middle = LEFT.midpoint(WIDTH - MARGIN);
        drawing.text("soft middle", (middle, bottom + 30.0), x_name);
        drawing.upright_text((15.0, top.midpoint(bottom)), y_name);
        self.draw_scale(&mut drawing, (middle, bottom + 44.0), is_narrow);
        drawing
    }

    fn draw_scale(&self, drawing: &mut Drawing, (middle, y): Spot, is_narrow: bool) {
        let (step, reach) = (6.0, 3.0 * f64::from(SCALE_STEPS));
        for index in (0..SCALE_STEPS).map(f64::from) {
            let level = index / f64::from(SCALE_STEPS - 1);
            drawing.rect(&fill(level), (middle - reach + step * index, y), (step + 0.4, 9.0));
        }
        let [least, most] = self.range.map(|share| short_percent(share, is_narrow) + "%");
        drawing.text("soft end", (middle - reach - 6.0, y + 8.5), &least);
        drawing.text("soft", (middle + reach + 6.0, y + 8.5), &most);
    }
}

fn fill(level: f64) -> String {
    let along = level.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let index = (along as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (RAMP[index][channel], RAMP[index + 1][channel]);
        (from + (to - from) * (along - index as f64)).round() as u8
    });
    format!("fill=\"#{red:02x}{green:02x}{blue:02x}\"")
}

/// A share in percent, in four characters at most. Only none reads as 0, and only all as 100.
fn short_percent(share: f64, is_narrow: bool) -> String {
    match 100.0 * share {
        0.0 => "0".into(),
        100.0 => "100".into(),
        ..0.005 => "≈0".into(),
        99.95.. => ">99".into(),
        percent @ ..0.995 => fixed(percent, 2).trim_start_matches('0').into(),
        percent if is_narrow || !(9.95..99.5).contains(&percent) => fixed(percent, 1),
        percent => fixed(percent, 0),
    }
}
