//! How a series is drawn, and the legend that shows a piece of each.

use super::drawing::{Drawing, MARGIN, Spot, WIDTH, shortened, text_width};

const COLOURS: [&str; 6] = ["orange", "violet", "teal", "pink", "sky", "ink"];
const SAMPLE_WIDTH: f64 = 22.0;

/// The colour of a series, and whether its line is dashed.
#[derive(Clone, Copy)]
pub struct Pen {
    pub(super) colour: &'static str,
    is_dashed: bool,
}

impl Pen {
    /// Twelve pens differ. Neighbours differ in their dashes too, which shows without colour.
    pub fn nth(index: usize) -> Self {
        let is_dashed = (index + index / COLOURS.len()).is_multiple_of(2);
        Self { colour: COLOURS[index % COLOURS.len()], is_dashed }
    }

    pub fn solid(self) -> Self {
        Self { is_dashed: false, ..self }
    }

    pub(super) fn line(self) -> String {
        format!("line {}{}", self.colour, if self.is_dashed { " dashed" } else { "" })
    }
}

/// What a plot draws for each series.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Line,
    /// Dots that a line joins.
    Points,
    Bars,
}

impl Drawing {
    pub(super) fn dot(&mut self, Pen { colour, .. }: Pen, (x, y): Spot) {
        self.push(format_args!(
            r#"<circle class="solid {colour}" cx="{x:.1}" cy="{y:.1}" r="2.5"/>"#
        ));
    }

    /// Adds as many rows as the entries need.
    pub fn legend(&mut self, mark: Mark, entries: impl IntoIterator<Item = (Pen, String)>) {
        let mut x = f64::INFINITY;
        for (pen, name) in entries {
            let name = shortened(&name, WIDTH - 2.0 * MARGIN - SAMPLE_WIDTH - 5.0);
            let width = SAMPLE_WIDTH + 5.0 + text_width(&name);
            if x + width > WIDTH - MARGIN {
                (x, self.height) = (MARGIN, self.height + 16.0);
            }
            let (y, right) = (self.height - 4.0, x + SAMPLE_WIDTH);
            match mark {
                Mark::Bars => {
                    let outline = [(x, y + 4.0), (x, y - 4.0), (right, y - 4.0), (right, y + 4.0)];
                    self.path(&format!("area {}", pen.colour), outline);
                    self.path(&pen.line(), outline);
                }
                Mark::Line | Mark::Points => self.path(&pen.line(), [(x, y), (right, y)]),
            }
            if mark == Mark::Points {
                self.dot(pen, (x.midpoint(right), y));
            }
            self.text("", (right + 5.0, self.height), &name);
            x += width + 8.0;
        }
    }
}
