//! What all figures have, and how they are named.

use crate::engine::game::Rules;
use crate::report::output::Csv;
use crate::report::subset::Subset;
use crate::report::svg::{Drawing, Pen};
use crate::report::table::Supply;
use crate::report::words::capitalised;

pub const EXTREMES_FILE: &str = "extremes.csv";
pub const BOARDS_FILE: &str = "boards.csv";

pub struct Figure {
    pub number: usize,
    /// The name of its files, without the extension.
    pub stem: String,
    pub drawing: Drawing,
    pub caption: String,
    pub subject: Subject,
}

/// What a figure was drawn from.
pub enum Subject {
    /// A CSV of its own.
    Numbers(String),
    Boards,
    /// A game, as the command that plays it.
    Game {
        command: String,
        /// The CSV that has it.
        file: &'static str,
    },
}

impl Figure {
    pub(super) fn new(
        stem: String,
        drawing: Drawing,
        caption: impl Into<String>,
        csv: Csv,
    ) -> Self {
        Self {
            number: 0,
            stem,
            drawing,
            caption: caption.into(),
            subject: Subject::Numbers(csv.finish()),
        }
    }

    pub fn svg_name(&self) -> String {
        format!("{}.svg", self.stem)
    }

    pub fn csv_name(&self) -> String {
        match self.subject {
            Subject::Numbers(_) => format!("{}.csv", self.stem),
            Subject::Boards => BOARDS_FILE.into(),
            Subject::Game { file, .. } => file.into(),
        }
    }
}

/// A title that says so if the games are those of a census.
pub(super) fn title(games: &Subset<'_>, topic: &str) -> String {
    match (games.rows[0].supply, games.rows[0].setting.shape()) {
        (Supply::EveryBoard, [size, _]) => format!("{size}×{size} census: {topic}"),
        (Supply::Census, _) => format!("Census: {topic}"),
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
