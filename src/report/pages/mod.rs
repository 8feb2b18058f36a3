//! A report as HTML and as Markdown.

use askama::Template;

use super::document::Document;
use super::figures::Source;
use super::svg;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const RULES: &str = "Under the rules of Baekjoon 17780, only a piece at the bottom of its stack \
    moves; under 17837, every piece moves. The judge answers −1 if a game outlasts turn 1000.";

#[derive(Template)]
#[template(path = "report/pages/page.html", config = "src/askama.toml")]
struct HtmlPage<'a> {
    document: &'a Document,
    styles: [&'a str; 2],
}

#[derive(Template)]
#[template(path = "report/pages/page.md", config = "src/askama.toml", escape = "none")]
struct MarkdownPage<'a> {
    document: &'a Document,
}

pub(super) fn html(document: &Document) -> String {
    format!("{}\n", HtmlPage { document, styles: [include_str!("page.css"), svg::STYLE] })
}

pub(super) fn markdown(document: &Document) -> String {
    MarkdownPage { document }.to_string()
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
