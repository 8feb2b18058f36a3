//! What a report says, in order, whichever page shows it.

use super::figures::{self, Figure};
use super::findings::findings;
use super::study::{Population, Study, shape};
use super::table::Table;
use super::tables;
use crate::format::text::counted;
use crate::tally::{Histogram, Tally};

/// Later censuses are only in the tables, which keeps the page small.
const MAX_DRAWN_CENSUSES: usize = 8;
const MAX_LISTED_NOTES: usize = 20;

pub(super) struct Document {
    pub(super) findings: Vec<String>,
    pub(super) headline: Table,
    /// How to read the headline table.
    pub(super) key: String,
    pub(super) sections: Vec<Section>,
    pub(super) inputs: Table,
    pub(super) notes: Vec<String>,
    /// The CSV files that no one figure owns: name and content.
    pub(super) data: Vec<(&'static str, String)>,
}

pub(super) struct Section {
    pub(super) title: String,
    pub(super) intro: String,
    pub(super) table: Option<Table>,
    pub(super) figures: Vec<Figure>,
}

impl Section {
    fn new(title: &str, intro: &str, figures: impl IntoIterator<Item = Figure>) -> Self {
        let figures = figures.into_iter().collect();
        Self { title: title.into(), intro: intro.into(), table: None, figures }
    }

    pub(super) fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }
}

/// A histogram of a tally, and what its values are called.
type Quantity = (&'static str, fn(&Tally) -> &Histogram);

const END_TURN: Quantity = ("End turn", |tally| &tally.end_turns);
const TAIL: Quantity = ("Tail", |tally| &tally.tails);
const PERIOD: Quantity = ("Period", |tally| &tally.periods);

impl Document {
    pub(super) fn new(study: &Study) -> Self {
        let (sample, grid) = (study.sample(), &study.sample.grid);
        let curves = grid.blue_curves();
        let mut sections = vec![
            end_turns(sample),
            Section::new(
                "Size and pieces",
                "Each map holds the colours still, and uses only the games that have them. The \
                 two rule sets share a colour scale.",
                grid.shape_map().iter().flat_map(figures::shape_maps),
            ),
            Section::new(
                "Blue density",
                "A piece bounces off a blue cell, so blue cells cut the board into shorter \
                 corridors. Each plot uses only the games of one size and piece count.",
                (1..).zip(&curves).map(|(number, curve)| figures::blue_curve(number, curve)),
            ),
            loops(sample),
            Section::new(
                "Extreme games",
                "Each piece points the way that it faces. Red cells have a wedge, and blue cells \
                 a cross. The command under a board decides that game again.",
                figures::extreme_games(sample),
            ),
        ];
        sections.extend(study.populations().filter_map(census).take(MAX_DRAWN_CENSUSES));
        sections.retain(|section| !section.figures.is_empty());

        let mut notes = study.notes.clone();
        if let more @ 2.. = notes.len().saturating_sub(MAX_LISTED_NOTES) {
            notes.truncate(MAX_LISTED_NOTES);
            notes.push(format!("There are {more} more notes, which the command printed."));
        }
        if study.censuses.len() > MAX_DRAWN_CENSUSES {
            notes.push(format!("Only the first {MAX_DRAWN_CENSUSES} censuses are drawn."));
        }
        let data = [
            ("summary.csv", Some(tables::summary_csv(study))),
            ("settings.csv", tables::settings_csv(study)),
            (figures::EXTREMES_FILE, figures::extremes_csv(study)),
            ("inputs.csv", Some(tables::inputs_csv(study))),
        ];
        Self {
            findings: findings(study, curves.first()),
            headline: tables::headline(study),
            key: key(study),
            sections,
            inputs: tables::inputs(study),
            notes,
            data: data.into_iter().filter_map(|(name, csv)| Some((name, csv?))).collect(),
        }
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sections.iter().flat_map(|section| &section.figures)
    }
}

fn key(study: &Study) -> String {
    let mut sentences = Vec::new();
    if !study.sample.results.is_empty() {
        sentences.push(
            "Under each sampled share are its count and its 95% Wilson interval, which takes the \
             games to be drawn at random.",
        );
    }
    let settings = study.sample.grid.0.keys().map(|(setting, _)| setting);
    let mut kinds = settings.map(|at| (at.size, at.pieces, at.colours.chances()));
    if kinds.next().is_some_and(|first| kinds.any(|other| other != first)) {
        sentences.push(
            "The sample pools games of different settings, each game counted once, so its \
             figures describe this mix and no single setting.",
        );
    }
    if !study.censuses.is_empty() {
        sentences.push("A census plays every start on one board, so its figures are exact.");
    }
    sentences.join(" ")
}

fn spread(population: Population<'_>, quantities: &[Quantity]) -> Option<Table> {
    tables::spread(quantities.iter().flat_map(|&(name, histogram)| {
        population.tallies().map(move |(rules, tally)| (rules, name, histogram(tally)))
    }))
}

fn end_turns(sample: Population<'_>) -> Section {
    let intro = "A game ends the moment a stack holds four pieces. The table covers every game of \
        the sample that ends, however late.";
    let figures = [figures::end_turns, figures::survival, figures::still_going, figures::rule_sets];
    let figures = figures.into_iter().filter_map(|figure| figure(sample));
    Section { table: spread(sample, &[END_TURN]), ..Section::new("Outcomes", intro, figures) }
}

fn loops(sample: Population<'_>) -> Section {
    let intro = "After a tail of some turns, a looping game repeats itself with some period. It is \
        proved when the whole state comes back, or sooner, when its pieces fall into groups that \
        each repeat and never meet.";
    let lengths = [figures::tails(sample), figures::periods(sample)];
    let proofs = sample.tallies().map(|(rules, tally)| figures::proofs(rules, tally));
    let figures = lengths.into_iter().chain(proofs).flatten();
    Section { table: spread(sample, &[TAIL, PERIOD]), ..Section::new("Loops", intro, figures) }
}

fn census(population: Population<'_>) -> Option<Section> {
    let (number, census) = population.census?;
    let intro = format!(
        "All {} of {}: every choice of distinct cells and of directions. Nothing here is sampled.",
        counted(population.tallies().next()?.1.games(), "start"),
        shape(census.board.size(), census.pieces)
    );
    let mut figures = figures::census_maps(number, census);
    let lengths = [figures::end_turns, figures::survival, figures::tails, figures::periods];
    figures.extend(lengths.into_iter().filter_map(|figure| figure(population)));
    figures.extend(figures::extreme_games(population));
    let table = spread(population, &[END_TURN, TAIL, PERIOD]);
    Some(Section { table, ..Section::new(&format!("Census {number}"), &intro, figures) })
}
