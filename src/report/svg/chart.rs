//! Curves, bands and histograms over two axes.

use super::{Axis, Drawing, Spot, WIDTH};
use crate::game::JUDGE_TURN_LIMIT;

const HEIGHT: f64 = 320.0;
const LEFT: f64 = 62.0;
const RIGHT: f64 = WIDTH - 22.0;
const TOP: f64 = 86.0;
const BOTTOM: f64 = HEIGHT - 44.0;

/// Its methods take values along the axes, and the class that colours a series.
pub(in crate::report) struct Chart {
    pub(in crate::report) drawing: Drawing,
    x: Axis,
    y: Axis,
}

impl Chart {
    pub(in crate::report) fn new(title: &str, subtitle: &str, x: Axis, y: Axis) -> Self {
        let mut drawing = Drawing::new(title, subtitle, HEIGHT);
        for (value, label) in &x.ticks {
            let at = across(&x, *value);
            drawing.path("grid", [(at, TOP), (at, BOTTOM)]);
            drawing.text("soft middle", (at, BOTTOM + 16.0), label);
        }
        for (value, label) in &y.ticks {
            let at = up(&y, *value);
            drawing.path("grid", [(LEFT, at), (RIGHT, at)]);
            drawing.text("soft end", (LEFT - 6.0, at + 4.0), label);
        }
        drawing.text("soft middle", (LEFT.midpoint(RIGHT), HEIGHT - 11.0), &x.name);
        drawing.upright_text((19.0, TOP.midpoint(BOTTOM)), &y.name);
        Self { drawing, x, y }
    }

    pub(in crate::report) fn mark_judge_limit(&mut self) {
        let at = across(&self.x, JUDGE_TURN_LIMIT as f64);
        self.drawing.path("limit", [(at, TOP - 12.0), (at, BOTTOM)]);
        self.drawing.text("soft small end", (at - 4.0, TOP - 4.0), "turn 1000");
    }

    pub(in crate::report) fn line(&mut self, class: &str, points: &[(f64, f64)]) {
        self.trace(&format!("line {class}"), points.iter().copied());
    }

    pub(in crate::report) fn dot(&mut self, class: &str, point: (f64, f64), tip: &str) {
        let spot = self.spot(point);
        self.drawing.with_tip(tip, |drawing| drawing.circle(&format!("solid {class}"), spot, 2.4));
    }

    /// Shades from the low to the high bound at each x.
    pub(in crate::report) fn band(&mut self, class: &str, bounds: &[(f64, [f64; 2])]) {
        let lows = bounds.iter().map(|&(x, [low, _])| (x, low));
        let highs = bounds.iter().rev().map(|&(x, [_, high])| (x, high));
        self.trace(&format!("band {class}"), lows.chain(highs));
    }

    /// The outline of bars that touch, each given by its two edges and its height.
    pub(in crate::report) fn bars(&mut self, class: &str, bars: &[([f64; 2], f64)]) {
        for run in bars.split(|&(_, height)| height == 0.0) {
            let Some((&([first, _], _), &([_, last], _))) = run.first().zip(run.last()) else {
                continue;
            };
            let tops = run.iter().flat_map(|&(edges, height)| edges.map(|edge| (edge, height)));
            let outline: Vec<_> =
                [(first, 0.0)].into_iter().chain(tops).chain([(last, 0.0)]).collect();
            self.trace(&format!("area {class}"), outline.iter().copied());
            self.line(class, &outline);
        }
    }

    fn trace(&mut self, class: &str, points: impl Iterator<Item = (f64, f64)>) {
        let spots: Vec<Spot> = points.map(|point| self.spot(point)).collect();
        self.drawing.path(class, spots);
    }

    fn spot(&self, (x, y): (f64, f64)) -> Spot {
        (across(&self.x, x), up(&self.y, y))
    }
}

fn across(axis: &Axis, value: f64) -> f64 {
    LEFT + (RIGHT - LEFT) * axis.place(value)
}

fn up(axis: &Axis, value: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * axis.place(value)
}
