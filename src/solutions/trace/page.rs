//! The trace as one offline page. It gets a recording to play, and knows no rules.

use askama::Template;

use super::{Trace, Window, in_words};
use crate::engine::game::Rules;

#[derive(Template)]
#[template(path = "solutions/trace/page.html", config = "src/askama.toml")]
struct Page<'a> {
    headline: String,
    rules: Rules,
    size: usize,
    piece_count: usize,
    /// The recorded turns, in words.
    windows: String,
    command: &'a str,
    recording: String,
    script: String,
}

impl Page<'_> {
    const STYLE: &'static str =
        concat!(include_str!("player/player.css"), include_str!("page.css"));
    const PLAYER: &'static str = include_str!("player/player.html");
}

const MODULES: [&str; 7] = [
    include_str!("player/dom.js"),
    include_str!("player/board.js"),
    include_str!("player/recording.js"),
    include_str!("player/words.js"),
    include_str!("player/view.js"),
    include_str!("player/player.js"),
    include_str!("page.js"),
];

impl Trace<'_> {
    /// The page that plays these windows. It shows the `command` that makes it again.
    pub(crate) fn page(&self, windows: &[Window], command: &str) -> String {
        // Joined into one script, the modules have no files to import.
        let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
        let page = Page {
            headline: self.headline(),
            rules: self.rules,
            size: self.game.board().size(),
            piece_count: self.game.piece_count(),
            command,
            windows: in_words(windows),
            // It holds only numbers and this module's own words, so nothing can close its element.
            recording: serde_json::to_string(&self.record(windows)).expect("it has no maps"),
            script: lines.filter(|line| !line.starts_with("import ")).collect(),
        };
        page.to_string() + "\n"
    }
}
