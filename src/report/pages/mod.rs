//! A report as HTML and as Markdown.

use askama::Template;

use super::document::Document;
use super::findings::Finding;
use super::output::BLANK;
use super::section::Section;
use super::svg;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const RULES: &str = "Under the rules of Baekjoon 17780, only a piece at the bottom of its stack \
    moves; under 17837, every piece moves. The judge answers −1 if a game outlasts turn 1000.";

#[derive(Template)]
#[template(path = "report/pages/page.html", config = "src/askama.toml")]
struct HtmlPage<'a> {
    report: &'a Document,
    styles: [&'a str; 2],
}

#[derive(Template)]
#[template(path = "report/pages/page.md", config = "src/askama.toml", escape = "none")]
struct MarkdownPage<'a> {
    report: &'a Document,
}

impl Document {
    pub(super) fn html(&self) -> String {
        format!("{}\n", HtmlPage { report: self, styles: [include_str!("page.css"), svg::STYLE] })
    }

    pub(super) fn markdown(&self) -> String {
        format!("{}\n", MarkdownPage { report: self })
    }

    /// Each finding, with the number of its table.
    pub(super) fn findings(&self) -> impl Iterator<Item = (&Finding, usize)> {
        self.sections.iter().flat_map(|section| {
            section.findings.iter().map(|finding| (finding, section.tables[finding.table].number))
        })
    }

    fn shown(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| section.is_shown())
    }

    fn tables(&self) -> impl Iterator<Item = &String> {
        let names = self.sections.iter().flat_map(|section| &section.files).map(|(name, _)| name);
        names.filter(|name| name.ends_with(".csv"))
    }
}

/// One line of text that Markdown will show as it is: no markup, link, emoji or formula.
fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        let (before, after) = text.split_at(index);
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            // No backslash stops an address from becoming a link.
            '@' => escaped += "@<!---->",
            ':' if !after.starts_with(": ") => escaped += ":<!---->",
            '.' if before.to_ascii_lowercase().ends_with("www") => escaped += "<!---->.",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '!' => {
                escaped.extend(['\\', character]);
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
