//! The sections of a report in order, and the files that they make.

use std::collections::HashMap;

use super::figures::{Figure, Subject};
use super::group::Group;
use super::pages::Pages;
use super::questions::{differences, lengths, parameters, shapes, standouts};
use super::section::{Finding, Section};
use super::summary;
use super::table::{Supply, Table};
use crate::formats::text::counted;

pub(crate) struct Document {
    title: String,
    sections: Vec<Section>,
}

impl Document {
    pub(crate) fn new(table: &Table) -> Self {
        let all = Group::all(table);
        let questions =
            [differences::section, parameters::section, lengths::section, standouts::section];
        let asked = questions.iter().filter(|_| !table.rows.is_empty());
        let mut sections = Vec::from_iter(asked.map(|answer| answer(&all)));
        let mut title = "How the stacking game ends".into();
        if table.sets.len() == 1 && all.has(Supply::EveryBoard) {
            let [size, pieces] = table.rows[0].setting.shape();
            title = format!("Every {size}×{size} game of {}", counted(pieces, "piece"));
            // There is nothing to compare, and its longest games are the longest that exist.
            sections.rotate_right(1);
        }
        sections.push(shapes::section(table));
        if table.rows.is_empty() {
            title = "How the stacking game loops".into();
        }
        sections.push(summary::section(&all));
        number(&mut sections);
        Self { title, sections }
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.sections.iter().flat_map(|section| &section.findings)
    }

    /// Every file of the report: name and content.
    pub(crate) fn files(self) -> Vec<(String, String)> {
        let pages = Pages { title: &self.title, sections: &self.sections };
        let mut files =
            vec![("index.html".into(), pages.html()), ("report.md".into(), pages.markdown())];
        for Section { figures, files: own, .. } in self.sections {
            files.extend(own);
            for figure in figures {
                files.push((figure.svg_name(), figure.drawing.standalone()));
                if let (name, Figure { subject: Subject::Numbers(csv), .. }) =
                    (figure.csv_name(), figure)
                {
                    files.push((name, csv));
                }
            }
        }
        files
    }
}

/// Numbers the tables and the figures, and tells apart the files of figures of one kind.
fn number(sections: &mut [Section]) {
    let tables = sections.iter_mut().flat_map(|section| &mut section.tables);
    tables.zip(1..).for_each(|(table, number)| table.number = number);
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (figure, number) in sections.iter_mut().flat_map(|section| &mut section.figures).zip(1..) {
        figure.number = number;
        if let nth @ 2.. = *uses.entry(figure.stem.clone()).and_modify(|n| *n += 1).or_insert(1) {
            figure.stem += &format!("-{nth}");
        }
    }
}
