//! How long do games take, and what does the judge's cap miss?

use crate::engine::game::Rules;
use crate::formats::text::grouped;
use crate::report::columns;
use crate::report::counts::{Measure, Quantity};
use crate::report::figures::{self, Panel};
use crate::report::group::{Group, MIN_GAMES};
use crate::report::output::{Csv, PageTable, cells, or_blank, or_empty, setting_cells};
use crate::report::section::Section;
use crate::report::setting::Setting;
use crate::report::stats::{Basis, Cap, Estimate};
use crate::report::words::{joined, listed, sentences};

/// What caps do to one set, whole or at one setting, under one rule set.
struct Capped<'a> {
    games: Group<'a>,
    /// The setting in words, if its set has several.
    setting: String,
    missed: Estimate,
    /// Empty for a census that does not record its end turns.
    caps: Vec<Cap>,
}

pub fn section(all: &Group<'_>) -> Section {
    let intro = "A game ends the moment a stack holds four pieces. If it never does, then after a \
        tail of some turns it repeats itself with some period. The judge stops at turn 1000.";
    let mut section = Section::new("How long do games take?", intro);
    let mut capped = Vec::from_iter(all.played().by_set().iter().flat_map(Capped::all));
    section.csv("caps.csv", caps_csv(&capped));
    // The lower bound is compared, so that a lucky few games do not make the finding.
    let worth =
        |of: &Capped<'_>| (of.missed.interval()[0], of.caps.first().map(|cap| cap.observed));
    capped.sort_by(|a, b| worth(b).partial_cmp(&worth(a)).expect("shares are numbers"));
    for rules in Rules::BOTH {
        let mut own = capped.iter().filter(|of| of.games.rows[0].rules == rules);
        section.find(own.next().map(|worst| worst.sentence(own.next().is_some())));
    }
    section.tables.extend(caps_table(&capped));
    section.tables.extend(Quantity::ALL.into_iter().filter_map(|of| percentiles(all, of)));
    for kind in all.by_kind() {
        let panels = Panel::all(&kind);
        for plot in [figures::survival, figures::end_turns, figures::tails, figures::periods] {
            section.figures.extend(panels.iter().filter_map(plot));
        }
        section.figures.extend(kind.by_rules().values().filter_map(figures::proofs));
    }
    section
}

impl<'a> Capped<'a> {
    fn all(set: &Group<'a>) -> Vec<Self> {
        let varying = set.varying();
        let of = |games: Group<'a>| {
            let (missed, counts) = (games.share(Measure::MissedByCap)?, games.counts());
            let turns = Quantity::EndTurn.of(&games.tally(), counts);
            let caps = turns.map(|turns| Cap::all(&turns, counts.games, games.is_census()));
            let setting = games.common(|row| row.setting.only(&varying));
            let setting = setting.map_or("all its settings".into(), Setting::describe);
            Some(Self { games, setting, missed, caps: caps.unwrap_or_default() })
        };
        let mut groups = set.by_set_and_rules();
        if groups.iter().any(|whole| whole.settings().len() > 1) {
            let settings = set.split(|row| (row.setting.chosen(), row.rules));
            groups.extend(settings.into_iter().filter(|it| it.counts().games >= MIN_GAMES));
        }
        groups.into_iter().filter_map(of).collect()
    }

    fn sentence(&self, is_one_of_many: bool) -> String {
        let Self { games, setting, missed, caps } = self;
        let set = if games.table.sets.len() > 1 { &games.set().label } else { "" };
        let place = joined(&[set, setting], " with ");
        let (late, span) = (grouped(missed.fraction.count), missed.span());
        let share = match missed.basis {
            Basis::Exact => format!("exactly {late} ({missed}) of the games that end"),
            _ => format!("{missed} ({span}) of the games that end"),
        };
        let story = match (missed.fraction.count, is_one_of_many) {
            (0, false) => "no ending here".into(),
            (0, true) => format!("no ending here; they come latest for {place}"),
            (_, false) => share,
            (_, true) => format!("{share}, for {place}"),
        };
        let mut text =
            format!("Under {}, the judge's cap of 1000 misses {story}.", games.rows[0].rules);
        let catches =
            |cap: &Cap| Some(format!("{} catches {}", grouped(cap.bound.ok()?), cap.catches));
        let needs =
            |cap: &Cap| Some(format!("{} games for {}", grouped(cap.bound.err()?), cap.catches));
        let (catches, needs) =
            (listed(caps.iter().filter_map(catches)), listed(caps.iter().filter_map(needs)));
        if !catches.is_empty() {
            let confidence = if games.is_census() { "" } else { ", with 95% confidence" };
            text += &format!(" A cap of {catches} of the endings{confidence}.");
        }
        if !needs.is_empty() {
            text += &format!(" To bound the cap takes about {needs}.");
        }
        text
    }
}

