//! The sections of a report in order, and the files that they make.

use std::collections::HashMap;

use super::counts::Counts;
use super::figures::Numbers;
use super::findings::MAX_FINDINGS;
use super::questions::{boards, differences, lengths, parameters, shapes, standouts};
use super::section::Section;
use super::subset::Subset;
use super::summary;
use super::table::{Supply, Table};
use crate::formats::text::counted;

const FROM_FILES: &str = "Intervals and verdicts assume that the games were drawn at random. Those \
    read from files may have been picked, and then only the counts hold.";
const UNDECIDED: &str = "The budget of turns left some games undecided. They may end or loop, so a \
    share marked ≥ is a lower bound, and lengths are those of decided games only. Intervals and \
    verdicts hold whatever those games do.";

pub(crate) struct Document {
    pub(super) title: String,
    pub(super) sections: Vec<Section>,
    /// What the figures assume, and what is missing from them.
    pub(super) caveats: Vec<String>,
}

impl Document {
    pub(crate) fn new(table: &Table) -> Self {
        let all = Subset::all(table);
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
        sections.extend([boards::section(&table.board_lists), shapes::section(table)]);
        if table.rows.is_empty() && table.board_lists.is_empty() {
            title = "How the stacking game loops".into();
        }
        sections.push(summary::section(&all));
        number(&mut sections);
        keep_first_findings(&mut sections);
        Self { title, sections, caveats: caveats(&all) }
    }

    /// Every file of the report: name and content.
    pub(crate) fn files(self) -> Vec<(String, String)> {
        let mut files =
            vec![("index.html".into(), self.html()), ("report.md".into(), self.markdown())];
        for Section { figures, files: own, .. } in self.sections {
            files.extend(own);
            for figure in figures {
                files.push((format!("{}.svg", figure.stem), figure.drawing.standalone()));
                if let Numbers::Own(csv) = figure.numbers {
                    files.push((format!("{}.csv", figure.stem), csv.finish()));
                }
            }
        }
        files
    }
}

fn keep_first_findings(sections: &mut [Section]) {
    let findings = sections.iter().flat_map(|section| &section.findings);
    let mut order = Vec::from_iter(findings.map(|finding| finding.priority).zip(0..));
    order.sort_unstable();
    order.truncate(MAX_FINDINGS);
    let mut places = 0..;
    for section in sections {
        section.findings.retain(|it| order.contains(&(it.priority, places.next().unwrap_or(0))));
    }
}

fn caveats(all: &Subset<'_>) -> Vec<String> {
    let by_rules = all.without_copies().by_rules();
    let most = |of: fn(Counts) -> u64| by_rules.values().map(|it| of(it.counts())).max();
    let mut caveats = Vec::from_iter(all.has(Supply::Files).then(|| FROM_FILES.into()));
    caveats.extend((most(|counts| counts.undecided()) > Some(0)).then(|| UNDECIDED.into()));
    if let Some(errors @ 1..) = most(|counts| counts.errors) {
        caveats
            .push(format!("No share counts {} that could not be read.", counted(errors, "game")));
    }
    caveats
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
