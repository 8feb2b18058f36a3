//! One section of a report, whichever page shows it.

use super::figures::Figure;
use super::findings::{Finding, filled};
use super::output::{Csv, PageTable};

/// A page shows its tables, then its figures, then its notes. Its findings open the report.
#[derive(Default)]
pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) intro: &'static str,
    pub(super) findings: Vec<Finding>,
    pub(super) tables: Vec<PageTable>,
    pub(super) figures: Vec<Figure>,
    pub(super) notes: Vec<String>,
    /// The files that no figure owns: name and content.
    pub(super) files: Vec<(String, String)>,
}

impl Section {
    pub(super) fn new(title: &'static str, intro: &'static str) -> Self {
        Self { title, intro, ..Self::default() }
    }

    /// Makes a finding from a row of the last table, if the page lists that row.
    pub(super) fn quote(
        &mut self,
        row: usize,
        template: &str,
        priority: usize,
    ) -> Option<&mut Finding> {
        let (table, last) = (self.tables.len() - 1, self.tables.last()?);
        let text = filled(template, &last.columns, last.rows.get(row)?);
        self.findings.push(Finding { text, table, priority, command: None, replay: None });
        self.findings.last_mut()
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
