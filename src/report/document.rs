//! What a report says, in order, whichever page shows it.

use std::collections::HashMap;
use std::slice;

use super::figures::{self, Figure, Panel};
use super::findings::findings;
use super::study::{Kind, Set, Study};
use super::tables::shown::{self, END_TURN, MAX_LISTED, PERIOD, TAIL};
use super::tables::{PageTable, files};
use super::trends::{MIN_GAMES, Trend};
use crate::format::text::counted;
use crate::game::Colour;

/// Later censuses and fixed boards are only in the tables, which keeps the page small.
const MAX_DRAWN_BOARDS: usize = 8;

pub(crate) struct Document {
    pub(super) title: String,
    pub(super) sections: Vec<Section>,
    /// The CSV files that no one figure owns: name and content.
    pub(super) data: Vec<(&'static str, String)>,
}

/// A page shows its parts in this order.
#[derive(Default)]
pub(super) struct Section {
    pub(super) title: String,
    pub(super) intro: String,
    pub(super) figures: Vec<Figure>,
    pub(super) tables: Vec<PageTable>,
    pub(super) sentences: Vec<String>,
}

impl Section {
    fn new(title: &str, intro: &str) -> Self {
        Self { title: title.into(), intro: intro.into(), ..Self::default() }
    }

    fn table(mut self, table: Option<PageTable>) -> Self {
        self.tables.extend(table);
        self
    }

    fn sentences(mut self, sentences: impl IntoIterator<Item = String>) -> Self {
        self.sentences.extend(sentences);
        self
    }

    fn figures(mut self, figures: impl IntoIterator<Item = Figure>) -> Self {
        self.figures.extend(figures);
        self
    }

    /// Adds a plot of each panel of the sets.
    fn plots(self, sets: &[Set], plot: fn(&Panel<'_>) -> Option<Figure>) -> Self {
        self.figures(Panel::all(sets).iter().filter_map(plot))
    }

    pub(super) fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }
}

impl Document {
    pub(crate) fn new(study: &Study) -> Self {
        let (trends, sets) = (study.grid.trends(), study.samples.as_slice());
        let opening = Section::new("Findings", "").sentences(findings(study, &trends));
        let mut sections = if study.leads_with_settings() {
            let intro = "From here on, figures pool different settings. They describe this mix, \
                and another mix would give others.";
            let pooled = Section::new("Pooled outcomes", intro).table(shown::outcomes(study));
            vec![opening, parameters(study, &trends), pooled.plots(sets, figures::survival)]
        } else {
            vec![opening.table(shown::outcomes(study)), compared(sets), parameters(study, &trends)]
        };
        sections.extend([rule_sets(sets), lengths(sets), extremes(study), boards(study)]);
        let drawn = study.censuses.iter().filter(|set| set.has_lengths());
        sections.extend(drawn.take(MAX_DRAWN_BOARDS).map(census));
        sections.extend([proofs(study), inputs(study)]);
        sections.retain(|it| it.tables.len() + it.sentences.len() + it.figures.len() > 0);
        number(&mut sections);

        let title = match (sets, study.censuses.as_slice()) {
            ([], [Set { kind: Kind::EveryBoard(all), .. }]) => {
                format!("Every {0}×{0} game of {1}", all.size, counted(all.pieces, "piece"))
            }
            _ => "How the stacking game ends".into(),
        };
        let extremes = figures::extremes_csv(study).map(|csv| (figures::EXTREMES_FILE, csv));
        Self { title, sections, data: files::all(study).chain(extremes).collect() }
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sections.iter().flat_map(|section| &section.figures)
    }

