//! Curves, bands and histograms over two axes, and shares side by side.

use super::axis::Axis;
use super::drawing::{Drawing, MARGIN, Spot, WIDTH, shortened};
use super::legend::Pen;
use crate::engine::game::JUDGE_TURN_LIMIT;
use crate::report::stats::Estimate;

const LEFT: f64 = 60.0;
const RIGHT: f64 = WIDTH - 20.0;
const HEIGHT: f64 = 180.0;

/// Its methods take values along the axes.
pub struct Chart {
    pub drawing: Drawing,
    x: Axis,
    y: Axis,
    top: f64,
}

impl Chart {
    pub fn new(mut drawing: Drawing, x: Axis, y: Axis) -> Self {
        let top = drawing.height + 24.0;
        draw_x_axis(&mut drawing, &x, LEFT, [top, top + HEIGHT]);
        for (value, label) in &y.ticks {
            let at = top + HEIGHT * (1.0 - y.place(*value));
            drawing.path("grid", [(LEFT, at), (RIGHT, at)]);
            drawing.text("soft end", (LEFT - 6.0, at + 4.0), label);
        }
        drawing.upright_text((15.0, top + HEIGHT / 2.0), &y.name);
        Self { drawing, x, y, top }
    }

    pub fn mark_judge_limit(&mut self) {
        let (at, _) = self.spot((JUDGE_TURN_LIMIT as f64, 0.0));
        self.drawing.path("limit", [(at, self.top - 12.0), (at, self.top + HEIGHT)]);
        self.drawing.text("soft end", (at - 4.0, self.top - 4.0), "turn 1000");
    }

    pub fn line(&mut self, pen: Pen, points: &[(f64, f64)]) {
        self.trace(&pen.line(), points.iter().copied());
    }

    pub fn dot(&mut self, pen: Pen, point: (f64, f64), tip: &str) {
        let spot = self.spot(point);
        self.drawing.with_tip(tip, |drawing| drawing.dot(pen, spot));
    }

    /// A line through the share at each x, over a band of their intervals if `has_band`.
    pub fn curve(&mut self, pen: Pen, shares: &[(f64, Estimate)], has_band: bool) {
        let part = |at: usize| shares.iter().map(move |(x, share)| (*x, share.with_bounds()[at]));
        if has_band {
            self.trace(&format!("band {}", pen.colour), part(1).chain(part(2).rev()));
        }
        self.trace(&pen.line(), part(0));
    }

    /// The outline of bars that touch, each given by its two edges and its height.
    pub fn bars(&mut self, pen: Pen, bars: &[([f64; 2], f64)], is_filled: bool) {
        for run in bars.split(|&(_, height)| height == 0.0) {
            let Some((&([first, _], _), &([_, last], _))) = run.first().zip(run.last()) else {
                continue;
            };
            let tops = run.iter().flat_map(|&(edges, height)| edges.map(|edge| (edge, height)));
            let outline: Vec<_> =
                [(first, 0.0)].into_iter().chain(tops).chain([(last, 0.0)]).collect();
            if is_filled {
                self.trace(&format!("area {}", pen.colour), outline.iter().copied());
            }
            self.line(pen, &outline);
        }
    }

    fn trace(&mut self, class: &str, points: impl Iterator<Item = (f64, f64)>) {
        let spots: Vec<Spot> = points.map(|point| self.spot(point)).collect();
        self.drawing.path(class, spots);
    }

    fn spot(&self, (x, y): (f64, f64)) -> Spot {
        (LEFT + (RIGHT - LEFT) * self.x.place(x), self.top + HEIGHT * (1.0 - self.y.place(y)))
    }
}

/// A share with its interval, on a line of its own.
pub struct Whisker {
    pub name: String,
    pub pen: Pen,
    pub share: Estimate,
    /// The shares of its boards.
    pub spread: Vec<f64>,
}

pub fn draw_whiskers(mut drawing: Drawing, x: &Axis, all: &[Whisker]) -> Drawing {
    const STEP: f64 = 38.0;
    let (top, left) = (drawing.height + 10.0, MARGIN + 10.0);
    draw_x_axis(&mut drawing, x, left, [top, top + STEP * all.len() as f64]);
    for (index, whisker) in all.iter().enumerate() {
        let y = top + STEP * (index + 1) as f64 - 10.0;
        drawing.path("grid", [(left, y + 10.0), (RIGHT, y + 10.0)]);
        let at = |value| left + (RIGHT - left) * x.place(value);
        let cap = |x| [(x, y), (x, y - 3.5), (x, y + 3.5), (x, y)];
        let caps = whisker.share.interval.map(at).into_iter().flat_map(cap);
        drawing.path(&format!("line {}", whisker.pen.colour), caps);
        for x in whisker.spread.iter().map(|&share| at(share)) {
            let colour = whisker.pen.colour;
            drawing.push(format_args!(
                r#"<circle class="ring {colour}" cx="{x:.1}" cy="{y:.1}" r="4.5"/>"#
            ));
        }
        drawing.dot(whisker.pen, (at(whisker.share.value()), y));
        drawing.text("", (left + 3.0, y - 10.0), &shortened(&whisker.name, 230.0));
        drawing.text("bold end", (RIGHT - 3.0, y - 10.0), &whisker.share.to_string());
    }
    drawing
}

/// Draws the grid lines from top to bottom, and the labels below, where the drawing then ends.
fn draw_x_axis(drawing: &mut Drawing, x: &Axis, left: f64, [top, bottom]: [f64; 2]) {
    for (value, label) in &x.ticks {
        let at = left + (RIGHT - left) * x.place(*value);
        drawing.path("grid", [(at, top), (at, bottom)]);
        drawing.text("soft middle", (at, bottom + 16.0), label);
    }
    drawing.text("soft middle", (left.midpoint(RIGHT), bottom + 33.0), &x.name);
    drawing.height = bottom + 44.0;
}
