//! One section of a report, whichever page shows it.

use super::figures::Figure;
use super::output::{Csv, PageTable};

/// A page shows its tables, then its figures, then its notes. Its findings open the report.
#[derive(Default)]
pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) intro: String,
    pub(super) findings: Vec<Finding>,
    pub(super) tables: Vec<PageTable>,
    pub(super) figures: Vec<Figure>,
    pub(super) notes: Vec<String>,
    /// The files that no figure owns: name and content.
    pub(super) files: Vec<(String, String)>,
}

pub(super) struct Finding {
    pub(super) text: String,
    /// The command that plays the game that it names.
    pub(super) command: Option<String>,
    /// The file that replays that game.
    pub(super) replay: Option<String>,
}

impl Section {
    pub(super) fn new(title: &'static str, intro: &str) -> Self {
        Self { title, intro: intro.into(), ..Self::default() }
    }

    pub(super) fn find(&mut self, sentences: impl IntoIterator<Item = String>) {
        let finding = |text| Finding { text, command: None, replay: None };
        self.findings.extend(sentences.into_iter().map(finding));
    }

    /// Adds a file, if it has any rows.
    pub(super) fn csv(&mut self, name: &str, csv: Csv) {
        self.files.extend((csv.rows > 0).then(|| (name.into(), csv.finish())));
    }

    pub(super) fn is_shown(&self) -> bool {
        self.tables.len() + self.figures.len() + self.notes.len() > 0
    }

    pub(super) fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-").replace(['?', ','], "")
    }
}
