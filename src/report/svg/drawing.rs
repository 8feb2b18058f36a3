//! An SVG in the making, with its text and its basic shapes.

use std::fmt::{self, Write};

use askama::filters::{Html, escape};

pub const STYLE: &str = include_str!("plot.css");
/// With text of 11.5 units, a screen of 320 px shows every letter at 10 px or more.
pub(super) const WIDTH: f64 = 360.0;
/// The space that is kept clear at each side.
pub(super) const MARGIN: f64 = 12.0;

/// A place in a drawing, from its top left corner.
pub(super) type Spot = (f64, f64);

pub struct Drawing {
    pub title: String,
    pub subtitle: String,
    /// How far down it has been drawn. Each part goes below the last.
    pub(super) height: f64,
    body: String,
}

impl Drawing {
    pub fn new(title: &str, subtitle: &str) -> Self {
        let mut drawing = Self {
            title: title.into(),
            subtitle: subtitle.into(),
            height: 7.0,
            body: String::new(),
        };
        drawing.paragraph("title", title, 1.27);
        drawing.paragraph("soft", subtitle, 1.0);
        drawing.height += 3.0;
        drawing
    }

    /// Text in as many lines as it needs, with letters `scale` times as wide as usual.
    fn paragraph(&mut self, class: &str, text: &str, scale: f64) {
        let room = (WIDTH - 2.0 * MARGIN) / scale;
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if text_width(&format!("{line} {word}")) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(shortened(word, room)),
            }
        }
        for line in lines {
            self.height += 16.0;
            self.text(class, (MARGIN, self.height), &line);
        }
    }

    pub(super) fn text(&mut self, class: &str, (x, y): Spot, text: &str) {
        let text = escaped(text);
        self.push(format_args!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{text}</text>"#));
    }

    /// Text that reads upwards, centred on the spot.
    pub(super) fn upright_text(&mut self, (x, y): Spot, text: &str) {
        self.push(format_args!(r#"<g transform="rotate(-90 {x:.1} {y:.1})">"#));
        self.text("soft middle", (x, y), text);
        self.push(format_args!("</g>"));
    }

    pub(super) fn rect(&mut self, attributes: &str, (x, y): Spot, (width, height): (f64, f64)) {
        self.push(format_args!(
            r#"<rect {attributes} x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"/>"#
        ));
    }

    /// Straight lines through the spots.
    pub(super) fn path(&mut self, class: &str, spots: impl IntoIterator<Item = Spot>) {
        let spots: Vec<String> = spots.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.push(format_args!(r#"<path class="{class}" d="M{}"/>"#, spots.join(" ")));
    }

    /// Draws with a tooltip over what is drawn.
    pub(super) fn with_tip(&mut self, tip: &str, draw: impl FnOnce(&mut Self)) {
        self.push(format_args!("<g><title>{}</title>", escaped(tip)));
        draw(self);
        self.push(format_args!("</g>"));
    }

    pub(super) fn push(&mut self, element: fmt::Arguments<'_>) {
        self.body.write_fmt(element).expect("a string takes any text");
    }

    /// For a page that has `STYLE` in it.
    pub fn inline(&self) -> String {
        self.wrapped("", "")
    }

    /// For a file of its own.
    pub fn standalone(&self) -> String {
        let head = format!(
            r#" xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{}""#,
            self.height
        );
        self.wrapped(&head, &format!("<style>\n{STYLE}</style>\n")) + "\n"
    }

    fn wrapped(&self, attributes: &str, style: &str) -> String {
        let Self { title, subtitle, height, body } = self;
        let label = escaped(&format!("{title}. {subtitle}"));
        let (inner_width, inner_height) = (WIDTH - 1.0, height - 1.0);
        let paper = format!(
            r#"<rect class="paper" x=".5" y=".5" rx="8" width="{inner_width}" height="{inner_height}"/>"#
        );
        format!(
            r#"<svg{attributes} class="plot" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{label}">{style}{paper}{body}</svg>"#
        )
    }
}

/// At least the width of some text of the usual size, in any of the likely fonts.
pub(super) fn text_width(text: &str) -> f64 {
    let width = |letter| match letter {
        ' ' | ',' | '.' | ':' | ';' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | '/' => 4.2,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 10.8,
        'A'..='Z' | '×' | '−' | '≥' => 8.6,
        '\u{1100}'..='\u{11ff}' | '\u{2e80}'.. => 12.0,
        _ => 6.9,
    };
    text.chars().map(width).sum()
}

fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let Ok(text) = escape(&text, Html);
    text.to_string()
}

/// The text, or as much of its two ends as fits.
pub(super) fn shortened(text: &str, room: f64) -> String {
    if text_width(text) <= room {
        return text.into();
    }
    let letters: Vec<char> = text.chars().collect();
    let ends = |kept: usize| {
        let (start, end) = (&letters[..kept / 3], &letters[letters.len() - (kept - kept / 3)..]);
        start.iter().chain(&['…']).chain(end).collect::<String>()
    };
    let fitting = (0..letters.len()).map(ends).take_while(|text| text_width(text) <= room);
    fitting.last().unwrap_or_default()
}
