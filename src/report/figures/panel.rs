//! The games of one plot: both rule sets of one set, or many sets under one rule set.

use super::figure::{Figure, Numbers, legend_entry, stem, title};
use crate::engine::game::Rules;
use crate::formats::tally::{Distribution, Tally};
use crate::report::counts::{Counts, Quantity};
use crate::report::output::Csv;
use crate::report::subset::{MAX_DRAWN_SETS, Subset};
use crate::report::svg::{Drawing, Mark, Pen};
use crate::report::words::{joined, sentences};

pub struct Panel<'a> {
    /// All the games of its kind, under both rule sets.
    pub(super) games: Subset<'a>,
    /// There is at least one.
    pub(super) series: Vec<Series<'a>>,
    /// The rule set, if the series are different sets.
    rules: Option<Rules>,
}

pub(super) struct Series<'a> {
    pub(super) games: Subset<'a>,
    pub(super) rules: Rules,
    pub(super) counts: Counts,
    tally: Tally,
    pub(super) pen: Pen,
    pub(super) name: String,
}

impl Series<'_> {
    pub(super) fn lengths(&self, quantity: Quantity) -> Option<Distribution> {
        quantity.of(&self.tally, self.counts)
    }
}

impl<'a> Panel<'a> {
    pub fn all(games: &Subset<'a>) -> Vec<Self> {
        let panel = |only_rules: Option<Rules>| {
            let own = games.filter(|row| only_rules.is_none_or(|rules| row.rules == rules));
            let mut series = Vec::new();
            for (place, set) in own.leading_sets().iter().enumerate() {
                for (rules, games) in set.by_rules() {
                    let of_set = |_| (Pen::nth(place), set.set().label.clone());
                    let (pen, name) = only_rules.map_or(legend_entry(rules), of_set);
                    let (counts, tally) = (games.counts(), games.tally());
                    series.push(Series { games, rules, counts, tally, pen, name });
                }
            }
            (!series.is_empty()).then(|| Self { games: games.clone(), series, rules: only_rules })
        };
        let only_rules =
            if games.by_set().len() > 1 { Rules::BOTH.map(Some).into() } else { vec![None] };
        only_rules.into_iter().filter_map(panel).collect()
    }

    pub(super) fn heading(&self, [topic, subtitle]: [&str; 2]) -> Drawing {
        let is_pooled = self.series.iter().any(|series| series.games.settings().len() > 1);
        let (set, about) = match self.rules {
            Some(_) => ("", if is_pooled { "pooled over settings" } else { "" }.into()),
            None => (self.games.set().label.as_str(), self.games.describe()),
        };
        let topic = self.rules.map_or(topic.into(), |rules| format!("{topic} under {rules}"));
        Drawing::new(&title(&self.games, &topic), &joined(&[subtitle, set, &about], "; "))
    }

    /// Starts a drawing whose legend has each series, and says which have none of a quantity.
    pub(super) fn drawing(&self, titles: [&str; 2], mark: Mark, quantity: Quantity) -> Drawing {
        let mut drawing = self.heading(titles);
        let entry = |series: &Series<'_>| {
            let lack = match (series.lengths(quantity), quantity.games(series.counts)) {
                (Some(_), _) => "",
                (None, 0) => " (none)",
                (None, _) => " (not recorded)",
            };
            (series.pen, format!("{}{lack}", series.name))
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
        let caption = sentences([
            (true, caption),
            (self.series.iter().any(|series| series.counts.undecided() > 0), if_undecided),
            (self.games.by_set().len() > MAX_DRAWN_SETS, "Only the leading sets are drawn."),
        ]);
        let topic = self.rules.map_or(topic.into(), |rules| format!("{topic}-{rules}"));
        Figure::new(stem(&self.games, &topic), drawing, &caption, Numbers::Own(csv))
    }
}