    /// The sentences of the opening section.
    pub(super) fn findings(&self) -> &[String] {
        &self.sections[0].sentences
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

fn compared(sets: &[Set]) -> Section {
    if sets.len() < 2 {
        return Section::new("Survival", "").plots(sets, figures::survival);
    }
    let section = Section::new("Sets compared", "").plots(sets, figures::survival);
    section.plots(sets, figures::set_shares).table(shown::differences(sets))
}

fn parameters(study: &Study, trends: &[Trend]) -> Section {
    let intro = "Size, pieces, red and blue all change the outcome, so a curve or a map over some \
        of them holds the others still. The maps of the two rule sets share a colour scale.";
    let missing = study.grid.without_trend(trends).into_iter().map(|parameter| {
        format!(
            "The {} varies, but has no curve: that needs two of its values with {MIN_GAMES} games \
             each, and all else equal. settings.csv has every count.",
            parameter.name()
        )
    });
    Section::new("Parameters", intro)
        .sentences(missing)
        .figures(trends.iter().flat_map(figures::trend_curves))
        .figures(study.grid.maps().iter().flat_map(figures::maps))
}

fn rule_sets(sets: &[Set]) -> Section {
    let unpaired: Vec<_> =
        sets.iter().filter(|set| set.played().count() == 2 && set.paired().is_none()).collect();
    let missing = unpaired.first().map(|first| {
        let others = match unpaired.len() - 1 {
            0 => String::new(),
            more => format!(" and {}", counted(more, "other set")),
        };
        format!(
            "There are no paired counts for {}{others}. They need every game decided under both \
             rule sets in one run, and a tally that has the measure ends_under_both.",
            first.name
        )
    });
    let intro = "Both rule sets play the same games, so they can be compared game by game.";
    Section::new("The two rule sets", intro).table(shown::paired(sets)).sentences(missing)
}

fn lengths(sets: &[Set]) -> Section {
    let intro = "A game ends the moment a stack holds four pieces. If it never does, then after a \
        tail of some turns it repeats itself with some period.";
    with_lengths(Section::new("Lengths", intro), sets)
}

fn with_lengths(mut section: Section, sets: &[Set]) -> Section {
    for quantity in [END_TURN, TAIL, PERIOD] {
        section = section.table(shown::lengths(sets, quantity));
    }
    section
        .plots(sets, figures::end_turns)
        .plots(sets, figures::tails)
        .plots(sets, figures::periods)
}

fn extremes(study: &Study) -> Section {
    let intro = "These are the extremes of the games that were played, and longer games may exist. \
        The command under a board decides that game again.";
    let pools = study.pools.iter().take(MAX_DRAWN_BOARDS);
    Section::new("Extreme games", intro).figures(pools.flat_map(figures::extreme_games))
}

fn boards(study: &Study) -> Section {
    let boards = study.censuses.iter().filter_map(|set| match &set.kind {
        Kind::Census(census) => Some((set, &**census)),
        _ => None,
    });
    let boards: Vec<_> = boards.collect();
    let plots = [Colour::Blue, Colour::Red].into_iter().filter(|_| boards.len() > 1);
    let undrawn =
        boards.len() > MAX_DRAWN_BOARDS || boards.iter().any(|(set, _)| !set.has_lengths());
    let longest = undrawn.then(|| figures::longest_of(boards.iter().map(|&(set, _)| set)));
    Section::new("Boards compared", "Each census is exact for its own board, and none is pooled.")
        .figures(plots.map(|colour| figures::boards_compared(&boards, colour)))
        .figures(longest.into_iter().flatten())
}

fn census(set: &Set) -> Section {
    let mut intro = format!(
        "All games of {}: every choice of distinct cells and of directions. Nothing is sampled.",
        set.describe()
    );
    if set.played().any(|(_, results)| results.tally.loops() != results.counts.loops) {
        intro += " Counting back from the endings proves that the other games loop, but does not \
            give their tails and periods.";
    }
    let own = match &set.kind {
        Kind::Census(census) => figures::cell_maps(set, census),
        Kind::EveryBoard(all) => figures::exact_densities(set, all),
        Kind::Sample { .. } => Vec::new(),
    };
    let (section, sets) = (Section::new(&set.scope(), &intro), slice::from_ref(set));
    let section = with_lengths(section.figures(own).plots(sets, figures::survival), sets);
    section.figures(figures::extreme_games(set))
}

fn proofs(study: &Study) -> Section {
    let intro = "A loop is proved when the whole state comes back, or sooner, when its pieces fall \
        into groups that each repeat and never meet.";
    let figures = study.pools.iter().take(MAX_DRAWN_BOARDS).flat_map(|pool| {
        pool.played().filter_map(move |(rules, results)| figures::proofs(pool, rules, results))
    });
    Section::new("Proofs", intro).figures(figures)
}

fn inputs(study: &Study) -> Section {
    let boards = study.boards.iter().zip(1..).take(MAX_LISTED);
    let mut notes: Vec<_> = study.notes.iter().take(MAX_LISTED).cloned().collect();
    if let more @ 1.. = study.notes.len() - notes.len() {
        notes.push(format!("The command printed {}.", counted(more, "more note")));
    }
    let drawn = study.censuses.iter().filter(|set| set.has_lengths()).count();
    if drawn.max(study.pools.len()) > MAX_DRAWN_BOARDS {
        notes.push(format!("Only the first {MAX_DRAWN_BOARDS} boards have plots of their own."));
    }
    Section::new("Inputs and notes", "")
        .table(shown::inputs(study))
        .sentences(boards.map(|(code, number)| format!("Board {number} is {code}.")))
        .sentences(notes)
}
