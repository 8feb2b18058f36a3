//! What all figures have, and how they are named.

use crate::engine::game::Rules;
use crate::report::output::Csv;
use crate::report::subset::Subset;
use crate::report::svg::{Drawing, Pen};
use crate::report::table::Supply;
use crate::report::words::capitalised;

pub struct Figure {
    pub number: usize,
    /// The name of its files, without the extension.
    pub stem: String,
    pub drawing: Drawing,
    pub caption: String,
    pub numbers: Numbers,
    /// The command that plays the game that it shows.
    pub command: Option<String>,
}

/// Where the numbers behind a figure are.
pub enum Numbers {
    Own(Csv),
    /// In the section's file with this name.
    In(&'static str),
}

impl Figure {
    pub fn new(stem: String, drawing: Drawing, caption: &str, numbers: Numbers) -> Self {
        Self { number: 0, stem, drawing, caption: caption.into(), numbers, command: None }
    }

    pub fn csv_name(&self) -> String {
        match self.numbers {
            Numbers::Own(_) => format!("{}.csv", self.stem),
            Numbers::In(file) => file.into(),
        }
    }
}

/// A title that says so if the games are those of a census.
pub(super) fn title(games: &Subset<'_>, topic: &str) -> String {
    match (games.rows[0].supply, games.rows[0].setting.shape()) {
        (Supply::EveryBoard, [size, _]) => format!("{size}×{size} census: {topic}"),
        (Supply::Census | Supply::RandomCensus, _) => format!("Census: {topic}"),
        _ => capitalised(topic),
    }
}

/// The name of a figure's files, which never has the user's words in it.
pub(super) fn stem(games: &Subset<'_>, topic: &str) -> String {
    let pool = games.rows[0].pool;
    match (games.is_census(), games.rows.iter().all(|row| row.pool == pool)) {
        (false, _) => topic.into(),
        (true, false) => format!("census-{topic}"),
        (true, true) => format!("{}-{topic}", pool.name().replace(' ', "-")),
    }
}

/// A rule set's pen, and its name in a legend.
pub(super) fn legend_entry(rules: Rules) -> (Pen, String) {
    let movers = match rules {
        Rules::P17780 => "bottom pieces move",
        Rules::P17837 => "all pieces move",
    };
    (Pen::nth(rules as usize), format!("{rules}: {movers}"))
}
