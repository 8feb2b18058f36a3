//! The results that share a plot: both rule sets of one set, or many sets under one rule set.

use super::{Figure, joined, legend_entry};
use crate::game::Rules;
use crate::report::results::Results;
use crate::report::study::Set;
use crate::report::svg::{Drawing, Mark, Pen};
use crate::report::tables::Csv;
use crate::report::trends::MAX_DRAWN_SETS;

pub(in crate::report) struct Panel<'a> {
    /// There is at least one.
    pub(super) series: Vec<Series<'a>>,
    /// The rule set, if the series are different sets.
    rules: Option<Rules>,
    undrawn_sets: usize,
}

pub(super) struct Series<'a> {
    pub(super) set: &'a Set,
    pub(super) rules: Rules,
    pub(super) results: &'a Results,
    pub(super) pen: Pen,
    pub(super) name: String,
}

impl<'a> Panel<'a> {
    pub(in crate::report) fn all(sets: &'a [Set]) -> Vec<Self> {
        let undrawn_sets = sets.len().saturating_sub(MAX_DRAWN_SETS);
        let panel = |shared: Option<Rules>| {
            let mut series = Vec::new();
            for (place, set) in sets.iter().enumerate().take(MAX_DRAWN_SETS) {
                for (rules, results) in set.played() {
                    let (pen, name) = match shared {
                        None => legend_entry(rules),
                        Some(shared) if shared == rules => (Pen::nth(place), set.name.clone()),
                        Some(_) => continue,
                    };
                    series.push(Series { set, rules, results, pen, name });
                }
            }
            (!series.is_empty()).then_some(Self { series, rules: shared, undrawn_sets })
        };
        let shared = if sets.len() > 1 { Rules::BOTH.map(Some).into() } else { vec![None] };
        shared.into_iter().filter_map(panel).collect()
    }

    pub(super) fn noun(&self) -> &'static str {
        self.series[0].set.noun()
    }

    pub(super) fn heading(&self, [title, subtitle]: [&str; 2]) -> Drawing {
        let first = self.series[0].set;
        match self.rules {
            Some(rules) => Drawing::new(&first.title(&format!("{title} under {rules}")), subtitle),
            None => Drawing::new(&first.title(title), &joined(subtitle, &first.describe())),
        }
    }

    /// Starts a drawing whose legend has each series, and says so of one that `is_empty`.
    pub(super) fn drawing(
        &self,
        titles: [&str; 2],
        mark: Mark,
        is_empty: impl Fn(&Results) -> bool,
    ) -> Drawing {
        let mut drawing = self.heading(titles);
        let entry = |series: &Series<'_>| {
            let none = if is_empty(series.results) { " (none)" } else { "" };
            (series.pen, format!("{}{none}", series.name))
        };
        drawing.legend(mark, self.series.iter().map(entry));
        drawing
    }

    /// Finishes a figure. Its caption gets `if_undecided` too, if a budget cut some games short.
    pub(super) fn figure(
        &self,
        topic: &str,
        drawing: Drawing,
        [caption, if_undecided]: [&str; 2],
        csv: Csv,
    ) -> Figure {
        let mut caption = caption.to_owned();
        if self.series.iter().any(|series| series.results.counts.undecided() > 0) {
            caption += &format!(" {if_undecided}");
        }
        if self.undrawn_sets > 0 {
            caption += &format!(" Only the first {MAX_DRAWN_SETS} sets are drawn.");
        }
        let stem = match (self.rules, self.series[0].set) {
            (Some(rules), _) => format!("{topic}-{rules}"),
            (None, set) if set.is_exact() => set.file_stem(topic),
            (None, _) => topic.into(),
        };
        Figure::new(stem, drawing, caption, csv)
    }
}