fn caps_csv(capped: &[Capped<'_>]) -> Csv {
    let mut csv =
        Csv::new("set,rules,games,ends,n,k,red,blue,catches,observed_cap,cap,games_needed");
    for Capped { games, caps, .. } in capped {
        for &Cap { share, observed, bound, .. } in caps {
            let setting =
                setting_cells(games.common(|row| row.setting.chosen()).unwrap_or_default());
            let numbers = cells![share, observed, or_empty(bound.ok()), or_empty(bound.err())];
            csv.row([columns::cells(games, "set,rules,games,ends"), setting, numbers]);
        }
    }
    csv
}

fn caps_table(capped: &[Capped<'_>]) -> Option<PageTable> {
    // A setting at which the cap misses nothing is only in the CSV.
    let is_shown = |of: &&Capped<'_>| {
        of.missed.fraction.count > 0 || of.setting.is_empty() || of.games.settings().len() > 1
    };
    let rows = capped.iter().filter(is_shown).map(|Capped { games, setting, caps, .. }| {
        let shares = "label,rules,missed_by_cap_share,missed_by_cap_low,missed_by_cap_high";
        let mut row = columns::shown(games, shares);
        row.insert(1, or_blank(Some(setting).filter(|setting| !setting.is_empty())));
        row.extend(
            (0..3).map(|at| or_blank(caps.get(at).and_then(|it| it.bound.ok()).map(grouped))),
        );
        row.push(or_blank(caps.iter().find_map(|cap| cap.bound.err()).map(grouped)));
        row
    });
    let caption = "Of the games that end, the share that a cap of 1000 turns misses, with its 95% \
        interval, worst first. Each cap catches that share of the endings on these boards: exactly \
        in a census, and otherwise with 95% confidence, whatever their distribution. Where a sample \
        is too small for a cap, about so many games are needed for the next.";
    let columns =
        "Set,Setting,Rules,Missed,Low,High,Cap for 99%,Cap for 99.9%,Cap for 99.99%,Games needed";
    PageTable::new(caption, columns, rows, "settings.csv and caps.csv")
}

/// The mean, percentiles and maximum of a quantity.
fn percentiles(all: &Group<'_>, quantity: Quantity) -> Option<PageTable> {
    let (name, groups) = (quantity.name(), all.by_set_and_rules());
    let verb = if quantity == Quantity::EndTurn { "end" } else { "loop" };
    let caption = sentences([
        (true, &format!("The {}s of the games that {verb}.", name.replace('_', " "))),
        (groups.iter().any(|set| set.settings().len() > 1), "Each set's settings are pooled."),
        (all.counts().undecided() > 0, "The undecided games, which are the longest, are missing."),
    ]);
    let columns = format!(
        "Set=label,Rules=rules,Mean={name}_mean,Median={name}_median,90th percentile={name}_p90,\
         99th percentile={name}_p99,Maximum={name}_max"
    );
    let known = groups.into_iter().filter(|set| quantity.of(&set.tally(), set.counts()).is_some());
    columns::page_table(&caption, &columns, known, "sets.csv")
}
