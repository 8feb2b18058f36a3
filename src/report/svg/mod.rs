//! Small SVG drawings that fit a phone, and take their colours from `plot.css`.
//!
//! They use no ids, so any number can share a page.

mod axis;
mod board;
mod chart;
mod heat;

use std::fmt::{self, Write};

use askama::filters::{Html, escape};

pub(super) use axis::Axis;
pub(super) use board::{colour_mark, draw_game};
pub(super) use chart::Chart;
pub(super) use heat::{HeatCell, HeatMap};

pub(super) const STYLE: &str = include_str!("plot.css");
pub(super) const WIDTH: f64 = 400.0;
/// The space that is kept clear at each side.
pub(super) const MARGIN: f64 = 14.0;

/// A place in a drawing, from its top left corner.
pub(super) type Spot = (f64, f64);

pub(super) struct Drawing {
    pub(super) title: String,
    pub(super) subtitle: String,
    height: f64,
    body: String,
}

impl Drawing {
    /// Starts with the two lines of text, which take up the top 46 units.
    pub(super) fn new(title: impl Into<String>, subtitle: impl Into<String>, height: f64) -> Self {
        let (title, subtitle) = (title.into(), subtitle.into());
        let mut drawing =
            Self { title: title.clone(), subtitle: subtitle.clone(), height, body: String::new() };
        drawing.rect("class=\"paper\" rx=\"8\"", (0.5, 0.5), (WIDTH - 1.0, height - 1.0));
        drawing.text("title", (MARGIN, 24.0), &title);
        drawing.text("soft", (MARGIN, 41.0), &subtitle);
        drawing
    }

    pub(super) fn text(&mut self, class: &str, (x, y): Spot, text: &str) {
        let text = escaped(text);
        self.push(format_args!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{text}</text>"#));
    }

    /// Text that reads upwards, centred on the spot.
    fn upright_text(&mut self, (x, y): Spot, text: &str) {
        self.push(format_args!(r#"<g transform="rotate(-90 {x:.1} {y:.1})">"#));
        self.text("soft middle", (x, y), text);
        self.push(format_args!("</g>"));
    }

    pub(super) fn rect(&mut self, attributes: &str, (x, y): Spot, (width, height): (f64, f64)) {
        self.push(format_args!(
            r#"<rect {attributes} x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"/>"#
        ));
    }

    fn circle(&mut self, class: &str, (x, y): Spot, radius: f64) {
        self.push(format_args!(
            r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#
        ));
    }

    /// Straight lines through the spots.
    pub(super) fn path(&mut self, class: &str, spots: impl IntoIterator<Item = Spot>) {
        let spots: Vec<String> = spots.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.push(format_args!(r#"<path class="{class}" d="M{}"/>"#, spots.join(" ")));
    }

    /// Draws with a tooltip over what is drawn.
    fn with_tip(&mut self, tip: &str, draw: impl FnOnce(&mut Self)) {
        self.push(format_args!("<g><title>{}</title>", escaped(tip)));
        draw(self);
        self.push(format_args!("</g>"));
    }

    /// A row of line samples, each with its name, under the subtitle.
    pub(super) fn legend(&mut self, entries: impl IntoIterator<Item = (impl AsRef<str>, String)>) {
        let mut x = MARGIN;
        for (class, name) in entries {
            self.path(&format!("line {}", class.as_ref()), [(x, 56.0), (x + 20.0, 56.0)]);
            self.text("", (x + 25.0, 60.0), &name);
            x += 44.0 + 6.2 * name.chars().count() as f64;
        }
    }

    fn push(&mut self, element: fmt::Arguments<'_>) {
        self.body.write_fmt(element).expect("a string takes any text");
    }

    /// For a page that has `STYLE` in it.
    pub(super) fn inline(&self) -> String {
        self.wrapped("", "")
    }

    /// For a file of its own.
    pub(super) fn standalone(&self) -> String {
        let head = format!(
            r#" xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{}""#,
            self.height
        );
        self.wrapped(&head, &format!("<style>\n{STYLE}</style>\n")) + "\n"
    }

    fn wrapped(&self, attributes: &str, style: &str) -> String {
        let Self { title, subtitle, height, body } = self;
        let label = escaped(&format!("{title}. {subtitle}"));
        format!(
            r#"<svg{attributes} class="plot" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{label}">{style}{body}</svg>"#
        )
    }
}

fn escaped(text: &str) -> String {
    let Ok(text) = escape(text, Html);
    text.to_string()
}
